//! Damages allocations and instructions, which the checker must notice.

use std::path::Path;

use super::run;
use crate::allocate::{Allocation, Unit, ZERO_PAGE};
use crate::error::Result;
use crate::ir::calls::CallGraph;
use crate::machine::layout::End;
use crate::machine::{Base, Expression, Instruction, Item, Mnemonic, Mnemonic::*, Mode};
use crate::module::{Definition, Module};
use crate::pipeline::{Compiler, PASSES};
use crate::{Options, Program};

/// How many places in a program each kind of damage is tried at.
const SAMPLES: usize = 25;

/// Returns whether it applies.
pub type Damage = fn(&mut Instruction) -> bool;

pub const DAMAGES: [Damage; 5] = [
    |it| it.mnemonic != Rts && it.mode != Mode::Relative && replace(it, Nop, Mode::Implied),
    |it| is_variable(it) && nudge(it),
    |it| it.mode == Mode::Immediate && nudge(it),
    |it| {
        let others = [
            (Lda, Ldx),
            (Ldx, Ldy),
            (Sta, Sty),
            (Tax, Tay),
            (Tya, Txa),
            (Clc, Sec),
        ];
        let other = others.iter().find(|pair| pair.0 == it.mnemonic);
        other.is_some_and(|&(_, mnemonic)| replace(it, mnemonic, it.mode))
    },
    |it| it.mode == Mode::AbsoluteX && replace(it, it.mnemonic, Mode::AbsoluteY),
];

fn replace(instruction: &mut Instruction, mnemonic: Mnemonic, mode: Mode) -> bool {
    (instruction.mnemonic, instruction.mode) = (mnemonic, mode);
    mnemonic.opcode(mode).is_some()
}

fn nudge(instruction: &mut Instruction) -> bool {
    instruction.operand.offset ^= 1;
    true
}

fn is_variable(instruction: &Instruction) -> bool {
    let Expression { base, offset, .. } = instruction.operand;
    let is_address = matches!(instruction.mode, Mode::Absolute | Mode::IndirectY);
    is_address && base == Base::Zero && ZERO_PAGE.contains(&offset)
}

fn instructions(units: &mut [Unit]) -> impl Iterator<Item = &mut Instruction> {
    let chunks = units.iter_mut().flat_map(|unit| &mut unit.chunks);
    chunks
        .flat_map(|chunk| &mut chunk.items)
        .filter_map(|item| match item {
            Item::Code(instruction, _) => Some(instruction),
            _ => None,
        })
}

pub fn ir(folder: &str, program: &str) -> String {
    let folder = Path::new(env!("CARGO_MANIFEST_DIR")).join(folder);
    let ir = c64_toolchain::Build::manifest(folder).bin(program).ir();
    ir.unwrap_or_else(|error| panic!("{error}"))
}

/// Compiles with `check` in the checker's place.
fn run_checking(
    ir: &str,
    check: impl FnOnce(&mut Module, &CallGraph, &mut [Unit], &mut Allocation) -> Result<()>,
) -> Result<Program> {
    let place = PASSES
        .iter()
        .position(|(name, _)| *name == "check")
        .unwrap();
    let mut it = Compiler::read(ir, &Options::default())?;
    it.run(&PASSES[..place])?;
    check(&mut it.module, &it.graph, &mut it.units, &mut it.allocation)?;
    it.run(&PASSES[place..])?;
    it.link()
}

/// What the checker says of a program after `damage`.
fn complaint(ir: &str, damage: impl FnOnce(&mut Module, &mut [Unit], &mut Allocation)) -> String {
    let outcome = run_checking(ir, |module, graph, units, allocation| {
        run(module, graph, units, allocation).expect("the undamaged program passes");
        damage(module, units, allocation);
        run(module, graph, units, allocation)
    });
    outcome
        .map(drop)
        .expect_err("the damage is noticed")
        .to_string()
}

/// The output, with no checker in the way.
fn output(ir: &str, damage: impl FnOnce(&mut [Unit])) -> Option<Vec<u8>> {
    let program = run_checking(ir, |_, _, units, _| {
        damage(units);
        Ok(())
    });
    let program = program.ok()?;
    let run = c64_simulator::run_for(&program.prg, &program.symbols, 100_000_000).ok()?;
    Some(run.output)
}

fn nth(units: &mut [Unit], number: usize) -> &mut Instruction {
    instructions(units).nth(number).unwrap()
}

/// What the checker lets pass, such as the loss of a store that nothing reads, must do no harm.
fn harmful_damage_is_noticed(ir: &str) {
    let (mut tried, mut passed) = (0, Vec::new());
    let outcome = run_checking(ir, |module, graph, units, allocation| {
        for damage in DAMAGES {
            let places = instructions(units).enumerate();
            let places =
                places.filter_map(|(number, it)| damage(&mut it.clone()).then_some(number));
            let places: Vec<usize> = places.collect();
            for &number in places.iter().step_by(places.len() / SAMPLES + 1) {
                let whole = *nth(units, number);
                damage(nth(units, number));
                tried += 1;
                passed.extend(run(module, graph, units, allocation).map(|()| (number, damage)));
                *nth(units, number) = whole;
            }
        }
        run(module, graph, units, allocation)
    });
    outcome.unwrap();
    assert!(
        tried > 50 && passed.len() * 5 < tried,
        "{} of {tried} pass",
        passed.len()
    );
    let right = output(ir, |_| {}).unwrap();
    for (number, damage) in passed {
        let mut text = String::new();
        let found = output(ir, |units| {
            let whole = *nth(units, number);
            damage(nth(units, number));
            text = format!("{whole:?} became {:?}", nth(units, number));
        });
        assert_eq!(found.as_ref(), Some(&right), "instruction {number}: {text}");
    }
}

