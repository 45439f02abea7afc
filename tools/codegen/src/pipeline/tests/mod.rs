//! For each narrow pass, a function that shows what it is for. The pass must say that it changed
//! something, and the program must do the same without it but take more cycles or bytes.

mod bytes;
mod calls;
mod loops;
mod memory;
mod values;

use super::{Compiler, PASSES};
use crate::{Goal, Options};

/// Calls `@test` with changing arguments, and outputs its results and then a checksum of `@memory`.
const AROUND: &str = r#"
target datalayout = "e-P1-p:16:8-i8:8-i16:8-i32:8-i64:8-n8:16-a:8"
@memory = global [1024 x i8] zeroinitializer
@small = global [16 x i8] c"\09\01\00\07\F3\02\00\00\05\80\03\04\00\FF\06\01"
@table = constant [8 x i8] c"\03\01\04\01\05\09\02\06"
declare void @llvm.trap()
declare void @llvm.memmove.p0.p0.i16(ptr, ptr, i16, i1)
declare void @llvm.memset.p0.i16(ptr, i8, i16, i1)
declare i16 @memcmp(ptr, ptr, i16)
attributes #0 = { noinline }
!0 = !{!"branch_weights", i32 1, i32 2000}

define internal void @put(i16 %word) #0 {
  %low = trunc i16 %word to i8
  %page = lshr i16 %word, 8
  %high = trunc i16 %page to i8
  store volatile i8 %low, ptr inttoptr (i16 -10242 to ptr)
  store volatile i8 %high, ptr inttoptr (i16 -10242 to ptr)
  ret void
}

define void @main() {
start:
  store volatile i8 0, ptr inttoptr (i16 -10243 to ptr)
  br label %again
again:
  %round = phi i16 [ 0, %start ], [ %next, %again ]
  %mixed = phi i16 [ 1, %start ], [ %x, %again ]
  %product = mul i16 %mixed, 25173
  %x = add i16 %product, 13849
  %page = lshr i16 %x, 8
  %y = trunc i16 %page to i8
  %place = and i16 %x, 1023
  %cell = getelementptr i8, ptr @memory, i16 %place
  store volatile i8 %y, ptr %cell
  %result = call i16 @test(i16 %x, i8 %y)
  call void @put(i16 %result)
  %next = add i16 %round, 1
  %done = icmp eq i16 %next, 300
  br i1 %done, label %check, label %again
check:
  %at = phi i16 [ 0, %again ], [ %after, %check ]
  %sum = phi i16 [ 0, %again ], [ %more, %check ]
  %pointer = getelementptr i8, ptr @memory, i16 %at
  %byte = load volatile i8, ptr %pointer
  %wide = zext i8 %byte to i16
  %stirred = mul i16 %sum, 3
  %more = add i16 %stirred, %wide
  %after = add i16 %at, 1
  %checked = icmp eq i16 %after, 1024
  br i1 %checked, label %end, label %check
end:
  call void @put(i16 %more)
  store volatile i8 0, ptr inttoptr (i16 -10241 to ptr)
  ret void
}
"#;

struct Outcome {
    output: Vec<u8>,
    /// Cycles or bytes, by the goal.
    cost: u64,
    changers: Vec<String>,
}

fn outcome(body: &str, others: &str, goal: Goal, without: &str) -> Outcome {
    let others = Vec::from_iter(others.lines().map(str::trim)).join("\n");
    let ir = format!(
        "{AROUND}{others}\ndefine internal i16 @test(i16 %x, i8 %y) #0 {{\nstart:{body}\n}}"
    );
    let is_left_out = |name: &str| {
        let mut stems = ["-again", "-first", "-last"].into_iter();
        name == without || stems.any(|it| name.strip_suffix(it) == Some(without))
    };
    let passes: Vec<_> = PASSES
        .iter()
        .copied()
        .filter(|it| !is_left_out(it.0))
        .collect();
    let mut compiler = Compiler::read(&ir, &Options { goal, check: true }).unwrap();
    compiler.run(&passes).unwrap();
    let changers = compiler.changers.lock().unwrap().clone();
    let program = compiler.link().unwrap();
    let run = c64_simulator::run(&program.prg, &program.symbols).unwrap();
    assert_eq!((run.panic, run.output.len()), (None, 602));
    let cost = match goal {
        Goal::Speed => run.cycles,
        Goal::Size => program.prg.len() as u64,
    };
    Outcome {
        output: run.output,
        cost,
        changers,
    }
}

/// A loop over `%i`, whose `body` makes `%more` of `%sum`.
fn counted(trips: u16, body: &str) -> String {
    format!(
        "
        br label %loop
    loop:
        %i = phi i16 [ 0, %start ], [ %next, %loop ]
        %sum = phi i16 [ %x, %start ], [ %more, %loop ]{body}
        %next = add nuw i16 %i, 1
        %done = icmp eq i16 %next, {trips}
        br i1 %done, label %end, label %loop
    end:
        ret i16 %more"
    )
}

/// `body` is that of a function of `i16 %x` and `i8 %y` that returns an `i16`, from `%start` on.
#[track_caller]
fn earns(pass: &str, goal: Goal, body: &str) {
    earns_beside(pass, goal, body, "");
}

/// `others` are functions that `body` calls.
#[track_caller]
fn earns_beside(pass: &str, goal: Goal, body: &str, others: &str) {
    let [with, without] = ["", pass].map(|left_out| outcome(body, others, goal, left_out));
    assert!(
        with.changers.iter().any(|it| it.starts_with(pass)),
        "{pass} changes nothing"
    );
    assert_eq!(with.output, without.output);
    // What it gains in `main` does not count.
    let bare = outcome("\nret i16 %x", "", goal, "").cost as i64
        - outcome("\nret i16 %x", "", goal, pass).cost as i64;
    let gain = without.cost as i64 - with.cost as i64 + bare;
    assert!(
        gain > 0,
        "{pass} gains {gain} beyond what it gains in `main`"
    );
}
