//! Every form of file reads as the same picture.

use c64_assets::Colour::{self, *};
use c64_assets::{Palette, bitmap, font, sprites};
use gif::DisposalMethod;

use crate::art::{Art, refusal};
use crate::files::{Png, bmp, bmp_table, colour_table, gif, pack, read_png};

fn png(
    art: &Art,
    colour_type: u8,
    depth: u8,
    chunks: &[(&[u8; 4], &[u8])],
    samples: impl Fn(Option<Colour>) -> Vec<u16>,
) -> [Vec<u8>; 2] {
    [false, true].map(|interlaced| {
        let size = (art.width, art.height);
        Png {
            size,
            colour_type,
            depth,
            interlaced,
            chunks,
        }
        .write(|x, y| samples(art.at(x, y)))
    })
}

fn rgb(pixel: Option<Colour>) -> [u8; 3] {
    pixel.map_or([1, 2, 3], |colour| Palette::default().rgb(colour))
}

#[test]
fn png_in_colour_at_every_depth_and_interlaced() {
    let art = Art::hires_sheet(1);
    let table = [colour_table(), vec![0; 3]].concat();
    let alpha = [&[255; 16][..], &[0]].concat();
    let index = |pixel: Option<Colour>| vec![pixel.map_or(16, |colour| colour as u16)];
    let mut files = png(&art, 3, 8, &[(b"PLTE", &table), (b"tRNS", &alpha)], index).to_vec();
    for (depth, unit) in [(8, 1), (16, 257)] {
        let samples = |pixel| rgb(pixel).map(|channel| u16::from(channel) * unit).to_vec();
        let key: Vec<_> = samples(None)
            .into_iter()
            .flat_map(u16::to_be_bytes)
            .collect();
        files.extend(png(&art, 2, depth, &[(b"tRNS", &key)], samples));
        let with_alpha = |pixel: Option<Colour>| {
            [
                samples(pixel),
                vec![if pixel.is_some() { 250 * unit } else { 9 }],
            ]
            .concat()
        };
        files.extend(png(
            &art,
            6,
            depth,
            &[(b"gAMA", &[0, 0, 0xB1, 0x8F])],
            with_alpha,
        ));
    }
    for file in files {
        art.expect_from(&file, sprites("a.png"));
    }
}

#[test]
fn png_in_grey_and_with_few_bits() {
    let art = Art::drawn(16, 8, Some(Black), &["1001", "0110000001"]);
    for depth in [1, 2, 4, 8, 16] {
        let grey = |pixel| {
            vec![if pixel == Some(White) {
                u16::MAX >> (16 - depth)
            } else {
                0
            }]
        };
        let mut files = png(&art, 0, depth, &[], grey).to_vec();
        if depth <= 8 {
            let index = |pixel| vec![u16::from(pixel == Some(Black))];
            files.extend(png(
                &art,
                3,
                depth,
                &[(b"PLTE", &[255, 255, 255, 0, 0, 0])],
                index,
            ));
        }
        for file in files {
            assert_eq!(
                art.expect_from(&file, font("a.png")).characters()[0][..2],
                [0x90, 0x60]
            );
        }
    }
    let greys = Art::drawn(24, 21, None, &["bbcc..ff"]);
    for file in png(&greys, 4, 8, &[], |pixel| {
        vec![rgb(pixel)[0].into(), if pixel.is_some() { 255 } else { 0 }]
    }) {
        greys.expect_from(&file, sprites("a.png"));
    }
}

#[test]
fn the_contents_tell_the_format_whatever_the_name() {
    let art = Art::hires_sheet(2);
    art.expect_from(
        &gif((48, 42), &[(&art, (0, 0), DisposalMethod::Keep)]),
        sprites("a.png"),
    );
    art.through(sprites("a.spd"));
}

#[test]
fn the_patches_of_a_gif_become_whole_frames() {
    let first = Art::drawn(24, 21, None, &["11"]);
    let dot = Art::drawn(2, 1, None, &[".1"]);
    let patches = [
        (&first, (0, 0), DisposalMethod::Keep),
        (&dot, (1, 0), DisposalMethod::Previous),
        (&dot, (0, 1), DisposalMethod::Keep),
        (&dot, (0, 0), DisposalMethod::Background),
        (&dot, (6, 0), DisposalMethod::Keep),
    ];
    let file = gif((24, 21), &patches);
    let sheet = sprites("a.gif").convert_bytes(&file).unwrap();
    let rows: Vec<_> = sheet
        .sprites()
        .iter()
        .map(|sprite| (sprite[0], sprite[3]))
        .collect();
    assert_eq!(
        rows,
        [
            (0xC0, 0),
            (0xE0, 0),
            (0xC0, 0x40),
            (0xC0, 0x40),
            (0x01, 0x40)
        ]
    );
}

