//! Damaged IR and assembly. Any outcome will do but a panic, a hang or a fault in the compiler.

use std::sync::mpsc;
use std::time::Duration;

use c64_codegen::Error;
use fastrand::Rng;

use crate::build::{GOALS, PREAMBLE, in_crate, ir, try_compile};
use crate::cases::module;

/// Far longer than any of these takes, on however busy a machine.
const HANG: Duration = Duration::from_secs(300);

/// Small modules, so that damage falls on what is read. Between them they have every construct.
const MODULES: [(&str, &str); 4] = [
    (
        r#"%pair = type { i8, [2 x i16] }
@text = constant <{ [3 x i8], ptr }> <{ [3 x i8] c"a\00b", ptr getelementptr (i8, ptr @cell, i16 1) }>, align 2
@cell = global %pair zeroinitializer, section ".placed.c000"
@gap = global i16 sub (i16 ptrtoint (ptr @text to i16), i16 ptrtoint (ptr @cell to i16))
@other = alias i8, ptr @text
@llvm.used = appending global [1 x ptr] [ptr @gap]
!1 = !DILocation(line: 3, scope: !2, inlinedAt: !1)
!2 = distinct !DISubprogram(file: !3)
!3 = !DIFile(filename: "a.rs", directory: "/library/core/")"#,
        "%local = alloca [4 x i8], align 1
         %a = load volatile i8, ptr @other, !dbg !1
         %p = getelementptr inbounds nuw %pair, ptr @cell, i16 0, i32 1, i8 %a
         call void @llvm.memcpy.p0.p0.i16(ptr %local, ptr %p, i16 4, i1 false)
         %s = load { i8, i16 }, ptr %local
         %t = insertvalue { i8, i16 } %s, i8 %a, 0
         %w = extractvalue { i8, i16 } %t, 1
         store atomic i16 %w, ptr @gap seq_cst
         store volatile { i8, i16 } { i8 1, i16 undef }, ptr %p",
    ),
    (
        r#"declare i16 @routine(i8, ptr)
module asm "routine: rts"
@hook = global ptr @twice
!4 = !{!"branch_weights", i32 1, i32 2000}
define i8 @twice(i8 noundef %0) {
  %less = icmp samesign ult i8 %0, 9
  br i1 %less, label %deeper, label %done, !prof !4
deeper:
  %2 = shl nuw i8 %0, 1
  %3 = tail call i8 @twice(i8 %2)
  br label %done
done:
  %r = phi i8 [ %0, %1 ], [ %3, %deeper ]
  ret i8 %r
}"#,
        r#"%f = load volatile ptr, ptr @hook
         %a = call i8 %f(i8 3)
         switch i8 %a, label %end [
           i8 1, label %fail
           i8 2, label %other
         ]
         fail:
         call void @llvm.trap()
         unreachable
         other:
         %b = call i16 @routine(i8 %a, ptr %f)
         call void asm sideeffect "inc ${0:c}", "s,~{memory}"(ptr @hook)
         br label %end
         end:"#,
    ),
    (
        "@cell = global i32 5",
        "%a = load volatile i16, ptr @cell
         %o = call { i16, i1 } @llvm.sadd.with.overflow.i16(i16 %a, i16 -7)
         %c = extractvalue { i16, i1 } %o, 1
         %z = call i16 @llvm.ctlz.i16(i16 %a, i1 false)
         %h = call i16 @llvm.fshl.i16(i16 %a, i16 %z, i16 3)
         %w = sext i16 %h to i192
         %x = mul i192 %w, -3
         %y = lshr i192 %x, 130
         %v = trunc i192 %y to i16
         %k = call i8 @llvm.scmp.i8.i16(i16 %v, i16 %a)
         %q = sdiv i8 %k, 3
         %f = sitofp i8 %q to float
         %g = fmul float %f, 0x3FF8000000000000
         %l = fcmp olt float %g, 2.5e+00
         %m = select i1 %l, i1 %c, i1 true
         %n = call i8 @llvm.fptoui.sat.i8.f32(float %g)
         store volatile i1 %m, ptr @cell
         store volatile i8 %n, ptr null",
    ),
    (
        "@cell = global <2 x i16> <i16 1, i16 2>",
        "%a = load volatile <2 x i8>, ptr @cell
         %b = add <2 x i8> %a, splat (i8 3)
         %c = icmp eq <2 x i8> %b, zeroinitializer
         %d = select <2 x i1> %c, <2 x i8> %a, <2 x i8> %b
         %e = call <2 x i8> @llvm.umax.v2i8(<2 x i8> %d, <2 x i8> <i8 1, i8 poison>)
         %f = shufflevector <2 x i8> %e, <2 x i8> %a, <2 x i32> <i32 3, i32 0>
         %g = call i8 @llvm.vector.reduce.umin.v2i8(<2 x i8> %f)
         %h = insertelement <2 x i8> %f, i8 %g, i32 1
         %i = extractelement <2 x i8> %h, i8 %g
         %j = bitcast i8 %i to <8 x i1>
         store volatile <8 x i1> %j, ptr @cell",
    ),
];

