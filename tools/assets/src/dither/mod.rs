//! Fits pictures that the VIC-II cannot show exactly.
//!
//! Each pixel is shown as an ordered mix of two of its cell's colours. An ordered pattern keeps
//! still from cell to cell, where diffused error would pile up against each change of colours.

mod characters;
mod mixing;
mod resize;

use c64_graphics::Colour;

pub(crate) use characters::merge_characters;
use mixing::{Costs, Mixer, Shade};

use crate::colours::{ColourSet, Scheme};
use crate::conversion::{Mode, Settings};
use crate::error::Report;
use crate::layout::Shape;
use crate::picture::Area;
use crate::read::Raster;
use crate::{Asset, Palette, Picture};

/// The colours that a mode allows. It is public only to be named by a sealed trait.
#[derive(Clone, Copy)]
pub struct Budget {
    pub(crate) cell: (usize, usize),
    /// Whether all cells have one colour in common as their background.
    pub(crate) background: bool,
    /// Whether they have two more in common.
    pub(crate) shared: bool,
    /// How many colours a cell has for itself, and from which.
    pub(crate) own: usize,
    pub(crate) allowed: ColourSet,
}

/// The picture to be approached. `None` is transparent.
struct Target {
    width: usize,
    shades: Vec<Option<Shade>>,
}

struct Painter<'a> {
    target: &'a Target,
    mixer: Mixer,
    budget: Budget,
    /// The width of a pixel.
    step: usize,
}

impl<'a> Painter<'a> {
    fn new<A: Asset>(target: &'a Target, palette: &Palette, is_multicolour: bool) -> Self {
        let step = 1 + usize::from(is_multicolour);
        Self {
            target,
            mixer: Mixer::new(palette),
            budget: A::budget(is_multicolour),
            step,
        }
    }

    /// Each of the mode's pixels in `area`: where it starts, and its shade.
    fn pixels(&self, area: Area) -> impl Iterator<Item = (usize, usize, Option<Shade>)> {
        let starts = area
            .points()
            .filter(move |&(x, _)| (x - area.x).is_multiple_of(self.step));
        starts.map(move |(x, y)| {
            let last = x + self.step - 1;
            if last >= area.x + area.width {
                return (x, y, None);
            }
            let [left, right] = [x, last].map(|x| self.target.shades[y * self.target.width + x]);
            let both = left.zip(right).map(|(left, right)| left.halfway_to(right));
            (x, y, both.or(left).or(right))
        })
    }

    fn costs(&self, area: Area) -> Costs {
        self.mixer
            .costs(self.pixels(area).filter_map(|(_, _, shade)| shade))
    }

    /// The best colours for a cell, `common` among them, and their cost.
    fn cell_colours(&self, costs: &Costs, common: &[Colour]) -> (Vec<Colour>, f32) {
        choose(common, self.budget.own, self.budget.allowed, |colours| {
            costs.of(colours)
        })
    }

    fn paint(&self, picture: &mut Picture, area: Area, common: &[Colour]) {
        let (colours, _) = self.cell_colours(&self.costs(area), common);
        for (x, y, shade) in self.pixels(area) {
            let colour = shade.map(|shade| self.mixer.pixel(shade, &colours, x / self.step, y));
            for x in x..(x + self.step).min(area.x + area.width) {
                picture.set(x, y, colour);
            }
        }
    }

    /// Adds the `count` common colours that serve a sample of `cells` best to `given`.
    fn common_colours(&self, cells: &[Area], given: &[Colour], count: usize) -> Vec<Colour> {
        const SAMPLE: usize = 64;
        /// Steps through the cells with no regard to their rows.
        const STRIDE: usize = 7919;

        let sample = (0..SAMPLE.min(cells.len())).map(|index| cells[index * STRIDE % cells.len()]);
        let sample: Vec<_> = sample.map(|area| self.costs(area)).collect();
        let cost = |common: &[Colour]| {
            sample
                .iter()
                .map(|costs| self.cell_colours(costs, common).1)
                .sum()
        };
        choose(given, count, ColourSet::ALL, cost).0
    }
}

