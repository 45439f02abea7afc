//! Recognising colours.

use c64_assets::Colour::{self, *};
use c64_assets::{Palette, bitmap, sprites};

use crate::art::{Art, Dice, refusal};
use crate::files::{Png, rgba_png};

#[test]
fn every_known_palette_is_recognised() {
    let art = Art::swatches();
    for palette in Palette::names().filter_map(Palette::named) {
        let converted = art.expect_from(
            &art.png_in(|colour| palette.rgb(colour)),
            bitmap("a.png").part(),
        );
        assert_eq!(
            (converted.palette(), converted.notes()),
            (&palette, &[][..])
        );
    }
}

#[test]
fn a_palette_that_is_slightly_off_is_recognised() {
    let art = Art::swatches();
    let mut dice = Dice(1);
    // In a few palettes light grey is itself only slightly off white.
    let palettes = Palette::names().filter_map(Palette::named);
    for palette in palettes.filter(|palette| palette.rgb(LightGrey)[0] < 0xE0) {
        let mut jitter = |channel: u8| channel.saturating_add_signed(dice.below(13) as i8 - 6);
        let files = [
            art.png_in(|colour| palette.rgb(colour).map(&mut jitter)),
            art.png_in(|colour| palette.rgb(colour).map(|channel| channel.saturating_add(9))),
            art.png_in(|colour| palette.rgb(colour).map(|channel| channel - channel / 16)),
        ];
        for file in files {
            art.expect_from(&file, bitmap("a.png").part());
        }
    }
}

#[test]
fn one_colour_of_a_common_palette_is_enough_even_slightly_off() {
    for palette in ["colodore", "colodore-vice", "pepto"].map(|name| Palette::named(name).unwrap())
    {
        for colour in Colour::ALL {
            let art = Art::new(24, 21, |x, y| (x == y).then_some(colour));
            for offset in [[0, 0, 0], [3, -3, 2], [-2, -2, -2], [3, 3, 3]] {
                let rgb = std::array::from_fn(|channel| {
                    palette.rgb(colour)[channel].saturating_add_signed(offset[channel])
                });
                let sheet = sprites("a.png")
                    .convert_bytes(&art.png_in(|_| rgb))
                    .unwrap();
                let is_doubtful_grey = offset != [0; 3]
                    && matches!(colour, DarkGrey | Grey | LightGrey)
                    && sheet.notes().iter().any(|note| note.contains("`palette`"));
                assert!(
                    sheet.preview().pixel(0, 0) == Some(colour) || is_doubtful_grey,
                    "{rgb:?}"
                );
            }
        }
    }
}

#[test]
fn two_shades_nearest_to_one_colour_stay_apart() {
    let art = Art::drawn(8, 8, Some(Red), &["828"]);
    let file = art.png_in(|colour| {
        if colour == Red {
            [0x8D, 0x48, 0x2E]
        } else {
            [0x94, 0x62, 0x1F]
        }
    });
    art.expect_from(&file, bitmap("a.png").part().palette(Palette::default()));
}

#[test]
fn a_named_palette_settles_a_grey_that_two_palettes_read_differently() {
    let file = Art::drawn(24, 21, None, &["1"]).png_in(|_| [0x77; 3]);
    let guessed = sprites("a.png").convert_bytes(&file).unwrap();
    assert!(guessed.notes()[0].contains("became dark grey, but is grey in another palette"));
    Art::drawn(24, 21, None, &["b"]).expect_from(
        &file,
        sprites("a.png").palette(Palette::named("vice-3.7").unwrap()),
    );
    Art::drawn(24, 21, None, &["c"])
        .expect_from(&file, sprites("a.png").palette(Palette::default()));
}

#[test]
fn the_table_of_an_indexed_file_counts_only_in_the_c64s_order() {
    let art = Art::drawn(8, 8, Some(Black), &["c"]);
    let file = |table: &[[u8; 3]], grey| {
        let png = Png {
            size: (8, 8),
            colour_type: 3,
            depth: 4,
            interlaced: false,
            chunks: &[(b"PLTE", table.as_flattened())],
        };
        png.write(|x, y| vec![if art.at(x, y) == Some(Grey) { grey } else { 0 }])
    };
    let mut table = Colour::ALL.map(|colour| Palette::default().rgb(colour));
    table.swap(11, 12);
    art.expect_from(&file(&table, 11), bitmap("a.png").part());
    // On its own this grey is the dark one of several palettes.
    (table[11], table[12]) = ([0x40; 3], [0x62; 3]);
    art.expect_from(&file(&table, 12), bitmap("a.png").part());
}

#[test]
fn a_foreign_colour_becomes_the_nearest_with_a_note() {
    let art = Art::drawn(24, 21, None, &["..5"]);
    let sheet = art.expect_from(&art.png_in(|_| [0, 128, 0]), sprites("a.png"));
    assert_eq!(
        sheet.notes(),
        ["#008000 (first at pixel 2,0) is not a C64 colour, and became green"]
    );
}

#[test]
fn a_gradient_is_refused_and_not_posterised() {
    let pixels: Vec<_> = (0..64000)
        .map(|index| (index % 320 * 255 / 319) as u8)
        .map(|grey| [grey, grey, grey, 255])
        .collect();
    refusal(
        bitmap("a.png"),
        &rgba_png(320, &pixels),
        &["a.png", "not in the C64's colours", "`dither`"],
    );
}

#[test]
fn pure_magenta_behind_sprites_is_transparent_beside_purple() {
    let art = Art::drawn(24, 21, None, &["..44..66"]);
    let file = art.on(Black).png_in(|colour| {
        if colour == Black {
            [255, 0, 255]
        } else {
            Palette::default().rgb(colour)
        }
    });
    art.expect_from(&file, sprites("a.png"));
}
