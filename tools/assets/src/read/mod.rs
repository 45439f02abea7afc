//! Reading files: pictures to red, green and blue, and editors' files to assets.

#[cfg(feature = "aseprite")]
mod aseprite;
mod bitmaps;
#[cfg(feature = "jpeg")]
mod jpeg;

use std::fmt::Display;
use std::io::Read;
use std::ops::RangeInclusive;
use std::path::Path;

use image::DynamicImage;

use crate::editors::{self, Document};
use crate::{Error, Palette, Picture};

const MOST_FILE_BYTES: u64 = 128 << 20;
pub(crate) const LONGEST_SIDE: usize = 16384;
/// The most pixels in a picture that is converted exactly, over all its frames.
pub(crate) const MOST_PIXELS: usize = 4096 * 4096;
/// The most pixels in a photograph, which is scaled down before anything else.
pub(crate) const MOST_PHOTOGRAPH_PIXELS: usize = 8192 * 8192;

pub(crate) type Rgba = [u8; 4];

/// A decoded picture. The frames of an animation lie one below the other.
#[derive(Default)]
pub(crate) struct Raster {
    pub width: usize,
    pub frame_height: usize,
    pub pixels: Vec<Rgba>,
    /// The palette of an indexed file.
    pub colour_table: Vec<[u8; 3]>,
    /// The frames after the first, if only that was wanted.
    pub frames_left_out: usize,
    /// The ranges of frames that the artist marked.
    pub tags: Vec<RangeInclusive<usize>>,
    /// The file says that each pixel is twice as wide as it is high.
    pub is_narrow: bool,
}

impl Raster {
    pub fn new((width, frame_height): (usize, usize), pixels: Vec<Rgba>) -> Self {
        Self {
            width,
            frame_height,
            pixels,
            ..Self::default()
        }
    }

    pub fn from_picture(picture: &Picture, palette: &Palette) -> Self {
        let pixels =
            picture
                .pixels()
                .iter()
                .map(|pixel| match pixel.map(|colour| palette.rgb(colour)) {
                    Some([red, green, blue]) => [red, green, blue, 255],
                    None => [0; 4],
                });
        Self::new(picture.size(), pixels.collect())
    }

    /// With the palette and the number of frames that its file has.
    fn of_file(self, colour_table: &[u8], frames: usize) -> Self {
        Self {
            colour_table: colour_table.as_chunks().0.to_vec(),
            frames_left_out: frames - self.frames(),
            ..self
        }
    }

    pub fn size(&self) -> (usize, usize) {
        (self.width, self.pixels.len() / self.width)
    }

    pub fn frames(&self) -> usize {
        self.size().1 / self.frame_height
    }

    pub fn pixel(&self, x: usize, y: usize) -> Rgba {
        self.pixels[y * self.width + x]
    }
}

impl From<DynamicImage> for Raster {
    fn from(picture: DynamicImage) -> Self {
        let size = (picture.width() as usize, picture.height() as usize);
        Self::new(size, picture.into_rgba8().as_chunks().0.to_vec())
    }
}

/// The colour of a pixel that is at least half opaque.
pub(crate) fn opaque([red, green, blue, alpha]: Rgba) -> Option<[u8; 3]> {
    (alpha >= 128).then_some([red, green, blue])
}

/// What a file holds.
pub(crate) enum Source {
    Raster(Raster),
    Document(Document),
}

pub(crate) fn read_file(path: &Path) -> Result<Vec<u8>, Error> {
    let cannot_read = |error| Error::new(format!("cannot read the file: {error}"));
    let too_large = || {
        Error::new(format!(
            "the file is over the limit of {} MiB",
            MOST_FILE_BYTES >> 20
        ))
    };
    let file = std::fs::File::open(path).map_err(cannot_read)?;
    if file.metadata().map_err(cannot_read)?.len() > MOST_FILE_BYTES {
        return Err(too_large());
    }
    // A pipe has no length to check beforehand.
    let mut bytes = Vec::new();
    file.take(MOST_FILE_BYTES + 1)
        .read_to_end(&mut bytes)
        .map_err(cannot_read)?;
    if bytes.len() as u64 > MOST_FILE_BYTES {
        Err(too_large())
    } else {
        Ok(bytes)
    }
}

/// Tells the format by the contents, and by `path` only for formats that have no signature.
pub(crate) fn decode(
    bytes: &[u8],
    path: &Path,
    limit: Limit,
    notes: &mut Vec<String>,
) -> Result<Source, Error> {
    let raster = match bytes {
        [] => Err(Error::new("the file is empty")),
        [0x89, b'P', b'N', b'G', ..] => bitmaps::png(bytes, limit),
        [b'G', b'I', b'F', b'8', ..] => bitmaps::gif(bytes, limit),
        // Its length comes first, and may look like any other signature.
        #[cfg(feature = "aseprite")]
        _ if is_aseprite(bytes) => aseprite::decode(bytes, limit),
        #[cfg(not(feature = "aseprite"))]
        _ if is_aseprite(bytes) => Err(Error::new(
            "this is an Aseprite file: turn on the `aseprite` feature of c64-assets",
        )),
        [b'B', b'M', ..] => bitmaps::bmp(bytes, limit),
        #[cfg(feature = "jpeg")]
        [0xFF, 0xD8, 0xFF, ..] => jpeg::decode(bytes, limit),
        #[cfg(not(feature = "jpeg"))]
        [0xFF, 0xD8, 0xFF, ..] => Err(Error::new(
            "this is a JPEG file: turn on the `jpeg` feature of c64-assets",
        )),
        _ => return editors::decode(bytes, path, notes).map(Source::Document),
    };
    raster.map(Source::Raster)
}

/// Its two bytes of signature could be pixels of a Koala file, so the depth must be right too.
fn is_aseprite(bytes: &[u8]) -> bool {
    bytes.get(4..6) == Some(&[0xE0, 0xA5])
        && matches!(bytes.get(12..14), None | Some([8 | 16 | 32, 0]))
}

/// What a decoder may make room for.
#[derive(Clone, Copy)]
pub(crate) struct Limit {
    pub most_pixels: usize,
    /// Otherwise only the first is decoded, and only that counts.
    pub all_frames: bool,
}

impl Limit {
    /// How many of a file's frames to decode.
    fn wanted(self, frames: usize) -> usize {
        if self.all_frames { frames } else { 1 }
    }

    fn check(self, (width, height): (usize, usize), frames: usize) -> Result<(), Error> {
        let frames = self.wanted(frames);
        if width == 0 || height == 0 {
            return Err(Error::new(format!(
                "the picture is {width} x {height}, and so is empty"
            )));
        }
        if width.max(height) <= LONGEST_SIDE
            && (width * height).saturating_mul(frames) <= self.most_pixels
        {
            return Ok(());
        }
        let frames = if frames > 1 {
            format!(" in {frames} frames or more")
        } else {
            String::new()
        };
        Err(Error::new(format!(
            "the picture is too large: {width} x {height}{frames}. The limit is {LONGEST_SIDE} \
             pixels a side and {} in all; scale it down first",
            self.most_pixels
        )))
    }
}

pub(crate) fn damaged(format: &str, cause: impl Display) -> Error {
    let cause = cause.to_string();
    let cause = cause.trim_end_matches(['.', '\n']);
    Error::new(format!(
        "the {format} file is cut off or damaged ({cause}). Save or copy it again"
    ))
}
