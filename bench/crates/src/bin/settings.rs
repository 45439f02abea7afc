//! `core`'s `lines`, `trim` and `parse` read a file of settings, with `bitflags`.
#![cfg_attr(target_pointer_width = "16", no_std, no_main)]

use bitflags::bitflags;
use kernels::{opaque, Sum};

kernels::entry!(run);

const FILE: &str = "# options\nlives = 5\nbest=120450\n tilt = -12\ncolour = 0e\nflag = MUSIC\nflag = HARD\nlives = many\nspeed\n";

bitflags! {
    #[derive(Default)]
    struct Flags: u8 {
        const MUSIC = 1;
        const SOUND = 2;
        const HARD = 4;
    }
}

#[derive(Default)]
struct Settings {
    lives: u8,
    best: u32,
    tilt: i16,
    colour: u8,
    flags: Flags,
}

impl Settings {
    fn read(&mut self, line: &str) -> Option<()> {
        let (key, value) = line.split_once('=')?;
        let value = value.trim();
        match key.trim() {
            "lives" => self.lives = value.parse().ok()?,
            "best" => self.best = value.parse().ok()?,
            "tilt" => self.tilt = value.parse().ok()?,
            "colour" => self.colour = u8::from_str_radix(value, 16).ok()?,
            "flag" => self.flags |= Flags::from_name(value)?,
            _ => return None,
        }
        Some(())
    }
}

fn run() -> u32 {
    let (mut settings, mut sum) = (Settings::default(), Sum::default());
    for line in opaque(FILE).lines().filter(|line| !line.starts_with('#')) {
        sum.add(settings.read(line).is_some());
    }
    sum.add(settings.lives);
    sum.add(settings.tilt as u16);
    sum.add(settings.colour);
    sum.add(settings.flags.bits());
    sum.finish() ^ settings.best
}
