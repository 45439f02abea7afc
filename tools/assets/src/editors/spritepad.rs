//! SpritePad's .spd files.

use std::ops::RangeInclusive;

use c64_graphics::Colour;

use super::unknown_version;
use crate::layout::SPRITE;
use crate::reader::Reader;
use crate::sprites::{MOST_SPRITES, has_overlay};
use crate::{Error, SpriteSheet};

/// The width of a preview, in frames.
const FRAMES_ACROSS: usize = 8;
const HAS_ANIMATIONS: u8 = 2;

/// How the table of animations is stored.
#[derive(Default)]
struct Table {
    animations: usize,
    /// The bytes in a sprite's number.
    width: usize,
}

pub(super) fn decode(bytes: &[u8]) -> Result<SpriteSheet, Error> {
    let mut file = Reader::new("SpritePad", bytes);
    let version = if bytes.starts_with(b"SPD") {
        Some(file.array::<4>()?[3])
    } else {
        None
    };
    let (count, table) = match version {
        None => (bytes.len().saturating_sub(3).div_ceil(64), Table::default()),
        Some(1) => {
            let [sprites, animations] = file.array()?.map(|less_one| usize::from(less_one) + 1);
            (
                sprites,
                Table {
                    animations,
                    width: 1,
                },
            )
        }
        Some(version @ 3..=5) => {
            let (flags, sprites, tiles) = (file.u8()?, file.u16()?, file.u16()?);
            let [animations, _, _, _] = file.array()?.map(|less_one| usize::from(less_one) + 1);
            // Where the table lies is known only for version 5 without tiles.
            let is_known = version == 5 && tiles == 0 && flags & HAS_ANIMATIONS != 0;
            (
                sprites,
                if is_known {
                    Table {
                        animations,
                        width: 2,
                    }
                } else {
                    Table::default()
                },
            )
        }
        Some(version) => return Err(unknown_version("SpritePad", version, "1 and 3 to 5")),
    };
    let [background, first, second] = file.array()?.map(Colour::from_nibble);
    if version >= Some(4) {
        let _overlay_distances = file.take(4)?;
    }
    if !(1..=MOST_SPRITES).contains(&count) {
        return Err(Error::new(format!(
            "the file has {count} sprites, and 1 to {MOST_SPRITES} can be converted"
        )));
    }
    let sprites = file.take(count * 64)?.as_chunks().0.to_vec();
    let is_layered = count.is_multiple_of(2) && sprites.iter().step_by(2).all(has_overlay);
    let layers = 1 + usize::from(is_layered);
    Ok(SpriteSheet {
        animations: animations(file, &table, count)?,
        sprites,
        shared: [first, second],
        frame: SPRITE,
        layers,
        frames_across: FRAMES_ACROSS.min(count / layers),
        backdrop: Some(background),
    })
}

fn animations(
    mut file: Reader,
    table: &Table,
    sprites: usize,
) -> Result<Vec<RangeInclusive<usize>>, Error> {
    // Some programs that write version 1 leave the table out.
    if table.animations == 0 || table.width == 1 && file.rest().is_empty() {
        return Ok(Vec::new());
    }
    let firsts = file.numbers(table.animations, table.width)?;
    let lasts = file.numbers(table.animations, table.width)?;
    // The editor keeps an animation whose sprites were deleted.
    let within = |number: usize| number.min(sprites - 1);
    Ok(firsts
        .into_iter()
        .zip(lasts)
        .map(|(first, last)| within(first.min(last))..=within(first.max(last)))
        .collect())
}
