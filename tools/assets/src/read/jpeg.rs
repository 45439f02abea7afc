//! JPEG, for photographs.

use zune_jpeg::JpegDecoder;
use zune_jpeg::zune_core::bytestream::ZCursor;
use zune_jpeg::zune_core::colorspace::ColorSpace;
use zune_jpeg::zune_core::options::DecoderOptions;

use super::{Limit, Raster, damaged};
use crate::Error;
use crate::picture::Area;

pub(super) fn decode(bytes: &[u8], limit: Limit) -> Result<Raster, Error> {
    let broken = |error| damaged("JPEG", error);
    // Without strict mode the missing part of a cut-off file comes out grey.
    let options = (DecoderOptions::default().set_strict_mode(true))
        .jpeg_set_out_colorspace(ColorSpace::RGB)
        .set_max_width(u16::MAX.into())
        .set_max_height(u16::MAX.into());
    let mut decoder = JpegDecoder::new_with_options(ZCursor::new(bytes), options);
    decoder.decode_headers().map_err(broken)?;
    let size = decoder
        .info()
        .map_or((0, 0), |info| (info.width.into(), info.height.into()));
    limit.check(size, 1)?;
    let raster = Raster::from_samples(size, &decoder.decode().map_err(broken)?);
    Ok(match decoder.exif().and_then(|exif| orientation(exif)) {
        Some(orientation @ 2..=8) => upright(&raster, orientation),
        _ => raster,
    })
}

/// How the camera was held, as Exif numbers it.
fn orientation(exif: &[u8]) -> Option<usize> {
    const TAG: usize = 0x0112;
    const ENTRY: usize = 12;

    let number = |start: usize, length: usize| {
        let bytes = exif.get(start..)?.get(..length)?.iter();
        let add = |number, &byte| number << 8 | usize::from(byte);
        Some(if exif.starts_with(b"MM") {
            bytes.fold(0, add)
        } else {
            bytes.rfold(0, add)
        })
    };
    let directory = number(4, 4)?;
    let mut entries = (0..number(directory, 2)?).map(|index| directory + 2 + index * ENTRY);
    number(entries.find(|&entry| number(entry, 2) == Some(TAG))? + 8, 2)
}

fn upright(raster: &Raster, orientation: usize) -> Raster {
    let (width, height) = raster.size();
    let is_turned = orientation >= 5;
    let size = if is_turned {
        (height, width)
    } else {
        (width, height)
    };
    let pixels = Area::new(0, 0, size).points().map(|(x, y)| {
        let (x, y) = if is_turned { (y, x) } else { (x, y) };
        let x = if matches!(orientation, 2 | 3 | 7 | 8) {
            width - 1 - x
        } else {
            x
        };
        let y = if matches!(orientation, 3 | 4 | 6 | 7) {
            height - 1 - y
        } else {
            y
        };
        raster.pixel(x, y)
    });
    Raster::new(size, pixels.collect())
}
