//! Turns calls through pointers into calls of the functions that the pointers can be.
//!
//! A function that is not exposed then needs no address. A small number, its *tag*, stands in for
//! that, so it can have a convention of its own, and it is not linked unless something calls it.

use rustc_hash::FxHashMap;

use super::analysis::{Findings, Targets};
use crate::ir::{
    Constant, ENTRY, Edge, ExitKind, Header, Substitution, SymbolId, Value, Values, rewrite,
};
use crate::machine::Part;
use crate::module::{Contents, Definition, Module};
use crate::word::{Builder, Function, Op, POINTER, signature};

pub type Tags = FxHashMap<SymbolId, u16>;

/// Returns the functions that it has made to choose among several targets.
pub fn run(
    module: &mut Module,
    functions: &mut [Function],
    findings: &Findings,
    tags: &Tags,
    touched: &mut [bool],
) -> Vec<Function> {
    let symbols: Vec<SymbolId> = functions.iter().map(|it| it.header.symbol).collect();
    let (mut dispatchers, mut made) = (Vec::new(), FxHashMap::default());
    for (number, function) in functions.iter_mut().enumerate() {
        touched[number] |= rewrite(function, |build, call, _| {
            let Op::CallIndirect(signature) = call.op else {
                return None;
            };
            let targets = findings.targets.get(&(number, call.args[0], signature))?;
            let widths =
                |values: &[Value]| Vec::from_iter(values.iter().map(|&it| build.width(it)));
            let (parameters, results) = (widths(&call.args), widths(&call.results));
            let all = || targets.functions.iter().map(|&it| symbols[it]);
            if targets.functions.len() == 1 && !targets.is_open {
                return Some(build.emit(Op::Call(all().next()?), &call.args[1..], &results));
            }
            let tagged = all().filter_map(|it| Some((it, *tags.get(&it)?)));
            let tagged: Vec<(SymbolId, u16)> = tagged.collect();
            (!tagged.is_empty()).then_some(())?;
            let key: (Targets, _) = (targets.clone(), results.clone());
            let symbol = *made.entry(key).or_insert_with(|| {
                let name = format!("__dispatch_{}", dispatchers.len());
                let header = Header {
                    symbol: module.add(name, Definition::Function),
                    results: results.clone(),
                    ..Header::default()
                };
                let is_open = targets.is_open || tagged.len() < targets.functions.len();
                let (symbol, otherwise) = (header.symbol, is_open.then_some(call.op));
                dispatchers.push(dispatcher(header, &parameters, &tagged, otherwise));
                symbol
            });
            Some(build.emit(Op::Call(symbol), &call.args, &results))
        });
    }
    dispatchers
}

/// Those that are chosen among come first, so that a byte tells them apart. Zero is for null.
pub fn choose_tags(functions: &[Function], findings: &Findings) -> Tags {
    let chosen = findings.targets.values().flat_map(|it| &it.functions);
    let mut order: Vec<usize> = chosen.copied().collect();
    order.sort_unstable();
    let mut tags = Tags::default();
    for number in order.into_iter().chain(0..functions.len()) {
        let (symbol, next) = (functions[number].header.symbol, tags.len() as u16 + 1);
        if !findings.objects[symbol.index()].is_exposed {
            tags.entry(symbol).or_insert(next);
        }
    }
    tags
}

/// Calls the function whose tag is its first argument, with the others.
fn dispatcher(
    header: Header,
    parameters: &[u16],
    tagged: &[(SymbolId, u16)],
    otherwise: Option<Op>,
) -> Function {
    let results = header.results.clone();
    let mut function = Function::new(header);
    let args: Values = (parameters.iter().map(|&it| function.new_value(it))).collect();
    function[ENTRY].parameters = args.to_vec();
    function.header.signature = signature(&function, &args);
    let direct = tagged.iter().map(|it| (Op::Call(it.0), &args[1..]));
    let mut edges = Vec::new();
    for (op, args) in direct.chain(otherwise.map(|op| (op, &args[..]))) {
        let block = function.new_block(&[]);
        let mut build = Builder::new(&mut function, block);
        let results = build.emit(op, args, &results);
        build.exit(ExitKind::Return, &results, Vec::new());
        edges.push(Edge::to(block, &[]));
    }
    let mut build = Builder::new(&mut function, ENTRY);
    let is_byte = otherwise.is_none() && tagged.iter().all(|it| it.1 < 256);
    let tag = build.resize(args[0], if is_byte { 8 } else { POINTER }, false);
    let cases = tagged.iter().map(|it| it.1.into()).take(edges.len() - 1);
    build.exit(ExitKind::Switch(cases.collect()), &[tag], edges);
    function
}

pub fn put_tags(module: &mut Module, functions: &mut [Function], tags: &Tags) {
    for function in functions {
        let mut substitution = Substitution::default();
        for value in (0..function.value_count()).map(Value::new) {
            if let Some(Constant::Address(symbol, _)) = function.constant(value)
                && let Some(&tag) = tags.get(&symbol)
            {
                substitution.insert(value, function.integer(function.width(value), tag.into()));
            }
        }
        function.substitute(&substitution);
    }
    for id in module.ids() {
        let contents = module.data_mut(id).map(|data| &mut data.contents);
        let Some(Contents::Bytes(bytes, addresses)) = contents else {
            continue;
        };
        addresses.retain(|&(at, address)| {
            let Some(&tag) = address.symbol().and_then(|it| tags.get(&it)) else {
                return true;
            };
            let size = if address.part == Part::Whole { 2 } else { 1 };
            let tag = address.evaluate(tag).to_le_bytes();
            bytes[at.into()..][..size].copy_from_slice(&tag[..size]);
            false
        });
    }
}
