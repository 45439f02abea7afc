//! The sprite registers.

use mos_hardware::c64::vic2;
use mos_hardware::vic2::Sprites;

use super::beam::{self, TOP_LINE};
use crate::driver::SpriteSetting;
use crate::memory_map::MATRIX_MEMORY;

/// A look-up costs the 6502 less than a shift by a variable.
static BITS: [u8; 8] = [1, 2, 4, 8, 16, 32, 64, 128];

/// The bit of the sprite that is the mouse's pointer, or 0. A program that reads no mouse never
/// writes it, so the compiler drops all that depends on it.
static mut POINTER_BIT: u8 = 0;

#[inline(always)]
fn pointer_bit() -> u8 {
    // SAFETY: only the main program uses it.
    unsafe { POINTER_BIT }
}

#[inline(always)]
pub fn may_have_pointer() -> bool {
    pointer_bit() != 0
}

/// The only way to the sprites: the engine has one.
pub struct SpriteRegisters(());

impl SpriteRegisters {
    pub const fn new() -> Self {
        Self(())
    }

    /// Makes sprite 0 the pointer, or gives it back to the game.
    pub fn set_pointer(&mut self, setting: Option<SpriteSetting>) {
        let Some(setting) = setting else {
            // SAFETY: as in `pointer_bit`.
            unsafe { POINTER_BIT = 0 };
            return self.hide(0);
        };
        let vic = vic2();
        // SAFETY: likewise, and the registers affect no memory.
        unsafe {
            if !may_have_pointer() {
                self.show(0, setting);
                POINTER_BIT = BITS[0];
            }
            vic.sprite_positions[0].x.write(setting.x as u8);
            vic.sprite_positions[0].y.write(setting.y);
            let high = Sprites::from_bits_truncate((setting.x >> 8) as u8);
            (vic.sprite_positions_most_significant_bit_of_x)
                .modify(|all| (all - Sprites::SPRITE0) | high);
        }
    }

    pub fn show(&mut self, slot: u8, setting: SpriteSetting) {
        if slot < pointer_bit() {
            return;
        }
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
        if slot < pointer_bit() {
            return;
        }
        let index = usize::from(slot & 7);
        // SAFETY: the register affects no memory.
        unsafe { vic2().sprite_colors[index].write(colour) };
        beam::check_ahead_of(first_line(index));
    }

    pub fn move_across(&mut self, slot: u8, x: u16) {
        if slot < pointer_bit() {
            return;
        }
        let (vic, index) = (vic2(), usize::from(slot & 7));
        let bit = Sprites::from_bits_truncate(BITS[index]);
        // SAFETY: the registers affect no memory.
        unsafe {
            vic.sprite_positions[index].x.write(x as u8);
            (vic.sprite_positions_most_significant_bit_of_x)
                .modify(|all| if x > 255 { all | bit } else { all - bit });
        }
        beam::check_ahead_of(first_line(index));
    }

    pub fn hide(&mut self, slot: u8) {
        if slot < pointer_bit() {
            return;
        }
        let index = usize::from(slot & 7);
        let first_line = first_line(index);
        let bit = Sprites::from_bits_truncate(BITS[index]);
        // SAFETY: the register affects no memory.
        unsafe { vic2().sprite_enable.modify(|all| all - bit) };
        beam::check_ahead_of(first_line);
    }

    pub fn hide_all(&mut self) {
        let kept = Sprites::from_bits_truncate(pointer_bit());
        let mut hidden = (vic2().sprite_enable.read() - kept).bits();
        // SAFETY: the register affects no memory.
        unsafe { vic2().sprite_enable.write(kept) };
        for position in &vic2().sprite_positions {
            if hidden & 1 != 0 {
                beam::check_ahead_of(position.y.read().max(TOP_LINE));
            }
            hidden >>= 1;
        }
    }

    /// Hides the sprites that reach into a rectangle, and returns their bits. Its sides are in
    /// pairs of pixels, and its top and bottom in lines.
    pub fn hide_within(&mut self, [left, right]: [u8; 2], [top, bottom]: [u8; 2]) -> u8 {
        const HEIGHT: u8 = 21;
        const PAIRS: u8 = 12;
        let (vic, mut hidden) = (vic2(), 0);
        for (index, bit) in BITS.iter().enumerate() {
            let (width, height) = match vic.sprite_expand_y.read().bits() & bit {
                0 => (PAIRS, HEIGHT),
                _ => (2 * PAIRS, 2 * HEIGHT),
            };
            let line = first_line(index);
            let mut pair = vic.sprite_positions[index].x.read() / 2;
            if vic.sprite_positions_most_significant_bit_of_x.read().bits() & bit != 0 {
                pair += 128;
            }
            let is_beside = pair >= right || pair + width <= left;
            if !is_beside && line < bottom && line.saturating_add(height) > top {
                hidden |= bit & !pointer_bit();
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
