//! The program's symbols and what defines them. Function bodies are kept beside the module.

use c64_symbols::{Cause, Section};
use rustc_hash::{FxHashMap, FxHashSet};

use crate::ir::{Constant, Location, SymbolId};
use crate::machine::{Expression, Item};

#[derive(Default)]
pub struct Module {
    symbols: Vec<Symbol>,
    by_name: FxHashMap<String, SymbolId>,
    /// Indexed by [`Location`], less one.
    pub lines: Vec<SourceLine>,
    /// The assembled text of each `asm!` block.
    pub snippets: Vec<Vec<Item>>,
    /// Linked even if nothing refers to them.
    pub kept: Vec<SymbolId>,
    /// The ways into the program's parts.
    pub entrances: FxHashMap<SymbolId, Section>,
    /// Constants whose address outlasts no part that uses them.
    pub confined: FxHashSet<SymbolId>,
}

pub struct Symbol {
    /// As the IR and assembly spell it.
    pub name: String,
    pub definition: Definition,
}

#[derive(Clone)]
pub enum Definition {
    Undefined,
    /// A function that is still IR.
    Function,
    /// A compiled function or a section of assembly.
    Code(Vec<Item>),
    Data(Data),
    /// A place inside a section of assembly.
    Label {
        section: SymbolId,
    },
    Alias(Expression),
    /// One symbol's address less another's.
    Difference(SymbolId, SymbolId),
}

#[derive(Clone)]
pub struct Data {
    pub size: u16,
    pub align: u16,
    pub contents: Contents,
    pub read_only: bool,
    /// It is read-only, and nothing tells it from another by its address.
    pub is_anonymous: bool,
    pub home: Home,
}

#[derive(Clone, PartialEq)]
pub enum Contents {
    Unset,
    Zero,
    /// The bytes, and the offsets at which an address, or one byte of it, replaces them.
    Bytes(Vec<u8>, Vec<(u16, Expression)>),
}

/// Where a variable may live.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Home {
    Anywhere,
    /// Assembly names it, and may count on instructions of three bytes.
    OutsideZeroPage,
    ZeroPage,
    Placed(u16),
    Reserved(u16),
    /// A local of this function, which shares memory with others that are never active with it.
    Frame(SymbolId),
}

#[derive(Clone, Default, PartialEq, Eq, Hash)]
pub struct SourceLine {
    pub file: String,
    pub line: u32,
    /// What a panic here means.
    pub cause: Option<Cause>,
}

impl Data {
    pub fn unset(size: u16, home: Home) -> Self {
        Self {
            size,
            align: 1,
            contents: Contents::Unset,
            read_only: false,
            is_anonymous: false,
            home,
        }
    }
}

impl Module {
    /// The symbol of this name, which is undefined if it is new.
    pub fn intern(&mut self, name: &str) -> SymbolId {
        self.find(name).unwrap_or_else(|| {
            let id = self.add(name.to_owned(), Definition::Undefined);
            self.by_name.insert(name.to_owned(), id);
            id
        })
    }

    /// A new symbol that no name leads to.
    pub fn add(&mut self, name: String, definition: Definition) -> SymbolId {
        self.symbols.push(Symbol { name, definition });
        SymbolId::new(self.symbols.len() - 1)
    }

    /// A new constant of these bytes, which may be halves of addresses.
    pub fn add_table(&mut self, name: &str, cells: &[Constant]) -> SymbolId {
        let cells = cells.iter().map(|&it| Expression::from(it));
        let bytes = cells
            .clone()
            .map(|it| it.symbol().map_or(it.offset as u8, |_| 0));
        let addresses = (0..)
            .zip(cells.clone())
            .filter(|(_, it)| it.symbol().is_some());
        let data = Data {
            contents: Contents::Bytes(bytes.collect(), addresses.collect()),
            read_only: true,
            is_anonymous: true,
            ..Data::unset(cells.len() as u16, Home::Anywhere)
        };
        let table = self.add(
            format!("{name}_{}", self.symbols.len()),
            Definition::Data(data),
        );
        self.confined.insert(table);
        table
    }

    pub fn find(&self, name: &str) -> Option<SymbolId> {
        self.by_name.get(name).copied()
    }

    pub fn symbol_count(&self) -> usize {
        self.symbols.len()
    }

    pub fn ids(&self) -> impl Iterator<Item = SymbolId> + use<> {
        (0..self.symbols.len()).map(SymbolId::new)
    }

    pub fn data(&self, id: SymbolId) -> Option<&Data> {
        match &self[id].definition {
            Definition::Data(data) => Some(data),
            _ => None,
        }
    }

    pub fn data_mut(&mut self, id: SymbolId) -> Option<&mut Data> {
        match &mut self[id].definition {
            Definition::Data(data) => Some(data),
            _ => None,
        }
    }

    /// The items of a section, or none.
    pub fn code(&self, id: SymbolId) -> &[Item] {
        match &self[id].definition {
            Definition::Code(items) => items,
            _ => &[],
        }
    }

    /// Likewise, and leaves it empty.
    pub fn take_code(&mut self, id: SymbolId) -> Vec<Item> {
        match &mut self[id].definition {
            Definition::Code(items) => std::mem::take(items),
            _ => Vec::new(),
        }
    }

    /// The name as a Rust programmer knows it.
    pub fn display_name(&self, id: SymbolId) -> String {
        demangle(&self[id].name)
    }

    pub fn line(&self, location: Location) -> Option<&SourceLine> {
        let line = self.lines.get(location.index().checked_sub(1)?);
        line.filter(|it| it.line != 0)
    }

    /// What a panic at this location means.
    pub fn cause(&self, location: Location) -> Option<Cause> {
        self.lines.get(location.index().checked_sub(1)?)?.cause
    }

    /// The same line, or none, as the place of a panic with this cause.
    pub fn with_cause(&mut self, location: Location, cause: Cause) -> Location {
        let line = self.line(location).cloned().unwrap_or_default();
        self.lines.push(SourceLine {
            cause: Some(cause),
            ..line
        });
        Location::new(self.lines.len())
    }

    /// The symbols that the definition of `id` mentions.
    pub fn references(&self, id: SymbolId) -> Vec<SymbolId> {
        match &self[id].definition {
            Definition::Code(items) => items.iter().filter_map(Item::symbol).collect(),
            Definition::Data(Data {
                contents: Contents::Bytes(_, addresses),
                ..
            }) => addresses
                .iter()
                .filter_map(|(_, address)| address.symbol())
                .collect(),
            Definition::Label { section } => vec![*section],
            Definition::Alias(expression) => expression.symbol().into_iter().collect(),
            Definition::Difference(a, b) => vec![*a, *b],
            Definition::Undefined | Definition::Function | Definition::Data(_) => Vec::new(),
        }
    }
}

pub fn demangle(name: &str) -> String {
    format!("{:#}", rustc_demangle::demangle(name))
}

impl std::ops::Index<SymbolId> for Module {
    type Output = Symbol;

    fn index(&self, id: SymbolId) -> &Symbol {
        &self.symbols[id.index()]
    }
}

impl std::ops::IndexMut<SymbolId> for Module {
    fn index_mut(&mut self, id: SymbolId) -> &mut Symbol {
        &mut self.symbols[id.index()]
    }
}
