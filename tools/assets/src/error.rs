//! Why a conversion failed.

use std::fmt;
use std::path::{Path, PathBuf};

use c64_graphics::Colour;

use crate::colours::{ColourSet, Scheme, list};
use crate::layout::Origin;
use crate::picture::Area;
use crate::{Palette, Picture};

/// Why a conversion failed. It displays as the file, the place in it and what to do.
pub struct Error {
    path: Option<PathBuf>,
    message: String,
    report: Option<Box<Report>>,
}

/// The places where a picture breaks a mode's rule.
pub(crate) struct Report {
    pub picture: Picture,
    origin: Origin,
    pub clashes: Vec<Clash>,
    /// The scheme in which the rest of the picture fits.
    pub nearest: Scheme,
}

/// A cell or a sprite that the VIC-II cannot show.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Clash {
    name: String,
    pub(crate) area: Area,
    colours: ColourSet,
    has_single_pixels: bool,
}

impl Clash {
    pub(crate) fn new(name: String, area: Area, colours: ColourSet) -> Self {
        Self {
            name,
            area,
            colours,
            has_single_pixels: false,
        }
    }

    pub(crate) fn in_cell(area: Area, colours: ColourSet) -> Self {
        Self::new(format!("cell {},{}", area.x / 8, area.y / 8), area, colours)
    }

    /// Adds that the pixels are not all double-wide.
    pub(crate) fn single_pixels(self, has_single_pixels: bool) -> Self {
        Self {
            has_single_pixels,
            ..self
        }
    }

    /// The top left corner in screen pixels, after any border and enlargement are taken off.
    pub fn position(&self) -> (usize, usize) {
        (self.area.x, self.area.y)
    }

    /// The colours in it, in the order of their numbers.
    pub fn colours(&self) -> Vec<Colour> {
        self.colours.iter().collect()
    }
}

impl Error {
    pub(crate) fn new(message: impl Into<String>) -> Self {
        Self {
            path: None,
            message: message.into(),
            report: None,
        }
    }

    /// `rule` says what the mode allows and what to do.
    pub(crate) fn clash(
        picture: &Picture,
        clashes: Vec<Clash>,
        nearest: Scheme,
        rule: String,
    ) -> Self {
        let report = Report {
            picture: picture.clone(),
            origin: Origin::default(),
            clashes,
            nearest,
        };
        Self {
            report: Some(Box::new(report)),
            ..Self::new(rule)
        }
    }

    pub(crate) fn report(&self) -> Option<&Report> {
        self.report.as_deref()
    }

    pub(crate) fn in_file(self, path: &Path) -> Self {
        Self {
            path: Some(path.into()),
            ..self
        }
    }

    /// Makes the message give positions as they are in the file.
    pub(crate) fn seen_from(mut self, origin: Origin) -> Self {
        if let Some(report) = &mut self.report {
            report.origin = origin;
        }
        self
    }

    /// The cells or sprites whose colours clash. Other errors have none.
    pub fn clashes(&self) -> &[Clash] {
        self.report.as_ref().map_or(&[], |report| &report.clashes)
    }

    /// For a colour clash, a PNG file of the picture with each clash framed and the rest dimmed.
    pub fn marked_png(&self) -> Option<Vec<u8>> {
        const DIMMED: u8 = 16;
        const MAGENTA: u8 = 32;

        let Report {
            picture, clashes, ..
        } = self.report.as_deref()?;
        let bright = Palette::default().colours();
        let dim = bright.map(|rgb| rgb.map(|channel| channel / 3 + 16));
        let table = [&bright[..], &dim, &[[255, 0, 255]]].concat();

        let mut marks = vec![None; picture.pixels().len()];
        for clash in clashes {
            for (x, y) in clash.area.points() {
                marks[y * picture.width() + x] = Some(&clash.area);
            }
        }
        let scale = (1280 / picture.width().max(picture.height())).clamp(1, 16);
        Some(picture.enlarged_png(scale, &table, |x, y| {
            let colour = picture.pixel(x / scale, y / scale).map(u8::from);
            let Some(area) = marks[y / scale * picture.width() + x / scale] else {
                return colour.map(|colour| colour + DIMMED);
            };
            let on_edge =
                |at, start, length| at == start * scale || at + 1 == (start + length) * scale;
            if on_edge(x, area.x, area.width) || on_edge(y, area.y, area.height) {
                Some(MAGENTA)
            } else {
                colour
            }
        }))
    }
}

impl fmt::Display for Error {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        /// Every cell of a screen; only a map has more.
        const MOST_LISTED: usize = 1000;

        if let Some(path) = &self.path {
            write!(out, "{}: ", path.display())?;
        }
        if let Some(report) = &self.report {
            let count = report.clashes.len();
            writeln!(out, "colours clash in {}:", counted(count, "place"))?;
            for clash in report.clashes.iter().take(MOST_LISTED) {
                let place = report.origin.in_file(clash.position());
                write!(
                    out,
                    "  {} at {place} has {}",
                    clash.name,
                    list(&clash.colours())
                )?;
                if clash.has_single_pixels {
                    write!(out, ", in pixels that are not all double-wide")?;
                }
                writeln!(out)?;
            }
            if count > MOST_LISTED {
                writeln!(out, "  and {} more", count - MOST_LISTED)?;
            }
        }
        out.write_str(&self.message)
    }
}

/// As `Display`, so that `unwrap` and `?` in `main` print something readable.
impl fmt::Debug for Error {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        fmt::Display::fmt(self, out)
    }
}

impl std::error::Error for Error {}

/// "1 sprite", "2 sprites".
pub(crate) fn counted(count: usize, noun: &str) -> String {
    format!("{count} {noun}{}", if count == 1 { "" } else { "s" })
}
