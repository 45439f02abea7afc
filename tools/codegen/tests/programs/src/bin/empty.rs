//! Nothing at all.
#![cfg_attr(target_arch = "avr", no_std, no_main)]

programs::entry!(run);

fn run() {}
