//! Orders a function's chunks so that the busiest edges fall through, and adds the jumps.

use rustc_hash::FxHashMap;

use super::{Base, Expression, Instruction, Item, Mnemonic, Mode, Part};
use crate::ir::Location;

/// Straight code. A [`Base::Skip`] label in it starts a new set of local labels.
#[derive(Clone, Default)]
pub struct Chunk {
    pub items: Vec<Item>,
    pub end: End,
    /// The chunks that follow, and how often each does.
    pub next: Vec<(usize, f32)>,
    pub heat: f32,
    pub location: Location,
}

#[derive(Clone, Default, PartialEq)]
pub enum End {
    #[default]
    Stop,
    Jump,
    /// To the first that follows if this branch is taken, else to the second.
    Branch(Mnemonic),
    /// Indexed so, with for each index the number of the one that follows. It may change A.
    Table(Mode, Vec<usize>),
}

/// The first chunk is the entry.
pub fn run(mut chunks: Vec<Chunk>) -> Vec<Item> {
    shorten_edges(&mut chunks);
    let order = order(&chunks);
    let mut writer = Writer {
        items: Vec::new(),
        tables: Vec::new(),
        labels: chunks.len() as u32,
    };
    for (position, &index) in order.iter().enumerate() {
        writer.items.push(Item::Label(Base::Local(index as u32)));
        writer.body(&chunks[index].items);
        writer.end(&chunks, index, order.get(position + 1).copied());
    }
    [writer.items, writer.tables].concat()
}

/// Leads edges past empty chunks, and to one of any chunks that are the same.
fn shorten_edges(chunks: &mut [Chunk]) {
    let mut replacement: Vec<usize> = (0..chunks.len()).collect();
    for _ in 0..2 {
        let mut seen: FxHashMap<_, usize> = FxHashMap::default();
        for (index, chunk) in chunks.iter().enumerate().skip(1) {
            let code = chunk.items.iter().map(|item| match *item {
                // A panic's line is all that tells it from the others.
                Item::Code(instruction, line) => Some((
                    instruction,
                    (instruction.mnemonic == Mnemonic::Jsr).then_some(line),
                )),
                _ => None,
            });
            match (code.collect::<Option<Vec<_>>>(), &chunk.end) {
                (Some(code), End::Jump) if code.is_empty() => replacement[index] = chunk.next[0].0,
                (Some(code), End::Jump | End::Stop) => {
                    replacement[index] = *seen
                        .entry((code, chunk.next.first().map(|next| next.0)))
                        .or_insert(index);
                }
                _ => {}
            }
        }
        // The bound is for a loop of empty chunks, which stays a loop.
        for next in chunks.iter_mut().flat_map(|chunk| &mut chunk.next) {
            (0..8).for_each(|_| next.0 = replacement[next.0]);
        }
    }
    for chunk in chunks.iter_mut() {
        if matches!(chunk.end, End::Branch(_)) && chunk.next[0].0 == chunk.next[1].0 {
            chunk.end = End::Jump;
            chunk.next.pop();
        }
    }
}

/// Joins chunks into chains along the edges that gain most, after Pettis and Hansen.
fn order(chunks: &[Chunk]) -> Vec<usize> {
    let mut reached = vec![false; chunks.len()];
    let (mut walk, mut pending) = (Vec::new(), vec![0]);
    while let Some(index) = pending.pop() {
        if !std::mem::replace(&mut reached[index], true) {
            walk.push(index);
            pending.extend(chunks[index].next.iter().rev().map(|next| next.0));
        }
    }
    let mut edges = Vec::new();
    for &from in &walk {
        let chunk = &chunks[from];
        // Falling through saves a jump 3 cycles, and a branch only 1 unless both ways are far.
        let gain = match chunk.end {
            End::Jump => 3.0,
            End::Branch(_) => 2.0,
            _ => continue,
        };
        edges.extend(
            chunk
                .next
                .iter()
                .filter(|next| next.0 != 0)
                .map(|&(to, heat)| (gain * heat, from, to)),
        );
    }
    edges.sort_by(|a, b| b.0.total_cmp(&a.0));
    let (mut after, mut has_before) = (vec![None; chunks.len()], vec![false; chunks.len()]);
    // For each end of a chain, its other end.
    let mut far_end: Vec<usize> = (0..chunks.len()).collect();
    for (_, from, to) in edges {
        if after[from].is_none() && !has_before[to] && far_end[from] != to {
            let (head, tail) = (far_end[from], far_end[to]);
            (after[from], has_before[to], far_end[head], far_end[tail]) =
                (Some(to), true, tail, head);
        }
    }
    let mut head_of = vec![0; chunks.len()];
    let chain = |head: usize| std::iter::successors(Some(head), |&index| after[index]);
    for &head in walk.iter().filter(|&&index| !has_before[index]) {
        chain(head).for_each(|index| head_of[index] = head);
    }
    // Each chain is followed by those that it leads to, which keeps branches short.
    let (mut order, mut pending) = (Vec::new(), vec![0]);
    while let Some(head) = pending.pop() {
        if std::mem::take(&mut reached[head]) {
            let start = order.len();
            order.extend(chain(head));
            let mut onward: Vec<usize> = order[start..]
                .iter()
                .flat_map(|&index| &chunks[index].next)
                .map(|next| head_of[next.0])
                .collect();
            onward.sort_by_key(|&next| after[next].is_none() && chunks[next].end == End::Stop);
            pending.extend(onward);
        }
    }
    order
}

