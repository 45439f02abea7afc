//! Converts assets/wagers.

use std::error::Error;
use std::path::{Path, PathBuf};

use c64_assets::{Colour, bitmap, music, pack, picture, shapes, stow, table, text_font};
use wagers_common::limits::HAND_BYTES;
use wagers_common::{hands, question_file};

fn asset(name: &str) -> String {
    format!("../../assets/wagers/{name}")
}

fn main() -> Result<(), Box<dyn Error>> {
    let out = PathBuf::from(std::env::var("OUT_DIR")?);
    println!("cargo::rerun-if-changed={}", asset(""));

    picture(asset("title.png")).build();
    text_font(asset("font.png")).build();
    let chips = shapes(asset("chips.png")).multicolour();
    chips.shared(Colour::Black, Colour::White).build();
    music::build(asset("sound.music"));
    table::build("hands", || questions(&out));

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
         pub static TILES: [[u8; 8]; {}] = {tiles:?};\n",
        narrow.len(),
        tiles.len(),
    );
    table::build("felt", || Ok(code));
    Ok(())
}

fn glyphs(name: &str) -> Result<Vec<[u8; 8]>, c64_assets::Error> {
    Ok(text_font(asset(name)).convert()?.characters().to_vec())
}

/// Writes the files for the disk into `out/disk`, and returns the code of the built-in hands.
fn questions(out: &Path) -> Result<String, table::Error> {
    let (table, questions) = question_file::read(asset("questions.csv"))?;
    let spare_hand = stow::space("SPARE_HAND", HAND_BYTES.into());
    let packed = hands::pack(&questions, stow::bytes_left()).map_err(|cause| table.error(cause))?;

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
         {spare_hand}{}",
        packed.hands,
        packed.fingerprint,
        packed.starts.len(),
        packed.starts,
        stow::bytes("CARDS", &packed.built_in),
    ))
}
