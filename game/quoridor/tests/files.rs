//! Saving and loading.

mod support;

use proptest::prelude::*;
use quoridor::file::{self, Error, Fault, Reader, Reading};
use quoridor::{Game, Outcome, Refusal, Side};
use support::{game_text, position_text, read};

/// Plays on from `game`: each pick chooses a pawn's move or a wall, and which.
fn play_on(mut game: Game, picks: &[(bool, u8)]) -> Game {
    for &(wants_wall, pick) in picks {
        if game.outcome().is_some() {
            break;
        }
        let mut moves = quoridor_matches::legal_moves(game.position());
        let is_wall = wants_wall && moves.iter().any(|play| play.is_wall());
        moves.retain(|play| play.is_wall() == is_wall);
        game.play(moves[usize::from(pick) % moves.len()]).unwrap();
    }
    game
}

fn games() -> impl Strategy<Value = Game> {
    let picks = || prop::collection::vec(any::<(bool, u8)>(), 0..60);
    let ending = prop::option::of(prop::sample::select(
        &[
            Outcome::Resignation(Side::White),
            Outcome::Time(Side::Black),
            Outcome::Draw,
        ][..],
    ));
    (prop::option::weighted(0.3, picks()), picks(), ending).prop_map(|(before, picks, ending)| {
        let before = play_on(Game::new(), &before.unwrap_or_default());
        let mut game = play_on(read(&position_text(before.position())), &picks);
        if let (None, Some(ending)) = (game.outcome(), ending) {
            game.end(ending);
        }
        game
    })
}

fn assert_same(loaded: &Game, game: &Game) {
    assert_eq!(loaded.position(), game.position());
    assert_eq!(loaded.moves(), game.moves());
    let winner = |game: &Game| game.outcome().map(Outcome::winner);
    assert_eq!(winner(loaded), winner(game));
}

/// The text as another program or a person might save it. Each bit of `habits` is one difference.
fn resaved(text: &str, habits: u16) -> Vec<u8> {
    let has = |bit: u8| habits >> bit & 1 != 0;
    let mut text = match habits & 3 {
        0 => text.to_uppercase(),
        1 => text.to_lowercase(),
        _ => text.to_owned(),
    };
    for (bit, from, to) in [
        (2, ": ", ":"),
        (3, ":", " : "),
        (4, ",", " , "),
        (5, ". ", "."),
        (6, "\n", " \t\n\n"),
        (7, "\n", "\r\n"),
        (8, "\r\n", "\r"),
    ] {
        if has(bit) {
            text = text.replace(from, to);
        }
    }
    let text = if has(9) { text.trim_end() } else { &text };
    let petscii = |byte: u8| match byte {
        b'a'..=b'z' => byte - 0x20,
        b'A'..=b'Z' => byte + 0x80,
        b'\n' => b'\r',
        _ => byte,
    };
    let marked = format!("\u{feff}{text}");
    match habits >> 10 & 3 {
        0 => text.bytes().map(petscii).collect(),
        1 => marked.into_bytes(),
        2 => marked.encode_utf16().flat_map(u16::to_le_bytes).collect(),
        _ => text.into(),
    }
}

