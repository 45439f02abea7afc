//! Writes a function's chunks one after another, with the jumps, tables and labels between them.

use rustc_hash::{FxHashMap, FxHashSet};

use super::layout::{Chunk, End};
use super::leaps::{self, Form, Leap, Stop};
use super::{
    Base, Context, Expression, Instruction, Item, Mnemonic, Mnemonic::*, Mode, Part, Span,
};

/// Also returns what the branches span.
pub fn run(chunks: &[Chunk], context: &Context) -> (Vec<Item>, Vec<Span>) {
    let (leaps, spans) = leaps::plan(chunks, context);
    let mut writer = Writer {
        items: Vec::new(),
        tables: Vec::new(),
        labels: (chunks.len() + leaps.len()) as u32,
        chunks,
    };
    let mut leaps = leaps.iter().enumerate().peekable();
    for (index, chunk) in chunks.iter().enumerate() {
        writer.items.push(writer.mark(Stop::Chunk(index)));
        writer.body(&chunk.items);
        match chunk.end {
            End::Table(mode, ref entries) => writer.table(chunk, mode, entries),
            End::Call => writer.code(chunk, Jsr, Mode::Absolute, chunk.next[1].0 as u32),
            _ => {}
        }
        while let Some((number, leap)) = leaps.next_if(|it| it.1.from == index) {
            writer.leap(number, leap);
        }
    }
    let mut items = [writer.items, writer.tables].concat();
    let used: FxHashSet<Base> = items
        .iter()
        .filter_map(Item::operand)
        .map(|it| it.base)
        .collect();
    items.retain(
        |item| !matches!(item, Item::Label(label @ Base::Local(_)) if !used.contains(label)),
    );
    (items, spans)
}

/// Gives the skips in straight code their labels.
pub fn straight(items: &[Item]) -> Vec<Item> {
    let mut writer = Writer::default();
    writer.body(items);
    writer.items
}

#[derive(Default)]
struct Writer<'a> {
    chunks: &'a [Chunk],
    items: Vec<Item>,
    tables: Vec<Item>,
    labels: u32,
}

impl Writer<'_> {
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

    fn label(&self, stop: Stop) -> u32 {
        match stop {
            Stop::Chunk(index) => index as u32,
            Stop::Leap(number) => (self.chunks.len() + number) as u32,
        }
    }

    fn mark(&self, stop: Stop) -> Item {
        Item::Label(Base::Local(self.label(stop)))
    }

    fn code(&mut self, chunk: &Chunk, mnemonic: Mnemonic, mode: Mode, label: u32) {
        let instruction = match mode {
            Mode::Implied => Instruction::implied(mnemonic),
            _ => Instruction::new(mnemonic, mode, Expression::local(label)),
        };
        self.items.push(Item::Code(instruction, chunk.location));
    }

    fn leap(&mut self, number: usize, leap: &Leap) {
        let (chunk, here) = (&self.chunks[leap.from], self.mark(Stop::Leap(number)));
        if let Form::Branch(branch, to) = leap.form {
            self.items.push(here);
            return self.code(chunk, branch, Mode::Relative, self.label(to));
        }
        let over = self.new_label();
        if let Some(condition) = leap.condition {
            self.code(chunk, condition.opposite(), Mode::Relative, over);
        }
        self.items.push(here);
        match leaps::last_word(&self.chunks[leap.to]) {
            Some(only) if only.is(Rts) => self.code(chunk, Rts, Mode::Implied, 0),
            Some(only) => self.items.push(only),
            None => self.code(chunk, Jmp, Mode::Absolute, leap.to as u32),
        }
        self.items.push(Item::Label(Base::Local(over)));
    }

    /// RTS goes to one past the address that it pulls.
    fn table(&mut self, chunk: &Chunk, mode: Mode, entries: &[usize]) {
        for part in [Part::High, Part::Low] {
            let table = self.new_label();
            self.code(chunk, Lda, mode, table);
            self.code(chunk, Pha, Mode::Implied, 0);
            self.tables.push(Item::Label(Base::Local(table)));
            let before = |&entry: &usize| {
                Expression::local(chunk.next[entry].0 as u32)
                    .plus(0xffff)
                    .part(part)
            };
            self.tables
                .extend(entries.iter().map(before).map(Item::Byte));
        }
        self.code(chunk, Rts, Mode::Implied, 0);
    }
}
