//! A game, from the first guess to the standings.

use core::cmp::Ordering;

use crate::desk::{HOME, Tool};
use crate::{Figure, Options, SEATS, SLOTS, Setting};

/// What each slot pays, to 1. The first is "all too high".
pub static ODDS: [u8; SLOTS as usize] = [6, 5, 4, 3, 2, 3, 4, 5];
pub(crate) const MIDDLE_SLOT: u8 = 4;
/// The chips that a player can never lose.
pub(crate) const OWN_CHIPS: u8 = 2;
/// The fewest players. Only a game of this many can have two guesses each.
pub const FEWEST_PLAYERS: u8 = 3;

/// What the players are doing.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Phase {
    /// Nothing: their presses do not count.
    Watching,
    /// Entering guesses.
    Guessing,
    /// Placing bets.
    Betting,
}

/// One player's chips, and their panel.
#[derive(Clone, Copy, Debug)]
pub struct Seat {
    /// Their points, with the two chips of their own and any that are on the table.
    pub purse: u16,
    /// How much of that is on the table.
    pub staked: u16,
    /// Their bet on each slot.
    pub stakes: [u16; SLOTS as usize],
    /// What the table shows of those.
    pub shown: [u16; SLOTS as usize],
    /// They have finished guessing or betting.
    pub is_ready: bool,
    /// They are entering the second of two guesses.
    pub is_on_second: bool,
    /// Their cursor: the keypad's column, or a slot.
    pub column: u8,
    /// What fire does to that slot.
    pub tool: Tool,
    /// The keypad's row.
    pub(crate) row: u8,
    /// The next digit begins the guess again.
    pub(crate) replaces: bool,
    /// Some of what they have entered unseen was refused, and Ready has yet to tell them.
    pub(crate) has_slipped: bool,
    /// On how many slots they have bet.
    pub(crate) bets: u8,
    /// The slot of the bet that they touched last.
    pub(crate) latest: u8,
}

impl Seat {
    const EMPTY: Self = Self {
        purse: 0,
        staked: 0,
        stakes: [0; _],
        shown: [0; _],
        is_ready: false,
        is_on_second: false,
        column: 0,
        tool: Tool::One,
        row: 0,
        replaces: false,
        has_slipped: false,
        bets: 0,
        latest: 0,
    };
}

/// The players, the guesses and the bets.
#[derive(Debug)]
pub struct Game {
    /// Change them only between games.
    pub options: Options,
    /// How many play.
    pub players: u8,
    /// From 1, once the first has begun.
    pub round: u8,
    /// What the players are doing.
    pub phase: Phase,
    /// The slot that has won, once that is known.
    pub winner: Option<u8>,
    /// For each slot, a bit for each seat whose guess lies on it.
    pub authors: [u8; SLOTS as usize],
    pub(crate) seats: [Seat; SEATS as usize],
    /// Each seat's guess. Second guesses follow the three first ones.
    pub(crate) guesses: [Figure; SEATS as usize],
    /// The slot of the guess that was laid last, or else of the lowest.
    slot: u8,
    /// The number of distinct guesses.
    distinct: u8,
    /// One of the guesses on each slot.
    pub(crate) on_slot: [u8; SLOTS as usize],
    /// A bit for each guess that is yet to be laid on the table.
    in_hand: u8,
    /// A bit for each seat that has bets which the table does not show.
    pub(crate) unshown: u8,
    /// A bit for each seat whose bonus is yet to be paid.
    pub(crate) bonuses: u8,
}

/// The bit of a seat or a slot, in a set of them.
pub fn bit(index: u8) -> u8 {
    // A look-up costs the 6502 less than a shift by a variable.
    static BITS: [u8; 8] = [1, 2, 4, 8, 16, 32, 64, 128];
    BITS[usize::from(index & 7)]
}

impl Game {
    /// With the usual options, and no players until it is [started](Self::start).
    pub const NEW: Self = Self {
        options: Options::USUAL,
        players: 0,
        round: 0,
        phase: Phase::Watching,
        winner: None,
        authors: [0; _],
        seats: [Seat::EMPTY; _],
        guesses: [Figure::EMPTY; _],
        slot: 0,
        distinct: 0,
        on_slot: [0; _],
        in_hand: 0,
        unshown: 0,
        bonuses: 0,
    };

    /// Begins a game of three to seven.
    pub fn start(&mut self, players: u8) {
        (self.players, self.round) = (players, 0);
        (self.phase, self.winner) = (Phase::Watching, None);
        for seat in 0..SEATS {
            *self.seat_mut(seat) = Seat::EMPTY;
            self.seat_mut(seat).purse = OWN_CHIPS.into();
        }
    }

    /// One of the players.
    pub fn seat(&self, seat: u8) -> &Seat {
        &self.seats[usize::from(seat)]
    }

    pub(crate) fn seat_mut(&mut self, seat: u8) -> &mut Seat {
        &mut self.seats[usize::from(seat)]
    }

    pub(crate) fn guess(&mut self, index: u8) -> &mut Figure {
        &mut self.guesses[usize::from(index)]
    }

    /// The guess that a player is entering.
    pub fn entry(&mut self, seat: u8) -> &mut Figure {
        match self.seat(seat).is_on_second {
            true => self.guess(seat + FEWEST_PLAYERS),
            false => self.guess(seat),
        }
    }

    /// The guess on a slot that has [`authors`](Self::authors).
    pub fn guess_on(&mut self, slot: u8) -> &Figure {
        self.guess(self.on_slot[usize::from(slot & 7)])
    }

    /// Whether each player guesses twice.
    pub fn has_two_guesses(&self) -> bool {
        self.options.has(Setting::TwoGuesses) && self.players == FEWEST_PLAYERS
    }

