//! Slides a sprite to the right, and leaves it at 100, 80.

#![cfg_attr(target_arch = "avr", no_std, no_main)]

use c64_engine::Colour;
use c64_engine::alone::wait_for_frame;
use c64_engine::sprite::{Look, Point, Sprites};

c64_graphics::assets!(saucer);
c64_runtime::entry!(start);

const SAUCER: Look = Look::new(&saucer::SPRITES, 0);

fn start(mut machine: c64_runtime::Machine) {
    let mut sprites = Sprites::start(&mut machine);
    sprites.share_colours([Colour::White; 2]);
    for x in 80..=100 {
        wait_for_frame(&machine);
        sprites.show(0, SAUCER.colour(Colour::White), Point::new(x, 80));
    }
}
