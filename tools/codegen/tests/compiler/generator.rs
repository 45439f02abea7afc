//! Writes Rust programs that are valid by construction: they end, never panic, and mean the same
//! whatever the width of `usize`.

use fastrand::Rng;

const TYPES: [&str; 12] = [
    "u8", "u8", "u8", "u8", "i8", "i8", "u16", "u16", "i16", "i16", "u32", "i32",
];
const NUMBERS: [i64; 16] = [
    0, 1, 2, 3, 7, 8, 10, 40, 127, 128, 255, 256, 1000, 0x7fff, -1, -128,
];
const LENGTHS: [usize; 7] = [3, 8, 17, 100, 128, 256, 300];

#[derive(Clone)]
struct Variable {
    name: String,
    of: &'static str,
    /// For an array, its length.
    length: Option<usize>,
    mutable: bool,
}

struct Generator {
    rng: Rng,
    scope: Vec<Variable>,
    /// The functions so far, each with its arguments' types and then its result's.
    functions: Vec<(String, Vec<&'static str>)>,
    names: usize,
    loops: usize,
}

/// A module named `case_SEED` with a `pub fn run() -> u32`.
pub fn case(seed: u64) -> String {
    let mut generator = Generator {
        rng: Rng::with_seed(seed),
        scope: Vec::new(),
        functions: Vec::new(),
        names: 0,
        loops: 0,
    };
    let helpers: String = (0..generator.rng.usize(0..3))
        .map(|_| generator.helper())
        .collect();
    generator.scope.clear();
    let declarations: String = (0..5).map(|number| generator.declare(number < 2)).collect();
    let statements = generator.block(7, 3);
    let fold = |variable: &Variable| match variable.length {
        Some(_) => format!(
            "for &each in &{} {{ mix(&mut sum, each as u32); }}\n",
            variable.name
        ),
        None => format!("mix(&mut sum, {} as u32);\n", variable.name),
    };
    let folds: String = generator.scope.iter().map(fold).collect();
    format!(
        "mod case_{seed} {{\nuse super::*;\n{helpers}#[inline(never)] pub fn run() -> u32 {{\n\
         let mut sum = 0;\n{declarations}{statements}{folds}sum\n}}\n}}\n"
    )
}

impl Generator {
    fn pick<T: Clone>(&mut self, from: &[T]) -> T {
        from[self.rng.usize(..from.len())].clone()
    }

    fn any_type(&mut self) -> &'static str {
        if self.rng.u8(..40) == 0 {
            self.pick(&["u64", "i64"])
        } else {
            self.pick(&TYPES)
        }
    }

    fn introduce(&mut self, of: &'static str, length: Option<usize>, mutable: bool) -> String {
        self.names += 1;
        self.scope.push(Variable {
            name: format!("v{}", self.names),
            of,
            length,
            mutable,
        });
        format!("v{}", self.names)
    }

    fn find(&mut self, wanted: impl Fn(&Variable) -> bool) -> Option<Variable> {
        self.rng
            .choice(
                self.scope
                    .iter()
                    .filter(|variable| wanted(variable))
                    .collect::<Vec<_>>(),
            )
            .cloned()
    }

    fn number(&mut self, of: &str) -> String {
        let number = if self.rng.bool() {
            self.pick(&NUMBERS)
        } else {
            self.rng.i64(..) >> self.rng.u8(..64)
        };
        format!("({number}i64 as {of})")
    }

    /// Its first argument limits how deep it recurses.
    fn helper(&mut self) -> String {
        self.scope.clear();
        let types: Vec<_> = (0..self.rng.usize(2..6)).map(|_| self.any_type()).collect();
        let (&result, arguments) = types.split_last().unwrap();
        let parameters: Vec<String> = arguments
            .iter()
            .map(|of| format!("mut {}: {of}", self.introduce(of, None, true)))
            .collect();
        let name = format!("f{}", self.functions.len());
        let array = self.rng.u8(..3) == 0;
        self.loops = 1;
        let mut body = self.declare(array) + &self.block(2, 1);
        self.loops = 0;
        if self.rng.u8(..3) == 0 {
            let passed: Vec<String> = arguments.iter().map(|of| self.expression(of, 1)).collect();
            let kept = self.introduce(result, None, false);
            body += &format!(
                "let {kept} = if depth > 0 {{ {name}(depth - 1, {}) }} else {{ 1 }};\n",
                passed.join(", ")
            );
            body += &format!("mix(&mut sum, {kept} as u32);\n");
        }
        let (value, inline) = (
            self.expression(result, 2),
            self.pick(&["#[inline(never)]", "#[inline(never)]", ""]),
        );
        self.functions.push((name.clone(), types.clone()));
        format!(
            "{inline} fn {name}(depth: u8, {}) -> {result} {{\nlet mut sum = 0u32;\n{body}{value} ^ sum as {result}\n}}\n",
            parameters.join(", ")
        )
    }

