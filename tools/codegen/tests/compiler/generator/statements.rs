//! Assignments, choices, and the methods of slices.

use fastrand::Rng;

use super::program::{optional, statement};
use super::shapes::{Integer, Shape};
use super::{Generator, Variable};

impl Generator {
    pub fn block(&mut self, most: usize, depth: u8) -> String {
        self.scoped(|this| this.several(1..=most, |this| this.statement(depth)))
    }

    /// Usually a loop.
    pub fn busy_statement(&mut self, depth: u8) -> String {
        if self.repeats <= 16 && self.one_in(12) {
            return self.mixing();
        }
        if self.repeats == 1 && self.one_in(10) && self.affords(300) {
            return self.lists();
        }
        if self.repeats <= 16 && self.one_in(24) {
            return self.buffers();
        }
        match self.one_in(4) {
            true if self.one_in(3) => self.echoes(),
            true => self.statement(depth),
            false => self.repetition(depth - 1),
        }
    }

    pub fn statement(&mut self, depth: u8) -> String {
        let text = match self.rng.u8(..if depth > 0 { 30 } else { 20 }) {
            0 => Some(self.declare_integer() + &self.assignment()),
            1 | 2 => self.exit(),
            3 => self.on_slice(),
            4 => self.callable().map(|number| self.call_statement(number)),
            5 if self.one_in(2) => self.pointer(),
            5 => Some(statement(format!("put8({});", self.expression("u8", 1)))),
            6 => self.copy(),
            7 if self.one_in(2) => Some(self.echoes()),
            8 if self.repeats > 16 => self.shift_register(),
            20..24 => {
                let (condition, yes) = (self.condition(1), self.block(2, depth - 1));
                let no = self.one_in(2).then(|| self.block(1, depth - 1));
                let no = no.map_or(String::new(), |no| format!(" else {{\n{no}}}"));
                Some(statement(format!("if {condition} {{\n{yes}}}{no}")))
            }
            24 => Some(self.matching()),
            25.. => Some(self.repetition(depth - 1)),
            _ => None,
        };
        text.unwrap_or_else(|| self.assignment())
    }

    /// The same statement several times, as code that can be shared. Its numbers may vary.
    fn echoes(&mut self) -> String {
        let (seed, varies) = (self.rng.u64(..), !self.one_in(4));
        let mut after = self.rng.fork();
        let text = (0..after.usize(2..=5)).map(|_| {
            self.rng = Rng::with_seed(seed);
            self.numbers = varies.then(|| after.fork());
            let text = self.several(1..=2, |this| match this.callable() {
                Some(number) if this.one_in(2) => this.call_statement(number),
                _ => this.assignment(),
            });
            // Without an effect between them, LLVM would make one of them all.
            text + &statement(format!("put8({});", self.expression("u8", 0)))
        });
        let text = text.collect();
        (self.rng, self.numbers) = (after, None);
        text
    }

    /// An integer that may be changed.
    pub fn target(&mut self) -> Option<(String, Integer)> {
        let variable = self.find(|each| each.mutable)?;
        let depth = self.one_in(4).then_some(0);
        Some(self.inside(&variable, depth))
    }

    pub fn assignment(&mut self) -> String {
        let Some((place, of)) = self.target() else {
            return statement(format!("put16({});", self.expression("u16", 1)));
        };
        let depth = self.pick(&[0, 1, 1, 1, 2]);
        statement(match self.rng.u8(..14) {
            12 => {
                let method = self.pick(&["min", "max", "saturating_add", "saturating_sub"]);
                format!("{place} = {place}.{method}({});", self.number(of))
            }
            13 => {
                let relation = self.pick(&["!=", ">", "<", ">="]);
                let (bound, operator) = (self.number(of), self.pick(&["+=", "-="]));
                let step = if self.one_in(2) { "1" } else { &bound };
                format!("if {place} {relation} {bound} {{ {place} {operator} {step}; }}")
            }
            0 => format!("{place} {} 1;", self.pick(&["+=", "-=", "<<=", ">>="])),
            1 => format!("{place} += {};", self.number(of)),
            2..5 => format!("{place} = {};", self.expression(of, depth)),
            _ => {
                let operator = self.pick(&["+=", "+=", "+=", "-=", "^=", "^=", "|="]);
                format!("{place} {operator} {};", self.expression(of, depth))
            }
        })
    }

