//! The pause and its menu, and the commands that it shares with the keys.

use c64_engine::input::Key;
use c64_engine::widget::{Ask, Choices};
use c64_engine::{Colour, Engine, State};
use quoridor::{Outcome, Refusal};

use super::files::Purpose;
use super::{Files, Laying, Moving, Next, Puzzles, Thinking, Title, hand_over, refuse, resume};
use crate::art;
use crate::table::{Command, Table, Tone, YES_OR_NO, board};

/// The box is the size of the board, and hides it.
const WIDTH: u8 = 20;
const ROWS: u8 = 18;
/// Under the dialog's spare row and its edge.
const FIRST_ROW: u8 = 2;
const RECORD_ROW: u8 = 24;

/// What the pause offers at some stage of a game.
struct Offer {
    question: parlour::Question,
    choices: Choices,
    commands: &'static [Command],
}

macro_rules! offer {
    ($headline:literal: $($entry:literal => $command:ident,)+) => {
        Offer {
            question: parlour::Question {
                top: FIRST_ROW,
                headline: $headline,
                detail: "",
                answers: ["", ""],
            },
            choices: Choices::column(FIRST_ROW + 3, 2, &[$($entry),+]),
            commands: &[$(Command::$command),+],
        }
    };
}

static IN_PLAY: Offer = offer! { "Pause":
    "Play on" => PlayOn,
    "Hint" => Hint,
    "Undo" => Undo,
    "Save game" => SaveGame,
    "Save position" => SavePosition,
    "Load" => Load,
    "Resign" => Resign,
    "Title screen" => Leave,
};
static GAME_OVER: Offer = offer! { "Game over":
    "See the board" => PlayOn,
    "Rematch" => Rematch,
    "Replay" => Rewind,
    "Undo" => Undo,
    "Save game" => SaveGame,
    "Save position" => SavePosition,
    "Load" => Load,
    "Title screen" => Leave,
};
static IN_A_PUZZLE: Offer = offer! { "Puzzle":
    "See the board" => PlayOn,
    "More puzzles" => Puzzles,
    "Try again" => Rewind,
    "Hint" => Hint,
    "Undo" => Undo,
    "Title screen" => Leave,
};

fn offer(table: &Table) -> &'static Offer {
    match (table.puzzle, table.game.outcome()) {
        (Some(_), _) => &IN_A_PUZZLE,
        (None, Some(_)) => &GAME_OVER,
        (None, None) => &IN_PLAY,
    }
}

/// Carries out a command that does not concern the hand, after a question if it destroys something.
pub fn obey(command: Command, table: &mut Table, engine: &mut Engine) -> Next {
    let outcome = table.game.outcome();
    let is_refused = match command {
        Command::Hint | Command::Resign => outcome.is_some(),
        // The clock would still be at nothing.
        Command::Undo => matches!(outcome, Some(Outcome::Time(_))),
        _ => false,
    };
    if is_refused {
        refuse(Refusal::GameOver, table, engine);
        return Next::Stay;
    }
    let destroys = match command {
        Command::Resign => true,
        Command::Leave => table.puzzle.is_none() && (outcome.is_none() || table.is_unsaved),
        Command::Load => table.is_unsaved,
        // In a review, the moves after the one that is shown go too.
        Command::Undo => {
            usize::from(table.game.ply()) != table.game.moves().len() && table.game.ply() != 0
        }
        _ => false,
    };
    match destroys {
        true => Next::switch(Question(command)),
        false => carry_out(command, table, engine),
    }
}

fn carry_out(command: Command, table: &mut Table, engine: &mut Engine) -> Next {
    match command {
        Command::Hint if table.level(table.mover()).is_none() => Next::switch(Thinking),
        Command::Undo => Moving::undo(table),
        Command::SavePosition => Next::switch(Files::new(Purpose::SavePosition)),
        Command::SaveGame => Next::switch(Files::new(Purpose::SaveGame)),
        Command::Load => Next::switch(Files::new(Purpose::Load)),
        Command::Resign => {
            let machine = table.seats.machine().map(|(side, _)| side);
            let winner = machine.unwrap_or(table.mover().other());
            table.game.end(Outcome::Resignation(winner));
            table.is_unsaved = true;
            hand_over(table, engine)
        }
        Command::Leave => Next::switch(Title::new()),
        Command::Rematch => {
            table.seats.swap();
            table.new_game();
            Next::switch(Laying::NEW)
        }
        Command::Rewind => Next::switch(Rewinding),
        Command::Puzzles => Next::switch(Puzzles::new()),
        Command::Menu => Next::switch(Pause::new(offer(table))),
        _ => Next::Stay,
    }
}

