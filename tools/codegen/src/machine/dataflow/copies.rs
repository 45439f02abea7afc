//! Does without a register that only carries a value from one place to another.

use super::effects::{
    COMPARES, Effect, Kind, LOADS, NZ, Place, Places, STORES, TRANSFERS, X, Y, register,
};
use super::liveness::Liveness;
use crate::machine::layout::Chunk;
use crate::machine::{Context, Instruction, Item, Mnemonic::*, Mode};

/// How many instructions after a copy may use it.
const WINDOW: usize = 12;

/// Instructions to replace or to drop, by their distance from the first that is looked at.
type Edits = Vec<(usize, Option<Instruction>)>;

/// The instructions from some point of a chunk on.
struct Run<'a> {
    items: &'a [Item],
    effects: &'a [Effect],
    /// After each.
    live: &'a [Places],
}

pub fn run(chunks: &mut [Chunk], context: &Context) -> bool {
    let (mut liveness, mut changed) = (Liveness::new(chunks, context), false);
    for index in liveness.order.clone() {
        let (chunk, mut at) = (&mut chunks[index], 0);
        let mut live = liveness.within(index, chunk);
        while at < chunk.items.len() {
            let run = Run {
                items: &chunk.items[at..],
                effects: &liveness.effects[index][at..],
                live: &live[at + 1..],
            };
            let Some(edits) = run
                .use_source()
                .or_else(|| run.load_there())
                .or_else(|| run.count_in_place(context))
            else {
                at += 1;
                continue;
            };
            for (distance, new) in edits.into_iter().rev() {
                match (new, &mut chunk.items[at + distance]) {
                    (Some(new), Item::Code(old, _)) => *old = new,
                    _ => _ = chunk.items.remove(at + distance),
                }
            }
            liveness.refresh(index, chunk, context);
            (live, changed) = (liveness.within(index, chunk), true);
        }
    }
    changed
}

impl Run<'_> {
    fn instruction(&self, at: usize) -> Option<Instruction> {
        match self.items.get(at)? {
            Item::Code(each, _) if self.effects[at].kind != Kind::Barrier => Some(*each),
            _ => None,
        }
    }

    /// The instructions that read what the first puts in `copy`, if they are all near, and its
    /// sources last as long.
    fn readers(&self, copy: Place) -> Option<Vec<(usize, Instruction)>> {
        let (mut readers, sources) = (Vec::new(), self.effects[0].reads);
        (!self.live[0].has(NZ)).then_some(())?;
        for at in 1..WINDOW {
            if !self.live[at - 1].has(copy) {
                return Some(readers);
            }
            let (each, effect) = (self.instruction(at)?, self.effects[at]);
            readers.extend(effect.reads.has(copy).then_some((at, each)));
            if effect.writes.has(copy) {
                return Some(readers);
            }
            (!effect.writes.meets(sources) || !self.live[at].has(copy)).then_some(())?;
        }
        None
    }

    /// `txa; sta m` becomes `stx m`.
    fn use_source(&self) -> Option<Edits> {
        let first = self.instruction(0)?;
        let &(_, from, to) = TRANSFERS.iter().find(|it| it.0 == first.mnemonic)?;
        let rewrite = |(at, each): (usize, Instruction)| {
            let is_index = matches!(
                (to, each.mode),
                (X, Mode::AbsoluteX) | (Y, Mode::AbsoluteY | Mode::IndirectY)
            );
            let family = [STORES, COMPARES]
                .into_iter()
                .find(|&it| register(it, each.mnemonic) == Some(to))?;
            let mnemonic = family[usize::from(from)];
            mnemonic.opcode(each.mode).filter(|_| !is_index)?;
            Some((at, Some(Instruction { mnemonic, ..each })))
        };
        let readers = self.readers(to)?.into_iter().map(rewrite);
        [Some((0, None))].into_iter().chain(readers).collect()
    }

    /// `lda m; tax` becomes `ldx m`.
    fn load_there(&self) -> Option<Edits> {
        let first = self.instruction(0)?;
        let [(at, reader)] = self.readers(register(LOADS, first.mnemonic)?)?[..] else {
            return None;
        };
        let &(_, _, to) = TRANSFERS.iter().find(|it| it.0 == reader.mnemonic)?;
        let mnemonic = LOADS[usize::from(to)];
        mnemonic.opcode(first.mode)?;
        let may_wait = self.effects[0].kind == Kind::Move
            || self.effects[1..at].iter().all(|it| it.kind <= Kind::Pure);
        may_wait.then(|| vec![(0, None), (at, Some(Instruction { mnemonic, ..first }))])
    }

    /// `ldx v; inx; stx v` becomes `inc v`, and then `ldx v` if X is wanted.
    fn count_in_place(&self, context: &Context) -> Option<Edits> {
        let (load, step, store) = (
            self.instruction(0)?,
            self.instruction(1)?,
            self.instruction(2)?,
        );
        let (counter, mnemonic) = match (load.mnemonic, step.mnemonic, store.mnemonic) {
            (Ldx, Inx, Stx) => (X, Inc),
            (Ldx, Dex, Stx) => (X, Dec),
            (Ldy, Iny, Sty) => (Y, Inc),
            (Ldy, Dey, Sty) => (Y, Dec),
            _ => return None,
        };
        let reload = self.live[2].has(counter).then_some(load);
        (context.variable(&load)? == context.variable(&store)?).then(|| {
            vec![
                (0, Some(Instruction { mnemonic, ..load })),
                (1, None),
                (2, reload),
            ]
        })
    }
}
