use super::*;

#[track_caller]
fn assert_becomes(version: u32, before: &str, after: &str) {
    let rewritten = retarget(before, version, Goal::Speed).unwrap();
    assert_eq!(rewritten.trim_end(), after);
}

#[test]
fn code_leaves_the_address_space_that_means_zero_page() {
    assert_becomes(
        23,
        "@t = constant ptr addrspacecast (ptr addrspace(1) @f to ptr)
  %p = addrspacecast ptr %q to ptr addrspace(1)
attributes #0 = { optsize \"target-cpu\"=\"atmega328p\" \"target-features\"=\"+mul\" }",
        "@t = constant ptr bitcast (ptr @f to ptr)
  %p = bitcast ptr %q to ptr
attributes #0 = { optsize \"target-cpu\"=\"mos6502\" }",
    );
}

#[test]
fn data_and_names_are_never_rewritten() {
    let line = r#"@"a; addrspace(1)" = constant [9 x i8] c" addrspace(1) icmp samesign ; asm \22""#;
    assert_becomes(20, line, line);
    assert_becomes(
        20,
        r#"@one = constant [1 x i8] c"0" ; "a"#,
        r#"@one = constant [1 x i8] c"0""#,
    );
}

#[test]
fn each_version_loses_only_what_it_may_not_know() {
    let ir = "define void @f(ptr dead_on_return captures(none) %a, ptr captures(address, read_provenance) %b) {
  %c = icmp samesign ult i8 1, 2
  call void @llvm.lifetime.start.p0(ptr %a)
attributes #0 = { nocreateundeforpoison memory(read, errnomem: none, target_mem0: none) }";
    let features = [
        ("samesign", 20),
        ("captures(none)", 21),
        ("captures(address, read_provenance)", 21),
        ("dead_on_return", 21),
        ("errnomem", 21),
        ("target_mem0", 22),
        ("nocreateundeforpoison", 22),
        ("start.p0(ptr", 22),
    ];
    for version in 20..=23 {
        let rewritten = retarget(ir, version, Goal::Speed).unwrap();
        for (feature, since) in features {
            assert_eq!(
                rewritten.contains(feature),
                version > since,
                "{feature} in {version}"
            );
        }
    }
    let oldest = retarget(ir, 20, Goal::Speed).unwrap();
    for spelling in [
        "(ptr nocapture %a, ptr %b)",
        "p0(i64 -1, ptr %a)",
        "{ memory(read) }",
    ] {
        assert!(oldest.contains(spelling), "{oldest}");
    }
}

#[test]
fn a_memory_effect_that_cannot_be_spelled_takes_the_promise_with_it() {
    let before = "attributes #0 = { memory(errnomem: write) }";
    assert_becomes(20, before, "attributes #0 = { nounwind }");
}

#[test]
fn sections_become_handlers_stay_fixed_or_go() {
    assert_becomes(
        23,
        r#"define void @h() #1 section ".text.interrupt" !dbg !1 {
@a = global i8 1, section ".placed.e000", align 1
@b = global i8 1, section ".progmem.data", align 1"#,
        r#"define void @h() norecurse #1 "interrupt-norecurse" section ".text.interrupt" !dbg !1 {
@a = global i8 1, section ".placed.e000", align 1
@b = global i8 1, align 1"#,
    );
}

#[test]
fn a_trap_is_a_call_that_is_neither_merged_nor_a_jump() {
    assert_becomes(
        23,
        "  tail call addrspace(1) void @llvm.trap(), !dbg !7\ndeclare void @llvm.trap() #2",
        "  notail call void @c64_panic() nomerge, !dbg !7
  call void asm sideeffect \"\", \"\"() nocallback
declare void @c64_panic() cold nocallback nounwind",
    );
}

#[test]
fn routines_are_leaves_unless_assembly_names_a_rust_function() {
    let program = |target| {
        let ir = format!(
            "module asm \"/*\"\nmodule asm \"jsr {target}\"\nmodule asm \"*/\"\n\
             define void @tick() {{\ndeclare void @routine() #1"
        );
        retarget(&ir, 23, Goal::Speed).unwrap()
    };
    assert!(program("$ffd2").contains("@routine() nocallback #1"));
    assert!(!program("tick").contains("nocallback"));
    assert!(!program("tick").contains('*'));
}

