//! Carries facts along a function's edges until they are true of every path.

use std::collections::BTreeSet;

use super::facts::{A, FLAGS, Facts, Name, X, Y};
use super::memory::Memory;
use super::processor::Processor;
use super::source::{Meaning, Source};
use super::terms::{Term, Terms};
use super::{Verdict, require};
use crate::allocate::Unit;
use crate::ir::{BlockId, Cfg, ENTRY, Edge, Exit, ExitKind, Liveness, Test};
use crate::machine::layout::End;
use crate::machine::{Mnemonic, Mode};

struct Flow<'a> {
    memory: &'a Memory<'a>,
    function: usize,
    unit: &'a Unit,
    cfg: Cfg,
    liveness: Liveness,
    terms: Terms,
    /// At the start of each block that has been reached.
    known: Vec<Option<Facts>>,
    /// The blocks whose facts have changed, by their place in the order.
    pending: BTreeSet<usize>,
}

/// A block is first checked with the facts of one path. Those only ever get fewer, so a fault
/// found early is a fault at the end too.
pub fn check(memory: &Memory, function: usize) -> Verdict {
    let unit = &memory.subject.units[function];
    let cfg = Cfg::new(&unit.source);
    let mut flow = Flow {
        memory,
        function,
        unit,
        liveness: Liveness::new(&unit.source, &cfg),
        cfg,
        terms: Terms::default(),
        known: vec![None; unit.source.blocks.len()],
        pending: BTreeSet::new(),
    };
    let mut facts = Facts::default();
    for (number, &parameter) in unit.source[ENTRY].parameters.iter().enumerate() {
        let term = facts.get(Name::Value(parameter), &mut flow.terms);
        let home = memory.parameter(function, number);
        facts.terms.extend(home.map(|home| (home, term)));
    }
    flow.arrive(ENTRY, facts)?;
    while let Some(position) = flow.pending.pop_first() {
        let block = flow.cfg.order[position];
        (flow.visit(block)).map_err(|problem| format!("in {block:?}, {problem}"))?;
    }
    Ok(())
}

impl Flow<'_> {
    fn processor<'p>(
        &'p mut self,
        facts: &'p mut Facts,
        meaning: &'p mut Meaning,
    ) -> Processor<'p> {
        Processor {
            memory: self.memory,
            function: self.function,
            terms: &mut self.terms,
            facts,
            meaning,
            done: 0,
            compared: None,
            operands: None,
            noted: None,
        }
    }

    fn source<'s>(&'s mut self, facts: &'s mut Facts) -> Source<'s> {
        Source {
            memory: self.memory,
            function: &self.unit.source,
            terms: &mut self.terms,
            facts,
        }
    }

    fn visit(&mut self, id: BlockId) -> Verdict {
        let (block, chunk) = (&self.unit.source[id], &self.unit.chunks[id.index()]);
        let mut facts = self.known[id.index()].clone().unwrap_or_default();
        self.terms.reuse_after(facts.unknowns);
        let mut meaning = self.source(&mut facts).run(block);
        let mut processor = self.processor(&mut facts, &mut meaning);
        let stop = processor.run(&chunk.items)?;
        let zero = processor.get(Name::Zero);
        let (due, compared) = (processor.due(), processor.compared);
        // What the instructions' own test shows to be equal.
        let operands = processor
            .operands
            .filter(|_| compared.is_some_and(|it| it.0 == zero));
        let tested = operands.unwrap_or((zero, Term::ZERO));
        require(due.is_none(), || {
            "a load, a store or a call is missing".into()
        })?;
        let carried = processor.meaning.carries.is_empty();
        require(carried, || "a carry is computed wrongly".into())?;
        processor.leave(&block.exit, &chunk.end, stop)?;
        let edges = &block.exit.edges;
        require(chunk.next.len() == edges.len(), || {
            "an edge is missing".into()
        })?;

        let used = self.terms.unknowns_used();
        for (number, edge) in edges.iter().enumerate() {
            let mut facts = facts.clone();
            self.terms.reuse_after(used);
            if let End::Branch(branch) = chunk.end {
                learn_flag(&mut facts, [branch, branch.opposite()][number], compared);
            }
            if block.exit.kind == ExitKind::Branch(Test::Equal) && number == 0 {
                let is_open = meaning.exit[..2].iter().any(|term| term.is_open());
                let (a, b) = if is_open {
                    tested
                } else {
                    (meaning.exit[0], meaning.exit[1])
                };
                // As on the first way round a loop. Taking the edge would teach something false.
                if a != b && a.as_number().is_some() && b.as_number().is_some() {
                    continue;
                }
                facts.learn_equal(a, b, &self.terms);
            }
            self.cross(edge, chunk.next[number].0, facts)?;
        }
        Ok(())
    }

    /// Runs the chunks that stand on an edge, from number `next`.
    fn cross(&mut self, edge: &Edge, mut next: usize, mut facts: Facts) -> Verdict {
        let (unit, target) = (self.unit, edge.target);
        while next >= unit.source.blocks.len() {
            let (chunk, mut meaning) = (&unit.chunks[next], self.source(&mut facts).start());
            let stop = self.processor(&mut facts, &mut meaning).run(&chunk.items)?;
            require(stop.is_none() && chunk.end == End::Jump, || {
                format!("the edge to {target:?} does not get there")
            })?;
            next = chunk.next[0].0;
        }
        require(next == target.index(), || {
            format!("the edge to {target:?} leads elsewhere")
        })?;
        let mut source = self.source(&mut facts);
        let arguments: Vec<Term> = edge.args.iter().map(|&it| source.value(it)).collect();
        facts.terms.retain(|name, _| match *name {
            Name::Value(value) => self.liveness.is_live_in(target, value),
            _ => true,
        });
        for (&parameter, term) in unit.source[target].parameters.iter().zip(arguments) {
            facts.set(Name::Value(parameter), term);
        }
        self.arrive(target, facts)
    }

    fn arrive(&mut self, block: BlockId, mut facts: Facts) -> Verdict {
        facts.simplify(&mut self.terms);
        let known = &mut self.known[block.index()];
        if let Some(known) = known {
            require(known.depths == facts.depths, || {
                format!("the paths to {block:?} push different amounts")
            })?;
            facts = known.meet(&facts, &mut self.terms);
        }
        if known.as_ref() != Some(&facts) {
            *known = Some(facts);
            self.pending.insert(self.cfg.position(block));
        }
        Ok(())
    }
}

