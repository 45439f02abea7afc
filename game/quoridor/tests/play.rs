//! Whole games against the machine in VICE. The host's medium level plays the person.

use c64_test::{Error, Rectangle, Session};
use quoridor::{Game, Level, Move, Orientation, Search, Side, Tile};

/// Ten seconds on NTSC, which leaves the search less time than PAL.
const MOST_FRAMES: u64 = 598;
/// Five seconds.
const PERSONS_FRAMES: u32 = 299;
/// Enough for the list of moves to be drawn.
const LIST_FRAMES: u32 = 45;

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

/// Plays to the end. Returns the frames that each reply took,
/// from the person's RETURN until their next turn, in rising order.
fn play(c64: &mut Session, persons_frames: u32) -> Result<Vec<u64>, Error> {
    let (mut game, mut search, mut replies) = (Game::new(), Search::new(), Vec::new());
    c64.frames(persons_frames)?;
    while game.outcome().is_none() {
        let position = *game.position();
        let play = search.solve(&position, Level::Medium, Level::MOST_EFFORT, 50);
        enter(c64, position.pawn(Side::White), play)?;
        game.play(play).unwrap();
        if game.outcome().is_some() {
            c64.play(r#"{"wait_text": "title screen"}"#)?;
            break;
        }
        let began = c64.machine().frame_count();
        let is_over = |text: String| {
            ["to the top", "far row", "repetition"]
                .iter()
                .any(|end| text.contains(end))
        };
        while !is_over(c64.text_in(Rectangle::new(0, 168, 320, 32))?.to_lowercase()) {
            c64.frames(6)?;
            assert!(c64.machine().frame_count() - began <= MOST_FRAMES);
        }
        replies.push(c64.machine().frame_count() - began);
        c64.frames(persons_frames)?;
        let list = c64
            .text_in(Rectangle::new(256, 120, 64, 48))?
            .to_lowercase();
        let reply = list.split_whitespace().last().unwrap();
        game.play(Move::named(reply.as_bytes()).unwrap()).unwrap();
    }
    println!("replies in frames: {replies:?}");
    replies.sort_unstable();
    Ok(replies)
}

#[test]
#[ignore = "slow"]
fn a_whole_game_against_the_easy_level() -> Result<(), Error> {
    c64_test::game("quoridor").drive("against-easy", &start("easy", "pal"), |c64| {
        play(c64, LIST_FRAMES)?;
        c64.wait_text("rematch")
    })
}

#[test]
#[ignore = "slow"]
fn the_hard_level_mostly_answers_within_three_seconds() -> Result<(), Error> {
    c64_test::game("quoridor").drive("against-hard", &start("hard", "ntsc"), |c64| {
        let replies = play(c64, PERSONS_FRAMES)?;
        let (median, most) = (replies[replies.len() / 2], replies[replies.len() - 1]);
        let seconds = |frames| format!("{:.1}", frames as f64 * 10.0 / MOST_FRAMES as f64);
        for (column, value) in [
            ("replies", replies.len().to_string()),
            ("median seconds", seconds(median)),
            ("most seconds", seconds(most)),
        ] {
            c64_figures::record("quoridor-replies", "Hard", column, value);
        }
        assert!(median <= MOST_FRAMES * 3 / 10);
        Ok(())
    })
}
