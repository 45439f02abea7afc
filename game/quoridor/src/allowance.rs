//! Thinking time, in minutes and seconds.

/// Why a time is refused.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum BadTime {
    /// It has over 99 minutes, or over 59 seconds.
    Range,
    /// It is no time at all.
    Zero,
}

impl BadTime {
    /// The reason.
    pub const fn text(self) -> &'static str {
        match self {
            Self::Range => "The seconds must be 00 to 59",
            Self::Zero => "That is no time at all",
        }
    }
}

/// A time from 00:00 to 99:59. It is kept as it is shown, so that the C64 never divides.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Allowance {
    fields: [u8; 2],
}

impl Allowance {
    /// Ten minutes.
    pub const USUAL: Self = Self { fields: [10, 0] };

    pub(crate) const NOTHING: Self = Self { fields: [0, 0] };

    /// From its minutes and its seconds.
    pub fn new(fields @ [minutes, seconds]: [u8; 2]) -> Result<Self, BadTime> {
        if minutes > 99 || seconds > 59 {
            return Err(BadTime::Range);
        } else if minutes | seconds == 0 {
            return Err(BadTime::Zero);
        }
        Ok(Self { fields })
    }

    /// Its minutes and its seconds.
    pub fn fields(&self) -> [u8; 2] {
        self.fields
    }

    /// All of it, in seconds.
    pub fn seconds(&self) -> u16 {
        u16::from(self.fields[0]) * 60 + u16::from(self.fields[1])
    }

    /// Whether it is less than `seconds`, which are under a minute.
    pub fn is_under(&self, seconds: u8) -> bool {
        self.fields[0] == 0 && self.fields[1] < seconds
    }

    /// Takes off a second, if one is left.
    pub fn tick(&mut self) {
        self.fields = match self.fields {
            [0, 0] => return,
            [minutes, 0] => [minutes - 1, 59],
            [minutes, seconds] => [minutes, seconds - 1],
        };
    }
}
