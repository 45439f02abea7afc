//! The answer and the paying of the bets: a second machine, which `Play` pushes and waits for.

use c64_engine::{Engine, State};
use wagers::Transfer;

use super::Next;
use crate::art::sound;
use crate::table::{Sign, Spot, Table, View, colour_of, name_of};

/// Each state waits until the table is at rest, and then takes one step.
#[derive(Clone, Copy)]
pub enum Payout {
    Rolling,
    Revealing,
    Reading,
    Sweeping,
    Rewarding,
    Paying,
    /// Winnings have come from the bank to a slot, and go on to their owner.
    Collecting(Transfer),
    /// A chip has reached its owner or the bank.
    Counting(u8),
    Ending,
}

impl State<Table> for Payout {
    fn frame(&mut self, table: &mut Table, engine: &mut Engine) -> Next {
        if table.begin_frame(engine) {
            engine.sprites.hide_all();
            if let Self::Ending = self {
                return Next::Pop(());
            }
            *self = self.advance(table, engine);
        }
        table.end_frame(engine);
        Next::Stay
    }
}

impl Payout {
    fn advance(self, table: &mut Table, engine: &mut Engine) -> Self {
        match self {
            Self::Rolling => {
                table.post(Sign::Foot, "The answer is...");
                table.hint("");
                table.pause(engine);
                engine.sound.effect(sound::ROLL);
                Self::Revealing
            }
            Self::Revealing => {
                table.game.reveal(&table.dealer.card.answer);
                table.post_answer();
                table.show(View::Slots);
                table.pause(engine);
                engine.sound.effect(sound::BELL);
                Self::Reading
            }
            Self::Reading => {
                table.read_out(Sign::Foot, engine);
                table.pause(engine);
                Self::Sweeping
            }
            Self::Sweeping => {
                let Some(loss) = table.game.take_loss() else {
                    return Self::Rewarding;
                };
                table.show_bets();
                let (words, goal) = match loss.amount {
                    0 => (" loses nothing", Spot::panel(loss.seat)),
                    _ => (" loses ", Spot::BANK),
                };
                table.toss(loss.seat, Spot::stacks(loss.slot), goal, engine);
                tell(loss, words, table, engine)
            }
            Self::Rewarding => {
                let Some(bonus) = table.game.pay_bonus() else {
                    return Self::Paying;
                };
                table.toss(bonus.seat, Spot::BANK, Spot::panel(bonus.seat), engine);
                table.pause(engine);
                tell(bonus, " guessed best, and gets ", table, engine)
            }
            Self::Paying => {
                let Some(win) = table.game.pay_bet() else {
                    table.pause(engine);
                    return Self::Ending;
                };
                table.toss(win.seat, Spot::BANK, Spot::stacks(win.slot), engine);
                tell(win, " wins ", table, engine);
                Self::Collecting(win)
            }
            Self::Collecting(Transfer { seat, slot, .. }) => {
                table.show_bets();
                table.toss(seat, Spot::stacks(slot), Spot::panel(seat), engine);
                Self::Counting(seat)
            }
            Self::Counting(seat) => {
                table.mark_lines(seat, 2, 2);
                Self::Sweeping
            }
            Self::Ending => self,
        }
    }
}

fn tell(transfer: Transfer, words: &str, table: &mut Table, engine: &mut Engine) -> Payout {
    let line = table
        .line
        .clear()
        .add(name_of(transfer.seat, engine))
        .add(words);
    if transfer.amount != 0 {
        line.number(transfer.amount);
    }
    table.announce(colour_of(transfer.seat, engine), engine);
    Payout::Counting(transfer.seat)
}
