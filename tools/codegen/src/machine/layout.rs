//! Writes a function's chunks one after another, with the jumps and labels between them.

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
    /// In how many loops it is.
    pub depth: u32,
    pub location: Location,
}

#[derive(Clone, Debug, Default, PartialEq)]
pub enum End {
    #[default]
    Stop,
    Jump,
    /// To the first that follows if this branch is taken, else to the second.
    Branch(Mnemonic),
    /// Indexed so, with for each index the number of the one that follows. It may change A.
    Table(Mode, Vec<usize>),
}

impl Chunk {
    /// Its items in groups that must stay together: a skip goes with all that it skips.
    pub fn groups(&self) -> impl Iterator<Item = &[Item]> {
        let mut rest = self.items.as_slice();
        std::iter::from_fn(move || {
            let mut length = 1;
            for position in 0.. {
                let skip = rest
                    .get(position)?
                    .operand()
                    .filter(|it| it.base == Base::Skip);
                length = length.max(skip.map_or(0, |it| position + 1 + usize::from(it.offset)));
                if length == position + 1 {
                    break;
                }
            }
            rest.split_off(..length)
        })
    }
}

pub fn run(chunks: &[Chunk]) -> Vec<Item> {
    let mut writer = Writer {
        items: Vec::new(),
        tables: Vec::new(),
        labels: chunks.len() as u32,
    };
    for (index, chunk) in chunks.iter().enumerate() {
        writer.items.push(Item::Label(Base::Local(index as u32)));
        writer.body(&chunk.items);
        writer.end(chunk, index + 1);
    }
    [writer.items, writer.tables].concat()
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

    fn end(&mut self, chunk: &Chunk, following: usize) {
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
                let flip = yes.0 == following || no.0 != following && no.1 > yes.1;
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
        if onward != following {
            self.items.push(code(Mnemonic::Jmp, Mode::Absolute, onward));
        }
    }
}
