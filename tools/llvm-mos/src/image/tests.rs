//! The linker script, run by the stock lld that ships with Rust on an object of stand-in sections.

use std::fs;
use std::process::Command;

use object::{Architecture, BinaryFormat, Endianness, SectionKind, write};

use super::*;
use c64_toolchain::Rust;

/// A section's name and size. Its bytes are all its number in the list, from 1.
type Section = (&'static str, usize);

struct Linked {
    elf: Vec<u8>,
    layout: Layout,
}

impl Linked {
    fn of(sections: &[Section]) -> Self {
        let mut object =
            write::Object::new(BinaryFormat::Elf, Architecture::I386, Endianness::Little);
        let mut ir = String::new();
        for (number, (name, size)) in (1..).zip(sections) {
            let section = object.add_section(Vec::new(), (*name).into(), SectionKind::Data);
            object.append_section_data(section, &vec![number; *size], 1);
            ir += &format!("@static{number} = global i8 0, section \"{name}\"\n");
        }
        let layout = Layout::of(&ir).unwrap();
        let folder = tempfile::tempdir().unwrap();
        fs::write(folder.path().join("in.o"), object.write().unwrap()).unwrap();
        fs::write(folder.path().join("in.ld"), layout.linker_script()).unwrap();

        let hosts = fs::read_dir(Rust::find().unwrap().sysroot().join("lib/rustlib")).unwrap();
        let name = format!("bin/rust-lld{}", std::env::consts::EXE_SUFFIX);
        let lld = hosts
            .map(|host| host.unwrap().path().join(&name))
            .find(|it| it.exists());
        let mut lld = Command::new(lld.expect("the toolchain has rust-lld"));
        lld.args("-flavor gnu --no-check-sections -T in.ld in.o -o out".split(' '));
        let output = lld.current_dir(&folder).output().unwrap();
        assert!(
            output.status.success(),
            "{}",
            String::from_utf8_lossy(&output.stderr)
        );
        let elf = fs::read(folder.path().join("out")).unwrap();
        Self { elf, layout }
    }

    fn assemble(&self) -> Result<Option<(Vec<u8>, String)>, Error> {
        let elf = object::File::parse(&*self.elf).unwrap();
        let program = assemble(&elf, &self.layout, || Ok(Symbols::default()))?;
        Ok(program.map(|it| (it.prg, it.map)))
    }

    fn value(&self, symbol: &str) -> u64 {
        let elf = object::File::parse(&*self.elf).unwrap();
        elf.symbol_by_name(symbol).unwrap().address()
    }
}

#[test]
fn the_file_holds_the_program_and_then_the_images_where_start_up_expects_them() {
    let linked = Linked::of(&[
        (".placed.e000", 3),
        (".data.a", 1),
        (".text.main", 2),
        (".startup", 1),
        (".rodata.b", 2),
        (".zp.data", 2),
        (".placed.c000", 2),
        (".bss.c", 40),
        (".noinit.d", 9),
        (".reserved.0400", 1000),
    ]);
    let (prg, map) = linked.assemble().unwrap().unwrap();
    assert_eq!(prg, [0x01, 0x08, 4, 3, 3, 5, 5, 2, 6, 6, 7, 7, 1, 1, 1]);
    let values = [
        ("__zero_page_image", 0x0807),
        ("__zero_page_size", 2),
        ("__image_c000", 0x0809),
        ("__image_e000", 0x080B),
        ("__size_e000", 3),
        // The images take no room once they have moved.
        ("__variables", 0x0807),
        ("__variables_size", 40),
        ("__stack", 0xC000),
        ("__rc0", 0x02),
        ("__rc31", 0x21),
    ];
    for (symbol, value) in values {
        assert_eq!(linked.value(symbol), value, "{symbol}");
    }
    assert!(map.contains("$0400-$07E7   1000  static10\n"), "{map}");
}

#[test]
fn variables_and_the_stack_take_the_largest_gap() {
    let linked = Linked::of(&[
        (".text", 9),
        (".placed.2000", 0x2000),
        (".reserved.cc00", 0x800),
        (".bss", 0x3000),
    ]);
    assert!(linked.assemble().unwrap().is_some());
    assert_eq!(linked.value("__variables"), 0x4000);
    assert_eq!(linked.value("__stack"), 0xCC00);
}

#[test]
fn a_program_is_too_large_by_its_first_byte_too_many() {
    let cases: [(&str, usize, &[Section]); 3] = [
        (".bss", 0xC5F6, &[]),
        (".zp.bss", 110, &[]),
        (".rodata", 0x100, &[(".placed.090a", 1)]),
    ];
    for (section, most, others) in cases {
        let fits = |size| {
            let linked = Linked::of(&[&[(".text", 9), (section, size)], others].concat());
            linked.assemble().unwrap().is_some()
        };
        assert!(fits(most) && !fits(most + 1), "{section}");
    }
}

#[test]
fn what_is_misplaced_is_named_with_the_map() {
    let cases: [(&[Section], &str); 4] = [
        (
            &[(".placed.0400", 1)],
            "static2 at $0400 must lie above the program",
        ),
        (
            &[(".placed.fff0", 11)],
            "static2 at $FFF0 runs into the vectors",
        ),
        (
            &[(".placed.e000", 17), (".reserved.e010", 1)],
            "overlaps static3 at $E010",
        ),
        (&[(".mine", 1)], "the section `.mine` has no place"),
    ];
    for (sections, expected) in cases {
        let linked = Linked::of(&[&[(".text", 9)], sections].concat());
        let error = linked.assemble().unwrap_err().to_string();
        assert!(error.contains(expected), "{error}");
        assert!(error.contains("$0801-$0809      9  code"), "{error}");
    }
}

#[test]
fn a_section_must_name_one_address_of_its_own() {
    let error = |ir| Layout::of(ir).unwrap_err().to_string();
    let vague = error("@a = global i8 0, section \".placed.top\"");
    assert!(vague.contains("`.placed.top` of a must end in a hexadecimal address"));
    let twice = "@a = global i8 0, section \".placed.e000\"\n\
                 @b = global i8 0, section \".reserved.E000\"";
    assert_eq!(error(twice), "a and b are both at $E000");
}
