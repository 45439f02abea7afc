//! Reading text in every mode and font.

use c64_harness::{Font, Machine, Rectangle, Setup, Video};

use crate::guest::{bytes, program, up_to};
use crate::{play, prompt, start, vice};

/// A hires bitmap at $2000 in white on black, with these pixels set, and `data` elsewhere in RAM.
fn bitmap(pixels: &[(usize, usize)], data: &[u8]) -> Machine {
    let mut bitmap = vec![0; 8000];
    for (x, y) in pixels {
        bitmap[y / 8 * 320 + x / 8 * 8 + y % 8] |= 0x80 >> (x % 8);
    }
    let code = "sei | lda #$3b | sta $d011 | lda #$18 | sta $d018 | lda #$10 | ldx #0
         fill: sta $400,x | sta $500,x | sta $600,x | sta $700,x | dex | bne fill | idle: jmp idle";
    let below = up_to(0x1003, code) + &bytes(data.iter().copied());
    let guest = program(&(up_to(0x2000, &below) + &bytes(bitmap)));
    let mut c64 = start(&guest, &Setup::default());
    c64.frames(10).unwrap();
    c64
}

/// ASCII from the space to `_`: the ROM's glyphs made thin and slanted, so that none is the same.
fn slanted_font() -> Vec<u8> {
    let rom = std::fs::read(&vice().roms().chargen).unwrap();
    let rows = rom[256..512].iter().chain(&rom[..256]).enumerate();
    rows.map(|(at, row)| (row & row >> 1) << u8::from(at % 8 < 3))
        .collect()
}

fn write(
    text: &str,
    font: &[u8],
    (left, top): (usize, usize),
    scale: usize,
) -> Vec<(usize, usize)> {
    let side = 8 * scale;
    let points = (0..side).flat_map(|y| (0..side * text.len()).map(move |x| (x, y)));
    let row =
        |x: usize, y: usize| font[usize::from(text.as_bytes()[x / side] - b' ') * 8 + y / scale];
    let inked = points.filter(|&(x, y)| row(x, y) << (x / scale % 8) & 0x80 != 0);
    inked.map(|(x, y)| (left + x, top + y)).collect()
}

#[test]
fn a_programs_own_font_is_found_with_no_symbol_and_read_at_any_pixel() {
    let font = slanted_font();
    let lines = [
        write("TOO HIGH, 42!", &font, (13, 21), 1),
        write("BIG", &font, (101, 90), 2),
        write("QUARTZ JUDGE", &font, (0, 192), 1),
    ];
    let mut c64 = bitmap(&lines.concat(), &font);
    assert_eq!(c64.text().unwrap(), "TOO HIGH, 42!\nBIG\nQUARTZ JUDGE");
    assert_eq!(
        c64.find_text("too   High, 42").unwrap(),
        Some(Rectangle::new(13, 21, 96, 8))
    );
    assert_eq!(
        c64.find_text("big").unwrap(),
        Some(Rectangle::new(101, 90, 48, 16))
    );
    for absent in ["too low", "toohigh", "too 42", "hi gh"] {
        assert_eq!(c64.find_text(absent).unwrap(), None, "{absent}");
    }
    // Memory alone is not enough, and neither is the picture.
    assert_eq!(bitmap(&[], &font).text().unwrap(), "");
    assert_eq!(bitmap(&lines[0], &[]).find_text("too high").unwrap(), None);
}

#[test]
fn a_font_of_two_characters_above_each_other_is_read_whole() {
    let small = slanted_font();
    let stretched = |glyph: usize, rows: [usize; 8]| rows.map(|row| small[8 * glyph + row]);
    // Upper halves from the space on, and lower halves 64 glyphs later, in the same character set.
    let upper = (0..64).flat_map(|glyph| stretched(glyph, [0, 1, 1, 1, 2, 2, 3, 3]));
    let lower = (0..64).flat_map(|glyph| stretched(glyph, [4, 4, 5, 5, 5, 6, 6, 7]));
    let (upper, lower): (Vec<_>, Vec<_>) = (upper.collect(), lower.collect());
    let text = "TALL WORDS 64";
    let halves = [
        write(text, &upper, (16, 40), 1),
        write(text, &lower, (16, 48), 1),
    ];
    let mut set = small.clone();
    set.resize(0x1400 - 0x1003, 0);
    set.extend([upper, lower].concat());
    let mut c64 = bitmap(&halves.concat(), &set);
    assert_eq!(c64.text().unwrap(), text);
    assert_eq!(
        c64.text_in(Rectangle::new(56, 40, 40, 16)).unwrap(),
        "WORDS"
    );
}