/// Adds `count` of `allowed` to `given`, one at a time, and then reconsiders each.
fn choose(
    given: &[Colour],
    count: usize,
    allowed: ColourSet,
    cost: impl Fn(&[Colour]) -> f32,
) -> (Vec<Colour>, f32) {
    let mut colours = given.to_vec();
    let mut lowest = 0.0;
    let slots = given.len()..given.len() + count;
    for slot in slots.clone().chain(slots.take(count.saturating_sub(1))) {
        if slot < colours.len() {
            colours.remove(slot);
        }
        let candidates = allowed.without(&colours);
        colours.insert(slot, Colour::Black);
        let mut best = (Colour::Black, f32::INFINITY);
        for candidate in candidates.iter() {
            colours[slot] = candidate;
            let cost = cost(&colours);
            if cost < best.1 {
                best = (candidate, cost);
            }
        }
        (colours[slot], lowest) = best;
    }
    (colours, lowest)
}

/// Repaints the cells that clash, and leaves every other pixel as it is.
pub(crate) fn repair<A: Asset>(report: &Report, palette: &Palette) -> (Picture, Scheme) {
    let Report {
        picture,
        clashes,
        nearest,
        ..
    } = report;
    let shade =
        |pixel: &Option<Colour>| pixel.map(|colour| Shade::new(palette.rgb(colour).map(f32::from)));
    let target = Target {
        width: picture.width(),
        shades: picture.pixels().iter().map(shade).collect(),
    };
    let painter = Painter::new::<A>(&target, palette, nearest.is_multicolour);
    let mut repaired = picture.clone();
    for clash in clashes {
        painter.paint(&mut repaired, clash.area, &nearest.common());
    }
    (repaired, *nearest)
}

/// Scales a photograph to a size that the asset takes, and paints every cell.
pub(crate) fn photograph<A: Asset>(
    raster: &Raster,
    settings: &Settings,
    palette: &Palette,
) -> (Picture, Scheme) {
    let is_multicolour = settings.mode != Some(Mode::Hires);
    let shape = A::shape(settings);
    let mut target = resize::to_shape(raster, shape, settings.narrow);
    let mut background = settings.background;
    let is_sprites = matches!(shape, Shape::Frames(..));
    if !is_sprites {
        let behind = Shade::new(palette.rgb(background.unwrap_or_default()).map(f32::from));
        target
            .shades
            .iter_mut()
            .for_each(|shade| *shade = shade.or(Some(behind)));
    } else if !target.shades.contains(&None) {
        // An opaque sprite may as well let the screen show through where it has that colour.
        background.get_or_insert_default();
    }

    let painter = Painter::new::<A>(&target, palette, is_multicolour);
    let budget = painter.budget;
    let mut picture = Picture::from_fn(
        (target.width, target.shades.len() / target.width),
        |_, _| None,
    );
    let cells: Vec<_> = picture
        .area()
        .split(shape.unit())
        .flat_map(|frame| frame.split(budget.cell))
        .collect();

    let mut scheme = Scheme {
        is_multicolour,
        background: background.filter(|_| budget.background || is_sprites),
        shared: settings.shared.filter(|_| budget.shared),
    };
    let needs_background = budget.background && scheme.background.is_none();
    let needs_shared = budget.shared && scheme.shared.is_none();
    let count = usize::from(needs_background) + 2 * usize::from(needs_shared);
    let mut common = painter.common_colours(&cells, &scheme.common(), count);
    for &cell in &cells {
        painter.paint(&mut picture, cell, &common);
    }
    if needs_shared {
        scheme.shared = common.pop().zip(common.pop()).map(<[Colour; 2]>::from);
    }
    if needs_background {
        scheme.background = common.pop();
    }
    (picture, scheme)
}
