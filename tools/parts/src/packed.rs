//! A linked program with its parts packed, and its form on each medium.

use std::collections::BTreeMap;

use c64_graphics::part::{self, Source};
use c64_graphics::picture::Picture;
use c64_media::{Cartridge, DiskFile, PacedFile};
use c64_memory::video::{BITMAP, DRAWN_SHAPES, ROW_BYTES};
use c64_memory::{Region, medium};
use c64_symbols::{MOVES, Symbols};

use crate::moves::{self, offset};
use crate::part::Part;
use crate::store::{self, Store};
use crate::{Declared, Error, Kind, Medium, Need, Plan};

const LABEL: &str = "c64_parts_label";
/// If this is linked, the program has a picture that is no part, and whose height is not known.
const PICTURE_UNPACKER: &str = "c64_unpack";
/// If this is, it opens an arena, which takes as much of the bitmap as the tallest picture.
const ARENA: &str = "c64_arena";
/// If this is, it draws sprite shapes in the end of the bitmap.
const DRAWS_SHAPES: &str = "c64_draws_shapes";
/// So much of a program's name leaves room for a plus and two letters.
const LONGEST_STEM: usize = 13;

/// What a back end makes of [marked](crate::mark) IR.
#[derive(Clone, Debug)]
pub struct Linked {
    /// The resident program, from its load address on.
    pub prg: Vec<u8>,
    /// Those of the parts too.
    pub symbols: Symbols,
    /// By number, each part's address and bytes.
    pub parts: BTreeMap<u8, (u16, Vec<u8>)>,
    /// The memory that the linker has left.
    pub room: Region,
}

/// A program whose parts are ready for any medium. Its symbols are the same on all.
#[derive(Clone, Debug)]
pub struct Packed {
    prg: Vec<u8>,
    symbols: Symbols,
    pub(crate) parts: Vec<Part>,
    /// With the needed parts in it, as far as they fit.
    pub(crate) store: Store,
    /// Empty, and without what the loader takes.
    store_on_disk: Store,
    /// The code of each medium's file system, if the program uses files and leaves room for it.
    pub(crate) systems: Vec<(Medium, Vec<u8>)>,
    leaves_room: bool,
    header: [u8; 5],
    stem: String,
}

impl Packed {
    /// `name` is the program's, and begins the names of its files.
    pub fn new(name: &str, plan: &Plan, mut linked: Linked) -> Result<Self, Error> {
        let (mut fingerprint, mut parts) = (crc32fast::Hasher::new(), Vec::new());
        fingerprint.update(&linked.prg);
        let mut systems = Vec::new();
        for declared in &plan.0 {
            if let Kind::System(medium) = declared.kind
                && let Some((_, code)) = linked.parts.remove(&declared.number)
            {
                systems.push((medium, code));
            }
        }
        // The back end has dropped the entry of a part that nothing asks for.
        let is_wanted = |it: &&Declared| {
            !matches!(it.kind, Kind::System(_)) && linked.symbols.find(&it.symbol()).is_some()
        };
        for declared in plan.0.iter().filter(is_wanted) {
            // It may also have found that a scene is never entered.
            let (address, bytes) = linked
                .parts
                .remove(&declared.number)
                .unwrap_or((BITMAP.start, vec![0]));
            fingerprint.update(&bytes);
            parts.push(Part::new(declared.clone(), address, &bytes));
        }
        for own in &mut linked.symbols.parts {
            own.name
                .clone_from(&plan.0[usize::from(own.number) - 1].name);
        }
        let bitmap = spare_bitmap(&parts, &linked.symbols)?;
        let mut room_on_disk = linked.room.clone();
        let fits = |(_, code): &(Medium, Vec<u8>)| code.len() <= medium::FILE_SYSTEM.len();
        let leaves_room =
            crate::leaves_room(&linked.room, &linked.symbols) && systems.iter().all(fits);
        match leaves_room {
            true => room_on_disk.end = room_on_disk.end.min(medium::WHOLE.start),
            false => systems.clear(),
        }
        let store_on_disk = Store::new(room_on_disk, bitmap.clone(), &linked.symbols);
        let mut store = Store::new(linked.room, bitmap, &linked.symbols);
        leave_out_extras(&mut parts, &store);
        let mut needed = Vec::from_iter(parts.iter_mut().filter(|it| it.declared.is_in_lone()));
        // Taken all together they leave the smallest gaps. One at a time shows which have no room.
        let mut all = store.take(needed.iter().flat_map(|it| it.sizes()));
        for part in &mut needed {
            part.slots = match &mut all {
                Some(slots) => Some(slots.drain(..part.sizes().count()).collect()),
                None => store.take(part.sizes()),
            };
        }
        let [a, b, c, d] = fingerprint.finalize().to_le_bytes();
        let letter = |it: char| {
            if it.is_ascii_alphanumeric() {
                it.to_ascii_uppercase()
            } else {
                '-'
            }
        };
        Ok(Self {
            prg: linked.prg,
            symbols: linked.symbols,
            parts,
            store,
            store_on_disk,
            systems,
            leaves_room,
            header: [part::VERSION, a, b, c, d],
            stem: name
                .chars()
                .take(LONGEST_STEM)
                .map(letter)
                .chain(['+'])
                .collect(),
        })
    }

