//! The sounds of English, and what the three formants do in each.

/// A row of the table, with [`STRESSED`] and [`BEGINS_WORD`] in its top bits.
#[derive(Clone, Copy, PartialEq, Eq)]
pub struct Phoneme(pub u8);

pub const STRESSED: u8 = 0x80;
pub const BEGINS_WORD: u8 = 0x40;

/// The nucleus of a syllable.
pub const VOWEL: u8 = 0x80;
/// The mouth is open, so the formants move on from the last sound and toward the next.
pub const OPEN: u8 = 0x40;
/// The vocal folds vibrate.
pub const VOICED: u8 = 0x20;
/// It begins with a closure, and its levels are those of the burst.
pub const STOP: u8 = 0x10;
/// The bits that hold how many pulses a neighbour takes to move to this sound, or from it.
const REACH: u8 = 0x0F;

const SYLLABIC: u8 = VOWEL | OPEN | VOICED | 6;
const OFFGLIDE: u8 = OPEN | VOICED | 14;
const GLIDE: u8 = OPEN | VOICED | 7;
const LATERAL: u8 = OPEN | VOICED | 4;
const NASAL: u8 = VOICED | 4;
const HISSED: u8 = 5;
const BUZZED: u8 = VOICED | 5;

/// The SID's step of frequency, in the high byte on PAL.
const HERTZ_PER_STEP: u16 = 15;
/// About the time of a pulse.
const MILLISECONDS_PER_PULSE: u16 = 8;

pub const fn hertz(hertz: u16) -> u8 {
    ((hertz + HERTZ_PER_STEP / 2) / HERTZ_PER_STEP) as u8
}

pub const fn milliseconds(milliseconds: u16) -> u8 {
    (milliseconds / MILLISECONDS_PER_PULSE) as u8
}

/// Makes a constant of each name, and a table of each column, which the 6502 indexes fastest.
macro_rules! phonemes {
    ($($name:ident $kind:expr, $time:literal, $f1:literal $f2:literal $f3:literal,
        $a1:literal $a2:literal $a3:literal, $hiss:literal;)*) => {
        #[allow(clippy::upper_case_acronyms)]
        enum Row { $($name),* }
        #[allow(dead_code)]
        impl Phoneme { $(pub const $name: Self = Self(Row::$name as u8);)* }
        pub const NAMES: &[&str] = &[$(stringify!($name)),*];
        static COLUMNS: [[u8; NAMES.len()]; 9] = [
            [$(hertz($f1)),*], [$(hertz($f2)),*], [$(hertz($f3)),*],
            [$($a1),*], [$($a2),*], [$($a3),*],
            [$($kind),*], [$(milliseconds($time)),*], [$($hiss),*],
        ];
    };
}