proptest! {
    #![proptest_config(ProptestConfig { failure_persistence: None, ..ProptestConfig::default() })]

    #[test]
    fn a_saved_position_loads_as_it_was(game in games(), habits: u16) {
        let text = position_text(game.position());
        let loaded = file::read(&resaved(&text, habits)).unwrap();
        prop_assert_eq!(loaded.position(), game.position());
        prop_assert_eq!(position_text(loaded.position()), text);
    }

    #[test]
    fn a_saved_game_loads_as_it_was(mut game in games(), habits: u16) {
        let text = game_text(&mut game);
        assert_same(&file::read(&resaved(&text, habits)).unwrap(), &game);
    }

    #[test]
    fn saving_in_mid_review_saves_all_and_moves_nothing(mut game in games(), steps in 0..20) {
        let text = game_text(&mut game);
        (0..steps).for_each(|_| _ = game.back());
        let before = game;
        prop_assert_eq!(game_text(&mut game), text);
        assert_same(&game, &before);
    }

    #[test]
    fn a_game_with_white_on_e9_loads_as_its_mirror_image(
        picks in prop::collection::vec(any::<(bool, u8)>(), 22..60),
    ) {
        let game = play_on(Game::new(), &picks);
        let mut text = String::new();
        for (number, pair) in (1..).zip(game.moves().chunks(2)) {
            text += &format!("\n{number}.");
            for play in pair {
                let [column, row, way] = play.name().0;
                let row = b'1' + (if play.is_wall() { b'8' } else { b'9' } - row);
                text.extend([b' ', column, row, way].map(char::from));
            }
        }
        assert_same(&read(&text), &game);
    }

    #[test]
    fn a_damaged_file_is_refused_or_is_playable(mut game in games(), place: usize, byte: u8) {
        let mut bytes = game_text(&mut game).into_bytes();
        let place = place % bytes.len();
        bytes[place] = byte;
        if let Ok(mut loaded) = file::read(&bytes) {
            assert_same(&read(&game_text(&mut loaded)), &loaded);
        }
    }

    #[test]
    fn no_text_makes_the_reader_panic(text in "([WBa-j0-9hv:.,/ \n-]|W: |B: |e[1-9] |[1-3]\\. ){0,40}") {
        _ = file::read(text.as_bytes());
    }
}

#[test]
fn files_are_written_in_the_usual_form() {
    let position = "B: c3,e5v\nW: g7,a1h\n";
    assert_eq!(position_text(read(position).position()), position);
    for game in [
        "1. e2 e8\n2. e6h e3v\n0-1\n",
        "1. e2 e8\n2. e3\n",
        "B: c3,e5v\nW: g7,a1h\n1. c2 g8\n2. c1\n0-1\n",
    ] {
        assert_eq!(game_text(&mut read(game)), game);
    }
}

#[test]
fn a_result_may_end_the_last_line_and_play_may_go_on_after_a_repetition() {
    let resigned = Some(Outcome::Resignation(Side::White));
    assert_eq!(read("1. e2 1-0").outcome(), resigned);
    assert_eq!(read("1. e2 e8 1-0").outcome(), resigned);
    let repeated = "1. e2 e8\n2. e1 e9\n3. e2 e8\n4. e1 e9\n";
    assert_eq!(read(repeated).outcome(), Some(Outcome::Repetition));
    assert_eq!(read(&format!("{repeated}5. d1")).outcome(), None);
}

#[test]
fn a_reply_to_the_winning_move_is_passed_over() {
    let opening =
        "1. e2 e8\n2. d2 f8\n3. d3 f7\n4. d4 g7\n5. d5 h7\n6. d6 h6\n7. d7 h5\n8. d8 i5\n";
    for ending in ["9. d9 i4\n", "9. d9 a1h 1-0\n", "9. d9 i4\n1-0\n"] {
        let mut game = read(&format!("{opening}{ending}"));
        assert_eq!(game.outcome(), Some(Outcome::Goal(Side::White)));
        assert_eq!(game_text(&mut game), format!("{opening}9. d9\n1-0\n"));
    }
    let game = read("W: e5\nB: a2\n1. e6 a1\n2. e7\n");
    assert_eq!(game.outcome(), Some(Outcome::Goal(Side::Black)));
    assert_eq!(game.moves().len(), 2);
}

