//! A byte from a constant table is between the table's least and its greatest.

use smallvec::smallvec;

use super::{Context, Function, Op};
use crate::ir::{Constant, Definitions, rewrite};
use crate::module::Contents;

const LARGEST_TABLE: usize = 512;

pub fn run(function: &mut Function, context: &Context) -> bool {
    let definitions = Definitions::of(function);
    rewrite(function, |build, load, _| {
        (load.op == Op::Load { volatile: false } && build.width(load.results[0]) == 8)
            .then_some(())?;
        let mut root = load.args[0];
        while let Some((Op::Offset { .. }, &[base, _])) = definitions.get(root) {
            root = base;
        }
        let Constant::Address(symbol, _) = build.function.constant(root)? else {
            return None;
        };
        let data = context.module.data(symbol).filter(|data| data.read_only)?;
        let Contents::Bytes(bytes, addresses) = &data.contents else {
            return None;
        };
        (addresses.is_empty() && bytes.len() <= LARGEST_TABLE).then_some(())?;
        let ends = |read: fn(u8) -> i16| {
            let numbers = || bytes.iter().map(|&byte| read(byte));
            numbers().min().zip(numbers().max())
        };
        let readings = [ends(i16::from)?, ends(|byte| (byte as i8).into())?];
        let (least, greatest) = readings
            .into_iter()
            .min_by_key(|(least, greatest)| greatest - least)?;
        let byte = build.value(load.op, &load.args, 8);
        Some(smallvec![build.value(
            Op::Within(least as u16 & 0xff, greatest as u16 & 0xff),
            &[byte],
            8
        )])
    })
}
