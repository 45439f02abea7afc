//! Functions, recursion, and calls with constant, variable and borrowed arguments.

use super::program::{optional, statement};
use super::shapes::{Integer, RECORDS, Shape};
use super::{Generator, Variable};

/// The most that a caller passes for how deep to recurse.
const DEEPEST: usize = 3;

#[derive(Clone, Copy, PartialEq)]
enum Passing {
    Value,
    Reference { mutable: bool },
}

#[derive(Clone)]
pub struct Function {
    name: String,
    parameters: Vec<(Shape, Passing)>,
    result: Integer,
    /// It has a first parameter more, which limits its depth.
    recursive: bool,
    repeats: usize,
    pub called: bool,
}

impl Passing {
    fn sign(self) -> &'static str {
        match self {
            Self::Value => "",
            Self::Reference { mutable: false } => "&",
            Self::Reference { mutable: true } => "&mut ",
        }
    }
}

impl Generator {
    fn parameter(&mut self) -> (Shape, Passing) {
        let (array, mutable) = (self.pick(&self.arrays.clone()), self.rng.bool());
        let reference = Passing::Reference { mutable };
        match (self.rng.u8(..12), array) {
            (0..3, Shape::Array(element, length)) => {
                (Shape::Slice(element, length.div_ceil(2), length), reference)
            }
            (3, array) => (array, reference),
            (4, _) => {
                let record = Shape::Record(self.pick(&RECORDS));
                (record, self.pick(&[Passing::Value, reference]))
            }
            (5, _) => (Shape::Integer(self.any_integer()), reference),
            _ => (Shape::Integer(self.any_integer()), Passing::Value),
        }
    }

    pub fn function(&mut self, size: usize) -> String {
        let count = self.rng.usize(1..=size.min(3) + 2);
        let mut function = Function {
            name: self.name('g'),
            parameters: (0..count).map(|_| self.parameter()).collect(),
            result: self.any_integer(),
            recursive: self.one_in(4),
            repeats: 1,
            called: false,
        };
        let calls = function.recursive.then(|| self.rng.usize(1..=2));
        self.repeats = calls.map_or(1, |calls| (DEEPEST + 1) * calls * calls);
        (self.result, self.most_repeats) = (Some(function.result), self.repeats);
        let text = self.scoped(|this| this.definition(&function, calls.unwrap_or(0), size));
        function.repeats = self.most_repeats;
        self.functions.push(function);
        optional(text)
    }

    fn definition(&mut self, function: &Function, calls: usize, size: usize) -> String {
        let mut parameters = String::from(if calls > 0 { "depth: u8, " } else { "" });
        let mut owned = Vec::new();
        for (shape, passing) in &function.parameters {
            let name = self.name('v');
            parameters += &format!("mut §{name}: {}{shape}, ", passing.sign());
            self.scope.push(match *passing {
                Passing::Value => Variable::new(name, shape.clone(), true),
                Passing::Reference { mutable } => {
                    Variable::new(format!("(*{name})"), shape.clone(), mutable)
                }
            });
            owned.extend(
                self.scope
                    .last()
                    .filter(|_| *passing == Passing::Value)
                    .cloned(),
            );
        }
        let (first_local, of) = (self.scope.len(), function.result);
        let mut body = self.declare(Shape::Integer(of));
        let result = self.scope[first_local].place.clone();
        if self.one_in(6) {
            let shape = self.pick(&self.arrays.clone());
            body += &self.declare(shape);
        }
        body += &self.several(1..=size.clamp(1, 2), |this| match this.one_in(2) {
            true => this.busy_statement(1),
            false => this.statement(1),
        });
        for _ in 0..calls {
            let call = self.scoped(|this| this.call(function, "depth - 1"));
            body += &optional(format!("if depth > 0 {{\n{call}}}"));
            body += &self.several(0..=1, Self::assignment);
        }
        owned.extend(self.scope[first_local + 1..].iter().cloned());
        for variable in owned {
            body += &match variable.shape.integer() {
                Some(_) => statement(format!("{result} ^= {} as {of};", variable.place)),
                None => variable.shown(),
            };
        }
        let (name, inline) = (&function.name, self.pick(&["#[inline(never)] ", ""]));
        let value = super::program::typed(of, result);
        format!("{inline}unsafe fn §{name}({parameters}) -> {of} {{\n{body}{value}\n}}")
    }

    /// A function that is quick enough to call from here.
    pub fn callable(&mut self) -> Option<usize> {
        let number = self.rng.choice(0..self.functions.len())?;
        self.affords(self.functions[number].repeats)
            .then_some(number)
    }

