//! Finds the palette, and the colour in it for each shade, that explain a picture best.

use c64_graphics::Colour;

use super::{Palette, known, squared_distance};

/// The squared distance within which two shades may well be meant as one: 12 on each channel.
const ALIKE: u32 = 3 * 12 * 12;
/// How much worse it is to merge shades that are not alike.
const MERGING: u64 = 4;
/// How much further a common palette may be from the picture than a rare one, and still win.
const COMMON_ADVANTAGE: u64 = 4;
/// The palette is chosen by this many of the commonest shades.
const SAMPLE: usize = 256;
/// No colour is further than this from what an unknown palette makes of it: 40 on each channel.
const REACH: u32 = 3 * 40 * 40;

/// The known palette that is nearest to `shades`, which come commonest first.
pub(super) fn best_known(shades: &[[u8; 3]]) -> Palette {
    let sample = &shades[..shades.len().min(SAMPLE)];
    let weighted = |(index, palette): &(usize, Palette)| {
        let cost = cost(palette, sample, &assign(palette, sample));
        if *index < known::COMMON {
            cost
        } else {
            cost * COMMON_ADVANTAGE
        }
    };
    Palette::all()
        .enumerate()
        .min_by_key(weighted)
        .map(|(_, palette)| palette)
        .unwrap_or_default()
}

/// A shade that a common palette, hardly further from the picture, reads as another colour. A few
/// greys are all that some pictures have to go by.
pub(super) fn doubt(
    shades: &[[u8; 3]],
    palette: &Palette,
    colours: &[Colour],
) -> Option<(usize, Colour)> {
    const HARDLY: u32 = 3 * 6 * 6;

    let common = || Palette::all().take(known::COMMON);
    if common().any(|common| common == *palette) {
        return None;
    }
    common().find_map(|rival| {
        let is_near = shades.iter().all(|&rgb| rival.nearest(rgb).1 <= HARDLY);
        let readings = shades.iter().map(|&rgb| rival.nearest(rgb).0);
        readings
            .enumerate()
            .find(|&(index, colour)| is_near && colour != colours[index])
    })
}

/// The colour of each shade. It is the nearest, unless that merges two of a few distinct shades:
/// red and orange are close enough for an unknown palette to put both nearest to one of them.
pub(super) fn assign(palette: &Palette, shades: &[[u8; 3]]) -> Vec<Colour> {
    let mut colours: Vec<_> = shades.iter().map(|&rgb| palette.nearest(rgb).0).collect();
    let is_shared = |colours: &[Colour], shade: usize| {
        colours
            .iter()
            .filter(|&&other| other == colours[shade])
            .count()
            > 1
    };
    if shades.len() > Colour::ALL.len() {
        return colours;
    }
    loop {
        let mut best = (cost(palette, shades, &colours), None);
        for shade in (0..shades.len()).filter(|&shade| is_shared(&colours, shade)) {
            for colour in Colour::ALL {
                if squared_distance(palette.rgb(colour), shades[shade]) <= REACH {
                    let mut changed = colours.clone();
                    changed[shade] = colour;
                    let cost = cost(palette, shades, &changed);
                    if cost < best.0 {
                        best = (cost, Some(changed));
                    }
                }
            }
        }
        match best.1 {
            Some(better) => colours = better,
            None => return colours,
        }
    }
}

fn cost(palette: &Palette, shades: &[[u8; 3]], colours: &[Colour]) -> u64 {
    let mut firsts = [None; 16];
    let mut total = 0;
    for (&rgb, &colour) in shades.iter().zip(colours) {
        total += u64::from(squared_distance(rgb, palette.rgb(colour)));
        let apart = squared_distance(rgb, *firsts[colour as usize].get_or_insert(rgb));
        if apart > ALIKE {
            total += MERGING * u64::from(apart);
        }
    }
    total
}
