//! Numbers, conditions, indices and the places that they name.

use super::program::typed;
use super::shapes::{Integer, Shape, bits, is_signed};
use super::{Generator, Variable};

const EDGES: [i64; 20] = [
    0, 1, 1, 2, 3, 7, 8, 15, 40, 127, 128, 254, 255, 256, 257, 1000, 0x7fff, 0x8000, -1, -128,
];
const FACTORS: [i64; 20] = [
    2, 3, 3, 4, 5, 6, 7, 8, 9, 10, 10, 12, 16, 25, 40, 100, 127, 255, 320, 1000,
];

/// The low bits of `number`.
fn literal(of: Integer, number: i128) -> String {
    let spare = 128 - bits(of);
    match (is_signed(of), number << spare >> spare) {
        (true, number @ ..0) => format!("({number}{of})"),
        _ => format!("{}{of}", (number as u128) << spare >> spare),
    }
}

fn cast(text: String, from: Integer, to: Integer) -> String {
    match from == to {
        true => text,
        false => format!("({text} as {to})"),
    }
}

impl Generator {
    pub fn number(&mut self, of: Integer) -> String {
        let number = match self.rng.u8(..4) {
            0 | 1 => self.pick(&EDGES),
            2 => self.rng.i64(..) >> self.rng.u8(..64),
            _ => self.rng.i64(-3..20),
        };
        let number = number ^ self.numbers.as_mut().map_or(0, |it| it.i64(0..1 << 16));
        match bits(of) == 128 && self.one_in(3) {
            true => literal(of, self.rng.i128(..) >> self.rng.u8(..64)),
            false => literal(of, number.into()),
        }
    }

    /// Neither 0 nor -1, so that dividing by it cannot panic.
    fn factor(&mut self, of: Integer) -> String {
        let number = match self.one_in(4) {
            true => self
                .rng
                .i64(2..1 << self.rng.clone().u32(2..=bits(of).min(20))),
            false => self.pick(&FACTORS),
        };
        let negative = is_signed(of) && self.one_in(6);
        let number = i128::from(if negative { -number } else { number });
        let spare = 128 - bits(of);
        let is_safe = !matches!(number << spare >> spare, 0 | -1);
        literal(of, if is_safe { number } else { 3 })
    }

    pub fn expression(&mut self, of: Integer, depth: u8) -> String {
        let text = match depth.checked_sub(1) {
            Some(below) => self.operation(of, below),
            None => self.operand(of),
        };
        typed(of, text)
    }

    fn operand(&mut self, of: Integer) -> String {
        let same = self.one_in(3);
        let found = self.find(|each| each.shape.integer().is_some_and(|it| !same || it == of));
        match (self.rng.u8(..8), found) {
            (0..2, _) => self.element(of, None),
            (2..7, Some(variable)) => {
                let (place, from) = self.inside(&variable, None);
                cast(place, from, of)
            }
            _ => self.number(of),
        }
    }

    fn element(&mut self, of: Integer, depth: Option<u8>) -> String {
        match self.find(|each| each.shape.integer().is_none()) {
            Some(variable) => {
                let (place, from) = self.inside(&variable, depth);
                cast(place, from, of)
            }
            None => self.number(of),
        }
    }

