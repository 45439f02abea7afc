//! Which places may be read before they are next written.

use super::effects::{A, Effect, FLAGS, Kind, NOTHING, NZ, Places, X, Y, flag_of};
use crate::machine::layout::{Chunk, End, forwards};
use crate::machine::{Context, Mode};

pub struct Liveness {
    /// The chunks that can be reached, each before those that follow it, loops apart.
    pub order: Vec<usize>,
    /// By chunk.
    pub effects: Vec<Vec<Effect>>,
    pub at_start: Vec<Places>,
}

impl Liveness {
    pub fn new(chunks: &[Chunk], context: &Context) -> Self {
        Self::solve(chunks, context, |_, _| true)
    }

    /// As if the instructions whose results are never needed were gone.
    pub fn without_dead_code(chunks: &[Chunk], context: &Context) -> Self {
        Self::solve(chunks, context, is_needed)
    }

    fn solve(
        chunks: &[Chunk],
        context: &Context,
        counts: impl Fn(&Effect, Places) -> bool,
    ) -> Self {
        let mut this = Self {
            order: forwards(chunks),
            effects: chunks.iter().map(|it| context.effects(&it.items)).collect(),
            at_start: vec![NOTHING; chunks.len()],
        };
        let (mut at_end, mut settled) = (vec![None; chunks.len()], false);
        while !std::mem::replace(&mut settled, true) {
            for &index in this.order.iter().rev() {
                let mut live = this.at_end(&chunks[index]);
                if at_end[index].replace(live) == Some(live) {
                    continue;
                }
                for effect in this.effects[index].iter().rev() {
                    if counts(effect, live) {
                        live = effect.before(live);
                    }
                }
                (this.at_start[index], settled) = (live, false);
            }
        }
        this
    }

    /// What the function's own instructions write, and so may write anywhere else that it is dead.
    pub fn own_places(&self) -> Places {
        let own = self
            .effects
            .iter()
            .flatten()
            .filter(|it| it.kind != Kind::Barrier);
        own.fold(FLAGS, |all, it| all | it.writes)
    }

    /// After a chunk's last item, and before its branch.
    pub fn at_end(&self, chunk: &Chunk) -> Places {
        let live = (chunk.next.iter()).fold(NOTHING, |live, next| live | self.at_start[next.0]);
        match chunk.end {
            End::Branch(branch) => live.with(flag_of(branch)),
            End::Table(mode, _) => {
                (live - Places::of(&[A, NZ])).with(if mode == Mode::AbsoluteX { X } else { Y })
            }
            _ => live,
        }
    }

    /// Before each item of a chunk, and after the last.
    pub fn within(&self, index: usize, chunk: &Chunk) -> Vec<Places> {
        let mut live = vec![self.at_end(chunk); chunk.items.len() + 1];
        for (at, effect) in self.effects[index].iter().enumerate().rev() {
            live[at] = effect.before(live[at + 1]);
        }
        live
    }

    /// Takes note of a change to a chunk that makes no more live at the end of any other.
    pub fn refresh(&mut self, index: usize, chunk: &Chunk, context: &Context) {
        self.effects[index] = context.effects(&chunk.items);
        self.at_start[index] = self.within(index, chunk)[0];
    }
}

pub fn is_needed(effect: &Effect, live: Places) -> bool {
    effect.kind > Kind::Pure || effect.writes.meets(live)
}
