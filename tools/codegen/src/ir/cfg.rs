//! The shape of a function: block order, predecessors, dominators and loops.

use smallvec::SmallVec;

use super::{BlockId, ENTRY, Function};

pub struct Cfg {
    /// The reachable blocks in reverse postorder.
    pub order: Vec<BlockId>,
    /// Outer loops come before those inside them.
    pub loops: Vec<Loop>,
    position: Vec<usize>,
    predecessors: Vec<SmallVec<[(BlockId, usize); 2]>>,
    dominator: Vec<BlockId>,
    /// Each block's number in a walk of the dominator tree, and how many blocks it dominates.
    span: Vec<(usize, usize)>,
    innermost: Vec<Option<usize>>,
}

pub struct Loop {
    pub header: BlockId,
    /// Those of inner loops too.
    pub blocks: Vec<BlockId>,
    pub parent: Option<usize>,
    pub depth: u32,
}

const UNREACHED: usize = usize::MAX;

impl Cfg {
    pub fn new<O>(function: &Function<O>) -> Self {
        let mut cfg = Self::of_edges(function);
        let count = function.blocks.len();
        (cfg.dominator, cfg.span) = (vec![ENTRY; count], vec![(0, 1); count]);
        cfg.innermost = vec![None; count];
        cfg.find_dominators();
        cfg.find_loops();
        cfg
    }

    /// It has only the order and the predecessors.
    pub(super) fn of_edges<O>(function: &Function<O>) -> Self {
        let count = function.blocks.len();
        let order = reverse_postorder(function);
        let mut position = vec![UNREACHED; count];
        let mut predecessors = vec![SmallVec::new(); count];
        for (index, &block) in order.iter().enumerate() {
            position[block.index()] = index;
            for (number, edge) in function[block].exit.edges.iter().enumerate() {
                predecessors[edge.target.index()].push((block, number));
            }
        }
        Self {
            order,
            loops: Vec::new(),
            position,
            predecessors,
            dominator: Vec::new(),
            span: Vec::new(),
            innermost: Vec::new(),
        }
    }

    /// The iteration of Cooper, Harvey and Kennedy.
    fn find_dominators(&mut self) {
        let mut known = vec![false; self.position.len()];
        known[ENTRY.index()] = true;
        let mut changed = true;
        while std::mem::take(&mut changed) {
            for &block in &self.order[1..] {
                let sources = self.predecessors(block).iter().map(|&(source, _)| source);
                let found = sources
                    .filter(|source| known[source.index()])
                    .reduce(|a, b| self.common_dominator(a, b))
                    .unwrap_or(ENTRY);
                changed |= !known[block.index()] || self.dominator[block.index()] != found;
                known[block.index()] = true;
                self.dominator[block.index()] = found;
            }
        }
        for &block in self.order[1..].iter().rev() {
            self.span[self.dominator[block.index()].index()].1 += self.span[block.index()].1;
        }
        let mut next = vec![1; self.span.len()];
        for &block in &self.order[1..] {
            let parent = self.dominator[block.index()].index();
            self.span[block.index()].0 = next[parent];
            next[block.index()] = next[parent] + 1;
            next[parent] += self.span[block.index()].1;
        }
    }

    fn find_loops(&mut self) {
        for position in 0..self.order.len() {
            let header = self.order[position];
            let sources = self.predecessors(header).iter().map(|&(source, _)| source);
            let mut pending: Vec<_> = sources.filter(|&s| self.dominates(header, s)).collect();
            if pending.is_empty() {
                continue;
            }
            let this = Some(self.loops.len());
            let parent = std::mem::replace(&mut self.innermost[header.index()], this);
            let mut blocks = vec![header];
            while let Some(block) = pending.pop() {
                if std::mem::replace(&mut self.innermost[block.index()], this) != this {
                    blocks.push(block);
                    pending.extend(self.predecessors(block).iter().map(|&(source, _)| source));
                }
            }
            let depth = parent.map_or(1, |parent| self.loops[parent].depth + 1);
            self.loops.push(Loop {
                header,
                blocks,
                parent,
                depth,
            });
        }
    }

    /// The place of `block` in [`Self::order`].
    pub fn position(&self, block: BlockId) -> usize {
        self.position[block.index()]
    }

    /// Each edge into `block`, as its source and its number there.
    pub fn predecessors(&self, block: BlockId) -> &[(BlockId, usize)] {
        &self.predecessors[block.index()]
    }

    /// The immediate dominator; the entry is its own.
    pub fn dominator(&self, block: BlockId) -> BlockId {
        self.dominator[block.index()]
    }

    pub fn dominates(&self, above: BlockId, below: BlockId) -> bool {
        let (start, size) = self.span[above.index()];
        self.span[below.index()].0.wrapping_sub(start) < size
    }

    /// Whether every cycle is entered at one block, and so is one of [`Self::loops`].
    pub fn is_reducible(&self) -> bool {
        self.order.iter().all(|&block| {
            (self.predecessors(block).iter()).all(|&(source, _)| {
                self.position(source) < self.position(block) || self.dominates(block, source)
            })
        })
    }

    pub fn common_dominator(&self, mut a: BlockId, mut b: BlockId) -> BlockId {
        while a != b {
            if self.position(a) > self.position(b) {
                a = self.dominator(a);
            } else {
                b = self.dominator(b);
            }
        }
        a
    }

    /// The loops around `block`, from the inside out.
    pub fn loops_around(&self, block: BlockId) -> impl Iterator<Item = usize> {
        std::iter::successors(self.innermost[block.index()], |&inner| {
            self.loops[inner].parent
        })
    }

    pub fn in_loop(&self, index: usize, block: BlockId) -> bool {
        self.loops_around(block).any(|around| around == index)
    }

    pub fn depth(&self, block: BlockId) -> u32 {
        self.innermost[block.index()].map_or(0, |index| self.loops[index].depth)
    }

    /// Of the dominators of `latest` up to `earliest`, the last that is in the fewest loops and
    /// runs no more often than `latest`.
    pub fn coolest_between(&self, earliest: BlockId, latest: BlockId, heat: &[f32]) -> BlockId {
        let (mut best, mut block) = (latest, latest);
        while block != earliest && block != ENTRY && self.depth(best) > 0 {
            block = self.dominator(block);
            if self.depth(block) < self.depth(best) && heat[block.index()] < heat[best.index()] {
                best = block;
            }
        }
        best
    }
}

fn reverse_postorder<O>(function: &Function<O>) -> Vec<BlockId> {
    let mut seen = vec![false; function.blocks.len()];
    let mut order = Vec::with_capacity(seen.len());
    let mut stack = Vec::with_capacity(seen.len());
    stack.push((ENTRY, function[ENTRY].exit.edges.iter()));
    seen[ENTRY.index()] = true;
    while let Some((block, edges)) = stack.last_mut() {
        match edges.next_back() {
            Some(edge) if !std::mem::replace(&mut seen[edge.target.index()], true) => {
                stack.push((edge.target, function[edge.target].exit.edges.iter()));
            }
            Some(_) => {}
            None => {
                order.push(*block);
                stack.pop();
            }
        }
    }
    order.reverse();
    order
}
