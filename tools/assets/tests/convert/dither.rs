//! Fitting pictures that cannot be shown exactly.

use c64_assets::Colour::*;
use c64_assets::{Palette, Picture, bitmap, charset, sprites};

use crate::art::Art;
use crate::files::rgba_png;

/// Smooth waves of colour, at a position from 0 to 1.
fn waves(x: f32, y: f32) -> [f32; 3] {
    let light = 128.0 + 80.0 * (9.0 * x + 4.0 * (7.0 * y).sin()).sin();
    [
        light + 40.0 * (5.0 * y).sin(),
        light,
        light + 40.0 * (6.0 * x).cos(),
    ]
}

fn photograph(width: usize, height: usize) -> Vec<u8> {
    let pixel = |index| {
        let [red, green, blue] = waves(
            (index % width) as f32 / width as f32,
            (index / width) as f32 / height as f32,
        );
        [red as u8, green as u8, blue as u8, 255]
    };
    rgba_png(width, &(0..width * height).map(pixel).collect::<Vec<_>>())
}

/// The mean error of a channel, of 255, once both pictures are blurred over blocks of 8 x 4.
fn blurred_error(picture: &Picture) -> f32 {
    let (width, height, palette) = (picture.width(), picture.height(), Palette::default());
    let mut blocks = vec![[0.0; 3]; width / 8 * height.div_ceil(4)];
    for (x, y) in (0..height).flat_map(|y| (0..width).map(move |x| (x, y))) {
        let wanted = waves(x as f32 / width as f32, y as f32 / height as f32);
        let shown = palette.rgb(picture.pixel(x, y).unwrap());
        for channel in 0..3 {
            blocks[y / 4 * (width / 8) + x / 8][channel] +=
                (f32::from(shown[channel]) - wanted[channel]) / 32.0;
        }
    }
    blocks
        .as_flattened()
        .iter()
        .map(|error| error.abs())
        .sum::<f32>()
        / (blocks.len() * 3) as f32
}

#[test]
fn a_photograph_fits_every_mode_and_looks_like_itself() {
    let file = photograph(480, 300);
    let previews = [
        (
            bitmap("a.png")
                .dither()
                .convert_bytes(&file)
                .unwrap()
                .preview(),
            10.0,
        ),
        (
            bitmap("a.png")
                .dither()
                .hires()
                .convert_bytes(&file)
                .unwrap()
                .preview(),
            12.0,
        ),
        (
            charset("a.png")
                .dither()
                .convert_bytes(&file)
                .unwrap()
                .preview(),
            18.0,
        ),
        (
            charset("a.png")
                .dither()
                .hires()
                .convert_bytes(&file)
                .unwrap()
                .preview(),
            18.0,
        ),
        (
            sprites("a.png")
                .dither()
                .convert_bytes(&photograph(96, 84))
                .unwrap()
                .preview(),
            22.0,
        ),
    ];
    let errors = previews.map(|(preview, most)| (blurred_error(&preview), most));
    assert!(
        errors.iter().all(|(error, most)| error < most),
        "{errors:?}"
    );
}

#[test]
fn a_tall_photograph_is_shown_whole_between_bars() {
    let converted = bitmap("a.png")
        .dither()
        .background(Blue)
        .convert_bytes(&photograph(80, 100))
        .unwrap();
    let art = Art::of(&converted.preview());
    let is_bar = |x| (0..200).all(|y| art.at(x, y) == Some(Blue));
    assert!((0..320).all(|x| is_bar(x) != (80..240).contains(&x)));
}

#[test]
fn any_size_fits() {
    for (width, height) in [(1, 1), (3, 700), (700, 1), (37, 23)] {
        let file = photograph(width, height);
        assert_eq!(
            sprites("a.png")
                .dither()
                .convert_bytes(&file)
                .unwrap()
                .bytes()
                .len(),
            64
        );
        assert_eq!(
            sprites("a.png")
                .dither()
                .frame(27, 5)
                .convert_bytes(&file)
                .unwrap()
                .bytes()
                .len(),
            128
        );
    }
    assert_eq!(
        bitmap("a.png")
            .dither()
            .convert_bytes(&photograph(700, 1))
            .unwrap()
            .size(),
        (40, 25)
    );
    assert_eq!(
        charset("a.png")
            .dither()
            .convert_bytes(&photograph(37, 23))
            .unwrap()
            .size(),
        (5, 3)
    );
}

#[test]
fn a_picture_that_fits_is_left_alone_and_one_that_clashes_changes_only_there() {
    let mut art = Art::hires_screen(1);
    assert!(art.through(bitmap("a.png").dither()).notes().is_empty());
    for (x, colour) in (16..).zip([Red, Green, Blue]) {
        art.set(x, 8, colour);
    }
    let converted = bitmap("a.png").dither().convert_bytes(&art.png()).unwrap();
    assert_eq!(
        converted.notes(),
        ["colours clashed in 1 place, now dithered"]
    );
    let shown = Art::of(&converted.preview());
    let changed: Vec<_> = (0..64000)
        .filter(|&index| shown.pixels[index] != art.pixels[index])
        .collect();
    assert!(
        changed.len() <= 3
            && changed
                .iter()
                .all(|index| (index % 320 / 8, index / 320 / 8) == (2, 1))
    );
}

#[test]
fn dithered_sprites_keep_their_outline() {
    let art = Art::drawn(24, 21, None, &["..1122334455"]);
    let shown = Art::of(
        &sprites("a.png")
            .dither()
            .convert_bytes(&art.png())
            .unwrap()
            .preview(),
    );
    assert!(
        shown
            .pixels
            .iter()
            .zip(&art.pixels)
            .all(|(shown, drawn)| shown.is_some() == drawn.is_some())
    );
}

#[test]
fn too_many_characters_are_merged() {
    let art = Art::noise((160, 160), (8, 8), 1, 1, |_| {
        [vec![Some(Black); 15], vec![Some(White)]].concat()
    });
    let set = charset("a.png").dither().convert_bytes(&art.png()).unwrap();
    let shown = Art::of(&set.preview());
    let wrong = shown
        .pixels
        .iter()
        .zip(&art.pixels)
        .filter(|(shown, drawn)| shown != drawn)
        .count();
    let specks = art
        .pixels
        .iter()
        .filter(|&&pixel| pixel == Some(White))
        .count();
    assert!(
        set.characters().len() <= 256 && wrong < specks / 4,
        "{wrong} of {specks}"
    );
}
