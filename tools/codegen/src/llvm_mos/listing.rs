//! Reads llvm-mos's listing of a function as chunks. [`super::write`] explains the names in it.

use rustc_hash::FxHashMap;

use super::variables::{FIRST_SPILL, PUSHED, register};
use crate::byte::{Function, IN_REGISTERS};
use crate::ir::{BlockId, Cfg, Constant, ENTRY, Location, SymbolId};
use crate::machine::layout::{Chunk, End};
use crate::machine::{Base, Expression, Instruction, Item, Mnemonic, Mnemonic::*, Mode, Part};
use crate::module::Module;

/// The statements of each function, by its number.
pub fn bodies(listing: &str) -> FxHashMap<usize, Vec<&str>> {
    let (mut bodies, mut open) = (FxHashMap::<usize, Vec<&str>>::default(), None);
    for line in listing.lines() {
        let text = line.split(';').next().unwrap_or_default().trim();
        let number = (text.strip_prefix('f')).and_then(|it| it.strip_suffix(':')?.parse().ok());
        match open {
            _ if number.is_some() => open = number,
            _ if text.starts_with(".Lfunc_end") => open = None,
            Some(number) if !text.is_empty() => bodies.entry(number).or_default().push(text),
            _ => {}
        }
    }
    bodies
}

/// Where a chunk goes on to.
#[derive(Clone, Copy)]
enum Way<'a> {
    Label(&'a str),
    Onward,
}

struct Reader<'a> {
    module: &'a mut Module,
    /// Each with the block of the source that it starts in.
    chunks: Vec<(Chunk, Option<BlockId>, Vec<Way<'a>>)>,
    labels: FxHashMap<&'a str, usize>,
    location: Location,
    block: BlockId,
    /// How many bytes llvm-mos has on the hardware stack.
    pushed: u32,
    /// The same at each label that has been named.
    depths: FxHashMap<&'a str, u32>,
}

/// Registers in the zero page and bytes of the frame become [`Base::Slot`]s. An error says what is
/// wrong with the code.
pub fn chunks<'a>(
    module: &'a mut Module,
    function: &Function,
    body: &[&'a str],
    panic: SymbolId,
) -> Result<Vec<Chunk>, String> {
    let mut reader = Reader {
        module,
        chunks: vec![Default::default()],
        labels: FxHashMap::default(),
        location: Location::default(),
        block: ENTRY,
        pushed: 0,
        depths: FxHashMap::default(),
    };
    // llvm-mos has no argument in Y.
    let last = function[ENTRY].parameters.get(IN_REGISTERS - 1);
    if last.is_some_and(|it| function.use_counts()[it.index()] > 0) {
        let slot = Expression::at(Base::Slot(register(IN_REGISTERS - 1)), 0);
        reader.push(Instruction::absolute(Sty, slot));
    }
    reader.end(End::Jump, &[Way::Onward]);
    for &text in body {
        (reader.statement(text)).ok_or_else(|| format!("has `{text}`, which cannot be read"))?;
    }
    // A block that llvm-mos knows is never reached may be only a label.
    reader.push(Instruction::absolute(Jsr, panic.into()));
    let chunks = reader.finish(function).filter(|_| !body.is_empty());
    chunks.ok_or("is not whole".into())
}