/// Notes that the branch `taken` would be.
fn learn_flag(facts: &mut Facts, taken: Mnemonic, compared: Option<(Term, Term)>) {
    match taken {
        Mnemonic::Bcc => facts.set(Name::Carry, Term::ZERO),
        Mnemonic::Bcs => facts.set(Name::Carry, Term::ONE),
        Mnemonic::Beq => {
            let [zero, carry] = [Name::Zero, Name::Carry].map(|it| facts.terms.get(&it).copied());
            if compared.is_some() && zero.zip(carry) == compared {
                facts.set(Name::Carry, Term::ONE);
            }
        }
        _ => {}
    }
}

impl Processor<'_> {
    /// Checks how a block ends.
    fn leave(&mut self, exit: &Exit, end: &End, stop: Option<Mnemonic>) -> Verdict {
        let args = self.meaning.exit.clone();
        match (&exit.kind, end, stop) {
            (ExitKind::Jump, End::Jump, None) => {}
            (ExitKind::Branch(test), &End::Branch(branch), None) => {
                return self.branch(*test, branch, &args);
            }
            (ExitKind::Table(wanted), End::Table(mode, entries), None) if wanted == entries => {
                let index = self.get(if *mode == Mode::AbsoluteX { X } else { Y });
                require(args[0].accepts(index), || {
                    "a jump has the wrong index".into()
                })?;
                self.facts.forget(&[A, FLAGS[0], FLAGS[1]]);
            }
            (ExitKind::Return, End::Stop, Some(Mnemonic::Rts)) => {
                require(self.facts.depths == [0; 2], || {
                    "a push is never pulled".into()
                })?;
                for (number, result) in args.into_iter().enumerate() {
                    let is_there = result.accepts(self.get(Name::Register(number)));
                    require(is_there, || {
                        format!("result {number} is not in its register")
                    })?;
                }
            }
            (ExitKind::Panic | ExitKind::Unreachable, End::Stop, Some(Mnemonic::Jsr)) => {}
            (kind, ..) => return Err(format!("the code does not end as {kind:?} should")),
        }
        Ok(())
    }

    fn branch(&mut self, test: Test, branch: Mnemonic, args: &[Term]) -> Verdict {
        let wanted = self.meaning.decision.unwrap_or(Term::UNDEFINED);
        let mut is_right = wanted.accepts(self.takes(branch)?);
        // Bytes are equal in too few trials to be told from others by that alone.
        if test == Test::Equal && matches!(branch, Mnemonic::Beq | Mnemonic::Bne) {
            let differences = [
                self.terms.pair(args[0], args[1], u8::wrapping_sub),
                self.terms.pair(args[1], args[0], u8::wrapping_sub),
                self.terms.pair(args[0], args[1], |a, b| a ^ b),
            ];
            let found = self.get(Name::Zero);
            is_right &= differences.iter().any(|it| it.accepts(found));
        }
        require(is_right, || format!("its {branch:?} tests the wrong thing"))
    }
}
