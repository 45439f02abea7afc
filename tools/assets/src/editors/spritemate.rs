//! Spritemate's .spm files: JSON, with one of four pens for each pixel.
//!
//! The first files call the pens `t`, `i`, `m1` and `m2`, and later ones 0 to 3. Overlays, an
//! animation for the file and one for each sprite came later still, so each may be missing.

use std::ops::RangeInclusive;

use c64_graphics::Colour;
use serde_json::Value;

use crate::layout::SPRITE;
use crate::read::damaged;
use crate::sprites::{ATTRIBUTE, HAS_OVERLAY, MULTICOLOUR};
use crate::{Error, SpriteSheet};

/// A sheet of the most sprites takes under 2 MiB.
const MOST_MEBIBYTES: usize = 16;
/// Transparent, the sprite's own colour, and the two shared ones.
const PENS: [&str; 4] = ["t", "i", "m1", "m2"];
const BIT_PAIRS: [u8; 4] = [0b00, 0b10, 0b01, 0b11];

pub(super) fn decode(bytes: &[u8]) -> Result<SpriteSheet, Error> {
    if bytes.len() > MOST_MEBIBYTES << 20 {
        return Err(Error::new(format!(
            "the file is over the limit of {MOST_MEBIBYTES} MiB for Spritemate"
        )));
    }
    let text = encoding_rs::UTF_8.decode(bytes).0;
    let file = serde_json::from_str(text.trim_end_matches('\x1a'));
    let file: Value = file.map_err(broken)?;
    let list = (file["sprites"].as_array()).ok_or_else(|| broken("it has no list of sprites"))?;
    super::check_count(list.len())?;
    let sprites = list
        .iter()
        .enumerate()
        .map(|(number, it)| sprite(it).map_err(|cause| broken(format!("sprite {number} {cause}"))));
    let sprites = sprites.collect::<Result<_, _>>()?;
    let [background, first, second] = [0, 2, 3].map(|pen: usize| {
        let colours = &file["colors"];
        let value = colours.get(pen.to_string()).or(colours.get(PENS[pen]));
        (value.and_then(colour))
            .ok_or_else(|| broken(format!("pen {pen} has no colour of 0 to 15")))
    });

    let mut animations = Vec::new();
    for range in list.iter().filter_map(|it| animation(it, list.len())) {
        if !animations.contains(&range) {
            animations.push(range);
        }
    }
    if animations.is_empty() {
        // Every such file has one, which is the first sprite alone until somebody sets it.
        animations.extend(animation(&file, list.len()).filter(|it| *it != (0..=0)));
    }
    Ok(super::sheet(
        sprites,
        [background?, first?, second?],
        animations,
    ))
}

fn broken(cause: impl std::fmt::Display) -> Error {
    damaged("Spritemate", cause)
}

/// The editor's number fields may leave text.
fn number(value: &Value) -> Option<usize> {
    let number = value.as_u64().or_else(|| value.as_str()?.parse().ok());
    number?.try_into().ok()
}

fn colour(value: &Value) -> Option<Colour> {
    Colour::ALL.get(number(value)?).copied()
}

fn animation(owner: &Value, sprites: usize) -> Option<RangeInclusive<usize>> {
    let [first, last] = ["startSprite", "endSprite"].map(|key| number(&owner["animation"][key]));
    Some(super::animation(first?, last?, sprites))
}

/// The bytes that Spritemate itself exports. It shows the left pen of each multicolour pair.
fn sprite(sprite: &Value) -> Result<[u8; 64], String> {
    let is_multicolour = sprite["multicolor"].as_bool().ok_or("has no mode")?;
    let rows = sprite["pixels"].as_array().map_or(&[][..], Vec::as_slice);
    let is_whole = |row: &Value| row.as_array().is_some_and(|it| it.len() == SPRITE.0);
    if rows.len() != SPRITE.1 || !rows.iter().all(is_whole) {
        return Err("does not have 21 rows of 24 pixels".into());
    }
    let mut bytes = [0; 64];
    for (y, row) in rows.iter().enumerate() {
        for x in (0..SPRITE.0).step_by(1 + usize::from(is_multicolour)) {
            let pen = number(&row[x]).or_else(|| PENS.iter().position(|name| row[x] == *name));
            let pen = (pen.filter(|&pen| pen < PENS.len()))
                .ok_or_else(|| format!("has no pen at pixel {x},{y}"))?;
            bytes[y * 3 + x / 8] |= match is_multicolour {
                true => BIT_PAIRS[pen] << (6 - x % 8),
                false => u8::from(pen != 0) << (7 - x % 8),
            };
        }
    }
    let own = colour(&sprite["color"]).ok_or("has no colour of 0 to 15")?;
    let flag = |is_set, bit| if is_set { bit } else { 0 };
    bytes[ATTRIBUTE] = u8::from(own)
        | flag(is_multicolour, MULTICOLOUR)
        | flag(sprite["overlay"] == true, HAS_OVERLAY);
    Ok(bytes)
}
