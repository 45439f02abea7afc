//! Operations on bytes, and chains of them.

use std::fmt::Write;

use super::Writer;
use crate::byte::{Instruction, Op, Target};
use crate::ir::{Value, mask};
use crate::machine::{Expression, Mnemonic};

impl Writer<'_> {
    pub(super) fn perform(&mut self, group: &[&Instruction]) {
        let Instruction {
            op, args, results, ..
        } = group[0];
        let word = |volatile| if volatile { " volatile" } else { "" };
        match *op {
            Op::Add | Op::Subtract | Op::SignedLess => self.sum(group),
            Op::ShiftLeft | Op::ShiftRight => self.shift(group),
            Op::And | Op::Or | Op::Xor => {
                let (name, [a, b]) = (format!("{op:?}"), [0, 1].map(|it| self.value(args[it])));
                self.define(
                    results[0],
                    format_args!("{} i8 {a}, {b}", name.to_lowercase()),
                );
            }
            Op::Copy => {
                let (value, width) = (self.value(args[0]), self.function.width(args[0]));
                self.define(
                    results[0],
                    format_args!("bitcast i{width} {value} to i{width}"),
                );
            }
            Op::Sign => {
                let byte = self.value(args[0]);
                self.define(results[0], format_args!("ashr i8 {byte}, 7"));
            }
            Op::Step(step) => {
                let byte = self.value(args[0]);
                self.define(results[0], format_args!("add i8 {byte}, {step}"));
            }
            Op::Load { volatile } => {
                let place = self.place(args);
                self.define(
                    results[0],
                    format_args!("load{} i8, ptr {place}", word(volatile)),
                );
            }
            Op::Store { volatile } => {
                let (byte, place) = (self.value(args[0]), self.place(&args[1..]));
                self.line(format_args!(
                    "store{} i8 {byte}, ptr {place}",
                    word(volatile)
                ));
            }
            Op::Modify(mnemonic) => {
                let (place, step) = (
                    self.place(args),
                    if mnemonic == Mnemonic::Inc { 1 } else { -1 },
                );
                let old = self.make(format_args!("load i8, ptr {place}"));
                let new = self.make(format_args!("add i8 {old}, {step}"));
                self.line(format_args!("store i8 {new}, ptr {place}"));
            }
            Op::Pass(callee, number) => {
                let place = self.global(format_args!("p{}_{number}", callee.index()));
                let byte = self.value(args[0]);
                self.line(format_args!("store volatile i8 {byte}, ptr {place}"));
            }
            Op::Call(target) => {
                let address: Expression = match target {
                    Target::Function(symbol)
                    | Target::Routine(symbol)
                    | Target::Indirect { jump: symbol, .. } => symbol.into(),
                    Target::Foreign(address) => address.into(),
                };
                let name =
                    (address.symbol()).map_or(String::new(), |it| format!("s{}+", it.index()));
                self.call(&format!("jsr {name}{}", address.offset), args, results);
            }
            Op::Assembly(snippet) => self.call(&format!("jsr a{snippet}"), &[], &[]),
            Op::Count { .. } | Op::CheckStack => unreachable!("{op:?} is for our own selection"),
        }
    }

    fn sum(&mut self, group: &[&Instruction]) {
        let (first, last) = (group[0], group[group.len() - 1]);
        let carry = self.function.as_integer(first.args[2]);
        let out = (last.results.get(1).copied()).filter(|it| self.uses[it.index()] > 0);
        let (adds, is_signed) = (first.op == Op::Add, last.op == Op::SignedLess);
        let (own, is_plain) = (8 * group.len(), carry == Some((!adds).into()));
        // A carry that comes in is added as a number, and one that goes out is then a further bit.
        let is_wider = !is_plain && (out.is_some() || is_signed);
        let bits = own + 8 * usize::from(is_wider);
        let [a, b] = [0, 1].map(|side| {
            let bytes = Vec::from_iter(group.iter().map(|it| it.args[side]));
            if is_signed && is_wider {
                let whole = self.join(&bytes, own);
                return self.make(format_args!("sext i{own} {whole} to i{bits}"));
            }
            self.join(&bytes, bits)
        });
        let name = if adds { "add" } else { "sub" };
        let mut bytes = Vec::from_iter(group.iter().map(|it| it.results[0]));
        // llvm-mos compares wide numbers by branches, which is longer than subtracting them.
        let is_comparison = !adds && bits == 8 && self.uses[bytes[0].index()] == 0;
        if let Some(out) = out.filter(|_| is_plain && !is_comparison) {
            let pair = format!("{{ i{bits}, i1 }}");
            let both = self.make(format_args!(
                "call {pair} @llvm.u{name}.with.overflow.i{bits}(i{bits} {a}, i{bits} {b})"
            ));
            let [whole, wraps] =
                [0, 1].map(|it| self.make(format_args!("extractvalue {pair} {both}, {it}")));
            self.define(out, format_args!("xor i1 {wraps}, {}", !adds));
            let whole = self.hide(&whole, bits);
            return self.split(whole, bits, bytes);
        }
        let mut whole = self.make(format_args!("{name} i{bits} {a}, {b}"));
        if !is_plain {
            let carry = self.value(first.args[2]);
            let bit = self.make(format_args!("xor i1 {carry}, {}", !adds));
            let more = self.make(format_args!("zext i1 {bit} to i{bits}"));
            whole = self.make(format_args!("{name} i{bits} {whole}, {more}"));
        }
        let test = match (is_plain, adds, is_signed) {
            (true, _, true) => format!("icmp slt i{bits} {a}, {b}"),
            (true, ..) => format!("icmp uge i{bits} {a}, {b}"),
            (_, true, _) => format!("icmp ugt i{bits} {whole}, {}", mask(own as u16)),
            (_, _, true) => format!("icmp slt i{bits} {whole}, 0"),
            _ => format!("icmp sge i{bits} {whole}, 0"),
        };
        if let Some(top) = bytes.pop_if(|_| is_signed) {
            let is_less = self.make(test);
            self.define(top, format_args!("sext i1 {is_less} to i8"));
        } else if let Some(out) = out {
            self.define(out, test);
        }
        self.split(whole, bits, bytes);
    }

    fn shift(&mut self, group: &[&Instruction]) {
        let (first, last, bits) = (group[0], group[group.len() - 1], 8 * group.len());
        let (mut bytes, mut results): (Vec<_>, Vec<_>) =
            group.iter().map(|it| (it.args[0], it.results[0])).unzip();
        let (name, entering, leaving) = match first.op {
            Op::ShiftLeft => ("shl", 0, 0x80),
            _ => {
                bytes.reverse();
                results.reverse();
                ("lshr", bits - 1, 1)
            }
        };
        let (whole, carry) = (self.join(&bytes, bits), self.value(first.args[1]));
        let shifted = self.make(format_args!("{name} i{bits} {whole}, 1"));
        let bit = self.make(format_args!("zext i1 {carry} to i{bits}"));
        let bit = self.make(format_args!("shl i{bits} {bit}, {entering}"));
        let filled = self.make(format_args!("or i{bits} {shifted}, {bit}"));
        self.split(filled, bits, results);
        let edge = self.value(last.args[0]);
        let lost = self.make(format_args!("and i8 {edge}, {leaving}"));
        self.define(last.results[1], format_args!("icmp ne i8 {lost}, 0"));
    }

    /// Assembly that takes A, X and Y, and may change them, the flags and memory.
    pub(super) fn call(&mut self, text: &str, args: &[Value], results: &[Value]) {
        let passed =
            (args.iter().zip(["a", "x", "y"])).filter(|it| !self.function.is_undefined(*it.0));
        let (args, registers): (Vec<Value>, Vec<_>) = passed.unzip();
        let args = Vec::from_iter(args.into_iter().map(|it| format!("i8 {}", self.value(it))));
        let constraints = [&["=a", "=x", "=y"], &registers[..], &["~{cc}", "~{memory}"]].concat();
        self.end_block();
        let returned = self.make(format_args!(
            "call {{ i8, i8, i8 }} asm sideeffect \"{text}\", \"{}\"({}) nocallback",
            constraints.join(","),
            args.join(", ")
        ));
        for (number, &result) in results.iter().enumerate() {
            self.define(
                result,
                format_args!("extractvalue {{ i8, i8, i8 }} {returned}, {number}"),
            );
        }
        self.end_block();
    }

    /// Keeps llvm-mos from moving other work in among the loads of a call's registers, where it
    /// would have none left for that.
    fn end_block(&mut self) {
        self.temporaries += 1;
        let next = format!("t{}", self.temporaries);
        self.line(format_args!("br label %{next}"));
        _ = writeln!(self.text, "{next}:");
    }
}
