//! Thinking time, in minutes and seconds.

/// Why a typed time is refused.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum BadTime {
    /// It is not one or two digits, which a colon and two more may follow.
    Form,
    /// It has over 59 seconds.
    Seconds,
    /// It is no time at all.
    Zero,
}

impl BadTime {
    /// The reason.
    pub const fn text(self) -> &'static str {
        match self {
            Self::Form => "Type a time from 0:01 to 99:59.",
            Self::Seconds => "The seconds must be 00 to 59.",
            Self::Zero => "That is no time at all.",
        }
    }
}

/// A time from 00:00 to 99:59. It is kept as it is shown, so that the C64 never divides.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Allowance {
    text: [u8; 5],
    seconds: u16,
}

impl Allowance {
    /// Ten minutes.
    pub const USUAL: Self = Self {
        text: *b"10:00",
        seconds: 600,
    };

    /// Reads `5:30`, or `5` for whole minutes.
    pub fn parse(typed: &str) -> Result<Self, BadTime> {
        let typed = typed.as_bytes();
        let mut text = *b"00:00";
        let start: u8 = match typed.len() {
            1 | 4 => 1,
            2 | 5 => 0,
            _ => return Err(BadTime::Form),
        };
        let mut seconds = 0;
        for place in start..text.len() as u8 {
            let shown = &mut text[usize::from(place)];
            let character = *typed.get(usize::from(place - start)).unwrap_or(shown);
            let base = match (place, character) {
                (2, b':') => continue,
                (3, b'6'..=b'9') => return Err(BadTime::Seconds),
                (3, b'0'..=b'5') => 6,
                (0 | 1 | 4, b'0'..=b'9') => 10,
                _ => return Err(BadTime::Form),
            };
            *shown = character;
            seconds = seconds * base + u16::from(character - b'0');
        }
        match seconds {
            0 => Err(BadTime::Zero),
            _ => Ok(Self { text, seconds }),
        }
    }

    /// All of it, in seconds.
    pub fn seconds(&self) -> u16 {
        self.seconds
    }

    /// As in `05:30`, in ASCII.
    pub fn text(&self) -> &[u8; 5] {
        &self.text
    }

    /// Takes off a second, if one is left.
    pub fn tick(&mut self) {
        if self.seconds == 0 {
            return;
        }
        self.seconds -= 1;
        for place in (0..self.text.len()).rev() {
            match self.text[place] {
                b':' => {}
                b'0' => self.text[place] = b"99:59"[place],
                _ => return self.text[place] -= 1,
            }
        }
    }
}
