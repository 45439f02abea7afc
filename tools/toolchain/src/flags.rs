//! Every setting that decides what IR rustc makes.

/// A stock target with the 6502's 16-bit pointers and byte alignment.
pub const TARGET: &str = "avr-none";

/// For every crate of the program, `core` included. They replace the user's `RUSTFLAGS`, and rustc
/// reads them after the profile's, so they also win over a profile's per-package overrides.
pub const EVERY_CRATE: &[&str] = &[
    "-Zunstable-options",
    "-Cpanic=immediate-abort",
    "-Ctarget-cpu=atmega328p",
    "-Copt-level=s",
    "-Ccodegen-units=1",
    // Only the full information has the layouts of statics. That on locals would slow the build.
    "-Cdebuginfo=full",
    "-Zmir-strip-debuginfo=all-locals",
    // Either would make one panic of two that differ only in their source lines.
    "-Zmerge-functions=disabled",
    "-Cllvm-args=-simplifycfg-hoist-common=false",
    // LLVM prices code for the AVR. It inlines what is free or marked `#[inline]`, and the back end
    // decides the rest.
    "-Cllvm-args=-inline-threshold=0",
    "-Cllvm-args=-inline-call-penalty=15",
    // These keep a value in a register to save reading it again, and the 6502 has none to spare.
    "-Cllvm-args=-enable-pre=false",
    "-Cllvm-args=-enable-load-pre=false",
];

/// For the binary crate alone, where link-time optimisation runs.
///
/// Nobody wants the AVR program: the first two write bitcode in place of its machine code, and skip the
/// linker. With its output missing, cargo never takes this crate for fresh, so the IR is never stale.
pub const FINAL_CRATE: &[&str] = &["-Clinker-plugin-lto", "-Zno-link", "--emit=llvm-ir=-"];

/// Forced on the crate's release profile. Crates that agree on a profile share one build of `core`.
pub const PROFILE: &[&str] = &[
    r#"opt-level="s""#,
    r#"lto="fat""#,
    "codegen-units=1",
    r#"debug="line-tables-only""#,
    r#"split-debuginfo="off""#,
    "strip=false",
    r#"panic="abort""#,
    "incremental=false",
    // Build scripts and macros run on the host, and build sooner without line tables.
    "build-override.debug=false",
    // With this its build script calls no C compiler. The back end has the routine that it would make.
    r#"package.mos-hardware.rustflags=['--cfg=feature="docs-rs"']"#,
    // It then prints by `putchar`.
    r#"package.ufmt-stdio.rustflags=['--cfg=target_arch="mos"', '-Aexplicit_builtin_cfgs_in_flags']"#,
];

/// How cargo builds the standard library.
pub const STANDARD_LIBRARY: &[&str] = &[
    "-Zbuild-std=core,alloc",
    "-Zbuild-std-features=optimize_for_size",
];
