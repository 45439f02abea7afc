//! Converts assets/wagers.

use std::error::Error;
use std::path::{Path, PathBuf};

use c64_assets::{Colour, bitmap, font, music, pack, picture, sprites, table};
use c64_engine::memory_map::{BITMAP_END, FONT, shape};
use wagers_common::limits::HAND_BYTES;
use wagers_common::{hands, question_file};

/// The sprite shapes that chips.png and the page of rules take. The cards have the room of the rest.
const SHAPES: u16 = 11;

fn asset(name: &str) -> String {
    format!("../../assets/wagers/{name}")
}

fn main() -> Result<(), Box<dyn Error>> {
    let out = PathBuf::from(std::env::var("OUT_DIR")?);
    println!("cargo::rerun-if-changed={}", asset(""));
    table::build("hands", || questions(&out));

    picture(asset("title.png")).build();
    let letters = font(asset("font.png")).hires().scale(1);
    letters.background(Colour::Black).at(FONT).build();
    let chips = sprites(asset("chips.png")).multicolour();
    (chips.shared(Colour::Black, Colour::White).at(shape(0))).build();
    music::build(asset("sound.music"));

    let felt = bitmap(asset("table.png"))
        .hires()
        .part()
        .scale(1)
        .convert()?;
    let packed = pack(felt.cells(), felt.screen(), &vec![0; felt.screen().len()])?;
    // Each narrow letter is kept in both halves of its cell, so that drawing it needs no shift.
    let narrow = glyphs("narrow.png")?
        .into_iter()
        .take(usize::from(b'Z' - b' ' + 1));
    let narrow: Vec<_> = narrow.map(|it| it.map(|line| line | line >> 4)).collect();
    let tiles = glyphs("tiles.png")?;
    let code = format!(
        "pub static TABLE: c64_graphics::Picture = c64_graphics::Picture::new(&{packed:?}).hires();\n\
         pub static NARROW: [[u8; 8]; {}] = {narrow:?};\n\
         {}pub static TILES: [[u8; 8]; {}] = {tiles:?};\n",
        narrow.len(),
        section("placed", BITMAP_END - 8 * tiles.len() as u16),
        tiles.len(),
    );
    table::build("felt", || Ok(code));
    Ok(())
}

fn glyphs(name: &str) -> Result<Vec<[u8; 8]>, c64_assets::Error> {
    let sheet = font(asset(name)).hires().scale(1).background(Colour::Black);
    Ok(sheet.convert()?.characters().to_vec())
}

fn section(kind: &str, address: u16) -> String {
    format!("#[cfg_attr(target_arch = \"avr\", unsafe(link_section = \".{kind}.{address:x}\"))]\n")
}

/// Writes the files for the disk into `out/disk`, and returns the code of the built-in hands.
fn questions(out: &Path) -> Result<String, table::Error> {
    let (table, questions) = question_file::read(asset("questions.csv"))?;
    let spare_hand = shape(63) + 64 - HAND_BYTES;
    let room = usize::from(spare_hand - shape(SHAPES));
    let packed = hands::pack(&questions, room).map_err(|cause| table.error(cause))?;

    let disk = out.join("disk");
    _ = std::fs::remove_dir_all(&disk);
    let write = |(name, bytes): &(String, Vec<u8>)| {
        std::fs::create_dir_all(&disk)?;
        std::fs::write(disk.join(format!("{name}.seq")), bytes)
    };
    (packed.files.iter().try_for_each(write))
        .map_err(|cause| table.error(format!("cannot write {}: {cause}", disk.display())))?;

    Ok(format!(
        "pub const HANDS: u8 = {};\n\
         pub const FINGERPRINT: [u8; 2] = {:?};\n\
         pub const STARTS: [u16; {}] = {:?};\n\
         {}pub static CARDS: c64_engine::Stowed<{}> = c64_engine::Stowed::new(&{:?});\n\
         {}pub static SPARE_HAND: c64_engine::Stowed<{HAND_BYTES}> = c64_engine::Stowed::new(&[]);\n",
        packed.hands,
        packed.fingerprint,
        packed.starts.len(),
        packed.starts,
        section("placed", shape(SHAPES)),
        packed.built_in.len(),
        packed.built_in,
        section("reserved", spare_hand),
    ))
}
