//! Prints each digit that is typed, until fire is pressed.

#![cfg_attr(target_arch = "avr", no_std, no_main)]

use c64_engine::alone::wait_for_frame;
use c64_engine::input::{Input, Stick};

c64_runtime::entry!(start);

fn start(mut machine: c64_runtime::Machine) {
    let mut input = Input::start(&machine);
    machine.console().clear();
    while !input.stick(Stick::Fire).is_down() {
        wait_for_frame(&machine);
        input.poll(&machine);
        if let Some(digit) = input.pressed_key().and_then(|key| key.digit()) {
            _ = ufmt::uwrite!(machine.console(), "{}", char::from(b'0' + digit));
        }
    }
    _ = ufmt::uwrite!(machine.console(), " FIRED");
}
