//! Routines and variables that compiled code relies on, made on demand for each context.
//!
//! Every context has its own, so that an interrupt shares no scratch memory with what it stops.

mod accumulator;
mod any_size;
mod arithmetic;
pub mod float;
mod memory;
mod quick;
mod recursion;

use rustc_hash::FxHashMap;

use crate::error::Result;
use crate::ir::SymbolId;
use crate::machine::assembler::assemble_sections;
use crate::machine::{Expression, Part};
use crate::module::{Contents, Data, Definition, Home, Module};
use crate::word::Bits;
use crate::word::float::Format;

pub use accumulator::Action;
pub use any_size::ANY_SIZE;

/// `__rc2` to `__rc19`, which assembly may use without saving them.
const REGISTERS: std::ops::Range<u16> = 2..20;
const REGISTER_AREA: &str = "__registers";

/// Sizes are in bytes. Arithmetic takes its operands, one after the other, in A, X, Y and then the
/// transfer area from offset 3.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Routine {
    /// Leaves the low bytes of the product in place of `short`, and the rest after `long`.
    Multiply(Product),
    MultiplyUnrolled(Product),
    /// Leaves the product after the operands.
    MultiplyBySquares(Product),
    /// These two have a convention of their own.
    MultiplyAnySize,
    DivideAnySize {
        signed: bool,
    },
    /// On numbers of so many bytes. Likewise.
    Accumulator(Action, usize),
    /// As an unsigned division by one byte, but the divisor is not passed. It is at most 128.
    DivideBy {
        dividend: usize,
        divisor: u8,
    },
    /// Leaves the quotient in place of the dividend, and the remainder after the divisor.
    Divide(Quotient),
    DivideSigned(Quotient),
    /// Leaves a count in A, or the reversed bits after the operand.
    Bits(Bits, usize),
    /// Leaves a comparison's result in A, and any other in place of the first operand.
    Float(float::Part, Format),
    /// These take their pointers in the work area and a length in A and X.
    CopyMemory,
    MoveMemory,
    /// Fills with Y.
    FillMemory,
    /// Leaves -1, 0 or 1 in A.
    CompareMemory,
    /// Leaves the length in A and X.
    TextLength,
    /// Jumps to the address at offset 4 of the work area.
    Jump,
    /// Takes A bytes from the software stack, or gives them back. Keeps X and Y.
    Reserve,
    Release,
    /// Moves the hardware stack to the software stack until the caller returns. Keeps A and Y.
    Spill,
}

impl Routine {
    /// The offset of a byte of its result that is left in A, and perhaps nowhere else.
    pub fn left_in_a(self) -> Option<usize> {
        match self {
            Self::Multiply(it) | Self::MultiplyUnrolled(it) => {
                Some(match (it.short, it.long, it.size) {
                    (short, _, size) if short == size => size - 1,
                    (1, 2, 2) => 3,
                    (short, long, size) => short + long + (long - 1).min(size - short),
                })
            }
            Self::MultiplyBySquares(it) if it.long == 1 => Some(1 + it.size),
            Self::DivideBy { dividend, .. } => Some(dividend + 1),
            Self::Divide(it) => Some(it.dividend + 2 * it.divisor - 1),
            _ => None,
        }
    }
}

/// The sizes of a multiplication.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Product {
    pub short: usize,
    pub long: usize,
    /// Of the result.
    pub size: usize,
}

impl Product {
    /// The pairs of bytes whose products reach the result.
    pub fn parts(self) -> impl Iterator<Item = (usize, usize)> {
        (0..self.short).flat_map(move |a| (0..self.long.min(self.size - a)).map(move |b| (a, b)))
    }
}

impl std::fmt::Display for Product {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        write!(f, "{}x{}_{}", self.short, self.long, self.size)
    }
}

/// The sizes of a division.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Quotient {
    pub dividend: usize,
    pub divisor: usize,
    /// It spends bytes on leaving out the steps that the operands' lengths make needless.
    pub skips: bool,
}

impl Quotient {
    /// It skips only if that is wanted and there are steps to skip.
    pub fn new(dividend: usize, divisor: usize, skips: bool) -> Self {
        let skips = skips && divisor <= dividend;
        Self {
            dividend,
            divisor,
            skips,
        }
    }
}

impl std::fmt::Display for Quotient {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        let kind = if self.skips { "skipping_" } else { "" };
        write!(f, "{kind}{}_{}", self.dividend, self.divisor)
    }
}

/// A software stack, which grows down from `top` to `limit`.
#[derive(Clone, Copy)]
pub struct Stack {
    pub pointer: SymbolId,
    pub top: SymbolId,
    pub limit: SymbolId,
}

