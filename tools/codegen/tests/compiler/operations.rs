//! Every integer operation and intrinsic, at usual and odd widths, against the host's arithmetic.

use c64_codegen::Goal;

use crate::build::{EXIT, OUTPUT, PREAMBLE, compile, simulate};

#[derive(Clone, Copy)]
struct Width(u32);

impl Width {
    fn mask(self) -> u128 {
        u128::MAX >> (128 - self.0)
    }

    fn signed(self, bits: u128) -> i128 {
        (bits << (128 - self.0)) as i128 >> (128 - self.0)
    }

    fn clamp(self, number: i128) -> i128 {
        let greatest = (self.mask() >> 1) as i128;
        number.clamp(-greatest - 1, greatest)
    }

    fn edges(self) -> Vec<u128> {
        let (half, all) = (self.mask() >> 1, self.mask());
        let small = [0, 1, 2, 5, 7, 10, 12, 31, 128, 255, 256, 320];
        let large = [
            half,
            half + 1,
            all - 1,
            all,
            all - 200 % all,
            all / 3,
            0x9e37_79b9_7f4a_7c15_f39c_c060_5ced_c834,
        ];
        let mut edges: Vec<u128> = small
            .into_iter()
            .chain(large)
            .map(|bits| bits & all)
            .collect();
        edges.sort_unstable();
        edges.dedup();
        edges
    }
}

const BINARY: [&str; 13] = [
    "add", "sub", "mul", "udiv", "sdiv", "urem", "srem", "and", "or", "xor", "shl", "lshr", "ashr",
];
const PREDICATES: [&str; 10] = [
    "eq", "ne", "ult", "ule", "ugt", "uge", "slt", "sle", "sgt", "sge",
];
const OVERFLOWS: [&str; 6] = ["uadd", "sadd", "usub", "ssub", "umul", "smul"];
const INTRINSICS: [&str; 12] = [
    "umin", "umax", "smin", "smax", "uadd.sat", "sadd.sat", "usub.sat", "ssub.sat", "ucmp", "scmp",
    "fshl", "fshr",
];
const ROTATIONS: [&str; 2] = ["rotl", "rotr"];
const UNARY: [&str; 5] = ["abs", "ctpop", "ctlz", "cttz", "bitreverse"];

