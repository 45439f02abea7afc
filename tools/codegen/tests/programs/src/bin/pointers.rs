//! A chain of calls that keeps more pointers alive than the zero page can hold.
#![cfg_attr(target_arch = "avr", no_std, no_main)]

use programs::{entry, opaque, put_bytes};

entry!(run);

type Cells = [*mut u8; 6];

/// Each function uses six pointers both before and after it calls the next.
macro_rules! chain {
    ($last:ident) => {
        fn $last(_: &Cells) {}
    };
    ($this:ident $next:ident $($rest:ident)*) => {
        #[inline(never)]
        fn $this(cells: &Cells) {
            let [a, b, c, d, e, f] = [0, 1, 2, 3, 4, 5].map(|n| opaque(cells[(n + stringify!($($rest)*).len()) % 6]));
            for _ in 0..opaque(2u8) - u8::from(stringify!($($rest)*).len() > 9) {
                // SAFETY: each points into the array of `run`, which nothing else touches meanwhile.
                unsafe {
                    *a = (*b ^ *c).wrapping_add(*d);
                    $next(cells);
                    *e = (*f).wrapping_sub(*a).rotate_left(1) ^ *b ^ *c ^ *d;
                }
            }
        }
        chain!($next $($rest)*);
    };
}

chain!(f0 f1 f2 f3 f4 f5 f6 f7 f8 f9 f10 f11 f12 f13 f14 f15 f16 f17);

fn run() {
    let mut bytes = [3, 50, 71, 119, 200, 254];
    f0(&bytes.each_mut().map(|byte| &raw mut *byte));
    put_bytes(&bytes);
}
