//! `cargo c64 asset`, as a user runs it.

use std::path::Path;
use std::process::Command;

use tempfile::TempDir;

/// A folder with the converter's test pictures in it.
struct Folder(TempDir);

impl Folder {
    fn new() -> Self {
        let folder = TempDir::new().unwrap();
        let pictures =
            Path::new(env!("CARGO_MANIFEST_DIR")).join("../assets/tests/gallery/pictures");
        for entry in pictures.read_dir().unwrap().map(Result::unwrap) {
            std::fs::copy(entry.path(), folder.path().join(entry.file_name())).unwrap();
        }
        Self(folder)
    }

    #[track_caller]
    fn run(&self, arguments: &str, status: i32, expected: &str) {
        let mut command = Command::new(env!("CARGO_BIN_EXE_cargo-c64"));
        command
            .current_dir(self.0.path())
            .arg("asset")
            .args(arguments.split(' '));
        let output = command.output().unwrap();
        let text = String::from_utf8([output.stdout, output.stderr].concat()).unwrap();
        assert!(
            output.status.code() == Some(status) && text.contains(expected),
            "{arguments}:\n{text}"
        );
    }

    fn read(&self, name: &str) -> Option<Vec<u8>> {
        std::fs::read(self.0.path().join(name)).ok()
    }
}

#[test]
fn each_kind_writes_its_raw_bytes() {
    let folder = Folder::new();
    let cases = [
        ("hires-sprites.png --as sprites", "8 hires sprites", 8 * 64),
        (
            "multicolour-sprites.png --as sprites --shared light-blue,9",
            "shared light blue and brown",
            8 * 64,
        ),
        (
            "overlaid-sprites.png --as sprites --overlay-colour Black",
            "4 frames",
            8 * 64,
        ),
        ("figures.png --as sprites --frame 40x30", "2 frames", 8 * 64),
        ("hires-bitmap.png --as bitmap", "hires bitmap", 9000),
        (
            "multicolour-bitmap.png --as bitmap",
            "background brown",
            10001,
        ),
        ("bitmap-part.png --as bitmap --part", "8 x 5 cells", 40 * 9),
        ("font.png --as font", "64 hires characters", 64 * 8),
        ("font.png --as charset", "57 hires characters", 57 * 8),
    ];
    for (arguments, summary, length) in cases {
        folder.run(&format!("{arguments} --out new/out.bin"), 0, summary);
        assert_eq!(
            folder.read("new/out.bin").unwrap().len(),
            length,
            "{arguments}"
        );
    }
}

#[test]
fn the_preview_converts_to_the_same_data() {
    let folder = Folder::new();
    let outputs = |name| {
        format!("--out {name}.bin --map {name}.map --colours {name}.colours --rust {name}.rs")
    };
    folder.run(
        &format!(
            "multicolour-charset.png --as charset --preview p.png {}",
            outputs("a")
        ),
        0,
        "wrote a.map (1000 bytes)",
    );
    folder.run(
        &format!("p.png --as charset {}", outputs("b")),
        0,
        "multicolour characters",
    );
    for kind in ["bin", "map", "colours", "rs"] {
        assert_eq!(
            folder.read(&format!("a.{kind}")).unwrap(),
            folder.read(&format!("b.{kind}")).unwrap()
        );
    }
}

#[test]
fn a_clash_is_marked_beside_the_output_which_is_left_as_it_was() {
    let folder = Folder::new();
    folder.run("hires-sprites.png --as sprites --out out/a.bin", 0, "wrote");
    let before = folder.read("out/a.bin");
    folder.run(
        "overlaid-sprites.png --as sprites --out out/a.bin",
        1,
        "use --overlay",
    );
    assert_eq!(folder.read("out/a.bin"), before);
    assert!(
        folder
            .read("out/overlaid-sprites.clash.png")
            .unwrap()
            .starts_with(b"\x89PNG")
    );
    folder.run(
        "overlaid-sprites.png --as sprites --clashes here.png",
        1,
        "marked in here.png",
    );
    folder.run(
        "overlaid-sprites.png --as sprites --dither",
        0,
        "clashed in 4 places",
    );
}

#[test]
fn mistakes_are_refused_and_the_source_is_safe() {
    let folder = Folder::new();
    let before = folder.read("font.png");
    folder.run(
        "font.png --as font --preview ./font.png",
        1,
        "is the source",
    );
    folder.run(
        "font.png --as font --out new/../font.png",
        1,
        "is the source",
    );
    folder.run("font.png --as font --out a --map ./a", 1, "two outputs");
    folder.run(
        "font.png --as font --overlay",
        1,
        "--overlay means nothing with --as font",
    );
    folder.run("font.png --as font --background mauve", 2, "light-grey");
    folder.run("font.png --as font --palette pepsi", 2, "pepto");
    folder.run(
        "hires-bitmap.png --as bitmap --colours c --out a",
        1,
        "no colour RAM",
    );
    folder.run("missing.png --as bitmap", 1, "missing.png: cannot read");
    assert_eq!((folder.read("font.png"), folder.read("a")), (before, None));
}
