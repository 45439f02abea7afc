//! heapless's `LinearMap` and `String`: things lie on squares, and are counted by name.
#![cfg_attr(target_pointer_width = "16", no_std, no_main)]

use heapless::{LinearMap, String};
use kernels::{Rng, Sum};

kernels::entry!(run);

const NAMES: [&str; 4] = ["coin", "key", "scroll", "gem"];

fn run() -> u32 {
    let (mut rng, mut sum) = (Rng::new(1), Sum::default());
    let mut floor: LinearMap<u8, u8, 16> = LinearMap::new();
    let mut carried: LinearMap<&str, u16, 4> = LinearMap::new();
    for _ in 0..200 {
        let square = rng.byte() % 32;
        if let Some(thing) = floor.remove(&square) {
            let name = NAMES[usize::from(thing)];
            match carried.get_mut(name) {
                Some(count) => *count += 1,
                None => sum.add(carried.insert(name, 1).is_ok()),
            }
        } else {
            sum.add(floor.insert(square, rng.byte() % 4).is_ok());
        }
    }
    let mut list: String<32> = String::new();
    for (name, &count) in &carried {
        list.push_str(name).unwrap();
        list.push(if count > 20 { '!' } else { ',' }).unwrap();
        sum.add(count);
    }
    list.bytes().for_each(|letter| sum.add(letter));
    sum.finish()
}
