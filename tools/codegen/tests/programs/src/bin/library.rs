//! Slices, strings, iterators and sorting from `core`.
#![cfg_attr(target_arch = "avr", no_std, no_main)]

use core::ffi::CStr;
use core::sync::atomic::{AtomicU16, Ordering};

use programs::{entry, opaque, put, put_bytes};

entry!(run);

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Card {
    Joker,
    Plain { rank: u8, red: bool },
    Trump(i16),
}

static TOTAL: AtomicU16 = AtomicU16::new(7);

fn numbers<const N: usize>() -> [u16; N] {
    let mut state = opaque(1u16);
    core::array::from_fn(|_| {
        state = state.wrapping_mul(25173).wrapping_add(13849);
        state
    })
}

fn memory() {
    let mut bytes = numbers::<700>().map(|number| (number >> 7) as u8);
    for length in [0, 1, 255, 256, 257, 512, 600] {
        bytes.copy_within(3..3 + opaque(length), 60);
        bytes.copy_within(80..80 + opaque(length), 1);
        let copy = bytes;
        bytes[length] ^= 1;
        put(bytes[..opaque(length)].cmp(&copy[..length]) as u32);
        put(bytes[..=opaque(length)].cmp(&copy) as u32);
        bytes[9..][..opaque(length / 2)].fill(length as u8);
        put(bytes
            .iter()
            .fold(0u32, |sum, &byte| sum.rotate_left(1) ^ u32::from(byte)));
    }
    bytes.rotate_left(opaque(333));
    put_bytes(&bytes[..8]);
}

fn text() {
    let text = opaque("  Grüße, 64 Bytes; -1234 €  ");
    text.trim()
        .split([',', ';'])
        .for_each(|piece| put(piece.chars().rev().map(u32::from).sum()));
    text.split_whitespace()
        .for_each(|word| put(word.parse::<i16>().unwrap_or(1) as u32));
    put(text.find(opaque("Bytes")).unwrap_or(0) as u32);
    put(core::str::from_utf8(&text.as_bytes()[..opaque(5)])
        .is_ok()
        .into());
    // SAFETY: the literal ends in a zero.
    put(unsafe { CStr::from_ptr(opaque(c"zero-ended".as_ptr())) }.count_bytes() as u32);
}

fn run() {
    memory();
    text();
    let mut cards = numbers::<60>().map(|number| match number % 5 {
        0 => Card::Joker,
        1 | 2 => Card::Trump(number as i16),
        _ => Card::Plain {
            rank: (number >> 12) as u8,
            red: number & 64 == 0,
        },
    });
    cards.sort_unstable();
    for card in cards {
        put(cards.partition_point(|&other| other < card) as u32);
    }
    for window in numbers::<9>().windows(2) {
        put(u32::from(window[0].isqrt()) + u32::from(window[1].checked_ilog10().unwrap_or(0) as u8));
        put((window[0] as i16).rem_euclid(opaque(-77)) as u32
            ^ u32::from(window[1]).wrapping_pow(5));
        TOTAL.store(
            TOTAL.load(Ordering::Acquire) ^ window[0].reverse_bits(),
            Ordering::SeqCst,
        );
    }
    put(TOTAL.load(Ordering::Relaxed).into());
}
