//! `core::fmt` with all its flags, traits and builders.
#![cfg_attr(target_arch = "avr", no_std, no_main)]

use core::net::Ipv4Addr;
use core::time::Duration;

use programs::{entry, opaque, say};

entry!(run);

#[derive(Debug)]
#[expect(dead_code)]
struct Player {
    name: &'static str,
    seat: Option<(u8, bool)>,
    scores: [i16; 2],
}

fn run() {
    let (width, precision) = (opaque(9), opaque(2));
    for n in opaque([0, -1, 77, i32::MIN]) {
        say!("{n:+}|{n:<6}|{n:*^width$}|{n:>+08}|{n:#x}|{n:#012X}|{n:#o}|{n:#b}|{n:e}|{n:02x?}");
    }
    say!(
        "{} {} {}",
        opaque(u128::MAX),
        opaque(i128::MIN),
        opaque(u64::MAX)
    );
    let text = opaque("naïve €");
    say!(
        "{text:é>width$}|{text:.precision$}|{text:^7.3}|{:5}|{:3}|",
        opaque(true),
        opaque('ß')
    );
    let player = opaque(&Player {
        name: "A\t\"b\"\u{301}",
        seat: Some((3, true)),
        scores: [-5, 300],
    });
    say!("{player:?} {player:#?}");
    say!(
        "{:>12.1?} {:?}",
        opaque(Duration::from_micros(1_960_500)),
        opaque(Duration::from_nanos(1500))
    );
    say!("{:>16}", Ipv4Addr::from_bits(opaque(0x0102_03ff)));
}
