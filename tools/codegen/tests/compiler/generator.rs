//! Writes Rust programs that are valid by construction: they compile, end, have no undefined
//! behaviour, and mean the same whatever the width of `usize`. Arithmetic wraps. A few index past
//! the end of an array, and must then panic.

mod expressions;
mod floats;
mod functions;
mod lists;
mod loops;
mod mixing;
mod program;
mod shapes;
mod statements;

use fastrand::Rng;

use functions::Function;
pub use program::Program;
use program::statement;
use shapes::{Integer, RECORDS, Shape, bits};

const INTEGERS: [Integer; 16] = [
    "u8", "u8", "u8", "u8", "u8", "u8", "i8", "i8", "u16", "u16", "u16", "u16", "i16", "i16",
    "u32", "i32",
];
const LENGTHS: [usize; 20] = [
    2, 3, 4, 4, 5, 8, 8, 8, 10, 16, 17, 25, 40, 64, 100, 128, 129, 255, 256, 300,
];
const LARGEST_ARRAY: usize = 1100;
/// From this seed on, programs also have floats and 128-bit numbers.
pub const FIRST_WIDE: u64 = 1_000_000;

#[derive(Clone)]
struct Variable {
    /// How to name it, such as `v3` or `(*v3)`.
    place: String,
    shape: Shape,
    mutable: bool,
    /// Other functions and raw pointers reach it, so it must never be borrowed.
    shared: bool,
    /// For a counter, a number that it stays below. It is never negative.
    below: Option<usize>,
}

struct Generator {
    rng: Rng,
    /// While a statement is being written again, this chooses its numbers afresh.
    numbers: Option<Rng>,
    is_wide: bool,
    scope: Vec<Variable>,
    /// The few kinds of array that this program has, so that they suit each other's loops.
    arrays: Vec<Shape>,
    functions: Vec<Function>,
    names: usize,
    /// The labels that `break` may name here.
    labels: Vec<String>,
    /// The result of the function that is being written, unless that is `run`.
    result: Option<Integer>,
    /// How often the code here may run in one call, and the most for any in its function.
    repeats: usize,
    most_repeats: usize,
}

pub fn program(seed: u64) -> Program {
    let mut generator = Generator {
        // Neighbouring seeds would start alike.
        rng: Rng::with_seed(seed).fork(),
        numbers: None,
        is_wide: seed >= FIRST_WIDE,
        scope: Vec::new(),
        arrays: Vec::new(),
        functions: Vec::new(),
        names: 0,
        labels: Vec::new(),
        result: None,
        repeats: 1,
        most_repeats: 1,
    };
    Program(generator.program())
}

impl Variable {
    fn new(place: impl Into<String>, shape: Shape, mutable: bool) -> Self {
        Self {
            place: place.into(),
            shape,
            mutable,
            shared: false,
            below: None,
        }
    }

    /// A statement that outputs it.
    fn shown(&self) -> String {
        let place = &self.place;
        statement(match self.shape.integer().map(bits) {
            Some(bits) => format!("put{bits}({place} as u{bits});"),
            // An array whose address is never passed on can be laid out anew.
            None if let Shape::Array(_, length) = self.shape
                && !place.ends_with(['0', '5']) =>
            {
                format!("for at in 0..{length} {{ let it = {place}[at]; show(&raw const it); }}")
            }
            None => format!("show(&raw const {place});"),
        })
    }
}

impl Generator {
    /// Most programs are small, since those are quickest and most faults need little.
    fn program(&mut self) -> String {
        let size = match self.rng.u16(..1000) {
            0..860 => 0,
            860..970 => 1,
            970..994 => 2,
            994..999 => 4,
            _ => 9,
        };
        self.arrays = (0..size.clamp(1, 3)).map(|_| self.array_shape()).collect();
        let mut text = self.several(0..=size / 2 + 1, Self::global);
        let count = match size {
            0 => usize::from(self.one_in(5)),
            _ => self.rng.usize(size / 2..=size.min(5)),
        };
        text += &self.several(count..=count, |this| this.function(size));
        (self.result, self.repeats) = (None, 1);

        let mut body = String::new();
        let is_bare = size == 0 && count == 1;
        if !is_bare {
            for shape in self.arrays.clone() {
                body += &self.declare(shape);
            }
            body += &self.several(1..=size + 1, Self::declare_integer);
            let depth = 1 + u8::from(size > 0 || self.one_in(4));
            body += &self.several(size.max(1)..=size + 1, |this| this.busy_statement(depth));
        }
        for number in 0..self.functions.len() {
            if !self.functions[number].called {
                body += &self.call_statement(number);
            }
        }
        let changed = self.scope.iter().filter(|each| each.mutable);
        body.extend(changed.map(Variable::shown));
        format!("{text}pub unsafe fn run() {{\n{body}}}\n")
    }