    fn operation(&mut self, of: Integer, below: u8) -> String {
        if self.is_wide && self.one_in(5) {
            return self.through_a_float(of, below);
        }
        let a = self.expression(of, below);
        let depth = self.rng.u8(..=below);
        let b = self.expression(of, depth);
        let amount = self.rng.u32(1..bits(of));
        match self.rng.u8(..46) {
            40.. => self.choice(of, [a, b], depth),
            0..8 => format!("({a} {} {b})", self.pick(&["+", "+", "-"])),
            8..12 => format!("({a} {} {b})", self.pick(&["&", "|", "^"])),
            12..14 => format!("({a} {} {})", self.pick(&["+", "-", "&"]), self.number(of)),
            14..18 => format!("({a} {} {amount})", self.pick(&["<<", ">>", ">>"])),
            18 => format!("({a} {} {b})", self.pick(&["<<", ">>"])),
            19 => format!("(1{of} << ({a} & 7))"),
            20..23 => format!("({a} * {})", self.factor(of)),
            23..26 => format!("({a} {} {})", self.pick(&["/", "%"]), self.factor(of)),
            26 => format!("({a} * {b})"),
            27 => {
                let narrow = self.pick(&["u8", "u8", "i8", "i16"]);
                let [a, b] = [(); 2].map(|()| self.expression(narrow, depth));
                let shift = self.pick(&[0, 0, amount]);
                format!("(({a} as {of} * {b} as {of}) >> {shift})")
            }
            28 => {
                let methods = ["min", "max", "saturating_add", "saturating_sub", "abs_diff"];
                format!("({a}.{}({b}) as {of})", self.pick(&methods))
            }
            29 => {
                let method = self.pick(&["add", "sub", "mul", "div", "div", "rem"]);
                format!("{a}.checked_{method}({b}).unwrap_or(9)")
            }
            30 => {
                let methods = [
                    "count_ones()",
                    "leading_zeros()",
                    "trailing_zeros()",
                    "swap_bytes()",
                    "reverse_bits()",
                    "wrapping_neg()",
                    &format!("rotate_left({amount})"),
                    &format!("rotate_right({b} as u32)"),
                ];
                format!("({a}.{} as {of})", self.pick(&methods))
            }
            31 | 32 => format!("(if {} {{ {a} }} else {{ {b} }})", self.condition(depth)),
            33 => format!("({} as {of})", self.condition(depth)),
            34 | 35 => self.element(of, Some(below)),
            36 => self.call_expression(of).unwrap_or(a),
            _ => {
                let other = self.any_integer();
                cast(self.expression(other, below + 1), other, of)
            }
        }
    }

    /// What LLVM makes selects of.
    fn choice(&mut self, of: Integer, [a, b]: [String; 2], depth: u8) -> String {
        let operator = self.pick(&["+", "-", "|", "^", "&", "*"]);
        match (self.rng.u8(..6), is_signed(of)) {
            (0, _) => {
                let (condition, amount) = (self.condition(depth), self.rng.u32(..bits(of)));
                format!("({a} {operator} (({condition} as {of}) << {amount}))")
            }
            (1, _) => {
                let (condition, [yes, no]) =
                    (self.condition(depth), [(); 2].map(|()| self.number(of)));
                format!("({a} {operator} (if {condition} {{ {yes} }} else {{ {no} }}))")
            }
            (2, _) => format!("({a}.max({}).min({}))", self.number(of), self.number(of)),
            (3, true) => format!("({a} {operator} {b}.signum())"),
            (_, true) => format!("({a} - {b}).wrapping_abs()"),
            (3, _) => format!("({a}.is_power_of_two() as {of})"),
            (4, _) => format!("{a}.checked_add_signed({b}.cast_signed()).unwrap_or(9)"),
            _ => format!("({a}.abs_diff({b}) as {of})"),
        }
    }

    pub fn condition(&mut self, depth: u8) -> String {
        if self.is_wide && self.one_in(6) {
            return self.float_condition(depth);
        }
        let variable = self.find(|each| each.shape.integer().is_some_and(|of| of != "usize"));
        let of = match variable.and_then(|each| each.shape.integer()) {
            Some(of) if !self.one_in(3) => of,
            _ => self.any_integer(),
        };
        let a = self.expression(of, depth);
        let relation = self.pick(&["==", "!=", "<", "<", "<=", ">", ">="]);
        match self.rng.u8(..12) {
            0 | 1 => {
                let bit = self.pick(&[0, bits(of) - 1, self.rng.clone().u32(..bits(of))]);
                let relation = self.pick(&["==", "!="]);
                format!("({a} & {} {relation} 0)", literal(of, 1 << bit))
            }
            2 => format!("({a} >> ({} & 7) & 1 != 0)", self.expression("u8", 0)),
            3 | 4 => {
                let operator = self.pick(&["&&", "&&", "||", "||", "&", "^"]);
                format!("({} {operator} {})", self.condition(0), self.condition(0))
            }
            5 => format!("({a} {relation} 0)"),
            6..9 => format!("({a} {relation} {})", self.number(of)),
            _ => format!("({a} {relation} {})", self.expression(of, 0)),
        }
    }