    /// Whether the screen must give nothing away of what is being entered.
    pub fn is_blind(&self) -> bool {
        self.phase == Phase::Guessing
            || self.options.has(Setting::HiddenBets)
            || self.options.has(Setting::SecretBets)
    }

    /// Whether the owners of guesses or of bets are a secret. None is once the answer is out.
    pub fn keeps(&self, secret: Setting) -> bool {
        self.options.has(secret) && self.winner.is_none()
    }

    /// Whether a slot takes bets.
    pub fn is_open(&self, slot: u8) -> bool {
        slot == 0 || self.authors[usize::from(slot & 7)] != 0
    }

    /// Whether the guessing has ended with no guess. The round then has no betting.
    pub fn is_void(&self) -> bool {
        self.distinct == 0
    }

    /// Clears the table for the next round.
    pub fn begin_round(&mut self) {
        self.round += 1;
        (self.winner, self.authors) = (None, [0; _]);
        for index in 0..SEATS {
            self.guess(index).clear();
        }
    }

    /// Begins the guessing or the betting.
    pub fn open(&mut self, phase: Phase) {
        self.phase = phase;
        for seat in 0..SEATS {
            let seat = self.seat_mut(seat);
            (seat.is_ready, seat.is_on_second, seat.replaces) = (false, false, false);
            (seat.column, seat.row) = HOME;
            (seat.tool, seat.bets, seat.has_slipped) = (Tool::One, 0, false);
            if phase == Phase::Betting {
                seat.column = MIDDLE_SLOT;
            }
        }
    }

    /// Whether nobody is still at it.
    pub fn all_are_ready(&self) -> bool {
        (0..self.players).all(|seat| self.seat(seat).is_ready)
    }

    /// Ends the guessing. What has been typed counts, ready or not.
    pub fn close_guesses(&mut self) {
        (self.phase, self.in_hand) = (Phase::Watching, 0);
        let mut distinct = 0;
        for index in 0..SEATS {
            if !self.guess(index).is_empty() {
                self.guess(index).tidy();
                let is_twin = |other| self.holds(other) && self.order(index, other).is_eq();
                distinct += u8::from(!(0..index).any(is_twin));
                self.in_hand |= bit(index);
            }
        }
        (self.slot, self.distinct) = (MIDDLE_SLOT - distinct / 2, distinct);
    }

    fn holds(&self, index: u8) -> bool {
        self.in_hand & bit(index) != 0
    }

    fn order(&self, index: u8, other: u8) -> Ordering {
        self.guesses[usize::from(index)].compare(&self.guesses[usize::from(other)])
    }

    /// Lays the lowest guess that is left on the table, and returns its seat and its slot.
    pub fn lay_guess(&mut self) -> Option<(u8, u8)> {
        let mut lowest = None;
        for index in 0..SEATS {
            if self.holds(index) && lowest.is_none_or(|it| self.order(index, it).is_lt()) {
                lowest = Some(index);
            }
        }
        let (index, last) = (lowest?, usize::from(self.slot & 7));
        if self.authors[last] != 0 && self.order(index, self.on_slot[last]).is_ne() {
            self.slot += 1;
            self.slot += u8::from(self.distinct.is_multiple_of(2) && self.slot == MIDDLE_SLOT);
        }
        let seat = index.checked_sub(self.players).unwrap_or(index);
        self.in_hand ^= bit(index);
        self.on_slot[usize::from(self.slot & 7)] = index;
        self.authors[usize::from(self.slot & 7)] |= bit(seat);
        Some((seat, self.slot))
    }

    /// Ends the betting. What has been placed counts, ready or not.
    pub fn close_bets(&mut self) {
        self.phase = Phase::Watching;
    }

    /// Shows the bets that the options allow to be seen by now, and returns a bit for each slot
    /// that has changed. A secret bet waits for another player's, so that the moment at which it
    /// appears does not name its owner.
    pub fn show_bets(&mut self) -> u8 {
        let is_one_players = self.unshown & self.unshown.wrapping_sub(1) == 0;
        let must_wait = self.options.has(Setting::HiddenBets)
            || self.options.has(Setting::SecretBets) && is_one_players;
        if self.unshown == 0 || must_wait && self.phase == Phase::Betting {
            return 0;
        }
        let mut changed = 0;
        for seat in 0..self.players {
            if self.unshown & bit(seat) != 0 {
                let seat = self.seat_mut(seat);
                for slot in 0..SLOTS {
                    let stake = seat.stakes[usize::from(slot)];
                    if core::mem::replace(&mut seat.shown[usize::from(slot)], stake) != stake {
                        changed |= bit(slot);
                    }
                }
            }
        }
        self.unshown = 0;
        changed
    }

    /// Fills `bets`, which must be all zeroes, with the stakes that a slot shows and their seats.
    /// The largest come first, so that their order names no owner.
    pub fn bets_on(&self, slot: u8, bets: &mut [(u16, u8); SEATS as usize + 1]) {
        for seat in 0..self.players {
            let mut bet = (self.seat(seat).shown[usize::from(slot & 7)], seat);
            for other in bets.iter_mut() {
                if bet.0 == 0 {
                    break;
                }
                if bet.0 > other.0 {
                    bet = core::mem::replace(other, bet);
                }
            }
        }
    }

    /// A player's place, from 1. Equal scores share one.
    pub fn place(&self, seat: u8) -> u8 {
        let purse = self.seat(seat).purse;
        (0..self.players).fold(1, |place, other| {
            place + u8::from(self.seat(other).purse > purse)
        })
    }
}
