//! Loops of every kind. Each one's bound is in its fixed text, so shrinking cannot make it endless.

use super::program::statement;
use super::shapes::{Integer, Shape, bits, is_signed, largest};
use super::{Generator, Variable};

/// How often any statement may run in one call of its function.
const MOST_REPEATS: usize = 700;

/// A loop's text around its body.
struct Frame {
    /// Statements before the loop, such as its counter's declaration.
    before: String,
    /// Up to the body, from after the label.
    head: String,
    /// After the body, where `continue` goes on.
    tail: String,
    /// A counter that outlives the loop.
    counter: Option<Variable>,
    repeats: usize,
}

impl Frame {
    fn new(head: String, repeats: usize) -> Self {
        Self {
            before: String::new(),
            head,
            tail: String::new(),
            counter: None,
            repeats,
        }
    }
}

impl Generator {
    /// Whether work that repeats so often may go here.
    pub fn affords(&mut self, repeats: usize) -> bool {
        let total = self.repeats * repeats.max(1);
        if total <= MOST_REPEATS {
            self.most_repeats = self.most_repeats.max(total);
        }
        total <= MOST_REPEATS
    }

    pub fn repetition(&mut self, depth: u8) -> String {
        self.scoped(|this| {
            let frame = match this.rng.u8(..10) {
                0..4 => None,
                4..7 => this.over_elements(),
                9 if this.one_in(2) => this.over_some(),
                7 if this.one_in(2) => this.over_digits(),
                8 if this.one_in(2) => this.over_literals(),
                _ => Some(this.counting()),
            };
            let frame = frame.unwrap_or_else(|| this.over_range());
            this.fill(frame, depth)
        })
    }

    fn fill(&mut self, frame: Frame, depth: u8) -> String {
        let Frame {
            before, head, tail, ..
        } = &frame;
        let (outside, whole, round) = (self.repeats, self.name('l'), self.name('l'));
        self.repeats *= frame.repeats.max(1);
        self.most_repeats = self.most_repeats.max(self.repeats);
        self.labels.extend([whole.clone(), round.clone()]);
        let mut body = self.block(2, depth);
        self.labels.truncate(self.labels.len() - 2);
        self.repeats = outside;
        // Leaving a block is `continue`, but for the counting that follows.
        if body.contains(&format!("'{round};")) {
            body = format!("'§{round}: {{\n{body}}}\n");
        }
        let label = match body.contains(&format!("'{whole};")) {
            true => format!("'§{whole}: "),
            false => String::new(),
        };
        let after = frame.counter.as_ref().filter(|_| self.one_in(2));
        let after = after.map_or(String::new(), Variable::shown);
        statement(format!("{before}{label}{head}\n{body}{tail}}}\n{after}"))
    }

    /// A count that suits an array here, or is small, or is at the edge of a byte.
    fn count(&mut self, of: Integer) -> usize {
        let array = self.find(|each| each.shape.sequence().is_some());
        let outer = array.as_ref().and_then(|array| array.shape.sequence());
        let inner = outer.and_then(|(element, ..)| element.sequence());
        let sequence = inner.filter(|_| self.repeats > 1).or(outer);
        let count = match (self.rng.u8(..10), sequence) {
            (0..4, Some((_, length, _))) => length,
            (4 | 5, Some((_, length, _))) => self.rng.usize(1..=length),
            (6, _) => self.pick(&[16, 40, 127, 128, 129, 255, 256, 257]),
            _ => self.rng.usize(1..=9),
        };
        let most = largest(of).min(MOST_REPEATS / self.repeats);
        count.min(most).max(1)
    }

    fn counter_type(&mut self) -> Integer {
        let usual = self.pick(&["u8", "u8", "u8", "usize", "usize", "usize", "u16"]);
        self.pick(&[usual, usual, usual, usual, usual, "i8", "i16", "u32"])
    }

    /// A number from 0 to `most`.
    fn limit(&mut self, of: Integer, most: usize) -> String {
        let outer = self.find(|each| each.below.is_some_and(|below| below <= most + 1));
        match (self.rng.u8(..10), outer) {
            (0..2, Some(outer)) => format!("({} as {of})", outer.place),
            (2, _) => {
                let value = self.expression("u8", 0);
                format!("({value}.min({}) as {of})", most.min(255))
            }
            (3 | 4, _) => format!("opaque({most}{of})"),
            _ => format!("{most}{of}"),
        }
    }