const ASSEMBLY: &str = r#"/* size = end - table
.set mask, ~(1 << 3 | %101) & $ff
.section .text.routine,"ax",@progbits
.global routine
routine: ldx #<size ; a comment
1: lda table + 1,x
sta (__rc2),y
cmp #'a'
beq 1f
ldy #mos16hi(table)
and #mask
bne 1b
1: jsr "main"
jmp (vector)
.pushsection .data
table: .byte 1, -2, >routine
vector: .word . + 2 * 3, 0x10 / 4
.asciz "a;\"b\n"
.fill 3, 1, 7
end:
.popsection */"#;

/// Values at the limits of what is counted, and the starts of things that never end.
const AWKWARD: [&str; 24] = [
    "0",
    "-1",
    "1",
    "127",
    "255",
    "256",
    "65535",
    "65536",
    "4294967295",
    "9223372036854775807",
    "340282366920938463463374607431768211455",
    "i0",
    "i1",
    "i7",
    "i128",
    "i65535",
    "void",
    "{}",
    "poison",
    "\"",
    "\\",
    "(",
    "é",
    "\n",
];

/// Words, and the single characters between them.
fn pieces(text: &str) -> Vec<&str> {
    let in_word = |c: char| c.is_alphanumeric() || "_.%@!".contains(c);
    let mut rest = text;
    let next = || {
        let first = rest.chars().next()?.len_utf8();
        let length = rest.find(|c| !in_word(c)).unwrap_or(rest.len());
        let piece;
        (piece, rest) = rest.split_at(length.max(first));
        Some(piece)
    };
    std::iter::from_fn(next).collect()
}

fn damage(text: &str, rng: &mut Rng) -> String {
    let mut parts = match rng.u8(..5) {
        0 => text.split_inclusive('\n').collect(),
        _ => pieces(text),
    };
    let solid = (0..parts.len()).filter(|&at| !parts[at].trim().is_empty());
    let solid: Vec<_> = solid.collect();
    let (Some(&at), Some(&other)) = (rng.choice(&solid), rng.choice(&solid)) else {
        return String::new();
    };
    // A word for one of its own kind gets furthest into the compiler.
    let kind = |part: &str| {
        part.chars()
            .next()
            .map(|c| if c.is_numeric() { '0' } else { c })
    };
    let alike = parts
        .iter()
        .copied()
        .filter(|&it| kind(it) == kind(parts[at]));
    let (alike, chosen): (Vec<_>, _) = (alike.collect(), parts[at]);
    let replacement = *rng.choice(&alike).unwrap();
    match rng.u8(..16) {
        0 => parts.truncate(at),
        1 => parts.swap(at, other),
        2 => _ = parts.remove(at),
        3 => _ = parts.splice(at..at, vec![chosen; rng.choice([1, 300]).unwrap()]),
        4 => parts[at] = parts[other],
        5..=7 => parts[at] = rng.choice(AWKWARD).unwrap(),
        8 | 9 => {
            let new = rng
                .choice([replacement, rng.clone().choice(AWKWARD).unwrap()])
                .unwrap();
            (parts.iter_mut().filter(|part| **part == chosen)).for_each(|part| *part = new);
        }
        _ => parts[at] = replacement,
    }
    parts.concat()
}

/// Returns whether it was refused, or else what went wrong.
fn attempt(ir: String, goal: c64_codegen::Goal) -> Result<bool, String> {
    let (sender, receiver) = mpsc::channel();
    std::thread::spawn(move || sender.send(try_compile(&ir, goal).err()));
    match receiver.recv_timeout(HANG) {
        Ok(Some(error @ Error::Internal { .. })) => Err(error.to_string()),
        Ok(error) => Ok(error.is_some()),
        Err(mpsc::RecvTimeoutError::Timeout) => Err("a hang".into()),
        Err(mpsc::RecvTimeoutError::Disconnected) => Err("a panic".into()),
    }
}

fn is_wide_at_null(text: &str) -> bool {
    let mut stores = text.lines().filter(|line| line.contains("store "));
    stores.any(|line| line.ends_with("ptr null") && !line.contains(" i8 "))
}

