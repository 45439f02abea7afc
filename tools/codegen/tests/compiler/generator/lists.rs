//! Buffers, and collections that keep their lengths and cursors in memory beside their elements.

use super::Generator;
use super::program::{optional, statement};
use super::shapes::{RECORDS, Shape};

/// The methods of `List` in `random/prelude.rs`. Each takes a byte.
const METHODS: [&str; 14] = [
    "push",
    "push",
    "pop",
    "insert",
    "remove",
    "swap_remove",
    "retain",
    "extend",
    "turn",
    "mark",
    "find",
    "touch",
    "put",
    "take",
];

impl Generator {
    /// Locals that one function is passed in turn, so that they can all have one address.
    pub fn buffers(&mut self) -> String {
        self.several(2..=3, |this| {
            let (start, at, byte) = (this.rng.u8(..), this.rng.u8(..4), this.rng.u8(..));
            let [index, other] = [(); 2].map(|()| this.expression("u8", 0));
            statement(format!(
                "{{ let mut buffer: [u8; 4] = noise({start}); buffer[{at}] = {byte};
                 buffer[({other}) as usize % 4] = {index}; put8(buffer[{at}] / 3); flush(&buffer); }}"
            ))
        })
    }

    /// One list or several, in locals or in a static, which a loop works on.
    pub fn lists(&mut self) -> String {
        let element = match self.one_in(3) {
            true => Shape::Integer(self.pick(&["u8", "u16"])),
            false => Shape::Record(self.pick(&RECORDS)),
        };
        let room = self.pick(&[3, 8, 20, 40, 255, 256, 300]);
        let of = format!("List<{element}, {}>", room.min(700 / element.size()));
        let (count, rounds) = (self.pick(&[1, 1, 2, 3]), self.pick(&[10, 40, 90]));
        let declaration = match self.result.is_none() && self.one_in(3) {
            true => format!(
                "static mut ALL: [{of}; {count}] = unsafe {{ core::mem::zeroed() }}; let all = &mut ALL;"
            ),
            false => format!("let mut all: [{of}; {count}] = core::mem::zeroed();"),
        };
        let calls = self.several(3..=7, |this| {
            let which = match this.one_in(3) {
                true => format!("byte as usize % {count}"),
                false => this.rng.usize(..count).to_string(),
            };
            let (method, shift) = (this.pick(&METHODS), this.rng.u8(..8));
            let call = format!("all[{which}].{method}(byte >> {})", this.pick(&[0, 3, 6]));
            optional(match this.one_in(4) {
                true => format!("if byte >> {shift} & 1 != 0 {{ call(|| {call}); }}"),
                false => format!("if byte >> {shift} & 1 != 0 {{ {call}; }}"),
            })
        });
        let (start, fill) = (self.rng.u8(..), self.pick(&["push", "extend"]));
        let bytes = format!("for &byte in &NOISE[{start}..][..opaque({rounds})]");
        let body = format!("all[0].{fill}(byte);\n{calls}");
        statement(format!(
            "{{ {declaration}\n{bytes} {{ {body} }}\nall.iter().for_each(List::show); }}"
        ))
    }
}
