use c64_assets::{music, picture, shapes, text_font};

fn main() {
    let asset = |name| format!("../../assets/menu/{name}");

    picture(asset("wall.png")).build();
    text_font(asset("font.png")).build();

    let hires = |name| shapes(asset(name)).hires().scale(1);
    hires("lamps.png").build();
    hires("hand.png").build();
    hires("glint.png").build();

    music::build(asset("sound.music"));
}
