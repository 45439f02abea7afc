//! Orders each block so that a result is used while it is still in A.
//!
//! Lowering finishes one word before it starts the next. Here loads and logic wait until their
//! result is wanted, and whatever can use the latest result goes next.

use rustc_hash::FxHashMap;

use super::{Function, Instruction, Op, place};
use crate::ir::{Operation, Value};
use crate::module::Module;

/// Nothing moves up past more instructions than this, which bounds the work.
const WINDOW: usize = 48;
/// Nor does it pull along a deeper tree of instructions.
const DEEPEST_PULL: usize = 4;

pub fn run(module: &Module, function: &mut Function) -> bool {
    let mut changed = false;
    let uses = function.use_counts();
    for block in function.block_ids() {
        let instructions = std::mem::take(&mut function[block].instructions);
        let tested = function[block].exit.args.to_vec();
        let order = Scheduler::new(module, function, &uses, &instructions).order(&tested);
        changed |= !order.is_sorted();
        let mut waiting: Vec<_> = instructions.into_iter().map(Some).collect();
        function[block].instructions = order
            .into_iter()
            .filter_map(|number| waiting[number].take())
            .collect();
    }
    changed
}

/// Whether two instructions must keep their order for the sake of memory.
pub fn conflict(module: &Module, function: &Function, a: &Instruction, b: &Instruction) -> bool {
    let touches =
        |each: &Instruction| each.op.has_effects() || place(Some(each.op), &each.args).is_some();
    if !touches(a) || !touches(b) || !(a.op.has_effects() || b.op.has_effects()) {
        return false;
    }
    let volatile = |op| {
        matches!(
            op,
            Op::Load { volatile: true } | Op::Store { volatile: true }
        )
    };
    let passes = [a, b].map(|each| matches!(each.op, Op::Pass(..)));
    match (place(Some(a.op), &a.args), place(Some(b.op), &b.args)) {
        (Some(p), Some(q)) => {
            volatile(a.op) && volatile(b.op) || may_overlap(module, function, p, q)
        }
        (None, None) => passes != [true; 2],
        _ => passes == [false; 2],
    }
}

fn may_overlap(module: &Module, function: &Function, p: [Value; 3], q: [Value; 3]) -> bool {
    let (bases, indices) = (
        [p, q].map(|[low, high, _]| function.fixed_address(low, high)),
        [p[2], q[2]],
    );
    let offsets = indices.map(|index| function.as_integer(index).map(|number| number as u16));
    // A number outside the I/O area may be the bank register, which changes what any address means.
    let is_io = |base: crate::machine::Expression| {
        base.symbol().is_none() && (0xd000..0xdf00).contains(&base.offset)
    };
    match (bases, offsets) {
        ([Some(a), Some(b)], [Some(i), Some(j)]) if a.base == b.base => {
            a.plus(i) == b.plus(j) || a.symbol().is_none() && a.offset.min(b.offset) <= 1
        }
        ([Some(a), Some(b)], [i, j]) if a.base == b.base && a.symbol().is_some() => {
            let [first, second] =
                [(a, i), (b, j)].map(|(it, index)| it.offset.wrapping_add(index.unwrap_or(0)));
            let reaches = |from: u16, to: u16| to.wrapping_sub(from) < 256;
            match p[2] == q[2] {
                true => first == second,
                false => {
                    i.is_none() && reaches(first, second) || j.is_none() && reaches(second, first)
                }
            }
        }
        ([Some(a), Some(b)], _) => match (a.symbol(), b.symbol()) {
            (Some(s), Some(t)) => s == t || module.data(s).is_none() || module.data(t).is_none(),
            _ => is_io(a) == is_io(b),
        },
        ([Some(base), None] | [None, Some(base)], _) => !base
            .symbol()
            .and_then(|symbol| module.data(symbol))
            .is_some_and(|data| data.read_only),
        (_, [Some(i), Some(j)]) if p[..2] == q[..2] => i == j,
        _ => true,
    }
}

struct Scheduler<'a> {
    module: &'a Module,
    function: &'a Function,
    uses: &'a [u32],
    instructions: &'a [Instruction],
    defined_by: FxHashMap<Value, usize>,
    users: FxHashMap<Value, Vec<usize>>,
    done: Vec<bool>,
    /// The first instruction that has not had its turn, and the lazy ones before it that wait.
    turn: usize,
    waiting: Vec<usize>,
    carry_pending: bool,
    order: Vec<usize>,
}

