//! Golden screens, recordings and reports.

use std::fs::{self, File};
use std::io::BufReader;
use std::path::Path;

use c64_harness::{Player, Scenario, Video, write_html, write_junit};

use crate::steps::dart;
use crate::{assert_fails, scenario, vice};

/// The indices of a PNG that the harness wrote, and its width.
fn indices(path: &Path) -> (Vec<u8>, u32) {
    let mut reader = png::Decoder::new(BufReader::new(File::open(path).unwrap()))
        .read_info()
        .unwrap();
    let mut pixels = vec![0; reader.output_buffer_size().unwrap()];
    let width = reader.next_frame(&mut pixels).unwrap().width;
    (pixels, width)
}

#[test]
fn a_golden_screen_is_compared_by_index_and_a_difference_leaves_evidence() {
    let folder = tempfile::tempdir().unwrap();
    let (folder, golden) = (folder.path(), folder.path().join("golden/dart.png"));
    let player = Player::new(&vice()).output(folder.join("out"));
    let play = |steps: &str| player.play(&dart(), &scenario(folder, "", steps), Video::Pal);
    let still = r#"{"frames": 10}, {"golden": "dart"}"#;
    assert_fails(&play(still), "there is no golden screen");

    // The same indices under quite another palette.
    let (pixels, width) = indices(&folder.join("out/test.pal/actual.png"));
    fs::create_dir(folder.join("golden")).unwrap();
    let mut encoder = png::Encoder::new(File::create(&golden).unwrap(), width, 272);
    encoder.set_color(png::ColorType::Indexed);
    encoder.set_palette((0..48).map(|at| 255 - at).collect::<Vec<u8>>());
    encoder
        .write_header()
        .unwrap()
        .write_image_data(&pixels)
        .unwrap();
    play(still).result().unwrap();
    assert!(!folder.join("out/test.pal").exists());

    let moved = play(r#"{"frames": 10}, {"joy": "fire", "hold": 1}, {"golden": "dart"}"#);
    assert_fails(&moved, "in 42 pixels, spanning [40, 50, 25, 21]");
    let evidence = |name: &str| folder.join("out/test.pal").join(name);
    assert_eq!(indices(&evidence("expected.png")).0, pixels);
    let marked = indices(&evidence("difference.png"))
        .0
        .into_iter()
        .filter(|&it| it == 7);
    assert_eq!(marked.count(), 42);
    assert!(
        fs::read_to_string(evidence("steps.txt"))
            .unwrap()
            .contains(r#"{"joy": "fire""#)
    );

    let outcomes = [play(still), moved];
    write_junit(&outcomes, folder.join("junit.xml")).unwrap();
    let xml = fs::read_to_string(folder.join("junit.xml")).unwrap();
    assert!(
        xml.contains(r#"tests="2" skipped="0" failures="1""#) && xml.contains("{&quot;joy&quot;"),
        "{xml}"
    );
    write_html(&outcomes, folder.join("index.html")).unwrap();
    let page = fs::read_to_string(folder.join("index.html")).unwrap();
    assert_eq!(page.matches("<img").count(), 1 + 1 + 3);
}

#[test]
fn unused_goldens_are_those_that_no_scenario_names() {
    let folder = tempfile::tempdir().unwrap();
    let golden = folder.path().join("golden");
    fs::create_dir(&golden).unwrap();
    for name in ["a.png", "a.ntsc.png", "a.ntsc-old.png", "b.png"] {
        fs::write(golden.join(name), "").unwrap();
    }
    let text = r#"{"version": 1, "video": ["pal", "ntsc"], "steps": [{"repeat": 1, "steps": [{"golden": "a"}]}]}"#;
    fs::write(folder.path().join("one.json"), text).unwrap();
    let unused = Scenario::unused_goldens(folder.path()).unwrap();
    assert_eq!(
        unused,
        ["a.ntsc-old.png", "b.png"].map(|name| golden.join(name))
    );
}

#[test]
fn a_recording_lasts_as_long_as_the_run_and_ends_on_its_last_screen() {
    let folder = tempfile::tempdir().unwrap();
    let (film, last) = (
        folder.path().join("run.gif"),
        folder.path().join("last.png"),
    );
    let steps = format!(
        r#"{{"frames": 10}}, {{"record": {film:?}, "scale": 2}}, {{"joy": "fire", "hold": 30, "gap": 30}},
           {{"record": false}}, {{"screenshot": {last:?}, "scale": 2}}, {{"joy": "fire"}}"#
    );
    for (video, hundredths) in [(Video::Pal, 120), (Video::Ntsc, 100)] {
        let scenario = scenario(folder.path(), "", &steps);
        Player::new(&vice())
            .play(&dart(), &scenario, video)
            .result()
            .unwrap();
        let (expected, width) = indices(&last);
        let mut decoder = gif::DecodeOptions::new()
            .read_info(File::open(&film).unwrap())
            .unwrap();
        let (mut canvas, mut delays) = (vec![0; expected.len()], Vec::new());
        while let Some(frame) = decoder.read_next_frame().unwrap() {
            delays.push(frame.delay);
            let drawn = (0..)
                .zip(frame.buffer.iter())
                .filter(|it| Some(*it.1) != frame.transparent);
            for (at, &colour) in drawn {
                let x = u32::from(frame.left) + at % u32::from(frame.width);
                let y = u32::from(frame.top) + at / u32::from(frame.width);
                canvas[(y * width + x) as usize] = colour;
            }
        }
        assert!(canvas == expected && width == 768, "{video}");
        assert_eq!(delays.iter().sum::<u16>(), hundredths, "{video}");
        assert!(
            delays.len() > 15 && delays.iter().all(|&delay| delay >= 2),
            "{delays:?}"
        );
    }
}