pub struct Pause {
    menu: parlour::Pause,
    rows_drawn: u8,
    command: Command,
}

impl Pause {
    const fn new(offer: &'static Offer) -> Self {
        Self {
            menu: parlour::Pause::offering(&offer.question, &offer.choices),
            rows_drawn: 0,
            command: Command::PlayOn,
        }
    }
}

impl State<Table> for Pause {
    fn enter(&mut self, table: &mut Table, _: &mut Engine) {
        if table.notice.tone() != Some(Tone::Result) {
            table.make_way();
        }
        table.dialog.open(0, Ask::Room(ROWS)).width(WIDTH);
    }

    fn draw_step(&mut self, _: u8, table: &mut Table, engine: &mut Engine) -> bool {
        table.catch_up(engine)
    }

    fn frame(&mut self, table: &mut Table, engine: &mut Engine) -> Next {
        if table.dialog.frame(engine).is_some() {
            board::tint_top_edge(art::FRAME_CELL, engine);
            table.notice.close();
            table.notice.repaint();
            return match obey(self.command, table, engine) {
                Next::Stay => resume(table),
                next => next,
            };
        }
        if table.dialog.room().is_none() {
            return Next::Stay;
        }
        if self.rows_drawn < ROWS {
            if self.rows_drawn == 2 {
                // The box cannot reach the first row.
                board::tint_top_edge(Colour::Black, engine);
                table.tell_record(RECORD_ROW, engine);
            }
            self.menu.draw_row(FIRST_ROW + self.rows_drawn, engine);
            self.rows_drawn += 1;
        } else if let Some(entry) = self.menu.choose(engine) {
            self.command = offer(table).commands[usize::from(entry)];
            table.dialog.close();
        } else if engine.input.pressed_key() == Some(Key::M) {
            table.dialog.close();
        }
        Next::Stay
    }
}

/// Goes back to the first move, one in a frame, for a replay or another try at a puzzle.
pub struct Rewinding;

impl State<Table> for Rewinding {
    fn frame(&mut self, table: &mut Table, _: &mut Engine) -> Next {
        table.is_replaying = table.puzzle.is_none();
        let play = match table.is_replaying {
            true => table.game.back(),
            false => table.game.undo(),
        };
        match play {
            Some(_) => Next::Stay,
            None => Next::switch(Laying::NEW),
        }
    }
}

/// Asks before a command that destroys something.
pub struct Question(Command);

impl Question {
    fn ask(&self, table: &mut Table) {
        let text = match self.0 {
            Command::Resign => "Resign this game?",
            Command::Undo => "Undo this move and all after it?",
            Command::Load => "Load over this unsaved game?",
            _ if table.game.outcome().is_some() => "Leave this game unsaved?",
            _ => "Leave this game unfinished?",
        };
        table.ask(YES_OR_NO).text(text);
    }
}

impl State<Table> for Question {
    fn enter(&mut self, table: &mut Table, _: &mut Engine) {
        table.make_way();
    }

    fn draw_step(&mut self, _: u8, table: &mut Table, engine: &mut Engine) -> bool {
        table.catch_up(engine)
    }

    fn frame(&mut self, table: &mut Table, engine: &mut Engine) -> Next {
        if !table.dialog.is_open() {
            self.ask(table);
        }
        if table.hear_no(engine) {
            self.0 = Command::PlayOn;
        }
        match table.dialog.frame(engine) {
            None => Next::Stay,
            Some(0) if self.0 != Command::PlayOn => carry_out(self.0, table, engine),
            Some(_) => resume(table),
        }
    }
}
