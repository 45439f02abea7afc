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
    earns("threading", Speed, body);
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
