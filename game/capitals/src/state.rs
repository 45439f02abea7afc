use crate::STATES;

// `NAMES`, `CAPITALS` and `OTHER_SPELLINGS`, from assets/capitals/states.csv.
include!(concat!(env!("OUT_DIR"), "/states.rs"));

/// One of the 50 states.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct State(pub(crate) u8);

impl State {
    /// Every state, in the order of the table.
    pub fn all() -> impl Iterator<Item = Self> {
        (0..STATES).map(Self)
    }

    /// Any one. `random(highest)` gives a number from 0 to `highest`.
    pub fn any(random: impl FnOnce(u8) -> u8) -> Self {
        Self(random(STATES - 1))
    }

    /// The state of this name, in any case and spacing.
    pub fn named(name: &str) -> Option<Self> {
        let name = crate::judge::tidy(name)?;
        Self::all().find(|state| name.eq_ignore_ascii_case(state.name().as_bytes()))
    }

    /// Its place in [`all`](Self::all), for tables of what else is known of it.
    pub fn index(self) -> usize {
        usize::from(self.0)
    }

    /// Its full name.
    pub fn name(self) -> &'static str {
        NAMES[self.index()]
    }

    /// Its capital, as the game shows it.
    pub fn capital(self) -> &'static str {
        CAPITALS[self.index()]
    }

    /// Whether `test` holds for any right way to write its capital.
    pub(crate) fn any_spelling(self, mut test: impl FnMut(&str) -> bool) -> bool {
        test(self.capital())
            || (OTHER_SPELLINGS.iter()).any(|&(state, spelling)| state == self.0 && test(spelling))
    }
}

/// Whether `test` holds for any right way to write any capital.
pub(crate) fn any_capital(mut test: impl FnMut(&str) -> bool) -> bool {
    CAPITALS.iter().any(|capital| test(capital))
        || OTHER_SPELLINGS.iter().any(|(_, spelling)| test(spelling))
}
