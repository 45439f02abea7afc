//! Lays out what the zero page had no room for. A function's frame starts after those of its callers.

use rustc_hash::FxHashMap;

use super::{Tenant, Unit};
use crate::error::{Error, Result};
use crate::ir::calls::CallGraph;
use crate::machine::Expression;
use crate::module::{Data, Definition, Home, Module};

pub fn assign(
    module: &mut Module,
    graph: &CallGraph,
    units: &[Unit],
    tenants: impl Iterator<Item = Tenant>,
) -> Result<FxHashMap<Tenant, Expression>> {
    let mut by_function = vec![Vec::new(); units.len()];
    for tenant in tenants {
        if let Tenant::Variable(function, _) | Tenant::Local(function, _) = tenant {
            by_function[function].push(tenant);
        }
    }
    let mut addresses = FxHashMap::default();
    let mut starts = vec![0u32; units.len()];
    for cycle in graph.cycles.iter().rev() {
        let mut end = cycle
            .iter()
            .map(|&function| starts[function])
            .max()
            .unwrap_or(0);
        for &function in cycle {
            let unit = &units[function];
            let area = module.intern(&format!("__frames_{}", unit.header.context));
            let mut align = 1;
            // Variables come before locals in the list.
            let (first, mut offsets) = (end, FxHashMap::default());
            for &tenant in &by_function[function] {
                let offset = match tenant {
                    Tenant::Variable(_, variable) => {
                        let taken: Vec<u32> = unit.variables.rivals[variable.index()]
                            .iter()
                            .filter_map(|rival| offsets.get(rival))
                            .copied()
                            .collect();
                        let offset = (first..end)
                            .find(|offset| !taken.contains(offset))
                            .unwrap_or(end);
                        offsets.insert(variable, offset);
                        end = end.max(offset + 1);
                        offset
                    }
                    Tenant::Local(_, symbol) | Tenant::Static(symbol) => {
                        let (size, wanted) = module
                            .data(symbol)
                            .map_or((0, 1), |data| (data.size, data.align));
                        let offset = end.next_multiple_of(wanted.into());
                        (end, align) = (offset + u32::from(size), align.max(wanted));
                        offset
                    }
                };
                addresses.insert(tenant, Expression::from(area).plus(offset as u16));
            }
            let size = u16::try_from(end).map_err(|_| Error::Link {
                item: module.display_name(unit.header.symbol),
                problem: format!(
                    "and its callers have {end} bytes of locals, more than the machine's memory"
                ),
            })?;
            let (old_size, old_align) = module
                .data(area)
                .map_or((0, 1), |data| (data.size, data.align));
            let data = Data {
                align: align.max(old_align),
                ..Data::unset(size.max(old_size), Home::OutsideZeroPage)
            };
            module[area].definition = Definition::Data(data);
        }
        for &callee in cycle.iter().flat_map(|&function| &graph.callees[function]) {
            starts[callee] = starts[callee].max(end);
        }
    }
    Ok(addresses)
}