    /// Those of the resident program and of each part.
    pub fn symbols(&self) -> &Symbols {
        &self.symbols
    }

    /// Whether the program [leaves room](crate::leaves_room), and its file systems fit in that.
    pub fn leaves_room(&self) -> bool {
        self.leaves_room
    }

    /// Whether the program has no parts but the engine's own file systems.
    pub fn is_empty(&self) -> bool {
        self.parts.is_empty()
    }

    /// The picture that the program begins with, if it names one.
    pub fn first_picture(&self) -> Option<c64_media::Picture> {
        let part = self.parts.iter().find(|it| it.declared.is_first)?;
        Some(c64_media::Picture {
            part: part.declared.number,
            tables: std::array::from_fn(|table| part.tables[table].0.clone()),
        })
    }

    /// Whether any part is optional, and so is not in the [lone](Self::lone) program.
    pub fn has_optional_parts(&self) -> bool {
        self.parts.iter().any(|it| !it.declared.is_in_lone())
    }

    /// Whether the [lone](Self::lone) program has had to leave out its extra parts.
    pub fn lacks_extra_parts(&self) -> bool {
        (self.parts.iter()).any(|it| it.declared.need == Need::LeftOut)
    }

    /// The .prg that has all needed parts in it, or `None` if they do not fit.
    pub fn lone(&self) -> Option<Vec<u8>> {
        let mut memory = vec![0; 0x1_0000];
        for part in self.parts.iter().filter(|it| it.declared.is_in_lone()) {
            let slots = part.slots.as_ref()?;
            for ((&slot, block), size) in slots.iter().zip(part.blocks(slots)).zip(part.sizes()) {
                memory[slot.into()..][..size].copy_from_slice(&block[..size]);
            }
        }
        let mut prg = self.resident(|part| match &part.slots {
            Some(slots) => (Source::Ram, slots[0]),
            None => (Source::Nothing, 0),
        });
        let run = |it: Region| (it.start, memory[it.start.into()..it.end.into()].to_vec());
        self.move_into_place(&mut prg, self.store.used().map(run).collect());
        Some(prg)
    }

    fn move_into_place(&self, prg: &mut Vec<u8>, runs: Vec<(u16, Vec<u8>)>) {
        if let Some(table) = self.symbols.find(MOVES) {
            moves::add(prg, table.address, runs);
        }
    }

    fn with_system(&self, mut prg: Vec<u8>, medium: Medium) -> Vec<u8> {
        let own = self.systems.iter().filter(|it| it.0 == medium);
        let runs = own.map(|(_, code)| (medium::FILE_SYSTEM.start, code.clone()));
        self.move_into_place(&mut prg, runs.collect());
        prg
    }

    /// The .prg for a disk, and a file for each part.
    pub fn on_disk(&self) -> (Vec<u8>, Vec<PacedFile>) {
        let (mut store, mut files) = (self.store_on_disk.clone(), Vec::new());
        let prg = self.resident(|part| {
            let is_kept = part.declared.is_in_lone();
            let slots = is_kept.then(|| store.take(part.sizes())).flatten();
            let letters = part.letters().map(char::from);
            let blocks = part.blocks(slots.as_deref().unwrap_or(&[]));
            files.push(PacedFile {
                file: DiskFile {
                    name: self.stem.chars().chain(letters).collect(),
                    is_program: false,
                    bytes: [&self.header[..], &blocks.concat()].concat(),
                },
                work: part.work_by_sector(self.header.len()),
            });
            (Source::Disk, slots.map_or(0, |it| it[0]))
        });
        (self.with_system(prg, Medium::Disk), files)
    }

    /// The .prg for a cartridge, to which it adds its parts.
    pub fn on_cartridge(&self, cartridge: &mut Cartridge, with_optional: bool) -> Vec<u8> {
        let prg = self.resident(|part| {
            if part.declared.need == Need::Optional && !with_optional {
                return (Source::Nothing, 0);
            }
            let tables = part
                .tables
                .iter()
                .map(|(bytes, then)| (&bytes[..], *then as u8));
            (
                Source::Cartridge,
                cartridge.add_data(&Vec::from_iter(tables)),
            )
        });
        self.with_system(prg, Medium::Cartridge)
    }

    /// The program, with the place of each part's first block written in.
    fn resident(&self, mut first_block: impl FnMut(&Part) -> (Source, u16)) -> Vec<u8> {
        let mut prg = self.prg.clone();
        let mut write = |symbol: &str, bytes: &[u8]| {
            if let Some(symbol) = self.symbols.find(symbol) {
                prg[offset(symbol.address)..][..bytes.len()].copy_from_slice(bytes);
            }
        };
        write(
            LABEL,
            &[&self.header[..], b"0:", self.stem.as_bytes()].concat(),
        );
        for part in &self.parts {
            let (source, first) = first_block(part);
            let place = match part.declared.kind {
                Kind::Scene | Kind::Text => part.address,
                _ => part.size as u16,
            };
            let head = [part.declared.number, source as u8];
            let entry = [
                part.letters(),
                head,
                first.to_le_bytes(),
                place.to_le_bytes(),
            ];
            write(&part.declared.symbol(), entry.as_flattened());
        }
        prg
    }
}