#[test]
fn a_font_from_a_picture_is_read_fixed_or_proportional() {
    let font = slanted_font();
    let folder = tempfile::tempdir().unwrap();
    let sheet = folder.path().join("font.png");
    let screen = bitmap(&write("WIN1", &font, (0, 0), 3), &[])
        .screen()
        .unwrap();
    screen
        .crop(Rectangle::new(0, 0, 96, 24))
        .save(&sheet)
        .unwrap();
    let named = Font::open(&sheet, "WIN1", 24, 24).unwrap();

    let mut tight = Vec::<(usize, usize)>::new();
    for letter in ["W", "I", "N"] {
        let glyph = write(letter, &font, (0, 100), 3);
        let left = glyph.iter().map(|it| it.0).min().unwrap();
        let next = tight.iter().map(|it| it.0 + 3).max().unwrap_or(7);
        tight.extend(glyph.iter().map(|&(x, y)| (x - left + next, y)));
    }
    let mut c64 = bitmap(&[write("1 WIN", &font, (5, 9), 3), tight].concat(), &[]);
    assert_eq!(c64.text().unwrap(), "");
    c64.add_font(named.clone());
    assert_eq!(
        c64.find_text("1 win").unwrap(),
        Some(Rectangle::new(5, 9, 120, 24))
    );
    c64.add_font(named.proportional());
    assert_eq!(c64.text().unwrap(), "1 WIN\nWIN");
}

#[test]
fn the_character_set_in_use_is_read_even_if_it_looks_like_no_alphabet() {
    let runes =
        (0..512u32).map(|at| (at.wrapping_mul(at + 7).wrapping_mul(0x9e37_79b9) >> 24) as u8);
    for mode in ["$08", "$18"] {
        let code = format!(
            "sei | lda #$18 | sta $d018 | lda #{mode} | sta $d016 | ldx #0
             clear: lda #$40 | sta $400,x | sta $500,x | sta $600,x | sta $700,x | lda #9 | sta $d800,x | dex | bne clear
             lda #$f | sta $400 | lda #$b | sta $401 | idle: jmp idle"
        );
        let with_font = up_to(0x2000, &code) + &bytes(runes.clone());
        let guest = program(&up_to(0x2800, &with_font));
        let mut c64 = start(&guest, &Setup::default());
        assert_eq!(
            c64.wait_text("ok", 10).unwrap(),
            Rectangle::new(0, 0, 16, 8),
            "{mode}"
        );
    }
}

#[test]
fn text_has_the_same_place_on_every_video_standard() {
    let corners = program(
        "lda #$18 | sta $400 | sta $7e7 | lda #1 | sta $d800 | sta $dbe7 | sta $d020 | rts",
    );
    for (video, height) in [(Video::Pal, 272), (Video::Ntsc, 247), (Video::NtscOld, 247)] {
        let mut c64 = start(&corners, &Setup::default().video(video));
        c64.frames(10).unwrap();
        assert_eq!(
            c64.find_text("x").unwrap(),
            Some(Rectangle::new(0, 0, 8, 8)),
            "{video}"
        );
        let screen = c64.screen().unwrap();
        assert_eq!(
            (screen.bounds().width, screen.bounds().height),
            (384, height)
        );
        let white = |pixels: &[u8]| pixels.iter().filter(|&&colour| colour == 1).count() as i32;
        let border = white(screen.pixels()) - white(screen.crop(Rectangle::DISPLAY).pixels());
        assert_eq!(border, 384 * height - 320 * 200, "{video}");
    }
}

#[test]
fn case_reverse_colour_place_and_whole_words_are_told_apart() {
    let steps = r#"{"frames": 10}, {"key": "CLR"}, {"key": "SHIFT+COMMODORE"}, {"key": "CTRL+8"},
        {"key": "SHIFT+S"}, {"type": "core "}, {"key": "CTRL+9"}, {"type": "100  "},
        {"expect_text": "SCORE 100"}, {"expect_text": "score 10"},
        {"expect_no_text": "score 10", "whole": true}, {"expect_no_text": "core", "whole": true},
        {"expect_text": "score", "whole": true, "colour": "yellow", "in": [0, 0, 40, 8]},
        {"expect_no_text": "score", "colour": "red"}, {"expect_no_text": "score", "in": [1, 0, 99, 8]}"#;
    play(&prompt(), "", steps).result().unwrap();
}
