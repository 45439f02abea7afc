//! Who plays a game, and their clocks. Other programs would not read these in a game's text, so they
//! are saved in a file beside it.
//!
//! | bytes | hold |
//! |---|---|
//! | 1 | the version, 1 |
//! | 2 | the sum of the text's bytes, and the sum of those running sums, each modulo 256 |
//! | 1 | 1 if the game has clocks, plus 2 if its result is still to be recorded |
//! | 1 | for White, 0 for a person or the level from 1 to 4 |
//! | 4 | the minutes and seconds of White's allowance, and those that are left |
//! | up to 9 | White's name in ASCII, and a zero |
//! | | the last three again, for Black |

use crate::{Allowance, BadTime, Level, Side};

const VERSION: u8 = 1;
const LONGEST_NAME: usize = 8;
const TIMED: u8 = 1;
const COUNTS: u8 = 2;

/// Fletcher's sums of a game's text, which tie the seats to it.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Checksum([u8; 2]);

impl Checksum {
    /// Takes in a byte, and passes it on.
    pub fn add(&mut self, byte: u8) -> u8 {
        self.0[0] = self.0[0].wrapping_add(byte);
        self.0[1] = self.0[1].wrapping_add(self.0[0]);
        byte
    }
}

/// One side's player.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Seat {
    name: heapless::String<LONGEST_NAME, u8>,
    /// How the machine plays, if this is its seat.
    pub level: Option<Level>,
    /// The time for a whole game.
    pub allowance: Allowance,
    /// The time on the clock.
    pub left: Allowance,
}

impl Seat {
    /// The person's name, or the machine's.
    pub fn name(&self) -> &str {
        match self.level {
            Some(level) => level.name(),
            None => &self.name,
        }
    }

    /// Names the person. A name of over eight characters is left empty.
    pub fn set_name(&mut self, name: &str) {
        self.name.clear();
        _ = self.name.push_str(name);
    }
}

/// Both players.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Seats {
    seats: [Seat; 2],
    /// The game has clocks.
    pub is_timed: bool,
    /// Its result has yet to go into the person's record.
    pub counts: bool,
}

impl Seats {
    /// Two people with no names, and the usual time.
    pub const NEW: Self = {
        const SEAT: Seat = Seat {
            name: heapless::String::new(),
            level: None,
            allowance: Allowance::USUAL,
            left: Allowance::USUAL,
        };
        Self {
            seats: [SEAT; 2],
            is_timed: true,
            counts: false,
        }
    };

    /// The machine's side and level, if it plays.
    pub fn machine(&self) -> Option<(Side, Level)> {
        let of = |side| Some((side, self[side].level?));
        of(Side::Black).or(of(Side::White))
    }

    /// The name of the person who plays the machine.
    pub fn person(&self) -> &str {
        self.seats[usize::from(self[Side::White].level.is_some())].name()
    }

    /// Says which sides the machine plays.
    pub fn set_levels(&mut self, white: Option<Level>, black: Option<Level>) {
        (self.seats[0].level, self.seats[1].level) = (white, black);
    }

    /// Gives both players their whole time.
    pub fn wind_clocks(&mut self) {
        for seat in &mut self.seats {
            seat.left = seat.allowance;
        }
    }

    /// The players change colours, and each keeps their own allowance.
    pub fn swap(&mut self) {
        self.seats.swap(0, 1);
    }

    /// Writes the file that goes with the text of this checksum.
    pub fn write(&self, text: Checksum, put: &mut impl FnMut(u8)) {
        put(VERSION);
        put(text.0[0]);
        put(text.0[1]);
        put(u8::from(self.is_timed) * TIMED + u8::from(self.counts) * COUNTS);
        for seat in &self.seats {
            put(seat.level.map_or(0, |level| level as u8 + 1));
            for field in [seat.allowance.fields(), seat.left.fields()].as_flattened() {
                put(*field);
            }
            seat.name.bytes().for_each(&mut *put);
            put(0);
        }
    }

    /// Reads such a file, unless it is damaged, of a later version, or for another text.
    pub fn read(text: Checksum, bytes: &mut impl Iterator<Item = u8>) -> Option<Self> {
        // No field has this value, so a file that ends early fails the next check.
        let mut next = || bytes.next().unwrap_or(u8::MAX);
        if next() != VERSION || next() != text.0[0] || next() != text.0[1] {
            return None;
        }
        let (mut seats, flags) = (Self::NEW, next());
        (seats.is_timed, seats.counts) = (flags & TIMED != 0, flags & COUNTS != 0);
        for seat in &mut seats.seats {
            if let Some(level) = next().checked_sub(1) {
                seat.level = Some(*Level::ALL.get(usize::from(level))?);
            }
            seat.allowance = Allowance::new([next(), next()]).ok()?;
            seat.left = match Allowance::new([next(), next()]) {
                Err(BadTime::Zero) => Allowance::NOTHING,
                left => left.ok()?,
            };
            if seat.left.seconds() > seat.allowance.seconds() {
                return None;
            }
            loop {
                match next() {
                    0 => break,
                    letter @ b' '..=b'z' => seat.name.push(char::from(letter & 0x7F)).ok()?,
                    _ => return None,
                }
            }
        }
        Some(seats)
    }
}

impl core::ops::Index<Side> for Seats {
    type Output = Seat;

    fn index(&self, side: Side) -> &Seat {
        &self.seats[side as usize]
    }
}

impl core::ops::IndexMut<Side> for Seats {
    fn index_mut(&mut self, side: Side) -> &mut Seat {
        &mut self.seats[side as usize]
    }
}
