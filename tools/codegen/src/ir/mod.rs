//! Functions in SSA form with block parameters, generic over their operations.
//!
//! The word phase and the byte phase share this shape, and with it every analysis in this folder.

mod builder;
pub mod calls;
mod cfg;
pub mod cleanup;
mod frequency;
mod liveness;
mod numbering;
mod print;
pub mod repair;
pub mod verify;

use rustc_hash::FxHashMap;
use smallvec::SmallVec;

pub use builder::{Builder, Definitions, rewrite};
pub use cfg::Cfg;
pub use frequency::{Frequencies, TRIPS};
pub use liveness::Liveness;
pub use numbering::{Folder, Numbering, renumber};

macro_rules! identifier {
    ($(#[$doc:meta])* $name:ident, $prefix:literal) => {
        $(#[$doc])*
        #[derive(Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
        pub struct $name(u32);

        impl $name {
            pub const fn new(index: usize) -> Self {
                Self(index as u32)
            }

            pub const fn index(self) -> usize {
                self.0 as usize
            }
        }

        impl std::fmt::Debug for $name {
            fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
                write!(f, "{}{}", $prefix, self.0)
            }
        }
    };
}

identifier!(
    /// A constant, a block's parameter or an instruction's result.
    Value, "v"
);
identifier!(BlockId, "b");
identifier!(SymbolId, "@");
identifier!(
    /// A source line in the module's table. The default is "unknown".
    Location, "line"
);

/// The block whose parameters are the function's. Nothing jumps to it.
pub const ENTRY: BlockId = BlockId::new(0);

pub type Values = SmallVec<[Value; 4]>;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Constant {
    /// Zero-extended from its width.
    Integer(u128),
    /// A symbol plus an offset.
    Address(SymbolId, u16),
    Low(SymbolId, u16),
    High(SymbolId, u16),
    /// Any bits will do.
    Undefined,
}

/// What the shared passes need to know of an operation.
pub trait Operation: Clone + std::fmt::Debug {
    const COPY: Self;
    /// Whether tidying leaves the block where the ways into a loop meet.
    const KEEPS_ENTRIES: bool = false;

    /// Whether it must run even if its results are unused.
    fn has_effects(&self) -> bool;

    fn callee(&self) -> Option<Callee>;
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Callee {
    Direct(SymbolId),
    /// Any function whose address is taken and whose [`Header::signature`] is this.
    Indirect(u64),
}

#[derive(Clone)]
pub struct Instruction<O> {
    pub op: O,
    pub args: Values,
    pub results: Values,
    pub location: Location,
}

#[derive(Clone, PartialEq)]
pub struct Edge {
    pub target: BlockId,
    pub args: Vec<Value>,
    pub unlikely: bool,
}

/// What a branch asks of its arguments. The first edge is taken if the answer is yes.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Test {
    /// The one-bit value, or in the byte phase the carry, is 1.
    Set,
    /// Two bytes are equal.
    Equal,
    /// Bit 7 of a byte is 1.
    Negative,
}

#[derive(Clone, Debug, Default, PartialEq)]
pub enum ExitKind {
    Jump,
    Branch(Test),
    /// One edge for each of these values, then the default.
    Switch(Vec<u128>),
    /// For each value of a byte from 0, the number of the edge to take.
    Table(Vec<usize>),
    Return,
    Panic,
    #[default]
    Unreachable,
}

#[derive(Clone, Default)]
pub struct Exit {
    pub kind: ExitKind,
    pub args: Values,
    pub edges: Vec<Edge>,
    pub location: Location,
}

#[derive(Clone)]
pub struct Block<O> {
    pub parameters: Vec<Value>,
    pub instructions: Vec<Instruction<O>>,
    pub exit: Exit,
    /// For a loop's header, an estimate of how often it runs each time that the loop is entered.
    pub trips: Option<f32>,
}

/// What is known of a function apart from its body.
#[derive(Clone, Debug, Default)]
pub struct Header {
    pub symbol: SymbolId,
    /// The widths of its results, in bits.
    pub results: Vec<u16>,
    /// A hash of the widths of its parameters, which pairs it with indirect calls.
    pub signature: u64,
    /// The thread of control that runs it: 0 is `main`, and each handler has another.
    pub context: usize,
    pub interrupt: bool,
    /// Something other than a direct call may enter it.
    pub address_taken: bool,
    pub recursive: bool,
    /// Calls of it stay calls: the source says so, or other modules could name it.
    pub stays: bool,
    /// The parameters that point to what nothing changes during a call.
    pub steady: Vec<Value>,
}

#[derive(Clone)]
pub struct Function<O> {
    pub header: Header,
    pub blocks: Vec<Block<O>>,
    values: Vec<(u16, Option<Constant>)>,
    constants: FxHashMap<(u16, Constant), Value>,
}

/// All ones in the low `width` bits.
pub fn mask(width: u16) -> u128 {
    u128::MAX >> (128 - width)
}

/// How many bytes a number needs.
pub fn bytes_for(number: u128) -> usize {
    (128 - number.leading_zeros() as usize).div_ceil(8)
}

/// `bits` read as a two's complement number of `width` bits.
pub fn signed(bits: u128, width: u16) -> i128 {
    (bits << (128 - width)) as i128 >> (128 - width)
}

impl Header {
    /// Whether its callers cannot write to its own variables, because they do not know which
    /// function they call or because it may be running already.
    pub fn has_fixed_convention(&self) -> bool {
        self.address_taken || self.recursive
    }
}

impl Edge {
    pub fn to(target: BlockId, args: &[Value]) -> Self {
        Self {
            target,
            args: args.to_vec(),
            unlikely: false,
        }
    }
}

impl Exit {
    pub fn jump(edge: Edge, location: Location) -> Self {
        Self {
            kind: ExitKind::Jump,
            args: Values::new(),
            edges: vec![edge],
            location,
        }
    }

    /// Turns a choice of edges into a jump along one.
    pub fn take_edge(&mut self, index: usize) {
        *self = Self::jump(self.edges.swap_remove(index), self.location);
    }

    pub fn uses(&self) -> impl Iterator<Item = Value> {
        self.args
            .iter()
            .chain(self.edges.iter().flat_map(|edge| &edge.args))
            .copied()
    }

    pub fn uses_mut(&mut self) -> impl Iterator<Item = &mut Value> {
        self.args
            .iter_mut()
            .chain(self.edges.iter_mut().flat_map(|edge| &mut edge.args))
    }
}

impl<O> Block<O> {
    pub fn uses(&self) -> impl Iterator<Item = Value> {
        let args = self
            .instructions
            .iter()
            .flat_map(|instruction| &instruction.args);
        args.copied().chain(self.exit.uses())
    }

    pub fn uses_mut(&mut self) -> impl Iterator<Item = &mut Value> {
        let args = self
            .instructions
            .iter_mut()
            .flat_map(|instruction| &mut instruction.args);
        args.chain(self.exit.uses_mut())
    }

    /// A copy in which these values have their new names.
    pub fn renamed(&self, names: &FxHashMap<Value, Value>) -> Self
    where
        O: Clone,
    {
        let mut copy = self.clone();
        let rename = |value: &mut Value| *value = names.get(value).copied().unwrap_or(*value);
        copy.uses_mut().for_each(rename);
        copy.parameters.iter_mut().for_each(rename);
        let results = copy
            .instructions
            .iter_mut()
            .flat_map(|each| &mut each.results);
        results.for_each(rename);
        copy
    }

    pub fn definitions(&self) -> impl Iterator<Item = Value> {
        let results = self
            .instructions
            .iter()
            .flat_map(|instruction| &instruction.results);
        self.parameters.iter().chain(results).copied()
    }
}

impl<O> Function<O> {
    /// A function with an empty entry block.
    pub fn new(header: Header) -> Self {
        let mut function = Self {
            header,
            blocks: Vec::new(),
            values: Vec::new(),
            constants: Default::default(),
        };
        function.new_block(&[]);
        function
    }

    pub fn new_block(&mut self, parameter_widths: &[u16]) -> BlockId {
        let parameters = parameter_widths
            .iter()
            .map(|&width| self.new_value(width))
            .collect();
        self.blocks.push(Block {
            parameters,
            instructions: Vec::new(),
            exit: Exit::default(),
            trips: None,
        });
        BlockId::new(self.blocks.len() - 1)
    }

    pub fn new_value(&mut self, width: u16) -> Value {
        self.values.push((width, None));
        Value::new(self.values.len() - 1)
    }

    /// Equal constants are the same value.
    pub fn intern(&mut self, width: u16, constant: Constant) -> Value {
        *self.constants.entry((width, constant)).or_insert_with(|| {
            self.values.push((width, Some(constant)));
            Value::new(self.values.len() - 1)
        })
    }

    pub fn integer(&mut self, width: u16, bits: u128) -> Value {
        self.intern(width, Constant::Integer(bits & mask(width)))
    }

    pub fn width(&self, value: Value) -> u16 {
        self.values[value.index()].0
    }

    pub fn constant(&self, value: Value) -> Option<Constant> {
        self.values[value.index()].1
    }

    pub fn is_constant(&self, value: Value) -> bool {
        self.constant(value).is_some()
    }

    pub fn as_integer(&self, value: Value) -> Option<u128> {
        match self.constant(value)? {
            Constant::Integer(bits) => Some(bits),
            _ => None,
        }
    }

    pub fn value_count(&self) -> usize {
        self.values.len()
    }

    pub fn block_ids(&self) -> impl Iterator<Item = BlockId> + use<O> {
        (0..self.blocks.len()).map(BlockId::new)
    }

    pub fn instructions(&self) -> impl Iterator<Item = &Instruction<O>> {
        self.blocks.iter().flat_map(|block| &block.instructions)
    }

    /// How many blocks, parameters and instructions it has.
    pub fn size(&self) -> usize {
        let size = |block: &Block<O>| 1 + block.parameters.len() + block.instructions.len();
        self.blocks.iter().map(size).sum()
    }

    /// How often each value is used.
    pub fn use_counts(&self) -> Vec<u32> {
        let mut counts = vec![0; self.values.len()];
        for value in self.blocks.iter().flat_map(Block::uses) {
            counts[value.index()] += 1;
        }
        counts
    }

    /// The block that defines each value; the entry for constants.
    pub fn defining_blocks(&self) -> Vec<BlockId> {
        let mut blocks = vec![ENTRY; self.values.len()];
        for id in self.block_ids() {
            self[id]
                .definitions()
                .for_each(|value| blocks[value.index()] = id);
        }
        blocks
    }

    /// The symbols whose addresses it uses as values.
    pub fn addresses(&self) -> impl Iterator<Item = SymbolId> {
        self.blocks
            .iter()
            .flat_map(Block::uses)
            .filter_map(|value| match self.constant(value)? {
                Constant::Address(symbol, _)
                | Constant::Low(symbol, _)
                | Constant::High(symbol, _) => Some(symbol),
                _ => None,
            })
    }

    /// Returns whether there was anything to replace.
    pub fn substitute(&mut self, substitution: &Substitution) -> bool {
        if !substitution.is_empty() {
            for value in self.blocks.iter_mut().flat_map(Block::uses_mut) {
                *value = substitution.resolve(*value);
            }
        }
        !substitution.is_empty()
    }
}

impl<O> std::ops::Index<BlockId> for Function<O> {
    type Output = Block<O>;

    fn index(&self, id: BlockId) -> &Block<O> {
        &self.blocks[id.index()]
    }
}

impl<O> std::ops::IndexMut<BlockId> for Function<O> {
    fn index_mut(&mut self, id: BlockId) -> &mut Block<O> {
        &mut self.blocks[id.index()]
    }
}

/// Values to be replaced by others, which may be replaced in turn.
#[derive(Default)]
pub struct Substitution(FxHashMap<Value, Value>);

impl Substitution {
    pub fn insert(&mut self, from: Value, to: Value) {
        let to = self.resolve(to);
        if from != to {
            self.0.insert(from, to);
        }
    }

    pub fn resolve(&self, mut value: Value) -> Value {
        while let Some(&next) = self.0.get(&value) {
            value = next;
        }
        value
    }

    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }
}
