//! What each pass is for.
//!
//! Chunks are written with `|` between them. `beq 2 1` ends one with a branch, and `to 3` with a jump.
//! `$02` to `$8F` are variables, and any name is other memory or a callee.

use std::collections::BTreeMap;

use super::dataflow::{self, Summaries};
use super::layout::{Chunk, End, forwards};
use super::*;
use crate::Goal;
use crate::module::Definition;

#[derive(Default)]
struct Bench {
    module: Module,
    summaries: Summaries,
    zero_page: BTreeMap<SymbolId, u16>,
    /// How often each chunk runs. Only bytes count without it.
    heat: Option<f32>,
}

impl Bench {
    /// The function is `this`. It and `leaf` return A, and `leaf` changes nothing else.
    fn new() -> Self {
        let mut bench = Self::default();
        bench.module.intern("panic");
        for name in ["this", "leaf"] {
            bench.summaries.add_leaf(bench.module.intern(name));
        }
        bench
    }

    fn context(&self) -> Context<'_> {
        let symbol = |name| self.module.find(name).unwrap();
        let goal = self.heat.map_or(Goal::Size, |_| Goal::Speed);
        Context {
            module: &self.module,
            zero_page: &self.zero_page,
            summaries: &self.summaries,
            panic: symbol("panic"),
            symbol: symbol("this"),
            may_push: true,
            tradeoff: Tradeoff::new(goal, 0.0),
            burst: 1.0,
        }
    }

    fn instruction(&mut self, mnemonic: &str, operand: &str) -> Instruction {
        let (mode, name) = match (operand.strip_prefix('#'), operand.split_once(',')) {
            _ if operand.is_empty() => {
                return Instruction::implied(Mnemonic::named(mnemonic).unwrap());
            }
            (Some(number), _) => (Mode::Immediate, number),
            (_, Some((name, "x"))) => (Mode::AbsoluteX, name),
            (_, Some((name, _))) => (Mode::AbsoluteY, name),
            _ => (Mode::Absolute, operand),
        };
        let operand = match name.strip_prefix('$') {
            Some(digits) => Expression::number(u16::from_str_radix(digits, 16).unwrap()),
            None => self.module.intern(name).into(),
        };
        Instruction::new(Mnemonic::named(mnemonic).unwrap(), mode, operand)
    }

    /// Each chunk has a line of its own.
    fn read(&mut self, text: &str) -> Vec<Chunk> {
        let heat = self.heat.unwrap_or(1.0);
        let chunk = |(number, text): (usize, &str)| {
            let mut chunk = Chunk {
                heat,
                repeats: heat,
                ..Chunk::default()
            };
            let edge = |to: &str| (to.parse().unwrap(), heat);
            for statement in text.split(';') {
                match statement.split_whitespace().collect::<Vec<_>>()[..] {
                    ["to", to] => (chunk.end, chunk.next) = (End::Jump, vec![edge(to)]),
                    [branch, yes, no] => {
                        chunk.end = End::Branch(Mnemonic::named(branch).unwrap());
                        chunk.next = vec![edge(yes), edge(no)];
                        chunk.depth = (chunk.next[0].0 == number).into();
                    }
                    ref words => {
                        let each = self.instruction(words[0], words.get(1).unwrap_or(&""));
                        chunk.items.push(Item::Code(each, Location::new(number)));
                    }
                }
            }
            chunk
        };
        text.split('|').enumerate().map(chunk).collect()
    }

    fn items(&self, items: &[Item]) -> Vec<String> {
        items
            .iter()
            .map(|it| listing::item(&self.module, it))
            .collect()
    }

    /// A chunk that cannot be reached is `-`.
    fn show(&self, chunks: &[Chunk]) -> String {
        let one = |(index, chunk): (usize, &Chunk)| {
            let (mut text, to) = (self.items(&chunk.items), |edge: usize| chunk.next[edge].0);
            match chunk.end {
                _ if !forwards(chunks).contains(&index) => return "-".into(),
                End::Jump => text.push(format!("to {}", to(0))),
                End::Call => text.push(format!("call {}; to {}", to(1), to(0))),
                End::Branch(branch) => text.push(format!("{} {} {}", branch.name(), to(0), to(1))),
                _ => {}
            }
            text.join("; ")
        };
        Vec::from_iter(chunks.iter().enumerate().map(one)).join(" | ")
    }

    /// Also returns the routines, in full.
    fn outline(&mut self, text: &str) -> (String, Vec<String>) {
        let mut chunks = self.read(text);
        let mut texts = outline::texts(&chunks, &self.context());
        let (leaf, panic) = (self.module.intern("leaf"), self.module.intern("panic"));
        outline::run(&mut self.module, &mut texts, &[leaf], panic);
        let routines = texts.split_off(chunks.len()).into_iter();
        (chunks.iter_mut().zip(texts)).for_each(|(chunk, text)| chunk.items = text.items);
        let routines = routines.map(|it| self.items(&outline::finish(it.items)).join("; "));
        (self.show(&chunks), routines.collect())
    }
}

