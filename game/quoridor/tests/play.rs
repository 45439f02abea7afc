//! Whole games against the machine in VICE. The host's search says what it must play, and the
//! host's medium level plays the person.

use c64_test::{Error, Session};
use quoridor::{Game, Level, Move, Orientation, Search, Side, Tile};

/// Ten seconds on NTSC, which leaves the search less time than PAL.
const THINKING_FRAMES: u32 = 598;

fn start(level: &str, video: &str) -> String {
    format!(
        r#"{{"version": 1, "video": "{video}", "budget": {{"missed_frames": 0}},
            "steps": [{{"include": "parts/{level}.json"}}]}}"#
    )
}

fn enter(c64: &mut Session, mut from: Tile, play: Move) -> Result<(), Error> {
    if let Some(orientation) = play.orientation() {
        c64.key("W")?;
        from = Tile::new(4, 4);
        if orientation == Orientation::Vertical {
            c64.key("R")?;
        }
    }
    let to = play.tile();
    for (key, count) in [
        ("RIGHT", to.column().saturating_sub(from.column())),
        ("LEFT", from.column().saturating_sub(to.column())),
        ("UP", to.row().saturating_sub(from.row())),
        ("DOWN", from.row().saturating_sub(to.row())),
    ] {
        (0..count).try_for_each(|_| c64.key(key))?;
    }
    c64.key("RETURN")
}

/// Plays to the end, or until the machine has made `most` moves.
fn play(c64: &mut Session, level: Level, name: &str, most: u16) -> Result<(), Error> {
    let (mut game, mut search) = (Game::new(), Search::new());
    while game.outcome().is_none() && game.ply() < 2 * most {
        let position = game.position().clone();
        if position.mover() == Side::White {
            let play = search.solve(&position, Level::Medium, Level::MOST_NODES, 50);
            enter(c64, position.pawn(Side::White), play)?;
            game.play(play).unwrap();
            if game.outcome().is_none() {
                c64.wait_text(&format!("{name} to move"))?;
            }
        } else {
            let play = search.solve(&position, level, Level::MOST_NODES, 0);
            game.play(play).unwrap();
            let number = game.ply() / 2;
            // The move reaches the list after its animation, which is not counted.
            let timeout = THINKING_FRAMES + 40;
            let began = c64.machine().frame_count();
            c64.play(&format!(
                r#"{{"wait_text": "{number} {play}", "in": [256, 120, 64, 48], "timeout": {timeout}}}"#
            ))?;
            let frames = c64.machine().frame_count() - began;
            println!("{number}. {play} was listed after {frames} frames");
        }
    }
    match game.outcome().map(|outcome| outcome.winner()) {
        None => Ok(()),
        Some(None) => c64.wait_text("drawn"),
        Some(Some(Side::White)) => c64.wait_text("guest wins"),
        Some(Some(Side::Black)) => c64.wait_text(&format!("{name} wins")),
    }
}

#[test]
#[ignore = "slow"]
fn a_whole_game_against_the_easy_level() -> Result<(), Error> {
    c64_test::game("quoridor").drive("against-easy", &start("easy", "pal"), |c64| {
        play(c64, Level::Easy, "mouse", Game::MOST_PLIES)
    })
}

#[test]
#[ignore = "slow"]
fn the_hard_level_answers_within_ten_seconds() -> Result<(), Error> {
    c64_test::game("quoridor").drive("hard-opening", &start("hard", "ntsc"), |c64| {
        play(c64, Level::Hard, "minotaur", 2)
    })
}

#[test]
#[ignore = "slow"]
fn a_whole_game_against_the_hard_level() -> Result<(), Error> {
    c64_test::game("quoridor").drive("against-hard", &start("hard", "ntsc"), |c64| {
        play(c64, Level::Hard, "minotaur", Game::MOST_PLIES)
    })
}
