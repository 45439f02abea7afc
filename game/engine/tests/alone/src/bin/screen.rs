//! Shows a picture that unpacks over itself, draws a line behind the curtain, and another once it has opened.

#![cfg_attr(target_arch = "avr", no_std, no_main)]

use c64_engine::Colour;
use c64_engine::screen::Screen;

c64_graphics::assets!(font, title);
c64_runtime::entry!(start);

fn start(mut machine: c64_runtime::Machine) {
    let mut screen = Screen::start(&mut machine, &font::CHARSET);
    screen.show(Some(&title::PICTURE));
    let draw_row = |screen: &mut Screen, row| {
        if row == 22 {
            screen.centre(row, "Behind the curtain", Colour::Yellow);
        }
    };
    loop {
        if screen.next_frame(draw_row) {
            screen.centre(20, "In the open", Colour::White);
        }
    }
}
