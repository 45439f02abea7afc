//! heapless's `Deque`, `Vec` and `BinaryHeap`: a snake eats apples that rot on a timer.
#![cfg_attr(target_pointer_width = "16", no_std, no_main)]

use heapless::binary_heap::{BinaryHeap, Min};
use heapless::{Deque, Vec};
use kernels::{Rng, Sum};

kernels::entry!(run);

fn run() -> u32 {
    let (mut rng, mut sum) = (Rng::new(1), Sum::default());
    let mut snake: Deque<(u8, u8), 16> = Deque::new();
    let mut apples: Vec<(u8, u8), 8> = Vec::new();
    let mut timers: BinaryHeap<u16, Min, 8> = BinaryHeap::new();
    let mut head = (0, 0);
    for frame in 0..300 {
        match rng.byte() % 2 {
            0 => head.0 = (head.0 + 1) % 8,
            _ => head.1 = (head.1 + 1) % 8,
        }
        let before = apples.len();
        apples.retain(|&apple| apple != head);
        if apples.len() == before || snake.is_full() {
            snake.pop_back();
        }
        sum.add(snake.iter().any(|&part| part == head));
        snake.push_front(head).unwrap();
        if timers.push(frame + u16::from(rng.byte() % 32)).is_ok() {
            apples.push((rng.byte() % 8, rng.byte() % 8)).ok();
        }
        while timers.peek().is_some_and(|&due| due <= frame) {
            timers.pop();
            if !apples.is_empty() {
                sum.add(apples.remove(0).0);
            }
        }
        sum.add(snake.len() as u8);
    }
    sum.finish()
}
