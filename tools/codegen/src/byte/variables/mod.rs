//! Groups values into variables: bytes of memory that do not have addresses yet.
//!
//! Afterwards each argument of an edge shares a variable with its parameter, the two halves of each
//! pointer are in a pair of variables, and no two values in one variable are live at once unless
//! they are copies of each other. A value may still spend all its life in a register.

mod coalesce;
mod copies;
mod homes;

use rustc_hash::{FxHashMap, FxHashSet};

use super::{Function, Instruction, Op};
use crate::ir::{Cfg, Substitution, Value, cleanup};
use crate::machine::Expression;
use crate::module::Module;
use crate::tradeoff::Tradeoff;

/// Named by one of its values.
pub type Variable = Value;

pub struct Variables {
    variable: Vec<Variable>,
    original: Vec<Value>,
    homes: Vec<Option<Expression>>,
    /// The variable of the high byte for each that is the low byte of a pointer.
    pub pairs: FxHashMap<Variable, Variable>,
    /// The variables that may not share each one's address.
    pub rivals: Vec<FxHashSet<Variable>>,
    /// Of each two, one is copied to the other, so they would best share an address.
    pub copies: Vec<(Variable, Variable)>,
}

impl Variables {
    /// Variables that stand for no values of a function.
    pub fn apart(
        pairs: FxHashMap<Variable, Variable>,
        rivals: Vec<FxHashSet<Variable>>,
        copies: Vec<(Variable, Variable)>,
    ) -> Self {
        Self {
            variable: Vec::new(),
            original: Vec::new(),
            homes: Vec::new(),
            pairs,
            rivals,
            copies,
        }
    }

    pub fn of(&self, value: Value) -> Variable {
        self.variable[value.index()]
    }

    /// The byte of a static or a local that holds `value` in place of a variable, once it is defined.
    pub fn home(&self, value: Value) -> Option<Expression> {
        *self.homes.get(value.index())?
    }

    /// The value or constant that `value` is a copy of, or itself.
    pub fn original(&self, value: Value) -> Value {
        self.original[value.index()]
    }
}

pub fn run(module: &Module, function: &mut Function, tradeoff: Tradeoff) -> Variables {
    cleanup::split_edges(function);
    let cfg = Cfg::new(function);
    let heat = cfg.frequencies(function).blocks;
    let homes = homes::find(module, function, &cfg, tradeoff);
    let pointers = copies::for_pointers(function, &cfg, &heat);
    copies::for_edges(function);
    let variables = coalesce::run(function, &cfg, &heat, &pointers, homes);

    let mut substitution = Substitution::default();
    for block in &mut function.blocks {
        block.instructions.retain(|each| {
            let needless =
                each.op == Op::Copy && variables.of(each.args[0]) == variables.of(each.results[0]);
            if needless {
                substitution.insert(each.results[0], each.args[0]);
            }
            !needless
        });
    }
    function.substitute(&substitution);
    cleanup::skip_empty_blocks(function);
    cleanup::remove_unreachable(function);
    join_counts(function, &variables);
    variables
}

/// Turns adding 1 or -1 to several bytes into one operation, where it can be done in place.
fn join_counts(function: &mut Function, variables: &Variables) {
    let uses = function.use_counts();
    for block in function.block_ids() {
        let instructions = std::mem::take(&mut function[block].instructions);
        let mut rest = instructions.as_slice();
        while let [first, ..] = rest {
            let count = as_count(function, variables, &uses, rest);
            rest = &rest[count.as_ref().map_or(1, |count| count.args.len())..];
            function[block]
                .instructions
                .push(count.unwrap_or_else(|| first.clone()));
        }
    }
}

fn as_count(
    function: &Function,
    variables: &Variables,
    uses: &[u32],
    run: &[Instruction],
) -> Option<Instruction> {
    let first = run
        .first()
        .filter(|first| first.op == Op::Add && function.as_integer(first.args[2]) == Some(0))?;
    let (down, upper) = match function.as_integer(first.args[1])? {
        1 => (false, 0),
        0xff => (true, 0xff),
        _ => return None,
    };
    let mut count = Instruction {
        op: Op::Count { down },
        args: Default::default(),
        results: Default::default(),
        ..*first
    };
    for (number, add) in run.iter().enumerate() {
        let continues = number == 0
            || add.op == Op::Add
                && add.args[2] == run[number - 1].results[1]
                && function.as_integer(add.args[1]) == Some(upper);
        if !continues || variables.of(add.args[0]) != variables.of(add.results[0]) {
            return None;
        }
        count.args.push(add.args[0]);
        count.results.push(add.results[0]);
        if uses[add.results[1].index()] == 0 {
            return Some(count);
        }
    }
    None
}
