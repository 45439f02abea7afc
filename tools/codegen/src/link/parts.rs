//! Gives each part what only its entrances lead to.
//!
//! This is settled on the finished code, so routines that the back end has shared out or made go
//! where they are needed too.

use std::collections::BTreeMap;

use rustc_hash::{FxHashMap, FxHashSet};

use crate::allocate::Allocation;
use crate::ir::SymbolId;
use crate::machine::{Item, Mnemonic, Mode};
use crate::module::{Home, Module};

/// The part of each symbol that is in one.
#[derive(Default)]
pub struct Parts {
    owners: FxHashMap<SymbolId, u8>,
    /// By number. `None` is the window.
    pub addresses: BTreeMap<u8, Option<u16>>,
}

impl Parts {
    /// Of all code, only the `compiled` sections can move: assembly may change itself.
    pub fn new(
        module: &Module,
        allocation: &Allocation,
        compiled: &[SymbolId],
        main: SymbolId,
    ) -> Self {
        if module.entrances.is_empty() {
            return Self::default();
        }
        let mut movable: FxHashSet<_> = compiled.iter().copied().collect();
        for pointed_to in module.ids().flat_map(|id| addresses_in(module, id)) {
            movable.remove(&pointed_to);
        }
        movable.extend(module.confined.iter().filter(|&it| {
            let is_free =
                |data: &crate::module::Data| data.read_only && data.home == Home::Anywhere;
            module.data(*it).is_some_and(is_free) && !allocation.zero_page.contains_key(it)
        }));

        // `None` stands for the resident code, which also has whatever two parts reach.
        let mut owners = FxHashMap::<SymbolId, Option<u8>>::default();
        let roots = module.kept.iter().chain([&main]);
        let mut pending = Vec::from_iter(roots.map(|&root| (root, None)));
        while let Some((symbol, user)) = pending.pop() {
            let before = owners.get(&symbol).copied();
            let owner = match module.entrances.get(&symbol) {
                Some(entrance) => Some(entrance.part),
                None => {
                    user.filter(|_| movable.contains(&symbol) && before.is_none_or(|it| it == user))
                }
            };
            if before != Some(owner) {
                owners.insert(symbol, owner);
                pending.extend(module.references(symbol).into_iter().map(|it| (it, owner)));
            }
        }
        let entrances = module.entrances.iter();
        let entered = entrances.filter(|(symbol, _)| owners.contains_key(symbol));
        Self {
            addresses: entered.map(|(_, it)| (it.part, it.address)).collect(),
            owners: (owners.into_iter())
                .filter_map(|(symbol, owner)| Some((symbol, owner?)))
                .collect(),
        }
    }

    pub fn of(&self, symbol: SymbolId) -> Option<u8> {
        self.owners.get(&symbol).copied()
    }

    pub fn is_empty(&self) -> bool {
        self.addresses.is_empty()
    }

    /// Those of `symbols` that are in this part, or with `None` in none.
    pub fn select(&self, part: Option<u8>, symbols: &[SymbolId]) -> Vec<SymbolId> {
        let own = symbols.iter().filter(|&&it| self.of(it) == part);
        own.copied().collect()
    }
}

/// What a definition mentions other than to call it or to jump to it.
fn addresses_in(module: &Module, symbol: SymbolId) -> Vec<SymbolId> {
    let goes_there = |item: &&Item| {
        item.instruction().is_some_and(|it| {
            matches!(it.mnemonic, Mnemonic::Jsr | Mnemonic::Jmp) && it.mode != Mode::Indirect
        })
    };
    match module.code(symbol) {
        [] => module.references(symbol),
        items => (items.iter().filter(|it| !goes_there(it)))
            .filter_map(Item::symbol)
            .collect(),
    }
}
