//! Formatting whose pointers cannot all be followed: a list of fields, and a width that varies.
#![cfg_attr(target_arch = "avr", no_std, no_main)]

use core::fmt::{Arguments, Write};

use programs::text::Output;
use programs::{entry, opaque};

entry!(run);

#[derive(Debug)]
#[allow(dead_code, reason = "the fields are only printed")]
struct Six {
    a: u8,
    b: i8,
    c: bool,
    d: [u8; 2],
    e: Option<u16>,
    f: (u8, u8),
}

#[inline(never)]
fn log(to: &mut dyn Write, line: Arguments) {
    to.write_fmt(line).unwrap();
}

fn run() {
    for a in 0..opaque(3u8) {
        let six = Six {
            a,
            b: -7,
            c: a > 0,
            d: [a, 9],
            e: (a > 1).then_some(700),
            f: (1, a),
        };
        log(&mut Output, format_args!("plain"));
        log(&mut Output, format_args!("{six:?}"));
        log(&mut Output, format_args!("{a:0$}", usize::from(a) * 2));
    }
}
