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
pub struct Profile(Vec<(String, u64)>);

impl Profile {
    /// Each function with its own cycles, not its callees', the largest first. Code without a
    /// symbol counts as `(KERNAL)`, `(BASIC)` or its page, such as `$C000-$C0FF`.
    pub fn functions(&self) -> impl Iterator<Item = (&str, u64)> {
        self.0.iter().map(|(name, cycles)| (name.as_str(), *cycles))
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
        Ok(())
    }
}

#[derive(Default)]
pub struct Sampler {
    random: Random,
    /// By address, and by whether a ROM was there.
    cycles: HashMap<(u16, bool), u64>,
}

impl Sampler {
    /// The instructions to the next sample. A fixed number would fall into step with some loop.
    pub fn stride(&mut self) -> u8 {
        1 + self.random.below(63) as u8
    }

    pub fn add(&mut self, address: u16, in_rom: bool, cycles: u64) {
        *self.cycles.entry((address, in_rom)).or_default() += cycles;
    }

    pub fn by_function(&self, symbols: &Symbols) -> Profile {
        let mut functions = BTreeMap::<String, u64>::new();
        for (&(address, in_rom), cycles) in &self.cycles {
            let name = match symbols.function_at(address) {
                _ if in_rom && address >= 0xe000 => "(KERNAL)".into(),
                _ if in_rom => "(BASIC)".into(),
                Some(function) => function.name.clone(),
                None => format!("${:04X}-${:04X}", address & 0xff00, address | 0xff),
            };
            *functions.entry(name).or_default() += cycles;
        }
        let mut functions: Vec<_> = functions.into_iter().collect();
        functions.sort_by_key(|&(_, cycles)| std::cmp::Reverse(cycles));
        Profile(functions)
    }
}