#[test]
fn damaged_loops_and_arithmetic() {
    harmful_damage_is_noticed(&ir("../../bench", "actors"));
}

#[test]
fn damaged_recursion() {
    harmful_damage_is_noticed(&ir("../../bench", "queens"));
}

#[test]
fn damaged_pointers_and_arguments() {
    harmful_damage_is_noticed(&ir("../../bench", "format"));
}

#[test]
fn a_branch_on_the_wrong_flag_or_the_wrong_way() {
    let ir = ir("../../bench", "crc16");
    for wrong in [|_| Bvc, Mnemonic::opposite] {
        let complaint = complaint(&ir, |_, units, _| {
            for chunk in units.iter_mut().flat_map(|unit| &mut unit.chunks) {
                if let End::Branch(branch) = &mut chunk.end {
                    *branch = wrong(*branch);
                }
            }
        });
        assert!(complaint.contains("the checker finds"), "{complaint}");
    }
}

/// Makes a function write these addresses as it starts, which does the function itself no harm.
fn scribble(unit: &mut Unit, addresses: impl Iterator<Item = u16>) {
    let store = |address| Instruction::absolute(Sta, Expression::number(address));
    let stores = addresses.map(|address| Item::Code(store(address), Default::default()));
    unit.chunks[0].items.splice(0..0, stores);
}

fn variables(unit: &mut Unit) -> Vec<u16> {
    let stores = instructions(std::slice::from_mut(unit));
    let stores = stores.filter(|it| it.mnemonic == Sta && is_variable(it));
    stores.map(|store| store.operand.offset).collect()
}

fn position(module: &Module, units: &[Unit], name: &str) -> usize {
    let is_it = |unit: &Unit| module[unit.header.symbol].name == name;
    units.iter().position(is_it).unwrap()
}

/// `main` keeps a byte while `middle` calls `leaf`. Their addresses are taken, so they stay whole.
const NESTED: &str = r#"
target datalayout = "e-P1-p:16:8-i8:8-i16:8-i32:8-i64:8-n8:16-a:8"
@llvm.used = appending global [3 x ptr] [ptr @leaf, ptr @middle, ptr @handler]
@counter = global i8 0
define void @leaf() noinline {
  store volatile i8 1, ptr @counter
  ret void
}
define void @middle() noinline {
  call void @leaf()
  call void @leaf()
  ret void
}
define void @handler() section ".text.interrupt" {
  store volatile i8 2, ptr @counter
  ret void
}
define void @main() {
  %local = alloca [2 x i8]
  %kept = load volatile i32, ptr inttoptr (i16 1024 to ptr)
  store volatile i16 7, ptr %local
  call void @middle()
  store volatile i32 %kept, ptr inttoptr (i16 1024 to ptr)
  ret void
}
"#;

/// Has `culprit` write where the variables of `main` are.
fn trespass(culprit: &str) -> String {
    complaint(NESTED, |module, units, _| {
        let addresses = variables(&mut units[position(module, units, "main")]);
        scribble(
            &mut units[position(module, units, culprit)],
            addresses.into_iter(),
        );
    })
}

#[test]
fn a_callees_callee_that_overwrites_a_variable() {
    let complaint = trespass("leaf");
    assert!(
        complaint.contains("`main`") && complaint.contains("stores the wrong byte"),
        "{complaint}"
    );
}

#[test]
fn a_handler_that_shares_a_variable() {
    let complaint = trespass("handler");
    assert!(complaint.contains("may interrupt the other"), "{complaint}");
}

#[test]
fn a_local_on_top_of_a_variable() {
    let complaint = complaint(NESTED, |module, units, allocation| {
        let address = variables(&mut units[position(module, units, "main")])[0];
        let local = *allocation.locals.keys().next().unwrap();
        module[local].definition = Definition::Alias(Expression::number(address));
    });
    assert!(complaint.contains("a local at offset"), "{complaint}");
}

#[test]
fn a_static_on_top_of_a_variable() {
    let complaint = complaint(NESTED, |module, units, allocation| {
        let address = variables(&mut units[position(module, units, "main")])[0];
        allocation
            .zero_page
            .insert(module.intern("counter"), address);
    });
    assert!(complaint.contains("the static `counter`"), "{complaint}");
}

#[test]
fn a_parameter_that_its_callers_put_elsewhere() {
    let complaint = complaint(&ir("tests/programs", "wide"), |_, _, allocation| {
        for address in allocation.parameters.iter_mut().flatten().flatten() {
            *address = address.plus(1);
        }
    });
    assert!(complaint.contains("the checker finds"), "{complaint}");
}
