//! Bitmaps.

use c64_assets::Colour::{self, *};
use c64_assets::{Palette, bitmap};

use crate::art::{Art, refusal};
use crate::files::read_png;

#[test]
fn hires_bytes_go_cell_by_cell_with_the_background_as_zeros() {
    let mut art = Art::plain(320, 200, Blue);
    art.set(9, 10, Yellow);
    let bytes = art.through(bitmap("a.png")).bytes();
    assert_eq!(bytes.len(), 9000);
    let set: Vec<_> = (0..8000)
        .filter(|&index| bytes[index] != 0)
        .map(|index| (index, bytes[index]))
        .collect();
    assert_eq!(set, [(320 + 8 + 2, 0x40)]);
    assert_eq!(bytes[8000 + 41], 0x76);
}

#[test]
fn multicolour_bytes_are_bitmap_screen_colours_and_background() {
    let bytes = Art::drawn(320, 200, Some(Blue), &["66112277"])
        .through(bitmap("a.png"))
        .bytes();
    assert_eq!(bytes.len(), 10001);
    assert_eq!(
        [bytes[0], bytes[8000], bytes[9000], bytes[10000]],
        [0b00_01_10_11, 0x12, 7, 6]
    );
}

#[test]
fn every_valid_screen_comes_back_exactly() {
    assert!(
        !Art::hires_screen(1)
            .through(bitmap("a.png"))
            .is_multicolour()
    );
    for (seed, background) in (0..).zip([Black, Orange, LightGrey]) {
        assert_eq!(
            Art::multicolour_screen(seed, background)
                .through(bitmap("a.png"))
                .background(),
            background
        );
    }
}

#[test]
fn the_background_is_the_colour_that_fits_and_not_the_commonest() {
    let rows = [
        "1122337700556677",
        "11111111",
        "11111111",
        "11111111",
        "11111111",
        "11111111",
        "11111111",
        "11111111",
    ];
    let art = Art::drawn(320, 200, Some(Black), &rows);
    assert_eq!(art.through(bitmap("a.png")).background(), Yellow);
    refusal(
        bitmap("a.png").background(Black),
        &art.png(),
        &["cell 0,0", "here black"],
    );
}

#[test]
fn a_mode_can_be_insisted_on() {
    let art = Art::drawn(320, 200, Some(Black), &["11"]);
    assert!(!art.through(bitmap("a.png")).is_multicolour());
    assert!(art.through(bitmap("a.png").multicolour()).is_multicolour());
    let single = Art::drawn(320, 200, Some(Black), &["1"]).png();
    refusal(
        bitmap("a.png").multicolour(),
        &single,
        &["cell 0,0", "not all double-wide"],
    );
    refusal(
        bitmap("a.png").hires(),
        &Art::multicolour_screen(1, Black).png(),
        &["two colours"],
    );
}

#[test]
fn transparent_pixels_show_the_background_which_never_hides_the_ink() {
    let art = Art::drawn(320, 200, None, &["0.0"]);
    art.on(White).expect_from(&art.png(), bitmap("a.png"));
    art.on(Cyan)
        .expect_from(&art.png(), bitmap("a.png").background(Cyan));
}

#[test]
fn a_clash_names_each_cell_with_its_colours_and_marks_it() {
    let mut art = Art::plain(320, 200, Black);
    for (x, y, colour) in [
        (24, 40, White),
        (25, 41, Red),
        (312, 192, Cyan),
        (313, 192, Green),
        (0, 0, White),
    ] {
        art.set(x, y, colour);
    }
    let words = [
        "art/a.png",
        "2 places",
        "cell 3,5 at pixel 24,40 has black, white and red",
        "cell 39,24 at pixel 312,192 has black, cyan and green",
    ];
    let error = refusal(bitmap("art/a.png"), &art.png(), &words);
    let clashes: Vec<_> = error
        .clashes()
        .iter()
        .map(|clash| (clash.position(), clash.colours()))
        .collect();
    assert_eq!(
        clashes,
        [
            ((24, 40), vec![Black, White, Red]),
            ((312, 192), vec![Black, Cyan, Green])
        ]
    );

    let (width, pixels) = read_png(&error.marked_png().unwrap());
    let scale = width / 320;
    let at = |x: usize, y: usize| *pixels[y * width + x].first_chunk::<3>().unwrap();
    let rgb = |colour: Colour| Palette::default().rgb(colour);
    assert_eq!(
        [at(24 * scale, 44 * scale), at(320 * scale - 1, 195 * scale)],
        [[255, 0, 255]; 2]
    );
    assert_eq!(at(25 * scale + 1, 41 * scale + 1), rgb(Red));
    assert!(at(1, 1) < rgb(Grey), "the rest is dimmed");
}

#[test]
fn one_stray_pixel_in_multicolour_is_the_only_clash() {
    let mut art = Art::multicolour_screen(1, Black);
    let other = if art.at(100, 100) == Some(Black) {
        White
    } else {
        Black
    };
    art.set(101, 100, other);
    refusal(
        bitmap("a.png"),
        &art.png(),
        &["1 place:", "cell 12,12", "not all double-wide"],
    );
}
