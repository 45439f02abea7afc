//! What a call needs, and what it leaves.

use super::facts::{A, Name, Stack};
use super::memory::Writes;
use super::processor::Processor;
use super::source::Effect;
use super::terms::Term;
use super::{Verdict, require};
use crate::byte::Target;
use crate::ir::Callee;
use crate::machine::Expression;

impl Processor<'_> {
    fn suffer(&mut self, writes: &Writes) {
        self.facts.terms.retain(|name, _| match *name {
            Name::Register(number) => !writes.registers[number],
            Name::Cell(cell) => !writes.changes(cell),
            Name::Value(_) | Name::Stacked(..) | Name::Named(..) => true,
            _ => false,
        });
    }

    pub fn call(&mut self, target: Expression) -> Verdict {
        let mut writes = self.memory.of_call(target);
        let Some(Effect::Call(call)) = self.due().filter(|due| calls(due, target)) else {
            self.move_stacks(target, &mut writes)?;
            self.suffer(&writes);
            return Ok(());
        };
        let subject = self.memory.subject;
        let holds =
            |name, wanted: Term| wanted.is_open() || self.facts.terms.get(&name) == Some(&wanted);
        for (number, &argument) in call.in_registers.iter().enumerate() {
            require(holds(Name::Register(number), argument), || {
                format!("lacks its argument in {}", ["A", "X", "Y"][number])
            })?;
        }
        for &(callee, number, argument) in &call.passed {
            let home = subject.graph.index_of(callee);
            let home = home.and_then(|callee| self.memory.parameter(callee, number));
            require(home.is_some_and(|home| holds(home, argument)), || {
                format!("lacks its argument number {number}")
            })?;
        }
        if let Target::Indirect { signature, .. } = call.target {
            let caller = &subject.units[self.function].source;
            for &callee in subject.graph.targets(caller, Callee::Indirect(signature)) {
                writes.include(&self.memory.of_function(callee));
            }
        }
        let results = call.results.clone();
        self.done += 1;
        self.suffer(&writes);
        for (number, result) in results.into_iter().enumerate() {
            self.facts.set(Name::Register(number), result);
        }
        Ok(())
    }

    /// The routines that the IR does not call, which serve recursion.
    fn move_stacks(&mut self, routine: Expression, writes: &mut Writes) -> Verdict {
        if self.is_support(routine, "__spill_stack_") {
            // It saves A and Y, and puts them back.
            writes.registers = [false, true, false];
            return Ok(());
        }
        let bytes = self.get(A).as_number();
        match bytes.map(usize::from) {
            Some(bytes) if self.is_support(routine, "__reserve_stack_") => {
                self.facts.depths[Stack::Software as usize] += bytes;
                Ok(())
            }
            Some(bytes) if self.is_support(routine, "__release_stack_") => {
                (0..bytes).try_for_each(|_| self.pull(Stack::Software).map(drop))
            }
            _ => Err("is not the call that is due".into()),
        }
    }
}

fn called(target: Target) -> Expression {
    match target {
        Target::Function(symbol) | Target::Routine(symbol) => symbol.into(),
        Target::Indirect { jump, .. } => jump.into(),
        Target::Foreign(address) => address.into(),
    }
}

pub fn calls(effect: &Effect, address: Expression) -> bool {
    matches!(effect, Effect::Call(call) if called(call.target) == address)
}
