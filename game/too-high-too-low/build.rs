use c64_assets::{Colour, font, music, picture, sprites};
use c64_engine::memory_map::{BITMAP_END, FONT, shape};

fn main() {
    let asset = |name| format!("../../assets/too-high-too-low/{name}");

    picture(asset("title.png")).packed_below(BITMAP_END).build();
    picture(asset("parlour.png")).build();
    let letters = |name| font(asset(name)).hires().scale(1).background(Colour::Black);
    letters("font.png").at(FONT).build();
    letters("chalk.png").plain().build();

    let darts = sprites(asset("darts.png")).multicolour();
    (darts.shared(Colour::Black, Colour::White).at(shape(0))).build();
    sprites(asset("sparkle.png")).hires().at(shape(18)).build();
    sprites(asset("cursors.png")).hires().at(shape(26)).build();

    music::build(asset("sound.music"));
}
