//! The bytes that `c64_assets::music` makes of a file. Offsets are little-endian words that count
//! from the start of the bank.
//!
//! | part | bytes |
//! |---|---|
//! | head | the version, then an offset for each instrument |
//! | [`Patch`] | an instrument or an effect: a header, then [`Step`]s |
//! | bar | one voice's [`Event`]s |
//! | tune | the ticks in a bar, then rows of three bars' offsets. A row that starts with 0 goes on with the offset of the row to loop to, or with 0 to end |

const VERSION: u8 = 1;

/// A piece of music for three voices.
#[derive(Clone, Copy)]
pub struct Tune {
    pub(super) bank: &'static [u8],
    pub(super) offset: u16,
}

impl Tune {
    /// For the code that `c64_assets::music` writes.
    #[doc(hidden)]
    pub const fn in_bank(bank: &'static [u8], offset: u16) -> Self {
        check_version(bank);
        Self { bank, offset }
    }
}

/// A sound that borrows one voice while it lasts.
#[derive(Clone, Copy)]
pub struct Effect(Patch);

impl Effect {
    /// For the code that `c64_assets::music` writes.
    #[doc(hidden)]
    pub const fn in_bank(bank: &'static [u8], offset: u16) -> Self {
        check_version(bank);
        match bank.split_at(offset as usize).1.first_chunk() {
            Some(window) => Self(Patch(window)),
            None => panic!("the effect lies outside its bank"),
        }
    }

    pub(super) fn patch(self) -> Patch {
        self.0
    }
}

const fn check_version(bank: &[u8]) {
    assert!(
        bank[0] == VERSION,
        "use the same release of c64-assets and c64-engine"
    );
}

/// `N` bytes of a bank.
pub(super) fn read<const N: usize>(bank: &'static [u8], offset: u16) -> Option<&'static [u8; N]> {
    bank.get(usize::from(offset)..)?.first_chunk()
}

/// An instrument or an effect. Banks are padded so that 256 bytes follow the start of each, which
/// lets a byte index one with no bounds check.
#[derive(Clone, Copy)]
pub(super) struct Patch(&'static [u8; 256]);

/// The bytes that open a patch.
#[derive(Clone, Copy)]
pub(super) enum Header {
    AttackDecay,
    SustainRelease,
    WidthLow,
    WidthHigh,
    /// Signed, and added to the pulse width on every tick.
    Sweep,
    /// 0 for none. Each unit above 1 doubles the depth.
    VibratoDepth,
    VibratoDelay,
    Voice,
    /// 0 for an instrument.
    Priority,
}

/// A stretch of a patch with one waveform and one pitch.
pub(super) struct Step {
    /// The SID's control register.
    pub control: u8,
    /// A note plus [`Step::FIXED`], or semitones from the played note plus [`Step::UNISON`].
    pub pitch: u8,
    /// 0 for ever.
    pub ticks: u8,
    /// 0 jumps to the pitch; otherwise each tick closes 1 / 2^`slide` of the gap.
    pub slide: u8,
    /// Where in the patch the next step is, or [`Step::END`].
    pub next: u8,
}

impl Step {
    pub const FIRST: u8 = Header::Priority as u8 + 1;
    pub const END: u8 = 0;
    pub const FIXED: u8 = 0x80;
    pub const UNISON: u8 = 0x40;
}

impl Patch {
    /// The instrument whose offset is stored at `entry` in the bank's head.
    pub fn instrument(bank: &'static [u8], entry: u8) -> Option<Self> {
        let offset = u16::from_le_bytes(*read(bank, entry.into())?);
        read(bank, offset).map(Self)
    }

    pub fn header(self, field: Header) -> u8 {
        self.0[field as usize]
    }

    pub fn step(self, at: u8) -> Step {
        let byte = |index| self.0[usize::from(at.wrapping_add(index))];
        Step {
            control: byte(0),
            pitch: byte(1),
            ticks: byte(2),
            slide: byte(3),
            next: byte(4),
        }
    }
}

/// Three bytes: a note, an action and a length in ticks. The action is one of the constants here,
/// or else the place in the bank's head of the instrument to strike.
pub(super) struct Event;

impl Event {
    pub const SIZE: usize = 3;
    pub const SLIDE: u8 = 253;
    pub const REST: u8 = 254;
    pub const HOLD: u8 = 255;
}
