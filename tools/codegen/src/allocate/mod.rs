//! Gives variables and locals their addresses.
//!
//! There are no stack frames. The call graph says which functions can be active together, and all
//! others share memory. The zero page goes to what is used most.

mod frames;
mod zero_page;

use std::collections::BTreeMap;

use rustc_hash::FxHashMap;

use crate::byte::place;
use crate::byte::variables::{Variable, Variables};
use crate::error::Result;
use crate::ir::calls::CallGraph;
use crate::ir::{Header, SymbolId, Value};
use crate::machine::layout::Chunk;
use crate::machine::{Base, Expression, Instruction, Item, Mnemonic::*, Mode};
use crate::module::{Data, Definition, Home, Module};
use crate::select::Crossings;
use crate::support;
use crate::tradeoff::Tradeoff;

pub use c64_memory::ZERO_PAGE;

/// A function whose instructions are chosen.
pub struct Unit {
    pub header: Header,
    /// What the chunks were selected from.
    pub source: crate::byte::Function,
    pub chunks: Vec<Chunk>,
    pub variables: Variables,
    pub crossings: Crossings,
    pub parameters: Vec<Variable>,
    pub calls: f32,
    /// How many of those may come in a row.
    pub burst: f32,
}

impl Unit {
    /// The addresses that its IR gives as numbers.
    pub fn named_addresses(&self) -> impl Iterator<Item = u16> {
        let source = &self.source;
        let inside = source.instructions().map(|it| place(Some(it.op), &it.args));
        let at_exits = source.blocks.iter().map(|it| place(None, &it.exit.args));
        (inside.chain(at_exits).flatten()).filter_map(|[low, high, index]| {
            let address = source.fixed_address(low, high)?;
            let address = address.plus(source.as_integer(index)? as u16);
            (address.base == Base::Zero).then_some(address.offset)
        })
    }
}

/// Something that needs an address. Functions go by their number in the call graph.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
enum Tenant {
    Variable(usize, Variable),
    Local(usize, SymbolId),
    Static(SymbolId),
}

#[derive(Clone, Copy, Default)]
struct Demand {
    /// What the zero page would save.
    worth: f32,
    /// It is the low half of a pointer that is used as one.
    pointer: bool,
}

/// What the linker and the checker need to know.
#[derive(Default)]
pub struct Allocation {
    /// The statics that are in the zero page.
    pub zero_page: BTreeMap<SymbolId, u16>,
    pub zero_page_used: usize,
    /// What each local was before it became an address.
    pub locals: BTreeMap<SymbolId, Data>,
    /// For each function, the addresses of those of its parameters that have one.
    pub parameters: Vec<Vec<Option<Expression>>>,
}

pub fn run(
    module: &mut Module,
    graph: &CallGraph,
    units: &mut [Unit],
    terms: Tradeoff,
) -> Result<Allocation> {
    let demands = demands(module, graph, units, terms);
    let (fast, zero_page_used) = zero_page::assign(module, graph, units, &demands)?;
    let rest = demands
        .keys()
        .copied()
        .filter(|tenant| !fast.contains_key(tenant));
    let mut addresses = frames::assign(module, graph, units, rest)?;
    addresses.extend(
        fast.iter()
            .map(|(&tenant, &address)| (tenant, Expression::number(address))),
    );

    let mut locals = BTreeMap::new();
    for (tenant, &address) in &addresses {
        if let Tenant::Local(_, symbol) = *tenant {
            locals.extend(module.data(symbol).map(|data| (symbol, data.clone())));
            module[symbol].definition = Definition::Alias(address);
        }
    }
    for index in 0..units.len() {
        let mut chunks = std::mem::take(&mut units[index].chunks);
        let address = |tenant| addresses[&tenant];
        for item in chunks.iter_mut().flat_map(|chunk| &mut chunk.items) {
            let Item::Code(instruction, _) = item else {
                continue;
            };
            match tenant(module, graph, units, index, instruction.operand) {
                Some(Tenant::Variable(_, low))
                    if instruction.mode == Mode::IndirectY
                        && address(Tenant::Variable(index, low)).base != Base::Zero => {}
                Some(variable @ Tenant::Variable(..)) => instruction.operand = address(variable),
                _ => {}
            }
        }
        for chunk in &mut chunks {
            chunk.items = chunk
                .items
                .iter()
                .flat_map(|&item| {
                    through_spare(module, &units[index], item, |v| {
                        address(Tenant::Variable(index, v))
                    })
                })
                .collect();
        }
        units[index].chunks = chunks;
    }
    let statics = fast
        .into_iter()
        .filter_map(|(tenant, address)| match tenant {
            Tenant::Static(symbol) => Some((symbol, address)),
            _ => None,
        });
    let parameters = units.iter().enumerate().map(|(index, unit)| {
        let address = |&variable| addresses.get(&Tenant::Variable(index, variable)).copied();
        unit.parameters.iter().map(address).collect()
    });
    Ok(Allocation {
        locals,
        parameters: parameters.collect(),
        zero_page: statics.collect(),
        zero_page_used,
    })
}