#[test]
fn an_animation_gives_its_frame_size_and_its_clashes_by_frame() {
    let good = Art::drawn(30, 10, None, &["1"]);
    let bad = Art::drawn(30, 10, None, &["........................12"]);
    let file = |second| {
        gif(
            (30, 10),
            &[
                (&good, (0, 0), DisposalMethod::Background),
                (second, (0, 0), DisposalMethod::Keep),
            ],
        )
    };
    let sheet = sprites("a.gif").convert_bytes(&file(&good)).unwrap();
    assert_eq!((sheet.frames(), sheet.size()), (2, (2, 1)));
    refusal(
        sprites("a.gif"),
        &file(&bad),
        &["sprite 3 at pixel 24,0 of frame 2"],
    );
}

#[test]
fn an_animated_png_is_frames_to_sprites_and_one_picture_to_the_rest() {
    let mut file = Vec::new();
    let mut encoder = png::Encoder::new(&mut file, 8, 8);
    encoder.set_color(png::ColorType::Rgba);
    encoder.set_animated(2, 0).unwrap();
    let mut writer = encoder.write_header().unwrap();
    for row in ["1", ".11"] {
        let pixels = Art::drawn(8, 8, None, &[row]).rgba(|colour| rgb(Some(colour)));
        writer.write_image_data(pixels.as_flattened()).unwrap();
    }
    writer.finish().unwrap();

    let sheet = sprites("a.png").convert_bytes(&file).unwrap();
    assert_eq!((sheet.sprites()[0][0], sheet.sprites()[1][0]), (0x80, 0x60));
    let still = font("a.png").convert_bytes(&file).unwrap();
    assert_eq!(still.bytes(), [0x80, 0, 0, 0, 0, 0, 0, 0]);
    assert_eq!(
        still.notes(),
        ["only the first of the 2 frames was converted"]
    );
}

/// One BMP file of each kind, of a picture whose rows need padding.
pub fn bmp_files(art: &Art) -> Vec<Vec<u8>> {
    let size = (art.width as i32, art.height as i32);
    let colours = |row: &[Option<Colour>]| row.iter().flatten().copied().collect::<Vec<_>>();
    let rows = |encode: &dyn Fn(Vec<Colour>) -> Vec<u8>, boundary: usize| -> Vec<Vec<u8>> {
        let padded = |mut row: Vec<u8>| {
            row.resize(row.len().next_multiple_of(boundary), 0);
            row
        };
        art.pixels
            .rchunks(art.width)
            .map(|row| padded(encode(colours(row))))
            .collect()
    };
    let direct = |bytes: usize, value: &dyn Fn([u32; 3]) -> u32| {
        let pixel = |colour| {
            value(rgb(Some(colour)).map(u32::from))
                .to_le_bytes()
                .into_iter()
                .take(bytes)
        };
        rows(&|row| row.into_iter().flat_map(pixel).collect(), 4)
    };
    let indices =
        |row: Vec<Colour>, depth| pack(row.into_iter().map(|colour| colour as u16), depth);
    let masks = |masks: [u32; 3]| masks.map(u32::to_le_bytes).concat();
    let true_colour = |[red, green, blue]: [u32; 3]| red << 16 | green << 8 | blue;

    let mut top_down = direct(3, &true_colour);
    top_down.reverse();
    let mut files = vec![
        bmp(size, 24, 0, &[], &direct(3, &true_colour).concat()),
        bmp((size.0, -size.1), 24, 0, &[], &top_down.concat()),
        bmp(size, 32, 0, &[], &direct(4, &true_colour).concat()),
        bmp(
            size,
            32,
            3,
            &masks([0xFF, 0xFF00, 0xFF_0000]),
            &direct(4, &|[r, g, b]| b << 16 | g << 8 | r).concat(),
        ),
        bmp(
            size,
            16,
            0,
            &[],
            &direct(2, &|[r, g, b]| r >> 3 << 10 | g >> 3 << 5 | b >> 3).concat(),
        ),
        bmp(
            size,
            16,
            3,
            &masks([0xF800, 0x07E0, 0x1F]),
            &direct(2, &|[r, g, b]| r >> 3 << 11 | g >> 2 << 5 | b >> 3).concat(),
        ),
    ];
    for (depth, compression) in [(8, 1), (4, 2)] {
        files.push(bmp(
            size,
            depth,
            0,
            &bmp_table(),
            &rows(&|row| indices(row, depth.into()), 4).concat(),
        ));
        // Each row is five literal pixels, then runs.
        let runs = |row: Vec<Colour>| {
            let mut bytes = [
                vec![0, 5],
                indices(row[..5].to_vec(), depth.into()),
                vec![0],
            ]
            .concat();
            for run in row[5..].chunk_by(|a, b| a == b) {
                bytes.extend([
                    run.len() as u8,
                    run[0] as u8 * if depth == 4 { 17 } else { 1 },
                ]);
            }
            [bytes, vec![0, 0]].concat()
        };
        files.push(bmp(
            size,
            depth,
            compression,
            &bmp_table(),
            &[rows(&runs, 1).concat(), vec![0, 1]].concat(),
        ));
    }
    files
}

