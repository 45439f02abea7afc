//! Sprites: sheets, figures of several sprites, and overlays.

use std::fmt;
use std::ops::RangeInclusive;

use c64_graphics::Colour;

use crate::colours::{ColourSet, Scheme, list, pairs};
use crate::conversion::{Mode, Settings, in_best_mode};
use crate::error::counted;
use crate::layout::SPRITE;
use crate::picture::{Area, Pixel, unpack};
use crate::{Clash, Error, Picture};

/// The last byte of a sprite, which the VIC-II skips, holds its colour and these flags.
const ATTRIBUTE: usize = 63;
const MULTICOLOUR: u8 = 0x80;
const HAS_OVERLAY: u8 = 0x10;

/// As many as fill the C64's memory.
pub(crate) const MOST_SPRITES: usize = 1024;

/// Converted sprites: frame after frame, each row by row, and every overlay after its base.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct SpriteSheet {
    pub(crate) sprites: Vec<[u8; 64]>,
    pub(crate) shared: [Colour; 2],
    pub(crate) animations: Vec<RangeInclusive<usize>>,
    /// A frame's size in pixels.
    pub(crate) frame: (usize, usize),
    pub(crate) layers: usize,
    pub(crate) frames_across: usize,
    /// The colour that stood for transparent, if one did.
    pub(crate) backdrop: Pixel,
}

/// The part of a frame that one sprite and its overlay show.
struct Piece {
    area: Area,
    /// Each way to draw it, the best first.
    splits: Vec<Split>,
    colours: ColourSet,
}

/// A piece's pixels, shared between a base and a hires overlay.
struct Split {
    base: Picture,
    colours: ColourSet,
    is_double_wide: bool,
    overlay: Option<[u8; 64]>,
}

impl Split {
    fn new(pixels: &Picture, overlay: Option<Colour>) -> Self {
        // Where the overlay hides half of a double-wide pixel, the base carries on beneath it.
        let visible = overlay.map_or_else(|| pixels.clone(), |_| pixels.replace(overlay, None));
        let is_hidden = |x, y| overlay.is_some() && pixels.pixel(x, y) == overlay;
        let base = Picture::from_fn(SPRITE, |x, y| {
            visible.pixel(x ^ usize::from(is_hidden(x, y)), y)
        });
        let overlay = overlay.map(|colour| sprite(pixels, colour, None));
        Self {
            colours: base.colours(),
            is_double_wide: base.is_double_wide(),
            base,
            overlay,
        }
    }

    fn fits_multicolour(&self, shared: [Colour; 2]) -> bool {
        self.is_double_wide && self.colours.without(&shared).len() <= 1
    }

    fn fits(&self, shared: Option<[Colour; 2]>, allow_hires: bool) -> bool {
        allow_hires && self.colours.len() <= 1
            || shared.is_some_and(|shared| self.fits_multicolour(shared))
    }
}

/// The pixels of colour `own`, and with `shared` those too, in multicolour.
fn sprite(pixels: &Picture, own: Colour, shared: Option<[Colour; 2]>) -> [u8; 64] {
    let mut bytes: [u8; 64] = pixels.pack(shared.is_some(), |pixel| match (pixel, shared) {
        (None, _) => 0,
        (Some(colour), None) => u8::from(colour == own),
        (Some(colour), Some([first, _])) if colour == first => 1,
        (Some(colour), Some([_, second])) if colour == second => 3,
        (Some(_), Some(_)) => 2,
    });
    bytes[ATTRIBUTE] = u8::from(own) | if shared.is_some() { MULTICOLOUR } else { 0 };
    bytes
}

pub(crate) fn colour_of(sprite: &[u8; 64]) -> Colour {
    Colour::from_nibble(sprite[ATTRIBUTE])
}

pub(crate) fn is_multicolour(sprite: &[u8; 64]) -> bool {
    sprite[ATTRIBUTE] & MULTICOLOUR != 0
}

pub(crate) fn has_overlay(sprite: &[u8; 64]) -> bool {
    sprite[ATTRIBUTE] & HAS_OVERLAY != 0
}

impl SpriteSheet {
    /// The sprites. Each one's last byte is SpritePad's: its own colour in bits 0-3, bit 4 if the
    /// next sprite is its overlay, and bit 7 for multicolour.
    pub fn sprites(&self) -> &[[u8; 64]] {
        &self.sprites
    }

    /// The colours of $D025 and $D026, which multicolour sprites use.
    pub fn shared(&self) -> [Colour; 2] {
        self.shared
    }

    /// The number of frames.
    pub fn frames(&self) -> usize {
        let (columns, rows) = self.size();
        self.sprites.len() / (columns * rows * self.layers)
    }

