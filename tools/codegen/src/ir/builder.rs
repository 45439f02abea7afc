//! Appending instructions and blocks to a function.

use super::{
    BlockId, Edge, Exit, ExitKind, Function, Instruction, Location, Operation, Test, Value, Values,
};

/// A cursor at the end of one block.
pub struct Builder<'f, O> {
    pub function: &'f mut Function<O>,
    pub block: BlockId,
    pub location: Location,
}

impl<'f, O: Operation> Builder<'f, O> {
    pub fn new(function: &'f mut Function<O>, block: BlockId) -> Self {
        Self {
            function,
            block,
            location: Location::default(),
        }
    }

    /// A cursor before the exit of a finished block.
    pub fn before_exit(function: &'f mut Function<O>, block: BlockId) -> Self {
        Self {
            location: function[block].exit.location,
            function,
            block,
        }
    }

    pub fn push(&mut self, op: O, args: &[Value], results: &[Value]) {
        let (args, results, location) = (args.into(), results.into(), self.location);
        self.function[self.block].instructions.push(Instruction {
            op,
            args,
            results,
            location,
        });
    }

    /// Appends an instruction with new results of these widths.
    pub fn emit(&mut self, op: O, args: &[Value], widths: &[u16]) -> Values {
        let results: Values = widths
            .iter()
            .map(|&width| self.function.new_value(width))
            .collect();
        self.push(op, args, &results);
        results
    }

    pub fn value(&mut self, op: O, args: &[Value], width: u16) -> Value {
        self.emit(op, args, &[width])[0]
    }

    pub fn integer(&mut self, width: u16, bits: u128) -> Value {
        self.function.integer(width, bits)
    }

    pub fn width(&self, value: Value) -> u16 {
        self.function.width(value)
    }

    pub fn exit(&mut self, kind: ExitKind, args: &[Value], edges: Vec<Edge>) {
        let exit = Exit {
            kind,
            args: args.into(),
            edges,
            location: self.location,
        };
        self.function[self.block].exit = exit;
    }

    pub fn jump(&mut self, target: BlockId, args: &[Value]) {
        self.exit(ExitKind::Jump, &[], vec![Edge::to(target, args)]);
    }

    pub fn branch(&mut self, test: Test, args: &[Value], yes: Edge, no: Edge) {
        self.exit(ExitKind::Branch(test), args, vec![yes, no]);
    }

    /// Jumps with `args` to a new block, goes on there and returns its parameters.
    pub fn enter(&mut self, args: &[Value]) -> Vec<Value> {
        let widths: Vec<u16> = args.iter().map(|&arg| self.width(arg)).collect();
        let block = self.function.new_block(&widths);
        self.jump(block, args);
        self.block = block;
        self.function[block].parameters.clone()
    }
}

/// Offers every instruction to `replace`, which returns `None` to keep it, or builds what takes
/// its place and returns the new results. It is told the block that the instruction came from,
/// and may leave the builder in another. The old results live on as copies. Returns whether
/// anything was replaced.
pub fn rewrite<O: Operation>(
    function: &mut Function<O>,
    mut replace: impl FnMut(&mut Builder<O>, &Instruction<O>, BlockId) -> Option<Values>,
) -> bool {
    let mut changed = false;
    for block in function.block_ids() {
        let instructions = std::mem::take(&mut function[block].instructions);
        let exit = std::mem::take(&mut function[block].exit);
        let mut builder = Builder::new(function, block);
        for instruction in instructions {
            builder.location = instruction.location;
            match replace(&mut builder, &instruction, block) {
                Some(results) => {
                    changed = true;
                    for (&old, new) in instruction.results.iter().zip(results) {
                        builder.push(O::COPY, &[new], &[old]);
                    }
                }
                None => builder.function[builder.block]
                    .instructions
                    .push(instruction),
            }
        }
        builder.function[builder.block].exit = exit;
    }
    changed
}

/// The instruction that defines each value, as it was when recorded.
pub struct Definitions<O>(Vec<Option<Instruction<O>>>);

impl<O: Clone> Definitions<O> {
    pub fn empty() -> Self {
        Self(Vec::new())
    }

    pub fn of(function: &Function<O>) -> Self {
        let mut definitions = Self(vec![None; function.value_count()]);
        function
            .instructions()
            .for_each(|instruction| definitions.record(instruction));
        definitions
    }

    pub fn record(&mut self, instruction: &Instruction<O>) {
        for result in &instruction.results {
            if self.0.len() <= result.index() {
                self.0.resize(result.index() + 1, None);
            }
            self.0[result.index()] = Some(instruction.clone());
        }
    }

    pub fn instruction(&self, value: Value) -> Option<&Instruction<O>> {
        self.0.get(value.index())?.as_ref()
    }

    /// The operation and arguments, in a form that suits patterns.
    pub fn get(&self, value: Value) -> Option<(O, &[Value])> {
        self.instruction(value)
            .map(|found| (found.op.clone(), found.args.as_slice()))
    }
}