// The names are ARPAbet's. A closed sound's formants are loci: its neighbours get half way there.
// The order matters to the comparisons below. A level is a `Pulse`'s, and a hiss a filter setting.
phonemes! {
//  name  kind            ms   formants in Hz  levels      hiss
    PAUSE 0,              40,  500 1500 2500,    0  0  0,    0;
    AE    SYLLABIC,      170,  690 1700 2450,  107 85 47,    0;
    EH    SYLLABIC,      120,  560 1780 2520,  109 78 50,    0;
    AA    SYLLABIC,      160,  720 1130 2550,  111 92 25,    0;
    AH    SYLLABIC,      115,  630 1220 2550,  111 78 25,    0;
    IH    SYLLABIC,      105,  410 1950 2600,  104 67 50,    0;
    UH    SYLLABIC,      110,  450 1080 2350,  109 63 16,    0;
    AO    SYLLABIC,      160,  550  860 2550,  111 85 13,    0;
    ER    SYLLABIC,      160,  460 1300 1620,  104 70 50,    0;
    IY    SYLLABIC,      145,  280 2280 2950,   97 59 54,    0;
    UW    SYLLABIC,      150,  310 1080 2250,  102 44 13,    0;
    EY    SYLLABIC,      110,  500 1880 2550,  107 74 50,    0;
    AY    SYLLABIC,      145,  730 1220 2500,  111 89 29,    0;
    OY    SYLLABIC,      145,  520  820 2500,  111 78 13,    0;
    OW    SYLLABIC,      115,  540 1030 2400,  111 78 16,    0;
    AW    SYLLABIC,      150,  730 1400 2500,  111 89 32,    0;
    AX    SYLLABIC,       90,  500 1400 2500,  102 56 25,    0;
    IX    SYLLABIC,       90,  410 1800 2550,   99 52 36,    0;
    YX    OFFGLIDE,       60,  350 2150 2700,   97 56 43,    0;
    WX    OFFGLIDE,       60,  400  820 2350,   99 48  9,    0;
    LX    GLIDE,          85,  450  830 2750,   96 48 11,    0;
    W     GLIDE,          75,  300  620 2200,   70 30  4,    0;
    Y     GLIDE,          70,  260 2250 3050,   68 33 36,    0;
    R     GLIDE,          75,  360 1080 1400,   78 48 32,    0;
    L     LATERAL,        75,  330 1050 2850,   71 26 13,    0;
    M     NASAL,          80,  250  900 2150,   76 14  6,    0;
    N     NASAL,          70,  250 1750 2700,   76  9 10,    0;
    NG    NASAL,          85,  250 2250 2500,   76 10  7,    0;
    G     STOP | BUZZED,  80,  200 2300 2350,    7 27 14,    0;
    K     STOP | HISSED,  90,  300 2300 2450,    0 31 14,    0;
    B     STOP | BUZZED,  80,  200  850 2100,   12 10  5,    0;
    P     STOP | HISSED,  90,  300  850 2100,    8 12  5,    0;
    D     STOP | BUZZED,  65,  200 1850 2750,    7  7 34,   90;
    T     STOP | HISSED,  80,  300 1850 2750,    0  3 51,  100;
    JH    STOP | BUZZED, 105,  220 2100 2800,    7 10 51,   55;
    CH    STOP | HISSED, 135,  300 2100 2800,    0 10 58,   55;
    V     BUZZED,         65,  220  950 2200,   37  5 10,   30;
    F     HISSED,        105,  320  950 2200,    0  2  6,   30;
    DH    BUZZED,         50,  240 1500 2700,   41  7 10,   90;
    TH    HISSED,        100,  320 1500 2700,    0  1  5,   45;
    Z     BUZZED,         85,  230 1600 2650,   31  2 85,  120;
    S     HISSED,        115,  320 1600 2650,    0  0 51,  120;
    ZH    BUZZED,         80,  250 2050 2750,   31 14 85,   55;
    SH    HISSED,        120,  300 2050 2750,    0  8 58,   55;
    HH    0,              16,  500 1500 2500,    0  0  0,    0;
}

impl Phoneme {
    /// Without its stress or its place in the word.
    pub const fn plain(self) -> Self {
        Self(self.row())
    }

    const fn row(self) -> u8 {
        self.0 & !(STRESSED | BEGINS_WORD)
    }

    pub fn is_marked(self, mark: u8) -> bool {
        self.0 & mark != 0
    }

    fn column(self, column: u8) -> u8 {
        COLUMNS[usize::from(column)][usize::from(self.row())]
    }

    pub fn formant(self, formant: u8) -> u8 {
        self.column(formant)
    }

    pub fn level(self, formant: u8) -> u8 {
        self.column(3 + formant)
    }

    pub fn is(self, kind: u8) -> bool {
        self.column(6) & kind != 0
    }

    pub fn reach(self) -> u8 {
        self.column(6) & REACH
    }

    /// In pulses, when it is stressed.
    pub fn length(self) -> u8 {
        self.column(7)
    }

    /// Where the noise begins that takes the third formant's place, or 0 with none.
    pub fn hiss(self) -> u8 {
        self.column(8)
    }

    pub fn is_vowel(self) -> bool {
        self.is(VOWEL)
    }

    /// Of an unmarked sound: any vowel but the two that are never stressed.
    pub fn is_full_vowel(self) -> bool {
        self.0 < Self::AX.0
    }

    /// The short vowels that become [`AX`](Self::AX) when they lose their stress.
    pub fn is_reducible(self) -> bool {
        self.0 <= Self::AH.0
    }

    /// Where an unmarked diphthong ends.
    pub fn offglide(self) -> Option<Self> {
        let glide = if self.0 < Self::OW.0 {
            Self::YX
        } else {
            Self::WX
        };
        (Self::EY.0..=Self::AW.0).contains(&self.0).then_some(glide)
    }

    pub fn is_velar(self) -> bool {
        (Self::NG.0..=Self::K.0).contains(&self.row())
    }

    pub fn is_affricate(self) -> bool {
        (Self::JH.0..=Self::CH.0).contains(&self.row())
    }
}