    fn one_in(&mut self, count: usize) -> bool {
        self.rng.usize(..count) == 0
    }

    fn pick<T: Clone>(&mut self, from: &[T]) -> T {
        from[self.rng.usize(..from.len())].clone()
    }

    fn several(
        &mut self,
        counts: std::ops::RangeInclusive<usize>,
        mut write: impl FnMut(&mut Self) -> String,
    ) -> String {
        (0..self.rng.usize(counts)).map(|_| write(self)).collect()
    }

    fn name(&mut self, letter: char) -> String {
        self.names += 1;
        format!("{letter}{}", self.names)
    }

    /// The newest variables are the likeliest, so that a loop uses its counter.
    fn find(&mut self, wanted: impl Fn(&Variable) -> bool) -> Option<Variable> {
        let found: Vec<_> = self.scope.iter().filter(|each| wanted(each)).collect();
        let mut any = || self.rng.choice(0..found.len());
        Some(found[any()?.max(any()?)].clone())
    }

    /// What `write` declares or borrows lasts no longer than it.
    fn scoped(&mut self, write: impl FnOnce(&mut Self) -> String) -> String {
        let outside = self.scope.clone();
        let text = write(self);
        self.scope = outside;
        text
    }

    /// Keeps the rest of the scope from using `variable` as a borrow of it forbids.
    fn borrow(&mut self, variable: &Variable, mutably: bool) {
        self.scope.retain_mut(|each| {
            each.mutable &= each.place != variable.place;
            !mutably || each.place != variable.place
        });
    }

    fn any_integer(&mut self) -> Integer {
        if self.is_wide && self.one_in(5) {
            return self.pick(&["u64", "i64", "u128", "i128"]);
        }
        match self.one_in(80) {
            true => self.pick(&["u64", "i64"]),
            false => self.pick(&INTEGERS),
        }
    }

    fn array_shape(&mut self) -> Shape {
        let mut element = match self.rng.u8(..10) {
            0..3 => Shape::Integer("u8"),
            3..8 => Shape::Integer(self.any_integer()),
            _ => Shape::Record(self.pick(&RECORDS)),
        };
        if self.one_in(4) {
            element = Shape::Array(element.into(), self.pick(&[2, 3, 5, 8, 9, 10, 16, 40]));
        }
        let length = self.pick(&LENGTHS).min(LARGEST_ARRAY / element.size());
        Shape::Array(element.into(), length.max(2))
    }

    /// Its value is known when it is compiled.
    fn constant(&mut self, shape: &Shape) -> String {
        match shape.integer() {
            Some(of) => self.number(of),
            None if self.one_in(5) => "core::mem::zeroed()".into(),
            None => format!("noise({})", self.rng.u8(..)),
        }
    }

    /// A constant table, or a variable that all functions share.
    fn global(&mut self) -> String {
        let (shape, mutable) = match self.rng.u8(..3) {
            0 => (Shape::Integer(self.any_integer()), true),
            kind => (self.pick(&self.arrays.clone()), kind == 1),
        };
        let (name, value) = (self.name('V'), self.constant(&shape));
        let word = if mutable { "static mut" } else { "static" };
        let text = format!("{word} §{name}: {shape} = unsafe {{ {value} }};");
        self.scope.push(Variable {
            shared: mutable,
            ..Variable::new(name, shape, mutable)
        });
        statement(text)
    }

    fn declare_integer(&mut self) -> String {
        let of = self.any_integer();
        self.declare(Shape::Integer(of))
    }

    fn declare(&mut self, shape: Shape) -> String {
        // Only `run` is entered just once, so only it can borrow a static safely.
        let is_static = self.result.is_none() && shape.integer().is_none() && self.one_in(3);
        let value = match (&shape, self.rng.u8(..4)) {
            (_, 0) => self.constant(&shape),
            _ if is_static => self.constant(&shape),
            (Shape::Array(..), 1) => "core::mem::zeroed()".into(),
            (Shape::Integer(of), 1) => self.expression(of, 1),
            (Shape::Integer(of), _) => format!("opaque({})", self.number(of)),
            (Shape::Array(element, length @ ..=5), _) if element.integer().is_some() => {
                let of = element.integer().unwrap_or("u8");
                let each = |this: &mut Self| this.expression(of, 0) + ", ";
                format!("[{}]", self.several(*length..=*length, each))
            }
            _ => format!("noise(opaque({}))", self.rng.u8(..)),
        };
        let name = self.name(if is_static { 'V' } else { 'v' });
        let text = match is_static {
            true => format!("static mut §{name}: {shape} = unsafe {{ {value} }};"),
            false => format!("let mut §{name}: {shape} = {value};"),
        };
        self.scope.push(Variable::new(name, shape, true));
        statement(text)
    }
}
