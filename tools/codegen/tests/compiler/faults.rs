//! The kinds of fault that other compilers for the 6502 have shipped.

use c64_simulator::Access::{self, DummyRead, Read, Write};

use crate::build::{GOALS, OUTPUT, compile, simulate, try_compile};
use crate::cases::{case, check, counting, mixed_inputs, module};

fn signed(bits: u128, width: u32) -> i128 {
    (bits << (128 - width)) as i128 >> (128 - width)
}

fn at(address: u16) -> String {
    format!("ptr inttoptr (i16 {address} to ptr)")
}

#[test]
fn narrowed_signed_compares() {
    let extended = |extension: &str, bits: u128| match extension {
        "sext" => signed(bits, 8),
        _ => (bits & 0xff) as i128,
    };
    let mut cases = Vec::new();
    for first in ["sext", "zext"] {
        let a = format!("%a = {first} i8 %n8 to i16\n");
        for limit in [-129, -128, -1, 0, 127, 128, 255, 256] {
            let text = format!("{a}%r = icmp sgt i16 %a, {limit}");
            cases.push(case(1, text, move |n| (extended(first, n) > limit).into()));
            // The sum's range straddles a byte's.
            let text = format!("{a}%s = add nsw i16 %a, -100\n%r = icmp slt i16 %s, {limit}");
            cases.push(case(1, text, move |n| {
                (extended(first, n) - 100 < limit).into()
            }));
        }
        for second in ["sext", "zext"] {
            let both = format!(
                "{a}%high = lshr i16 %n16, 8\n%m = trunc i16 %high to i8\n%b = {second} i8 %m to i16\n"
            );
            let less = move |n| (extended(first, n) < extended(second, n >> 8)).into();
            cases.push(case(1, format!("{both}%r = icmp slt i16 %a, %b"), less));
            let text = format!("{both}%d = sub nsw i16 %a, %b\n%r = icmp slt i16 %d, 0");
            cases.push(case(1, text, less));
        }
    }
    let edges = [0, 1, 99, 100, 127, 128, 129, 227, 228, 255];
    let pairs = edges.map(|high| edges.map(|low| high << 8 | low));
    check("", &cases, pairs.as_flattened());
}

#[test]
fn compares_that_look_through_a_shift_or_a_sum() {
    let mut cases = Vec::new();
    let mut branch = |test: String, holds: Box<dyn Fn(u128) -> bool>| {
        let text = format!("{test}\n%r = select i1 %c, i8 %n8, i8 77");
        cases.push(case(8, text, move |n| if holds(n) { n } else { 77 }));
    };
    for (count, limit) in [
        (3, 40),
        (7, -1),
        (7, 256),
        (7, -256),
        (7, 255),
        (8, 128),
        (15, 0),
    ] {
        let shifted = move |n| signed(n, 16) >> count;
        let test =
            |order| format!("%s = ashr i16 %n16, {count}\n%c = icmp {order} i16 %s, {limit}");
        branch(test("slt"), Box::new(move |n| shifted(n) < limit));
        branch(
            test("ult"),
            Box::new(move |n| (shifted(n) as u16) < limit as u16),
        );
    }
    for (first, span) in [
        (48, 10),
        (1, 254),
        (1, 255),
        (200, 56),
        (200, 100),
        (-3, 10),
    ] {
        let test = |from, width| {
            format!(
                "%s = add i{width} {from}, {}\n%c = icmp ult i{width} %s, {span}",
                -first
            )
        };
        let past = move |n: u128, mask| ((n & 0xff) as i128 - first) & mask < span;
        branch(test("%n8", 8), Box::new(move |n| past(n, 0xff)));
        let wide = format!("%w = zext i8 %n8 to i16\n{}", test("%w", 16));
        branch(wide, Box::new(move |n| past(n, 0xffff)));
    }
    branch(
        "%c = icmp sgt i16 %n16, 0".into(),
        Box::new(|n| signed(n, 16) > 0),
    );
    let lows = [0, 1, 47, 48, 57, 58, 63, 64, 127, 128, 199, 200, 254, 255];
    let inputs = [0, 1, 0x7f, 0x80, 0xff].map(|high| lows.map(|low| high << 8 | low));
    check("", &cases, inputs.as_flattened());
}

