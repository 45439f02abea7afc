//! Sprites.

use c64_assets::Colour::*;
use c64_assets::{SpriteSheet, sprites};

use crate::art::{Art, Dice, refusal};

fn attributes(sheet: &SpriteSheet) -> Vec<u8> {
    sheet.sprites().iter().map(|sprite| sprite[63]).collect()
}

#[test]
fn a_hires_sprite_is_rows_of_three_bytes_and_its_colour() {
    let mut art = Art::drawn(24, 21, None, &["7.......7.7"]);
    art.set(23, 20, Yellow);
    let mut expected = [0; 64];
    (expected[0], expected[1], expected[62], expected[63]) = (0x80, 0xA0, 1, 7);
    assert_eq!(art.through(sprites("a.png")).bytes(), expected);
}

#[test]
fn multicolour_pairs_are_shared_own_and_shared() {
    let art = Art::drawn(24, 21, None, &["..992211"]);
    let sheet = art.through(sprites("a.png").shared(Brown, White));
    assert_eq!(
        (sheet.sprites()[0][0], attributes(&sheet)),
        (0b00_01_10_11, vec![0x82])
    );
}

#[test]
fn multicolour_is_chosen_only_when_needed() {
    let wide = Art::drawn(48, 21, None, &["11..11..................22"]);
    assert_eq!(attributes(&wide.through(sprites("a.png"))), [1, 2]);
    assert!(
        attributes(&wide.through(sprites("a.png").multicolour()))
            .iter()
            .all(|byte| byte & 0x80 != 0)
    );
    let mixed = Art::drawn(48, 21, None, &["112222..................5.5"]);
    assert_eq!(attributes(&mixed.through(sprites("a.png"))), [0x82, 5]);
    refusal(
        sprites("a.png").hires(),
        &mixed.png(),
        &["sprite 0", "white and red"],
    );
    refusal(
        sprites("a.png").multicolour(),
        &mixed.png(),
        &["sprite 1", "double-wide"],
    );
}

#[test]
fn the_commonest_colour_is_the_sprites_own() {
    for (row, own) in [("112222225555", 0x82), ("222211", 0x82)] {
        assert_eq!(
            attributes(&Art::drawn(24, 21, None, &[row]).through(sprites("a.png"))),
            [own]
        );
    }
}

#[test]
fn the_shared_colours_suit_the_whole_sheet() {
    let art = Art::noise((96, 63), (24, 21), 2, 1, |dice| {
        vec![None, Some(Brown), Some(LightGrey), dice.colour()]
    });
    let mut shared = art.through(sprites("a.png")).shared();
    shared.sort();
    assert_eq!(shared, [Brown, LightGrey]);
}

/// Each sprite's first byte is its place in the sheet, row by row.
fn numbered(columns: usize, rows: usize) -> Art {
    Art::new(columns * 24, rows * 21, |x, y| {
        let number = y / 21 * columns + x / 24;
        (y % 21 == 0 && x % 24 < 8 && number << (x % 24) & 0x80 != 0).then_some(White)
    })
}

#[test]
fn a_sheet_goes_row_by_row_and_a_figure_keeps_together() {
    let order = |sheet: &SpriteSheet| {
        sheet
            .sprites()
            .iter()
            .map(|sprite| sprite[0])
            .collect::<Vec<_>>()
    };
    assert_eq!(
        order(&numbered(4, 2).through(sprites("a.png"))),
        [0, 1, 2, 3, 4, 5, 6, 7]
    );
    let figures = numbered(4, 2).through(sprites("a.png").frame(48, 42));
    assert_eq!(order(&figures), [0, 1, 4, 5, 2, 3, 6, 7]);
    assert_eq!((figures.frames(), figures.size()), (2, (2, 2)));
}

#[test]
fn a_small_frame_takes_nothing_of_its_neighbour() {
    let art = Art::drawn(32, 16, None, &["1..............12"]);
    let sheet = art.through(sprites("a.png").frame(16, 16));
    assert_eq!(
        [&sheet.sprites()[0][..3], &sheet.sprites()[1][..3]],
        [[0x80, 1, 0], [0x80, 0, 0]]
    );
}

#[test]
fn an_opaque_sheet_has_its_backdrop_taken_out() {
    let figure = Art::drawn(24, 21, None, &["", "..0022", "..2200"]);
    for backdrop in [Blue, White, LightGrey] {
        assert_eq!(
            figure.on(backdrop).through(sprites("a.png")).bytes(),
            figure.through(sprites("a.png")).bytes()
        );
    }
    let outline = Art::new(24, 21, |x, y| {
        Some(if x % 23 == 0 || y % 20 == 0 {
            White
        } else {
            Black
        })
    });
    assert_eq!(
        outline.through(sprites("a.png")).bytes()[3..6],
        [0x80, 0, 1]
    );
    assert_eq!(
        outline.through(sprites("a.png").background(White)).bytes()[3..6],
        [0x7F, 0xFF, 0xFE]
    );
    assert_eq!(
        Art::plain(24, 21, Red).through(sprites("a.png")).bytes()[..63],
        [0xFF; 63]
    );
    assert_eq!(
        Art::plain(24, 21, Black).through(sprites("a.png")).bytes()[..63],
        [0; 63]
    );
}

#[test]
fn an_overlay_adds_one_colour_in_single_pixels() {
    let mut art = Art::noise((48, 42), (24, 21), 2, 1, |dice| {
        vec![
            None,
            Some(Brown),
            Some(White),
            Some(dice.pick(&[Red, Cyan])),
        ]
    });
    let mut dice = Dice(2);
    (0..400).for_each(|_| art.set(dice.below(48), dice.below(42), Black));
    refusal(sprites("a.png"), &art.png(), &["4 places", "`overlay`"]);

    let sheet = art.through(sprites("a.png").overlay());
    assert_eq!(
        (sheet.sprites().len(), sheet.layers(), sheet.frames()),
        (8, 2, 4)
    );
    for pair in attributes(&sheet).chunks(2) {
        assert_eq!((pair[0] & 0xF0, pair[1]), (0x90, Black as u8));
    }
    assert_eq!(
        art.through(sprites("a.png").overlay_colour(Black)).bytes(),
        sheet.bytes()
    );
    refusal(
        sprites("a.png").overlay_colour(White),
        &art.png(),
        &["sprite 0"],
    );
}

#[test]
fn two_hires_layers_need_no_multicolour() {
    let art = Art::drawn(48, 21, None, &["1.2.121"]);
    assert!(
        attributes(&art.through(sprites("a.png").overlay()))
            .iter()
            .all(|byte| byte & 0x80 == 0)
    );
}

#[test]
fn a_clash_names_the_sprite_and_its_colours() {
    let art = Art::drawn(48, 21, None, &["112233..................11223344"]);
    refusal(
        sprites("a.png"),
        &art.png(),
        &[
            "1 place:",
            "sprite 1 at pixel 24,0 has white, red, cyan and purple",
        ],
    );
}

#[test]
fn more_sprites_than_memory_holds_are_refused() {
    refusal(
        sprites("a.png").frame(1, 1),
        &Art::plain(41, 25, Red).png(),
        &["1025 sprites"],
    );
}
