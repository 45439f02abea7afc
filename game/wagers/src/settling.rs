//! The answer, and the paying of the bets one at a time.

use crate::game::{OWN_CHIPS, bit};
use crate::{Figure, Game, ODDS, SLOTS};

/// What each author of the winning guess gets.
const BONUS: u16 = 3;

/// Chips that have changed hands between a player and the bank.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Transfer {
    /// The player.
    pub seat: u8,
    /// The slot of the bet or of the guess.
    pub slot: u8,
    /// By how much the player's purse has changed.
    pub amount: u16,
}

impl Game {
    /// Finds and returns the slot of the closest guess that does not go over, or else "all too high".
    pub fn reveal(&mut self, answer: &Figure) -> u8 {
        let mut winner = 0;
        for slot in 1..SLOTS {
            if self.is_open(slot) && self.guess_on(slot).compare(answer).is_le() {
                winner = slot;
            }
        }
        self.winner = Some(winner);
        self.bonuses = self.authors[usize::from(winner & 7)];
        winner
    }

    /// Settles one bet that has lost, if any is left. The player's own chips in it come back, so
    /// the amount may be 0.
    pub fn take_loss(&mut self) -> Option<Transfer> {
        let mut loss = self.lift_bet(false)?;
        let seat = self.seat_mut(loss.seat);
        // They lie one under each of two bets, or both under one.
        let own = OWN_CHIPS + 1 - seat.bets;
        loss.amount = loss.amount.saturating_sub(own.into());
        seat.purse -= loss.amount;
        Some(loss)
    }

    /// Pays one author of the winning guess, if any is left.
    pub fn pay_bonus(&mut self) -> Option<Transfer> {
        let seat = (0..self.players).find(|&seat| self.bonuses & bit(seat) != 0)?;
        self.bonuses ^= bit(seat);
        self.seat_mut(seat).purse += BONUS;
        Some(Transfer {
            seat,
            slot: self.winner?,
            amount: BONUS,
        })
    }

    /// Pays one bet that has won, if any is left.
    pub fn pay_bet(&mut self) -> Option<Transfer> {
        let mut win = self.lift_bet(true)?;
        let stake = core::mem::take(&mut win.amount);
        for _ in 0..ODDS[usize::from(win.slot & 7)] {
            win.amount += stake;
        }
        self.seat_mut(win.seat).purse += win.amount;
        Some(win)
    }

    /// Takes a bet that has won, or one that has lost, off the table, and returns its stake.
    fn lift_bet(&mut self, has_won: bool) -> Option<Transfer> {
        let winner = self.winner?;
        for seat in 0..self.players {
            let desk = self.seat_mut(seat);
            for slot in 0..SLOTS {
                let amount = desk.stakes[usize::from(slot)];
                if amount != 0 && (slot == winner) == has_won {
                    desk.stakes[usize::from(slot)] = 0;
                    desk.staked -= amount;
                    self.unshown |= bit(seat);
                    return Some(Transfer { seat, slot, amount });
                }
            }
        }
        None
    }
}
