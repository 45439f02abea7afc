//! Converts the gallery's pictures, which are noise that uses every colour each mode allows.

use c64_assets::{bitmap, charset, font, sprites};

fn main() {
    bitmap("pictures/hires-bitmap.png")
        .at(0xE000)
        .screen_at(0xC400)
        .build();
    bitmap("pictures/multicolour-bitmap.png")
        .at(0xA000)
        .screen_at(0x8C00)
        .build();
    bitmap("pictures/bitmap-part.png").part().plain().build();
    charset("pictures/hires-charset.png").at(0xD800).build();
    charset("pictures/multicolour-charset.png").plain().build();
    font("pictures/font.png").build();
    sprites("pictures/hires-sprites.png").at(0xD000).build();
    sprites("pictures/multicolour-sprites.png").build();
    sprites("pictures/overlaid-sprites.png")
        .overlay()
        .plain()
        .build();
    sprites("pictures/figures.png")
        .frame(40, 30)
        .plain()
        .build();
    sprites("pictures/mixed-sprites.png").plain().build();
}