/// `None` where the result is poison.
fn expected(name: &str, width: Width, a: u128, b: u128) -> Option<u128> {
    let (x, y, spare) = (width.signed(a), width.signed(b), 128 - width.0);
    let count = u32::try_from(b).ok().filter(|&count| count < width.0);
    let fits = |result: Option<i128>| result.filter(|&result| width.clamp(result) == result);
    let overflows = |result: Option<u128>| result.is_none_or(|result| result > width.mask()).into();
    let funnel = |up: u32| a.unbounded_shl(up) | (!a & width.mask()).unbounded_shr(width.0 - up);
    let turn = (b % u128::from(width.0)) as u32;
    let bits = match name {
        "add" => a.wrapping_add(b),
        "sub" => a.wrapping_sub(b),
        "mul" => a.wrapping_mul(b),
        "udiv" => a.checked_div(b)?,
        "urem" => a.checked_rem(b)?,
        "sdiv" => fits(x.checked_div(y))? as u128,
        "srem" => fits(x.checked_div(y)).map(|_| x % y)? as u128,
        "and" => a & b,
        "or" => a | b,
        "xor" => a ^ b,
        "shl" => a << count?,
        "lshr" => a >> count?,
        "ashr" => (x >> count?) as u128,
        "uadd" => overflows(a.checked_add(b)),
        "usub" => overflows(a.checked_sub(b)),
        "umul" => overflows(a.checked_mul(b)),
        "sadd" => fits(x.checked_add(y)).is_none().into(),
        "ssub" => fits(x.checked_sub(y)).is_none().into(),
        "smul" => fits(x.checked_mul(y)).is_none().into(),
        "umin" => a.min(b),
        "umax" => a.max(b),
        "smin" => x.min(y) as u128,
        "smax" => x.max(y) as u128,
        "uadd.sat" => a.saturating_add(b).min(width.mask()),
        "usub.sat" => a.saturating_sub(b),
        "sadd.sat" => width.clamp(x.saturating_add(y)) as u128,
        "ssub.sat" => width.clamp(x.saturating_sub(y)) as u128,
        "ucmp" => a.cmp(&b) as i128 as u128,
        "scmp" => x.cmp(&y) as i128 as u128,
        "fshl" => funnel(turn),
        "fshr" => funnel(width.0 - turn),
        "rotl" => a.unbounded_shl(turn) | a.unbounded_shr(width.0 - turn),
        "rotr" => a.unbounded_shr(turn) | a.unbounded_shl(width.0 - turn),
        "abs" => x.unsigned_abs(),
        "ctpop" => a.count_ones().into(),
        "ctlz" => (a.leading_zeros() - spare).into(),
        "cttz" => a.trailing_zeros().min(width.0).into(),
        "bitreverse" => a.reverse_bits() >> spare,
        _ => {
            let predicate = name.trim_start_matches("branch ");
            let order = if predicate.starts_with('s') {
                x.cmp(&y)
            } else {
                a.cmp(&b)
            };
            let relations = [
                order.is_eq(),
                order.is_ne(),
                order.is_lt(),
                order.is_le(),
                order.is_gt(),
                order.is_ge(),
            ];
            let position = ["eq", "ne", "lt", "le", "gt", "ge"]
                .iter()
                .position(|end| predicate.ends_with(end))?;
            relations[position].into()
        }
    };
    Some(bits & width.mask())
}

/// IR that leaves the result of the operation in `%r`.
fn instructions(name: &str, Width(bits): Width, a: &str, b: &str) -> String {
    let t = format!("i{bits}");
    match name.strip_prefix("branch ") {
        Some(predicate) => format!(
            "%c = icmp {predicate} {t} {a}, {b}\nbr i1 %c, label %yes, label %no\nyes:\nret {t} 1\nno:\n%r = add {t} 0, 0"
        ),
        _ if BINARY.contains(&name) => format!("%r = {name} {t} {a}, {b}"),
        _ if PREDICATES.contains(&name) => {
            format!("%c = icmp {name} {t} {a}, {b}\n%r = zext i1 %c to {t}")
        }
        _ if OVERFLOWS.contains(&name) => format!(
            "%p = call {{ {t}, i1 }} @llvm.{name}.with.overflow.{t}({t} {a}, {t} {b})
             %c = extractvalue {{ {t}, i1 }} %p, 1\n%r = zext i1 %c to {t}"
        ),
        _ if name.starts_with("fsh") => {
            format!(
                "%n = xor {t} {a}, -1\n%r = call {t} @llvm.{name}.{t}({t} {a}, {t} %n, {t} {b})"
            )
        }
        _ if let Some(way) = name.strip_prefix("rot") => {
            format!("%r = call {t} @llvm.fsh{way}.{t}({t} {a}, {t} {a}, {t} {b})")
        }
        _ if name.ends_with("cmp") => {
            format!("%r = call {t} @llvm.{name}.{t}.{t}({t} {a}, {t} {b})")
        }
        _ if ["ctpop", "bitreverse"].contains(&name) => {
            format!("%r = call {t} @llvm.{name}.{t}({t} {a})")
        }
        _ if UNARY.contains(&name) => format!("%r = call {t} @llvm.{name}.{t}({t} {a}, i1 false)"),
        _ => format!("%r = call {t} @llvm.{name}.{t}({t} {a}, {t} {b})"),
    }
}

/// An operand: a constant, or an argument first cut to some bits and extended again.
#[derive(Clone, Copy, Debug)]
enum Side {
    Constant(u128),
    Variable { bits: u32, signed: bool },
}