    fn introduce(&mut self, of: Integer, below: Option<usize>) -> Variable {
        let counter = Variable {
            below,
            ..Variable::new(self.name('v'), Shape::Integer(of), false)
        };
        self.scope.push(counter.clone());
        counter
    }

    fn over_range(&mut self) -> Frame {
        let of = self.counter_type();
        let count = self.count(of);
        if of == "u8" && self.one_in(12) {
            // Its last step overflows.
            let (name, start) = (self.introduce(of, Some(256)).place, 256 - count);
            return Frame::new(format!("for §{name} in {start}..=255u8 {{"), count);
        }
        let negative = is_signed(of) && self.one_in(2);
        let start = match self.rng.u8(..6) {
            _ if negative => format!("-{}", self.rng.u8(1..5)),
            0 => self.limit(of, count / 2),
            1 => "1".into(),
            _ => "0".into(),
        };
        let range = match self.one_in(6) {
            true => format!("{start}..={}", self.limit(of, count - 1)),
            false => format!("{start}..{}", self.limit(of, count)),
        };
        let source = match self.rng.u8(..12) {
            0..3 => format!("({range}).rev()"),
            3 => format!("({range}).step_by({})", self.pick(&[2, 3, 8, 40])),
            _ => range,
        };
        let name = self.introduce(of, (!negative).then_some(count)).place;
        let repeats = count + if negative { 4 } else { 0 };
        Frame::new(format!("for §{name} in {source} {{"), repeats)
    }

    /// `while` and `loop`, with the test at either end.
    fn counting(&mut self) -> Frame {
        let of = self.counter_type();
        let count = self.count(of);
        let (limit, form) = (self.limit(of, count), self.rng.u8(..8));
        let step = self.pick(&[1, 1, 1, 2, 3, 7]).min(largest(of) + 1 - count);
        let wraps = form == 7 && of == "u8" && self.affords(256);
        let counter = self.introduce(of, Some(if wraps { 256 } else { count }));
        let (i, last) = (&counter.place, count - 1);
        // A limit that the body changes might never be met exactly.
        let end = match form {
            0 => format!("let {i}_end = {limit};\n"),
            _ => String::new(),
        };
        let (first, head, tail) = match form {
            0 => ("0".into(), format!("while {i} != {i}_end {{"), None),
            1 | 2 => (
                limit,
                format!("while {i} > 0 {{ {i} -= 1;"),
                Some("".into()),
            ),
            3 if is_signed(of) => (
                format!("{limit} - 1"),
                format!("while {i} >= 0 {{"),
                Some(format!("{i} -= {step};")),
            ),
            3 => (
                last.to_string(),
                "loop {".into(),
                Some(format!("if {i} == 0 {{ break; }} {i} -= 1;")),
            ),
            4 => (
                "0".into(),
                "loop {".into(),
                Some(format!("{i} += {step}; if {i} >= {limit} {{ break; }}")),
            ),
            _ if wraps => (
                self.number("u8"),
                "loop {".into(),
                Some(format!("{i} += 1; if {i} == {} {{ break; }}", last % 3)),
            ),
            _ => (
                "0".into(),
                format!("while {i} < {limit} {{"),
                Some(format!("{i} += {step};")),
            ),
        };
        Frame {
            before: format!("{end}let mut §{i}: {of} = {first};\n"),
            head,
            tail: tail.unwrap_or(format!("{i} += 1;")),
            repeats: if wraps { 256 } else { count },
            counter: Some(counter),
        }
    }

    /// Over an array of numbers, by value or by reference.
    fn over_literals(&mut self) -> Option<Frame> {
        let (of, count) = (self.counter_type(), self.rng.usize(2..7));
        self.affords(count).then_some(())?;
        let below = (of == "usize" || self.one_in(2)).then(|| self.count(of));
        let number = |_| match below {
            Some(below) => format!("{}{of}", self.rng.usize(..below)),
            None => self.number(of),
        };
        let numbers = (0..count).map(number).collect::<Vec<_>>().join(", ");
        let (name, borrow) = (self.introduce(of, below).place, self.pick(&["", "", "&"]));
        let head = format!("for {borrow}§{name} in {borrow}[{numbers}] {{");
        Some(Frame::new(head, count))
    }

