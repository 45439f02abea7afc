//! The greatest that each byte of each object ever holds, in no order of time.

use rustc_hash::{FxHashMap, FxHashSet};

use super::places::{Extent, Places, common_step};
use crate::ir::SymbolId;
use crate::machine::Part;
use crate::module::{Contents, Data, Home, Module};

const LARGEST_OBJECT: u16 = 0x4000;
/// A byte that has been raised this often is given up.
const MOST_GUESSES: u8 = 4;

#[derive(Clone, Copy, Default)]
struct Cell {
    /// Of what it starts with and what has been stored.
    greatest: u8,
    /// What loads are taken to give, which runs ahead of that so that the analysis ends.
    assumed: u8,
    guesses: u8,
    is_read: bool,
}

pub struct Memory<'m> {
    module: &'m Module,
    /// An object of which nothing is known has no cells.
    objects: FxHashMap<SymbolId, Vec<Cell>>,
    /// Those that may hold more than before.
    pub grown: FxHashSet<SymbolId>,
}

fn initial(data: &Data) -> Vec<Cell> {
    let is_ours = matches!(data.home, Home::Anywhere | Home::Frame(_));
    if !is_ours || data.size > LARGEST_OBJECT {
        return Vec::new();
    }
    let holding = |byte| Cell {
        greatest: byte,
        assumed: byte,
        ..Cell::default()
    };
    let Contents::Bytes(bytes, addresses) = &data.contents else {
        return vec![holding(0); data.size.into()];
    };
    let mut cells: Vec<Cell> = bytes.iter().copied().map(holding).collect();
    for &(at, address) in addresses {
        let size = 1 + usize::from(address.part == Part::Whole);
        cells[at.into()..][..size].fill(holding(u8::MAX));
    }
    cells
}

fn bytes(size: usize, byte: impl Fn(usize) -> u8) -> [u8; 2] {
    [0, 1].map(|it| if it < size { byte(it) } else { 0 })
}

/// The low byte's bound is used only by itself: beside a tag it may be unset, and so be anything.
fn as_number([low, high]: [u8; 2]) -> u16 {
    u16::from_le_bytes([if high == 0 { low } else { u8::MAX }, high])
}

impl<'m> Memory<'m> {
    pub fn new(module: &'m Module) -> Self {
        let cells = |symbol| Some((symbol, initial(module.data(symbol)?)));
        let mut memory = Self {
            module,
            objects: module.ids().filter_map(cells).collect(),
            grown: FxHashSet::default(),
        };
        let named = module.ids().flat_map(|it| module.references(it));
        (named.chain(crate::reader::named_by_assembly(module)))
            .chain(module.kept.iter().copied())
            .for_each(|it| memory.expose(it));
        memory
    }

    pub fn expose(&mut self, symbol: SymbolId) {
        if let Some(cells) = self.objects.get_mut(&symbol)
            && !cells.is_empty()
            && self.module.data(symbol).is_some_and(|it| !it.read_only)
        {
            cells.clear();
            self.grown.insert(symbol);
        }
    }

    pub fn expose_all(&mut self, places: &Places) {
        places.symbols().for_each(|it| self.expose(it));
    }

    /// The cells so far past these places, or `None` for those that are not followed.
    fn cells(&self, places: &Places, byte: usize) -> impl Iterator<Item = Option<Cell>> {
        let followed = places.rows.iter().flat_map(move |row| {
            let cells = self.objects.get(&row.symbol).map_or(&[][..], Vec::as_slice);
            let starts = row.within(cells.len(), byte + 1);
            let unknown = cells.is_empty().then_some(None);
            starts.map(move |it| Some(cells[it + byte])).chain(unknown)
        });
        places.is_open.then_some(None).into_iter().chain(followed)
    }

    fn change(&mut self, places: &Places, byte: usize, mut grows: impl FnMut(&mut Cell) -> bool) {
        for row in &places.rows {
            let Some(cells) = self.objects.get_mut(&row.symbol) else {
                continue;
            };
            let starts = row.within(cells.len(), byte + 1);
            if starts.fold(false, |grew, it| grows(&mut cells[it + byte]) | grew) {
                self.grown.insert(row.symbol);
            }
        }
    }

    fn most(&self, places: &Places, byte: usize, of: fn(Cell) -> u8) -> u8 {
        let mut each = self.cells(places, byte).map(|it| it.map_or(u8::MAX, of));
        let most = each.try_fold(0, |all, it| (it < u8::MAX).then(|| it.max(all)));
        most.unwrap_or(u8::MAX)
    }

    /// Of the byte so far past any of these places.
    pub fn greatest(&self, places: &Places, byte: usize) -> u8 {
        self.most(places, byte, |it| it.greatest)
    }

    /// Of a number of one byte or two.
    pub fn greatest_bytes(&self, places: &Places, size: usize) -> [u8; 2] {
        bytes(size, |byte| self.greatest(places, byte))
    }

    pub fn greatest_number(&self, places: &Places, size: usize) -> u16 {
        as_number(self.greatest_bytes(places, size))
    }

    pub fn assumed_number(&self, places: &Places, size: usize) -> u16 {
        as_number(bytes(size, |byte| self.most(places, byte, |it| it.assumed)))
    }

    /// `guess` is where a byte that has to grow may come to rest.
    pub fn store(&mut self, places: &Places, byte: usize, greatest: u8, guess: Option<u8>) {
        self.change(places, byte, |cell| {
            let grows = greatest > cell.greatest;
            cell.greatest = cell.greatest.max(greatest);
            if greatest > cell.assumed {
                cell.guesses += u8::from(guess.is_some());
                let guess = guess.unwrap_or(greatest).max(greatest);
                cell.assumed = if cell.guesses > MOST_GUESSES {
                    u8::MAX
                } else {
                    guess
                };
            }
            grows
        });
    }

    /// Each byte may come from any that is as far into an element.
    pub fn copy(&mut self, to: &Extent, from: &Extent) {
        let rows = to.starts.rows.iter().chain(&from.starts.rows);
        let steps = rows.map(|it| it.step).chain([to.step, from.step]);
        let period = match steps.fold(0, common_step) {
            0 => to.size,
            step => step as usize,
        };
        for byte in 0..period.min(to.size) {
            let [to, from] = [to, from].map(|it| it.every(self.module, byte, period));
            self.store(&to, 0, self.greatest(&from, 0), None);
        }
    }

    pub fn note_read(&mut self, places: &Places, size: usize) {
        let all = places.spread(self.module, [0, size.max(1) as i64 - 1, 1], false);
        self.change(&all, 0, |cell| !std::mem::replace(&mut cell.is_read, true));
    }

    pub fn is_unread(&self, places: &Places, byte: usize) -> bool {
        (self.cells(places, byte)).all(|it| it.is_some_and(|it| !it.is_read))
    }
}