/// Leaves out the extra parts, if only that gives the program a lone form.
fn leave_out_extras(parts: &mut [Part], store: &Store) {
    let fits = |needs: &[Need]| {
        let kept = parts.iter().filter(|it| needs.contains(&it.declared.need));
        store.clone().take(kept.flat_map(Part::sizes)).is_some()
    };
    if !fits(&[Need::Needed, Need::Extra]) && fits(&[Need::Needed]) {
        let extras = parts
            .iter_mut()
            .filter(|it| it.declared.need == Need::Extra);
        extras.for_each(|it| it.declared.need = Need::LeftOut);
    }
}

/// The end of the bitmap that no picture, no scene and no drawn shape uses.
fn spare_bitmap(parts: &[Part], symbols: &Symbols) -> Result<Region, Error> {
    let end = symbols
        .find(DRAWS_SHAPES)
        .map_or(BITMAP.end, |_| DRAWN_SHAPES.start);
    let in_bitmap = store::fixed(symbols).filter(|it| it.end > BITMAP.start);
    let room = usize::from(
        in_bitmap
            .fold(end, |end, it| end.min(it.start))
            .saturating_sub(BITMAP.start),
    );
    let tallest = usize::from(Picture::MOST_ROWS) * usize::from(ROW_BYTES);
    let taker = symbols.find(PICTURE_UNPACKER).or(symbols.find(ARENA));
    let mut used = taker.map_or(0, |_| tallest);
    for part in parts {
        let Declared { kind, name, .. } = &part.declared;
        let advice = match kind {
            Kind::Text => "split it, or make it a `part`",
            Kind::Picture => "something else is placed there",
            _ => continue,
        };
        if part.size > room {
            return Err(Error(format!(
                "the part `{name}` needs {} bytes of the bitmap, which has {room} for it; {advice}",
                part.size
            )));
        }
        used = used.max(part.size);
    }
    Ok(BITMAP.start + used as u16..end)
}

#[cfg(test)]
mod tests {
    use c64_symbols::Symbol;

    use super::*;

    fn rules() -> Declared {
        Declared {
            number: 1,
            name: "Rules".into(),
            kind: Kind::Text,
            need: Need::Needed,
            is_first: false,
        }
    }

    /// With a text scene of `size` bytes, and these symbols.
    fn spare(size: usize, symbols: &[(&str, u16, u16)]) -> Result<Region, Error> {
        let symbol = |&(name, address, size): &(&str, u16, u16)| Symbol {
            name: name.into(),
            address,
            size,
            kind: c64_symbols::Kind::Data,
        };
        let symbols = Symbols::new(symbols.iter().map(symbol).collect(), Vec::new());
        spare_bitmap(
            &[Part::new(rules(), BITMAP.start, &vec![0; size])],
            &symbols,
        )
    }

    #[test]
    fn a_lone_program_has_all_of_its_extras_or_none() {
        let part = |need| {
            let declared = Declared { need, ..rules() };
            Part::new(declared, 0, &Vec::from_iter(0..100))
        };
        let size = part(Need::Needed).sizes().sum::<usize>() as u16;
        let everywhere = Symbol {
            name: "SHAPES".into(),
            address: 0xC000,
            size: 0x3FFF,
            kind: c64_symbols::Kind::Data,
        };
        let symbols = Symbols::new(vec![everywhere], Vec::new());
        for (room, are_left_out) in [(3 * size, false), (3 * size - 1, true), (size - 1, false)] {
            let mut parts = [Need::Needed, Need::Extra, Need::Extra].map(part);
            leave_out_extras(&mut parts, &Store::new(0..room, 0..0, &symbols));
            let left_out = parts.map(|it| !it.declared.is_in_lone());
            assert_eq!(left_out, [false, are_left_out, are_left_out], "{room}");
        }
    }

    #[test]
    fn nothing_in_the_bitmap_overlaps() {
        let (shapes, pictures) = ((DRAWS_SHAPES, 0x900, 1), (PICTURE_UNPACKER, 0xA00, 1));
        assert_eq!(spare(0x100, &[]), Ok(0xE100..0xFF40));
        assert_eq!(spare(0x100, &[shapes]), Ok(0xE100..0xFCC0));
        assert_eq!(spare(0x100, &[pictures]), Ok(0xFCC0..0xFF40));
        assert_eq!(spare(0x100, &[(ARENA, 0xA00, 1)]), Ok(0xFCC0..0xFF40));
        for (size, symbol, room) in [(7361, shapes, 7360), (0x1001, ("TITLE", 0xF000, 9), 0x1000)] {
            let error = spare(size, &[symbol]).unwrap_err().to_string();
            assert!(error.contains(&format!(
                "`Rules` needs {size} bytes of the bitmap, which has {room}"
            )));
        }
    }
}
