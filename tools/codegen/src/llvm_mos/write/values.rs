//! Bytes, the numbers that they make, and places in memory.

use std::fmt::Display;

use super::Writer;
use crate::ir::{Constant, Value};
use crate::machine::Expression;

impl Writer<'_> {
    pub(super) fn global(&mut self, name: impl Display) -> String {
        (self.declarations).insert(format!("@{name} = external global [0 x i8]"));
        format!("@{name}")
    }

    fn address(&mut self, address: Expression) -> String {
        let offset = address.offset as i16;
        match address.symbol() {
            Some(symbol) => {
                let name = self.global(format_args!("s{}", symbol.index()));
                format!("getelementptr (i8, ptr {name}, i16 {offset})")
            }
            None => format!("inttoptr (i16 {offset} to ptr)"),
        }
    }

    pub(super) fn value(&mut self, value: Value) -> String {
        match self.function.constant(value) {
            None if self.function.width(value) == 1 => format!("%{value:?}"),
            None => self.hide(&format!("%{value:?}"), 8),
            Some(Constant::Integer(bits)) => bits.to_string(),
            Some(Constant::Undefined) => "0".into(),
            Some(Constant::High(symbol, offset)) => {
                self.unseen(format_args!("h{}_{offset}", symbol.index()))
            }
            Some(Constant::Low(symbol, offset) | Constant::Address(symbol, offset)) => {
                self.unseen(format_args!("l{}_{offset}", symbol.index()))
            }
        }
    }

    /// A constant byte of which llvm-mos knows only the name.
    pub(super) fn unseen(&mut self, name: impl Display) -> String {
        (self.declarations).insert(format!(
            "@{name} = extern_weak addrspace(1) global [0 x i8]"
        ));
        format!("ptrtoint (ptr addrspace(1) @{name} to i8)")
    }

    /// The number with these bytes, in so many bits.
    pub(super) fn join(&mut self, bytes: &[Value], bits: usize) -> String {
        let own = 8 * bytes.len();
        let mut whole = match (bytes, self.wholes.get(bytes).cloned()) {
            (&[only], _) => self.value(only),
            (_, Some(whole)) => self.hide(&whole, own),
            _ => (bytes.iter().enumerate()).fold("0".into(), |whole, (number, &byte)| {
                let byte = self.join(&[byte], own);
                let placed = self.make(format_args!("shl i{own} {byte}, {}", 8 * number));
                self.make(format_args!("or i{own} {whole}, {placed}"))
            }),
        };
        if bits > own {
            whole = self.make(format_args!("zext i{own} {whole} to i{bits}"));
        }
        whole
    }

    /// The same number at no cost, which LLVM's rules of algebra cannot see through. They would
    /// undo choices that were made for the 6502, and make calls of `__mulqi3` out of shifts and sums.
    pub(super) fn hide(&mut self, number: &str, bits: usize) -> String {
        self.make(format_args!(
            "call i{bits} @llvm.annotation.i{bits}.p0(i{bits} {number}, ptr null, ptr null, i32 0)"
        ))
    }

    /// Defines `bytes` as the low ones of a number of so many bits.
    pub(super) fn split(&mut self, whole: String, bits: usize, bytes: Vec<Value>) {
        for (number, &byte) in bytes.iter().enumerate() {
            let shifted = self.make(format_args!("lshr i{bits} {whole}, {}", 8 * number));
            let cast = if bits == 8 { "bitcast" } else { "trunc" };
            self.define(byte, format_args!("{cast} i{bits} {shifted} to i8"));
        }
        if bits == 8 * bytes.len() {
            self.wholes.insert(bytes, whole);
        }
    }

    pub(super) fn place(&mut self, place: &[Value]) -> String {
        let base = match self.function.fixed_address(place[0], place[1]) {
            Some(address) => self.address(address),
            None => {
                let whole = self.join(&place[..2], 16);
                self.make(format_args!("inttoptr i16 {whole} to ptr"))
            }
        };
        let index = self.join(&place[2..], 16);
        self.make(format_args!("getelementptr i8, ptr {base}, i16 {index}"))
    }
}
