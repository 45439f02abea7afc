//! LLVM packs neighbouring fields into one wide store. This stores each apart, so that what is
//! known of one is not lost with another.

use crate::ir::{Definitions, Value, Values, rewrite};
use crate::word::{Function, Op, POINTER};

/// How many shifts and ORs deep a packed word is searched.
const DEEPEST: u8 = 8;

/// The fields of a word, each with its first byte, and the constant that fills the rest.
#[derive(Default)]
struct Packed {
    fields: Vec<(u16, Value)>,
    /// Ones in the bytes that the fields have.
    taken: u64,
    rest: u64,
}

pub fn run(function: &mut Function) -> bool {
    let is_wide = |function: &Function, op, args: &[Value]| {
        op == Op::Store { volatile: false }
            && matches!(function.width(args[2]), 24 | 32 | 40 | 48 | 56 | 64)
    };
    if !(function.instructions()).any(|it| is_wide(function, it.op, &it.args)) {
        return false;
    }
    let definitions = Definitions::of(function);
    rewrite(function, |build, store, _| {
        is_wide(build.function, store.op, &store.args).then_some(())?;
        let (word, size) = (store.args[2], build.width(store.args[2]) / 8);
        matches!(definitions.get(word)?.0, Op::Or).then_some(())?;
        let packed = unpack(build.function, &definitions, word, DEEPEST)?;
        let mut fields = packed.fields;
        let is_taken = |byte: &u16| packed.taken >> (8 * byte) & 1 == 1;
        let bytes = Vec::from_iter(0..size);
        for run in bytes.chunk_by(|a, b| is_taken(a) == is_taken(b)) {
            let (width, bits) = (8 * run.len() as u16, packed.rest >> (8 * run[0]));
            fields
                .extend((!is_taken(&run[0])).then(|| (run[0], build.integer(width, bits.into()))));
        }
        fields.sort_unstable();
        for (start, field) in fields {
            let start = build.integer(POINTER, start.into());
            let place = build.binary(Op::Offset { forward: true }, store.args[0], start);
            build.store(place, field, false);
        }
        Some(Values::new())
    })
}

fn unpack(
    function: &Function,
    definitions: &Definitions<Op>,
    word: Value,
    depth: u8,
) -> Option<Packed> {
    if let Some(bits) = function.as_integer(word) {
        return Some(Packed {
            rest: bits as u64,
            ..Packed::default()
        });
    }
    let inner = |value| unpack(function, definitions, value, depth.checked_sub(1)?);
    match definitions.get(word)? {
        (Op::Extend { signed: false }, &[field]) if function.width(field).is_multiple_of(8) => {
            Some(Packed {
                fields: vec![(0, field)],
                taken: (1 << function.width(field)) - 1,
                rest: 0,
            })
        }
        (Op::ShiftLeft(_), &[value, count]) => {
            let (mut packed, count) = (inner(value)?, function.as_integer(count)?);
            let room =
                (packed.taken | packed.rest).leading_zeros() + u32::from(function.width(word)) - 64;
            (count % 8 == 0 && count <= room.into() && count < 64).then_some(())?;
            (packed.fields.iter_mut()).for_each(|it| it.0 += count as u16 / 8);
            (packed.taken, packed.rest) = (packed.taken << count, packed.rest << count);
            Some(packed)
        }
        (Op::Or, &[a, b]) => {
            let (mut a, mut b) = (inner(a)?, inner(b)?);
            (a.taken & (b.taken | b.rest) == 0 && b.taken & a.rest == 0).then_some(())?;
            a.fields.append(&mut b.fields);
            (a.taken, a.rest) = (a.taken | b.taken, a.rest | b.rest);
            Some(a)
        }
        _ => None,
    }
}
