//! Writes functions of bytes as LLVM IR.
//!
//! | in the IR | is |
//! |---|---|
//! | `@fN`, `@sN` | function number N, and symbol number N |
//! | `@lN_M`, `@hN_M` | the low and the high byte of the address M past symbol N |
//! | `@pN_M` | parameter M of the function whose symbol is N |
//! | `@rN` | what the function keeps in [`register`] N, which llvm-mos does not have |
//! | `jsr aN` | snippet N of the program's assembly |
//! | line N, column M | location N - 1, in block M - 1 |

mod chains;
mod exits;
mod operations;
mod values;

use std::collections::{BTreeMap, BTreeSet};
use std::fmt::{Display, Write};

use rustc_hash::FxHashMap;

use super::variables::{PASSED_IN_REGISTERS, register};
use crate::byte::Function;
use crate::ir::{BlockId, Cfg, Constant, ENTRY, Location, SymbolId, Value};

/// A function that never returns saves no registers, and these end in assembly.
const HEAD: &str = r#"target triple = "mos"
attributes #0 = { minsize optsize noinline norecurse noreturn nounwind null_pointer_is_valid
  "no-builtins" "nonreentrant" "target-features"="+static-stack" }
!llvm.dbg.cu = !{!0}
!llvm.module.flags = !{!2}
!0 = distinct !DICompileUnit(language: DW_LANG_Rust, file: !1, emissionKind: LineTablesOnly)
!1 = !DIFile(filename: "program", directory: "")
!2 = !{i32 2, !"Debug Info Version", i32 3}
!3 = !DISubroutineType(types: !{})
"#;
const FIRST_SCOPE: usize = 4;
/// A byte that is $FF.
pub const MINUS_ONE: &str = "minus_one";

struct Writer<'a> {
    function: &'a Function,
    index: usize,
    panic: SymbolId,
    uses: Vec<u32>,
    declarations: &'a mut BTreeSet<String>,
    /// The lines of the present block.
    text: String,
    block: BlockId,
    location: Location,
    temporaries: usize,
    /// The numbers whose bytes these are, from the lowest.
    wholes: FxHashMap<Vec<Value>, String>,
}

pub fn module<'a>(
    functions: impl Iterator<Item = (usize, &'a Function)>,
    panic: SymbolId,
) -> String {
    let (mut text, mut declarations) = (String::from(HEAD), BTreeSet::new());
    for (index, function) in functions {
        let writer = Writer {
            function,
            index,
            panic,
            uses: function.use_counts(),
            declarations: &mut declarations,
            text: String::new(),
            block: ENTRY,
            location: Location::default(),
            temporaries: 0,
            wholes: FxHashMap::default(),
        };
        text += &writer.function();
    }
    declarations
        .iter()
        .for_each(|it| _ = writeln!(text, "{it}"));
    text
}

impl Writer<'_> {
    fn function(mut self) -> String {
        let (function, cfg) = (self.function, Cfg::new(self.function));
        let frequencies = cfg.frequencies(function);
        let parameters = &function[ENTRY].parameters;
        let (mut bodies, mut phis) = (Vec::new(), BTreeMap::<Value, Vec<String>>::new());
        for &block in &cfg.order {
            self.block = block;
            let further = parameters.iter().enumerate().skip(PASSED_IN_REGISTERS);
            for (number, parameter) in further.filter(|_| block == ENTRY) {
                let place = self.global(format_args!("r{}", register(number)));
                self.line(format_args!(
                    "%{parameter:?} = load volatile i8, ptr {place}"
                ));
            }
            for group in chains::of(&function[block].instructions) {
                self.location = group[0].location;
                self.perform(&group);
            }
            self.location = function[block].exit.location;
            // Each edge has a block of its own, since two may lead to one place.
            let mut edges = String::new();
            for (number, edge) in function[block].exit.edges.iter().enumerate() {
                let (name, target) = (format!("{block:?}.{number}"), edge.target);
                for (place, &arg) in edge.args.iter().enumerate() {
                    let parameter = function[target].parameters[place];
                    let is_ever_one = |&(from, edge): &(BlockId, usize)| {
                        function.as_integer(function[from].exit.edges[edge].args[place]) == Some(1)
                    };
                    let arg = match function.constant(arg) {
                        Some(Constant::Undefined) => "undef".into(),
                        // llvm-mos 20 can crash on adding a choice between 1 and -1.
                        Some(Constant::Integer(0xff))
                            if cfg.predecessors(target).iter().any(is_ever_one) =>
                        {
                            self.unseen(MINUS_ONE)
                        }
                        Some(_) => self.value(arg),
                        None => format!("%{arg:?}"),
                    };
                    let way = format!("[ {arg}, %{name} ]");
                    phis.entry(parameter).or_default().push(way);
                }
                _ = writeln!(edges, "{name}:\n  br label %{target:?}");
            }
            self.leave(|edge| frequencies.edge(block, edge) / frequencies.blocks[block.index()]);
            bodies.push(std::mem::take(&mut self.text) + &edges);
        }

        let (index, scope) = (self.index, self.index + FIRST_SCOPE);
        let passed = parameters.iter().take(PASSED_IN_REGISTERS);
        let passed = Vec::from_iter(passed.map(|it| format!("i8 %{it:?}"))).join(", ");
        let mut text = format!(
            "!{scope} = distinct !DISubprogram(name: \"f{index}\", file: !1, type: !3, \
             spFlags: DISPFlagDefinition, unit: !0)\n\
             define void @f{index}({passed}) #0 !dbg !{scope} {{\n"
        );
        for (&block, body) in cfg.order.iter().zip(bodies) {
            _ = writeln!(text, "{block:?}:");
            for parameter in &function[block].parameters {
                if let Some(ways) = phis.get(parameter) {
                    let width = function.width(*parameter);
                    _ = writeln!(text, "  %{parameter:?} = phi i{width} {}", ways.join(", "));
                }
            }
            text += &body;
        }
        text + "}\n"
    }

    fn line(&mut self, text: impl Display) {
        let (line, column) = (self.location.index() + 1, self.block.index() + 1);
        let scope = self.index + FIRST_SCOPE;
        _ = writeln!(
            self.text,
            "  {text}, !dbg !DILocation(line: {line}, column: {}, scope: !{scope})",
            column.min(u16::MAX.into())
        );
    }

    /// Names the result of an instruction.
    fn make(&mut self, text: impl Display) -> String {
        self.temporaries += 1;
        let name = format!("%t{}", self.temporaries);
        self.line(format_args!("{name} = {text}"));
        name
    }

    fn define(&mut self, result: Value, text: impl Display) {
        self.line(format_args!("%{result:?} = {text}"));
    }
}
