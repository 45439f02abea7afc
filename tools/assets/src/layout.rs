//! Undoes what was done to a picture to show it on a PC: enlarging, narrow pixels and a border.

use crate::picture::Area;
use crate::{Error, Picture, screenshot};

pub(crate) const SCREEN: (usize, usize) = (320, 200);
pub(crate) const CELL: (usize, usize) = (8, 8);
pub(crate) const SPRITE: (usize, usize) = (24, 21);

/// The sizes that a conversion takes.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Shape {
    /// One whole screen.
    Screen,
    /// Whole cells, as many as there are, or one screen if that is what the picture shows.
    Map,
    /// Whole cells, taken as they are.
    Cells,
    /// Whole frames of this size.
    Frames(usize, usize),
}

/// How a position on the screen maps to one in the file.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Origin {
    scale: usize,
    form: Form,
    /// In an animation.
    frame_height: Option<usize>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Form {
    Plain,
    /// One pixel for each multicolour pixel.
    Narrow,
    /// The screen starts here, within a border.
    Screenshot(usize, usize),
}

impl Default for Origin {
    fn default() -> Self {
        Self {
            scale: 1,
            form: Form::Plain,
            frame_height: None,
        }
    }
}

impl Origin {
    /// Where a position on the screen is in the file, in words.
    pub fn in_file(self, (x, y): (usize, usize)) -> String {
        let (frame, y) = match self.frame_height {
            Some(height) => (format!(" of frame {}", y / height + 1), y % height),
            None => (String::new(), y),
        };
        let (x, y) = match self.form {
            Form::Plain => (x, y),
            Form::Narrow => (x / 2, y),
            Form::Screenshot(left, top) => (left + x, top + y),
        };
        format!("pixel {},{}{frame}", x * self.scale, y * self.scale)
    }

    pub fn is_narrow(self) -> bool {
        self.form == Form::Narrow
    }
}

/// What is known of a picture's layout.
#[derive(Clone, Copy)]
pub(crate) struct Layout {
    pub shape: Shape,
    pub scale: Option<usize>,
    pub narrow: bool,
    /// The frames of an animation, which lie one below the other.
    pub frames: usize,
}

impl Shape {
    pub fn unit(self) -> (usize, usize) {
        match self {
            Self::Screen => SCREEN,
            Self::Map | Self::Cells => CELL,
            Self::Frames(width, height) => (width, height),
        }
    }

    pub fn takes(self, (width, height): (usize, usize)) -> bool {
        let unit = self.unit();
        match self {
            Self::Screen => (width, height) == unit,
            _ => width.is_multiple_of(unit.0) && height.is_multiple_of(unit.1),
        }
    }

    fn rule(self) -> String {
        match self {
            Self::Screen => "a bitmap is 320 x 200, 160 x 200 in multicolour, or a screenshot with \
                             its border. Use `part` for a piece of a screen, or `dither` to fit any picture"
                .into(),
            Self::Map | Self::Cells => {
                "both must be multiples of 8, the size of a cell. Crop or extend it".into()
            }
            Self::Frames(width, height) => format!(
                "a sheet must hold whole frames of {width} x {height}, with no gaps. Use `frame` \
                 if yours have another size"
            ),
        }
    }
}

impl Layout {
    /// The picture in screen pixels. A guess that could have gone another way leaves a note.
    pub fn restore(
        self,
        picture: &Picture,
        notes: &mut Vec<String>,
    ) -> Result<(Picture, Origin), Error> {
        let size = (picture.width(), picture.height() / self.frames);
        let divides = |scale: usize| size.0.is_multiple_of(scale) && size.1.is_multiple_of(scale);
        let takes_unscaled = self
            .shape
            .takes((size.0 << usize::from(self.narrow), size.1));
        let scales = match self.scale {
            Some(scale) => vec![scale],
            None if takes_unscaled && !has_detail(picture, self.shape.unit()) => vec![1],
            None => vec![4, 3, 2, 1],
        };

        let mut problem = None;
        for scale in scales.into_iter().filter(|&scale| divides(scale)) {
            let small_size = (size.0 / scale, size.1 / scale);
            if let Some((x, y)) = stray_pixel(picture, scale) {
                if self.scale.is_some() || self.shape == Shape::Screen && small_size == SCREEN {
                    problem = Some(format!(
                        "the picture is not enlarged exactly {scale} times: pixel {x},{y} differs \
                         from the rest of its block. Enlarge it with no smoothing"
                    ));
                }
                continue;
            }
            let small = Picture::from_fn((small_size.0, picture.height() / scale), |x, y| {
                picture.pixel(x * scale, y * scale)
            });
            let Some(form) = self.form(&small, small_size) else {
                continue;
            };
            if takes_unscaled && self.scale.is_none() && scale > 1 {
                notes.push(format!(
                    "the picture was taken to be enlarged {scale} times; set `scale` to {scale} \
                     if it is, and to 1 if it is not"
                ));
            }
            let restored = match form {
                Form::Plain => small,
                Form::Narrow => Picture::from_fn((small.width() * 2, small.height()), |x, y| {
                    small.pixel(x / 2, y)
                }),
                Form::Screenshot(left, top) => small.cut(Area::new(left, top, SCREEN), SCREEN),
            };
            let frame_height = (self.frames > 1).then_some(small_size.1);
            return Ok((
                restored,
                Origin {
                    scale,
                    form,
                    frame_height,
                },
            ));
        }

        Err(Error::new(problem.unwrap_or_else(|| {
            let scale = self.scale.filter(|&scale| scale > 1);
            let scale = scale
                .map(|scale| format!(" at scale {scale}"))
                .unwrap_or_default();
            format!(
                "the picture is {} x {}{scale}, but {}",
                size.0,
                size.1,
                self.shape.rule()
            )
        })))
    }

    fn form(self, picture: &Picture, (width, height): (usize, usize)) -> Option<Form> {
        if self.narrow {
            return self
                .shape
                .takes((width * 2, height))
                .then_some(Form::Narrow);
        }
        let screen = match self.shape {
            Shape::Screen => screenshot::find_screen(picture),
            Shape::Map if !self.shape.takes((width, height)) => screenshot::find_screen(picture),
            Shape::Map => screenshot::screen_in_plain_border(picture),
            Shape::Cells | Shape::Frames(..) => None,
        };
        if let Some((left, top)) = screen {
            return Some(Form::Screenshot(left, top));
        }
        if self.shape.takes((width, height)) {
            return Some(Form::Plain);
        }
        // Half a screen or half a sprite can mean nothing else; other sizes may be mistakes.
        let doubled = (width * 2, height);
        let is_half = doubled.0 == self.shape.unit().0 && [SCREEN.0, SPRITE.0].contains(&doubled.0);
        (is_half && self.shape.takes(doubled)).then_some(Form::Narrow)
    }
}

/// The first pixel that differs from the corner of its block of `scale` x `scale`.
fn stray_pixel(picture: &Picture, scale: usize) -> Option<(usize, usize)> {
    if scale == 1 {
        return None;
    }
    let differs = |&(x, y): &(usize, usize)| {
        picture.pixel(x, y) != picture.pixel(x - x % scale, y - y % scale)
    };
    picture.area().points().find(differs)
}

/// Whether any cell or frame has two colours. If none has, nothing suggests an enlargement.
fn has_detail(picture: &Picture, (width, height): (usize, usize)) -> bool {
    (picture.area().points())
        .any(|(x, y)| picture.pixel(x, y) != picture.pixel(x - x % width, y - y % height))
}
