//! No piece, to measure the others against.

#![cfg_attr(target_arch = "avr", no_std, no_main)]

c64_runtime::entry!(start);

fn start(machine: c64_runtime::Machine) {
    loop {
        c64_engine::alone::wait_for_frame(&machine);
    }
}