#[test]
fn signed_shifts_before_truncation() {
    let mut cases = Vec::new();
    for (from, to) in [(16, 8), (32, 8), (32, 16)] {
        for count in [1, 7, 8, 9, from - to + 1, from - 1] {
            let truncate = format!("%r = trunc i{from} %s to i{to}");
            let text = format!("%s = ashr i{from} %n{from}, {count}\n{truncate}");
            cases.push(case(to, text, move |n| (signed(n, from) >> count) as u128));
            // Here the bits that come down are copies of a narrower sign.
            let extend = format!("%e = sext i{to} %n{to} to i{from}");
            let text = format!("{extend}\n%s = lshr i{from} %e, {count}\n{truncate}");
            let wide = move |n| signed(n, to) as u128 & ((1 << from) - 1);
            cases.push(case(to, text, move |n| wide(n) >> count));
        }
    }
    check("", &cases, &mixed_inputs(12));
}

#[test]
fn wide_shifts_by_constants() {
    for (width, step) in [(24, 1), (32, 1), (64, 7), (128, 21)] {
        let mut cases = Vec::new();
        for count in (1..width).step_by(step).chain([width / 2, width - 1]) {
            let shift = |name| format!("%r = {name} i{width} %n{width}, {count}");
            let spare = 128 - width;
            cases.extend([
                case(width, shift("shl"), move |n| n << count),
                case(width, shift("lshr"), move |n| n << spare >> spare >> count),
                case(width, shift("ashr"), move |n| {
                    (signed(n, width) >> count) as u128
                }),
            ]);
        }
        check("", &cases, &mixed_inputs(8));
    }
}

/// `JMP ($20FF)` takes its high byte from $2000.
#[test]
fn an_indirect_jump_through_the_end_of_a_page() {
    let function = |number| {
        format!("define void @f{number}() {{\nstore volatile i8 {number}, {OUTPUT}\nret void\n}}\n")
    };
    let globals = function(1)
        + &function(2)
        + "@vectors = global [2 x ptr] [ptr @f1, ptr @f2], section \".placed.20ff\"
define void @through() {\n%f = load ptr, ptr @vectors\ntail call void %f()\nret void\n}\n";
    let body = "call void @through()\nstore ptr @f2, ptr @vectors\ncall void @through()";
    for goal in GOALS {
        assert_eq!(
            simulate(&compile(&module(&globals, body), goal)).output,
            [1, 2]
        );
        let written = module(&globals, "call void asm \"jmp (vectors)\", \"\"()");
        let error = try_compile(&written, goal).unwrap_err().to_string();
        assert!(error.contains("at the end of a page"), "{error}");
    }
}

/// `LDA $F0,X` never leaves the zero page.
#[test]
fn indexed_zero_page_wrap() {
    let globals = "@small = global [8 x i8] zeroinitializer, section \".zp\"";
    // Each writes a byte by an index, and reads it back from where it should be.
    let indexed = |base: &str, first: i16, start: &str| {
        let text = format!(
            "%low = and i16 %n16, 7
             %index = add i16 %low, {first}
             %base = getelementptr i8, {base}, i16 {}
             %p = getelementptr i8, ptr %base, i16 %index
             store i8 %n8, ptr %p
             call void asm \"\", \"\"()
             %all = load volatile <8 x i8>, {start}
             %written = extractelement <8 x i8> %all, i16 %low
             %read = load volatile i8, ptr %p
             %r = add i8 %written, %read",
            -first
        );
        case(8, text, |n| n.wrapping_mul(2))
    };
    let cases = [
        indexed("ptr @small", 0, "ptr @small"),
        indexed("ptr @small", 200, "ptr @small"),
        indexed("ptr @small", -200, "ptr @small"),
        indexed(&at(0xfc), 0, &at(0xfc)),
        indexed(&at(0x110), 0x80, &at(0x110)),
    ];
    check(globals, &cases, &Vec::from_iter(40..48));
}

