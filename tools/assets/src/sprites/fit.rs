//! Finds the modes and colours in which sprites show a sheet exactly.

use c64_graphics::Colour;

use super::{ATTRIBUTE, HAS_OVERLAY, MOST_SPRITES, MULTICOLOUR, SpriteSheet};
use crate::colours::{ColourSet, Scheme, list, pairs};
use crate::conversion::{Mode, Settings, in_best_mode};
use crate::layout::SPRITE;
use crate::picture::{Area, Pixel};
use crate::{Clash, Error, Picture};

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

impl SpriteSheet {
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
