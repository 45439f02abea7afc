//! Hands out the zero page: first to what cannot do without it, then to what gains most.

use std::collections::BTreeMap;
use std::ops::Range;

use c64_memory::ZERO_PAGE;
use fixedbitset::FixedBitSet;
use rustc_hash::FxHashMap;

use super::{Demand, Tenant, Unit};
use crate::byte::variables::Variable;
use crate::error::{Error, Result};
use crate::ir::SymbolId;
use crate::ir::calls::CallGraph;
use crate::module::{Contents, Home, Module};
use crate::support;

const LARGEST_TENANT: u16 = 24;

type Addresses = FixedBitSet;

struct Landlord<'a> {
    units: &'a [Unit],
    /// For each function, itself and all that it may call; and the reverse.
    below: Vec<Vec<usize>>,
    above: Vec<Vec<usize>>,
    /// For each function, what it and its callees use, and what its callers keep during it.
    used_below: Vec<Addresses>,
    kept_above: Vec<Addresses>,
    by_context: Vec<Addresses>,
    statics: Addresses,
    /// Rivals in other functions.
    outside: FxHashMap<Tenant, Vec<Tenant>>,
    /// Those whose address it would pay to have too.
    partners: FxHashMap<Tenant, Vec<Tenant>>,
    assigned: FxHashMap<Tenant, u16>,
}

/// Returns the addresses, and how many bytes are taken.
pub fn assign(
    module: &mut Module,
    graph: &CallGraph,
    units: &[Unit],
    demands: &BTreeMap<Tenant, Demand>,
) -> Result<(FxHashMap<Tenant, u16>, usize)> {
    let mut demands = demands.clone();
    let mut spares_made = false;
    loop {
        let mut landlord = Landlord::new(graph, units);
        let all_pointers_fit = landlord.let_all(module, &demands)?;
        if all_pointers_fit || std::mem::replace(&mut spares_made, true) {
            landlord
                .by_context
                .iter()
                .for_each(|used| landlord.statics.union_with(used));
            return Ok((landlord.assigned, landlord.statics.count_ones(..)));
        }
        for unit in units {
            demands
                .entry(Tenant::Static(support::spare_pointer(
                    module,
                    unit.header.context,
                )))
                .or_default();
        }
    }
}

impl<'a> Landlord<'a> {
    fn new(graph: &CallGraph, units: &'a [Unit]) -> Self {
        let none = Addresses::with_capacity(256);
        let (mut below, mut above) = (vec![Vec::new(); units.len()], vec![Vec::new(); units.len()]);
        let [mut outside, mut partners] =
            [(); 2].map(|()| FxHashMap::<Tenant, Vec<Tenant>>::default());
        for (caller, unit) in units.iter().enumerate() {
            for (callee, _) in graph
                .reach(&[caller])
                .into_iter()
                .enumerate()
                .filter(|&(_, reached)| reached)
            {
                below[caller].push(callee);
                above[callee].push(caller);
            }
            let relate =
                |all: &mut FxHashMap<Tenant, Vec<Tenant>>,
                 &(variable, callee, number): &(Variable, SymbolId, u16)| {
                    let Some(callee) = graph.index_of(callee) else {
                        return;
                    };
                    let (ours, theirs) = (
                        Tenant::Variable(caller, variable),
                        Tenant::Variable(callee, units[callee].parameters[usize::from(number)]),
                    );
                    all.entry(ours).or_default().push(theirs);
                    all.entry(theirs).or_default().push(ours);
                };
            (unit.crossings.beside_parameter.iter()).for_each(|it| relate(&mut outside, it));
            (unit.crossings.passed.iter()).for_each(|it| relate(&mut partners, it));
            for &(from, to) in &unit.variables.copies {
                let [from, to] = [from, to].map(|it| Tenant::Variable(caller, it));
                partners.entry(from).or_default().push(to);
                partners.entry(to).or_default().push(from);
            }
        }
        let contexts = units
            .iter()
            .map(|unit| unit.header.context + 1)
            .max()
            .unwrap_or(1);
        Self {
            units,
            below,
            above,
            used_below: vec![none.clone(); units.len()],
            kept_above: vec![none.clone(); units.len()],
            by_context: vec![none.clone(); contexts],
            statics: none,
            outside,
            partners,
            assigned: FxHashMap::default(),
        }
    }

    /// Returns whether every pointer found room.
    fn let_all(&mut self, module: &Module, demands: &BTreeMap<Tenant, Demand>) -> Result<bool> {
        let mut queue = Vec::new();
        for (&tenant, demand) in demands {
            let (urgency, size, worth) = match tenant {
                Tenant::Variable(..) if demand.pointer => (1, 2, demand.worth),
                // Others can share a variable's address, so it costs less than a static's.
                Tenant::Variable(..) => (2, 1, 2.0 * demand.worth),
                Tenant::Local(_, symbol) | Tenant::Static(symbol) => {
                    let Some(data) = module.data(symbol) else {
                        continue;
                    };
                    let has_values = matches!(data.contents, Contents::Bytes(..));
                    let suits = !has_values && data.align == 1;
                    match data.home {
                        Home::ZeroPage if suits => (0, data.size, 0.0),
                        Home::ZeroPage => {
                            let problem = "is in the zero page, so it must start as zeroes and need no alignment".into();
                            return Err(Error::Link {
                                item: module.display_name(symbol),
                                problem,
                            });
                        }
                        Home::Anywhere | Home::Frame(_)
                            if suits
                                && demand.worth > 0.0
                                && (1..=LARGEST_TENANT).contains(&data.size) =>
                        {
                            (2, data.size, demand.worth / f32::from(data.size))
                        }
                        _ => continue,
                    }
                }
            };
            queue.push((urgency, worth, tenant, size));
        }
        queue.sort_by(|a, b| a.0.cmp(&b.0).then(b.1.total_cmp(&a.1)));
        let mut all_pointers_fit = true;
        for (urgency, _, tenant, size) in queue {
            match (tenant, urgency) {
                _ if self.assigned.contains_key(&tenant) => {}
                (Tenant::Variable(function, low), 1) => {
                    all_pointers_fit &= self.let_variables(
                        function,
                        &[low, self.units[function].variables.pairs[&low]],
                    );
                }
                (Tenant::Variable(function, variable), _) if !demands[&tenant].pointer => {
                    _ = self.let_variables(function, &[variable])
                }
                (Tenant::Variable(..), _) => {}
                (Tenant::Local(function, _), _) => self.let_local(function, tenant, size),
                (Tenant::Static(symbol), _) => {
                    if !self.let_static(tenant, size) && urgency == 0 {
                        let problem = format!(
                            "does not fit in the zero page, which has {} bytes for everything",
                            ZERO_PAGE.len()
                        );
                        return Err(Error::Link {
                            item: module.display_name(symbol),
                            problem,
                        });
                    }
                }
            }
        }
        Ok(all_pointers_fit)
    }

