//! The methods of `f32` and `f64` that `core` has, in loops and structures.
#![cfg_attr(target_arch = "avr", no_std, no_main)]

use core::time::Duration;

use programs::{entry, opaque, put, put_bytes};

entry!(run);

macro_rules! methods {
    ($name:ident, $float:ident, $other:ident) => {
        #[inline(never)]
        fn $name(a: $float, b: $float) {
            // Which NaN an operation gives is not fixed.
            let results = [
                a * b + a / b - a % b,
                -a.abs().copysign(b),
                a.min(b) + 0.0,
                a.max(b) + 0.0,
                a.clamp(-1.5, 1e9),
                a.signum() * b.recip(),
                a.to_degrees(),
                a.midpoint(b),
                a.next_up(),
                a as $other as $float,
                (a as i8 as $float) + (b as u16 as $float),
                (a as i32 as $float) - (b as u64 as $float),
                a as i128 as $float,
            ];
            for result in results {
                let bytes = result.to_le_bytes();
                put_bytes(if result.is_nan() { b"NaN" } else { &bytes });
            }
            let tests = [
                a < b,
                a >= b,
                a == b,
                a != 0.0,
                a.is_finite(),
                a.is_normal(),
                a.is_subnormal(),
                b.is_infinite(),
            ];
            put_bytes(&tests.map(u8::from));
            let order = a.partial_cmp(&b).map_or(9, |order| order as u8);
            put_bytes(&[a.classify() as u8, a.total_cmp(&b) as u8, order]);
        }
    };
}

methods!(singles, f32, f64);
methods!(doubles, f64, f32);

fn escape_time(x: f32, y: f32) -> u32 {
    let step = |&(a, b): &(f32, f32)| Some((a * a - b * b + x, 2.0 * a * b + y));
    let orbit = core::iter::successors(Some((x, y)), step).take(20);
    orbit.take_while(|(a, b)| a * a + b * b < 4.0).count() as u32
}

fn run() {
    let numbers = opaque(&[0.0, -0.0, 0.1, -7.25, 3e9, 1e-41, f64::INFINITY, f64::NAN]);
    for &a in numbers {
        for &b in numbers {
            singles(a as f32, b as f32);
            doubles(a, b);
        }
    }
    (0..opaque(12u8)).for_each(|x| put(escape_time(f32::from(x) / 5.0 - 2.0, 0.3)));
    let terms = (1..opaque(30u8)).map(|n| 1.0 / f64::from(n));
    put(Duration::from_secs_f64(terms.sum()).subsec_nanos());
}
