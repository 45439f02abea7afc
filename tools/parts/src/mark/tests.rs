use super::*;

const HEAD: &str = r#"
@c64_has_parts = external dso_local global i8
@c64_has_other_pictures = external dso_local global i8
@A = internal global [8 x i8] zeroinitializer, section ".part.scene.needed.Attic", align 1
@"B part" = internal global [8 x i8] zeroinitializer, section ".part.text.needed.Barn.Byre", align 1
@KEPT = internal global ptr null, align 1
@text = private unnamed_addr constant [3 x i8] c"@A,", align 1
@table = private unnamed_addr constant <{ ptr, [1 x i8] }> <{ ptr @text, [1 x i8] c"\07" }>, align 1
define void @main() #0 {
  call void @attic(ptr @KEPT)
  call void @barn()
  ret void
}
define internal void @barn() #0 !dbg !1 {
  call void @c64_enter_part(ptr @"B part")
  call void @shared(ptr null)
  ret void
}
define internal void @shared(ptr %text) #0 {
  %byte = load i8, ptr %text, align 1
  store i8 %byte, ptr @KEPT, align 1
  ret void
}
define internal ptr @same(ptr noundef captures(address, read_provenance) %text) #0 {
  ret ptr %text
}
declare void @routine(ptr)
"#;

fn marked(body: &str) -> String {
    let attic = "define internal void @attic(ptr %game) #0 {\n  call void @c64_enter_part(ptr @A)";
    let body = body.replace(" | ", "\n  ");
    mark(format!("{HEAD}{attic}\n  {body}\n  ret void\n}}\n"))
        .unwrap()
        .0
}

/// What follows `.part.` in the section of a definition.
fn section<'a>(ir: &'a str, name: &str) -> Option<&'a str> {
    let module = Module::read(ir);
    module.items[module.find(name).unwrap()]
        .section?
        .strip_prefix(".part.")
}

#[test]
fn a_part_has_what_it_alone_reaches() {
    let ir = marked("%own = call ptr @same(ptr @text) | call void @shared(ptr %own)");
    let names = [
        "@attic",
        "@same",
        "@text",
        "@barn",
        "@shared",
        "@KEPT",
        "@c64_part_2",
    ];
    let (entrance, member) = (Some("1.window.entrance"), Some("1.window.member"));
    assert_eq!(
        names.map(|name| section(&ir, name)),
        [
            entrance,
            member,
            member,
            Some("2.e000.entrance"),
            None,
            None,
            Some("entries")
        ]
    );
    assert!(!ir.contains("@c64_enter_part") && ir.contains(r#"c"@A,""#));
    assert!(ir.contains("@c64_has_parts = internal constant i8 1"));
    assert!(ir.contains("@c64_has_other_pictures = internal constant i8 0"));
}

#[test]
fn a_function_whose_address_is_taken_stays() {
    assert_eq!(
        section(&marked("store ptr @same, ptr %game"), "@same"),
        None
    );
}

#[test]
fn a_constant_stays_if_its_address_may_outlast_the_call() {
    let local = "%local = alloca [4 x i8] | store ptr @text, ptr %local";
    for body in [
        "store ptr @text, ptr %game",
        "store ptr @table, ptr @KEPT",
        "store ptr getelementptr (i8, ptr @text, i16 1), ptr inttoptr (i16 1024 to ptr)",
        "%p = call ptr @same(ptr @text) | %q = select i1 true, ptr %p, ptr null | store ptr %q, ptr %game",
        "%p = load ptr, ptr @table, !noundef !2 | store ptr %p, ptr %game",
        "%raw = load i8, ptr @table | store i8 %raw, ptr %game",
        "call void @llvm.memcpy.p0.p0.i16(ptr %game, ptr @table, i16 3, i1 false)",
        "%p = load ptr, ptr %game | %q = getelementptr i8, ptr %p, i16 2 | store ptr @text, ptr %q",
        "%p = call ptr @same(ptr @text) | %n = ptrtoint ptr %p to i16 | %m = add i16 %n, 1",
        "call void @routine(ptr @text)",
        "%f = load ptr, ptr %game | call void %f(ptr @text)",
        "call void asm sideeffect \"nop\", \"r\"(ptr @text)",
        &format!("{local} | store ptr %local, ptr %game"),
        &format!("{local} | call void @routine(ptr %local)"),
        &format!("{local} | %both = load i32, ptr %local | store i32 %both, ptr %game"),
    ] {
        assert_eq!(section(&marked(body), "@text"), None, "{body}");
    }
    for body in [
        "call void @llvm.memcpy.p0.p0.i16(ptr %game, ptr @text, i16 3, i1 false)",
        "%colour = load i8, ptr @table, !noundef !2 | store i8 %colour, ptr %game",
        "%p = call ptr @same(ptr @text) | %a = ptrtoint ptr %p to i16 | %b = ptrtoint ptr %p to i16 \
         | %length = sub i16 %a, %b | store i16 %length, ptr %game",
        &format!("{local} | %p = load ptr, ptr %local | call void @shared(ptr %p)"),
    ] {
        assert_eq!(
            section(&marked(body), "@text"),
            Some("1.window.member"),
            "{body}"
        );
    }
}

#[test]
fn an_asset_gets_a_copy_of_its_bytes_and_what_they_point_to_stays() {
    let asset = |contents| {
        format!(
            "{HEAD}@C = internal global ptr {contents}, section \".part.data.optional.C\", align 1\n"
        )
    };
    let (ir, plan) = mark(asset("@table")).unwrap();
    assert!(plan.0[2].need == Need::Optional && ir.contains("[1 x ptr] [ptr @c64_part_3_bytes]"));
    let sections = ["@c64_part_3_bytes", "@text"].map(|name| section(&ir, name));
    assert_eq!(sections, [Some("3.0000.entrance"), None]);
    let error = mark(asset("inttoptr (i16 1 to ptr)")).unwrap_err();
    assert_eq!(error.to_string(), "the part `C` has no bytes");
}

#[test]
fn too_many_parts_are_refused() {
    let part = |n| format!("@P{n} = internal global i8 0, section \".part.scene.needed.P\"\n");
    let error = mark((0..256).map(part).collect()).unwrap_err();
    assert!(
        error
            .to_string()
            .contains("has 256 parts, and may have 255")
    );
}
