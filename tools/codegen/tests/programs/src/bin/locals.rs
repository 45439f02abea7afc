//! Locals that are passed to one function: some can share an address, and some must not.
#![cfg_attr(target_arch = "avr", no_std, no_main)]

use programs::{entry, opaque, put};

entry!(run);

/// The parameter makes each use a type of its own, with functions of its own.
struct Tally<const USE: u8> {
    count: u8,
    total: u16,
    last: [u8; 3],
}

impl<const USE: u8> Tally<USE> {
    fn new() -> Self {
        Self {
            count: USE,
            total: 0,
            last: [0; 3],
        }
    }

    #[inline(never)]
    fn add(&mut self, byte: u8) {
        self.count += 1;
        self.total += u16::from(byte) + u16::from(USE);
        self.last[usize::from(self.count % 3)] = byte;
    }

    fn show(&self) {
        put(u32::from(self.total) << 8 | u32::from(self.count ^ self.last[1]));
    }
}

#[inline(never)]
fn alone<const USE: u8>(byte: u8) {
    let mut tally = Tally::<USE>::new();
    tally.add(byte);
    tally.add(7);
    tally.show();
}

#[inline(never)]
fn one_after_another() {
    for byte in 0..opaque(3) {
        let mut tally = Tally::<1>::new();
        tally.add(byte);
        tally.show();
    }
    alone::<1>(opaque(9));
    let mut inside = (opaque(5u16), Tally::<1>::new());
    inside.1.add(4);
    inside.1.show();
    put(inside.0.into());
}

#[inline(never)]
fn side_by_side() {
    let (mut first, mut second) = (Tally::<2>::new(), Tally::<2>::new());
    first.add(opaque(1));
    second.add(opaque(2));
    first.show();
    second.show();
}

#[inline(never)]
fn across_a_call() {
    let mut tally = Tally::<3>::new();
    tally.add(opaque(1));
    alone::<3>(opaque(2));
    tally.show();
}

#[inline(never)]
fn call(work: impl FnOnce()) {
    work();
}

/// A closure's captures reach it through memory.
#[inline(never)]
fn captured() {
    let (mut first, mut second, mut third) =
        (Tally::<4>::new(), Tally::<5>::new(), Tally::<6>::new());
    call(|| {
        first.add(1);
        second.add(2);
        third.add(3);
    });
    first.show();
    second.show();
    third.show();
}

fn run() {
    one_after_another();
    side_by_side();
    across_a_call();
    captured();
}