    /// Some steps of a CRC, either way round.
    fn shift_register(&mut self) -> Option<String> {
        let (place, of) = self.target()?;
        let (shift, bit) = self.pick(&[(">>", 0), ("<<", super::shapes::bits(of) - 1), (">>", 3)]);
        let (steps, taps) = (self.pick(&[3, 8, 8, 16]), self.number(of));
        let step = format!("it {shift} 1 ^ if it >> {bit} & 1 != 0 {{ {taps} }} else {{ 0 }}");
        let body = format!("let mut it = {place}; for _ in 0..{steps}u8 {{ it = {step}; }}");
        Some(statement(format!("{{ {body} {place} = it; }}")))
    }

    fn exit(&mut self) -> Option<String> {
        let action = match (self.result, self.one_in(3)) {
            (Some(of), true) => format!("return {};", self.expression(of, 0)),
            _ => format!("break '{};", self.rng.choice(&self.labels)?),
        };
        let before = self.several(0..=1, Self::assignment);
        let condition = self.condition(0);
        Some(statement(format!("if {condition} {{ {before}{action} }}")))
    }

    /// Dense enough for a jump table, or sparse.
    fn matching(&mut self) -> String {
        let (of, mut case) = (self.pick(&["u8", "u8", "u16", "i16"]), 0);
        let (subject, mask) = (self.expression(of, 1), self.pick(&[7, 15, 127]));
        let arms = self.several(2..=7, |this| {
            let first = case;
            case += this.pick(&[1, 1, 1, 1, 2, 9]);
            let last = this.pick(&[first, case - 1]);
            optional(format!("{first}..={last} => {{ {} }}", this.block(1, 0)))
        });
        statement(format!("match {subject} & {mask} {{\n{arms}_ => {{}}\n}}"))
    }

    /// Gives a part of a shared variable a second name.
    fn pointer(&mut self) -> Option<String> {
        let whole = self.find(|each| each.shared && each.shape.to_string().contains('8'))?;
        let (place, of) = self.inside(&whole, None);
        // Only a byte of a packed struct is aligned for the host.
        (of.ends_with('8')).then_some(())?;
        let (name, hide) = (self.name('v'), self.pick(&["", "opaque"]));
        self.scope.push(Variable {
            shared: true,
            ..Variable::new(format!("(*{name})"), Shape::Integer(of), true)
        });
        let declaration = statement(format!("let §{name} = {hide}(&raw mut {place});"));
        Some(declaration + &self.assignment())
    }

    /// Moves a whole element, which may be a struct or a row.
    fn copy(&mut self) -> Option<String> {
        let to = self.find(|each| each.mutable && each.shape.sequence().is_some())?;
        let (element, length, _) = to.shape.sequence()?;
        let from = self.find(|each| each.shape.sequence().is_some_and(|it| it.0 == element))?;
        let source = self.index(from.shape.sequence()?.1, None);
        let target = self.index(length, None);
        let text = format!("{}[{target}] = {}[{source}];", to.place, from.place);
        Some(statement(text))
    }

    /// A number that the compiler may or may not know.
    pub fn perhaps_opaque(&mut self, number: usize) -> String {
        match self.one_in(3) {
            true => format!("opaque({number})"),
            false => number.to_string(),
        }
    }

    fn on_slice(&mut self) -> Option<String> {
        let usable = |each: &Variable| each.mutable && !each.shared;
        let array = self.find(|each| usable(each) && each.shape.sequence().is_some())?;
        let ((element, length, _), place) = (array.shape.sequence()?, &array.place);
        self.affords(array.shape.size() / 4).then_some(())?;
        let end = self.rng.usize(length.div_ceil(2)..=length);
        let start = self.rng.usize(..=end / 2);
        let range = format!("{}..{end}", self.perhaps_opaque(start));
        Some(statement(match (self.rng.u8(..6), element.integer()) {
            (0 | 1, Some(of)) => {
                let value = self.expression(of, 0);
                format!("{{ let new = {value}; {place}[{range}].fill(new); }}")
            }
            (2, Some(_)) => {
                let relation = self.pick(&["<", "=="]);
                format!("put8(({place}[{range}] {relation} {place}[1..]) as u8);")
            }
            (3, _) => format!("{place}[{range}].reverse();"),
            (4, _) => {
                let [a, b] = [(); 2].map(|()| self.index(length, None));
                format!("{{ let (a, b) = ({a}, {b}); {place}.swap(a, b); }}")
            }
            _ => {
                let to = self.rng.usize(..=length - (end - start));
                format!("{place}.copy_within({range}, {to});")
            }
        }))
    }
}
