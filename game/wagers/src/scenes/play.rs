//! A game at the table, from the choice of sticks to the winner.

use c64_engine::input::Key;
use c64_engine::players::Host;
use c64_engine::{Engine, State};
use parlour::GO_ON;
use wagers::{Phase, ROUNDS, Setting};

use super::{HighScores, Lobby, Next, Payout};
use crate::art::{self, sound};
use crate::table::{HINT_ROW, Sign, Table, View, name_of};

/// The first six take presses at once. The others wait until the table is at rest.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Play {
    /// Each player in turn takes a stick, or the keyboard.
    Seating,
    Guessing,
    Betting,
    /// Somebody types the answer from their card.
    Answering,
    Opening,
    Calling,
    /// The next card is taken, unpacked, shown, and read aloud.
    Taking,
    Turning,
    Asking,
    Reading,
    /// For Start Round.
    Waiting,
    /// The keypads are handed out.
    Offering,
    Sorting,
    /// The card makes way for the slots.
    Lifting,
    /// The next guess is picked up, drawn in two halves, and slid to its slot.
    Laying,
    LetteringUpper,
    CarvingUpper,
    LetteringLower,
    CarvingLower,
    /// The small tables are handed out.
    Inviting,
    /// The bets are all on the table.
    Closed,
    /// Nobody has guessed.
    Void,
    Standings,
    /// The winners are named on the banner and their scores entered, one in each frame.
    Naming,
    Proclaiming,
    Celebrating,
}

impl State<Table> for Play {
    fn enter(&mut self, _: &mut Table, engine: &mut Engine) {
        engine.screen.show(Some(&art::TABLE));
    }

    fn message(&mut self, (): (), table: &mut Table, _: &mut Engine) -> Next {
        table.rewrite(Sign::Foot);
        *self = show_standings(table);
        Next::Stay
    }

    fn frame(&mut self, table: &mut Table, engine: &mut Engine) -> Next {
        let is_at_rest = table.begin_frame(engine);
        let key = engine.input.pressed_key();
        if table.is_leaving || key == Some(Key::Stop) && *self < Self::Naming {
            if table.ask_to_leave(key, engine) {
                return Next::switch(Lobby::new());
            }
        } else if is_at_rest || *self <= Self::Calling || *self == Self::Naming {
            match *self {
                Self::Closed if !table.dealer.card.answer.is_empty() => {
                    return Next::push(Payout::Rolling);
                }
                Self::Celebrating if table.controls.confirmed(engine) => {
                    return Next::switch(HighScores::new());
                }
                _ => {
                    let next = self.advance(table, engine);
                    table.is_busy |= core::mem::replace(self, next) != next;
                }
            }
        }
        table.end_frame(engine);
        Next::Stay
    }

    fn exit(&mut self, _: &mut Table, engine: &mut Engine) {
        engine.sprites.hide_all();
    }
}

impl Play {
    fn advance(self, table: &mut Table, engine: &mut Engine) -> Self {
        let is_from_box = table.game.options.has(Setting::FromTheBox);
        match self {
            Self::Seating => return seat_player(table, engine),
            Self::Taking if !is_from_box => table.take_card(),
            Self::Turning if !is_from_box && !table.turn_card() => return self,
            Self::Asking => return ask(is_from_box, table),
            Self::LetteringUpper | Self::LetteringLower
                if !table.letter_plaque(self == Self::LetteringLower) =>
            {
                return self;
            }
            Self::CarvingUpper | Self::CarvingLower => table.carve(engine),
            Self::Reading => table.read_out(Sign::Card, engine),
            Self::Waiting | Self::Standings if !table.controls.confirmed(engine) => return self,
            Self::Guessing | Self::Betting if !table.serve(engine) => return self,
            _ => {}
        }
        match self {
            Self::Opening => {
                table.game.start(engine.players.seated().len() as u8);
                (table.controls.owners, table.step) = ([None; _], 0);
                table.post(Sign::Banner, "Take your seats");
                table.rewrite(Sign::Foot);
                table.show(View::Card);
                table.mark_panels();
                Self::Calling
            }
            Self::Calling => {
                (table.post(Sign::Card, name_of(table.step, engine)))
                    .add("\n\nPress fire on your stick, or RETURN to share the keyboard");
                table.hint("Sticks: ports 1, 2 and adapter 3, 4");
                Self::Seating
            }
            Self::Taking => Self::Turning,
            Self::Turning => Self::Asking,
            Self::Reading | Self::Waiting => {
                if is_from_box {
                    table.post(Sign::Card, "What is your guess?");
                    table.rewrite(Sign::Foot);
                }
                table.post(Sign::Banner, HOW_TO_GUESS);
                Self::Offering
            }
            Self::Offering => {
                table.open(Phase::Guessing, engine);
                table.hint("Nobody sees your guess until all are in");
                Self::Guessing
            }
            Self::Guessing => Self::Sorting,
            Self::Sorting => {
                table.game.close_guesses();
                if !table.game.is_void() {
                    return Self::Lifting;
                }
                table.post(Sign::Foot, "No guesses: void");
                table.mark_panels();
                table.pause(engine);
                Self::Void
            }
            Self::Lifting => {
                match is_from_box {
                    true => _ = table.post(Sign::Banner, "Whose guess is best?"),
                    false => table.lift_question(),
                }
                table.show(View::Slots);
                table.mark_panels();
                Self::Laying
            }
            Self::Laying => {
                engine.sprites.hide_all();
                if let Some((seat, slot)) = table.game.lay_guess() {
                    table.pick_up_guess(seat, slot, engine);
                    return Self::LetteringUpper;
                }
                table.post(Sign::Foot, HOW_TO_BET);
                Self::Inviting
            }
            Self::Inviting => {
                table.open(Phase::Betting, engine);
                table.hint("Stick: across picks a slot, down a chip");
                Self::Betting
            }
            Self::LetteringUpper => Self::CarvingUpper,
            Self::CarvingUpper => Self::LetteringLower,
            Self::LetteringLower => Self::CarvingLower,
            Self::CarvingLower => {
                table.launch(engine);
                Self::Laying
            }
            Self::Betting => {
                table.game.close_bets();
                table.show_bets();
                table.mark_panels();
                table.post(Sign::Foot, "No more bets");
                Self::Closed
            }
            Self::Closed => {
                table.post(Sign::Foot, "?");
                table.hint("Type the answer, and RETURN");
                Self::Answering
            }
            Self::Answering => take_answer(table, engine),
            Self::Void => show_standings(table),
            Self::Standings => Self::Taking,
            Self::Naming => name_winner(is_from_box, table, engine),
            Self::Proclaiming => {
                table.read_out(Sign::Banner, engine);
                engine.sound.play(sound::TITLE);
                table.hint(GO_ON);
                Self::Celebrating
            }
            _ => {
                table.run_fountain(FOUNTAIN_FLOOR, engine);
                Self::Celebrating
            }
        }
    }
}

