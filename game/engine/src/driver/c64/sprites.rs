//! The sprite registers.

use mos_hardware::c64::vic2;
use mos_hardware::vic2::Sprites;

use super::beam;
use crate::driver::SpriteSetting;
use crate::memory_map::MATRIX_MEMORY;

/// A look-up costs the 6502 less than a shift by a variable.
static BITS: [u8; 8] = [1, 2, 4, 8, 16, 32, 64, 128];

/// The only way to the sprites: the engine has one.
pub struct SpriteRegisters(());

impl SpriteRegisters {
    pub const fn new() -> Self {
        Self(())
    }

    pub fn show(&mut self, slot: u8, setting: SpriteSetting) {
        let vic = vic2();
        let index = usize::from(slot & 7);
        let bit = Sprites::from_bits_truncate(BITS[index]);
        let with = |others: Sprites, on: bool| if on { others | bit } else { others - bit };
        let first_line = setting.y.min(first_line(index));
        let matrix = &raw mut MATRIX_MEMORY;
        // SAFETY: the registers affect no memory, and `self` stands for the pointers.
        unsafe {
            let pointer = &raw mut (*(*matrix).as_mut_ptr()).sprite_pointers[index];
            pointer.write_volatile(setting.pointer);
            vic.sprite_positions[index].x.write(setting.x as u8);
            vic.sprite_positions[index].y.write(setting.y);
            vic.sprite_colors[index].write(setting.colour);
            (vic.sprite_positions_most_significant_bit_of_x)
                .modify(|all| with(all, setting.x > 255));
            (vic.sprite_multicolor_mode).modify(|all| with(all, setting.multicolour));
            vic.sprite_expand_x
                .modify(|all| with(all, setting.enlarged));
            vic.sprite_expand_y
                .modify(|all| with(all, setting.enlarged));
            (vic.sprite_background_priority).modify(|all| with(all, setting.behind));
            vic.sprite_enable.modify(|all| all | bit);
        }
        beam::check_ahead_of(first_line);
    }

    pub fn recolour(&mut self, slot: u8, colour: u8) {
        let index = usize::from(slot & 7);
        // SAFETY: the register affects no memory.
        unsafe { vic2().sprite_colors[index].write(colour) };
        beam::check_ahead_of(first_line(index));
    }

    pub fn hide(&mut self, slot: u8) {
        let index = usize::from(slot & 7);
        let first_line = first_line(index);
        let bit = Sprites::from_bits_truncate(BITS[index]);
        // SAFETY: the register affects no memory.
        unsafe { vic2().sprite_enable.modify(|all| all - bit) };
        beam::check_ahead_of(first_line);
    }

    pub fn hide_all(&mut self) {
        if vic2().sprite_enable.read().is_empty() {
            return;
        }
        // SAFETY: the register affects no memory.
        unsafe { vic2().sprite_enable.write(Sprites::empty()) };
        beam::check_ahead_of(beam::first_line_of(0));
    }

    /// Hides the sprites that show from line `top` to before `bottom`, and returns their bits.
    pub fn hide_between(&mut self, top: u8, bottom: u8) -> u8 {
        const HEIGHT: u8 = 21;
        let (vic, mut hidden) = (vic2(), 0);
        for (index, bit) in BITS.iter().enumerate() {
            let height = HEIGHT << u8::from(vic.sprite_expand_y.read().bits() & bit != 0);
            let line = first_line(index);
            if line < bottom && line.saturating_add(height) > top {
                hidden |= bit;
            }
        }
        // SAFETY: the register affects no memory.
        unsafe { (vic.sprite_enable).modify(|all| all - Sprites::from_bits_truncate(hidden)) };
        hidden
    }

    pub fn bring_back(&mut self, hidden: u8) {
        // SAFETY: the register affects no memory.
        unsafe { (vic2().sprite_enable).modify(|all| all | Sprites::from_bits_truncate(hidden)) };
    }

    pub fn share_colours(&mut self, first: u8, second: u8) {
        // SAFETY: the registers affect no memory.
        unsafe {
            vic2().sprite_multicolor0.write(first);
            vic2().sprite_multicolor1.write(second);
        }
    }
}

/// The line on which the VIC-II starts the sprite as it stands, or one below the screen.
#[inline(always)]
fn first_line(index: usize) -> u8 {
    if vic2().sprite_enable.read().bits() & BITS[index] == 0 {
        return u8::MAX;
    }
    vic2().sprite_positions[index].y.read()
}
