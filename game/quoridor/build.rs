use c64_assets::{Colour, font, music, picture, sprites};
use c64_engine::memory_map::{FONT, shape};

fn main() {
    let asset = |name| format!("../../assets/quoridor/{name}");

    picture(asset("title.png")).build();
    let font = font(asset("font.png")).multicolour().scale(1);
    let font = font.shared(Colour::Brown, Colour::Orange);
    font.background(Colour::Black).at(FONT).build();
    let pieces = sprites(asset("pieces.png")).hires().scale(1);
    pieces.at(shape(0)).build();
    music::build(asset("sound.music"));
}
