//! Long runs of arithmetic on a few wide numbers, as in a hash.

use super::program::statement;
use super::shapes::{Integer, Shape, bits};
use super::{Generator, Variable};

impl Generator {
    pub fn mixing(&mut self) -> String {
        self.scoped(|this| {
            let of = this.pick(&["u32", "u64", "u64"]);
            let mut text = this.several(2..=4, |this| {
                let (name, start) = (this.name('v'), this.rng.u8(..));
                let text = format!("let mut §{name}: {of} = noise(opaque({start}));");
                (this.scope).push(Variable::new(name, Shape::Integer(of), true));
                statement(text)
            });
            let first = this.scope.len() - text.matches('§').count();
            let words: Vec<String> = this.scope[first..]
                .iter()
                .map(|it| it.place.clone())
                .collect();
            text += &this.declare(Shape::Array(Shape::Integer(of).into(), 4));
            let table = this.scope[this.scope.len() - 1].place.clone();
            let round = this.several(6..=24, |this| this.mix(of, &words, &table));
            text += &statement(format!("for _ in 0..opaque(3u8) {{\n{round}}}"));
            text + &this.scope[first..]
                .iter()
                .map(Variable::shown)
                .collect::<String>()
        })
    }

    fn mix(&mut self, of: Integer, words: &[String], table: &str) -> String {
        let [a, b, c] = [(); 3].map(|()| self.pick(words));
        let (count, last) = (self.rng.u32(..bits(of)), bits(of) - 1);
        let element = match self.rng.bool() {
            true => format!("{table}[{}]", self.rng.u8(..4)),
            false => format!("{table}[({c} & 3) as usize]"),
        };
        let operand = match self.rng.u8(..12) {
            0 => format!("{}", self.rng.u64(..) >> (63 - last)),
            1 => format!("{b} << {count}"),
            2 => format!("{b} >> {count}"),
            3 => format!("{b} >> ({c} & {last})"),
            4 => format!("{b}.rotate_right({c} as u32)"),
            5 => format!("({b} & {c}) | {a}.rotate_left({count})"),
            6 => element.clone(),
            7 => format!("{} as {of}", self.expression("u16", 1)),
            _ => b.clone(),
        };
        statement(match self.rng.u8(..16) {
            0 => format!("({a}, {b}) = ({b}, {a});"),
            1 => format!("{element} = {a};"),
            2 => format!("if {c} < {b} {{ {a} -= {operand}; put8({a} as u8); }}"),
            3 => format!("put{}({a});", bits(of)),
            4 if self.repeats == 1 => format!("{a} *= ({operand}) | 1;"),
            5..8 => format!("{a} = {a}.rotate_left({count}) ^ ({operand});"),
            _ => format!("{a} {} {operand};", self.pick(&["+=", "+=", "-=", "^="])),
        })
    }
}
