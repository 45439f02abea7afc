//! Functions in plain IR for the operations that llvm-mos has no code for.

use std::collections::BTreeMap;

use super::line::{Line, pattern};

const BARRIER: &str = r#"call void asm sideeffect "", "~{memory}"() nocallback"#;
const DISABLE: &str =
    r#"%status = call i8 asm sideeffect "php\0Asei\0Apla", "=a,~{cc},~{memory}"() nocallback"#;
const RESTORE: &str =
    r#"call void asm sideeffect "pha\0Aplp", "a,~{cc},~{memory}"(i8 %status) nocallback"#;

/// The definitions that the rewritten lines call, by name.
#[derive(Default)]
pub struct Substitutes(BTreeMap<String, String>);

impl Substitutes {
    pub fn rewrite(&mut self, line: &mut Line) {
        let code = &line.code;
        let rewritten = if code.contains("cmp.") || code.contains("i.sat.") {
            self.intrinsic(code)
        } else if code.contains("div ") || code.contains("rem ") {
            self.wide_division(code)
        } else if code.contains(" atomic ") || code.starts_with("  fence ") {
            self.atomic(code)
        } else {
            None
        };
        if let Some(code) = rewritten {
            line.code = code;
        }
    }

    pub fn definitions(self) -> impl Iterator<Item = String> {
        self.0.into_values()
    }

    /// Defines `@c64.NAME`, and returns that.
    fn define(&mut self, name: &str, result: &str, parameters: &str, body: &str) -> String {
        let name = format!("@c64.{name}");
        let inlining = if body.contains("phi ") {
            ""
        } else {
            " alwaysinline"
        };
        let head =
            format!("define internal {result} {name}({parameters}) nounwind optsize{inlining}");
        let body: String = body
            .lines()
            .map(|it| format!("  {}\n", it.trim()))
            .collect();
        self.0.insert(name.clone(), format!("{head} {{\n{body}}}"));
        name
    }

    fn intrinsic(&mut self, code: &str) -> Option<String> {
        let found =
            pattern!(r"@llvm\.(([su])cmp|fpto([su])i\.sat)\.i(\d+)\.[if](\d+)").captures(code)?;
        if code.starts_with("declare ") {
            return Some(String::new());
        }
        let (name, bits, from) = (
            &found[0]["@llvm.".len()..],
            found[4].parse().ok()?,
            &found[5],
        );
        let (parameters, body) = match found.get(2) {
            Some(sign) => compare(sign.as_str(), bits, from),
            None => saturate(&found[3], bits, from),
        };
        let name = self.define(name, &format!("i{bits}"), &parameters, &body);
        Some(code.replacen(&found[0], &name, 1))
    }

    fn wide_division(&mut self, code: &str) -> Option<String> {
        let found =
            pattern!(r"= ([su])(div|rem) (?:exact )?i(\d+) ([^,]+), ([^,]+)").captures(code)?;
        let bits = found[3].parse().ok().filter(|bits| *bits > 64)?;
        let name = format!("{}{}.i{bits}", &found[1], &found[2]);
        let body = divide(&found[1] == "s", &found[2] == "div", bits);
        let int = format!("i{bits}");
        let name = self.define(&name, &int, &format!("{int} %a, {int} %b"), &body);
        let call = format!(
            "= call {int} {name}({int} {}, {int} {})",
            &found[4], &found[5]
        );
        Some(code.replacen(&found[0], &call, 1))
    }

    /// A byte is atomic by itself. Anything wider needs interrupts off.
    fn atomic(&mut self, code: &str) -> Option<String> {
        let location = pattern!(r", !dbg !\d+")
            .find(code)
            .map_or("", |it| it.as_str());
        if code.starts_with("  fence ") {
            let name = self.define("fence", "void", "", &format!("{BARRIER}\nret void"));
            return Some(format!("  call void {name}(){location}"));
        }
        let access = pattern!(
            r"^(.* )(load|store) atomic (?:volatile )?((\w+).*?)(?: syncscope\S+)? \w+, align "
        );
        let found = access.captures(code)?;
        let (start, verb, operands, kind) = (&found[1], &found[2], &found[3], &found[4]);
        let (before, after) = if kind == "i8" {
            (BARRIER, BARRIER)
        } else {
            (DISABLE, RESTORE)
        };
        let name = format!("atomic.{verb}.{kind}");
        Some(if verb == "load" {
            let body = format!(
                "{before}\n%value = load volatile {kind}, ptr %place\n{after}\nret {kind} %value"
            );
            let name = self.define(&name, kind, "ptr %place", &body);
            let (_, place) = operands.split_once(", ")?;
            format!("{start}call {kind} {name}({place}){location}")
        } else {
            let body =
                format!("{before}\nstore volatile {kind} %value, ptr %place\n{after}\nret void");
            let name = self.define(&name, "void", &format!("{kind} %value, ptr %place"), &body);
            format!("{start}call void {name}({operands}){location}")
        })
    }
}

