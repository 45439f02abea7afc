//! Saves a byte, and says whether it loads again.

#![cfg_attr(target_arch = "avr", no_std, no_main)]

use c64_engine::disk::{Files, Name};
use ufmt::uWrite;

c64_runtime::entry!(start);

static NAME: Name = Name::fixed("LEVEL");

fn start(mut machine: c64_runtime::Machine) {
    let loaded = Files::with(&mut machine, |files| {
        files.save(&NAME, |file| file.byte(7))?;
        files.load(&NAME, |bytes| bytes.next())
    });
    _ = machine.console().write_str(match loaded {
        Ok(Some(7)) => "SAVED AND LOADED",
        _ => "LOST",
    });
}
