use c64_assets::{Colour, music, picture, shapes, text_font};

fn main() {
    let asset = |name| format!("../../assets/too-high-too-low/{name}");

    picture(asset("title.png")).build();
    picture(asset("parlour.png")).build();
    text_font(asset("font.png")).build();
    text_font(asset("chalk.png")).plain().build();

    let darts = shapes(asset("darts.png")).multicolour();
    darts.shared(Colour::Black, Colour::White).build();
    shapes(asset("sparkle.png")).hires().build();
    shapes(asset("cursors.png")).hires().build();

    music::build(asset("sound.music"));
}