/// -1, 0 or 1. The optimiser would make the intrinsic again from any more obvious form.
fn compare(sign: &str, bits: u32, from: &str) -> (String, String) {
    let body = format!(
        "%difference = xor i{from} %a, %b
        %frozen = freeze i{from} %difference
        %differ = icmp ne i{from} %frozen, 0
        %low = zext i1 %differ to i{bits}
        %less = icmp {sign}lt i{from} %a, %b
        %high = select i1 %less, i{bits} -2, i{bits} 0
        %order = xor i{bits} %low, %high
        ret i{bits} %order"
    );
    (format!("i{from} %a, i{from} %b"), body)
}

/// Rust's `as` from a float to an integer.
fn saturate(sign: &str, bits: u32, from: &str) -> (String, String) {
    let is_signed = sign == "s";
    let largest = u128::MAX >> (128 - bits + u32::from(is_signed));
    let above = 2f64.powi((bits - u32::from(is_signed)) as i32);
    let (smallest, below) = if is_signed {
        (-(largest as i128) - 1, -above)
    } else {
        (0, 0.0)
    };
    // Constants of both types are written as the bits of a double.
    let (float, [above, below]) = match from {
        "32" => (
            "float",
            [above, below].map(|limit| f64::from(limit as f32).to_bits()),
        ),
        _ => ("double", [above, below].map(f64::to_bits)),
    };
    let body = format!(
        "%plain = fpto{sign}i {float} %a to i{bits}
        %over = fcmp oge {float} %a, 0x{above:016X}
        %under = fcmp ole {float} %a, 0x{below:016X}
        %number = fcmp ord {float} %a, %a
        %capped = select i1 %over, i{bits} {largest}, i{bits} %plain
        %clamped = select i1 %under, i{bits} {smallest}, i{bits} %capped
        %result = select i1 %number, i{bits} %clamped, i{bits} 0
        ret i{bits} %result"
    );
    (format!("{float} %a"), body)
}

/// Long division, a bit at a time, of the operands' magnitudes.
fn divide(is_signed: bool, wants_quotient: bool, bits: u32) -> String {
    let (int, top) = (format!("i{bits}"), bits - 1);
    let sign = |operand| match is_signed {
        true => format!("ashr {int} {operand}, {top}"),
        false => format!("and {int} {operand}, 0"),
    };
    let (sign_a, sign_b) = (sign("%a"), sign("%b"));
    let (magnitude, other_sign) = match wants_quotient {
        true => ("%next.quotient", "%sign.b"),
        false => ("%next.rest", "0"),
    };
    format!(
        "start:
        %sign.a = {sign_a}
        %sign.b = {sign_b}
        %flipped.a = xor {int} %a, %sign.a
        %flipped.b = xor {int} %b, %sign.b
        %dividend = sub {int} %flipped.a, %sign.a
        %divisor = sub {int} %flipped.b, %sign.b
        br label %step
        step:
        %count = phi i16 [ {bits}, %start ], [ %next.count, %step ]
        %quotient = phi {int} [ %dividend, %start ], [ %next.quotient, %step ]
        %rest = phi {int} [ 0, %start ], [ %next.rest, %step ]
        %top = icmp slt {int} %quotient, 0
        %incoming = zext i1 %top to {int}
        %doubled = add {int} %rest, %rest
        %trial = or {int} %doubled, %incoming
        %fits = icmp uge {int} %trial, %divisor
        %taken = select i1 %fits, {int} %divisor, {int} 0
        %next.rest = sub {int} %trial, %taken
        %bit = zext i1 %fits to {int}
        %shifted = add {int} %quotient, %quotient
        %next.quotient = or {int} %shifted, %bit
        %next.count = sub i16 %count, 1
        %finished = icmp eq i16 %next.count, 0
        br i1 %finished, label %end, label %step
        end:
        %sign = xor {int} %sign.a, {other_sign}
        %flipped = xor {int} {magnitude}, %sign
        %result = sub {int} %flipped, %sign
        ret {int} %result"
    )
}
