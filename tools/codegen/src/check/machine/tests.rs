//! Damages the rewritten chunks and the final code, which the checker must notice.

use super::{check_paths, check_rewrites};
use crate::Goal;
use crate::check::tests::{DAMAGES, Damage, ir};
use crate::error::Result;
use crate::machine::layout::End;
use crate::machine::{Base, Instruction, Item, Mnemonic::*, Mode};
use crate::module::Definition;
use crate::pipeline::{Compiler, PASSES};

/// How many places in a program each kind of damage is tried at.
const SAMPLES: usize = 20;

const MISDIRECTIONS: [Damage; 5] = [
    |it| it.mode == Mode::Relative && std::mem::replace(&mut it.mnemonic, Bvs) != Bvs,
    |it| {
        it.mode == Mode::Relative
            && std::mem::replace(
                it,
                Instruction {
                    mnemonic: it.mnemonic.opposite(),
                    ..*it
                },
            ) != *it
    },
    |it| {
        matches!(it.operand.base, Base::Local(1..))
            && std::mem::replace(&mut it.operand.base, Base::Local(0)) != Base::Local(0)
    },
    |it| it.mnemonic == Jsr && std::mem::replace(&mut it.mnemonic, Jmp) == Jsr,
    |it| it.mnemonic == Rts && std::mem::replace(&mut it.mnemonic, Nop) == Rts,
];

/// One step of the checker, which is the pass of this name.
type Step = (&'static str, fn(&Compiler) -> Result<()>);

const REWRITES: Step = ("check-rewrites", check_rewrites);
const PATHS: Step = ("check-paths", check_paths);

fn place((name, _): Step) -> usize {
    PASSES.iter().position(|it| it.0 == name).unwrap()
}

/// Compiles up to a step, and leaves the checker off from there.
fn before(step: Step, ir: &str) -> Compiler {
    let mut it = Compiler::read(
        ir,
        &crate::Options {
            goal: Goal::Size,
            check: true,
        },
    )
    .unwrap();
    it.run(&PASSES[..place(step)]).unwrap();
    it.options.check = false;
    it
}

/// Those of the chunks, or of the sections once the chunks are written out.
fn items(it: &mut Compiler, mut visit: impl FnMut(&mut Item)) {
    let chunks = it.units.iter_mut().flat_map(|unit| &mut unit.chunks);
    chunks
        .flat_map(|chunk| &mut chunk.items)
        .for_each(&mut visit);
    for &section in &it.sections {
        if let Definition::Code(items) = &mut it.module[section].definition {
            items.iter_mut().for_each(&mut visit);
        }
    }
}

fn instructions(it: &mut Compiler) -> Vec<Instruction> {
    let mut all = Vec::new();
    items(it, |item| all.extend(item.instruction()));
    all
}

fn set(it: &mut Compiler, number: usize, new: Instruction) {
    let mut numbers = 0..;
    items(it, |item| match item {
        Item::Code(each, _) if numbers.next() == Some(number) => *each = new,
        _ => {}
    });
}

fn output(step: Step, mut it: Compiler) -> Option<Vec<u8>> {
    it.run(&PASSES[place(step)..]).ok()?;
    let program = it.link().ok()?;
    Some(
        c64_simulator::run_for(&program.prg, &program.symbols, 100_000_000)
            .ok()?
            .output,
    )
}

/// What a step lets pass must do no harm.
fn harmful_damage_is_noticed(step: Step, damages: &[Damage], program: &str) {
    let ir = ir("../../bench", program);
    let (mut it, mut tried, mut passed) = (before(step, &ir), 0, Vec::new());
    let whole = instructions(&mut it);
    for damage in damages {
        let damaged =
            |(number, mut each): (usize, Instruction)| damage(&mut each).then_some((number, each));
        let places: Vec<_> = whole
            .iter()
            .copied()
            .enumerate()
            .filter_map(damaged)
            .collect();
        for &(number, each) in places.iter().step_by(places.len() / SAMPLES + 1) {
            set(&mut it, number, each);
            tried += 1;
            passed.extend(step.1(&it).map(|()| (number, each)));
            set(&mut it, number, whole[number]);
        }
    }
    step.1(&it).expect("the undamaged program passes");
    assert!(
        tried > 50 && passed.len() * 8 < tried,
        "{} of {tried} pass",
        passed.len()
    );
    let right = output(step, it);
    assert!(right.is_some());
    for (number, each) in passed {
        let mut it = before(step, &ir);
        set(&mut it, number, each);
        assert_eq!(
            output(step, it),
            right,
            "{:?} became {each:?}",
            whole[number]
        );
    }
}

#[test]
fn damaged_rewrites() {
    for program in ["format", "queens"] {
        harmful_damage_is_noticed(REWRITES, &DAMAGES, program);
    }
}

#[test]
fn damaged_jumps_and_routines() {
    for program in ["format", "queens"] {
        harmful_damage_is_noticed(PATHS, &[DAMAGES, MISDIRECTIONS].concat(), program);
    }
}

fn complaint(step: Step, ir: &str, damage: impl FnOnce(&mut Compiler)) -> String {
    let mut it = before(step, ir);
    damage(&mut it);
    step.1(&it).expect_err("the damage is noticed").to_string()
}

#[test]
fn an_edge_that_leads_elsewhere() {
    let complaint = complaint(REWRITES, &ir("../../bench", "crc16"), |it| {
        let chunks = it.units.iter_mut().flat_map(|unit| &mut unit.chunks);
        chunks
            .filter(|it| matches!(it.end, End::Branch(_)))
            .for_each(|it| it.next.swap(0, 1));
    });
    assert!(complaint.contains("leads elsewhere"), "{complaint}");
}

#[test]
fn a_panic_with_the_line_of_another() {
    let complaint = complaint(PATHS, &ir("tests/programs", "twins"), |it| {
        let (panic, mut first) = (it.panic.into(), None);
        items(it, |item| match item {
            Item::Code(each, line) if each.operand == panic => *line = *first.get_or_insert(*line),
            _ => {}
        });
    });
    assert!(complaint.contains("`jsr c64_panic` is due"), "{complaint}");
}

#[test]
fn a_table_with_a_wrong_entry() {
    let arms = 0..24;
    let case = |arm| format!("i8 {arm}, label %arm{arm}\n");
    let body = |arm| {
        format!("arm{arm}:\nstore volatile i8 0, ptr inttoptr (i16 20{arm:02} to ptr)\nret void\n")
    };
    let (cases, bodies): (String, String) = arms.map(|it| (case(it), body(it))).unzip();
    let ir = format!(
        "target datalayout = \"e-P1-p:16:8-i8:8-i16:8-i32:8-i64:8-n8:16-a:8\"
define void @main() {{
%key = load volatile i8, ptr inttoptr (i16 1024 to ptr)
switch i8 %key, label %none [\n{cases}]
{bodies}none:
ret void\n}}\n"
    );
    let complaint = complaint(PATHS, &ir, |it| {
        let mut first = None;
        items(it, |item| match item {
            Item::Byte(entry) => entry.base = *first.get_or_insert(entry.base),
            _ => first = None,
        });
    });
    assert!(complaint.contains("is written out"), "{complaint}");
}
