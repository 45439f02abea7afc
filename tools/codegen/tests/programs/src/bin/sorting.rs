//! Every sort and search of slices, short and long.
#![cfg_attr(target_arch = "avr", no_std, no_main)]

extern crate alloc;

use alloc::{collections::BinaryHeap, vec::Vec};

use programs::{entry, opaque, put, put_bytes};

entry!(run);

#[cfg(target_arch = "avr")]
#[global_allocator]
static ALLOCATOR: programs::allocator::Allocator = programs::allocator::Allocator;

#[inline(never)]
fn pairs(count: u16) -> Vec<[u8; 2]> {
    let pair = |n: u16| [(n.wrapping_mul(n).wrapping_mul(25173) >> 10) as u8, n as u8];
    (0..count).map(pair).collect()
}

fn run() {
    let sorts: [fn(&mut [[u8; 2]]); 5] = [
        |pairs| pairs.sort(),
        |pairs| pairs.sort_by_key(|pair| core::cmp::Reverse(pair[0])),
        |pairs| pairs.sort_by_cached_key(|pair| pair[0] % 7),
        |pairs| pairs.sort_unstable_by(|a, b| b.cmp(a)),
        |pairs| pairs.sort_unstable_by_key(|pair| u16::from_le_bytes(*pair)),
    ];
    for count in opaque([1, 2, 19, 40, 300]) {
        for sort in opaque(&sorts) {
            let mut pairs = pairs(count);
            sort(&mut pairs);
            put_bytes(pairs.as_flattened());
        }
        put_bytes(pairs(count).select_nth_unstable(usize::from(count / 3)).1);
        let sorted = BinaryHeap::from(pairs(count)).into_sorted_vec();
        put(sorted.binary_search(&[30, 0]).unwrap_or_else(|at| at) as u32);
    }
}
