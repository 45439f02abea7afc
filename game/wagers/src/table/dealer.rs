//! Fetching a hand of built-in questions, from the program or from the disk.

use c64_engine::disk::{Fault, Name};
use c64_engine::{Engine, Random};
use wagers::{BUILT_IN_HANDS, Card, Deck, FIRST_FILE, HANDS_IN_A_FILE, ROUNDS, read_hand};

use super::{Sign, Table};
use crate::art::hands::{CARDS, FINGERPRINT, HANDS, SPARE_HAND, STARTS};

/// A hand from the disk is counted as if it came after the program's own.
const FROM_DISK: u16 = STARTS[STARTS.len() - 1];

static DECK_FILE: Name = Name::fixed("WAGERS DEALT");
static CARDS_FILE: Name = Name::fixed(FIRST_FILE);

pub struct Dealer {
    /// This round's answer.
    pub card: Card,
    deck: Deck,
    /// The deck holds all that the disk's does, and so may replace it.
    may_save: bool,
    /// Where the hand begins, as [`byte_at`] counts.
    start: u16,
    /// The place in it of the card that was turned last.
    turned: u8,
}

impl Dealer {
    pub const NEW: Self = Self {
        card: Card::BLANK,
        deck: Deck::UNUSED,
        may_save: false,
        start: 0,
        turned: 0,
    };
}

fn roll(random: &mut Random, highest: u8) -> u8 {
    random.up_to(highest)
}

fn byte_at(place: u16) -> u8 {
    match place.checked_sub(FROM_DISK) {
        Some(place) => SPARE_HAND.get(place),
        None => CARDS.get(place),
    }
}

impl Table {
    /// Takes a hand that has not been played. If the disk fails, it is one of the program's own.
    /// The disk remembers it if it can.
    pub fn deal(&mut self, engine: &mut Engine) {
        if !self.dealer.may_save {
            let read =
                (engine.disk()).load(&DECK_FILE, |file| self.dealer.deck.read(|| file.next()));
            self.dealer.may_save = matches!(read, Ok(Some(())) | Err(Fault::NotFound));
        }
        self.choose_hand(engine);
        if self.dealer.may_save {
            _ = (engine.disk()).save(&DECK_FILE, |file| {
                self.dealer.deck.write(|it| file.byte(it))
            });
        }
    }

    fn choose_hand(&mut self, engine: &mut Engine) {
        let (mut random, mut hands) = (engine.random(), HANDS);
        self.dealer.turned = roll(&mut random, ROUNDS - 1);
        loop {
            let hand = (self.dealer.deck).choose(hands, |last| roll(&mut random, last));
            self.dealer.start = match hand.checked_sub(BUILT_IN_HANDS) {
                None => STARTS[usize::from(hand)],
                Some(index) if self.load(index, engine).is_some() => FROM_DISK,
                Some(_) => {
                    hands = BUILT_IN_HANDS;
                    continue;
                }
            };
            return self.dealer.deck.discard(hand);
        }
    }

    fn load(&mut self, index: u8, engine: &mut Engine) -> Option<()> {
        let name = CARDS_FILE.lettered(index / HANDS_IN_A_FILE);
        let loaded = engine.disk().load(&name, |file| {
            let keep = |place, byte| SPARE_HAND.set(place, byte);
            read_hand(|| file.next(), FINGERPRINT, index % HANDS_IN_A_FILE, keep)?;
            file.checksum_is_right().then_some(())
        });
        loaded.ok()?
    }

    /// Takes the next card of the hand.
    pub fn take_card(&mut self) {
        let dealer = &mut self.dealer;
        dealer.turned = dealer.turned.checked_sub(1).unwrap_or(ROUNDS - 1);
        (dealer.card).find(byte_at, dealer.start, dealer.turned);
        self.signs[Sign::Card as usize].text.clear();
    }

    /// Unpacks a frame's worth of it, and returns whether it is whole.
    pub fn turn_card(&mut self) -> bool {
        let question = &mut self.signs[Sign::Card as usize].text;
        (self.dealer.card).unpack(byte_at, question)
    }
}
