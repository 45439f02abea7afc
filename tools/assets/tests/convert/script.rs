//! What `build` does in a build script. The test program stands in for the script.

use std::process::Command;

use c64_assets::sprites;

use crate::art::Art;

#[test]
fn a_build_script_writes_a_module_or_fails_with_the_reason() {
    const FILES: &str = "C64_ASSETS_TEST_FILES";

    if let Ok(files) = std::env::var(FILES) {
        return files.split(',').for_each(|file| sprites(file).build());
    }
    let folder = tempfile::tempdir().unwrap();
    let path = |name| folder.path().join(name);
    std::fs::write(path("Big Hero.png"), Art::hires_sheet(1).enlarged(2).png()).unwrap();
    std::fs::write(path("bad.png"), Art::drawn(24, 21, None, &["12"]).png()).unwrap();

    let cases = [
        (
            "Big Hero.png",
            true,
            "cargo::rerun-if-changed=Big Hero.png\n",
        ),
        (
            "Big Hero.png",
            true,
            "cargo::warning=Big Hero.png: the picture was taken to be enlarged",
        ),
        (
            "Big Hero.png,Big Hero.png",
            false,
            "`big_hero` is already the name of another asset",
        ),
        ("2up.png", false, "`2up` cannot be the name of a module"),
        ("bad.png", false, "bad.clash.png"),
    ];
    for (files, succeeds, expected) in cases {
        let mut script = Command::new(std::env::current_exe().unwrap());
        script
            .args(["script::", "--nocapture"])
            .current_dir(&folder);
        let output = script
            .env(FILES, files)
            .env("OUT_DIR", folder.path())
            .output()
            .unwrap();
        let text = String::from_utf8([output.stdout, output.stderr].concat()).unwrap();
        assert!(
            output.status.success() == succeeds && text.contains(expected),
            "{files}:\n{text}"
        );
    }
    assert!(
        path("big_hero.rs").exists() && path("bad.clash.png").exists() && !path("bad.rs").exists()
    );
}
