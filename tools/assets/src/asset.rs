//! What the three kinds of asset have in common.

use std::fmt::Display;

use crate::conversion::Settings;
use crate::layout::{SPRITE, Shape};
use crate::{Bitmap, Charset, Error, Picture, SpriteSheet, rust};

/// What a picture can be converted to: a [`Bitmap`], a [`Charset`] or a [`SpriteSheet`].
/// It displays as a summary of one line.
pub trait Asset: Kind + Display + 'static {}

/// The part of [`Asset`] that other crates can neither name nor implement.
pub trait Kind: Sized {
    #[doc(hidden)]
    fn shape(settings: &Settings) -> Shape;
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