/// A branch forwards and one backwards, over every distance around the limit.
#[test]
fn branches_out_of_range() {
    let over = |length| {
        let text = format!(
            "br label %again
             again:
             %left = phi i8 [%n8, %0], [%fewer, %join]
             %sum = phi i8 [0, %0], [%r, %join]
             %odd = trunc i8 %left to i1
             br i1 %odd, label %long, label %join
             long:
             call void asm \".fill {length}, 1, 0xea\", \"\"()
             %more = add i8 %sum, %left
             br label %join
             join:
             %r = phi i8 [%more, %long], [%sum, %again]
             %fewer = add i8 %left, -1
             %last = icmp eq i8 %fewer, 0
             br i1 %last, label %done, label %again
             done:"
        );
        case(8, text, |n| (1..=n).step_by(2).sum())
    };
    check(
        "",
        &Vec::from_iter((96..132).chain([300]).map(over)),
        &[1, 2, 5],
    );
}

/// `handler` is the body of one. The IR that comes with it starts the interrupts.
fn with_handler(handler: &str) -> (String, String) {
    let (acknowledge, enable, vector) = (at(0xd019), at(0xd01a), at(0xfffe));
    let definition = format!(
        "define void @handler() section \".text.interrupt\" {{
         {handler}\nstore volatile i8 1, {acknowledge}\nret void\n}}\n"
    );
    let start = format!("store volatile ptr @handler, {vector}\nstore volatile i8 1, {enable}\n");
    (definition, start)
}

#[test]
fn helpers_and_frames_shared_with_an_interrupt() {
    fn work(n: u16) -> u32 {
        let quotient = (u32::from(n) * 40_001) / u32::from(n | 5);
        (quotient as f32 * 0.375 + f32::from(n)).to_bits()
    }
    let shared = "@wrong = global i8 0\n@seed = global i16 999
define i32 @work(i16 %n) {
  %frame = alloca [8 x i8]
  store volatile i16 %n, ptr %frame
  %wide = zext i16 %n to i32
  %product = mul i32 %wide, 40001
  %divisor = or i32 %wide, 5
  %quotient = udiv i32 %product, %divisor
  %float = uitofp i32 %quotient to float
  %scaled = fmul float %float, 0.375
  %kept = load volatile i16, ptr %frame
  %other = uitofp i16 %kept to float
  %sum = fadd float %scaled, %other
  %bits = bitcast float %sum to i32
  ret i32 %bits\n}\n";
    let (handler, start) = with_handler(&format!(
        "%seed = load volatile i16, ptr @seed
         %found = call i32 @work(i16 %seed)
         %differs = icmp ne i32 %found, {}
         %before = load volatile i8, ptr @wrong
         %after = select i1 %differs, i8 1, i8 %before
         store volatile i8 %after, ptr @wrong",
        work(999)
    ));
    let each = format!(
        "%bits = call i32 @work(i16 %i)
         %bytes = bitcast i32 %bits to <4 x i8>
         %digest = call i8 @llvm.vector.reduce.xor.v4i8(<4 x i8> %bytes)
         store volatile i8 %digest, {OUTPUT}"
    );
    let body = format!(
        "{start}call void asm \"cli\", \"\"()\n{}
         %wrong = load volatile i8, ptr @wrong\nstore volatile i8 %wrong, {OUTPUT}",
        counting(40, &each)
    );
    let digest = |n| work(n).to_le_bytes().into_iter().fold(0, |a, b| a ^ b);
    let expected: Vec<u8> = (0..40).map(digest).chain([0]).collect();
    for goal in GOALS {
        let run = simulate(&compile(&module(&(handler.clone() + shared), &body), goal));
        assert_eq!(run.output, expected);
        assert!(run.interrupts > 100, "only {} interrupts", run.interrupts);
    }
}

/// The handler must add in binary, and the code that it stops must go on in decimal.
#[test]
fn decimal_mode_in_a_handler() {
    let (handler, start) = with_handler(&format!(
        "%nine = load volatile i8, ptr @nine
         %sum = add i8 %nine, 9
         store volatile i8 %sum, {OUTPUT}"
    ));
    let decimal = "pha\\0Ased\\0Acli\\0Anop\\0Anop\\0Asei\\0Alda #9\\0Aclc\\0Aadc #9\\0Asta 0xd7fe\\0Acld\\0Apla";
    let body = format!("call void asm \"sei\", \"\"()\n{start}call void asm \"{decimal}\", \"\"()");
    for goal in GOALS {
        let ir = module(&format!("{handler}@nine = global i8 9"), &body);
        assert_eq!(simulate(&compile(&ir, goal)).output, [18, 0x18]);
    }
}