#[track_caller]
fn turns(pass: impl Fn(&mut Vec<Chunk>, &Context) -> bool, before: &str, after: &str) {
    let mut bench = Bench::new();
    let mut chunks = bench.read(before);
    let changed = pass(&mut chunks, &bench.context());
    assert_eq!((&*bench.show(&chunks), changed), (after, before != after));
}

/// `pass: "before" => "after"`, or only a text that the pass must leave alone.
macro_rules! examples {
    ($pass:path: $($before:literal $(=> $after:literal)?),+ $(,)?) => {
        $(turns(|chunks, context| $pass(chunks, context), $before, [$($after,)? $before][0]);)+
    };
}

#[test]
fn an_edge_passes_a_test_whose_answer_it_knows() {
    examples!(dataflow::thread::run:
        "ldx #$00; to 2 | sta m,x; inx; to 2 | cpx #$04; bne 1 3 | rts"
            => "ldx #$00; to 1 | sta m,x; inx; to 2 | cpx #$04; bne 1 3 | rts",
        "ldx #$00; to 2 | rol; inx; to 2 | cpx #$04; bne 1 3 | rts",
    );
}

#[test]
fn a_function_tests_its_result_if_its_callers_would_spend_more() {
    let for_callers = |bytes| {
        move |chunks: &mut Vec<Chunk>, context: &Context| {
            dataflow::results::test_result(chunks, bytes, context)
        }
    };
    turns(for_callers(2), "lda m; inx; rts", "lda m; inx; tax; rts");
    turns(for_callers(1), "lda m; inx; rts", "lda m; inx; rts");
}

#[test]
fn what_changes_nothing_goes() {
    examples!(dataflow::redundant::run:
        "lda $02; sta $02; stx $03; jsr leaf; ldx $03; stx m; rts" => "lda $02; stx $03; jsr leaf; stx m; rts",
        "bcc 1 2 | clc; adc m; rts | rts" => "bcc 1 2 | adc m; rts | rts",
        "ldx #$07; stx m; ldx #$08; stx m; lda #$08; rts" => "ldx #$07; stx m; inx; stx m; txa; rts",
        "stx $03; jsr other; ldx $03; stx m; rts",
        "lda m; sta m; lda m; rts",
    );
}

#[test]
fn what_nothing_reads_goes() {
    examples!(dataflow::dead::run:
        "sta $02; ldx m; to 1 | inc $02; dey; bne 1 2 | rts" => "ldx m; to 1 | dey; bne 1 2 | rts",
        "sta $02; jsr other; lda $02; rts",
    );
}

#[test]
fn a_value_goes_straight_to_where_it_is_wanted() {
    examples!(dataflow::copies::run:
        "tax; stx m; rts" => "sta m; rts",
        "ldx m; txa; rts" => "lda m; rts",
        "ldx $02; inx; stx $02; lda $02; rts" => "inc $02; lda $02; rts",
        "ldx m; inx; stx m; rts",
    );
}

