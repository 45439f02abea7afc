//! How many of each word's low bytes anything depends on.
//!
//! Dead bytes are dropped later in any case, but not from a routine or a loop.

use crate::ir::{Cfg, Value, bytes_for};
use crate::word::{Function, Op};

pub fn bytes(function: &Function, cfg: &Cfg) -> Vec<usize> {
    let size = |value: Value| usize::from(function.width(value).div_ceil(8));
    let mut wanted = vec![0; function.value_count()];
    for &block in cfg.order.iter().rev() {
        (function[block].exit.uses()).for_each(|used| wanted[used.index()] = size(used));
        for each in function[block].instructions.iter().rev() {
            let result = each.results.first().map_or(0, |it| wanted[it.index()]);
            let number = each.args.get(1).and_then(|&it| function.as_integer(it));
            for (place, &arg) in each.args.iter().enumerate() {
                let low = match (each.op, number) {
                    (Op::And, Some(mask)) => result.min(bytes_for(mask)),
                    (Op::Add(_) | Op::Subtract(_) | Op::Multiply(_) | Op::Truncate, _)
                    | (Op::And | Op::Or | Op::Xor | Op::Copy | Op::Freeze, _) => result,
                    (Op::ShiftLeft(_), Some(count @ ..128)) => {
                        result.saturating_sub(count as usize / 8)
                    }
                    (Op::ShiftLeft(_), _) if place == 0 => result,
                    (Op::ShiftRight { .. }, Some(count @ ..128)) => {
                        result + (count as usize).div_ceil(8)
                    }
                    _ => size(arg),
                };
                wanted[arg.index()] = low.clamp(1, size(arg)).max(wanted[arg.index()]);
            }
        }
    }
    wanted
}