    fn declare(&mut self, array: bool) -> String {
        let of = self.any_type();
        let value = if self.rng.bool() {
            format!("opaque({})", self.number(of))
        } else {
            self.expression(of, 2)
        };
        let choices = if of.len() == 2 {
            LENGTHS.len()
        } else {
            4 + usize::from(of.ends_with("16")) * 2
        };
        let length = array.then(|| self.pick(&LENGTHS[..choices]));
        let name = self.introduce(of, length, true);
        match length {
            Some(length) => format!(
                "let mut {name} = [{value}; {length}];\n\
                 for (n, each) in {name}.iter_mut().enumerate() {{ *each = each.wrapping_add((n as {of}).wrapping_mul(37)); }}\n"
            ),
            None => format!("let mut {name}: {of} = {value};\n"),
        }
    }

    fn element(&mut self, array: &Variable, depth: u8) -> String {
        let (of, length) = (self.pick(&["u8", "u16"]), array.length.unwrap_or(1));
        let index = format!("({} as usize)", self.expression(of, depth));
        match self.rng.u8(..3) {
            0 => format!("{}[{index} % {length}]", array.name),
            1 => format!("{}[{index}.min({length} - 1)]", array.name),
            _ => format!("{}[{index} & {}]", array.name, (1 << length.ilog2()) - 1),
        }
    }

    fn condition(&mut self, depth: u8) -> String {
        if depth > 0 && self.rng.u8(..4) == 0 {
            let operator = self.pick(&["&&", "||", "&", "^"]);
            return format!(
                "({} {operator} {})",
                self.condition(depth - 1),
                self.condition(depth - 1)
            );
        }
        let (of, operator) = (
            self.any_type(),
            self.pick(&["==", "!=", "<", "<=", ">", ">="]),
        );
        format!(
            "({} {operator} {})",
            self.expression(of, depth),
            self.expression(of, 0)
        )
    }

    fn expression(&mut self, of: &'static str, depth: u8) -> String {
        let Some(below) = depth.checked_sub(1) else {
            let same = self.rng.bool();
            let found =
                self.find(|variable| variable.length.is_none() && (!same || variable.of == of));
            return match found.filter(|_| self.rng.u8(..5) > 0) {
                Some(variable) => format!("({} as {of})", variable.name),
                None => self.number(of),
            };
        };
        let a = self.expression(of, below);
        let b = if self.rng.u8(..3) == 0 {
            self.number(of)
        } else {
            self.expression(of, below)
        };
        match self.rng.u8(..20) {
            0..=4 => format!(
                "{a}.{}({b})",
                self.pick(&[
                    "wrapping_add",
                    "wrapping_add",
                    "wrapping_sub",
                    "wrapping_mul"
                ])
            ),
            5..=7 => format!("({a} {} {b})", self.pick(&["&", "|", "^"])),
            8..=9 => format!(
                "{a}.{}({b} as u32)",
                self.pick(&[
                    "wrapping_shl",
                    "wrapping_shr",
                    "wrapping_shr",
                    "rotate_left"
                ])
            ),
            10 => format!(
                "{a}.{}({b})",
                self.pick(&["min", "max", "saturating_add", "saturating_sub"])
            ),
            11 => format!(
                "{a}.checked_{}({b}).unwrap_or(9)",
                self.pick(&["add", "sub", "mul", "div", "rem"])
            ),
            12 => format!(
                "({a}.{} as {of})",
                self.pick(&[
                    "count_ones()",
                    "leading_zeros()",
                    "swap_bytes()",
                    "wrapping_neg()",
                    "abs_diff(5)"
                ])
            ),
            13 => format!("(if {} {{ {a} }} else {{ {b} }})", self.condition(below)),
            14 => format!("({} as {of})", self.condition(below)),
            15..=17 => match self.find(|variable| variable.length.is_some()) {
                Some(array) => format!("({} as {of})", self.element(&array, below)),
                None => a,
            },
            18 if !self.functions.is_empty() && self.loops < 2 => {
                let (name, types) = self.pick(&self.functions.clone());
                let arguments: Vec<String> = types[..types.len() - 1]
                    .iter()
                    .map(|of| self.expression(of, 0))
                    .collect();
                let pointer = format!(
                    "opaque({name} as fn(u8, {}) -> _)",
                    types[..types.len() - 1].join(", ")
                );
                let callee = self.pick(&[&name, &name, &pointer]);
                format!("({callee}(opaque(2), {}) as {of})", arguments.join(", "))
            }
            _ => {
                let other = self.any_type();
                format!("({} as {of})", self.expression(other, below))
            }
        }
    }