impl<'a> Reader<'a> {
    fn statement(&mut self, text: &'a str) -> Option<()> {
        let (word, rest) = text.split_once(char::is_whitespace).unwrap_or((text, ""));
        let rest = rest.trim();
        if let Some(label) = text.strip_suffix(':') {
            // The others only mark places for the line table.
            if label.starts_with(".LBB") {
                if !self.runs_on() {
                    self.pushed = self.depths.get(label).copied().unwrap_or(0);
                }
                self.reach(label)?;
                self.end(End::Jump, &[Way::Onward]);
                self.labels.insert(label, self.chunks.len() - 1);
            }
            return Some(());
        } else if word == ".loc" {
            let mut numbers = rest.split_whitespace().skip(1).map(str::parse::<usize>);
            if let (line @ 1.., column @ 1..) = (numbers.next()?.ok()?, numbers.next()?.ok()?) {
                (self.location, self.block) = (Location::new(line - 1), BlockId::new(column - 1));
            }
            return Some(());
        } else if word.starts_with('.') {
            return Some(());
        }
        let top = |depth: u32| Expression::at(Base::Slot(PUSHED.start + depth), 0);
        match Mnemonic::named(word)? {
            Jmp => {
                self.reach(rest)?;
                self.end(End::Jump, &[Way::Label(rest)]);
            }
            branch if branch.opcode(Mode::Relative).is_some() => {
                self.reach(rest)?;
                self.end(End::Branch(branch), &[Way::Label(rest), Way::Onward]);
            }
            Brk => self.end(End::Stop, &[]),
            Rts => {
                self.push(Instruction::implied(Rts));
                self.end(End::Stop, &[]);
            }
            Jsr if let Some(Ok(snippet)) = rest.strip_prefix('a').map(str::parse) => {
                self.insert(snippet)?;
            }
            // Later passes may make a routine of what lies between a push and its pull.
            Pha => {
                self.push(Instruction::absolute(Sta, top(self.pushed)));
                self.pushed = Some(self.pushed + 1).filter(|&it| it <= PUSHED.len() as u32)?;
            }
            Pla => {
                self.pushed = self.pushed.checked_sub(1)?;
                self.push(Instruction::absolute(Lda, top(self.pushed)));
            }
            mnemonic => {
                let (mode, operand) = self.operand(rest)?;
                mnemonic.opcode(mode)?;
                self.push(Instruction::new(mnemonic, mode, operand));
            }
        }
        Some(())
    }

    /// Whether the code so far can run into what comes next.
    fn runs_on(&self) -> bool {
        let before = self.chunks.iter().rev().nth(1);
        before.is_none_or(|it| matches!(it.2.last(), Some(Way::Onward)))
    }

    /// Every way to a label must have pushed as much.
    fn reach(&mut self, label: &'a str) -> Option<()> {
        (*self.depths.entry(label).or_insert(self.pushed) == self.pushed).then_some(())
    }

    fn items(&mut self) -> &mut Vec<Item> {
        let last = self.chunks.len() - 1;
        let (chunk, block, _) = &mut self.chunks[last];
        chunk.location = self.location;
        block.get_or_insert(self.block);
        &mut chunk.items
    }

    fn push(&mut self, instruction: Instruction) {
        let item = Item::Code(instruction, self.location);
        self.items().push(item);
    }

    fn insert(&mut self, snippet: usize) -> Option<()> {
        let located = |&item| match item {
            Item::Verbatim(each, _) => Item::Verbatim(each, self.location),
            other => other,
        };
        let items = Vec::from_iter(self.module.snippets.get(snippet)?.iter().map(located));
        self.items().push(Item::Label(Base::Skip));
        self.items().extend(items);
        Some(())
    }