    /// What nothing in `function` may use.
    fn closed_to(&self, function: usize) -> Addresses {
        let mut closed = &self.statics | &self.kept_above[function];
        let others = self
            .by_context
            .iter()
            .enumerate()
            .filter(|&(context, _)| context != self.units[function].header.context);
        others.for_each(|(_, used)| closed.union_with(used));
        closed
    }

    fn survives(&self, function: usize, variable: Variable) -> &'a [usize] {
        self.units[function]
            .crossings
            .survives
            .get(&variable)
            .map_or(&[], Vec::as_slice)
    }

    /// Marks `addresses` as used by `function`, and kept during calls of `callees`.
    fn occupy(&mut self, function: usize, addresses: Range<usize>, callees: &[usize]) {
        self.by_context[self.units[function].header.context].insert_range(addresses.clone());
        self.above[function]
            .iter()
            .for_each(|&caller| self.used_below[caller].insert_range(addresses.clone()));
        for &reached in callees.iter().flat_map(|&callee| &self.below[callee]) {
            self.kept_above[reached].insert_range(addresses.clone());
        }
    }

    /// Finds consecutive addresses for `variables`.
    fn let_variables(&mut self, function: usize, variables: &[Variable]) -> bool {
        let closed_for = |&variable: &Variable| {
            let mut closed = self.closed_to(function);
            self.survives(function, variable)
                .iter()
                .for_each(|&callee| closed.union_with(&self.used_below[callee]));
            let inside = self.units[function].variables.rivals[variable.index()]
                .iter()
                .map(|&rival| Tenant::Variable(function, rival));
            let outside = self
                .outside
                .get(&Tenant::Variable(function, variable))
                .into_iter()
                .flatten()
                .copied();
            closed.extend(
                inside
                    .chain(outside)
                    .filter_map(|rival| self.assigned.get(&rival))
                    .map(|&address| usize::from(address)),
            );
            closed
        };
        let closed: Vec<Addresses> = variables.iter().map(closed_for).collect();
        let is_open = |&start: &usize| {
            closed
                .iter()
                .zip(start..)
                .all(|(closed, address)| !closed[address])
        };
        let mut wanted: Vec<usize> = Vec::new();
        for (offset, &variable) in variables.iter().enumerate() {
            let partners = self.partners.get(&Tenant::Variable(function, variable));
            let addresses = partners
                .into_iter()
                .flatten()
                .filter_map(|it| self.assigned.get(it));
            wanted.extend(addresses.map(|&it| usize::from(it) - offset));
        }
        wanted.sort_unstable();
        let all = starts(variables.len() as u16);
        let wanted = wanted
            .chunk_by(usize::eq)
            .filter(|it| all.contains(&it[0]) && is_open(&it[0]));
        let shared = wanted.max_by_key(|it| it.len()).map(|it| it[0]);
        let Some(start) = shared.or_else(|| all.clone().find(is_open)) else {
            return false;
        };
        for (&variable, address) in variables.iter().zip(start..) {
            self.assigned
                .insert(Tenant::Variable(function, variable), address as u16);
            self.occupy(
                function,
                address..address + 1,
                self.survives(function, variable),
            );
        }
        true
    }

    /// A local is taken to be live for all of its function.
    fn let_local(&mut self, function: usize, tenant: Tenant, size: u16) {
        let closed = &self.closed_to(function) | &self.used_below[function];
        if let Some(start) = starts(size)
            .find(|&start| !closed.contains_any_in_range(start..start + usize::from(size)))
        {
            self.assigned.insert(tenant, start as u16);
            self.occupy(function, start..start + usize::from(size), &[function]);
        }
    }

    /// Statics go at the top, so that one loop can clear them.
    fn let_static(&mut self, tenant: Tenant, size: u16) -> bool {
        let closed = self
            .by_context
            .iter()
            .fold(self.statics.clone(), |closed, used| &closed | used);
        let found = starts(size)
            .rfind(|&start| !closed.contains_any_in_range(start..start + usize::from(size)));
        if let Some(start) = found {
            self.assigned.insert(tenant, start as u16);
            self.statics.insert_range(start..start + usize::from(size));
        }
        found.is_some()
    }
}

fn starts(size: u16) -> Range<usize> {
    ZERO_PAGE.start.into()..usize::from(ZERO_PAGE.end + 1).saturating_sub(size.into())
}
