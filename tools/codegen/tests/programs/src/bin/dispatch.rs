//! Calls whose target is not known until they run, and large matches.
#![cfg_attr(target_arch = "avr", no_std, no_main)]

use programs::{entry, opaque, put};

entry!(run);

trait Shape {
    fn area(&self) -> u32;
    fn grow(&mut self, by: u8, limit: u32, wrap: bool) -> (u32, u16);
}

struct Square(u16);
struct Group<'a>([&'a mut dyn Shape; 2]);

impl Shape for Square {
    fn area(&self) -> u32 {
        u32::from(self.0) * u32::from(self.0)
    }

    fn grow(&mut self, by: u8, limit: u32, wrap: bool) -> (u32, u16) {
        self.0 = if wrap && self.area() > limit {
            1
        } else {
            self.0 + u16::from(by)
        };
        (self.area(), self.0)
    }
}

impl Shape for Group<'_> {
    fn area(&self) -> u32 {
        self.0.iter().map(|shape| shape.area()).sum()
    }

    fn grow(&mut self, by: u8, limit: u32, wrap: bool) -> (u32, u16) {
        let [a, b] = self
            .0
            .each_mut()
            .map(|shape| shape.grow(by, limit / 2, !wrap));
        (a.0 ^ b.0, a.1 + b.1)
    }
}

impl Drop for Square {
    fn drop(&mut self) {
        put(self.0.into());
    }
}

static OPERATIONS: [fn(i16, i16) -> i16; 4] =
    [i16::wrapping_add, i16::wrapping_mul, i16::min, |a, b| {
        a % (b | 1)
    }];

#[inline(never)]
fn twice(action: &mut dyn FnMut(u32) -> u32, start: u32) -> u32 {
    let first = action(start);
    action(first)
}

#[inline(never)]
fn interpret(code: u16, value: u32) -> u32 {
    match code {
        0 => value + 1,
        1 => value << 3,
        2 | 3 => !value,
        4 => value / 7,
        5 => value.swap_bytes(),
        6 => value ^ 0x5555,
        8 => value.count_ones(),
        9 => value >> 9,
        10..=14 => value.wrapping_mul(77),
        300 => 3,
        1000 | 2000 => value % 1000,
        0xffff => 9,
        _ => value,
    }
}

fn run() {
    let (mut a, mut b, mut c) = (Square(opaque(3)), Square(300), Square(41));
    let mut inner = Group([&mut a, &mut b]);
    let mut outer = Group([&mut inner, &mut c]);
    let shape: &mut dyn Shape = core::hint::black_box(&mut outer);
    for step in 0..6 {
        let (area, sides) = shape.grow(step * 40, 100_000, step % 2 == 0);
        put(area + u32::from(sides) + shape.area());
    }
    for (operation, number) in opaque(&OPERATIONS).iter().zip([-700, 311, -2, 5000]) {
        put(operation(opaque(-1234), number) as u32);
    }
    let mut calls = opaque(5);
    let mut counting = |value| {
        calls += 1;
        value * calls
    };
    put(twice(&mut counting, 9) + twice(&mut |value| value / 3, 1000));
    for code in (0..17).chain([256, 299, 300, 1000, 2000, 0xfffe, 0xffff]) {
        put(interpret(code, opaque(0x0123_4567)));
    }
}