impl Side {
    fn value(self, argument: u128, width: Width) -> u128 {
        match self {
            Self::Constant(bits) => bits,
            Self::Variable { bits, signed: true } => {
                Width(bits).signed(argument) as u128 & width.mask()
            }
            Self::Variable { bits, .. } => argument & Width(bits).mask(),
        }
    }

    fn define(self, name: &str, Width(width): Width) -> String {
        match self {
            Self::Constant(bits) => format!("%{name} = add i{width} {bits}, 0"),
            Self::Variable { bits, signed } => format!(
                "%{name}.cut = trunc i{width} %{name}.in to i{bits}\n%{name} = {} i{bits} %{name}.cut to i{width}",
                if signed { "sext" } else { "zext" }
            ),
        }
    }
}

/// Runs one function for each pair of sides on every pair of `values` that it depends on.
fn check(name: &str, width: Width, sides: &[[Side; 2]], values: &[u128]) {
    let t = format!("i{}", width.0);
    let table: Vec<String> = values.iter().map(|value| format!("{t} {value}")).collect();
    let mut ir = format!(
        "{PREAMBLE}@values = constant [{} x {t}] [{}]\n",
        values.len(),
        table.join(", ")
    );
    let (mut calls, mut cases) = (String::new(), Vec::new());
    for (n, &[left, right]) in sides.iter().enumerate() {
        let [rows, columns] = [left, right].map(|side| {
            if let Side::Constant(_) = side {
                1
            } else {
                values.len()
            }
        });
        let pairs = values[..rows]
            .iter()
            .flat_map(|&a| values[..columns].iter().map(move |&b| (a, b)));
        cases.extend(pairs.map(|(a, b)| (left.value(a, width), right.value(b, width), n)));
        let (a, b, body) = (
            left.define("a", width),
            right.define("b", width),
            instructions(name, width, "%a", "%b"),
        );
        ir += &format!(
            "define {t} @f{n}({t} %a.in, {t} %b.in) {{\nstart:\n{a}\n{b}\n{body}\nret {t} %r\n}}\n"
        );
        calls += &format!("call void @each(ptr @f{n}, i16 {rows}, i16 {columns})\n");
    }
    let size = width.0.div_ceil(8);
    let output = (0..size).map(|n| {
        format!("%s{n} = lshr {t} %r, {}\n%o{n} = trunc {t} %s{n} to i8\nstore volatile i8 %o{n}, {OUTPUT}\n", 8 * n)
    });
    ir += &format!(
        "define void @each(ptr %f, i16 %rows, i16 %columns) {{
         start:
           br label %next
         next:
           %i = phi i16 [0, %start], [%i2, %next]
           %j = phi i16 [0, %start], [%j2, %next]
           %pa = getelementptr {t}, ptr @values, i16 %i
           %pb = getelementptr {t}, ptr @values, i16 %j
           %a = load {t}, ptr %pa
           %b = load {t}, ptr %pb
           %r = call {t} %f({t} %a, {t} %b)
           {}
           %j1 = add i16 %j, 1
           %wraps = icmp eq i16 %j1, %columns
           %j2 = select i1 %wraps, i16 0, i16 %j1
           %step = zext i1 %wraps to i16
           %i2 = add i16 %i, %step
           %done = icmp eq i16 %i2, %rows
           br i1 %done, label %end, label %next
         end:
           ret void\n}}\ndefine void @main() {{\n{calls}{EXIT}\n}}\n",
        output.collect::<String>()
    );
    let output = simulate(&compile(&ir, Goal::Speed)).output;
    if ["mul", "div", "rem", "sh", "rot"]
        .iter()
        .any(|it| name.contains(it))
        && width.0 > 8
    {
        // These have other code for size. Poison may differ, so each is compared with the host.
        let output = simulate(&compile(&ir, Goal::Size)).output;
        compare(name, width, sides, &cases, &output);
    }
    compare(name, width, sides, &cases, &output);
}

