//! The passes that work across calls.

use super::{earns_beside, outcome};
use crate::Goal::{Size, Speed};

/// With no attribute, so that it may be inlined.
const MIX: &str = "
    define internal i16 @mix(i16 %a, i16 %b) {
        %sum = add i16 %a, %b
        %turned = shl i16 %sum, 1
        %mixed = xor i16 %turned, %a
        %less = sub i16 %mixed, %b
        %more = or i16 %less, %sum
        store volatile i16 %more, ptr @memory
        ret i16 %more
    }";

const THRICE: &str = "
    %first = call i16 @mix(i16 %x, i16 %x)
    %second = call i16 @mix(i16 %first, i16 %x)
    %third = call i16 @mix(i16 %second, i16 %first)
    %last = call i16 @mix(i16 %third, i16 %second)
    ret i16 %last";

#[test]
fn a_small_function_is_copied_into_busy_code() {
    earns_beside("inline", Speed, THRICE, MIX);
}

#[test]
fn a_function_is_not_copied_for_size_or_against_its_wish() {
    let stubborn = MIX.replace("%b) {", "%b) #0 {");
    for (goal, callee) in [(Size, MIX), (Speed, &stubborn)] {
        let changers = outcome(THRICE, callee, goal, "").changers;
        assert!(!changers.iter().any(|it| it == "inline"));
    }
}

#[test]
fn a_short_length_that_is_returned_needs_no_check() {
    let length = "
        define internal i16 @length(i16 %a) #0 {
            %short = urem i16 %a, 200
            ret i16 %short
        }";
    let body = "
        %length = call i16 @length(i16 %x)
        %fits = icmp ult i16 %length, 200
        br i1 %fits, label %yes, label %no
    yes:
        ret i16 %length
    no:
        call void @llvm.trap()
        unreachable";
    earns_beside("results", Size, body, length);
}

#[test]
fn a_byte_that_nobody_reads_is_not_passed() {
    let low = "
        define internal void @low(i16 %a) #0 {
            %byte = trunc i16 %a to i8
            store volatile i8 %byte, ptr @memory
            ret void
        }";
    let body = "
        %more = mul i16 %x, 5
        call void @low(i16 %more)
        call void @low(i16 %x)
        ret i16 0";
    earns_beside("signatures", Size, body, low);
}

#[test]
fn runs_that_differ_in_what_they_work_on_are_shared() {
    let run = |number: usize| {
        format!(
            "
        %byte{number} = load volatile i8, ptr getelementptr (i8, ptr @small, i16 {number})
        %wide{number} = zext i8 %byte{number} to i16
        %product{number} = mul i16 %wide{number}, 13
        %sum{number} = add i16 %product{number}, {number}234
        %mixed{number} = xor i16 %sum{number}, {number}567
        %high{number} = lshr i16 %mixed{number}, 3
        store volatile i16 %high{number}, ptr @memory
        call void @rest()"
        )
    };
    let body = (1..10).map(run).collect::<String>() + "\nret i16 %x";
    let rest = "define internal void @rest() #0 {\nstore volatile i8 1, ptr @small\nret void\n}";
    earns_beside("share", Size, &body, rest);
}

#[test]
fn the_constants_of_many_calls_go_into_tables() {
    let note = "
        define internal void @note(i16 %a, i16 %b, ptr %c) #0 {
            %sum = add i16 %a, %b
            store volatile i16 %sum, ptr %c
            ret void
        }";
    let call = |number: u16| {
        let [a, b, c] = [1009, 2741, 97].map(|it| it * number);
        format!("\ncall void @note(i16 {a}, i16 {b}, ptr getelementptr (i8, ptr @memory, i16 {c}))")
    };
    let body = (1..10).map(call).collect::<String>() + "\nret i16 %x";
    earns_beside("share", Size, &body, note);
}
