//! The word passes on values and branches.

use super::{counted, earns};
use crate::Goal::{Size, Speed};

#[test]
fn a_crc_is_looked_up() {
    let body = "
        %shifted = shl i16 %sum, 1
        %tapped = xor i16 %shifted, 4129
        %top = icmp slt i16 %sum, 0
        %more = select i1 %top, i16 %tapped, i16 %shifted";
    earns("linear", Speed, &counted(8, body));
}

#[test]
fn slices_that_differ_at_once_need_no_call() {
    let body = "
        %at = zext i8 %y to i16
        %text = getelementptr inbounds nuw i8, ptr @memory, i16 %at
        %order = call i16 @memcmp(ptr %text, ptr @table, i16 8)
        %less = icmp slt i16 %order, 0
        %result = zext i1 %less to i16
        ret i16 %result";
    earns("compares", Speed, body);
}

#[test]
fn each_part_of_a_condition_is_a_branch() {
    let body = "
        %low = icmp ult i8 %y, 100
        %high = icmp ugt i16 %x, 999
        %both = and i1 %low, %high
        br i1 %both, label %yes, label %no
    yes:
        ret i16 %x
    no:
        ret i16 7";
    earns("conditions", Size, body);
}

#[test]
fn a_flag_that_was_just_set_is_not_tested() {
    let body = "
        %low = icmp ult i8 %y, 100
        br i1 %low, label %some, label %join
    some:
        store i8 %y, ptr @memory
        br label %join
    join:
        %tag = phi i8 [ 1, %some ], [ 0, %start ]
        %none = icmp eq i8 %tag, 0
        br i1 %none, label %no, label %yes
    yes:
        ret i16 %x
    no:
        ret i16 7";
    earns("threading", Size, body);
}

#[test]
fn a_quotient_that_only_small_numbers_need_is_unsigned() {
    let body = "
        %fits = icmp ult i16 %x, 200
        %part = sdiv i16 %x, 7
        br i1 %fits, label %yes, label %no
    yes:
        ret i16 %part
    no:
        ret i16 0";
    earns("sink", Size, body);
}

#[test]
fn a_check_that_cannot_fail_goes() {
    let body = "
        %at = urem i16 %x, 100
        %fits = icmp ult i16 %at, 100
        br i1 %fits, label %yes, label %no
    yes:
        ret i16 %at
    no:
        call void @llvm.trap()
        unreachable";
    earns("refine", Size, body);
}

#[test]
fn a_truth_is_added_by_a_branch() {
    let body = "
        %low = icmp eq i8 %y, 100
        %one = zext i1 %low to i16
        %result = add i16 %x, %one
        ret i16 %result";
    earns("counts", Speed, body);
}

#[test]
fn a_counter_is_stepped_after_its_last_use() {
    let body = "
        %row = and i16 %x, 127
        %line = getelementptr inbounds nuw i8, ptr @memory, i16 %row
        %cell = getelementptr inbounds nuw i8, ptr %line, i16 %i
        %byte = load i8, ptr %cell
        %wide = zext i8 %byte to i16
        %more = add i16 %sum, %wide";
    earns("place", Speed, &counted(37, body));
}

#[test]
fn nothing_is_added_on_the_way_that_adds_zero() {
    let body = "
        %low = icmp ult i8 %y, 100
        %step = select i1 %low, i16 1000, i16 0
        %result = add i16 %x, %step
        ret i16 %result";
    earns("choices", Size, body);
}

#[test]
fn a_minimum_and_its_index_share_a_branch() {
    let body = "
        %best = load i8, ptr @memory
        %better = icmp ult i8 %y, %best
        %result = select i1 %better, i16 %x, i16 9
        %worse = icmp ult i8 %best, %y
        %least = select i1 %worse, i8 %best, i8 %y
        store volatile i8 %least, ptr @small
        ret i16 %result";
    earns("gather", Speed, body);
}

#[test]
fn a_busy_signed_division_settles_its_signs_in_line() {
    let body = "
        %part = sdiv i16 %sum, 100
        %more = sub i16 %sum, %part";
    earns("signs", Speed, &counted(4, body));
}

#[test]
fn one_pointer_made_on_two_ways_is_no_parameter() {
    let body = "
        %at = and i16 %x, 511
        %base = getelementptr inbounds nuw i8, ptr @memory, i16 %at
        store volatile i8 3, ptr %base
        %low = icmp ult i16 %x, 9999
        br i1 %low, label %left, label %right
    left:
        %first = getelementptr inbounds nuw i8, ptr %base, i16 9
        store volatile i8 1, ptr @small
        br label %join
    right:
        %second = getelementptr inbounds nuw i8, ptr %base, i16 9
        store volatile i8 2, ptr @memory
        br label %join
    join:
        %field = phi ptr [ %first, %left ], [ %second, %right ]
        store i8 %y, ptr %field
        ret i16 %x";
    earns("alike", Size, body);
}

#[test]
fn each_arm_adds_its_own_number() {
    let body = "
        %low = icmp ult i8 %y, 100
        %step = select i1 %low, i16 1000, i16 -3000
        %field = load i16, ptr @memory
        %stepped = add i16 %field, %step
        store i16 %stepped, ptr @memory
        ret i16 0";
    earns("arms", Speed, body);
}

#[test]
fn an_inclusive_range_needs_no_flag() {
    let body = "
        br label %top
    top:
        %done = phi i1 [ false, %start ], [ %last, %body ]
        %i = phi i8 [ 1, %start ], [ %next, %body ]
        br i1 %done, label %end, label %body
    body:
        %last = icmp eq i8 %i, 24
        %after = add i8 %i, 1
        %next = select i1 %last, i8 24, i8 %after
        store volatile i8 %i, ptr @memory
        br label %top
    end:
        ret i16 %x";
    earns("flags", Speed, body);
}

#[test]
fn a_select_waits_until_the_test_before_it_has_passed() {
    let body = "
        %negative = icmp slt i16 %x, 0
        %negated = sub i16 0, %x
        %size = select i1 %negative, i16 %negated, i16 %x
        %low = icmp ult i8 %y, 20
        br i1 %low, label %yes, label %no
    yes:
        ret i16 %size
    no:
        ret i16 7";
    earns("sink", Speed, body);
}
