//! Shows each picture at the top left of the screen, and the next when fire is pressed.
//!
//! It uses the generated constants and nothing else of the project, so that what appears is the
//! converter's doing.

#![no_std]
#![no_main]

mod vic;

use c64_graphics::{Charset, Graphics, Sprites};
use vic::{BACKDROP, BUFFER, Mode, SCREEN};

c64_graphics::assets!(
    hires_bitmap,
    multicolour_bitmap,
    bitmap_part,
    hires_charset,
    multicolour_charset,
    font,
    hires_sprites,
    multicolour_sprites,
    overlaid_sprites,
    figures,
    mixed_sprites,
);

/// How many pictures have been shown, for the test to wait on.
#[used]
#[unsafe(no_mangle)]
static mut SHOWN: u8 = 0;

macro_rules! show_text {
    ($asset:ident, $address:expr) => {
        vic::fill(SCREEN, 1000, 0);
        vic::copy_cells(SCREEN, $asset::MAP.bytes(), $asset::COLUMNS);
        vic::copy_cells(vic::COLOUR_RAM, $asset::COLOURS.bytes(), $asset::COLUMNS);
        vic::set_backgrounds($asset::BACKGROUND, $asset::SHARED);
        vic::show(Mode::Text, $asset::MULTICOLOUR, SCREEN, $address);
    };
}

/// `$across` is how many frames the source has in a row, each of `$size` pixels.
macro_rules! show_sprites {
    ($asset:ident, $address:expr, $size:expr, $across:expr) => {
        let (address, pieces) = ($address, $asset::COLUMNS * $asset::ROWS);
        for index in 0..$asset::COUNT {
            let piece = index / $asset::LAYERS;
            let frame = corner(piece / pieces, $across, $size);
            let within = corner(piece % pieces, $asset::COLUMNS, (24, 21));
            // An overlay follows its base, and the sprite with the lower number is in front.
            let sprite = vic::Sprite(7 - index as u8);
            sprite.show(
                address + 64 * index as u16,
                frame.0 + within.0,
                frame.1 + within.1,
            );
            sprite.paint(
                $asset::COLOURS[index],
                $asset::MULTICOLOUR[index],
                $asset::SHARED,
            );
        }
        pause();
    };
}

/// Where block `index` starts, in rows of `across`.
fn corner(index: usize, across: usize, (width, height): (u8, u8)) -> (u8, u8) {
    (
        (index % across) as u8 * width,
        (index / across) as u8 * height,
    )
}

#[unsafe(no_mangle)]
extern "C" fn main() {
    vic::take_over();
    assert!(is_aligned::<Charset>(font::CHARSET.address()));
    assert!(is_aligned::<Sprites<1>>(
        multicolour_sprites::SPRITES.address()
    ));

    bitmaps();
    characters();
    part_of_a_bitmap();

    vic::fill(SCREEN, 1000, BACKDROP as u8 * 0x11);
    vic::show(Mode::Bitmap, false, SCREEN, hires_bitmap::BITMAP.address());
    show_sprites!(hires_sprites, hires_sprites::SPRITES.address(), (24, 21), 4);
    show_sprites!(
        multicolour_sprites,
        load(multicolour_sprites::SPRITES.bytes()),
        (24, 21),
        4
    );
    show_sprites!(
        overlaid_sprites,
        load(overlaid_sprites::SPRITES.bytes()),
        (24, 21),
        2
    );
    show_sprites!(figures, load(figures::SPRITES.bytes()), (40, 30), 2);
    show_sprites!(
        mixed_sprites,
        load(mixed_sprites::SPRITES.bytes()),
        (24, 21),
        4
    );
}

fn bitmaps() {
    {
        use hires_bitmap::*;
        vic::show(
            Mode::Bitmap,
            MULTICOLOUR,
            SCREEN.address(),
            BITMAP.address(),
        );
        pause();
    }
    use multicolour_bitmap as picture;
    vic::copy(vic::COLOUR_RAM, picture::COLOURS.bytes());
    vic::set_backgrounds(picture::BACKGROUND, [BACKDROP; 2]);
    vic::show(
        Mode::Bitmap,
        picture::MULTICOLOUR,
        picture::SCREEN.address(),
        picture::BITMAP.address(),
    );
    pause();
}

fn characters() {
    show_text!(hires_charset, hires_charset::CHARSET.address());
    pause();
    show_text!(
        multicolour_charset,
        load(multicolour_charset::CHARSET.bytes())
    );
    pause();
    // The font's first character is blank, and its background is the backdrop.
    show_text!(font, load(font::CHARSET.bytes()));
    pause();
}

fn part_of_a_bitmap() {
    use bitmap_part::{BITMAP, COLUMNS, MULTICOLOUR};

    // A bitmap that starts at the screen has rows 7 to 11 of its cells in the buffer, so the part
    // is drawn there and the rest is hidden by giving it the backdrop for both colours.
    vic::fill(SCREEN, 1000, BACKDROP as u8 * 0x11);
    for (row, cells) in (7..).zip(BITMAP.0.chunks(COLUMNS)) {
        vic::copy(SCREEN + row * 320, cells.as_flattened());
    }
    vic::copy_cells(SCREEN + 7 * 40, bitmap_part::SCREEN.bytes(), COLUMNS);
    vic::show(Mode::Bitmap, MULTICOLOUR, SCREEN, SCREEN);
    pause();
}

/// Copies data to where the VIC-II can see it, and gives that address.
fn load(bytes: &[u8]) -> u16 {
    vic::copy(BUFFER, bytes);
    BUFFER
}

fn is_aligned<T: Graphics>(address: u16) -> bool {
    usize::from(core::hint::black_box(address)).is_multiple_of(T::ALIGNMENT)
}

fn pause() {
    // SAFETY: nothing else touches it.
    unsafe { (&raw mut SHOWN).write_volatile((&raw const SHOWN).read_volatile() + 1) };
    while !vic::is_fire_pressed() {}
    while vic::is_fire_pressed() {}
}

#[panic_handler]
fn panic(_: &core::panic::PanicInfo) -> ! {
    loop {}
}
