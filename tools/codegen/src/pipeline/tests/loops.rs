//! The word passes on loops.

use super::{counted, earns};
use crate::Goal::{Size, Speed};

#[test]
fn the_two_loops_of_a_filter_are_one() {
    let body = "
        br label %outer
    outer:
        %from = phi i16 [ 300, %start ], [ %next, %found ]
        %sum = phi i16 [ %x, %start ], [ %more, %found ]
        br label %inner
    inner:
        %i = phi i16 [ %from, %outer ], [ %next, %look ]
        %done = icmp eq i16 %i, 400
        br i1 %done, label %end, label %look
    look:
        %cell = getelementptr inbounds nuw i8, ptr @memory, i16 %i
        %next = add nuw i16 %i, 4
        %byte = load i8, ptr %cell
        %empty = icmp eq i8 %byte, 0
        br i1 %empty, label %inner, label %found
    found:
        %more = add i16 %sum, 77
        br label %outer
    end:
        ret i16 %sum";
    earns("merge", Size, body);
}

#[test]
fn a_test_at_the_top_goes_to_the_bottom() {
    let body = "
        br label %test
    test:
        %i = phi i8 [ 0, %start ], [ %next, %body ]
        %done = icmp eq i8 %i, 50
        br i1 %done, label %end, label %body
    body:
        %at = zext i8 %i to i16
        %cell = getelementptr inbounds nuw i8, ptr @memory, i16 %at
        store volatile i8 %y, ptr %cell
        %next = add i8 %i, 1
        br label %test
    end:
        ret i16 %x";
    earns("rotate", Speed, body);
}

#[test]
fn a_short_walk_has_an_index() {
    let body = "
        %at = and i16 %x, 511
        %first = getelementptr inbounds nuw i8, ptr @memory, i16 %at
        %last = getelementptr inbounds nuw i8, ptr %first, i16 40
        br label %loop
    loop:
        %cell = phi ptr [ %first, %start ], [ %next, %loop ]
        %sum = phi i16 [ 0, %start ], [ %more, %loop ]
        %byte = load i8, ptr %cell
        %wide = zext i8 %byte to i16
        %more = add i16 %sum, %wide
        %next = getelementptr inbounds nuw i8, ptr %cell, i16 1
        %done = icmp eq ptr %next, %last
        br i1 %done, label %end, label %loop
    end:
        ret i16 %more";
    earns("walks", Size, body);
}

#[test]
fn a_square_is_handed_to_the_next_trip() {
    let body = "
        br label %loop
    loop:
        %z = phi i16 [ %x, %start ], [ %next, %loop ]
        %i = phi i8 [ 0, %start ], [ %count, %loop ]
        %square = mul i16 %z, %z
        %next = add i16 %square, %x
        %again = mul i16 %next, %next
        %count = add i8 %i, 1
        %low = trunc i16 %again to i8
        %limit = and i8 %low, 15
        %done = icmp ugt i8 %count, %limit
        br i1 %done, label %end, label %loop
    end:
        ret i16 %again";
    earns("carried", Speed, body);
}

#[test]
fn a_long_loop_is_known_to_be_busy() {
    let body = "
        %last = getelementptr inbounds nuw i8, ptr @memory, i16 251
        %seldom = icmp ult i8 %y, 16
        br i1 %seldom, label %rare, label %no, !prof !0
    rare:
        %some = icmp ugt i16 %x, 9
        br i1 %some, label %loop, label %no, !prof !0
    no:
        ret i16 0
    loop:
        %cell = phi ptr [ @memory, %rare ], [ %next, %loop ]
        %sum = phi i16 [ %x, %rare ], [ %more, %loop ]
        %byte = load i8, ptr %cell
        %wide = zext i8 %byte to i16
        %product = mul i16 %wide, 41
        %more = add i16 %product, %sum
        %next = getelementptr inbounds nuw i8, ptr %cell, i16 1
        %done = icmp eq ptr %next, %last
        br i1 %done, label %end, label %loop
    end:
        ret i16 %more";
    earns("trips", Speed, body);
}

#[test]
fn a_short_loop_is_written_out() {
    let body = "
        %cell = getelementptr inbounds nuw i8, ptr @memory, i16 %i
        %byte = load i8, ptr %cell
        %wide = zext i8 %byte to i16
        %more = add i16 %sum, %wide";
    earns("unroll", Speed, &counted(7, body));
}

#[test]
fn a_long_loop_is_tested_less_often() {
    let body = "
        br label %loop
    loop:
        %i = phi i16 [ 0, %start ], [ %next, %loop ]
        %cell = getelementptr inbounds nuw i8, ptr @memory, i16 %i
        store volatile i8 %y, ptr %cell
        %next = add nuw i16 %i, 1
        %done = icmp eq i16 %next, 200
        br i1 %done, label %end, label %loop
    end:
        ret i16 %x";
    earns("unroll-partly", Speed, body);
}