#[derive(Default)]
pub struct Support {
    routines: FxHashMap<(usize, Routine), SymbolId>,
    /// By context.
    pub stacks: std::collections::BTreeMap<usize, Stack>,
    tables: std::collections::BTreeMap<Vec<u8>, SymbolId>,
    rows: Vec<(Rows, [SymbolId; 2])>,
}

/// The addresses `base + factor * n`, for `n` up to `last`.
#[derive(Clone, Copy)]
pub struct Rows {
    pub base: Expression,
    pub factor: u16,
    pub last: u8,
}

/// What the text of a routine is written in terms of.
struct Names<'a> {
    module: &'a mut Module,
    support: &'a mut Support,
    context: usize,
}

impl Names<'_> {
    fn name(&self, symbol: SymbolId) -> String {
        self.module[symbol].name.clone()
    }

    fn transfer(&mut self, size: usize) -> String {
        let symbol = transfer(self.module, self.context, size);
        self.name(symbol)
    }

    fn work(&mut self, size: usize) -> String {
        let symbol = work(self.module, self.context, size);
        self.name(symbol)
    }

    fn routine(&mut self, routine: Routine) -> Result<String> {
        let symbol = self.support.routine(self.module, self.context, routine)?;
        Ok(self.name(symbol))
    }
}

fn area(module: &mut Module, name: &str, size: usize, home: Home) -> SymbolId {
    let symbol = module.intern(name);
    let size = module
        .data(symbol)
        .map_or(0, |data| data.size)
        .max(size as u16);
    module[symbol].definition = Definition::Data(Data::unset(size, home));
    symbol
}

/// Where arguments and results go that have no other place. It has at least `size` bytes.
pub fn transfer(module: &mut Module, context: usize, size: usize) -> SymbolId {
    area(
        module,
        &format!("__transfer_{context}"),
        size,
        Home::Anywhere,
    )
}

/// Pointers in the zero page for the routines here.
pub fn work(module: &mut Module, context: usize, size: usize) -> SymbolId {
    area(module, &format!("__work_{context}"), size, Home::ZeroPage)
}

/// A pointer in the zero page that stands in for one for which there was no room.
pub fn spare_pointer(module: &mut Module, context: usize) -> SymbolId {
    area(module, &format!("__pointer_{context}"), 2, Home::ZeroPage)
}

/// The area that holds `__rc2` up to the given register, and that register's offset in it.
pub fn register(module: &mut Module, number: u16) -> (SymbolId, u16) {
    let offset = number - REGISTERS.start;
    (
        area(
            module,
            REGISTER_AREA,
            usize::from(offset) + 1,
            Home::ZeroPage,
        ),
        offset,
    )
}

/// Assembly cannot be copied for each context, so a handler saves these.
pub fn registers_in_use(module: &Module) -> Vec<Expression> {
    let area = module
        .find(REGISTER_AREA)
        .and_then(|area| Some((area, module.data(area)?.size)));
    area.into_iter()
        .flat_map(|(area, size)| (0..size).map(move |n| Expression::from(area).plus(n)))
        .collect()
}

/// Defines the `__rc` names that assembly uses.
pub fn define_registers(module: &mut Module) {
    for number in REGISTERS {
        if let Some(symbol) = module.find(&format!("__rc{number}")) {
            // An even register may be the start of a pointer.
            let (area, _) = register(module, number | 1);
            module[symbol].definition =
                Definition::Alias(Expression::from(area).plus(number - REGISTERS.start));
        }
    }
}

impl Support {
    /// A constant table that starts with these bytes, which all contexts can share.
    pub fn table(&mut self, module: &mut Module, bytes: Vec<u8>) -> SymbolId {
        self.find_table(&bytes).unwrap_or_else(|| {
            let symbol = module.intern(&format!("__table_{}", self.tables.len()));
            module[symbol].definition = Definition::Data(Data {
                contents: Contents::Bytes(bytes.clone(), Vec::new()),
                read_only: true,
                is_anonymous: true,
                ..Data::unset(bytes.len() as u16, Home::Anywhere)
            });
            self.tables.insert(bytes, symbol);
            symbol
        })
    }

    /// Tables of the low and the high bytes of these addresses.
    pub fn rows(&mut self, module: &mut Module, rows: Rows) -> [SymbolId; 2] {
        self.find_rows(rows).unwrap_or_else(|| {
            let size = u16::from(rows.last) + 1;
            let tables = [Part::Low, Part::High].map(|part| {
                let entry = |n: u16| (n, rows.base.plus(rows.factor.wrapping_mul(n)).part(part));
                let data = Data {
                    contents: Contents::Bytes(vec![0; size.into()], (0..size).map(entry).collect()),
                    read_only: true,
                    is_anonymous: true,
                    ..Data::unset(size, Home::Anywhere)
                };
                let name = format!("__rows_{}_{part:?}", self.rows.len()).to_lowercase();
                module.add(name, Definition::Data(data))
            });
            self.rows.push((rows, tables));
            tables
        })
    }

