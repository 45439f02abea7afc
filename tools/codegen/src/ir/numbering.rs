//! One walk that folds instructions and reuses results that are already computed.

use std::hash::Hash;

use rustc_hash::FxHashMap;
use smallvec::SmallVec;

use super::{
    BlockId, Builder, Cfg, Definitions, ENTRY, Exit, Function, Instruction, Operation,
    Substitution, Value, Values,
};

/// The rules of one phase.
pub trait Folder<O> {
    /// Returns the values that replace the results, or `None` to keep the instruction, which it
    /// may have changed.
    fn fold(&mut self, walk: &mut Numbering<O>, instruction: &mut Instruction<O>)
    -> Option<Values>;

    fn fold_exit(&mut self, walk: &mut Numbering<O>, exit: &mut Exit);

    /// Whether the results of an equal instruction that has already run will do.
    fn is_reusable(&self, function: &Function<O>, instruction: &Instruction<O>) -> bool;
}

type Key<O> = (O, Values, u16);

pub struct Numbering<'f, O> {
    pub build: Builder<'f, O>,
    pub definitions: Definitions<O>,
    cfg: Cfg,
    computed: FxHashMap<Key<O>, SmallVec<[(BlockId, Values); 1]>>,
}

impl<O: Operation + Eq + Hash> Numbering<'_, O> {
    /// Builds an instruction, as if it had been in the function all along.
    pub fn make(
        &mut self,
        folder: &mut impl Folder<O>,
        op: O,
        args: &[Value],
        widths: &[u16],
    ) -> Values {
        let results = widths
            .iter()
            .map(|&width| self.build.function.new_value(width))
            .collect();
        self.add(
            folder,
            Instruction {
                op,
                args: args.into(),
                results,
                location: self.build.location,
            },
        )
    }

    fn add(&mut self, folder: &mut impl Folder<O>, mut instruction: Instruction<O>) -> Values {
        if let Some(results) = folder.fold(self, &mut instruction) {
            return results;
        }
        let (here, results) = (self.build.block, instruction.results.clone());
        if folder.is_reusable(self.build.function, &instruction) {
            let key = (
                instruction.op.clone(),
                instruction.args.clone(),
                self.build.width(results[0]),
            );
            let earlier = self.computed.entry(key).or_default();
            if let Some((_, found)) = earlier.iter().find(|(at, _)| self.cfg.dominates(*at, here)) {
                return found.clone();
            }
            earlier.push((here, results.clone()));
        }
        self.definitions.record(&instruction);
        self.build.function[here].instructions.push(instruction);
        results
    }
}

pub fn renumber<O: Operation + Eq + Hash>(function: &mut Function<O>, folder: &mut impl Folder<O>) {
    let cfg = Cfg::new(function);
    let order = cfg.order.clone();
    let build = Builder::new(function, ENTRY);
    let mut walk = Numbering {
        build,
        definitions: Definitions::empty(),
        cfg,
        computed: FxHashMap::default(),
    };
    let mut substitution = Substitution::default();
    for block in order {
        walk.build.block = block;
        for mut instruction in std::mem::take(&mut walk.build.function[block].instructions) {
            instruction
                .args
                .iter_mut()
                .for_each(|arg| *arg = substitution.resolve(*arg));
            walk.build.location = instruction.location;
            let old = instruction.results.clone();
            for (old, new) in old.into_iter().zip(walk.add(folder, instruction)) {
                substitution.insert(old, new);
            }
        }
        let mut exit = std::mem::take(&mut walk.build.function[block].exit);
        exit.uses_mut()
            .for_each(|used| *used = substitution.resolve(*used));
        folder.fold_exit(&mut walk, &mut exit);
        walk.build.function[block].exit = exit;
    }
}
