//! Gives the ways into a busy join their own copies of the work that is done on what they pass.
//!
//! LLVM merges the like ends of arms, and passes in what differs. Here each such byte costs a store
//! and a load, where the arm could have used it on the spot.

use super::size::{bytes_of, estimate};
use super::threading::duplicate;
use super::{Context, Function, Op, refine};
use crate::ir::{BlockId, Cfg, Edge, Exit, ExitKind, Operation, Value, bytes_for};

const MOST_INSTRUCTIONS: usize = 12;
/// In one function. Each takes a walk over all of it.
const MOST_JOINS: usize = 16;
/// The cycles that it takes to pass a byte, and a byte of a number. One is passed in A for nothing.
const PASSING: f32 = 5.0;
const PASSING_NUMBER: f32 = 6.0;
const JUMP: f32 = 3.0;

pub fn run(function: &mut Function, context: &Context) -> bool {
    let (cfg, uses) = (Cfg::new(function), function.use_counts());
    let heat = cfg.frequencies(function);
    let mut plans = Vec::new();
    for &block in &cfg.order[1..] {
        let sources = cfg.predecessors(block);
        let is_ahead = |from: BlockId, to: BlockId| cfg.position(from) < cfg.position(to);
        if function[block].parameters.is_empty()
            || !context
                .tradeoff
                .pays(PASSING * heat.blocks[block.index()], 1.0)
            || !sources.iter().all(|it| is_ahead(it.0, block))
        {
            continue;
        }
        let exit = &function[block].exit;
        let may_branch = matches!(exit.kind, ExitKind::Branch(_))
            && exit.edges.iter().all(|it| is_ahead(block, it.target));
        let Some(start) = Start::of(function, &uses, block, may_branch) else {
            continue;
        };
        let cycles: f32 = (sources.iter())
            .map(|&(source, edge)| {
                heat.edge(source, edge) * start.gain(function, &function[source].exit.edges[edge])
            })
            .sum();
        if cycles > 0.0
            && context
                .tradeoff
                .pays(cycles, start.bytes * (sources.len() - 1) as f32)
        {
            plans.push((cycles, block, start.length));
        }
    }
    plans.sort_by(|a, b| b.0.total_cmp(&a.0));
    plans.truncate(MOST_JOINS);
    for &(_, block, length) in &plans {
        if length <= function[block].instructions.len() {
            let rest = function.new_block(&[]);
            function[rest].instructions = function[block].instructions.split_off(length);
            let jump = Exit::jump(Edge::to(rest, &[]), function[block].exit.location);
            function[rest].exit = std::mem::replace(&mut function[block].exit, jump);
        }
        let sources = Cfg::new(function).predecessors(block).to_vec();
        duplicate(function, block, &sources[1..]);
    }
    // More is known of a value in the arm that made it.
    (!plans.is_empty())
        .then(|| refine::run(function, context))
        .is_some()
}

/// The start of a join, as far as the last use of some parameters.
struct Start {
    /// In instructions, of which the exit may be one.
    length: usize,
    /// The numbers of those parameters.
    consumed: Vec<usize>,
    /// What each way saves besides the passing.
    cycles: f32,
    bytes: f32,
}

impl Start {
    fn of(function: &Function, uses: &[u32], block: BlockId, may_branch: bool) -> Option<Self> {
        let (parameters, instructions) =
            (&function[block].parameters, &function[block].instructions);
        let plain = instructions.iter().take(MOST_INSTRUCTIONS);
        let plain = plain.take_while(|it| {
            it.op.is_pure() || matches!(it.op, Op::Load { .. } | Op::Store { .. })
        });
        let plain: Vec<_> = plain.collect();
        let uses_before = |value: Value, length: usize| {
            instructions[..length]
                .iter()
                .flat_map(|it| &it.args)
                .filter(|&&it| it == value)
                .count() as u32
        };
        let last_use = |value: Value| {
            (1..=plain.len()).find(|&length| uses_before(value, length) == uses[value.index()])
        };
        let ends: Vec<_> = parameters.iter().map(|&it| last_use(it)).collect();
        let mut length = ends.iter().copied().flatten().max()?;
        // A result that is only stored or tested need not be passed either.
        let leaves = |value: Value, length| uses_before(value, length) < uses[value.index()];
        while let Some(next) = plain.get(length)
            && (next.op.has_effects()
                || matches!(next.op, Op::Compare(..) | Op::Extend { signed: false }))
            && plain[..length]
                .iter()
                .flat_map(|it| &it.results)
                .any(|it| next.args.contains(it))
        {
            length += 1;
        }
        let condition = function[block].exit.args.first();
        let results = || plain[..length].iter().flat_map(|it| &it.results);
        let branches =
            results().any(|it| Some(it) == condition) && may_branch && length == instructions.len();
        let passed_on =
            results().filter(|&it| leaves(*it, length) && !(branches && Some(it) == condition));
        // A comparison is made where it is tested, and an address where it is used.
        let price = |&it: &Value| match function.width(it) {
            1 => f32::INFINITY,
            _ => bytes_of(function, it),
        };
        let has_address = plain[..length]
            .iter()
            .any(|it| matches!(it.op, Op::Offset { .. }) && leaves(it.results[0], length));
        let cycles = if branches { JUMP } else { 0.0 }
            - PASSING / 2.0 * (passed_on.map(price).sum::<f32>())
            - PASSING;
        (!has_address).then(|| Self {
            length: length + usize::from(branches),
            consumed: (0..ends.len()).filter(|&it| ends[it].is_some()).collect(),
            cycles,
            bytes: plain[..length]
                .iter()
                .map(|it| estimate(function, it))
                .sum::<f32>()
                + if branches { JUMP } else { 0.0 },
        })
    }

    /// The cycles that a copy saves on one edge.
    fn gain(&self, function: &Function, edge: &Edge) -> f32 {
        let passing = |&number: &usize| match function.as_integer(edge.args[number]) {
            Some(bits) => PASSING_NUMBER * bytes_for(bits).max(1) as f32 + 2.0,
            None => PASSING * bytes_of(function, edge.args[number]),
        };
        self.cycles + self.consumed.iter().map(passing).sum::<f32>()
    }
}