    fn block(&mut self, most: usize, depth: u8) -> String {
        let outside = self.scope.len();
        let statements = (0..self.rng.usize(1..=most))
            .map(|_| self.statement(depth))
            .collect();
        self.scope.truncate(outside);
        statements
    }

    fn statement(&mut self, depth: u8) -> String {
        let array = self.find(|variable| variable.length.is_some() && variable.mutable);
        match (self.rng.u8(..if depth > 0 { 15 } else { 8 }), array) {
            (0, _) => self.declare(false),
            (1 | 2, Some(array)) => format!(
                "{{ let new = {}; {} = new; }}\n",
                self.expression(array.of, 2),
                self.element(&array, 1)
            ),
            (
                3,
                Some(Variable {
                    name,
                    of,
                    length: Some(length),
                    ..
                }),
            ) if self.loops < 2 => {
                let (start, end) = (
                    self.rng.usize(..length / 2),
                    self.rng.usize(length / 2..=length),
                );
                let start = if self.rng.bool() {
                    format!("opaque({start})")
                } else {
                    start.to_string()
                };
                match self.rng.u8(..4) {
                    0 => format!(
                        "{{ let new = {}; {name}[{start}..{end}].fill(new); }}\n",
                        self.expression(of, 1)
                    ),
                    1 => format!(
                        "{name}.copy_within({start}..{end}, {});\n",
                        self.rng.usize(..=length - end)
                    ),
                    2 => format!("{name}[{start}..{end}].reverse();\n"),
                    _ => format!("mix(&mut sum, ({name}[{start}..{end}] < {name}[1..]) as u32);\n"),
                }
            }
            (4, _) if self.loops > 0 && self.scope.iter().any(|variable| !variable.mutable) => {
                format!(
                    "if {} {{ {}; }}\n",
                    self.condition(1),
                    self.pick(&["break", "continue"])
                )
            }
            (8 | 9, _) => format!(
                "if {} {{\n{}}} else {{\n{}}}\n",
                self.condition(1),
                self.block(2, depth - 1),
                self.block(2, depth - 1)
            ),
            (10, _) => self.matching(),
            (11.., array) if self.loops < 2 => self.repeat(array, depth - 1),
            _ => match self.find(|variable| variable.length.is_none() && variable.mutable) {
                Some(variable) => {
                    format!("{} = {};\n", variable.name, self.expression(variable.of, 2))
                }
                None => String::new(),
            },
        }
    }

    fn matching(&mut self) -> String {
        let (of, mut case) = (self.pick(&["u8", "u16", "i16"]), 0);
        let subject = self.expression(of, 1);
        let arm = |_| {
            case += self.pick(&[1, 1, 1, 2, 9]);
            format!("{case} => {{ {} }}\n", self.block(1, 0))
        };
        let count = 2 + subject.len() % 9;
        format!(
            "match {subject} % 13 {{\n{}_ => {{}}\n}}\n",
            (0..count).map(arm).collect::<String>()
        )
    }

    fn repeat(&mut self, array: Option<Variable>, depth: u8) -> String {
        let (outside, of) = (self.scope.clone(), self.pick(&["u8", "u16", "i16", "i8"]));
        let most = if self.loops == 0 && of.ends_with("16") {
            self.pick(&[9, 255, 256, 300])
        } else {
            self.pick(&[3, 9, 20])
        };
        let start = if of.starts_with('i') {
            self.rng.i8(-4..2)
        } else {
            self.rng.i8(0..3)
        };
        let end = if self.rng.bool() {
            format!("{most}{of}")
        } else {
            format!("{}.min({most})", self.expression(of, 1))
        };
        let range = format!("({start}{}{end})", self.pick(&["..", "..", "..="]));
        let (source, of) = match array.filter(|_| self.loops == 0 && self.rng.bool()) {
            Some(array) => {
                self.scope
                    .iter_mut()
                    .filter(|each| each.name == array.name)
                    .for_each(|each| each.mutable = false);
                (
                    format!("{}[{}..].iter().copied()", array.name, self.rng.u8(..3)),
                    array.of,
                )
            }
            None => (range, of),
        };
        let (order, counter) = (
            self.pick(&["", "", ".rev()", ".step_by(3)"]),
            self.introduce(of, None, false),
        );
        self.loops += 1;
        let body = self.block(3, depth);
        self.loops -= 1;
        self.scope = outside;
        format!("for {counter} in {source}{order} {{\n{body}}}\n")
    }
}
