//! Runs pieces of IR on a list of inputs, against what the host works out.

use crate::build::{EXIT, GOALS, OUTPUT, PREAMBLE, compile, simulate};

/// IR that makes `%r` from `%n`, which has 128 bits. `%n8` and the like are its low bits.
pub struct Case {
    text: String,
    width: u32,
    expected: Box<dyn Fn(u128) -> u128>,
}

/// `width` is that of `%r`. Only so many bits of what is expected count.
pub fn case(
    width: u32,
    text: impl Into<String>,
    expected: impl Fn(u128) -> u128 + 'static,
) -> Case {
    Case {
        text: text.into(),
        width,
        expected: Box::new(expected),
    }
}

/// A module whose `main` is `body`.
pub fn module(globals: &str, body: &str) -> String {
    format!("{PREAMBLE}{globals}\ndefine void @main() {{\n{body}\n{EXIT}\n}}\n")
}

/// Runs `body` with `%i`, of 16 bits, at each number below `count`. It must be one block, and the
/// first of its function.
pub fn counting(count: usize, body: &str) -> String {
    format!(
        "br label %next
         next:
         %i = phi i16 [0, %0], [%after, %next]
         {body}
         %after = add nuw i16 %i, 1
         %more = icmp ult i16 %after, {count}
         br i1 %more, label %next, label %end
         end:"
    )
}

pub fn check(globals: &str, cases: &[Case], inputs: &[u128]) {
    let table: Vec<_> = inputs.iter().map(|n| format!("i128 {n}")).collect();
    let (count, table) = (inputs.len(), table.join(", "));
    let mut globals = format!("{globals}\n@inputs = constant [{count} x i128] [{table}]\n");
    let mut calls = "%input = getelementptr i128, ptr @inputs, i16 %i\n".to_owned();
    let narrowed = [8, 16, 24, 32, 64].map(|to| format!("%n{to} = trunc i128 %n to i{to}\n"));
    for (number, Case { text, width, .. }) in cases.iter().enumerate() {
        let output = |byte| {
            format!(
                "%from{byte} = lshr i128 %wide, {}
                 %byte{byte} = trunc i128 %from{byte} to i8
                 store volatile i8 %byte{byte}, {OUTPUT}\n",
                8 * byte
            )
        };
        globals += &format!(
            "define void @case{number}(ptr %input) {{
             %n128 = load i128, ptr %input
             %n = freeze i128 %n128
             {}{text}
             %wide = zext i{width} %r to i128
             {}ret void\n}}\n",
            narrowed.concat(),
            (0..width.div_ceil(8)).map(output).collect::<String>()
        );
        calls += &format!("call void @case{number}(ptr %input)\n");
    }
    let ir = module(&globals, &counting(count, &calls));
    for goal in GOALS {
        let mut output = simulate(&compile(&ir, goal)).output.into_iter();
        for (&input, case) in inputs
            .iter()
            .flat_map(|n| cases.iter().map(move |c| (n, c)))
        {
            let byte = |number| u128::from(output.next().expect("more output")) << (8 * number);
            let found: u128 = (0..case.width.div_ceil(8)).map(byte).sum();
            let expected = (case.expected)(input) & u128::MAX >> (128 - case.width);
            assert!(
                found == expected,
                "{goal:?}: {:.500}\non {input:#x} gave {found:#x}, not {expected:#x}",
                case.text
            );
        }
    }
}

/// All zeroes, all ones and seeded random bits.
pub fn mixed_inputs(count: usize) -> Vec<u128> {
    let mut rng = fastrand::Rng::with_seed(0);
    let random = std::iter::repeat_with(|| rng.u128(..));
    [0, u128::MAX]
        .into_iter()
        .chain(random)
        .take(count)
        .collect()
}
