//! The storyboard.
//!
//! ```text
//! Rules ◄─► Title ─► Login ─► Clocks, Puzzles ─► Laying ─► Turn ─► Checking ─► Moving ─► Ending ─► Review
//!             ▲▼                                   ▲        ▲▼                   ▲ │
//!           Files ─────────────────────────────────┘      Thinking ──────────────┘ └► the next turn
//! ```
//!
//! `Turn`, `Thinking` and `Review` lead to `Pause`, the menu, and through it to `Files`, to a
//! `Question` and to `Laying` again. [`resume`] finds the way back. `Fetching` reads the records after
//! the login. Left alone, `Title` leads to a game between two machines, and then to `Records`.

mod clocks;
mod files;
mod foresight;
mod grid;
mod laying;
mod menu;
mod moving;
mod puzzles;
mod records;
mod review;
mod rules;
mod thinking;
mod title;
mod turn;

use c64_engine::players::{self, Host, Login};
use c64_engine::{Engine, Game, scenes};
use parlour::Cue;
use quoridor::{Move, Outcome, Refusal, Side};

use crate::art::sound;
use crate::table::{Table, Tone};
use clocks::Clocks;
use files::Files;
use laying::Laying;
use menu::{Pause, Question, Rewinding};
use moving::Moving;
use puzzles::Puzzles;
use records::{Fetching, Records};
use review::{Ending, Review};
use rules::Rules;
use thinking::Thinking;
pub use title::Title;
use turn::{Checking, Turn};

scenes!(pub enum Scene for Table {
    Title, Rewinding;
    text_part(Login), text_part(Files), text_part(Rules, Clocks, Puzzles),
    text_part(Fetching, Ending, Records),
    text_part(Laying, Turn, Checking, Thinking, Moving, Review, Pause, Question),
});

impl Game for Table {
    type Scene = Scene;
    type Message = ();

    const HAS_MOUSE: bool = true;
    const HELD_FIRE_STOPS: bool = true;

    fn oversee(&mut self, engine: &mut Engine) -> Next {
        match self.demonstration.frame(engine) {
            None => Next::Stay,
            Some(Cue::Scores) => Next::switch(Records::NEW),
            Some(Cue::Title) => Next::switch(Title::new()),
        }
    }

    fn idle(&mut self) -> bool {
        self.may_think && self.workspace.search().step()
    }
}

impl Host for Table {
    const TABLE: players::Table = parlour::games::QUORIDOR.table("", &[]);

    fn resume(&mut self, outcome: players::Outcome, engine: &mut Engine) -> Next {
        if outcome != players::Outcome::LoggedIn {
            return Next::switch(Title::new());
        }
        // One person's name goes on both seats, and the machine's hides it on its own.
        let seated = engine.players.seated();
        self.seats[Side::White].set_name(seated[0].name());
        self.seats[Side::Black].set_name(seated[seated.len() - 1].name());
        match self.seats.machine() {
            Some(_) => Next::switch(Fetching::AfterTheLogin),
            None => Next::switch(Clocks::new()),
        }
    }
}

type Next = c64_engine::Next<Table>;

fn clear_screen(engine: &mut Engine) {
    engine.sprites.hide_all();
    engine.screen.show(None);
}

/// The scene that the game's state calls for.
fn resume(table: &Table) -> Next {
    if table.game.outcome().is_some() {
        Next::switch(Review::new())
    } else if table.level(table.mover()).is_some() {
        Next::switch(Thinking)
    } else {
        Next::switch(Turn::NEW)
    }
}

/// Announces the next player, or goes on to the result.
fn hand_over(table: &mut Table, engine: &mut Engine) -> Next {
    table.refresh_panels();
    let (side, is_puzzle) = (table.mover(), table.puzzle.is_some());
    if is_puzzle {
        table.task.judge(&mut table.game);
    }
    if table.game.outcome().is_some() {
        return Next::switch(Ending::NEW);
    }
    let tone = table.level(side).map_or(Tone::Turn, |_| Tone::Brief);
    let (tone, detail) = match side {
        _ if table.demonstration.is_on() => (Tone::News, "Demonstration: press fire"),
        Side::White => (tone, "White, racing to the top"),
        Side::Black => (tone, "Black, racing to the bottom"),
    };
    let notice = table.notice.open(tone, detail, engine);
    notice.say(table.seats[side].name()).say(" to move");
    if is_puzzle && side == Side::White {
        let moves = table.task.moves_left(&table.game);
        notice.say(", and win in ").spell(b'0' + moves);
    }
    (table.hand).hold(Move::pawn(table.game.position().pawn(side)));
    resume(table)
}

/// Runs the clock unless the turn is still being announced. Ends the game when it runs out.
fn is_out_of_time(table: &mut Table, engine: &mut Engine) -> bool {
    table.run_clock(!table.notice.is_announcing(), engine);
    let is_out = table.seats.is_timed && table.seats[table.mover()].left.is_under(1);
    if is_out {
        table.game.end(Outcome::Time(table.mover().other()));
        table.is_unsaved = true;
    }
    is_out
}

fn refuse(refusal: Refusal, table: &mut Table, engine: &mut Engine) {
    let advice = match refusal {
        Refusal::GameOver => "",
        Refusal::Occupied => "Jump to a green dot",
        _ => "Please try again",
    };
    (table.notice.open(Tone::Refusal, advice, engine)).say(refusal.text());
    engine.sound.effect(sound::REFUSE);
}