    /// The number of sprites across and down a frame.
    pub fn size(&self) -> (usize, usize) {
        (
            self.frame.0.div_ceil(SPRITE.0),
            self.frame.1.div_ceil(SPRITE.1),
        )
    }

    /// 2 if every sprite is followed by its overlay, and otherwise 1.
    pub fn layers(&self) -> usize {
        self.layers
    }

    /// The sprites of each animation in a SpritePad file.
    pub fn animations(&self) -> &[RangeInclusive<usize>] {
        &self.animations
    }

    /// An editor's sprites, grouped into the frames that `settings` ask for. Their bytes stay.
    pub(crate) fn regrouped(&self, settings: &Settings) -> Result<Self, Error> {
        let agrees = |sprite: &[u8; 64]| settings.agree(is_multicolour(sprite), Some(self.shared));
        if let Some(index) = self
            .sprites
            .chunks(self.layers)
            .position(|layers| !agrees(&layers[0]))
        {
            return Err(Error::new(format!(
                "sprite {} has another mode or other shared colours than those asked for. Change \
                 them in the editor, or leave them to the file",
                index * self.layers
            )));
        }
        if settings.overlay && self.layers == 1 {
            return Err(Error::new(
                "not every sprite in the file has an overlay. Leave `overlay` out",
            ));
        }
        let frame = settings.frame.unwrap_or(self.frame);
        let mut sheet = Self {
            frame,
            backdrop: settings.background.or(self.backdrop),
            ..self.clone()
        };
        let (columns, rows) = sheet.size();
        let in_frame = columns * rows * sheet.layers;
        if !sheet.sprites.len().is_multiple_of(in_frame) {
            return Err(Error::new(format!(
                "a frame of {} x {} takes {in_frame} sprites, and the file has {}",
                frame.0,
                frame.1,
                sheet.sprites.len()
            )));
        }
        sheet.frames_across = sheet.frames().min(sheet.frames_across);
        Ok(sheet)
    }

    pub(crate) fn draw(&self) -> Picture {
        let frames_down = self.frames().div_ceil(self.frames_across);
        let size = (
            self.frames_across * self.frame.0,
            frames_down * self.frame.1,
        );
        let mut picture = Picture::from_fn(size, |_, _| self.backdrop);
        let areas = picture
            .area()
            .split(self.frame)
            .flat_map(|frame| frame.split(SPRITE));
        for (area, layers) in areas.zip(self.sprites.chunks(self.layers)) {
            for sprite in layers {
                let (own, multicolour) = (Some(colour_of(sprite)), is_multicolour(sprite));
                let [first, second] = self.shared.map(Some);
                let colours = if multicolour {
                    [None, first, own, second]
                } else {
                    [None, own, None, None]
                };
                for (x, y) in Area::new(0, 0, (area.width, area.height)).points() {
                    if let Some(colour) = colours[unpack(sprite[y * 3 + x / 8], x, multicolour)] {
                        picture.set(area.x + x, area.y + y, Some(colour));
                    }
                }
            }
        }
        picture
    }

    pub(crate) fn fit(picture: &Picture, settings: &Settings) -> Result<Self, Error> {
        let frame = settings.frame.unwrap_or(SPRITE);
        let layers = 1 + usize::from(settings.overlay);
        let areas = || {
            picture
                .area()
                .split(frame)
                .flat_map(|frame| frame.split(SPRITE))
        };
        let count = areas().count() * layers;
        if count > MOST_SPRITES {
            return Err(Error::new(format!(
                "the sheet makes {count} sprites, and {MOST_SPRITES} fill the C64's memory. Split it"
            )));
        }

        let guess = || (!picture.has_transparency()).then(|| picture.likely_background(frame));
        let backdrop = settings.background.or_else(guess);
        let figures = picture.replace(backdrop, None);
        let mut ranking = figures.histogram().ranking();
        let piece = |area| {
            let pixels = figures.cut(area, SPRITE);
            let colours = pixels.colours();
            let overlays = match settings.overlay_colour {
                Some(colour) => vec![Some(colour)],
                None if settings.overlay => overlay_choices(ranking, colours),
                None => vec![None],
            };
            let splits = overlays
                .into_iter()
                .map(|overlay| Split::new(&pixels, overlay))
                .collect();
            Piece {
                area,
                splits,
                colours,
            }
        };
        let pieces: Vec<_> = areas().map(piece).collect();

        // The commonest colour is the last to be shared, so that a game can change it sprite by
        // sprite.
        ranking.rotate_left(1);
        let fitter = Fitter {
            picture,
            pieces,
            settings,
            ranking,
            backdrop,
        };
        let (sprites, shared) = in_best_mode(
            picture,
            settings,
            || fitter.fit(None),
            || fitter.fit(Some(fitter.best_shared())),
        )?;
        let frames_across = picture.width() / frame.0;
        Ok(Self {
            sprites,
            shared,
            animations: Vec::new(),
            frame,
            layers,
            frames_across,
            backdrop,
        })
    }
}

