//! Iterators, slices, cells, hashing and `Duration`.
#![cfg_attr(target_arch = "avr", no_std, no_main)]

use core::cell::{OnceCell, RefCell};
use core::hash::Hasher;
use core::time::Duration;

use programs::{entry, opaque, put, put_bytes};

entry!(run);

#[inline(never)]
fn put_all(numbers: &mut dyn Iterator<Item = i16>) {
    numbers.for_each(|number| put(number as u32));
}

#[expect(deprecated, reason = "it is the only hasher in `core`")]
fn hash(bytes: &[u8]) -> u64 {
    let mut hasher = core::hash::SipHasher::new_with_keys(1, 2);
    hasher.write(bytes);
    hasher.write_u32(opaque(77));
    hasher.finish()
}

fn run() {
    let mut numbers = opaque([5i16, -3, 900, 0, 7, 7, -32768, 12, 41, 6]);
    let all = || numbers.iter().copied();
    put_all(&mut all().rev().step_by(3).chain(all().skip_while(|&n| n != 0)));
    put_all(&mut all().cycle().zip(1..=25).map(|(a, b)| a.wrapping_mul(b)));
    put_all(
        &mut all()
            .flat_map(|n| n..n.saturating_add(2))
            .filter(|n| n % 3 != 0),
    );
    put_all(&mut all().scan(0i16, |sum, n| {
        sum.checked_add(n).inspect(|&next| *sum = next)
    }));
    put_all(&mut numbers.chunk_by(|a, b| a < b).map(|run| run.len() as i16));
    put_all(
        &mut numbers
            .rchunks(opaque(4))
            .filter_map(|chunk| chunk.iter().copied().max()),
    );
    put(all().map(i64::from).map(|n| n * n).sum::<i64>() as u32);
    put(all().rposition(|n| n == 7).unwrap_or(0) as u32);
    put_bytes(&[all().is_sorted().into(), all().cmp(all().rev()) as u8]);
    numbers.reverse();
    numbers.rotate_right(opaque(3));
    let (left, right) = numbers.split_at_mut(5);
    left.swap_with_slice(right);
    put_all(&mut numbers.into_iter());

    let (cell, once) = (RefCell::new(1), OnceCell::new());
    let held = opaque(&cell).borrow();
    put(opaque(&cell).try_borrow_mut().is_ok().into());
    put(*opaque(&once).get_or_init(|| *held + 1));

    put_bytes(&hash(opaque(b"The quick brown fox jumps")).to_le_bytes());
    let time = opaque(Duration::from_millis(86_400_123)) * opaque(1000) / opaque(7);
    put_bytes(
        &time
            .saturating_sub(opaque(Duration::new(1, 999_999_999)))
            .as_nanos()
            .to_le_bytes(),
    );
}
