//! What a player's presses do on their own panel.

use crate::game::bit;
use crate::{Game, Phase, SLOTS};

/// The keypad's keys, row by row. `C` clears, and the last column is Ready.
pub static KEYPAD: [u8; 16] = *b"123\n456\n789\nC0.\n";
/// The keypad's column and row of the 5. The cursor is never shown, so it goes back there after
/// each key, and a player can count the steps to any other.
pub const HOME: (u8, u8) = (1, 1);
const LAST_KEY: u8 = 3;
/// The sizes of chip.
pub static CHIPS: [u8; 3] = [1, 5, 25];
/// The most on one slot, which keeps every score within 16 bits.
const TABLE_LIMIT: u16 = 999;
const MOST_BETS: u8 = 2;

/// What fire does while betting.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Tool {
    /// Places the smallest chip.
    One,
    /// Places the middle chip.
    Five,
    /// Places the largest chip.
    TwentyFive,
    /// On a bet, takes hold of it. Elsewhere, brings the bet that was touched last.
    Move,
    /// Takes a bet off.
    Off,
    /// Says Ready.
    Ready,
}

/// The tools, with the last before them and the first after them.
static TOOLS: [Tool; 8] = {
    use Tool::*;
    [Ready, One, Five, TwentyFive, Move, Off, Ready, One]
};

/// Something that a player does, by stick or by key.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Press {
    /// The keypad's row above, or the tool before.
    Up,
    /// The keypad's row below, or the next tool.
    Down,
    /// The key or the slot to the left.
    Left,
    /// The key or the slot to the right.
    Right,
    /// The key under the cursor, or the tool.
    Fire,
    /// A digit, a comma or the point of a guess, or the number of a slot to use the tool on.
    Character(u8),
    /// Takes back a character, or the bet under the cursor.
    Delete,
    /// Chooses a tool.
    Take(Tool),
    /// Says Ready, or takes that back.
    Ready,
}

/// What came of a [`Press`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Reply {
    /// The cursor has moved, or another tool is in hand.
    Steered,
    /// The guess or the bets have changed.
    Entered,
    /// Ready has been said or taken back, or the second guess has begun.
    Toggled,
    /// Nothing: the player is ready, or it is no time for presses.
    Locked,
    /// There is no guess or bet yet.
    NothingThere,
    /// That is no digit or slot, or the guess has no room for it.
    NoPlace,
    /// The purse or the table's limit does not allow it.
    TooMuch,
    /// It would be a third slot.
    ThirdSlot,
    /// Ready has not been said, since some of an unseen entry was refused. The next Ready counts.
    Doubtful,
}

impl Game {
    /// Acts on a player's press.
    pub fn press(&mut self, seat: u8, press: Press) -> Reply {
        let (phase, desk) = (self.phase, self.seat_mut(seat));
        let reply = match phase {
            Phase::Watching => Reply::Locked,
            _ if desk.is_ready => {
                if !matches!(press, Press::Fire | Press::Ready) {
                    return Reply::Locked;
                }
                (desk.is_ready, desk.is_on_second, desk.replaces) = (false, false, true);
                Reply::Toggled
            }
            Phase::Guessing => self.press_keypad(seat, press),
            Phase::Betting => self.press_table(seat, press),
        };
        // With a press missing, an unseen entry looks like any other.
        if (Reply::NoPlace..=Reply::ThirdSlot).contains(&reply) && self.is_blind() {
            self.seat_mut(seat).has_slipped = true;
        }
        reply
    }

    /// Throws away what a player is entering, when some of it may have gone astray.
    pub fn spoil(&mut self, seat: u8) {
        if self.phase == Phase::Guessing {
            self.entry(seat).clear();
            return;
        }
        self.unshown |= bit(seat);
        let desk = self.seat_mut(seat);
        (desk.stakes, desk.staked, desk.bets) = ([0; _], 0, 0);
        desk.tool = Tool::One;
    }