    /// One of the integers in `variable`. Indices are expressions this deep, or with `None` simple.
    pub fn inside(&mut self, variable: &Variable, depth: Option<u8>) -> (String, Integer) {
        let (mut place, mut shape) = (variable.place.clone(), &variable.shape);
        loop {
            match shape {
                Shape::Integer(of) => return (place, of),
                Shape::Record((_, fields)) => {
                    let number = self.rng.usize(..fields.len());
                    let field = char::from(b'a' + number as u8);
                    return (format!("{place}.{field}"), fields[number]);
                }
                Shape::Array(element, length) | Shape::Slice(element, length, _) => {
                    place += &format!("[{}]", self.index(*length, depth));
                    shape = element;
                }
            }
        }
    }

    /// A `usize` that is below `length`, but for a rare one that is meant to panic.
    pub fn index(&mut self, length: usize, depth: Option<u8>) -> String {
        let counter = self.find(|each| each.below.is_some());
        if let Some(counter) = counter.filter(|_| !self.one_in(6)) {
            return typed("usize", self.counted_index(&counter, length));
        }
        let narrow = |each: &Variable| matches!(each.shape.integer(), Some("u8" | "u16" | "i8"));
        let of = self.pick(&["u8", "u8", "u16"]);
        let value = match (depth, self.find(narrow)) {
            (Some(depth), _) => self.expression(of, depth),
            (None, Some(variable)) if !self.one_in(3) => format!("{} as {of}", variable.place),
            _ => return self.rng.usize(..length).to_string(),
        };
        let text = match self.rng.u8(..50) {
            0 => format!("({value} as usize)"),
            1..12 => format!("({value} as usize % {length})"),
            12..20 => format!("({value} as usize).min({})", length - 1),
            _ => format!("({value} as usize & {})", (1 << length.ilog2()) - 1),
        };
        typed("usize", text)
    }

    /// The arithmetic is in `usize`, or in the counter's own type where that only makes it wrap.
    fn counted_index(&mut self, counter: &Variable, length: usize) -> String {
        let (below, own) = (counter.below.unwrap_or(1), counter.shape.integer());
        let own = own.unwrap_or("usize");
        let fits = own == "u8" || length <= super::shapes::largest(own);
        let of = if fits && self.one_in(2) { own } else { "usize" };
        let (i, last) = (cast(counter.place.clone(), own, of), length - 1);
        let number = |number: usize| literal(of, number as i128);
        let Some(room) = length.checked_sub(below) else {
            let i = cast(counter.place.clone(), own, "usize");
            return match self.rng.u8(..40) {
                0 => i,
                1..14 => format!("({i} % {length})"),
                14..26 => format!("({i} / {})", below.div_ceil(length)),
                _ => format!("({i} & {})", (1 << length.ilog2()) - 1),
            };
        };
        let stride = self.rng.usize(1..=length / below);
        let other = self.find(|each| each.below.is_some_and(|it| it <= length / below));
        let text = match (self.rng.u8(..14), other) {
            (0..2, _) => format!("({i} + {})", number(self.rng.usize(..=room))),
            (2, _) => format!("({i} + {})", number(room + usize::from(self.one_in(8)))),
            (3, _) if of != "u8" || last < 256 => format!("({} - {i})", number(last)),
            (4 | 5, _) => {
                let offset = number(self.rng.usize(..stride));
                format!("({i} * {} + {offset})", number(stride))
            }
            (6..9, Some(other)) => {
                let width = number(stride.max(other.below.unwrap_or(1)));
                format!("({i} * {width} + {} as {of})", other.place)
            }
            (9, _) if below % 2 == 0 => format!("({i} ^ 1)"),
            (10, _) => return format!("(({i} as usize + {stride}) % {length})"),
            _ => i,
        };
        cast(text, of, "usize")
    }
}
