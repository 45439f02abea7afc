//! Follows every path of a function's chunks through the code as it is written out.
//!
//! Only the chunks decide which way to go. The code's own jumps, calls of routines and returns are
//! followed to its next instruction, and each of its branches must test a flag that is known by then.

use rustc_hash::{FxHashMap, FxHashSet};
use smallvec::SmallVec;

use super::resolve;
use crate::check::{Verdict, require};
use crate::ir::SymbolId;
use crate::machine::layout::{Chunk, End};
use crate::machine::{
    Base, Expression, Instruction, Item, Mnemonic, Mnemonic::*, Mode, Part, listing,
};
use crate::pipeline::Compiler;

/// Code that takes more steps than this between two instructions is taken to spin.
const MOST_STEPS: usize = 1000;

/// A section and one of its items.
type Position = (SymbolId, usize);

pub struct Code<'a> {
    it: &'a Compiler,
    /// The start of a section is its own name's label.
    labels: FxHashMap<(Option<SymbolId>, Base), Position>,
}

#[derive(Clone, PartialEq, Eq, Hash)]
struct Processor {
    /// Where it is, last, after where its routines return to. It is empty once the function returns.
    positions: SmallVec<[Position; 4]>,
    /// C, Z, N and V.
    flags: [Option<bool>; 4],
}

enum Next {
    Item(Item),
    Return,
    Spin,
}

/// The flag that a branch tests, and the value at which it is taken.
fn condition(branch: Mnemonic) -> (usize, bool) {
    let branches = [Bcc, Bcs, Bne, Beq, Bpl, Bmi, Bvc, Bvs];
    let number = branches.iter().position(|&it| it == branch).unwrap_or(0);
    (number / 2, number % 2 == 1)
}

impl Processor {
    fn takes(&self, branch: Mnemonic) -> Option<bool> {
        let (flag, value) = condition(branch);
        self.flags[flag].map(|it| it == value)
    }

    /// As it would be if it could take a branch.
    fn taking(&self, branch: Mnemonic) -> Option<Self> {
        let (mut this, (flag, value)) = (self.clone(), condition(branch));
        (*this.flags[flag].get_or_insert(value) == value).then_some(this)
    }

    fn perform(&mut self, each: &Instruction) {
        let is_number = each.mode == Mode::Immediate && each.operand.base == Base::Zero;
        let number = is_number.then_some(each.operand.offset as u8);
        let [carry, zero, negative, overflow] = &mut self.flags;
        match each.mnemonic {
            Sta | Stx | Sty | Pha => {}
            Clc | Sec => *carry = Some(each.mnemonic == Sec),
            Lda | Ldx | Ldy => {
                (*zero, *negative) = (number.map(|it| it == 0), number.map(|it| it > 0x7f))
            }
            Ora => (*zero, *negative) = (number.and_then(|it| (it != 0).then_some(false)), None),
            And => (*zero, *negative) = (None, number.and_then(|it| (it <= 0x7f).then_some(false))),
            Lsr => (*carry, *zero, *negative) = (None, None, Some(false)),
            Bit => (*zero, *negative, *overflow) = (None, None, None),
            Eor | Inc | Inx | Iny | Dec | Dex | Dey | Tax | Tay | Txa | Tya | Pla => {
                (*zero, *negative) = (None, None)
            }
            _ => self.flags = [None; 4],
        }
    }

    fn go(&mut self, position: Position) {
        self.positions.pop();
        self.positions.push(position);
    }
}

impl<'a> Code<'a> {
    pub fn new(it: &'a Compiler) -> Self {
        let mut labels = FxHashMap::default();
        for &section in &it.sections {
            labels.insert((None, Base::Symbol(section)), (section, 0));
            for (at, item) in it.module.code(section).iter().enumerate() {
                if let Item::Label(label) = *item {
                    labels.insert((Some(section), label), (section, at));
                }
            }
        }
        Self { it, labels }
    }

    pub fn check(&self, function: SymbolId, chunks: &[Chunk]) -> Verdict {
        let start = Processor {
            positions: [(function, 0)][..].into(),
            flags: [None; 4],
        };
        let (mut pending, mut seen) = (vec![(0, 0, start)], FxHashSet::default());
        while let Some(fork) = pending.pop() {
            let (index, at, processor) = fork.clone();
            if seen.insert(fork) {
                let outcome = self.follow(chunks, (index, at), processor, &mut pending);
                outcome
                    .map_err(|problem| format!("where chunk {index} is written out, {problem}"))?;
            }
        }
        Ok(())
    }

    /// Goes from an item of a chunk to the next choice, and adds the ways on from there.
    fn follow(
        &self,
        chunks: &[Chunk],
        (index, start): (usize, usize),
        mut processor: Processor,
        onward: &mut Vec<(usize, usize, Processor)>,
    ) -> Verdict {
        let chunk = &chunks[index];
        if spins(chunks, index) {
            let next = self.next(&mut processor, None)?;
            return require(matches!(next, Next::Spin), || "an endless loop ends".into());
        }
        for (at, &item) in chunk.items.iter().enumerate().skip(start) {
            match item {
                Item::Label(_) => {}
                Item::Code(skip, _) if skip.operand.base == Base::Skip => {
                    let ways = [
                        (skip.mnemonic, skip.operand.offset),
                        (skip.mnemonic.opposite(), 0),
                    ];
                    let way = |(branch, count): (_, u16)| {
                        Some((
                            index,
                            at + 1 + usize::from(count),
                            processor.taking(branch)?,
                        ))
                    };
                    onward.extend(ways.into_iter().filter_map(way));
                    return Ok(());
                }
                _ => self.expect(&mut processor, item)?,
            }
        }
        match chunk.end {
            End::Stop => {}
            End::Jump => onward.push((chunk.next[0].0, 0, processor)),
            End::Branch(branch) => {
                let ways = chunk.next.iter().zip([branch, branch.opposite()]);
                onward.extend(
                    ways.filter_map(|(next, branch)| Some((next.0, 0, processor.taking(branch)?))),
                );
            }
            End::Table(mode, ref entries) => {
                let targets = self.table(&mut processor, mode, entries.len());
                for (&entry, target) in entries.iter().zip(targets.ok_or("a table is wrong")?) {
                    processor.go(target);
                    onward.push((chunk.next[entry].0, 0, processor.clone()));
                }
            }
            End::Call => return Err("it was never approved".into()),
        }
        Ok(())
    }

