//! Takes arithmetic into the arms of a select, where an arm then has little or nothing to do.
//!
//! LLVM writes `if c { x += k }` as `x + select(c, k, 0)`, or as a truth shifted into place. A
//! processor with no conditional move is better off with the branch that the programmer wrote.

use rustc_hash::FxHashMap;
use smallvec::smallvec;

use super::{Builder, Context, Function, Instruction, Op, Relation};
use crate::Goal;
use crate::ir::{Definitions, Value, mask, rewrite};

/// A condition, and the values if it holds and if not.
type Choice = [Value; 3];

struct Chooser {
    definitions: Definitions<Op>,
    uses: Vec<u32>,
    /// The selects that this pass has made, by their new names and their old.
    made: FxHashMap<Value, Choice>,
    goal: Goal,
}

pub fn run(function: &mut Function, context: &Context) -> bool {
    let mut chooser = Chooser {
        definitions: Definitions::of(function),
        uses: function.use_counts(),
        made: FxHashMap::default(),
        goal: context.tradeoff.goal,
    };
    let homes = function.defining_blocks();
    rewrite(function, |build, each, block| {
        let &[result] = each.results.as_slice() else {
            return None;
        };
        let sides = match each.op {
            Op::Extend { signed: true } => 0..1,
            Op::Add(_) | Op::Subtract(_) | Op::Multiply(_) | Op::ShiftLeft(_) => 0..2,
            Op::And | Op::Or | Op::Xor if build.width(result) > 1 => 0..2,
            _ => return None,
        };
        // A choice that is made before a loop should not be made again in it.
        let is_fixed = each
            .args
            .iter()
            .filter(|&&it| !build.function.is_constant(it))
            .count()
            < 2;
        let found = sides
            .rev()
            .filter(|&side| is_fixed || homes[each.args[side].index()] == block)
            .find_map(|side| Some((side, chooser.wanted(build, each, side)?)));
        let (side, choice) = found?;
        let chosen = chooser.distribute(build, each, side, choice);
        chooser.made.insert(result, chooser.made[&chosen]);
        Some(smallvec![chosen])
    })
}

impl Chooser {
    /// A select that has one use.
    fn select(&self, value: Value) -> Option<Choice> {
        (self.uses.get(value.index()).is_none_or(|&uses| uses == 1)).then_some(())?;
        let old = || match self.definitions.get(value)? {
            (Op::Select, &[condition, yes, no]) => Some([condition, yes, no]),
            _ => None,
        };
        self.made.get(&value).copied().or_else(old)
    }

    /// Whether a bit is in the flags, and would take work to make a number of.
    fn is_tested(&self, bit: Value) -> bool {
        match self.definitions.get(bit) {
            Some((Op::Compare(..), _)) => true,
            Some((Op::And | Op::Or | Op::Xor, args)) => (args.iter())
                .any(|&it| matches!(self.definitions.get(it), Some((Op::Compare(..), _)))),
            _ => false,
        }
    }

    /// An argument that is a truth made into a number, as a choice, if a branch is the quicker way.
    fn truth(&self, build: &mut Builder, each: &Instruction, side: usize) -> Option<Choice> {
        let value = each.args[side];
        let other = (each.args.get(1 - side)).and_then(|&it| build.function.as_integer(it));
        let is_scaled = match each.op {
            Op::ShiftLeft(_) => side == 0 && other.is_none_or(|count| count % 8 > 2),
            op => matches!(op, Op::Multiply(_)),
        };
        let [zero, one, ones] = [0, 1, u128::MAX].map(|it| build.like(value, it));
        match self.definitions.get(value)? {
            (Op::Extend { signed }, &[bit]) if build.width(bit) == 1 => {
                // Counting is left until the loops have been dealt with.
                let counts = matches!(each.op, Op::Add(_)) && !signed && other.is_none();
                let is_fresh = self.uses[value.index()] == 1 && self.is_tested(bit) && !counts;
                (is_scaled || is_fresh).then_some([bit, if signed { ones } else { one }, zero])
            }
            (Op::Within(0, 1), _) if is_scaled => {
                let is_set = build.compare(Relation::Equal, false, value, zero);
                Some([is_set, one, zero])
            }
            _ => None,
        }
    }

    fn is_fixed(&self, function: &Function, value: Value) -> bool {
        let arms = |[_, arms @ ..]: Choice| arms.iter().all(|&it| function.is_constant(it));
        function.is_constant(value) || self.select(value).is_some_and(arms)
    }

    /// What one argument is a choice between, if the instruction should be done in each arm.
    fn wanted(&self, build: &mut Builder, each: &Instruction, side: usize) -> Option<Choice> {
        let Some(choice @ [_, yes, no]) = self.select(each.args[side]) else {
            return self.truth(build, each, side);
        };
        let function = &*build.function;
        let is_alone = (each.args.get(1 - side)).is_none_or(|&it| function.is_constant(it));
        let are_fixed = self.is_fixed(function, yes) && self.is_fixed(function, no);
        let is_idle = |arm: Value| match (each.op, function.as_integer(arm)) {
            (Op::Subtract(_), number) => side == 1 && number == Some(0),
            (Op::Extend { .. }, _) => false,
            (Op::And, Some(number)) if number == mask(function.width(arm)) => true,
            (_, number) => number == Some(0),
        };
        let negates = |a: Value, b: Value| {
            matches!(self.definitions.get(a), Some((Op::Subtract(_), &[zero, it]))
                if it == b && function.as_integer(zero) == Some(0) && self.uses[a.index()] == 1)
        };
        let is_quicker = match each.op {
            Op::Multiply(_) => are_fixed,
            Op::Add(_) => negates(yes, no) || negates(no, yes),
            _ => false,
        };
        let is_wanted = are_fixed && is_alone || is_idle(yes) || is_idle(no);
        (is_wanted || is_quicker && self.goal == Goal::Speed).then_some(choice)
    }

    fn distribute(
        &mut self,
        build: &mut Builder,
        each: &Instruction,
        side: usize,
        [condition, arms @ ..]: Choice,
    ) -> Value {
        let [yes, no] = arms.map(|arm| match self.select(arm) {
            Some(inner) if inner[1..].iter().all(|&it| build.function.is_constant(it)) => {
                self.distribute(build, each, side, inner)
            }
            _ => {
                let mut args = each.args.clone();
                args[side] = arm;
                apply(build, each.op, &args, build.width(each.results[0]))
            }
        });
        let chosen = build.select(condition, yes, no);
        self.made.insert(chosen, [condition, yes, no]);
        chosen
    }
}

/// Folds at once what the next instruction will want to see as a number.
fn apply(build: &mut Builder, op: Op, args: &[Value], width: u16) -> Value {
    let number = |place: usize| build.function.as_integer(*args.get(place)?);
    let folded = match (op, number(0), number(1)) {
        (Op::Extend { .. }, Some(a), _) => Some(crate::ir::signed(a, build.width(args[0])) as u128),
        (_, Some(a), Some(b)) => super::simplify::evaluate(op, a, b, width),
        (Op::ShiftLeft(_) | Op::Multiply(_) | Op::And, Some(0), _)
        | (Op::Multiply(_) | Op::And, _, Some(0)) => Some(0),
        _ => None,
    };
    match folded {
        Some(bits) => build.integer(width, bits),
        None => build.value(op, args, width),
    }
}
