//! Cycles by function, from samples of the program counter.

use std::collections::{BTreeMap, HashMap};
use std::fmt;

use c64_symbols::Symbols;

use crate::random::Random;

/// How many rows the table shows before it sums up the rest.
const ROWS: usize = 30;

/// Where the cycles went. `Display` gives a table.
///
/// The machine is stopped every 32 instructions or so, and the cycles since the last stop go to
/// the function that it is in. The total is exact and the shares are estimates.
#[derive(Clone, Debug)]
pub struct Profile {
    functions: Vec<(String, u64)>,
    worst_frame: Option<Box<Self>>,
}

impl Profile {
    /// Each function with its own cycles, not its callees', the largest first. Code without a
    /// symbol counts as `(KERNAL)`, `(BASIC)` or its page, such as `$C000-$C0FF`.
    pub fn functions(&self) -> impl Iterator<Item = (&str, u64)> {
        (self.functions.iter()).map(|(name, cycles)| (name.as_str(), *cycles))
    }

    /// The same for [the worst frame](crate::Machine::worst_frame) alone, if the program has one.
    pub fn worst_frame(&self) -> Option<&Self> {
        self.worst_frame.as_deref()
    }
}

impl fmt::Display for Profile {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        let total: u64 = self.functions().map(|(_, cycles)| cycles).sum();
        let rest: u64 = self.functions().skip(ROWS).map(|(_, cycles)| cycles).sum();
        let rest = (rest > 0).then_some(("(all others)", rest));
        write!(out, "{:>12}  {:>6}  function", "cycles", "share")?;
        for (name, cycles) in self.functions().take(ROWS).chain(rest) {
            let share = 100.0 * cycles as f64 / total as f64;
            write!(out, "\n{cycles:>12}  {share:>5.1}%  {name}")?;
        }
        match self.worst_frame() {
            Some(frame) => write!(out, "\nThe worst frame:\n{frame}"),
            None => Ok(()),
        }
    }
}

/// An address, whether a ROM was there, and the part that was in.
type Site = (u16, bool, u8);
type Samples = HashMap<Site, u64>;

#[derive(Clone, Default)]
pub struct Sampler {
    random: Random,
    all: Samples,
    this_frame: Samples,
    worst_frame: Option<Samples>,
}

impl Sampler {
    /// The instructions to the next sample. A fixed number would fall into step with some loop.
    pub fn stride(&mut self) -> u8 {
        1 + self.random.below(63) as u8
    }

    pub fn add(&mut self, site: Site, cycles: u64) {
        for samples in [&mut self.all, &mut self.this_frame] {
            *samples.entry(site).or_default() += cycles;
        }
    }

    pub fn begin_frame(&mut self) {
        self.this_frame.clear();
    }

    /// Keeps the frame that has just ended as the worst.
    pub fn keep_frame(&mut self) {
        self.worst_frame = Some(std::mem::take(&mut self.this_frame));
    }

    pub fn by_function(&self, symbols: &Symbols) -> Profile {
        let worst_frame = self.worst_frame.as_ref();
        Profile {
            worst_frame: worst_frame.map(|it| Box::new(by_function(it, symbols))),
            ..by_function(&self.all, symbols)
        }
    }
}

fn by_function(samples: &Samples, symbols: &Symbols) -> Profile {
    let mut functions = BTreeMap::<String, u64>::new();
    for (&(address, in_rom, part), cycles) in samples {
        let part = symbols.parts.iter().find(|it| it.number == part);
        let in_part = part.and_then(|it| it.symbols.function_at(address));
        let name = match in_part.or(symbols.function_at(address)) {
            _ if in_rom && address >= 0xe000 => "(KERNAL)".into(),
            _ if in_rom => "(BASIC)".into(),
            Some(function) => function.name.clone(),
            None => format!("${:04X}-${:04X}", address & 0xff00, address | 0xff),
        };
        *functions.entry(name).or_default() += cycles;
    }
    let mut functions: Vec<_> = functions.into_iter().collect();
    functions.sort_by_key(|&(_, cycles)| std::cmp::Reverse(cycles));
    Profile {
        functions,
        worst_frame: None,
    }
}