#[test]
fn a_row_leaves_the_loop_before_its_index_is_counted() {
    let body = "
        %row = and i16 %x, 127
        %line = getelementptr inbounds nuw i8, ptr @memory, i16 %row
        %cell = getelementptr inbounds nuw i8, ptr %line, i16 %i
        %byte = load i8, ptr %cell
        %wide = zext i8 %byte to i16
        %more = add i16 %sum, %wide";
    earns("hoist", Speed, &counted(37, body));
}

#[test]
fn a_product_of_a_counter_is_counted() {
    let body = "
        %product = mul i16 %i, 10
        %shifted = add i16 %product, %x
        %more = xor i16 %sum, %shifted";
    earns("strength", Speed, &counted(301, body));
}

#[test]
fn a_counter_that_only_counts_goes_down() {
    let body = "
        %half = lshr i16 %sum, 1
        %more = add i16 %half, %x";
    earns("countdown", Size, &counted(300, body));
}

#[test]
fn a_pointer_keeps_its_page() {
    let body = "
        %cell = getelementptr inbounds nuw i8, ptr @memory, i16 %i
        %byte = load i8, ptr %cell
        %wide = zext i8 %byte to i16
        %more = add i16 %sum, %wide";
    earns("pages", Speed, &counted(701, body));
}

#[test]
fn two_ways_into_a_loop_become_one() {
    let body = "
        %low = icmp ult i8 %y, 100
        br i1 %low, label %other, label %loop
    other:
        store i8 %y, ptr @small
        br label %loop
    loop:
        %i = phi i16 [ 0, %start ], [ 0, %other ], [ %next, %loop ]
        %cell = getelementptr inbounds nuw i8, ptr @memory, i16 %i
        store i8 %y, ptr %cell
        %next = add nuw i16 %i, 1
        %done = icmp eq i16 %next, 200
        br i1 %done, label %end, label %loop
    end:
        ret i16 %x";
    earns("entries", Speed, body);
}

#[test]
fn the_index_before_is_one_less() {
    let body = "
        br label %loop
    loop:
        %before = phi i16 [ 0, %start ], [ %i, %loop ]
        %i = phi i16 [ 1, %start ], [ %next, %loop ]
        %from = getelementptr inbounds nuw i8, ptr @memory, i16 %i
        %to = getelementptr inbounds nuw i8, ptr @memory, i16 %before
        %byte = load i8, ptr %from
        store i8 %byte, ptr %to
        %next = add nuw i16 %i, 1
        %done = icmp eq i16 %next, 101
        br i1 %done, label %end, label %loop
    end:
        ret i16 %x";
    earns("lagging", Speed, body);
}

#[test]
fn two_counters_that_agree_are_one() {
    let body = "
        br label %loop
    loop:
        %count = phi i8 [ 0, %start ], [ %more, %loop ]
        %i = phi i16 [ 0, %start ], [ %next, %loop ]
        %cell = getelementptr inbounds nuw i8, ptr @memory, i16 %i
        store i8 %count, ptr %cell
        %more = add i8 %count, 1
        %next = add nuw i16 %i, 1
        %done = icmp eq i16 %next, 101
        br i1 %done, label %end, label %loop
    end:
        ret i16 %x";
    earns("counters", Speed, body);
}

#[test]
fn a_row_times_a_width_is_a_sum() {
    let row = "
        %first = mul i16 %i, %x
        %more = xor i16 %sum, %first";
    earns("strength", Speed, &counted(25, row));
}

#[test]
fn two_parameters_that_are_passed_the_same_are_one() {
    let twice = "
        %same = phi i16 [ %x, %start ], [ %more, %loop ]
        %nothing = sub i16 %same, %sum
        %odd = mul i16 %nothing, %x
        %more = add i16 %odd, %i";
    earns("doubles", Size, &counted(25, twice));
}

#[test]
fn an_inclusive_range_needs_no_flag() {
    let body = "
        br label %loop
    loop:
        %last = phi i1 [ false, %start ], [ %ends, %step ]
        %next = phi i8 [ 2, %start ], [ %later, %step ]
        %at = zext i8 %next to i16
        %cell = getelementptr inbounds nuw i8, ptr @memory, i16 %at
        %byte = load i8, ptr %cell
        %found = icmp eq i8 %byte, %y
        br i1 %found, label %end, label %test
    test:
        br i1 %last, label %none, label %step
    step:
        %ends = icmp eq i8 %next, 53
        %later = add nuw i8 %next, 1
        br label %loop
    end:
        ret i16 %at
    none:
        ret i16 %x";
    earns("lagging", Speed, body);
}