/// `wrap` makes a module of the text. Each seed gives one damaged text.
fn fuzz(text: &str, wrap: fn(&str) -> String, seeds: std::ops::Range<u64>) {
    try_compile(&wrap(text), GOALS[0]).unwrap_or_else(|error| panic!("undamaged: {error}"));
    let (mut refused, mut faults) = (0, Vec::new());
    for seed in seeds.clone() {
        let mut rng = Rng::with_seed(seed);
        let damaged = (0..rng.choice([1, 1, 2, 3]).unwrap())
            .fold(text.to_owned(), |text, _| damage(&text, &mut rng));
        match attempt(wrap(&damaged), GOALS[seed as usize % 2]) {
            Ok(was_refused) => refused += usize::from(was_refused),
            // A wide store at address 0 overwrites the compiler's own variables, as the checker says.
            Err(fault)
                if fault.contains("stores where the IR does not") && is_wide_at_null(&damaged) =>
            {
                refused += 1
            }
            Err(fault) => {
                let changed = damaged
                    .lines()
                    .filter(|line| !text.lines().any(|old| old == *line));
                let changed: Vec<_> = changed.take(4).collect();
                faults.push(format!("seed {seed}: {fault}, with {changed:.200?}"));
            }
        }
    }
    assert!(faults.is_empty(), "{}", faults.join("\n"));
    let share = 100 * refused / seeds.count();
    assert!((20..98).contains(&share), "{share}% were refused");
}

fn fuzz_reader(seeds: std::ops::Range<u64>) {
    for (globals, body) in MODULES {
        fuzz(&module(globals, body), str::to_owned, seeds.clone());
    }
}

fn fuzz_assembler(seeds: std::ops::Range<u64>) {
    fn escaped(text: &str) -> String {
        text.replace('\\', "\\5C")
            .replace('"', "\\22")
            .replace('\n', "\\0A")
    }
    let outside = |text: &str| {
        let globals = format!("declare void @routine()\nmodule asm \"{}\"", escaped(text));
        module(&globals, "call void @routine()")
    };
    fuzz(ASSEMBLY, outside, seeds.clone());
    let inside = |text: &str| module("", &format!("call void asm \"{}\", \"\"()", escaped(text)));
    let snippet = "n = 3\n1: pha\nbit 1f + n\nbne 1b\nbcs . + 2\njmp 1f\n.fill n\n.word 1b\n1: rts";
    fuzz(snippet, inside, seeds);
}

#[test]
fn damaged_ir() {
    fuzz_reader(0..300);
}

#[test]
fn damaged_assembly() {
    fuzz_assembler(0..750);
}

#[test]
#[ignore = "takes minutes"]
fn much_damaged_ir() {
    fuzz_reader(300..10_000);
}

#[test]
#[ignore = "takes minutes"]
fn much_damaged_assembly() {
    fuzz_assembler(750..20_000);
}

#[test]
#[ignore = "takes minutes"]
fn damaged_output_of_rustc() {
    let whole = ir(&in_crate("../../bench"), "queens");
    let wanted = |line: &&str| !line.starts_with(['!', ';']) && !line.starts_with("attributes");
    let lines = whole.lines().filter(wanted);
    let lines = lines.map(|line| line.split(", !dbg").next().unwrap_or(line));
    fuzz(&lines.collect::<Vec<_>>().join("\n"), str::to_owned, 0..500);
}

#[test]
fn a_little_text_cannot_ask_for_endless_work() {
    let doubling = (1..40).map(|n| format!("%t{n} = type {{ %t{0}, %t{0} }}\n", n - 1));
    let types = format!("%t0 = type {{}}\n{}", doubling.collect::<String>());
    let fills = "module asm \".fill 65535\"\n".repeat(5000);
    let members = vec!["[65535 x i8] zeroinitializer"; 50_000].join(", ");
    let zeroes = format!("@big = global [65535 x i8] [{members}]");
    let cases = [
        (module(&types, "%local = alloca %t39"), "a type of over"),
        (module(&fills, ""), "over 65536 bytes"),
        (
            module(&zeroes, "store i8 0, ptr @big"),
            "does not fit its type",
        ),
        (
            format!("{PREAMBLE}define {}void @main()", "{".repeat(100_000)),
            "nests more than",
        ),
    ];
    for (ir, message) in cases {
        let error = try_compile(&ir, GOALS[0]).unwrap_err().to_string();
        assert!(error.contains(message), "{error}");
    }
}