    fn press_keypad(&mut self, seat: u8, press: Press) -> Reply {
        let has_two = self.has_two_guesses();
        let is_empty = self.entry(seat).is_empty();
        let desk = self.seat_mut(seat);
        let character = match press {
            Press::Fire => KEYPAD[usize::from((desk.row << 2 | desk.column) & 15)],
            Press::Character(character) => character,
            Press::Ready => b'\n',
            Press::Delete => 0,
            Press::Take(_) => return Reply::NoPlace,
            _ => {
                match press {
                    Press::Up => desk.row = desk.row.saturating_sub(1),
                    Press::Down => desk.row = LAST_KEY.min(desk.row + 1),
                    Press::Left => desk.column = desk.column.saturating_sub(1),
                    _ => desk.column = LAST_KEY.min(desk.column + 1),
                }
                return Reply::Steered;
            }
        };
        (desk.column, desk.row) = HOME;
        if character == b'\n' {
            if is_empty {
                return Reply::NothingThere;
            }
            desk.replaces = true;
            if core::mem::take(&mut desk.has_slipped) {
                return Reply::Doubtful;
            }
            desk.is_ready = desk.is_on_second == has_two;
            desk.is_on_second = has_two;
            return Reply::Toggled;
        }
        if !matches!(character, 0 | b'C' | b'.' | b',' | b'0'..=b'9') {
            return Reply::NoPlace;
        }
        let replaces = core::mem::take(&mut desk.replaces);
        let entry = self.entry(seat);
        match character {
            0 => entry.pop(),
            b'C' => entry.clear(),
            _ => {
                if replaces {
                    entry.clear();
                }
                if !entry.push(character) {
                    return Reply::NoPlace;
                }
            }
        }
        Reply::Entered
    }

    fn press_table(&mut self, seat: u8, press: Press) -> Reply {
        let is_blind = self.is_blind();
        let desk = self.seat_mut(seat);
        let tool = match press {
            Press::Fire => desk.tool,
            Press::Character(digit @ b'1'..=b'8') => {
                desk.column = digit - b'1';
                desk.tool
            }
            Press::Character(_) => return Reply::NoPlace,
            Press::Delete => Tool::Off,
            Press::Ready => Tool::Ready,
            _ => {
                match press {
                    Press::Take(tool) => desk.tool = tool,
                    Press::Up => desk.tool = TOOLS[desk.tool as usize],
                    Press::Down => desk.tool = TOOLS[desk.tool as usize + 2],
                    Press::Left => desk.column = desk.column.saturating_sub(1),
                    _ => desk.column = (SLOTS - 1).min(desk.column + 1),
                }
                return Reply::Steered;
            }
        };
        // A tool that cannot be seen is put back, so that its owner can count the steps to the next.
        if tool as u8 >= Tool::Move as u8 || is_blind && press == Press::Fire {
            desk.tool = Tool::One;
        }
        let reply = self.use_tool(seat, tool);
        if reply == Reply::Entered {
            self.unshown |= bit(seat);
        }
        reply
    }

    fn use_tool(&mut self, seat: u8, tool: Tool) -> Reply {
        let slot = self.seat(seat).column & 7;
        let is_open = self.is_open(slot);
        let desk = self.seat_mut(seat);
        let mut stake = desk.stakes[usize::from(slot)];
        match tool {
            Tool::Move | Tool::Off | Tool::Ready if desk.bets == 0 => return Reply::NothingThere,
            Tool::Ready if core::mem::take(&mut desk.has_slipped) => return Reply::Doubtful,
            Tool::Ready => {
                desk.is_ready = true;
                return Reply::Toggled;
            }
            Tool::Off if stake == 0 => return Reply::NothingThere,
            Tool::Off => {
                (desk.staked, desk.bets) = (desk.staked - stake, desk.bets - 1);
                stake = 0;
            }
            _ if !is_open => return Reply::NoPlace,
            Tool::Move if stake != 0 => desk.tool = Tool::Move,
            Tool::Move => stake = core::mem::take(&mut desk.stakes[usize::from(desk.latest & 7)]),
            _ if stake == 0 && desk.bets == MOST_BETS => return Reply::ThirdSlot,
            _ => {
                let chip = u16::from(CHIPS[tool as usize]);
                if desk.staked + chip > desk.purse || stake + chip > TABLE_LIMIT {
                    return Reply::TooMuch;
                }
                desk.bets += u8::from(stake == 0);
                desk.staked += chip;
                stake += chip;
            }
        }
        desk.stakes[usize::from(slot)] = stake;
        desk.latest = slot;
        if stake == 0 {
            let is_bet = |&other: &u8| desk.stakes[usize::from(other)] != 0;
            desk.latest = (0..SLOTS).find(is_bet).unwrap_or(0);
        }
        Reply::Entered
    }
}
