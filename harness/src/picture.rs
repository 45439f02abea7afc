//! PNG files.

use std::fmt::Display;
use std::io::Cursor;
use std::path::Path;

use image::ImageFormat;
use png::{BitDepth, ColorType};

use crate::Screen;
use crate::error::{Error, Result, read_file};

/// Colodore, by Philip Timmermann. It is only for people to look at.
#[rustfmt::skip]
const RGB: [u32; 16] = [
    0x000000, 0xffffff, 0x813338, 0x75cec8, 0x8e3c97, 0x56ac4d, 0x2e2c9b, 0xedf171,
    0x8e5029, 0x553800, 0xc46c71, 0x4a4a4a, 0x7b7b7b, 0xa9ff9f, 0x706deb, 0xb2b2b2,
];
const LONGEST_SIDE: u32 = 2048;

/// Red, green and blue for each of the 16 colours.
pub fn palette() -> Vec<u8> {
    let channels = |colour: &u32| colour.to_be_bytes().into_iter().skip(1);
    RGB.iter().flat_map(channels).collect()
}

pub fn encode(screen: &Screen) -> Result<Vec<u8>, png::EncodingError> {
    let (bounds, mut bytes) = (screen.bounds(), Vec::new());
    let mut encoder = png::Encoder::new(&mut bytes, bounds.width as u32, bounds.height as u32);
    encoder.set_color(ColorType::Indexed);
    encoder.set_palette(palette());
    // Differences of colour indices mean nothing, so filters only make the file longer.
    encoder.set_filter(png::Filter::NoFilter);
    encoder.write_header()?.write_image_data(screen.pixels())?;
    Ok(bytes)
}

/// A decoded picture.
pub struct Picture {
    pub width: usize,
    /// Red, green, blue and opacity, row by row. All clear pixels are alike.
    pub pixels: Vec<[u8; 4]>,
    /// The file's palette, if it has 16 colours and a byte to a pixel as ours do.
    palette: Option<Vec<u8>>,
}

impl Picture {
    pub fn read(path: &Path) -> Result<Self> {
        let failed =
            |cause: &dyn Display| Error::file(path, format!("cannot read it as a PNG: {cause}"));
        let bytes = read_file(path, 32)?;
        // `image` hides the palette.
        let header = png::Decoder::new(Cursor::new(&bytes)).read_info();
        let header = header.map_err(|it| failed(&it))?;
        let info = header.info();
        if info.width.max(info.height) > LONGEST_SIDE {
            let cause = format!("a side is over the limit of {LONGEST_SIDE} pixels");
            return Err(Error::file(path, cause));
        }
        let ours = (info.color_type, info.bit_depth) == (ColorType::Indexed, BitDepth::Eight);
        let palette = info.palette.as_deref().filter(|it| ours && it.len() == 48);
        let palette = palette.map(Vec::from);
        let picture = image::load_from_memory_with_format(&bytes, ImageFormat::Png);
        let picture = picture.map_err(|it| failed(&it))?.into_rgba8();
        let pixels = picture.pixels().map(|pixel| match pixel.0 {
            [red, green, blue, 128..=255] => [red, green, blue, 255],
            _ => [0; 4],
        });
        Ok(Self {
            width: picture.width() as usize,
            pixels: pixels.collect(),
            palette,
        })
    }

    /// Its colour indices: those in the file, or the nearest if a tool has saved it another way.
    pub fn to_screen(&self, x: i32, y: i32) -> Screen {
        let palette = self.palette.clone().unwrap_or_else(palette);
        let index = |pixel: &[u8; 4]| {
            let distance = |(_, colour): &(u8, &[u8])| -> u32 {
                let channels = colour.iter().zip(pixel);
                channels
                    .map(|(a, b)| u32::from(a.abs_diff(*b)).pow(2))
                    .sum()
            };
            let nearest = (0..).zip(palette.chunks(3)).min_by_key(distance);
            nearest.map_or(0, |(index, _)| index)
        };
        let pixels = self.pixels.iter().map(index).collect();
        Screen::new(x, y, self.width as i32, pixels)
    }
}
