//! PNG and GIF, still and animated, and BMP.
//!
//! `image` hides a PNG's and a GIF's palette and its number of frames, so those come from the
//! decoders that it is built on.

use std::io::Cursor;

use image::codecs::bmp::BmpDecoder;
use image::codecs::gif::GifDecoder;
use image::codecs::png::PngDecoder;
use image::{
    AnimationDecoder, DynamicImage, Frames, ImageDecoder, ImageError, ImageResult, Limits,
};

use super::{Limit, Raster, damaged};
use crate::Error;

pub(super) fn png(bytes: &[u8], limit: Limit) -> Result<Raster, Error> {
    let mut decoder = png::Decoder::new(Cursor::new(bytes));
    let header = (decoder.read_header_info()).map_err(|it| damaged("PNG", it))?;
    let size = (header.width as usize, header.height as usize);
    limit.check(size, 1)?;
    let header = decoder.read_info().map_err(|it| damaged("PNG", it))?;
    let animation = header.info().animation_control;
    let frames = animation.map_or(1, |it| it.num_frames.max(1) as usize);
    limit.check(size, frames)?;
    let raster = PngDecoder::new(Cursor::new(bytes)).and_then(|decoder| match frames {
        1 => still(decoder),
        _ => moving(size, decoder.apng()?.into_frames(), limit.wanted(frames)),
    });
    let palette = header.info().palette.as_deref();
    let raster = raster.map_err(|it| damaged("PNG", it))?;
    Ok(raster.of_file(palette.unwrap_or_default(), frames))
}

pub(super) fn gif(bytes: &[u8], limit: Limit) -> Result<Raster, Error> {
    let mut header = gif::Decoder::new(bytes).map_err(|it| damaged("GIF", it))?;
    let (size, mut frames) = ((header.width().into(), header.height().into()), 0);
    limit.check(size, 1)?;
    while let Some(frame) = header.next_frame_info().map_err(|it| damaged("GIF", it))? {
        frames += 1;
        limit.check(size, frames)?;
        limit.check((frame.width.into(), frame.height.into()), frames)?;
    }
    if frames == 0 {
        return Err(damaged("GIF", "it has no picture"));
    }
    let raster = GifDecoder::new(Cursor::new(bytes))
        .and_then(|decoder| moving(size, decoder.into_frames(), limit.wanted(frames)));
    let raster = raster.map_err(|it| damaged("GIF", it))?;
    Ok(raster.of_file(header.global_palette().unwrap_or_default(), frames))
}

pub(super) fn bmp(bytes: &[u8], limit: Limit) -> Result<Raster, Error> {
    let decoder = BmpDecoder::new(Cursor::new(bytes)).map_err(|cause| match cause {
        ImageError::Unsupported(_) => Error::new(
            "the BMP file is empty, too large or of a kind that cannot be read. Save it as a PNG file",
        ),
        _ => damaged("BMP", cause),
    })?;
    let (width, height) = decoder.dimensions();
    limit.check((width as usize, height as usize), 1)?;
    let palette = decoder.get_palette().unwrap_or_default().concat();
    let mut raster = still(decoder).map_err(|it| damaged("BMP", it))?;
    // Most programs leave the fourth byte at zero, and mean opaque by it.
    if raster.pixels.iter().all(|pixel| pixel[3] == 0) {
        raster.pixels.iter_mut().for_each(|pixel| pixel[3] = 255);
    }
    Ok(raster.of_file(&palette, 1))
}

fn still(mut decoder: impl ImageDecoder) -> ImageResult<Raster> {
    decoder.set_limits(Limits::no_limits())?;
    Ok(DynamicImage::from_decoder(decoder)?.into())
}

fn moving(size: (usize, usize), frames: Frames, count: usize) -> ImageResult<Raster> {
    let mut pixels = Vec::new();
    for frame in frames.take(count) {
        pixels.extend(frame?.buffer().as_chunks().0);
    }
    Ok(Raster::new(size, pixels))
}
