//! What following values through the whole program finds, and what must not fool it.

use c64_codegen::Program;

use crate::programs::{agrees_with_host, runs};

fn has(program: &Program, part: &str) -> bool {
    (program.symbols.symbols.iter()).any(|symbol| symbol.name.contains(part))
}

#[test]
fn one_number_needs_no_padding_no_pointer_calls_and_no_software_stack() {
    agrees_with_host("one_number");
    for (program, _) in runs("one_number") {
        for part in ["padding", "write_char", "__jump", "_stack"] {
            assert!(!has(&program, part), "{part}");
        }
        assert!(program.prg.len() < 700, "{}", program.prg.len());
    }
}

#[test]
fn formatting_keeps_only_what_the_format_strings_ask_for() {
    agrees_with_host("plain_formats");
    for (program, _) in runs("plain_formats") {
        for part in ["PadAdapter", "UpperHex", "__jump"] {
            assert!(!has(&program, part), "{part}");
        }
    }
}

#[test]
fn a_lost_pointer_to_a_method_does_not_lose_the_formatter() {
    agrees_with_host("loose_formats");
    for (program, _) in runs("loose_formats") {
        assert!(!has(&program, "PadAdapter"));
    }
}

#[test]
fn addresses_that_go_through_bytes_numbers_arrays_and_recursion() {
    agrees_with_host("exposed");
}
