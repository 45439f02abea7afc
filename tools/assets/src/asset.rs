//! What the three kinds of asset have in common.

use std::fmt::Display;

use crate::colours::ColourSet;
use crate::conversion::Settings;
use crate::dither::Budget;
use crate::editors::Document;
use crate::layout::{CELL, SPRITE, Shape};
use crate::{Bitmap, Charset, Error, Picture, SpriteSheet, rust};

/// What a picture can be converted to: a [`Bitmap`], a [`Charset`] or a [`SpriteSheet`].
/// It displays as a summary of one line.
pub trait Asset: Kind + Display + 'static {}

/// The part of [`Asset`] that other crates can neither name nor implement.
pub trait Kind: Sized {
    #[doc(hidden)]
    fn shape(settings: &Settings) -> Shape;
    #[doc(hidden)]
    fn budget(is_multicolour: bool) -> Budget;
    /// Takes an editor's data unchanged, or gives `None` if it is not what `settings` ask for.
    #[doc(hidden)]
    fn adopt(document: &Document, settings: &Settings) -> Result<Option<Self>, Error>;
    #[doc(hidden)]
    fn fit(picture: &Picture, settings: &Settings) -> Result<Self, Error>;
    #[doc(hidden)]
    fn bytes(&self) -> Vec<u8>;
    #[doc(hidden)]
    fn preview(&self) -> Picture;
    #[doc(hidden)]
    fn rust(&self, settings: &Settings) -> Result<String, Error>;
}

impl Asset for Bitmap {}
impl Asset for Charset {}
impl Asset for SpriteSheet {}

impl Kind for Bitmap {
    fn shape(settings: &Settings) -> Shape {
        if settings.part {
            Shape::Cells
        } else {
            Shape::Screen
        }
    }

    fn budget(is_multicolour: bool) -> Budget {
        let own = if is_multicolour { 3 } else { 2 };
        Budget {
            cell: CELL,
            background: is_multicolour,
            shared: false,
            own,
            allowed: ColourSet::ALL,
        }
    }

    fn adopt(document: &Document, settings: &Settings) -> Result<Option<Self>, Error> {
        let Document::Bitmap(bitmap) = document else {
            return Ok(None);
        };
        let suits = settings.agree(bitmap.is_multicolour(), None)
            && settings
                .background
                .is_none_or(|colour| colour == bitmap.background());
        let (columns, rows) = bitmap.size();
        let fits = Self::shape(settings).takes((columns * CELL.0, rows * CELL.1));
        Ok((suits && fits).then(|| bitmap.clone()))
    }

    fn fit(picture: &Picture, settings: &Settings) -> Result<Self, Error> {
        Self::fit(picture, settings)
    }

    fn bytes(&self) -> Vec<u8> {
        self.raw()
    }

    fn preview(&self) -> Picture {
        self.draw()
    }

    fn rust(&self, settings: &Settings) -> Result<String, Error> {
        rust::bitmap(self, settings)
    }
}

impl Kind for Charset {
    fn shape(settings: &Settings) -> Shape {
        if settings.part || settings.keep_order {
            Shape::Cells
        } else {
            Shape::Map
        }
    }

    fn budget(is_multicolour: bool) -> Budget {
        let allowed = if is_multicolour {
            ColourSet::FIRST_EIGHT
        } else {
            ColourSet::ALL
        };
        Budget {
            cell: CELL,
            background: true,
            shared: is_multicolour,
            own: 1,
            allowed,
        }
    }

    fn adopt(document: &Document, settings: &Settings) -> Result<Option<Self>, Error> {
        let Document::Charset(charset) = document else {
            return Ok(None);
        };
        let suits = settings.agree(charset.is_multicolour(), Some(charset.shared()))
            && settings
                .background
                .is_none_or(|colour| colour == charset.background());
        Ok(suits.then(|| {
            if settings.keep_order {
                charset.in_order()
            } else {
                charset.clone()
            }
        }))
    }

    fn fit(picture: &Picture, settings: &Settings) -> Result<Self, Error> {
        Self::fit(picture, settings)
    }

    fn bytes(&self) -> Vec<u8> {
        self.characters().as_flattened().to_vec()
    }

    fn preview(&self) -> Picture {
        self.draw()
    }

    fn rust(&self, settings: &Settings) -> Result<String, Error> {
        rust::charset(self, settings)
    }
}

impl Kind for SpriteSheet {
    fn shape(settings: &Settings) -> Shape {
        let (width, height) = settings.frame.unwrap_or(SPRITE);
        Shape::Frames(width, height)
    }

    fn budget(is_multicolour: bool) -> Budget {
        Budget {
            cell: SPRITE,
            background: false,
            shared: is_multicolour,
            own: 1,
            allowed: ColourSet::ALL,
        }
    }

    fn adopt(document: &Document, settings: &Settings) -> Result<Option<Self>, Error> {
        let Document::Sprites(sheet) = document else {
            return Ok(None);
        };
        sheet.regrouped(settings).map(Some)
    }

    fn fit(picture: &Picture, settings: &Settings) -> Result<Self, Error> {
        Self::fit(picture, settings)
    }

    fn bytes(&self) -> Vec<u8> {
        self.sprites().as_flattened().to_vec()
    }

    fn preview(&self) -> Picture {
        self.draw()
    }

    fn rust(&self, settings: &Settings) -> Result<String, Error> {
        rust::sprites(self, settings)
    }
}
