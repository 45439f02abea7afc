//! Higher or Lower on the Commodore 64. The rules and the cards are this package's library.

#![cfg_attr(target_arch = "avr", no_std, no_main)]

mod art;
mod scenes;
mod studio;
mod topic;

c64_runtime::entry!(start);

fn start(machine: c64_runtime::Machine) {
    let mut studio = studio::Studio::new();
    c64_engine::run(
        machine,
        &art::font::CHARSET,
        &mut studio,
        scenes::Title::first(),
    );
}