    /// An item without what may rightly differ. A panic's line is all that tells it from the others.
    fn essence(&self, mut item: Item) -> Item {
        if let Some(operand) = item.operand_mut() {
            *operand = match operand.base {
                Base::Local(_) => Expression {
                    base: Base::Local(0),
                    ..*operand
                },
                _ => resolve(self.it, *operand),
            };
        }
        if let Item::Code(each, location) | Item::Verbatim(each, location) = &mut item {
            each.mode = each.mode.in_zero_page().unwrap_or(each.mode);
            if (each.mnemonic, each.operand) != (Jsr, self.it.panic.into()) {
                *location = Default::default();
            }
        }
        item
    }

    fn expect(&self, processor: &mut Processor, item: Item) -> Verdict {
        let wanted = self.essence(item);
        let callee = wanted
            .instruction()
            .filter(|it| it.mnemonic == Jsr)
            .map(|it| it.operand);
        let found = match self.next(processor, callee)? {
            Next::Item(found) => Some(self.essence(found)),
            Next::Return => Some(Item::Code(Instruction::implied(Rts), Default::default())),
            Next::Spin => None,
        };
        let text = |item| listing::item(&self.it.module, item);
        require(found == Some(wanted), || {
            format!(
                "`{}` is due, but `{}` comes",
                text(&wanted),
                found.as_ref().map_or("nothing".into(), text)
            )
        })?;
        match wanted.instruction() {
            Some(each) => processor.perform(&each),
            None => processor.flags = [None; 4],
        }
        Ok(())
    }

    fn target(&self, section: SymbolId, operand: Expression) -> Option<Position> {
        let scope = operand.symbol().is_none().then_some(section);
        let position = self.labels.get(&(scope, operand.base)).copied();
        position.filter(|_| operand.offset == 0)
    }

    /// Goes past the next item that does more than move on. A jump to `callee` is a call and a return.
    fn next(&self, processor: &mut Processor, callee: Option<Expression>) -> Verdict<Next> {
        for _ in 0..MOST_STEPS {
            let Some(&(section, at)) = processor.positions.last() else {
                return Ok(Next::Return);
            };
            let item = *self
                .it
                .module
                .code(section)
                .get(at)
                .ok_or("the code runs off its end")?;
            processor.go((section, at + 1));
            let (each, location) = match item {
                Item::Label(_) => continue,
                Item::Code(each, location) => (each, location),
                _ => return Ok(Next::Item(item)),
            };
            let is_due = callee == Some(resolve(self.it, each.operand));
            match (each.mnemonic, self.target(section, each.operand)) {
                (Rts, _) => _ = processor.positions.pop(),
                // The linker knows a panic by its call.
                (Jmp, _) if is_due && each.operand != self.it.panic.into() => {
                    processor.positions.pop();
                    return Ok(Next::Item(Item::Code(
                        Instruction::absolute(Jsr, each.operand),
                        location,
                    )));
                }
                (Jmp, Some(target)) if each.mode != Mode::Indirect => processor.go(target),
                (Jsr, Some(target)) if !is_due => processor.positions.push(target),
                (branch, Some(target)) if each.mode == Mode::Relative => {
                    let is_taken = processor
                        .takes(branch)
                        .ok_or_else(|| format!("a {branch:?} may go either way"))?;
                    is_taken.then(|| processor.go(target));
                }
                _ => return Ok(Next::Item(item)),
            }
        }
        Ok(Next::Spin)
    }

    /// Goes through a jump by a table, and returns where each index leads.
    fn table(&self, processor: &mut Processor, mode: Mode, count: usize) -> Option<Vec<Position>> {
        let mut halves = Vec::new();
        for part in [Part::High, Part::Low] {
            let mut next = || match self.next(processor, None) {
                Ok(Next::Item(item)) => item.instruction(),
                _ => None,
            };
            let (load, push) = (next()?, next()?);
            ((load.mnemonic, load.mode, push.mnemonic) == (Lda, mode, Pha)).then_some(())?;
            let (section, at) = self.target(processor.positions.last()?.0, load.operand)?;
            let entry = |item: &Item| match *item {
                Item::Byte(before) if before.part == part => self.target(section, before.plus(1)),
                _ => None,
            };
            let entries = self.it.module.code(section).get(at + 1..at + 1 + count)?;
            halves.push(entries.iter().map(entry).collect::<Option<Vec<_>>>()?);
        }
        let &(section, at) = processor.positions.last()?;
        processor.flags = [None; 4];
        let returns = self.it.module.code(section).get(at)?.is(Rts);
        halves.pop().filter(|low| returns && *low == halves[0])
    }
}

/// Whether a chunk leads only round empty ones.
fn spins(chunks: &[Chunk], index: usize) -> bool {
    let onward = |&at: &usize| {
        (chunks[at].items.is_empty() && chunks[at].end == End::Jump).then(|| chunks[at].next[0].0)
    };
    std::iter::successors(Some(index), onward)
        .nth(chunks.len())
        .is_some()
}
