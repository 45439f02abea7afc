//! Enlargements, narrow pixels and borders.

use c64_assets::Colour::*;
use c64_assets::{bitmap, charset, font, sprites};

use crate::art::{Art, refusal};

#[test]
fn enlarged_pictures_are_reduced() {
    let (screen, sheet, glyphs) = (Art::hires_screen(1), Art::hires_sheet(1), Art::swatches());
    for times in 2..=4 {
        assert!(
            screen
                .expect_from(&screen.enlarged(times).png(), bitmap("a.png"))
                .notes()
                .is_empty()
        );
        glyphs.expect_from(&glyphs.enlarged(times).png(), bitmap("a.png").part());
        let converted = sheet.expect_from(&sheet.enlarged(times).png(), sprites("a.png"));
        assert!(converted.notes()[0].contains(&format!("enlarged {times} times")));
    }
}

#[test]
fn a_scale_overrides_the_guess() {
    let chunky = Art::drawn(8, 8, Some(Black), &["101"]).enlarged(2);
    assert_eq!(
        font("a.png")
            .convert_bytes(&chunky.png())
            .unwrap()
            .characters()
            .len(),
        1
    );
    assert_eq!(chunky.through(font("a.png").scale(1)).characters().len(), 4);
    let sheet = Art::hires_sheet(1);
    assert!(
        sheet
            .expect_from(&sheet.enlarged(5).png(), sprites("a.png").scale(5))
            .notes()
            .is_empty()
    );
    refusal(
        sprites("a.png").scale(2),
        &sheet.png(),
        &["not enlarged exactly 2 times"],
    );
    refusal(
        sprites("a.png").scale(0),
        &sheet.png(),
        &["`scale` must be"],
    );
    refusal(
        sprites("a.png").frame(0, 21),
        &sheet.png(),
        &["`frame` must be"],
    );
}

#[test]
fn solid_cells_are_no_sign_of_an_enlargement() {
    let board = Art::new(32, 32, |x, y| Some([Black, White][(x / 8 + y / 8) % 2]));
    assert_eq!(board.through(charset("a.png")).size(), (4, 4));
}

#[test]
fn a_stray_pixel_in_an_enlarged_screen_is_named() {
    let mut art = Art::plain(640, 400, Blue);
    art.set(101, 50, White);
    refusal(bitmap("a.png"), &art.png(), &["2 times", "pixel 101,50"]);
}

#[test]
fn narrow_pixels_are_widened() {
    let screen = Art::multicolour_screen(1, Brown);
    for times in [1, 2] {
        screen.expect_from(&screen.narrowed().enlarged(times).png(), bitmap("a.png"));
    }
    let sprite = Art::drawn(24, 21, None, &["11..11"]);
    assert_eq!(
        sprite
            .expect_from(&sprite.narrowed().png(), sprites("a.png"))
            .sprites()[0][63],
        0x81
    );
    let sheet = sprite.within((48, 21), (24, 0), None);
    sheet.expect_from(&sheet.narrowed().png(), sprites("a.png").narrow());
}

#[test]
fn the_border_of_a_screenshot_is_cut_off() {
    let screen = Art::hires_screen(2);
    let borders = [
        ((384, 272), (32, 35)),
        ((384, 272), (32, 36)),
        ((384, 247), (32, 23)),
        ((504, 312), (136, 51)),
        ((403, 284), (46, 43)),
    ];
    for (size, position) in borders {
        screen.expect_from(
            &screen.within(size, position, Some(LightBlue)).png(),
            bitmap("a.png"),
        );
    }
    let doubled = screen.within((384, 272), (32, 35), Some(Black)).enlarged(2);
    screen.expect_from(&doubled.png(), bitmap("a.png"));
}

#[test]
fn a_border_in_the_colour_of_the_screen_is_cut_on_the_grid() {
    let middle = Art::noise((160, 80), (8, 8), 1, 3, |dice| {
        vec![dice.colour(), dice.colour()]
    });
    let screen = middle.within((320, 200), (64, 56), Some(Black));
    for (size, position) in [((384, 272), (32, 35)), ((400, 280), (42, 37))] {
        screen.expect_from(
            &screen.within(size, position, Some(Black)).png(),
            bitmap("a.png"),
        );
    }
}

#[test]
fn a_border_with_stripes_is_cut_by_its_size() {
    let screen = Art::hires_screen(3);
    let mut shot = screen.within((384, 272), (32, 35), Some(Black));
    (0..384).for_each(|x| shot.set(x, 10, Red));
    screen.expect_from(&shot.png(), bitmap("a.png"));
}

#[test]
fn a_map_loses_its_border_unless_it_is_a_part() {
    let screen = Art::drawn(320, 200, Some(Blue), &["e6e"]);
    let shot = screen.within((384, 272), (32, 35), Some(Blue));
    screen.expect_from(&shot.png(), charset("a.png"));
    assert_eq!(shot.through(charset("a.png").part()).size(), (48, 34));
}

#[test]
fn a_clash_is_placed_as_it_is_in_the_file() {
    let mut screen = Art::plain(320, 200, Black);
    screen.set(16, 8, White);
    screen.set(17, 8, Red);
    let shot = screen.within((384, 272), (32, 35), Some(Blue)).enlarged(2);
    refusal(bitmap("a.png"), &shot.png(), &["cell 2,1 at pixel 96,86"]);
}

#[test]
fn a_wrong_size_is_named_with_the_right_ones() {
    let png = |width, height| Art::drawn(width, height, Some(Black), &["1"]).png();
    refusal(
        bitmap("a.png"),
        &png(321, 200),
        &["321 x 200", "320 x 200", "`dither`"],
    );
    refusal(bitmap("a.png"), &png(64, 64), &["64 x 64", "`part`"]);
    refusal(
        sprites("a.png"),
        &png(25, 21),
        &["25 x 21", "24 x 21", "`frame`"],
    );
    refusal(charset("a.png"), &png(20, 8), &["20 x 8", "multiples of 8"]);
}