struct Writer {
    items: Vec<Item>,
    tables: Vec<Item>,
    labels: u32,
}

impl Writer {
    fn new_label(&mut self) -> u32 {
        self.labels += 1;
        self.labels - 1
    }

    /// Gives skips, and the labels of inline assembly, numbers of their own.
    fn body(&mut self, items: &[Item]) {
        let mut renamed: FxHashMap<u32, u32> = FxHashMap::default();
        let mut due: Vec<(usize, u32)> = Vec::new();
        for (position, mut item) in items.iter().copied().enumerate() {
            match &mut item {
                Item::Label(Base::Skip) => {
                    renamed.clear();
                    continue;
                }
                Item::Label(Base::Local(label)) => {
                    *label = *renamed.entry(*label).or_insert_with(|| self.new_label())
                }
                _ => {}
            }
            match item.operand_mut() {
                Some(Expression {
                    base: Base::Local(label),
                    ..
                }) => *label = *renamed.entry(*label).or_insert_with(|| self.new_label()),
                Some(
                    operand @ Expression {
                        base: Base::Skip, ..
                    },
                ) => {
                    let label = self.new_label();
                    due.push((position + usize::from(operand.offset), label));
                    *operand = Expression::local(label);
                }
                _ => {}
            }
            self.items.push(item);
            self.items.extend(
                due.extract_if(.., |(at, _)| *at == position)
                    .map(|(_, label)| Item::Label(Base::Local(label))),
            );
        }
    }

    fn end(&mut self, chunks: &[Chunk], index: usize, following: Option<usize>) {
        let chunk = &chunks[index];
        let code = |mnemonic, mode, label: usize| {
            Item::Code(
                Instruction::new(mnemonic, mode, Expression::local(label as u32)),
                chunk.location,
            )
        };
        let onward = match chunk.end {
            End::Stop => return,
            End::Jump => chunk.next[0].0,
            End::Branch(branch) => {
                let (yes, no) = (chunk.next[0], chunk.next[1]);
                let flip = Some(yes.0) == following || Some(no.0) != following && no.1 > yes.1;
                let (branch, taken, other) = if flip {
                    (branch.opposite(), no, yes)
                } else {
                    (branch, yes, no)
                };
                self.items.push(code(branch, Mode::Relative, taken.0));
                other.0
            }
            End::Table(mode, ref entries) => {
                // RTS goes to one past the address that it pulls.
                for part in [Part::High, Part::Low] {
                    let table = self.new_label();
                    self.items.push(code(Mnemonic::Lda, mode, table as usize));
                    self.items.push(Item::Code(
                        Instruction::implied(Mnemonic::Pha),
                        chunk.location,
                    ));
                    self.tables.push(Item::Label(Base::Local(table)));
                    let before = |&entry: &usize| {
                        Expression::local(chunk.next[entry].0 as u32)
                            .plus(0xffff)
                            .part(part)
                    };
                    self.tables
                        .extend(entries.iter().map(before).map(Item::Byte));
                }
                return self.items.push(Item::Code(
                    Instruction::implied(Mnemonic::Rts),
                    chunk.location,
                ));
            }
        };
        if Some(onward) != following {
            self.items.push(code(Mnemonic::Jmp, Mode::Absolute, onward));
        }
    }
}
