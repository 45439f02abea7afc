//! Plays an effect.

#![cfg_attr(target_arch = "avr", no_std, no_main)]

use c64_engine::alone::wait_for_frame;
use c64_engine::sound::Player;

c64_graphics::assets!(sound);
c64_runtime::entry!(start);

fn start(machine: c64_runtime::Machine) {
    let mut player = Player::new();
    player.reset(machine.video_standard());
    player.effect(sound::CHIME);
    loop {
        wait_for_frame(&machine);
        player.tick();
    }
}
