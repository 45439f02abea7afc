//! Has the announcer recite in VICE, and cuts the recording into phrases.

use std::fs;
use std::path::Path;
use std::process::{Command, Stdio};
use std::thread::sleep;
use std::time::Duration;

use anyhow::{Context, Result, bail, ensure};
use c64_harness::Vice;

const RATE: usize = 48_000;
/// Sound is looked for in blocks of 10 ms.
const BLOCK: usize = RATE / 100;
/// Between the announcer's 2.5 s and the longest pause within a phrase.
const GAP_BLOCKS: usize = 200;
/// What is kept on each side of a phrase.
const MARGIN_BLOCKS: usize = 20;
/// A step from one sample to the next that is sound, and no drift.
const AUDIBLE: u16 = 24;
/// The clicks of starting up are over by then, and no phrase is so short.
const SHORTEST_BLOCKS: usize = 20;
const WAV_HEADER: usize = 44;

/// Writes `NN.wav` for each phrase, with its text in `NN.said`.
pub fn record(folder: &Path, chip: &str, video: &str, phrases: &[String]) -> Result<()> {
    let model = match chip {
        "6581" => "256",
        "8580" => "257",
        _ => bail!("the chip is 6581 or 8580, not {chip}"),
    };
    ensure!(
        matches!(video, "pal" | "ntsc"),
        "the video standard is pal or ntsc, not {video}"
    );
    fs::create_dir_all(folder)?;
    let scratch = tempfile::tempdir()?;
    let (program, tape) = (
        scratch.path().join("announcer.prg"),
        scratch.path().join("tape.wav"),
    );
    let built = Command::new(env!("CARGO"))
        .args("c64 build too-high-too-low --example announcer --out".split(' '))
        .arg(&program)
        .env("C64_RECITAL", phrases.join("\n"))
        .stdout(Stdio::null())
        .status()?;
    ensure!(built.success(), "cannot build the announcer");

    let samples = play(&program, &tape, model, video)?;
    let clips = cut(&samples);
    ensure!(
        clips.len() == phrases.len(),
        "heard {} phrases of {}",
        clips.len(),
        phrases.len()
    );
    let format = hound::WavSpec {
        channels: 1,
        sample_rate: RATE as u32,
        bits_per_sample: 16,
        sample_format: hound::SampleFormat::Int,
    };
    for (number, (clip, phrase)) in (1..).zip(clips.iter().zip(phrases)) {
        let path = folder.join(format!("{number:02}.wav"));
        let mut writer = hound::WavWriter::create(&path, format)?;
        clip.iter()
            .try_for_each(|&sample| writer.write_sample(sample))?;
        writer.finalize()?;
        fs::write(path.with_extension("said"), phrase)?;
    }
    let all = clips.concat();
    let energy: f64 = all.iter().map(|&sample| f64::from(sample).powi(2)).sum();
    let (seconds, level) = (
        all.len() as f64 / RATE as f64,
        (energy / all.len() as f64).sqrt(),
    );
    println!(
        "{} phrases, {seconds:.1} s, RMS {level:.0} of 32768",
        clips.len()
    );
    Ok(())
}

/// Plays in real time, as VICE records no other way, until nothing more is said.
fn play(program: &Path, tape: &Path, model: &str, video: &str) -> Result<Vec<i16>> {
    const PATIENCE: usize = 15 * RATE;
    let vice = Vice::locate()?;
    let roms = vice.roms();
    let options = format!(
        "-default -console +saveres -{video} -sidenginemodel {model} -drive8type 0 \
         +drive8truedrive -autostartprgmode 1 +autostart-delay-random +autostart-warp -seed 1 \
         -soundrate {RATE} -soundoutput 1 -sounddev wav -soundarg"
    );
    let mut emulator = Command::new(vice.emulator())
        .args(options.split_whitespace())
        .arg(tape)
        .args([
            Path::new("-kernal"),
            &roms.kernal,
            Path::new("-basic"),
            &roms.basic,
        ])
        .args([Path::new("-chargen"), &roms.chargen, program])
        .stdout(Stdio::null())
        .stderr(Stdio::null())
        .spawn()
        .context("cannot start VICE")?;
    loop {
        sleep(Duration::from_secs(5));
        if let Some(status) = emulator.try_wait()? {
            bail!("VICE ended ({status})");
        }
        // The header has no length until VICE ends.
        let bytes = fs::read(tape).unwrap_or_default();
        let (pairs, _) = bytes.get(WAV_HEADER..).unwrap_or_default().as_chunks();
        let samples: Vec<_> = pairs.iter().map(|&pair| i16::from_le_bytes(pair)).collect();
        if samples.len() > PATIENCE && !is_audible(&samples[samples.len() - PATIENCE..]) {
            emulator.kill()?;
            emulator.wait()?;
            return Ok(samples);
        }
    }
}

fn is_audible(samples: &[i16]) -> bool {
    samples
        .windows(2)
        .any(|pair| pair[0].abs_diff(pair[1]) > AUDIBLE)
}

fn cut(samples: &[i16]) -> Vec<&[i16]> {
    let blocks = samples.chunks(BLOCK).enumerate();
    let audible: Vec<_> = blocks
        .filter_map(|(at, block)| is_audible(block).then_some(at))
        .collect();
    audible
        .chunk_by(|earlier, later| later - earlier < GAP_BLOCKS)
        .filter(|blocks| blocks.len() >= SHORTEST_BLOCKS)
        .map(|blocks| {
            let first = blocks[0].saturating_sub(MARGIN_BLOCKS);
            &samples[first * BLOCK..(blocks[blocks.len() - 1] + MARGIN_BLOCKS) * BLOCK]
        })
        .collect()
}
