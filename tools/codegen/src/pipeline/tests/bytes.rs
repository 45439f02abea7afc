//! The byte passes.

use super::earns;
use crate::Goal::{Size, Speed};

#[test]
fn a_wide_counter_and_its_narrow_copy_are_one() {
    let body = "
        br label %loop
    loop:
        %wide = phi i16 [ 0, %start ], [ %next, %loop ]
        %narrow = phi i8 [ 0, %start ], [ %count, %loop ]
        %low = trunc i16 %wide to i8
        store volatile i8 %low, ptr @memory
        %next = add i16 %wide, 1
        %count = add i8 %narrow, 1
        %done = icmp uge i8 %narrow, %y
        br i1 %done, label %end, label %loop
    end:
        ret i16 %x";
    earns("twins", Size, body);
}

#[test]
fn a_branch_tests_the_bit_that_was_shifted_out() {
    let body = "
        %shifted = lshr i8 %y, 1
        %tapped = xor i8 %shifted, 184
        %bit = and i8 %y, 1
        %odd = icmp ne i8 %bit, 0
        %byte = select i1 %odd, i8 %tapped, i8 %shifted
        store i8 %byte, ptr @memory
        ret i16 0";
    earns("carries", Speed, body);
}

#[test]
fn each_byte_is_finished_while_it_is_in_a() {
    let body = "
        %other = getelementptr inbounds nuw i8, ptr @memory, i16 8
        %first = load i32, ptr @memory
        %second = load i32, ptr %other
        %mixed = xor i32 %first, %second
        store i32 %mixed, ptr @memory
        ret i16 %x";
    earns("schedule", Size, body);
}

#[test]
fn a_field_is_loaded_where_it_is_wanted() {
    let body = "
        %at = and i16 %x, 127
        %cell = getelementptr inbounds nuw i8, ptr @memory, i16 %at
        %other = getelementptr inbounds nuw i8, ptr %cell, i16 300
        %word = load i16, ptr %cell
        store volatile i8 %y, ptr @small
        %low = icmp ult i8 %y, 100
        br i1 %low, label %yes, label %no
    yes:
        %more = add i16 %word, 7000
        store i16 %more, ptr %other
        br label %no
    no:
        ret i16 %x";
    earns("reloads", Speed, body);
}

#[test]
fn y_steps_through_the_fields() {
    let body = "
        %page = and i16 %x, 511
        %at = lshr i16 %x, 9
        %row = getelementptr inbounds nuw i8, ptr @memory, i16 %page
        %first = getelementptr inbounds nuw i8, ptr %row, i16 %at
        %third = getelementptr inbounds nuw i8, ptr %first, i16 2
        %fifth = getelementptr inbounds nuw i8, ptr %first, i16 4
        %seventh = getelementptr inbounds nuw i8, ptr %first, i16 6
        store i8 %y, ptr %first
        store i8 %y, ptr %third
        store i8 %y, ptr %fifth
        store i8 %y, ptr %seventh
        ret i16 %x";
    earns("steps", Size, body);
}

#[test]
fn a_word_in_memory_is_stepped_in_place() {
    let body = "
        %count = load i16, ptr @memory
        %more = add i16 %count, 1
        store i16 %more, ptr @memory
        ret i16 %x";
    earns("increments", Size, body);
}

#[test]
fn a_timer_is_counted_down_and_tested_at_once() {
    let body = "
        %timer = load i8, ptr @memory
        %less = add i8 %timer, -1
        store i8 %less, ptr @memory
        %out = icmp eq i8 %less, 0
        br i1 %out, label %yes, label %no
    yes:
        ret i16 7
    no:
        ret i16 %x";
    earns("fuse", Size, body);
}

#[test]
fn a_comparison_has_found_the_difference() {
    let body = "
        %other = load i16, ptr @memory
        %below = icmp ult i16 %x, %other
        %up = sub i16 %other, %x
        %down = sub i16 %x, %other
        %result = select i1 %below, i16 %up, i16 %down
        ret i16 %result";
    earns("differences", Size, body);
}

#[test]
fn a_field_that_is_within_its_limit_is_not_stored_again() {
    let body = "
        %at = zext i8 %y to i16
        %field = getelementptr inbounds nuw i8, ptr @memory, i16 %at
        %old = load i8, ptr %field
        %over = icmp ugt i8 %old, 200
        %new = select i1 %over, i8 200, i8 %old
        store i8 %new, ptr %field
        ret i16 %x";
    earns("unchanged", Size, body);
}

#[test]
fn a_field_is_not_kept_in_a_variable_as_well() {
    let body = "
        %old = load i16, ptr @memory
        %low = icmp ult i8 %y, 100
        br i1 %low, label %set, label %join
    set:
        store i16 1000, ptr @memory
        br label %join
    join:
        %field = phi i16 [ %old, %start ], [ 1000, %set ]
        %other = load i16, ptr @small
        %mixed = add i16 %other, %x
        store i16 %mixed, ptr @small
        %result = add i16 %mixed, %field
        ret i16 %result";
    earns("remembered", Size, body);
}

#[test]
fn one_comparison_tests_both_bounds() {
    let body = "
        %negative = icmp slt i16 %x, 0
        br i1 %negative, label %out, label %next
    next:
        %inside = icmp slt i16 %x, 320
        br i1 %inside, label %in, label %out
    in:
        ret i16 %x
    out:
        ret i16 7";
    earns("bounds", Size, body);
}
