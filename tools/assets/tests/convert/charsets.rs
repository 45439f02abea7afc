//! Character sets.

use c64_assets::Colour::{self, *};
use c64_assets::{charset, font};

use crate::art::{Art, refusal};

#[test]
fn equal_shapes_share_a_character_whatever_their_colour() {
    let art = Art::drawn(32, 8, Some(Black), &["10100000000000002020000000000005"]);
    let set = art.through(charset("a.png"));
    assert_eq!(
        set.characters()
            .iter()
            .map(|character| character[0])
            .collect::<Vec<_>>(),
        [0xA0, 0, 1]
    );
    assert_eq!(
        (set.map(), set.colours()),
        (&[0, 1, 0, 2][..], &[1, 1, 2, 5][..])
    );
    assert_eq!(set.bytes().len(), 24);
}

#[test]
fn a_font_keeps_its_order_and_its_duplicates() {
    let mut art = Art::plain(16, 16, Black);
    art.set(8, 0, White);
    art.set(15, 9, White);
    let set = art.through(font("a.png"));
    assert_eq!(
        set.characters(),
        [
            [0; 8],
            [0x80, 0, 0, 0, 0, 0, 0, 0],
            [0; 8],
            [0, 1, 0, 0, 0, 0, 0, 0]
        ]
    );
    assert_eq!(set.map(), [0, 1, 2, 3]);
}

#[test]
fn ink_is_set_bits_on_black_on_white_and_on_nothing() {
    let ink = Art::drawn(8, 8, None, &["", ".0000", ".0"]);
    let white_ink = Art::new(8, 8, |x, y| ink.at(x, y).map(|_| White));
    for art in [
        ink.on(White),
        white_ink.on(Black),
        white_ink.on(Blue),
        white_ink,
        ink,
    ] {
        assert_eq!(
            font("a.png").convert_bytes(&art.png()).unwrap().bytes(),
            [0, 0x78, 0x40, 0, 0, 0, 0, 0]
        );
    }
}

#[test]
fn multicolour_text_mixes_with_hires_cells() {
    let art = Art::drawn(24, 8, Some(Blue), &["6699aa1166aa995562626666"]);
    let set = art.through(charset("a.png").shared(Brown, LightRed));
    let rows: Vec<_> = set
        .characters()
        .iter()
        .map(|character| character[0])
        .collect();
    assert_eq!(rows, [0b00_01_10_11, 0b00_10_01_11, 0b0101_0000]);
    assert_eq!(
        (set.colours(), set.background()),
        (&[8 | 1, 8 | 5, 2][..], Blue)
    );
}

#[test]
fn the_three_common_colours_are_found() {
    for (seed, common) in (0..).zip([
        [Grey, Brown, LightRed],
        [Black, LightBlue, White],
        [Red, Cyan, Orange],
    ]) {
        let art = Art::noise((128, 64), (8, 8), 2, seed, |dice| {
            common
                .into_iter()
                .chain([dice.pick(&Colour::ALL[..8])])
                .map(Some)
                .collect()
        });
        assert!(art.through(charset("a.png")).is_multicolour());
    }
}

#[test]
fn a_multicolour_cell_has_only_the_first_eight_colours_for_its_own() {
    let art = Art::drawn(8, 8, Some(LightBlue), &["99aabb"]);
    refusal(
        charset("a.png"),
        &art.png(),
        &[
            "cell 0,0",
            "brown, light red, dark grey and light blue",
            "first eight",
        ],
    );
}

#[test]
fn a_set_holds_256_characters() {
    let numbered = |cells: usize| {
        Art::new(cells * 8, 8, |x, y| {
            Some(if y < 2 && (x / 8) >> (x % 8 + 8 * y) & 1 == 1 {
                White
            } else {
                Black
            })
        })
    };
    assert_eq!(
        numbered(256).through(charset("a.png")).characters().len(),
        256
    );
    refusal(
        charset("a.png"),
        &numbered(257).png(),
        &["257 different characters", "256"],
    );
    refusal(
        font("a.png"),
        &Art::plain(257 * 8, 8, Black).png(),
        &["257 characters"],
    );
}