#[test]
fn a_position_is_mirrored_where_it_must_be_and_any_doubt_is_reported() {
    use Reading::*;
    for (text, is_mirrored, reading, position) in [
        (
            "W: e9, c4h\nB: e1, g6v",
            None,
            Mirrored,
            "W: e1,c5h\nB: e9,g3v\n",
        ),
        ("B: e1\nW: e8", None, Mirrored, "B: e9\nW: e2\n"),
        ("W: e1\nB: e9", None, Usual, "W: e1\nB: e9\n"),
        ("W: e3\nB: e7", None, Assumed, "W: e3\nB: e7\n"),
        ("1. a1h a8h", None, Assumed, "W: e1,a1h\nB: e9,a8h\n"),
        ("W: e7,a1h\nB: e3", None, Doubtful, "W: e7,a1h\nB: e3\n"),
        ("W: e7,a1h\nB: e3", Some(false), Usual, "W: e7,a1h\nB: e3\n"),
        (
            "W: e7,a1h\nB: e3",
            Some(true),
            Mirrored,
            "W: e3,a8h\nB: e7\n",
        ),
        ("B: e2\nW: e9", None, Doubtful, "B: e2\nW: e9\n"),
        ("B: e2\nW: e9", Some(true), Mirrored, "B: e8\nW: e1\n"),
        ("W: e7\nB: e3\n1. e8", None, Usual, "B: e3\nW: e8\n"),
        ("1. e8", None, Mirrored, "B: e9\nW: e2\n"),
    ] {
        let mut reader = Reader::knowing(is_mirrored);
        let found = position_text(reader.read(text.as_bytes()).unwrap().position());
        assert_eq!((reader.reading(), &*found), (reading, position), "{text}");
    }
    let mirrored = read("W: e9, c4h\nB: e1, g6v\n");
    let mut position = *mirrored.position();
    assert_eq!(position.perft(1), 123);
}

#[test]
fn an_invalid_file_has_its_reason_and_its_line() {
    use Fault::*;
    let eleven = "W: e1\nB: e9,a1h,a2h,a3h,a4h,a5h,a6h,a7h,a8h,c2h,c3h,c4h";
    let endless = " ".repeat(usize::from(file::MOST_BYTES) + 1);
    for (text, line, fault) in [
        ("", 1, Empty),
        ("\u{feff}\r\n \r\n", 1, Empty),
        (&endless, 1, TooLong),
        ("Dear diary", 1, Line),
        ("1-0", 1, Line),
        ("W: e1\n", 1, Sides),
        ("W: e1\nW: e9", 2, Sides),
        ("W: e1\nB: e9\nW: e2", 3, Sides),
        ("W: e1\r\n\r\nB: j9", 3, Pawn),
        ("W: e10\nB: e9", 1, Pawn),
        ("W: a1h\nB: e9", 1, Pawn),
        ("W:\nB: e9", 1, Pawn),
        ("W: e1,i1h\nB: e9", 1, Wall),
        ("W: e1,a9v\nB: e9", 1, Wall),
        ("W: e1,e2\nB: e9", 1, Wall),
        (eleven, 2, TooManyWalls),
        ("W: e5\rB: e5", 2, Illegal(Refusal::Occupied)),
        ("W: e1,a1h\nB: e9,b1h", 2, Illegal(Refusal::Overlap)),
        ("W: e1,a1h\nB: e9,a1v", 2, Illegal(Refusal::Crossing)),
        ("W: e1,d1v,f1v,e2h\nB: e9", 1, Illegal(Refusal::NoPath)),
        ("W: e1,d1v\nB: e9,f1v,e2h", 2, Illegal(Refusal::NoPath)),
        ("1. e2 e8\n2. e4", 2, Illegal(Refusal::TooFar)),
        ("1. e2 e8\n3. e3", 2, Number),
        ("1. e2 z8", 1, Move),
        ("1. e2 e8 e3", 1, Pair),
        ("1. e2\n2. e8", 2, Pair),
        ("1. e2\n1-0\n2. e8", 3, Illegal(Refusal::GameOver)),
        (
            "W: e8\nB: a5\n1. e9 a4\n2. e8",
            4,
            Illegal(Refusal::GameOver),
        ),
        ("W: e8\nB: a5\n1. e9 a4\n0-1", 4, Result),
        ("B: a5\nW: e9\n1. a4", 3, Illegal(Refusal::GameOver)),
        ("W: e8\nB: a5\n1. e9\n0-1", 4, Result),
    ] {
        let error = file::read(text.as_bytes()).err();
        assert_eq!(error, Some(Error { line, fault }), "{text:?}");
    }
}