#[test]
fn bmp_at_every_depth() {
    let art = Art::drawn(13, 3, Some(Black), &["7.7.77", "0007", "7777777777777"]).on(Black);
    for file in bmp_files(&art) {
        art.expect_from(&file, sprites("a.bmp").frame(13, 3).background(Black));
    }
    for file in bmp_files(&Art::swatches()) {
        Art::swatches().expect_from(&file, bitmap("a.bmp").part());
    }
    let one_bit = bmp(
        (8, 8),
        1,
        0,
        &bmp_table()[..8],
        &[[0x81, 0, 0, 0]; 8].concat(),
    );
    assert_eq!(
        font("a.bmp").convert_bytes(&one_bit).unwrap().bytes(),
        [0x81; 8]
    );
}

#[test]
fn a_preview_is_a_png_in_the_palette_of_the_source() {
    let (art, pepto) = (Art::hires_sheet(3), Palette::named("pepto").unwrap());
    let sheet = art.expect_from(&art.png_in(|colour| pepto.rgb(colour)), sprites("a.png"));
    let (width, pixels) = read_png(&sheet.preview().to_png(sheet.palette()));
    assert_eq!((width, pixels), (48, art.rgba(|colour| pepto.rgb(colour))));
}

/// A grey JPEG file, white in its top left quarter and black elsewhere.
pub fn jpeg(orientation: u8) -> Vec<u8> {
    let mut file = Vec::new();
    let mut encoder = jpeg_encoder::Encoder::new(&mut file, 100);
    let entry = [1, 0x12, 0, 3, 0, 0, 0, 1, 0, orientation, 0, 0, 0, 0, 0, 0];
    encoder
        .add_app_segment(
            1,
            &[b"Exif\0\0MM\0\x2a\0\0\0\x08\0\x01", &entry[..]].concat(),
        )
        .unwrap();
    let pixels: Vec<_> = (0..32 * 16)
        .map(|index| {
            if index % 32 < 16 && index < 256 {
                255
            } else {
                0
            }
        })
        .collect();
    encoder
        .encode(&pixels, 32, 16, jpeg_encoder::ColorType::Luma)
        .unwrap();
    file
}

#[test]
#[cfg(feature = "jpeg")]
fn a_photograph_is_turned_as_the_camera_was_held() {
    let corners = [
        (0, 0),
        (1, 0),
        (1, 1),
        (0, 1),
        (0, 0),
        (1, 0),
        (1, 1),
        (0, 1),
    ];
    for (orientation, corner) in (1..).zip(corners) {
        let (width, height) = if orientation < 5 { (32, 16) } else { (16, 32) };
        let art = Art::new(width, height, |x, y| {
            Some(if (x * 2 / width, y * 2 / height) == corner {
                White
            } else {
                Black
            })
        });
        art.expect_from(&jpeg(orientation), bitmap("a.jpg").part());
    }
}

#[test]
#[cfg(not(feature = "jpeg"))]
fn jpeg_names_its_feature() {
    refusal(bitmap("a.jpg"), &jpeg(1), &["`jpeg` feature"]);
}
