//! The proof: each mode, built into a program and shown by VICE, equals its source picture.

use std::path::Path;

use c64_assets::{Colour, Palette};
use c64_harness::{Control, Machine, Program, Setup, Vice};
use c64_toolchain::Build;

use crate::art::Art;
use crate::files::read_png;

/// The gallery's pictures, in the order in which fire shows them.
const SLIDES: [&str; 11] = [
    "hires-bitmap",
    "multicolour-bitmap",
    "hires-charset",
    "multicolour-charset",
    "font",
    "bitmap-part",
    "hires-sprites",
    "multicolour-sprites",
    "overlaid-sprites",
    "figures",
    "mixed-sprites",
];
/// What the gallery shows around and behind a picture that is smaller than the screen.
const BACKDROP: Colour = Colour::Blue;

/// Reads a source without the converter, and lays it out as the gallery does.
fn source(path: &Path) -> Art {
    let (width, pixels) = read_png(&std::fs::read(path).unwrap());
    let palette = Palette::default();
    let art = Art::new(width, pixels.len() / width, |x, y| {
        let [red, green, blue, alpha] = pixels[y * width + x];
        let colour = Colour::ALL
            .into_iter()
            .find(|&colour| palette.rgb(colour) == [red, green, blue]);
        (alpha > 0).then(|| colour.expect("the gallery is in Colodore"))
    });
    let top = if path.ends_with("bitmap-part.png") {
        56
    } else {
        0
    };
    art.within((320, 200), (0, top), None).on(BACKDROP)
}

#[test]
fn every_mode_shows_its_source_pixel_for_pixel() -> Result<(), Box<dyn std::error::Error>> {
    let gallery = Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/gallery");
    let built = Build::manifest(&gallery).feature("c64").program()?;
    let program = Program::from_prg(built.prg)?.with_symbols(built.symbols);
    let mut c64 = Machine::start(&Vice::locate()?, &program, &Setup::default().random_ram(1))?;

    for (number, name) in (1..).zip(SLIDES) {
        let mut frames = 0;
        while c64.variable("SHOWN")? != [number] {
            assert!(frames < 300, "{name} was never shown");
            c64.frames(5)?;
            frames += 5;
        }
        c64.frames(2)?;
        let screen = c64.screen()?;
        let shown = Art::new(320, 200, |x, y| {
            screen.pixel(x as i32, y as i32).map(Colour::from_nibble)
        });
        source(&gallery.join(format!("pictures/{name}.png"))).assert_same(&shown, name);
        c64.press(Control::joystick(2, "fire")?)?;
    }
    Ok(())
}
