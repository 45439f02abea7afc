//! Makes a function of each run of operations that the program repeats, where that pays.
//!
//! Values have no registers or addresses yet, so runs match whatever they work on, and what differs
//! between them becomes an argument. The commonest is a call with the same constants in many places.
//! [`crate::machine::outline`] later finds the repeats that are exact and too small to judge here.

mod extract;
mod price;
mod runs;
mod shape;

use std::collections::BinaryHeap;

use super::Function;
use crate::module::Module;
use crate::tradeoff::Tradeoff;
use runs::Text;
use shape::Shape;

/// What one round leaves may repeat again, as a call of a new function with what stands around it.
const ROUNDS: usize = 2;

pub fn run(module: &mut Module, functions: &mut Vec<Function>, terms: Tradeoff) -> bool {
    let first = functions.len();
    for _ in 0..ROUNDS {
        let shapes = choose(&mut Text::new(functions, terms));
        if shapes.is_empty() {
            break;
        }
        let number = functions.len() - first;
        extract::run(module, functions, &shapes, number);
    }
    functions.len() > first
}

/// Takes the shape that gains most, for as long as there is one. None overlaps another.
fn choose(text: &mut Text) -> Vec<extract::Routine> {
    let classes = text.repeats();
    let best = |text: &Text, number: usize| Shape::best(text, &classes[number]);
    let ranked = |number| Some((best(text, number)?.gain as u32, number));
    let mut queue: BinaryHeap<_> = (0..classes.len()).filter_map(ranked).collect();
    let mut chosen = Vec::new();
    while let Some((promised, number)) = queue.pop() {
        let Some(shape) = best(text, number) else {
            continue;
        };
        queue.push((shape.gain as u32, number));
        if shape.gain as u32 >= promised {
            chosen.push(extract::Routine::new(text, &shape));
            (shape.starts.iter()).for_each(|&start| text.take(start, shape.length));
        }
    }
    chosen
}
