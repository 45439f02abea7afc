//! The few registers that the gallery needs.

use core::mem::MaybeUninit;

use c64_graphics::Colour;

pub const BACKDROP: Colour = Colour::Blue;
pub const SCREEN: u16 = 0xC000;
/// Room for a character set, or for sprites.
pub const BUFFER: u16 = 0xC800;
pub const COLOUR_RAM: u16 = 0xD800;

const JOYSTICK: u16 = 0xDC00;

#[used]
#[unsafe(link_section = ".reserved.c000")]
static mut SCREEN_MEMORY: MaybeUninit<[u8; 1024]> = MaybeUninit::uninit();
#[used]
#[unsafe(link_section = ".reserved.c800")]
static mut BUFFER_MEMORY: MaybeUninit<[u8; 2048]> = MaybeUninit::uninit();

#[derive(Clone, Copy)]
pub enum Mode {
    Text = 0x1B,
    Bitmap = 0x3B,
}

fn write(address: u16, value: u8) {
    // SAFETY: the gallery writes only to registers and to the memory reserved above.
    unsafe { (address as *mut u8).write_volatile(value) }
}

fn read(address: u16) -> u8 {
    // SAFETY: the gallery reads only registers.
    unsafe { (address as *const u8).read_volatile() }
}

fn set_bits(address: u16, mask: u8, is_set: bool) {
    write(
        address,
        if is_set {
            read(address) | mask
        } else {
            read(address) & !mask
        },
    );
}

/// Stops the KERNAL's interrupt, which scans the keyboard on the joystick's port.
pub fn take_over() {
    write(0xDC0D, 0x7F);
    write(JOYSTICK, 0xFF);
}

pub fn is_fire_pressed() -> bool {
    read(JOYSTICK) & 0x10 == 0
}

pub fn fill(address: u16, length: u16, value: u8) {
    (address..address + length).for_each(|address| write(address, value));
}

pub fn copy(address: u16, bytes: &[u8]) {
    (address..)
        .zip(bytes)
        .for_each(|(address, &byte)| write(address, byte));
}

/// Copies rows of `columns` bytes to the rows of a screen.
pub fn copy_cells(address: u16, bytes: &[u8], columns: usize) {
    (0..)
        .zip(bytes.chunks(columns))
        .for_each(|(row, bytes)| copy(address + 40 * row, bytes));
}

pub fn set_backgrounds(background: Colour, [first, second]: [Colour; 2]) {
    copy(0xD021, &[background as u8, first as u8, second as u8]);
}

pub fn show(mode: Mode, is_multicolour: bool, screen: u16, pixels: u16) {
    set_bits(0xDD02, 3, true);
    write(0xDD00, read(0xDD00) & !3 | (3 - (screen >> 14) as u8));
    write(
        0xD018,
        (screen >> 6) as u8 & 0xF0 | (pixels >> 10) as u8 & 0x0E,
    );
    write(0xD011, mode as u8);
    write(0xD016, if is_multicolour { 0x18 } else { 0x08 });
}

#[derive(Clone, Copy)]
pub struct Sprite(pub u8);

impl Sprite {
    pub fn show(self, address: u16, x: u8, y: u8) {
        let number = u16::from(self.0);
        write(SCREEN + 0x3F8 + number, (address >> 6) as u8);
        copy(0xD000 + 2 * number, &[24 + x, 50 + y]);
        write(0xD010, 0);
        set_bits(0xD015, 1 << self.0, true);
    }

    pub fn paint(self, own: Colour, is_multicolour: bool, [first, second]: [Colour; 2]) {
        write(0xD027 + u16::from(self.0), own as u8);
        set_bits(0xD01C, 1 << self.0, is_multicolour);
        copy(0xD025, &[first as u8, second as u8]);
    }
}
