//! Deals the questions into hands and packs them. The game's src/cards.rs undoes it.

use crate::limits::{
    BUILT_IN_HANDS, DEEPEST_PAIR, FILE_VERSION, FIRST_FILE, FIRST_PAIR, HAND_BYTES,
    HANDS_IN_A_FILE, ROUNDS,
};
use crate::question_file::Question;

const CARDS: usize = ROUNDS as usize;

pub struct Packed {
    pub hands: usize,
    /// Tells files that were packed with other pairs.
    pub fingerprint: [u8; 2],
    /// The first code of each pair, the second of each, and then the hands.
    pub built_in: Vec<u8>,
    /// Where each hand begins in `built_in`, and where the last ends.
    pub starts: Vec<usize>,
    pub files: Vec<(String, Vec<u8>)>,
}

/// The built-in hands must fit in `room` bytes.
pub fn pack(questions: &[Question], room: usize) -> Result<Packed, String> {
    if !questions.len().is_multiple_of(CARDS) {
        let spare = questions.len() % CARDS;
        println!("cargo::warning=the last {spare} questions are left out: a hand has {CARDS}");
    }
    let questions = &questions[..questions.len() / CARDS * CARDS];
    let (first, rest) =
        questions.split_at(questions.len().min(CARDS * usize::from(BUILT_IN_HANDS)));
    let dealt = deal(first).into_iter().chain(deal(rest));
    let mut cards: Vec<Vec<u8>> = dealt.map(|it| it.text.clone().into()).collect();
    let pairs = c64_assets::pack_pairs(&mut cards);
    if (FIRST_PAIR..=u8::MAX).any(|code| depth(code, &pairs) > DEEPEST_PAIR) {
        return Err("too many questions have the same long phrase: reword some".into());
    }
    let with_length = |card: &Vec<u8>| [&[card.len() as u8], &card[..]].concat();
    let hands: Vec<Vec<u8>> = (cards.chunks(CARDS))
        .map(|hand| hand.iter().flat_map(with_length).collect())
        .collect();

    let (inside, outside) = hands.split_at(first.len() / CARDS);
    let codes = [0, 1]
        .map(|half| pairs.iter().map(|pair| pair[half]).collect::<Vec<u8>>())
        .concat();
    let built_in = [codes.clone(), inside.concat()].concat();
    if built_in.len() > room {
        let (count, size) = (first.len(), built_in.len());
        return Err(format!(
            "the first {count} questions pack into {size} bytes, and have room for {room}: shorten some"
        ));
    }
    if outside
        .iter()
        .any(|it| it.len() + 2 > usize::from(HAND_BYTES))
    {
        return Err(format!(
            "a hand packs into over {HAND_BYTES} bytes: shorten the longest questions"
        ));
    }
    let fingerprint = checksum(pairs.as_flattened());
    let files = (b'A'..).zip(outside.chunks(HANDS_IN_A_FILE.into()));
    let name = |letter| {
        format!(
            "{}{}",
            &FIRST_FILE[..FIRST_FILE.len() - 1],
            char::from(letter)
        )
    };
    Ok(Packed {
        hands: hands.len(),
        starts: (0..=inside.len())
            .map(|hand| codes.len() + inside[..hand].concat().len())
            .collect(),
        files: files
            .map(|(letter, hands)| (name(letter), file(fingerprint, hands)))
            .collect(),
        fingerprint,
        built_in,
    })
}

fn depth(code: u8, pairs: &[[u8; 2]]) -> u8 {
    code.checked_sub(FIRST_PAIR).map_or(0, |index| {
        let [first, second] = pairs[usize::from(index)];
        (depth(first, pairs) + 1).max(depth(second, pairs))
    })
}

/// Puts whole hands' worth of questions in the order of their hands, with each topic spread out.
fn deal(questions: &[Question]) -> Vec<&Question> {
    let mut sorted: Vec<&Question> = questions.iter().collect();
    sorted.sort_by_key(|question| &question.topic);
    let hands = questions.len() / CARDS;
    // Each hand starts at another card, so that games do not all open with the same topic.
    let card = |hand, card| sorted[(hand + 3 * card) % CARDS * hands + hand];
    (0..hands * CARDS)
        .map(|place| card(place / CARDS, place % CARDS))
        .collect()
}

fn file(fingerprint: [u8; 2], hands: &[Vec<u8>]) -> Vec<u8> {
    let mut file = vec![FILE_VERSION, fingerprint[0], fingerprint[1]];
    for hand in hands {
        file.extend((hand.len() as u16 + 2).to_le_bytes());
        file.extend(hand);
        file.extend(checksum(&file));
    }
    file
}

/// CRC-16/CCITT-FALSE, high byte first, as the engine's reader checks it.
pub fn checksum(bytes: &[u8]) -> [u8; 2] {
    let crc = crc::Crc::<u16>::new(&crc::CRC_16_IBM_3740);
    crc.checksum(bytes).to_be_bytes()
}