const FOUNTAIN_FLOOR: u8 = 168;
const HOW_TO_GUESS: &str =
    "Keys: your letter, a number, RETURN\nStick: step from the 5 to a key, fire";
const HOW_TO_BET: &str = "Your letter, then 1-8  F1-F5 chip\nM move  DEL off  RETURN ready";

fn seat_player(table: &mut Table, engine: &mut Engine) -> Play {
    let seat = table.step;
    match table.controls.fired() {
        Some(port) => match &mut table.controls.owners[usize::from(port & 3)] {
            Some(_) => {
                table.complain("That stick is taken", engine);
                return Play::Seating;
            }
            owner => *owner = Some(seat),
        },
        None if engine.input.confirmed() => {}
        None => return Play::Seating,
    }
    engine.sound.effect(sound::ACCEPT);
    table.mark_lines(seat, 0, 1);
    table.step += 1;
    match table.step == table.game.players {
        true => Play::Taking,
        false => Play::Calling,
    }
}

fn ask(is_from_box: bool, table: &mut Table) -> Play {
    table.game.begin_round();
    let round = table.game.round;
    (table.post(Sign::Banner, "Round ")).push(b'0' + round);
    table.show(View::Card);
    table.mark_bank();
    if is_from_box {
        table.dealer.card.answer.clear();
        table.dealer.card.unit.clear();
        table.post(Sign::Card, "Read out a card from your own set");
        table.post(Sign::Foot, "> Start Round <");
        table.hint(GO_ON);
        return Play::Waiting;
    }
    table.amend(Sign::Card);
    table.hint("");
    table.post_answer();
    Play::Reading
}

fn take_answer(table: &mut Table, engine: &mut Engine) -> Play {
    let answer = &mut table.dealer.card.answer;
    let is_taken = match engine.input.pressed_key() {
        None | Some(Key::Space) => return Play::Answering,
        Some(Key::Return) if !answer.is_empty() => {
            answer.tidy();
            return Play::Closed;
        }
        Some(Key::Delete) => {
            answer.pop();
            true
        }
        Some(key) => answer.push(key.character().unwrap_or(0)),
    };
    (engine.sound).effect(if is_taken { sound::CHIP } else { sound::REFUSE });
    table.post_answer();
    Play::Answering
}

fn show_standings(table: &mut Table) -> Play {
    table.show_standings();
    let (round, banner) = (table.game.round, table.rewrite(Sign::Banner));
    if round == ROUNDS {
        table.step = 0;
        return Play::Naming;
    }
    banner.add("Standings after round ").push(b'0' + round);
    table.hint(GO_ON);
    Play::Standings
}

fn name_winner(is_from_box: bool, table: &mut Table, engine: &mut Engine) -> Play {
    let (seat, is_shared) = (table.step, table.is_win_shared());
    if seat == table.game.players {
        engine.save_scores(&Table::TABLE, HINT_ROW);
        (table.amend(Sign::Banner)).add(if is_shared {
            " share the win!"
        } else {
            " wins!"
        });
        table.post(Sign::Foot, "Final scores");
        return Play::Proclaiming;
    }
    if table.places[usize::from(seat & 7)] == 1 {
        let banner = table.amend(Sign::Banner);
        if !banner.as_str().is_empty() {
            banner.add(", ");
        }
        banner.add(name_of(seat, engine));
        (engine.players).record(seat, table.game.seat(seat).purse, is_from_box.into());
    }
    table.step += 1;
    Play::Naming
}