    fn end(&mut self, end: End, ways: &[Way<'a>]) {
        self.items();
        let last = self.chunks.len() - 1;
        (self.chunks[last].0.end, self.chunks[last].2) = (end, ways.into());
        self.chunks.push(Default::default());
    }

    /// No address is taken to be in the zero page yet.
    fn operand(&mut self, text: &str) -> Option<(Mode, Expression)> {
        let forms = [
            ("#mos16lo", "", Mode::Immediate, Part::Low),
            ("#mos16hi", "", Mode::Immediate, Part::High),
            ("#<", "", Mode::Immediate, Part::Low),
            ("#>", "", Mode::Immediate, Part::High),
            ("#", "", Mode::Immediate, Part::Whole),
            ("(", "),y", Mode::IndirectY, Part::Whole),
            ("", ",x", Mode::AbsoluteX, Part::Whole),
            ("", ",y", Mode::AbsoluteY, Part::Whole),
            ("", "", Mode::Absolute, Part::Whole),
        ];
        if text.is_empty() {
            return Some((Mode::Implied, Expression::default()));
        }
        let (sum, mode, part) = forms.into_iter().find_map(|(before, after, mode, part)| {
            Some((text.strip_prefix(before)?.strip_suffix(after)?, mode, part))
        })?;
        let sum = sum
            .replace("mos8", "")
            .replace("mos16", "")
            .replace(['(', ')'], "");
        let (mut named, mut offset) = (None, 0u16);
        for term in sum
            .replace('-', "+-")
            .split('+')
            .filter(|it| !it.is_empty())
        {
            match term.parse::<i32>() {
                Ok(number) => offset = offset.wrapping_add(number as u16),
                Err(_) => named.replace(self.name(term)?).is_none().then_some(())?,
            }
        }
        let named = named.unwrap_or_default();
        let operand = match (named.base, mode, named.part) {
            (Base::Slot(slot), Mode::Absolute | Mode::IndirectY, _) => {
                Expression::at(Base::Slot(slot + u32::from(offset)), 0)
            }
            (Base::Slot(_), ..) | (_, Mode::IndirectY, _) => return None,
            (Base::Zero, Mode::Immediate, _) => {
                Expression::number(named.plus(offset).part(part).evaluate(0) & 0xff)
            }
            (_, _, Part::Whole) => named.plus(offset).part(part),
            (_, Mode::Immediate, Part::Low) if part != Part::High => named.plus(offset),
            (_, Mode::Immediate, Part::High) if part != Part::High => named.plus(offset << 8),
            _ => return None,
        };
        Some((mode, operand))
    }

    fn name(&mut self, name: &str) -> Option<Expression> {
        let number = |prefix| name.strip_prefix(prefix)?.parse::<u32>().ok();
        let base = if let Some(symbol) = number("s") {
            Base::Symbol(SymbolId::new(symbol as usize))
        } else if let Some(slot) = number("__rc").or(number("r")) {
            // The first two point to llvm-mos's software stack.
            Base::Slot(Some(slot).filter(|&it| it >= 2)?)
        } else if name.ends_with("_sstk") {
            Base::Slot(FIRST_SPILL)
        } else if name == super::write::MINUS_ONE {
            return Some(Expression::number(u16::MAX));
        } else if name == "__set_v" {
            Base::Symbol(self.module.add_table(name, &[Constant::Integer(0x40)]))
        } else {
            let (symbol, number) = name.get(1..)?.split_once('_')?;
            let (symbol, number) = (SymbolId::new(symbol.parse().ok()?), number.parse().ok()?);
            return match &name[..1] {
                "p" => Some(Expression::at(Base::Parameter(symbol), number)),
                "l" => Some(Constant::Low(symbol, number).into()),
                "h" => Some(Constant::High(symbol, number).into()),
                _ => None,
            };
        };
        Some(Expression::at(base, 0))
    }

    fn finish(self, function: &Function) -> Option<Vec<Chunk>> {
        let cfg = Cfg::new(function);
        let frequencies = cfg.frequencies(function);
        let block = |index: usize| self.chunks[index].1.unwrap_or(ENTRY);
        let heat = |index: usize| frequencies.blocks[block(index).index()];
        let one = |(index, (chunk, _, ways)): (usize, &(Chunk, _, Vec<Way>))| {
            let next = ways.iter().map(|way| match way {
                Way::Label(label) => self.labels.get(label).copied(),
                Way::Onward => Some(index + 1),
            });
            let next = next.collect::<Option<Vec<usize>>>()?;
            // The flags cannot go into a variable, so their push must be pulled in the same chunk.
            let count = |mnemonic| chunk.items.iter().filter(|it| it.is(mnemonic)).count();
            (count(Php) == count(Plp)).then_some(())?;
            let total: f32 = next.iter().map(|&it| heat(it)).sum();
            let share = |to| (to, heat(index) * heat(to) / total.max(f32::MIN_POSITIVE));
            Some(Chunk {
                next: next.into_iter().map(share).collect(),
                heat: heat(index),
                depth: cfg.depth(block(index)),
                repeats: frequencies.repeats[block(index).index()],
                ..chunk.clone()
            })
        };
        self.chunks.iter().enumerate().map(one).collect()
    }
}
