//! What the title's pages and the choice of a puzzle share: entries in rows and columns.

use c64_engine::Engine;
use c64_engine::input::Direction;

use crate::art::sound;

/// Moves `selected` round `count` entries, in which a step down adds `down` and a step to the right
/// adds `right`. If it moved, returns the entry that it left.
pub fn steer(
    selected: &mut u8,
    count: u8,
    [right, down]: [u8; 2],
    engine: &mut Engine,
) -> Option<u8> {
    let next = *selected
        + match engine.input.direction()? {
            Direction::Up => count - down,
            Direction::Down => down,
            Direction::Left => count - right,
            Direction::Right => right,
        };
    engine.sound.effect(sound::CURSOR);
    Some(core::mem::replace(
        selected,
        next.checked_sub(count).unwrap_or(next),
    ))
}