/// Reaches through a pointer that the zero page had no room for.
fn through_spare(
    module: &mut Module,
    unit: &Unit,
    item: Item,
    address: impl Fn(Variable) -> Expression,
) -> Vec<Item> {
    let Item::Code(
        instruction @ Instruction {
            operand:
                Expression {
                    base: Base::Slot(low),
                    ..
                },
            ..
        },
        location,
    ) = item
    else {
        return vec![item];
    };
    let (low, spare) = (
        Value::new(low as usize),
        Expression::from(support::spare_pointer(module, unit.header.context)),
    );
    let code = [
        Instruction::implied(Php),
        Instruction::implied(Pha),
        Instruction::absolute(Lda, address(low)),
        Instruction::absolute(Sta, spare),
        Instruction::absolute(Lda, address(unit.variables.pairs[&low])),
        Instruction::absolute(Sta, spare.plus(1)),
        Instruction::implied(Pla),
        Instruction::implied(Plp),
        Instruction {
            operand: spare,
            ..instruction
        },
    ];
    code.map(|instruction| Item::Code(instruction, location))
        .into()
}

/// What an operand in function `index` refers to.
fn tenant(
    module: &Module,
    graph: &CallGraph,
    units: &[Unit],
    index: usize,
    operand: Expression,
) -> Option<Tenant> {
    match operand.base {
        Base::Slot(variable) => Some(Tenant::Variable(index, Value::new(variable as usize))),
        Base::Parameter(callee) => {
            let callee = graph.index_of(callee)?;
            Some(Tenant::Variable(
                callee,
                units[callee].parameters[usize::from(operand.offset)],
            ))
        }
        Base::Symbol(symbol) => match module.data(symbol)?.home {
            Home::Frame(owner) => Some(Tenant::Local(graph.index_of(owner)?, symbol)),
            _ => Some(Tenant::Static(symbol)),
        },
        _ => None,
    }
}

fn demands(
    module: &Module,
    graph: &CallGraph,
    units: &[Unit],
    terms: Tradeoff,
) -> BTreeMap<Tenant, Demand> {
    let mut demands: BTreeMap<Tenant, Demand> = BTreeMap::new();
    let mut routines: FxHashMap<SymbolId, f32> = FxHashMap::default();
    for (index, unit) in units.iter().enumerate() {
        for chunk in &unit.chunks {
            let (byte, cycle) = terms.prices(chunk.heat * unit.calls);
            for item in &chunk.items {
                let (Item::Code(instruction, _) | Item::Verbatim(instruction, _)) = item else {
                    continue;
                };
                if let (Jsr, Some(routine)) = (instruction.mnemonic, instruction.operand.symbol()) {
                    *routines.entry(routine).or_default() += cycle;
                }
                let Some(tenant) = tenant(module, graph, units, index, instruction.operand) else {
                    continue;
                };
                let demand = demands.entry(tenant).or_default();
                demand.worth += match instruction.mode {
                    Mode::Absolute | Mode::IndirectY => byte + cycle,
                    Mode::AbsoluteX => byte,
                    _ => 0.0,
                };
                if let (Mode::IndirectY, Tenant::Variable(_, low)) = (instruction.mode, tenant) {
                    demand.pointer = true;
                    demands
                        .entry(Tenant::Variable(index, unit.variables.pairs[&low]))
                        .or_default();
                }
            }
        }
    }
    // A table of constants may be all that names a local.
    for table in module.ids().filter(|&id| module.data(id).is_some()) {
        let named = module.references(table).into_iter();
        let named = named.filter_map(|it| tenant(module, graph, units, 0, it.into()));
        let locals = named.filter(|it| matches!(it, Tenant::Local(..)));
        locals.for_each(|it| _ = demands.entry(it).or_default());
    }
    // The compiler's routines loop over the transfer area.
    let mut routines: Vec<_> = routines.into_iter().collect();
    routines.sort_by_key(|&(routine, _)| routine);
    for (routine, calls) in routines {
        for symbol in module
            .references(routine)
            .into_iter()
            .flat_map(|section| module.references(section))
        {
            if module
                .data(symbol)
                .is_some_and(|data| data.home == Home::Anywhere)
            {
                demands.entry(Tenant::Static(symbol)).or_default().worth += 2.0 + 4.0 * calls;
            }
        }
    }
    for symbol in module.ids().filter(|&id| {
        module
            .data(id)
            .is_some_and(|data| data.home == Home::ZeroPage)
    }) {
        demands.entry(Tenant::Static(symbol)).or_default();
    }
    demands
}
