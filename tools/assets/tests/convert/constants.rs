//! The generated Rust. The gallery in `vice.rs` compiles it and shows it.

use c64_assets::Colour::*;
use c64_assets::{Asset, Conversion, bitmap, charset, picture, sprites};

use crate::art::Art;

fn code<A: Asset>(conversion: Conversion<A>, art: &Art) -> Result<String, String> {
    conversion
        .convert_bytes(&art.png())
        .unwrap()
        .rust()
        .map_err(|error| error.to_string())
}

#[test]
fn the_type_says_where_the_data_lies() {
    let sheet = Art::hires_sheet(1);
    let cases = [
        (
            sprites("a.png"),
            "SPRITES: ::c64_graphics::Aligned<::c64_graphics::Sprites<4>> =",
        ),
        (
            sprites("a.png").plain(),
            "SPRITES: ::c64_graphics::Sprites<4> =",
        ),
        (
            sprites("a.png").at(0xD040),
            "Placed<::c64_graphics::Sprites<4>, 0xd040> =",
        ),
        (
            sprites("a.png").at(0xD040),
            "link_section = \".placed.d040\"",
        ),
    ];
    for (conversion, expected) in cases {
        assert!(
            code(conversion, &sheet).unwrap().contains(expected),
            "no {expected}"
        );
    }
}

#[test]
fn an_address_that_the_vic_cannot_use_is_refused() {
    let (sheet, screen) = (Art::hires_sheet(1), Art::plain(320, 200, Black));
    let cases = [
        (
            code(sprites("a.png").at(0xC020), &sheet),
            "multiple of $0040",
        ),
        (code(sprites("a.png").at(0xBFC0), &sheet), "banks"),
        (code(sprites("a.png").at(0xFF00), &sheet), "vectors"),
        (
            code(bitmap("a.png").at(0xD000), &screen),
            "multiple of $2000",
        ),
        (
            code(bitmap("a.png").at(0x8000), &screen),
            "character ROM at $9000-$9FFF",
        ),
        (
            code(bitmap("a.png").screen_at(0xC200), &screen),
            "SCREEN cannot be at $C200-$C5E7",
        ),
        (
            code(bitmap("a.png").at(0xE000).screen_at(0x8C00), &screen),
            "same bank",
        ),
        (
            code(charset("a.png").at(0x1800), &screen),
            "character ROM at $1000-$1FFF",
        ),
    ];
    for (result, expected) in cases {
        let error = result.unwrap_err();
        assert!(
            error.starts_with("a.png: ") && error.contains(expected),
            "no {expected:?} in: {error}"
        );
    }
}

#[test]
fn a_picture_is_packed_if_the_engine_can_show_it() {
    let convert = |width, height| code(picture("a.png").scale(1), &Art::plain(width, height, Red));
    assert!(convert(320, 184).unwrap().contains("static PICTURE"));
    for (width, height) in [(320, 192), (640, 8)] {
        let error = convert(width, height).unwrap_err();
        assert!(error.contains("320 pixels wide and at most 184"), "{error}");
    }
}

#[test]
fn data_too_large_for_a_static_is_refused() {
    let error = code(sprites("a.png").frame(1, 1), &Art::plain(32, 16, Red)).unwrap_err();
    assert!(error.contains("32768 bytes"), "{error}");
}