#[test]
fn moves_leave_loops_and_arms() {
    examples!(dataflow::hoist::run:
        "ldx #$09; to 1 | lda #$00; sta m,x; dex; bpl 1 2 | rts" => "ldx #$09; lda #$00; to 1 | sta m,x; dex; bpl 1 2 | rts",
        "cpx m; beq 1 2 | lda #$01; to 3 | lda #$02; to 3 | sta m; rts"
            => "lda #$01; cpx m; beq 1 2 | to 3 | lda #$02; to 3 | sta m; rts",
        "beq 1 2 | sta $02; inc $02; lda $02; rts | sta $02; eor $02; rts"
            => "sta $02; beq 1 2 | inc $02; lda $02; rts | eor $02; rts",
        "cmp m; beq 1 2 | lda #$01; to 3 | lda #$02; to 3 | sta m; rts",
    );
}

#[test]
fn a_comparison_is_made_once() {
    examples!(dataflow::compares::run:
        "cmp #$05; bcc 2 1 | cmp #$05; beq 2 3 | rts | rts" => "cmp #$05; bcc 2 1 | beq 2 3 | rts | rts",
        "cmp m; bcc 2 1 | cmp m; beq 2 3 | rts | rts",
    );
}

#[test]
fn shorter_instructions_may_spoil_what_is_dead() {
    examples!(dataflow::idioms::run:
        "ldx m; cpx #$01; beq 1 2 | rts | rts" => "ldx m; dex; beq 1 2 | rts | rts",
        "sta $02; lda #$28; sec; sbc $02; rts" => "eor #$ff; sec; adc #$28; rts",
        "ldx m; cpx #$01; bcc 1 2 | rts | rts",
    );
}

#[test]
fn what_calls_have_in_common_goes_last() {
    let mut bench = Bench::new();
    let mut chunks = bench.read("ldx #$07; lda #$01; jsr f; ldx #$07; lda #$02; jsr f; rts");
    assert!(dataflow::align::run(
        [(&mut chunks, bench.context())].into_iter()
    ));
    assert_eq!(
        bench.show(&chunks),
        "lda #$01; ldx #$07; jsr f; lda #$02; ldx #$07; jsr f; rts"
    );
}

#[test]
fn the_zero_page_gets_its_short_forms() {
    let mut bench = Bench::new();
    let mut chunks = bench.read("lda $02; sta quick,x; sta $02,x; sta m; rts");
    bench.zero_page.insert(bench.module.intern("quick"), 0x80);
    assert!(narrow::run(&mut chunks, &bench.context()));
    assert_eq!(
        Vec::from_iter(chunks[0].items.iter().map(Item::size)),
        [2, 2, 3, 3, 1]
    );
}

#[test]
fn tails_are_shared_but_panics_on_two_lines_are_not() {
    examples!(tails::run:
        "beq 1 2 | inx; sta m; sta n; rts | dex; sta m; sta n; rts" => "beq 1 2 | inx; to 3 | dex; to 3 | sta m; sta n; rts",
        "beq 1 2 | sta m; jsr panic | sta m; jsr panic",
    );
}

#[test]
fn a_region_with_many_jumps_to_its_exit_is_called() {
    let arm = format!("{}jsr f; to 11", "sta m; ".repeat(8));
    let tests = "beq 2 3 | ARM | beq 4 5 | ARM | beq 6 7 | ARM | beq 8 9 | ARM | inx; to 10 | ARM";
    let mut bench = Bench::new();
    let mut chunks = bench.read(&format!(
        "to 1 | {} | sta n; rts",
        tests.replace("ARM", &arm)
    ));
    assert!(regions::run(&mut chunks, &bench.context()));
    let text = bench.show(&chunks);
    assert!(
        text.starts_with("to 12 |") && text.ends_with("| call 1; to 11 | rts"),
        "{text}"
    );
    assert_eq!(text.matches("jsr f; to 13").count(), 5, "{text}");
}