#[test]
fn symbol_operands_move_into_the_text_and_are_kept() {
    assert_becomes(
        23,
        r#"@llvm.compiler.used = appending global [1 x ptr] [ptr @old], section "llvm.metadata"
  call void asm sideeffect alignstack "/*\0Ainc ${0:c}\0A*/", "s,~{sreg},~{memory}"(ptr nonnull @count) #3"#,
        r#"  call void asm sideeffect "\0Ainc \22count\22\0A", "~{cc},~{memory}"() nocallback #3
@llvm.compiler.used = appending global [2 x ptr] [ptr @"count", ptr @old], section "llvm.metadata""#,
    );
}

#[test]
fn a_register_operand_is_an_error_that_names_its_function() {
    let ir = "define void @blink() {\n  %a = call i8 asm \"/* ${0} */\", \"=&r,~{sreg}\"()";
    let error = retarget(ir, 23, Goal::Speed).unwrap_err().to_string();
    assert!(error.contains("in blink has register operands"), "{error}");
}

#[test]
fn only_accesses_wider_than_a_byte_disable_interrupts() {
    let rewritten = |line| retarget(line, 23, Goal::Speed).unwrap();
    let byte = rewritten("  %v = load atomic i8, ptr @a seq_cst, align 1, !dbg !4");
    assert!(byte.starts_with("  %v = call i8 @c64.atomic.load.i8(ptr @a), !dbg !4\n"));
    assert!(!byte.contains("sei"));
    let word = rewritten("  store atomic i16 7, ptr @a release, align 2");
    assert!(word.starts_with("  call void @c64.atomic.store.i16(i16 7, ptr @a)\n"));
    assert!(word.contains("sei"));
}

#[test]
fn only_variables_that_cannot_exist_twice_become_statics() {
    let function = |name, body| {
        format!(
            "define void @{name}() #0 {{\n  %v = alloca [99 x i8], align 1\n  \
             call void @llvm.lifetime.start.p0(ptr nonnull %v)\n{body}}}\n"
        )
    };
    let calls = "  call void @once()\n  call void @recursive()\n  call void @stored()\n";
    let ir = [
        "@table = constant ptr @stored\n".into(),
        function("main", calls),
        function("once", "  call void @deeper()\n"),
        function("deeper", "  call void @apart()\n"),
        function("recursive", "  call void @recursive()\n"),
        function("stored", ""),
        function("apart", "").replace("#0", "#1"),
        "attributes #0 = { nounwind }\nattributes #1 = { noinline }\n".into(),
    ];
    let rewritten = retarget(&ir.concat(), 23, Goal::Speed).unwrap();
    let bodies = rewritten.split("define ").skip(1);
    let keeps = |body: &str| (body.contains("alloca"), body.contains("lifetime"));
    let expected = [false, false, false, true, true, true].map(|kept| (kept, kept));
    assert_eq!(bodies.map(keeps).collect::<Vec<_>>(), expected);
    assert_eq!(rewritten.matches("internal global [99 x i8]").count(), 3);
    assert_eq!(rewritten.matches("alwaysinline norecurse #0").count(), 2);
}

#[test]
fn a_choice_of_one_and_minus_one_is_hidden() {
    let hidden = |ir| retarget(ir, 20, Goal::Speed).unwrap().contains(MINUS_ONE);
    assert!(hidden("  %s = phi i8 [ -1, %a ], [ 1, %b ]"));
    assert!(hidden("  %s = select i1 %c, i16 1, i16 -1, !dbg !4"));
    assert!(!hidden("  %s = phi i8 [ -1, %a ], [ 10, %b ]"));
    assert!(!hidden("  %s = select i1 %c, i8 -1, i8 -1"));
}

#[test]
fn the_line_tables_list_no_parameters() {
    assert_becomes(
        20,
        "!4 = distinct !DISubprogram(name: \"f\", unit: !1, retainedNodes: !7)",
        "!4 = distinct !DISubprogram(name: \"f\", unit: !1)",
    );
}