impl<'a> Scheduler<'a> {
    fn new(
        module: &'a Module,
        function: &'a Function,
        uses: &'a [u32],
        instructions: &'a [Instruction],
    ) -> Self {
        let (mut defined_by, mut users) = (FxHashMap::default(), FxHashMap::<_, Vec<_>>::default());
        for (number, instruction) in instructions.iter().enumerate() {
            defined_by.extend(instruction.results.iter().map(|&result| (result, number)));
            instruction
                .args
                .iter()
                .for_each(|&arg| users.entry(arg).or_default().push(number));
        }
        let (done, waiting, order) = (vec![false; instructions.len()], Vec::new(), Vec::new());
        Self {
            module,
            function,
            uses,
            instructions,
            defined_by,
            users,
            done,
            turn: 0,
            waiting,
            carry_pending: false,
            order,
        }
    }

    fn order(mut self, tested: &[Value]) -> Vec<usize> {
        for value in tested {
            self.users.entry(*value).or_default();
        }
        while self.turn < self.instructions.len() {
            let number = self.turn;
            self.waiting.retain(|&earlier| !self.done[earlier]);
            if self.waiting.len() > WINDOW {
                self.place(self.waiting[0]);
            }
            if self.is_lazy(number) {
                self.waiting.push(number);
            } else {
                self.place(number);
                self.pull();
            }
            self.turn += 1;
        }
        for number in self.waiting.clone() {
            self.place(number);
        }
        self.order
    }

    fn is_lazy(&self, number: usize) -> bool {
        let instruction = &self.instructions[number];
        instruction.op.keeps_carry()
            && !instruction.op.has_effects()
            && self.users.contains_key(&instruction.results[0])
    }

    fn must_follow(&self, earlier: usize, later: usize) -> bool {
        conflict(
            self.module,
            self.function,
            &self.instructions[earlier],
            &self.instructions[later],
        )
    }

    fn operands(&self, number: usize) -> impl Iterator<Item = usize> {
        let defined = self.instructions[number]
            .args
            .iter()
            .filter_map(|arg| self.defined_by.get(arg));
        defined.copied().filter(|&operand| !self.done[operand])
    }

    fn place(&mut self, number: usize) {
        if self.done[number] {
            return;
        }
        let instruction = &self.instructions[number];
        // A result that leaves the block is likely to take over its argument's variable.
        let leaves = |result: &Value| {
            self.users.get(result).map_or(0, Vec::len) < self.uses[result.index()] as usize
        };
        let replaced = instruction
            .args
            .first()
            .filter(|_| instruction.results.first().is_some_and(leaves));
        let replaced = replaced.filter(|&&arg| !self.function.is_constant(arg));
        let blocking = |&earlier: &usize| {
            let reads = replaced.is_some_and(|arg| self.instructions[earlier].args.contains(arg));
            earlier < number && (reads || self.must_follow(earlier, number))
        };
        let mut first: Vec<usize> = self.waiting.iter().copied().filter(blocking).collect();
        // The first operand goes last, to end in A, but for a load that can become the second.
        let mut operands: Vec<usize> = self.operands(number).collect();
        let is_load = |&operand: &usize| matches!(self.instructions[operand].op, Op::Load { .. });
        operands.reverse();
        if instruction.op.takes_two_bytes() {
            operands.sort_by_key(is_load);
        }
        first.retain(|earlier| !operands.contains(earlier));
        first
            .into_iter()
            .chain(operands)
            .for_each(|earlier| self.place(earlier));
        self.done[number] = true;
        self.order.push(number);
        if !instruction.op.keeps_carry() {
            let gives =
                |&carry: &Value| self.function.width(carry) == 1 && self.uses[carry.index()] > 0;
            self.carry_pending = instruction.results.iter().any(gives);
        }
    }

    /// Places users of the latest result for as long as one is ready.
    fn pull(&mut self) {
        while let Some(result) = self
            .order
            .last()
            .and_then(|&last| self.instructions[last].results.first())
        {
            let users = self.users.get(result).into_iter().flatten().copied();
            let Some(user) = users
                .take(WINDOW)
                .find(|&user| !self.done[user] && self.can_move_up(user, 0))
            else {
                break;
            };
            self.place(user);
        }
    }

    fn can_move_up(&self, number: usize, depth: usize) -> bool {
        let instruction = &self.instructions[number];
        let is_carry =
            |&value: &Value| self.function.width(value) == 1 && !self.function.is_constant(value);
        let alone = matches!(
            instruction.op,
            Op::Add | Op::Subtract | Op::ShiftLeft | Op::ShiftRight
        ) && !self.carry_pending
            && !instruction.args.iter().any(is_carry)
            && self.uses[instruction.results[1].index()] == 0;
        (instruction.op.keeps_carry() || alone)
            && number <= self.turn + WINDOW
            && depth <= DEEPEST_PULL
            && (self.turn..number)
                .all(|between| self.done[between] || !self.must_follow(between, number))
            && self
                .operands(number)
                .all(|operand| self.is_lazy(operand) && self.can_move_up(operand, depth + 1))
    }
}
