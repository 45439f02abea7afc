//! Quoridor on the Commodore 64. The rules, the files and the opponent are this package's library.

#![cfg_attr(target_arch = "avr", no_std, no_main)]

mod art;
mod scenes;
mod table;

c64_runtime::entry!(start);

fn start(machine: c64_runtime::Machine) {
    let mut table = table::Table::new();
    c64_engine::run(
        machine,
        &art::font::CHARSET,
        &mut table,
        scenes::Title::new(),
    );
}