    /// Its name, or a pointer to it, and how deep it is to recurse.
    fn callee(&mut self, number: usize) -> (Function, String) {
        let mut function = self.functions[number].clone();
        if self.one_in(4) {
            let mut types = String::from(if function.recursive { "u8, " } else { "" });
            for (shape, passing) in &function.parameters {
                types += &format!("{}{shape}, ", passing.sign());
            }
            let Function { name, result, .. } = &function;
            let pointer = |name: &str| format!("{name} as unsafe fn({types}) -> {result}");
            let names = (0..types.matches(", ").count()).map(|number| format!("p{number}, "));
            let names: String = names.collect();
            let twin = pointer(&format!("(|{names}| !{name}({names}))"));
            function.name = match self.rng.u8(..3) {
                0 => format!("opaque({})", pointer(name)),
                1 => format!(
                    "pick({}, {twin}, opaque({}))",
                    pointer(name),
                    self.rng.bool()
                ),
                _ => format!("fetch(&({twin}, {}), {})", pointer(name), self.rng.bool()),
            };
        }
        let depth = self.rng.usize(1..=DEEPEST);
        (function, self.perhaps_opaque(depth))
    }

    pub fn call_statement(&mut self, number: usize) -> String {
        self.functions[number].called = true;
        let times = if self.repeats == 1 { 1..=2 } else { 1..=1 };
        self.several(times, |this| {
            let (function, depth) = this.callee(number);
            statement(this.scoped(|this| this.call(&function, &depth)))
        })
    }

    pub fn call_expression(&mut self, of: Integer) -> Option<String> {
        let number = self.callable()?;
        let (function, depth) = self.callee(number);
        let mut arguments = Vec::from_iter(function.recursive.then_some(depth));
        for (shape, passing) in &function.parameters {
            let of = shape.integer().filter(|_| *passing == Passing::Value)?;
            arguments.push(self.argument(of));
        }
        let (name, arguments) = (function.name, arguments.join(", "));
        Some(format!("({name}({arguments}) as {of})"))
    }

    fn argument(&mut self, of: Integer) -> String {
        match self.rng.u8(..5) {
            0 | 1 => self.number(of),
            depth => self.expression(of, depth / 4),
        }
    }

    /// Statements that declare what the call lacks, make it, and use all that it gives.
    fn call(&mut self, function: &Function, depth: &str) -> String {
        let outside = self.scope.clone();
        let (mut before, mut after) = (String::new(), String::new());
        let mut arguments = Vec::from_iter(function.recursive.then(|| depth.to_owned()));
        for (shape, passing) in &function.parameters {
            if let (Some(of), Passing::Value) = (shape.integer(), passing) {
                arguments.push(self.argument(of));
                continue;
            }
            let mutable = *passing == Passing::Reference { mutable: true };
            let suits = |each: &Variable| match (shape, each.shape.sequence()) {
                (Shape::Slice(element, least, most), Some(has)) => {
                    has.0 == &**element && has.1 >= *least && has.2 <= *most
                }
                _ => each.shape == *shape && each.below.is_none(),
            };
            let found = self.find(|each| suits(each) && !each.shared && (each.mutable || !mutable));
            let variable = found.unwrap_or_else(|| {
                let whole = match shape.clone() {
                    Shape::Slice(element, _, most) => Shape::Array(element, most),
                    other => other,
                };
                let (name, value) = (self.name('v'), self.constant(&whole));
                before += &format!("let mut §{name}: {whole} = {value};\n");
                let variable = Variable::new(name, whole, true);
                after.extend(mutable.then(|| variable.shown()));
                variable
            });
            self.borrow(&variable, mutable);
            let part = match (shape, &variable.shape) {
                (Shape::Slice(_, least, _), Shape::Array(_, length)) => {
                    let start = self.rng.usize(..=length - least);
                    let end = self.rng.usize(start + least..=*length);
                    format!("[{start}..{}]", self.perhaps_opaque(end))
                }
                _ => String::new(),
            };
            arguments.push(format!("{}{}{part}", passing.sign(), variable.place));
        }
        self.scope = outside;
        let result = Variable::new(self.name('v'), Shape::Integer(function.result), false);
        after += &match self.target().filter(|_| !self.one_in(4)) {
            Some((place, of)) => statement(format!("{place} += {} as {of};", result.place)),
            None => result.shown(),
        };
        let (name, arguments) = (&function.name, arguments.join(", "));
        format!(
            "{before}let §{} = {name}({arguments});\n{after}",
            result.place
        )
    }
}
