//! The word passes on loads and stores.

use super::{earns, earns_beside};
use crate::Goal::{Size, Speed};

#[test]
fn pointers_into_one_array_meet_as_an_index() {
    let body = "
        %low = icmp ult i8 %y, 100
        %at = and i16 %x, 7
        %some = getelementptr inbounds nuw i8, ptr @small, i16 %at
        %other = getelementptr inbounds nuw i8, ptr @small, i16 12
        %cell = select i1 %low, ptr %some, ptr %other
        %word = load i16, ptr %cell
        ret i16 %word";
    earns("indices", Size, body);
}

#[test]
fn a_step_either_way_from_a_table_needs_no_check() {
    let body = "
        %at = and i16 %x, 3
        %cell = getelementptr inbounds nuw i16, ptr @steps, i16 %at
        %step = load i16, ptr %cell
        %place = add i16 %step, 50
        %fits = icmp ult i16 %place, 100
        br i1 %fits, label %yes, label %no
    yes:
        ret i16 %place
    no:
        call void @llvm.trap()
        unreachable";
    let steps = "@steps = constant [4 x i16] [i16 -40, i16 -1, i16 1, i16 40]";
    earns_beside("tables", Size, body, steps);
}

#[test]
fn nor_does_what_a_private_array_was_given() {
    let body = "
        %array = alloca [8 x i8]
        call void @llvm.memset.p0.i16(ptr %array, i8 2, i16 8, i1 false)
        %to = and i16 %x, 7
        %from = lshr i16 %x, 13
        %digit = ashr i8 %y, 5
        %written = getelementptr inbounds nuw i8, ptr %array, i16 %to
        %read = getelementptr inbounds nuw i8, ptr %array, i16 %from
        store i8 %digit, ptr %written
        %step = load i8, ptr %read
        %entry = add i8 %step, 4
        %fits = icmp ult i8 %entry, 16
        br i1 %fits, label %yes, label %no
    yes:
        %result = zext i8 %entry to i16
        ret i16 %result
    no:
        call void @llvm.trap()
        unreachable";
    earns("tables", Size, body);
}

#[test]
fn each_field_of_an_array_of_structs_is_an_array() {
    let body = "
        %array = alloca [320 x i8]
        call void @llvm.memset.p0.i16(ptr %array, i8 2, i16 320, i1 false)
        %to = and i16 %x, 63
        %from = lshr i16 %x, 10
        %written = getelementptr inbounds nuw [5 x i8], ptr %array, i16 %to, i16 1
        %read = getelementptr inbounds nuw [5 x i8], ptr %array, i16 %from
        store i16 %x, ptr %written
        %word = load i16, ptr %read
        ret i16 %word";
    earns("columns", Size, body);
}

#[test]
fn a_length_beside_an_array_is_a_value() {
    let body = "
        %list = alloca [6 x i8]
        %length = getelementptr inbounds nuw i8, ptr %list, i16 4
        store i48 12886934017, ptr %list
        %at = and i16 %x, 3
        %cell = getelementptr inbounds nuw i8, ptr %list, i16 %at
        store i8 %y, ptr %cell
        %first = load i16, ptr %list
        %count = load i16, ptr %length
        %result = mul i16 %first, %count
        ret i16 %result";
    earns("fields", Size, body);
}

#[test]
fn a_struct_is_copied_by_a_loop() {
    let body = "
        %to = getelementptr inbounds nuw i8, ptr @memory, i16 100
        %bytes = load i64, ptr @memory
        store i64 %bytes, ptr %to
        ret i16 %x";
    earns("copies", Size, body);
}

#[test]
fn a_row_slides_without_a_routine() {
    let body = "
        %from = getelementptr inbounds nuw i8, ptr @memory, i16 1
        call void @llvm.memmove.p0.p0.i16(ptr @memory, ptr %from, i16 39, i1 false)
        ret i16 %x";
    earns("memory", Speed, body);
}

#[test]
fn an_element_is_a_base_and_an_index() {
    let body = "
        %at = zext i8 %y to i16
        %cell = getelementptr inbounds nuw i8, ptr @memory, i16 %at
        %word = load i8, ptr %cell
        %result = zext i8 %word to i16
        ret i16 %result";
    earns("addresses", Size, body);
}

#[test]
fn a_length_in_memory_has_one_byte() {
    let body = "
        %length = load i16, ptr @length
        %full = icmp eq i16 %length, 40
        br i1 %full, label %yes, label %no
    yes:
        store i16 0, ptr @length
        ret i16 %x
    no:
        %cell = getelementptr inbounds nuw i8, ptr @memory, i16 %length
        store i8 %y, ptr %cell
        %again = load i16, ptr @length
        %more = add i16 %again, 1
        store i16 %more, ptr @length
        ret i16 %more";
    earns_beside("cells", Size, body, "@length = internal global i16 0");
}

#[test]
fn a_local_has_columns_in_the_functions_that_are_passed_it() {
    let body = "
        %array = alloca [320 x i8]
        call void @llvm.memset.p0.i16(ptr %array, i8 2, i16 320, i1 false)
        call void @write(ptr %array, i16 %x)
        %from = lshr i16 %x, 10
        %read = getelementptr inbounds nuw [5 x i8], ptr %array, i16 %from
        %word = load i16, ptr %read
        ret i16 %word";
    let write = "
    define internal void @write(ptr %array, i16 %x) #0 {
    start:
        %to = and i16 %x, 63
        %written = getelementptr inbounds nuw [5 x i8], ptr %array, i16 %to, i16 1
        store i16 %x, ptr %written
        ret void
    }";
    earns_beside("columns", Size, body, write);
}

