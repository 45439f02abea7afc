//! Programs that lead an analysis astray if it works from anything stale, or trusts a promise too far.

use crate::build::{GOALS, OUTPUT, compile, simulate};
use crate::cases::module;

#[track_caller]
fn writes(globals: &str, body: &str, expected: &[u8]) {
    for goal in GOALS {
        let run = simulate(&compile(&module(globals, body), goal));
        assert_eq!(run.output, expected, "{goal:?}");
    }
}

/// The length bounds the search, and the search's end bounds the length, so each range can only
/// grow after the other has.
#[test]
fn a_list_grows_after_a_search_to_its_end() {
    let body = format!(
        "start:
          br label %outer
        outer:
          %round = phi i8 [ 0, %start ], [ %later, %join ]
          %length = phi i8 [ 0, %start ], [ %longer, %join ]
          %wide = zext i8 %length to i16
          %end = add nuw i16 %wide, 1
          br label %search
        search:
          %at = phi i16 [ 1, %outer ], [ %next, %onward ]
          %over = icmp eq i16 %at, %end
          br i1 %over, label %missing, label %look
        look:
          %cell = getelementptr i8, ptr @keys, i16 %at
          %key = load volatile i8, ptr %cell
          %found = icmp eq i8 %key, 7
          br i1 %found, label %join, label %onward
        onward:
          %next = add nuw i16 %at, 1
          br label %search
        missing:
          %fits = icmp ult i8 %length, 16
          br i1 %fits, label %push, label %join
        push:
          %more = add nuw nsw i16 %wide, 1
          %byte = trunc i16 %more to i8
          br label %join
        join:
          %longer = phi i8 [ %length, %look ], [ %length, %missing ], [ %byte, %push ]
          store volatile i8 %longer, {OUTPUT}
          %later = add i8 %round, 1
          %done = icmp eq i8 %later, 20
          br i1 %done, label %exit, label %outer
        exit:"
    );
    let lengths = Vec::from_iter((1..=20).map(|it| it.min(16)));
    writes("@keys = global [20 x i8] zeroinitializer", &body, &lengths);
}

/// Both locals get one new name for the sake of `show`, after `main` has been through its passes.
#[test]
fn an_index_reaches_a_local_that_has_been_merged() {
    let globals = format!(
        "@zero = global i8 0
        declare void @llvm.lifetime.start.p0(ptr)
        declare void @llvm.lifetime.end.p0(ptr)
        attributes #0 = {{ noinline }}
        define internal void @show(ptr %array) #0 {{
          %byte = load i8, ptr %array
          store volatile i8 %byte, {OUTPUT}
          ret void
        }}"
    );
    let body = format!(
        "start:
          %first = alloca [4 x i8]
          %second = alloca [4 x i8]
          %number = load volatile i8, ptr @zero
          %low = and i8 %number, 3
          %at = zext i8 %low to i16
          call void @llvm.lifetime.start.p0(ptr %first)
          store i8 1, ptr %first
          %cell = getelementptr inbounds nuw i8, ptr %first, i16 %at
          store i8 200, ptr %cell
          %byte = load i8, ptr %first
          %more = add i8 %byte, 1
          store volatile i8 %more, {OUTPUT}
          call void @show(ptr %first)
          call void @llvm.lifetime.end.p0(ptr %first)
          call void @llvm.lifetime.start.p0(ptr %second)
          store i8 2, ptr %second
          call void @show(ptr %second)
          call void @llvm.lifetime.end.p0(ptr %second)"
    );
    writes(&globals.replace("\n        ", "\n"), &body, &[201, 200, 2]);
}

/// The step past 255 is poison, and harmless only as long as nothing is worked out from it.
#[test]
fn an_inclusive_range_reaches_the_greatest_byte() {
    let body = format!(
        "start:
          br label %loop
        loop:
          %last = phi i1 [ false, %start ], [ %ends, %step ]
          %next = phi i8 [ 251, %start ], [ %later, %step ]
          %this = phi i8 [ 250, %start ], [ %next, %step ]
          %top = icmp eq i8 %this, 255
          %shown = select i1 %top, i8 7, i8 %this
          store volatile i8 %shown, {OUTPUT}
          br i1 %last, label %exit, label %step
        step:
          %ends = icmp eq i8 %next, 255
          %later = add nuw i8 %next, 1
          br label %loop
        exit:"
    );
    writes("", &body, &[250, 251, 252, 253, 254, 7]);
}
