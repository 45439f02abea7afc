//! Writes picture files in the forms that programs save.

use std::io::Cursor;

use c64_assets::{Colour, Palette};

use crate::art::Art;

/// Packs values of `depth` bits, high bits first.
pub fn pack(values: impl IntoIterator<Item = u16>, depth: usize) -> Vec<u8> {
    let bits = values
        .into_iter()
        .flat_map(|value| (0..depth).rev().map(move |bit| (value >> bit & 1) as u8));
    let byte = |bits: &[u8]| bits.iter().fold(0, |byte, bit| byte << 1 | bit) << (8 - bits.len());
    bits.collect::<Vec<_>>().chunks(8).map(byte).collect()
}

/// A PNG file of any colour type and depth. The `png` crate cannot write interlaced ones.
pub struct Png<'a> {
    pub size: (usize, usize),
    pub colour_type: u8,
    pub depth: u8,
    pub interlaced: bool,
    pub chunks: &'a [(&'a [u8; 4], &'a [u8])],
}

impl Png<'_> {
    pub fn write(&self, samples: impl Fn(usize, usize) -> Vec<u16>) -> Vec<u8> {
        const ADAM7: [[usize; 4]; 7] = [
            [0, 0, 8, 8],
            [4, 0, 8, 8],
            [0, 4, 4, 8],
            [2, 0, 4, 4],
            [0, 2, 2, 4],
            [1, 0, 2, 2],
            [0, 1, 1, 2],
        ];
        let mut data = Vec::new();
        for &[left, top, across, down] in if self.interlaced {
            &ADAM7[..]
        } else {
            &[[0, 0, 1, 1]]
        } {
            for y in (top..self.size.1).step_by(down) {
                let row = (left..self.size.0)
                    .step_by(across)
                    .flat_map(|x| samples(x, y));
                data.push(0);
                data.extend(pack(row, self.depth.into()));
            }
        }
        self.around(&data)
    }

    pub fn around(&self, data: &[u8]) -> Vec<u8> {
        let (width, height) = (self.size.0 as u32, self.size.1 as u32);
        let form = [self.depth, self.colour_type, 0, 0, self.interlaced.into()];
        let header = [&width.to_be_bytes()[..], &height.to_be_bytes(), &form].concat();
        let data = miniz_oxide::deflate::compress_to_vec_zlib(data, 0);
        let mut file = b"\x89PNG\r\n\x1a\n".to_vec();
        for (name, body) in [
            &[(b"IHDR", &header[..])],
            self.chunks,
            &[(b"IDAT", &data), (b"IEND", &[])],
        ]
        .concat()
        {
            let chunk = [name, body].concat();
            file.extend((body.len() as u32).to_be_bytes());
            file.extend(&chunk);
            file.extend(crc32fast::hash(&chunk).to_be_bytes());
        }
        file
    }
}

pub fn rgba_png(width: usize, pixels: &[[u8; 4]]) -> Vec<u8> {
    let rows: Vec<_> = pixels
        .chunks(width)
        .map(|row| [&[0], row.as_flattened()].concat())
        .collect();
    let size = (width, rows.len());
    Png {
        size,
        colour_type: 6,
        depth: 8,
        interlaced: false,
        chunks: &[],
    }
    .around(&rows.concat())
}

/// The width and the pixels of an indexed PNG file.
pub fn read_png(file: &[u8]) -> (usize, Vec<[u8; 4]>) {
    let mut decoder = png::Decoder::new(Cursor::new(file));
    decoder.set_transformations(png::Transformations::ALPHA);
    let mut reader = decoder.read_info().unwrap();
    let mut buffer = vec![0; reader.output_buffer_size().unwrap()];
    let frame = reader.next_frame(&mut buffer).unwrap();
    assert_eq!(frame.color_type, png::ColorType::Rgba);
    (frame.width as usize, buffer.as_chunks().0.to_vec())
}

pub fn colour_table() -> Vec<u8> {
    Colour::ALL
        .into_iter()
        .flat_map(|colour| Palette::default().rgb(colour))
        .collect()
}

/// Each patch has its place, and what becomes of it afterwards.
pub fn gif(size: (u16, u16), patches: &[(&Art, (u16, u16), gif::DisposalMethod)]) -> Vec<u8> {
    let mut file = Vec::new();
    let table = [colour_table(), vec![0; 3]].concat();
    let mut encoder = gif::Encoder::new(&mut file, size.0, size.1, &table).unwrap();
    for &(art, (left, top), dispose) in patches {
        let indices: Vec<_> = art
            .pixels
            .iter()
            .map(|pixel| pixel.map_or(16, u8::from))
            .collect();
        let frame =
            gif::Frame::from_indexed_pixels(art.width as u16, art.height as u16, indices, Some(16));
        encoder
            .write_frame(&gif::Frame {
                left,
                top,
                dispose,
                ..frame
            })
            .unwrap();
    }
    drop(encoder);
    file
}

/// A Windows bitmap. `after_header` is its masks or its colour table.
pub fn bmp(
    size: (i32, i32),
    depth: u16,
    compression: u32,
    after_header: &[u8],
    data: &[u8],
) -> Vec<u8> {
    let colours = u32::from(depth <= 8) * after_header.len() as u32 / 4;
    let start = 54 + after_header.len() as u32;
    let (width, height) = (size.0 as u32, size.1 as u32);
    let header = [
        start + data.len() as u32,
        0,
        start,
        40,
        width,
        height,
        1 | u32::from(depth) << 16,
        compression,
        0,
        0,
        0,
        colours,
        0,
    ];
    [
        b"BM",
        header.map(u32::to_le_bytes).as_flattened(),
        after_header,
        data,
    ]
    .concat()
}

pub fn bmp_table() -> Vec<u8> {
    colour_table()
        .chunks(3)
        .flat_map(|rgb| [rgb[2], rgb[1], rgb[0], 0])
        .collect()
}