#[test]
fn repeats_become_routines_that_may_end_in_others() {
    let (long, short) = ("sta a; sta b; sta c; sta d; sta e", "sta c; sta d; sta e");
    let text = format!("{long}; inx; {long}; iny; {long}; dex; {long}; dey; {short}; clc; rts");
    let (code, routines) = Bench::new().outline(&text);
    assert_eq!(code.matches("jsr __shared_").count(), 5, "{code}");
    assert_eq!(
        routines,
        ["sta a; sta b; jmp __shared_1", &format!("{short}; rts")]
    );

    let mut busy = Bench {
        heat: Some(100.0),
        ..Bench::new()
    };
    assert_eq!(busy.outline(&text), (text, Vec::new()));
}

#[test]
fn a_loop_that_is_repeated_becomes_a_routine() {
    let mut bench = Bench::new();
    let copy = "lda m,x; sta n,x; dex";
    let mut chunks = bench.read(&format!("to 1 | {copy}; bpl 1 2 | {copy}; bmi 3 2 | rts"));
    let sets = loops::alike(loops::sites(0, &chunks, &bench.context()));
    for site in &sets[0] {
        let routine = site.call(&mut chunks, bench.module.intern("copy"));
        assert_eq!(bench.show(&routine), format!("{copy}; bpl 0 1 | rts"));
    }
    assert_eq!(
        bench.show(&chunks),
        "to 1 | jsr copy; to 2 | jsr copy; to 3 | rts"
    );
}

#[test]
fn a_last_call_is_a_jump_unless_it_is_to_assembly() {
    examples!(returns::run:
        "beq 1 2 | jsr leaf; rts | jsr other; rts" => "beq 1 2 | jmp leaf | jsr other; to 3 | rts",
    );
}

#[test]
fn the_order_brings_a_branch_within_reach() {
    let long = "sta m; ".repeat(50);
    let mut bench = Bench::new();
    let mut chunks = bench.read(&format!(
        "beq 1 2 | {long}rts | bcc 3 4 | inx; rts | dex; to 3"
    ));
    assert!(order::run(&mut chunks, &bench.context()));
    let items = write::run(&chunks, &bench.context()).0;
    assert!(
        !items.iter().any(|it| it.is(Mnemonic::Jmp)),
        "{}",
        bench.show(&chunks)
    );
}

#[test]
fn far_branches_share_a_jump_and_a_known_flag_saves_a_byte() {
    let long = "sta m; ".repeat(50);
    let mut bench = Bench::new();
    let chunks = bench.read(&format!(
        "beq 5 1 | bcs 5 2 | lda #$01; to 4 | rts | {long}to 5 | inx; rts"
    ));
    let text = bench
        .items(&write::run(&chunks, &bench.context()).0)
        .join("; ");
    assert_eq!(text.matches("jmp").count(), 1, "{text}");
    assert!(text.contains("lda #$01; bcc .L4"), "{text}");
}

#[test]
fn one_section_runs_into_another_but_never_in_a_ring() {
    let mut bench = Bench::new();
    let sections = [("a", "b"), ("b", "a"), ("c", "b")].map(|(name, next)| {
        let (symbol, code) = (
            bench.module.intern(name),
            bench.read(&format!("inx; jmp {next}")).remove(0),
        );
        bench.module[symbol].definition = Definition::Code(code.items);
        symbol
    });
    assert!(falls::run(
        &mut bench.module,
        &sections,
        &Default::default()
    ));
    assert_eq!(
        sections.map(|it| falls::follower(&bench.module, it)),
        [Some(sections[1]), None, None]
    );
}

#[test]
fn a_branch_in_assembly_that_cannot_reach_goes_over_a_jump() {
    let mut items = Bench::new()
        .read(&format!("{}rts", "sta m; ".repeat(50)))
        .remove(0)
        .items;
    let branch = Instruction::new(Mnemonic::Beq, Mode::Relative, Expression::local(0));
    items.insert(0, Item::Verbatim(branch, Location::default()));
    items.push(Item::Label(Base::Local(0)));
    assert!(relax::run(&mut items));
    assert!(items[0].is(Mnemonic::Bne) && items[1].is(Mnemonic::Jmp));
}