/// Each case is two operands and the number of their sides.
fn compare(
    name: &str,
    width: Width,
    sides: &[[Side; 2]],
    cases: &[(u128, u128, usize)],
    output: &[u8],
) {
    let (t, size) = (format!("i{}", width.0), width.0.div_ceil(8));
    assert_eq!(output.len(), cases.len() * size as usize, "{name} {t}");
    for (bytes, &(a, b, n)) in output.chunks(size as usize).zip(cases) {
        let result = bytes
            .iter()
            .rfold(0, |bits, &byte| bits << 8 | u128::from(byte));
        let wanted = expected(name, width, a, b).unwrap_or(result);
        assert_eq!(
            result, wanted,
            "{name} {t} {a:#x}, {b:#x} as {:?}",
            sides[n]
        );
    }
}

fn names() -> impl Iterator<Item = String> {
    let plain = [
        &BINARY[..],
        &PREDICATES,
        &OVERFLOWS,
        &INTRINSICS,
        &ROTATIONS,
        &UNARY,
    ]
    .concat()
    .into_iter()
    .map(String::from);
    plain.chain(PREDICATES.map(|predicate| format!("branch {predicate}")))
}

fn check_edges(widths: &[u32]) {
    for (width, name) in widths
        .iter()
        .flat_map(|&bits| names().map(move |name| (Width(bits), name)))
    {
        let (edges, whole) = (
            width.edges(),
            Side::Variable {
                bits: width.0,
                signed: false,
            },
        );
        let cuts = [
            (width.0.min(8), false),
            (width.0.min(8), true),
            (width.0.div_ceil(2), true),
        ];
        let [byte, signed_byte, signed_half] =
            cuts.map(|(bits, signed)| Side::Variable { bits, signed });
        let mixed = [
            [whole; 2],
            [byte; 2],
            [whole, byte],
            [signed_byte, byte],
            [signed_half; 2],
            [whole, signed_byte],
        ];
        let constants = edges
            .iter()
            .flat_map(|&bits| [[whole, Side::Constant(bits)], [Side::Constant(bits), whole]]);
        let sides: Vec<[Side; 2]> = mixed.into_iter().chain(constants).collect();
        sides
            .chunks(1024 / width.0 as usize)
            .for_each(|sides| check(&name, width, sides, &edges));
    }
}

#[test]
fn usual_widths_are_right_on_their_edges() {
    check_edges(&[8, 16, 32]);
}

#[test]
fn odd_widths_are_right_on_their_edges() {
    check_edges(&[3, 12, 24]);
}

#[test]
#[ignore = "long"]
fn wide_integers_are_right_on_their_edges() {
    check_edges(&[33, 48, 64, 65, 128]);
}

#[test]
fn shifts_are_right_for_every_constant_count() {
    for (width, name) in [8, 16, 24, 32, 64]
        .into_iter()
        .flat_map(|bits| ["shl", "lshr", "ashr", "rotl", "rotr"].map(|name| (Width(bits), name)))
    {
        let whole = Side::Variable {
            bits: width.0,
            signed: false,
        };
        let sides: Vec<_> = (0..width.0)
            .map(|count| [whole, Side::Constant(count.into())])
            .collect();
        check(name, width, &sides, &width.edges());
    }
}

#[test]
#[ignore = "long"]
fn bytes_are_right_for_all_operands() {
    let (all, whole): (Vec<u128>, _) = (
        (0..256).collect(),
        Side::Variable {
            bits: 8,
            signed: false,
        },
    );
    let sides: Vec<_> = all
        .iter()
        .map(|&bits| [whole, Side::Constant(bits)])
        .chain([[whole; 2]])
        .collect();
    names().for_each(|name| check(&name, Width(8), &sides, &all));
}