/// Checks all that reaches the chips. An indexed store cannot help reading its own address first.
fn check_bus(globals: &str, body: &str, expected: impl IntoIterator<Item = Access>) {
    let expected: Vec<_> = expected.into_iter().chain([Write(0xd7ff)]).collect();
    for goal in GOALS {
        let program = compile(&module(globals, body), goal);
        let mut found = c64_simulator::io_accesses(&program.prg).unwrap();
        found.dedup_by(|write, read| {
            let paired = matches!((*read, *write), (DummyRead(a), Write(b)) if a == b);
            *read = if paired { *write } else { *read };
            paired
        });
        assert!(
            found == expected,
            "{goal:?}: {found:x?}\nand not {expected:x?}\n{}",
            program.assembly
        );
    }
}

/// `LDA $DCF0,X` on its way to $DD0D reads $DC0D, and so loses an interrupt.
#[test]
fn dummy_reads_that_reach_io_registers() {
    let accesses = |first: u16| (first..first + 40).flat_map(|at| [Read(at), Write(at)]);
    let walk = |base: &str| {
        let each = format!(
            "%p = getelementptr inbounds nuw i8, {base}, i16 %i
             %byte = load volatile i8, ptr %p
             store volatile i8 %byte, ptr %p"
        );
        counting(40, &each)
    };
    for first in [0xdcf0, 0xdff0, 0xcff0] {
        let in_io = || accesses(first).filter(|it| (0xd000..0xe000).contains(&it.address()));
        check_bus("", &walk(&at(first)), in_io());
        let hidden = format!("@base = global {}", at(first));
        let body = format!(
            "%base = load volatile ptr, ptr @base\n{}",
            walk("ptr %base")
        );
        check_bus(&hidden, &body, in_io());
    }
    let fields = "%base = load volatile ptr, ptr @base
        %field = getelementptr inbounds nuw i8, ptr %base, i16 14
        %byte = load volatile i8, ptr %field
        %word = load volatile i16, ptr %base";
    let expected = [Read(0xdd0d), Read(0xdcff), Read(0xdd00)];
    check_bus(&format!("@base = global {}", at(0xdcff)), fields, expected);
}

/// `INC $D019` writes the old value first, and so acknowledges every interrupt.
#[test]
fn doubled_writes_that_reach_io_registers() {
    let changes = [
        "add i8 %old, 1",
        "add i8 %old, -1",
        "shl i8 %old, 1",
        "lshr i8 %old, 1",
    ];
    for change in changes {
        let modify = |place: &str| {
            format!(
                "%old = load volatile i8, {place}\n%new = {change}\nstore volatile i8 %new, {place}"
            )
        };
        check_bus("", &modify(&at(0xd019)), [Read(0xd019), Write(0xd019)]);
        let indexed = format!(
            "%p = getelementptr i8, {}, i16 %i\n{}",
            at(0xd020),
            modify("ptr %p")
        );
        let expected = (0xd020..0xd02f).flat_map(|at| [Read(at), Write(at)]);
        check_bus("", &counting(15, &indexed), expected);
    }
}

#[test]
fn volatile_accesses_keep_their_number_and_order() {
    let [a, b, c] = [0xdc04, 0xd400, 0xdd0d].map(at);
    // Unused, repeated, overwritten, half-used and used out of order, and all the same each time.
    let each = format!(
        "%unused = load volatile i8, {c}
         %first = load volatile i8, {a}
         %second = load volatile i8, {a}
         %word = load volatile i16, {a}
         %third = load volatile i8, {c}
         store volatile i8 %third, {b}
         store volatile i8 %third, {b}
         %difference = sub i8 %second, %first
         %square = mul i8 %first, %first
         %odd = trunc i16 %word to i1
         %chosen = select i1 %odd, i8 %difference, i8 %square
         store volatile i8 %chosen, {b}
         %back = load volatile i8, {b}
         store volatile i8 %back, {b}
         store volatile i16 0, {b}"
    );
    let reads = [0xdd0d, 0xdc04, 0xdc04, 0xdc04, 0xdc05, 0xdd0d].map(Read);
    let last = [Read(0xd400), Write(0xd400), Write(0xd400), Write(0xd401)];
    let once = [&reads[..], &[Write(0xd400); 3], &last].concat();
    check_bus("", &counting(3, &each), once.repeat(3));
}