#[test]
fn a_row_that_is_loaded_twice_is_multiplied_once() {
    let body = "
        %row = load i16, ptr @memory
        %start = mul i16 %row, 43
        store i16 %start, ptr @small
        %again = load i16, ptr @memory
        %result = mul i16 %again, 43
        ret i16 %result";
    earns("forward", Size, body);
}

#[test]
fn an_element_is_moved_a_byte_at_a_time() {
    let body = "
        %first = and i16 %x, 63
        %second = lshr i16 %x, 10
        %to = getelementptr inbounds nuw [3 x i8], ptr @memory, i16 %first
        %from = getelementptr inbounds nuw [3 x i8], ptr @memory, i16 %second
        %element = load i24, ptr %from
        store i24 %element, ptr %to
        ret i16 %x";
    earns("moves", Size, body);
}

#[test]
fn each_way_loads_for_itself() {
    let body = "
        %low = icmp ult i8 %y, 100
        %at = zext i8 %y to i16
        %some = getelementptr inbounds nuw i8, ptr @memory, i16 %at
        %cell = select i1 %low, ptr %some, ptr @small
        %byte = load i8, ptr %cell
        %result = zext i8 %byte to i16
        ret i16 %result";
    earns("loads", Size, body);
}

#[test]
fn a_short_copy_between_locals_moves_values() {
    let body = "
        %old = alloca [3 x i8]
        %new = alloca [3 x i8]
        %last = getelementptr inbounds nuw i8, ptr %new, i16 2
        %rest = getelementptr inbounds nuw i8, ptr %old, i16 1
        store i16 %x, ptr %new
        store i8 %y, ptr %last
        call void @llvm.memmove.p0.p0.i16(ptr %old, ptr %new, i16 3, i1 false)
        %result = load i16, ptr %rest
        ret i16 %result";
    earns("fields", Size, body);
}

#[test]
fn a_constant_of_mostly_zeroes_is_a_fill_and_some_stores() {
    let body = "
        %to = getelementptr inbounds nuw i8, ptr @memory, i16 100
        call void @llvm.memmove.p0.p0.i16(ptr %to, ptr @state, i16 304, i1 false)
        %held = getelementptr inbounds nuw i8, ptr @memory, i16 301
        %table = load volatile ptr, ptr %held
        %entry = load volatile i8, ptr %table
        store volatile i16 %x, ptr %held
        %wide = zext i8 %entry to i16
        ret i16 %wide";
    let state = "@state = private unnamed_addr constant <{ [200 x i8], i8, ptr, [100 x i8], i8 }> \
        <{ [200 x i8] zeroinitializer, i8 7, ptr @table, [100 x i8] zeroinitializer, i8 9 }>";
    earns_beside("sparse", Size, body, state);
}

/// Clears twenty fields of a local after `before`, and adds up two bytes of each.
fn cleared_fields(before: &str) -> String {
    let clear = |field| {
        format!(
            "%field{field} = getelementptr inbounds nuw i8, ptr %state, i16 {}
            call void @llvm.memset.p0.i16(ptr %field{field}, i8 0, i16 6, i1 false)\n",
            10 * field
        )
    };
    let fields: String = (0..20).map(clear).collect();
    format!(
        "
        %state = alloca [200 x i8]
        %gap = getelementptr inbounds nuw i8, ptr %state, i16 7
        {before}
        {fields}
        %sum = call i16 @add_up(ptr %state)
        %kept = load volatile i8, ptr %gap
        %wide = zext i8 %kept to i16
        %result = add i16 %sum, %wide
        ret i16 %result"
    )
}

const FIELD_HELPERS: &str = "
    define internal void @set(ptr %to, i8 %byte) #0 {
        store i8 %byte, ptr %to
        ret void
    }
    define internal i16 @add_up(ptr %state) #0 {
    start:
        br label %loop
    loop:
        %i = phi i16 [ 0, %start ], [ %next, %loop ]
        %sum = phi i16 [ 0, %start ], [ %more, %loop ]
        %field = getelementptr inbounds nuw i8, ptr %state, i16 %i
        %value = load volatile i16, ptr %field
        store volatile i16 257, ptr %field
        %more = add i16 %sum, %value
        %next = add nuw i16 %i, 10
        %done = icmp eq i16 %next, 200
        br i1 %done, label %end, label %loop
    end:
        ret i16 %more
    }";

#[test]
fn a_large_local_whose_fields_start_as_zeroes_is_cleared_at_once() {
    let overwritten = "store i8 %y, ptr %gap\nstore i8 %y, ptr %state";
    earns_beside(
        "clearing",
        Size,
        &cleared_fields(overwritten),
        FIELD_HELPERS,
    );
}

#[test]
fn clearing_spares_what_a_call_has_written_before() {
    let body = cleared_fields("call void @set(ptr %gap, i8 %y)\nbr label %fields\nfields:");
    let [with, without] = ["", "clearing"].map(|it| super::outcome(&body, FIELD_HELPERS, Size, it));
    assert_eq!(with.output, without.output);
}