    fn find_rows(&self, rows: Rows) -> Option<[SymbolId; 2]> {
        let covers =
            |it: &Rows| (it.base, it.factor) == (rows.base, rows.factor) && it.last >= rows.last;
        self.rows.iter().find(|it| covers(&it.0)).map(|it| it.1)
    }

    pub fn has_rows(&self, rows: Rows) -> bool {
        self.find_rows(rows).is_some()
    }

    fn find_table(&self, bytes: &[u8]) -> Option<SymbolId> {
        let (found, &symbol) = self.tables.range(bytes.to_vec()..).next()?;
        found.starts_with(bytes).then_some(symbol)
    }

    pub fn has_routine(&self, context: usize, routine: Routine) -> bool {
        self.routines.contains_key(&(context, routine))
    }

    /// Whether this is the routine that panics when a software stack is full.
    pub fn checks_the_stack(&self, symbol: SymbolId) -> bool {
        (self.routines.iter()).any(|(key, &it)| key.1 == Routine::Reserve && it == symbol)
    }

    pub fn has_table(&self, bytes: &[u8]) -> bool {
        self.find_table(bytes).is_some()
    }

    /// Whether the tables for [`Routine::MultiplyBySquares`] are there already.
    pub fn has_squares(&self) -> bool {
        self.has_table(&quick::quarter_squares(0))
    }

    /// The linker defines the stack's ends.
    pub fn stack(&mut self, module: &mut Module, context: usize) -> Stack {
        *self.stacks.entry(context).or_insert_with(|| Stack {
            pointer: area(
                module,
                &format!("__stack_pointer_{context}"),
                2,
                Home::ZeroPage,
            ),
            top: module.intern(&format!("__stack_top_{context}")),
            limit: module.intern(&format!("__stack_limit_{context}")),
        })
    }

    pub fn routine(
        &mut self,
        module: &mut Module,
        context: usize,
        routine: Routine,
    ) -> Result<SymbolId> {
        if let Some(&known) = self.routines.get(&(context, routine)) {
            return Ok(known);
        }
        let names = &mut Names {
            module,
            support: self,
            context,
        };
        let (name, body) = match routine {
            Routine::Multiply(shape) => (
                format!("multiply_{shape}"),
                arithmetic::multiply(names, shape, false),
            ),
            Routine::MultiplyUnrolled(shape) => (
                format!("multiply_unrolled_{shape}"),
                arithmetic::multiply(names, shape, true),
            ),
            Routine::MultiplyBySquares(shape) => (
                format!("multiply_by_squares_{shape}"),
                quick::multiply(names, shape),
            ),
            Routine::Accumulator(action, size) => (
                format!("wide_{action:?}_{size}").to_lowercase(),
                accumulator::write(names, action, size)?,
            ),
            Routine::MultiplyAnySize => ("multiply".into(), any_size::multiply(names)),
            Routine::DivideAnySize { signed: false } => ("divide".into(), any_size::divide(names)),
            Routine::DivideAnySize { .. } => {
                ("divide_signed".into(), any_size::divide_signed(names)?)
            }
            Routine::DivideBy { dividend, divisor } => (
                format!("divide_{dividend}_by_{divisor}"),
                quick::divide(names, dividend, divisor),
            ),
            Routine::Divide(shape) => {
                (format!("divide_{shape}"), arithmetic::divide(names, shape)?)
            }
            Routine::DivideSigned(shape) => (
                format!("divide_signed_{shape}"),
                arithmetic::divide_signed(names, shape)?,
            ),
            Routine::Bits(kind, size) => (
                format!("bits_{kind:?}_{size}").to_lowercase(),
                arithmetic::bits(names, kind, size),
            ),
            Routine::Float(part, format) => float::write(names, part, format)?,
            Routine::CopyMemory => ("copy_memory".into(), memory::copy(names)),
            Routine::MoveMemory => ("move_memory".into(), memory::copy_overlapping(names)?),
            Routine::FillMemory => ("fill_memory".into(), memory::fill(names)),
            Routine::CompareMemory => ("compare_memory".into(), memory::compare(names)),
            Routine::TextLength => ("text_length".into(), memory::text_length(names)),
            Routine::Jump => ("jump".into(), format!("jmp ({}+4)", names.work(6))),
            Routine::Reserve => ("reserve_stack".into(), recursion::reserve(names)),
            Routine::Release => ("release_stack".into(), recursion::release(names)),
            Routine::Spill => ("spill_stack".into(), recursion::spill(names)?),
        };
        let name = format!("__{name}_{context}");
        let text = format!(".section .text.{name}\n{name}:\n{body}");
        assemble_sections(module, &text)?;
        let symbol = module.intern(&name);
        self.routines.insert((context, routine), symbol);
        Ok(symbol)
    }
}
