//! BMP, as Windows and OS/2 write it.
//!
//! The light decoders on crates.io fill a cut-off file with black and keep the colour table to
//! themselves, so this one is ours.

use super::{Limit, Raster, Rgba, damaged};
use crate::Error;
use crate::reader::Reader;

const FILE_HEADER: usize = 14;
const OS2_HEADER: usize = 12;
const WINDOWS_HEADER: usize = 40;

const UNCOMPRESSED: usize = 0;
const RUNS_OF_BYTES: usize = 1;
const RUNS_OF_NIBBLES: usize = 2;
const MASKS: usize = 3;
const MASKS_WITH_ALPHA: usize = 6;

pub(super) fn decode(bytes: &[u8], limit: Limit) -> Result<Raster, Error> {
    let mut file = Reader::new("BMP", bytes);
    file.take(10)?;
    let (data_start, header) = (file.u32()?, file.u32()?);
    let (width, height) = match header {
        OS2_HEADER => (file.u16()? as i32, file.u16()? as i32),
        WINDOWS_HEADER.. => (file.u32()? as i32, file.u32()? as i32),
        _ => return Err(damaged("BMP", format!("its header has {header} bytes"))),
    };
    let size = (
        width.unsigned_abs() as usize,
        height.unsigned_abs() as usize,
    );
    limit.check(size, 1)?;
    file.take(2)?;
    let depth = file.u16()?;
    let compression = if header == OS2_HEADER {
        UNCOMPRESSED
    } else {
        file.u32()?
    };

    let mut data = Reader::new("BMP", bytes);
    data.take(data_start)?;
    let table = bytes
        .get(FILE_HEADER.saturating_add(header)..data_start)
        .filter(|_| depth <= 8);
    let colour_table: Vec<[u8; 3]> = (table.unwrap_or_default())
        .chunks_exact(if header == OS2_HEADER { 3 } else { 4 })
        .map(|entry| [entry[2], entry[1], entry[0]])
        .collect();
    let look_up = |indices: Vec<u32>| -> Result<Vec<Rgba>, Error> {
        let colour = |index: u32| match colour_table.get(index as usize) {
            Some(&[red, green, blue]) => Ok([red, green, blue, 255]),
            None => Err(damaged("BMP", format!("its table has no colour {index}"))),
        };
        indices.into_iter().map(colour).collect()
    };

    let pixels = match (compression, depth) {
        (UNCOMPRESSED, 1 | 2 | 4 | 8) => look_up(rows(data, size, depth)?)?,
        (RUNS_OF_BYTES, 8) | (RUNS_OF_NIBBLES, 4) => look_up(runs(data, size, depth)?)?,
        (UNCOMPRESSED, 16) => unmask(&rows(data, size, depth)?, [0x7C00, 0x03E0, 0x001F, 0]),
        (UNCOMPRESSED, 24 | 32) => unmask(
            &rows(data, size, depth)?,
            [0xFF_0000, 0xFF00, 0xFF, 0xFF00_0000],
        ),
        (MASKS | MASKS_WITH_ALPHA, 16 | 32) => {
            file.take(20)?;
            let mut masks = [0; 4];
            let has_alpha = header >= WINDOWS_HEADER + 16 || compression == MASKS_WITH_ALPHA;
            for mask in &mut masks[..3 + usize::from(has_alpha)] {
                *mask = file.u32()? as u32;
            }
            unmask(&rows(data, size, depth)?, masks)
        }
        _ => {
            return Err(Error::new(format!(
                "a BMP file of {depth} bits a pixel in compression {compression} cannot be read. \
                 Save it as a PNG file"
            )));
        }
    };
    let is_bottom_up = height > 0;
    let pixels = if is_bottom_up {
        pixels.rchunks(size.0).flatten().copied().collect()
    } else {
        pixels
    };
    Ok(Raster {
        colour_table,
        ..Raster::new(size, pixels)
    })
}

/// Value `index` of those of `depth` bits in `bytes`.
fn value(bytes: &[u8], index: usize, depth: usize) -> u32 {
    let (start, shift) = (index * depth / 8, index * depth % 8);
    if depth < 8 {
        return u32::from(bytes[start] << shift >> (8 - depth));
    }
    bytes[start..start + depth / 8]
        .iter()
        .rfold(0, |value, &byte| value << 8 | u32::from(byte))
}

fn rows(
    mut data: Reader,
    (width, height): (usize, usize),
    depth: usize,
) -> Result<Vec<u32>, Error> {
    let stride = (width * depth).div_ceil(32) * 4;
    let rows = data.take(stride * height)?.chunks(stride);
    Ok(rows
        .flat_map(|row| (0..width).map(move |x| value(row, x, depth)))
        .collect())
}

fn runs(
    mut data: Reader,
    (width, height): (usize, usize),
    depth: usize,
) -> Result<Vec<u32>, Error> {
    let mut indices = vec![0; width * height];
    let (mut x, mut y) = (0, 0);
    while y < height {
        let (count, bytes, period) = match data.array()? {
            [0, 0] => {
                (x, y) = (0, y + 1);
                continue;
            }
            [0, 1] => break,
            [0, 2] => {
                (x, y) = (x + usize::from(data.u8()?), y + usize::from(data.u8()?));
                continue;
            }
            [0, count] => {
                let count = usize::from(count);
                (
                    count,
                    data.take((count * depth).div_ceil(16) * 2)?.to_vec(),
                    count,
                )
            }
            [count, byte] => (usize::from(count), vec![byte], 8 / depth),
        };
        for offset in 0..count.min(width.saturating_sub(x)) {
            indices[y * width + x + offset] = value(&bytes, offset % period, depth);
        }
        x += count;
    }
    Ok(indices)
}

/// Splits values by the masks of red, green, blue and alpha.
fn unmask(values: &[u32], masks: [u32; 4]) -> Vec<Rgba> {
    // Most programs leave the fourth byte at zero, and mean opaque by it.
    let has_alpha = values.iter().any(|value| value & masks[3] != 0);
    let pixel = |&value: &u32| {
        let [red, green, blue, alpha] = masks.map(|mask| {
            (u64::from(value & mask) * 255)
                .checked_div(mask.into())
                .unwrap_or(0) as u8
        });
        [red, green, blue, if has_alpha { alpha } else { 255 }]
    };
    values.iter().map(pixel).collect()
}