    /// Until a number has run out of bits or digits.
    fn over_digits(&mut self) -> Option<Frame> {
        let of = self.pick(&["u8", "u8", "u16", "u16", "u32"]);
        let repeats = bits(of) as usize;
        self.affords(repeats).then_some(())?;
        let first = match self.one_in(3) {
            true => self.pick(&["1", "0x80"]).into(),
            false => self.expression(of, 0),
        };
        let i = self.introduce(of, None).place;
        let step = self.pick(&[">>= 1", ">>= 1", "<<= 1", ">>= 4", "/= 10"]);
        Some(Frame {
            before: format!("let mut §{i}: {of} = {first};\n"),
            tail: format!("{i} {step};"),
            ..Frame::new(format!("while {i} != 0 {{"), repeats)
        })
    }

    /// Borrows an array, or a part of one. Returns that, its shape, and whether it may be changed.
    fn borrowed(&mut self) -> Option<(String, Shape, bool)> {
        let array = self.find(|each| !each.shared && each.shape.sequence().is_some())?;
        let (element, least, most) = array.shape.sequence()?;
        self.affords(most).then_some(())?;
        let mutable = array.mutable && self.one_in(2);
        self.borrow(&array, mutable);
        let cut = self.rng.usize(..=least);
        let part = match self.rng.u8(..5) {
            0 => format!("[{}..]", self.perhaps_opaque(cut / 2)),
            1 => format!("[..{}]", self.perhaps_opaque(cut)),
            _ => String::new(),
        };
        let shape = Shape::Slice(element.clone().into(), 0, most);
        Some((array.place + &part, shape, mutable))
    }

    /// Names what an iterator's references lead to.
    fn referent(&mut self, shape: Shape, mutable: bool) -> String {
        let name = self.name('v');
        let variable = Variable::new(format!("(*{name})"), shape, mutable);
        self.scope.push(variable);
        format!("§{name}")
    }

    /// Over the elements that pass a test, or over those of every row.
    fn over_some(&mut self) -> Option<Frame> {
        let (array, shape, mutable) = self.borrowed()?;
        let (mut element, _, mut most) = shape.sequence()?;
        let mut source = format!("{array}.iter{}()", if mutable { "_mut" } else { "" });
        if let Some((inner, _, length)) = element.sequence().filter(|it| self.affords(most * it.2))
        {
            (element, most, source) = (inner, most * length, source + ".flatten()");
        }
        if !source.ends_with("flatten()") || self.one_in(3) {
            source += ".filter(|it| *(&raw const **it).cast::<u8>() & 3 != 1)";
            source += self.pick(&["", "", ".take(4)"]);
        }
        let name = self.referent(element.clone(), mutable);
        Some(Frame::new(format!("for {name} in {source} {{"), most))
    }

    fn over_elements(&mut self) -> Option<Frame> {
        let (array, shape, mutable) = self.borrowed()?;
        let (element, _, most) = shape.sequence()?;
        let suffix = |mutable| if mutable { "_mut" } else { "" };
        let width = self.rng.usize(2..=4);
        let group = Shape::Slice(element.clone().into(), width, width);
        let (method, item) = match self.rng.u8(..10) {
            0 => (format!("chunks_exact{}({width})", suffix(mutable)), group),
            1 if !mutable => (format!("windows({width})"), group),
            _ => (format!("iter{}()", suffix(mutable)), element.clone()),
        };
        let mut source = format!("{array}.{method}");
        let second = self.one_in(5).then(|| self.borrowed()).flatten();
        let mut pattern = self.referent(item, mutable);
        if let Some((other, Shape::Slice(element, ..), mutable)) = second {
            source += &format!(".zip({other}.iter{}())", suffix(mutable));
            pattern = format!("({pattern}, {})", self.referent(*element, mutable));
        }
        if self.one_in(3) {
            source += ".enumerate()";
            pattern = format!(
                "(§{}, {pattern})",
                self.introduce("usize", Some(most)).place
            );
        }
        source += match self.rng.u8(..16) {
            0..3 => ".rev()",
            3 => ".skip(1)",
            4 => ".step_by(2)",
            5 => ".take(5)",
            _ => "",
        };
        Some(Frame::new(format!("for {pattern} in {source} {{"), most))
    }
}
