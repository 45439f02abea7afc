//! JPEG, for photographs.
//!
//! `image` fills the missing part of a cut-off file with grey, and hides the setting that refuses
//! one. So this calls the decoder that it is built on.

use image::metadata::Orientation;
use image::{DynamicImage, RgbImage};
use zune_jpeg::JpegDecoder;
use zune_jpeg::zune_core::bytestream::ZCursor;
use zune_jpeg::zune_core::colorspace::ColorSpace;
use zune_jpeg::zune_core::options::DecoderOptions;

use super::{Limit, Raster, damaged};
use crate::Error;

pub(super) fn decode(bytes: &[u8], limit: Limit) -> Result<Raster, Error> {
    let broken = |error| damaged("JPEG", error);
    let options = (DecoderOptions::default().set_strict_mode(true))
        .jpeg_set_out_colorspace(ColorSpace::RGB)
        .set_max_width(u16::MAX.into())
        .set_max_height(u16::MAX.into());
    let mut decoder = JpegDecoder::new_with_options(ZCursor::new(bytes), options);
    decoder.decode_headers().map_err(broken)?;
    let (width, height) = decoder.dimensions().unwrap_or_default();
    limit.check((width, height), 1)?;
    let samples = decoder.decode().map_err(broken)?;
    let picture = RgbImage::from_raw(width as u32, height as u32, samples);
    let picture = picture.ok_or_else(|| damaged("JPEG", "it has too few pixels"))?;
    let mut picture = DynamicImage::from(picture);
    let orientation = (decoder.exif()).and_then(|exif| Orientation::from_exif_chunk(exif));
    picture.apply_orientation(orientation.unwrap_or(Orientation::NoTransforms));
    Ok(picture.into())
}
