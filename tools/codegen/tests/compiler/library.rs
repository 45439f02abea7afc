//! Rust programs that use much of `core` and `alloc`, against what they output on the host.

use crate::programs::{agrees_with_host, runs};

macro_rules! programs {
    ($($(#[$attribute:meta])* $name:ident,)*) => {$(
        #[test]
        $(#[$attribute])*
        fn $name() {
            agrees_with_host(stringify!($name));
        }
    )*};
}

programs! {
    floats,
    float_printing,
    #[ignore = "long"]
    float_parsing,
    formatting,
    #[ignore = "long"]
    strings,
    #[ignore = "long"]
    integers,
    #[ignore = "long"]
    iterators,
    #[ignore = "long"]
    sorting,
    #[ignore = "long"]
    collections,
    frames,
}

#[test]
fn an_empty_program_stays_tiny() {
    for (program, run) in runs("empty") {
        assert!(program.prg.len() <= 32, "{}", program.assembly);
        assert_eq!((run.output, run.panic), (Vec::new(), None));
    }
}