/// The colours that a piece's overlay could have: the rarest in the sheet first, so that all the
/// pieces tend to agree.
fn overlay_choices(ranking: [Colour; 16], colours: ColourSet) -> Vec<Option<Colour>> {
    let spare = ranking
        .into_iter()
        .rev()
        .find(|&colour| !colours.contains(colour));
    let used = ranking
        .into_iter()
        .rev()
        .filter(|&colour| colours.contains(colour));
    used.chain(spare).map(Some).collect()
}

struct Fitter<'a> {
    picture: &'a Picture,
    pieces: Vec<Piece>,
    settings: &'a Settings,
    ranking: [Colour; 16],
    backdrop: Pixel,
}

impl Fitter<'_> {
    fn split<'p>(&self, piece: &'p Piece, shared: Option<[Colour; 2]>) -> Option<&'p Split> {
        let allow_hires = self.settings.mode != Some(Mode::Multicolour);
        piece
            .splits
            .iter()
            .find(|split| split.fits(shared, allow_hires))
    }

    fn best_shared(&self) -> [Colour; 2] {
        let failures = |&shared: &[Colour; 2]| {
            self.pieces
                .iter()
                .filter(|piece| self.split(piece, Some(shared)).is_none())
                .count()
        };
        self.settings
            .shared
            .or_else(|| pairs(&self.ranking).min_by_key(failures))
            .unwrap_or_default()
    }

    fn fit(&self, shared: Option<[Colour; 2]>) -> Result<(Vec<[u8; 64]>, [Colour; 2]), Error> {
        let mut sprites = Vec::new();
        let mut clashes = Vec::new();
        let mut own = Colour::White;
        for (index, piece) in self.pieces.iter().enumerate() {
            let Some(split) = self.split(piece, shared) else {
                let is_double_wide = piece.splits.iter().any(|split| split.is_double_wide);
                let clash = Clash::new(format!("sprite {index}"), piece.area, piece.colours);
                clashes.push(clash.single_pixels(shared.is_some() && !is_double_wide));
                continue;
            };
            let shared = shared.filter(|&shared| split.fits_multicolour(shared));
            // A sprite that needs no colour of its own keeps the last one's.
            own = split
                .colours
                .without(shared.as_ref().map_or(&[], |shared| shared))
                .first()
                .unwrap_or(own);
            let mut base = sprite(&split.base, own, shared);
            if split.overlay.is_some() {
                base[ATTRIBUTE] |= HAS_OVERLAY;
            }
            sprites.push(base);
            sprites.extend(split.overlay);
        }
        if clashes.is_empty() {
            Ok((sprites, shared.or(self.settings.shared).unwrap_or_default()))
        } else {
            let nearest = Scheme {
                is_multicolour: shared.is_some(),
                background: self.backdrop,
                shared,
            };
            Err(Error::clash(
                self.picture,
                clashes,
                nearest,
                self.rule(shared),
            ))
        }
    }

    fn rule(&self, shared: Option<[Colour; 2]>) -> String {
        let mut rule = match shared {
            None => "A hires sprite has one colour, and a multicolour one needs double-wide pixels"
                .into(),
            Some(shared) => format!(
                "A multicolour sprite has double-wide pixels in one colour of its own and two that \
                 all share, here {}",
                list(&shared)
            ),
        };
        rule += if self.settings.overlay {
            ". Its overlay adds one colour in single pixels. Repaint these"
        } else {
            ". Repaint these, or use `overlay` for one more colour in single pixels"
        };
        if let Some(backdrop) = self.backdrop {
            rule += &format!(
                ". The transparent colour is {}; `background` sets another",
                backdrop.name()
            );
        }
        rule
    }
}

impl fmt::Display for SpriteSheet {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        let count = self.sprites.len();
        let multicolour = self
            .sprites
            .iter()
            .filter(|sprite| is_multicolour(sprite))
            .count();
        match multicolour {
            0 => write!(out, "{}", counted(count, "hires sprite"))?,
            _ if multicolour == count => write!(out, "{}", counted(count, "multicolour sprite"))?,
            _ => write!(
                out,
                "{count} sprites, {multicolour} multicolour and {} hires",
                count - multicolour
            )?,
        }
        if self.frames() != count {
            write!(out, ", in {}", counted(self.frames(), "frame"))?;
        }
        let own: ColourSet = self.sprites.iter().map(colour_of).collect();
        write!(out, "; colour {}", list(&own.iter().collect::<Vec<_>>()))?;
        if multicolour > 0 {
            write!(out, "; shared {}", list(&self.shared))?;
        }
        if let Some(backdrop) = self.backdrop {
            write!(out, "; {} is transparent", backdrop.name())?;
        }
        Ok(())
    }
}
