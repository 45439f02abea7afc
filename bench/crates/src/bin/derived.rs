//! `core::fmt` writes a derived `Debug` and a `Display` to an `arrayvec` string.
#![cfg_attr(target_pointer_width = "16", no_std, no_main)]

use core::fmt::{self, Write};

use arrayvec::ArrayString;
use kernels::{Rng, Sum};

kernels::entry!(run);

#[derive(Clone, Copy, Debug)]
enum Order {
    Wait,
    Walk(i8),
    Attack { target: u8 },
}

#[derive(Debug)]
struct Unit {
    health: u16,
    order: Option<Order>,
}

impl fmt::Display for Unit {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self.order {
            Some(Order::Walk(steps)) => write!(f, "walks {steps}"),
            Some(Order::Attack { target }) => write!(f, "hits {target}"),
            _ => write!(f, "rests at {}", self.health),
        }
    }
}

fn run() -> u32 {
    let (mut rng, mut sum) = (Rng::new(1), Sum::default());
    for _ in 0..12 {
        let order = match rng.byte() % 4 {
            0 => None,
            1 => Some(Order::Wait),
            2 => Some(Order::Walk(rng.byte() as i8)),
            _ => Some(Order::Attack { target: rng.byte() }),
        };
        let unit = Unit {
            health: rng.word(),
            order,
        };
        let mut line = ArrayString::<96>::new();
        write!(line, "{unit:?} {unit}").unwrap();
        line.bytes().for_each(|letter| sum.add(letter));
    }
    sum.finish()
}
