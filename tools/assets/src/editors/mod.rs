//! The files of C64 graphics editors.
//!
//! The layouts are as these programs read and write them: Spritemate, VChar64, Oscar64, VICE and
//! c64lib's Retro Assembler plugin.

mod charpad;
mod charpad_project;
mod paint;
mod spritepad;

use std::path::Path;

use c64_graphics::Colour;

use crate::{Bitmap, Charset, Error, Picture, SpriteSheet};

/// What an editor's file holds. It is public only to be named by a sealed trait.
pub enum Document {
    Sprites(SpriteSheet),
    Charset(Charset),
    Bitmap(Bitmap),
    /// A map that the VIC-II cannot show as it is stored, and its background.
    Picture(Picture, Colour),
}

impl Document {
    /// The picture and its background, for converting to another kind of asset.
    pub(crate) fn draw(self) -> (Picture, Option<Colour>) {
        match self {
            Self::Sprites(sheet) => (sheet.draw(), sheet.backdrop),
            Self::Charset(charset) => (charset.draw(), Some(charset.background)),
            Self::Bitmap(bitmap) => (bitmap.draw(), None),
            Self::Picture(picture, background) => (picture, Some(background)),
        }
    }
}

pub(crate) fn decode(bytes: &[u8], path: &Path) -> Result<Document, Error> {
    let extension = path
        .extension()
        .unwrap_or_default()
        .to_string_lossy()
        .to_lowercase();
    if bytes.starts_with(b"CTM") {
        return charpad::decode(bytes)?.into_document();
    }
    if bytes.starts_with(b"SPD") || extension == "spd" {
        return spritepad::decode(bytes).map(Document::Sprites);
    }
    paint::decode(bytes, &extension)?.map(Document::Bitmap).ok_or_else(|| {
        Error::new(
            "this is not a PNG, GIF, BMP, JPEG, SpritePad, CharPad, Koala or Art Studio file, or \
             its start is damaged. Save it as a PNG file",
        )
    })
}

fn unknown_version(format: &str, version: u8, known: &str) -> Error {
    Error::new(format!(
        "this is version {version} of the {format} format, and versions {known} can be read. Save \
         it as one of those, or export a PNG file"
    ))
}
