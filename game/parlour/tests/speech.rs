//! The voice's pitch and pace, in VICE. The announcer's scenarios have the rest.

use c64_harness::{Machine, Program, Setup, Vice, Video};
use c64_toolchain::Build;

const FIRST_FREQUENCY: u8 = 1;
const FIRST_CONTROL: u8 = 4;
const GATED_TRIANGLE: u8 = 0x11;

/// Of the announcer's greeting.
#[derive(Debug)]
struct Measures {
    seconds: f64,
    /// The mean over the last 30 pulses, which are all voiced.
    pitch: f64,
    highest_formant: f64,
}

fn measure(program: &Program, video: Video) -> Measures {
    let vice = Vice::locate().unwrap_or_else(|missing| panic!("{missing}"));
    let setup = Setup::default().video(video).log_sid(true);
    let mut machine = Machine::start(&vice, program, &setup).unwrap();
    machine.wait_text("Finished", 400).unwrap();
    let writes_to =
        |register| (machine.sid_writes().iter()).filter(move |it| it.register == register);
    let clock = f64::from(video.cycles_per_second());
    let gates = writes_to(FIRST_CONTROL).filter(|it| it.value == GATED_TRIANGLE);
    let times: Vec<_> = gates.map(|it| it.cycle as f64 / clock).collect();
    let last = times.len() - 1;
    let highest = writes_to(FIRST_FREQUENCY).map(|it| it.value).max().unwrap();
    Measures {
        seconds: times[last] - times[0],
        pitch: 30.0 / (times[last] - times[last - 30]),
        highest_formant: f64::from(highest) * clock / 65536.0,
    }
}

#[test]
fn pitch_and_pace_are_the_same_on_pal_and_ntsc() {
    let build = Build::package("too-high-too-low").example("announcer");
    let built = build.program().unwrap_or_else(|error| panic!("{error}"));
    let program = Program::from_prg(built.prg).unwrap();
    let [pal, ntsc] = [Video::Pal, Video::Ntsc].map(|video| measure(&program, video));
    println!("PAL {pal:?}\nNTSC {ntsc:?}");
    // The clocks differ by 3.8%.
    let agree = |first: f64, second: f64| (first / second - 1.0).abs() < 0.015;
    assert!((80.0..150.0).contains(&pal.pitch));
    assert!(agree(pal.pitch, ntsc.pitch));
    assert!(agree(pal.seconds, ntsc.seconds));
    assert!(agree(pal.highest_formant, ntsc.highest_formant));
}
