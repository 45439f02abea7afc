//! Text in, SID registers out.

extern crate std;

use super::sid::{GATE, PerVoice, Sid, Voice};
use super::{Effect, Player, Tune};
use c64_assets::music::Bank;
use c64_runtime::VideoStandard::{self, Ntsc, OldNtsc, Pal};
use std::{format, vec::Vec};

const SOUNDS: &str = "music 1
instrument plain
  envelope 1 2 3 4
  saw +0
instrument lush
  width 50 sweep 100
  vibrato 2 10
  pulse +0
instrument drum
  noise c7 1
  pulse a3 2
  triangle a2
effect beep
  voice 1
  triangle a5 3
effect alarm
  voice 1
  priority 2
  pulse a6 4
  pulse a5 20 slide 2 off
";

#[derive(Clone, Copy, Default, Debug, PartialEq)]
struct Registers {
    frequency: u16,
    width: u16,
    control: u8,
    envelope: [u8; 2],
}

impl Registers {
    fn gate(self) -> bool {
        self.control & GATE != 0
    }

    /// How far it is above A4 on a PAL machine.
    fn cents(self) -> f64 {
        1200.0 * (f64::from(self.frequency) * 985_248.0 / 16_777_216.0 / 440.0).log2()
    }

    fn semitones(self) -> i32 {
        (self.cents() / 100.0).round() as i32
    }
}

/// Records the writes, and fails on any note that could start late on a real SID.
struct Recorder {
    voices: PerVoice<Registers>,
    frames_damped: PerVoice<u32>,
}

impl Sid for Recorder {
    fn set_oscillator(&mut self, voice: Voice, frequency: u16, width: u16) {
        self.voices[voice].frequency = frequency;
        self.voices[voice].width = width;
    }

    fn set_control(&mut self, voice: Voice, control: u8) {
        let registers = &mut self.voices[voice];
        if control & GATE != 0 && !registers.gate() {
            assert_eq!(registers.envelope, [0, 0]);
            assert!(self.frames_damped[voice] >= 2);
        }
        registers.control = control;
    }

    fn set_envelope(&mut self, voice: Voice, attack_decay: u8, sustain_release: u8) {
        self.voices[voice].envelope = [attack_decay, sustain_release];
    }
}

struct Rig {
    bank: &'static Bank,
    player: Player,
    sid: Recorder,
}

impl Rig {
    /// A settled player with a tune `test` of four slots to the bar and ten ticks to the slot.
    fn new(standard: VideoStandard, order: &str, sections: &str) -> Self {
        let text = format!("{SOUNDS}tune test\nspeed 10\nbar 4\n{order}\nsection a\n{sections}");
        let bank = Bank::parse(&text, "test.music").unwrap();
        let mut rig = Self {
            bank: std::boxed::Box::leak(bank.into()),
            player: Player::new(),
            sid: Recorder {
                voices: PerVoice(Default::default()),
                frames_damped: PerVoice([0; 3]),
            },
        };
        rig.player.reset_on(&mut rig.sid, standard);
        rig.run(4);
        rig
    }

    fn playing(score: &str) -> Self {
        let mut rig = Self::new(Pal, "play a", score);
        rig.play();
        rig
    }

    fn idle() -> Self {
        Self::new(Pal, "play a", "1: . . . .")
    }

    fn play(&mut self) {
        let offset = self.bank.offset("test").unwrap();
        self.player.play(Tune::in_bank(self.bank.bytes(), offset));
    }

    fn effect(&mut self, name: &str) {
        let offset = self.bank.offset(name).unwrap();
        self.player
            .effect(Effect::in_bank(self.bank.bytes(), offset));
    }

    fn frame(&mut self) -> [Registers; 3] {
        self.player.tick_on(&mut self.sid);
        for (registers, frames) in self.sid.voices.0.iter().zip(&mut self.sid.frames_damped.0) {
            let damped = !registers.gate() && registers.envelope == [0, 0];
            *frames = if damped { *frames + 1 } else { 0 };
        }
        self.sid.voices.0
    }

    /// The first voice, frame by frame.
    fn run(&mut self, frames: usize) -> Vec<Registers> {
        (0..frames).map(|_| self.frame()[0]).collect()
    }
}

/// The frame and the pitch of each note's start.
fn onsets(frames: &[Registers]) -> Vec<(usize, i32)> {
    let starts = |&frame: &usize| frames[frame].gate() && (frame == 0 || !frames[frame - 1].gate());
    let onset = |frame: usize| (frame, frames[frame].semitones());
    (0..frames.len()).filter(starts).map(onset).collect()
}

#[test]
fn notes_holds_and_rests_keep_time_across_bars() {
    let mut rig = Rig::playing("1: @plain a4 a4 . c5 | - - bb3 -");
    let frames = rig.run(80);
    assert_eq!(onsets(&frames), [(2, 0), (12, 0), (32, 3), (62, -11)]);
    assert!(frames[19].gate() && !frames[20].gate() && frames[59].gate());
    assert_eq!(
        frames[25].envelope,
        [0x12, 0x34],
        "a rest lets the note ring"
    );
    assert!(rig.player.is_playing());
    assert!(!rig.run(1)[0].gate() && !rig.player.is_playing());
}

#[test]
fn voices_play_their_own_parts_together() {
    let mut rig = Rig::playing("1: @plain a4 - - -\n2: @plain e4 - - -\n3: @plain a2 - - -");
    assert!(!rig.run(2)[1].gate());
    let voices = rig.frame();
    assert_eq!(voices.map(Registers::gate), [true; 3]);
    assert_eq!(voices.map(Registers::semitones), [0, -5, -24]);
}

#[test]
fn a_loop_leaves_out_the_introduction() {
    let sections = "1: @plain a4 - - -\nsection b\n1: @plain b4 - - -";
    let mut rig = Rig::new(Pal, "play a\nloop b", sections);
    rig.play();
    assert_eq!(onsets(&rig.run(160)), [(2, 0), (42, 2), (82, 2), (122, 2)]);
}

#[test]
fn pitch_and_tempo_are_the_same_on_every_machine() {
    let machines = [
        (Pal, 985_248.0, 312.0 * 63.0),
        (Ntsc, 1_022_727.0, 263.0 * 65.0),
        (OldNtsc, 1_022_727.0, 262.0 * 64.0),
    ];
    for (standard, clock, frame_cycles) in machines {
        let mut rig = Rig::new(standard, "loop a", "1: @plain a1 a4 a7 a#7");
        rig.play();
        let frames = rig.run(15_000);
        let notes = onsets(&frames);
        let seconds = (notes[1000].0 - notes[0].0) as f64 * frame_cycles / clock;
        assert!((seconds - 199.503).abs() < 0.02, "{seconds} s");
        for (&(frame, _), expected) in notes.iter().zip([55.0, 440.0, 3520.0, 3729.31]) {
            let hertz = f64::from(frames[frame].frequency) * clock / 16_777_216.0;
            assert!((hertz - expected).abs() < 0.04, "{hertz} Hz");
        }
    }
}

#[test]
fn a_drum_walks_its_steps_and_stays_on_the_last() {
    let frames = Rig::playing("1: drum - - -").run(40);
    let sound = [2, 3, 4, 5, 39].map(|frame| (frames[frame].control, frames[frame].semitones()));
    assert_eq!(
        sound,
        [
            (0x81, 27),
            (0x41, -12),
            (0x41, -12),
            (0x11, -24),
            (0x11, -24)
        ]
    );
}

#[test]
fn a_chord_is_an_arpeggio() {
    let frames = Rig::playing("1: @plain a4+c5+e4 - - -").run(9);
    let pitches: Vec<i32> = frames[2..].iter().map(|frame| frame.semitones()).collect();
    assert_eq!(pitches, [0, 3, -5, 0, 3, -5, 0]);
}

#[test]
fn a_slide_arrives_exactly_without_a_new_attack() {
    let frames = Rig::playing("1: @plain a4 ~a5 - ~a4 | - - - -").run(80);
    assert_eq!(onsets(&frames), [(2, 0)]);
    assert!(frames[9..16].is_sorted_by(|a, b| a.frequency < b.frequency));
    assert!(frames[29..36].is_sorted_by(|a, b| a.frequency > b.frequency));
    assert!((frames[29].cents() - 1200.0).abs() < 0.2);
    assert_eq!(frames[79].frequency, frames[2].frequency);
}

#[test]
fn vibrato_waits_and_then_circles_the_note() {
    let frames = Rig::playing("1: @lush a4 - - -").run(40);
    let cents: Vec<i32> = frames
        .iter()
        .map(|frame| frame.cents().round() as i32)
        .collect();
    assert_eq!(cents[2..12], [0; 10]);
    assert_eq!(cents[12..20], [13, 27, 13, 0, -13, -27, -13, 0]);
    assert_eq!(cents[12..20], cents[28..36]);
}

#[test]
fn a_sweep_turns_round_before_the_pulse_vanishes() {
    let frames = Rig::playing("1: @lush a4 - - - | - - - - | - - - -").run(120);
    let widths = frames[2..].iter().map(|frame| frame.width);
    assert_eq!(
        (widths.clone().min(), widths.max()),
        (Some(448), Some(3648))
    );
}

#[test]
fn an_effect_on_a_free_voice_sounds_at_once_and_ends() {
    let mut rig = Rig::idle();
    rig.effect("beep");
    let frames = rig.run(10);
    assert_eq!(onsets(&frames), [(0, 12)]);
    assert!(!frames[4].gate());
}

#[test]
fn an_effect_borrows_a_voice_and_the_tune_keeps_its_place() {
    let mut rig = Rig::playing("1: @plain a4 b4 c5 d5 | e5 - - -");
    rig.run(5);
    rig.effect("alarm");
    assert_eq!(onsets(&rig.run(75)), [(2, 24), (37, 7)]);
}

#[test]
fn an_effect_gives_way_only_to_its_equals_and_betters() {
    for (first, second, expected) in [
        ("alarm", "beep", [(0, 24)].as_slice()),
        ("beep", "alarm", &[(0, 12), (3, 24)]),
        ("beep", "beep", &[(0, 12), (3, 12)]),
    ] {
        let mut rig = Rig::idle();
        rig.effect(first);
        let mut frames = rig.run(1);
        rig.effect(second);
        frames.extend(rig.run(40));
        assert_eq!(onsets(&frames), expected);
    }
}

#[test]
fn an_effect_asked_for_on_every_frame_still_sounds() {
    let mut rig = Rig::idle();
    let mut frames = Vec::new();
    for _ in 0..7 {
        rig.effect("beep");
        frames.extend(rig.run(1));
    }
    assert_eq!(onsets(&frames), [(0, 12), (3, 12), (6, 12)]);
}

#[test]
fn stop_spares_effects_and_reset_does_not() {
    let mut rig = Rig::playing("2: @plain a4 - - -");
    rig.run(5);
    rig.effect("alarm");
    rig.player.stop();
    rig.run(2);
    assert_eq!(rig.frame().map(Registers::gate), [true, false, false]);
    rig.player.reset_on(&mut rig.sid, Pal);
    assert!(!rig.sid.voices.0[0].gate());
    assert_eq!(onsets(&rig.run(50)), []);
}

/// The recorder does the checking of each note.
#[test]
fn notes_start_cleanly_whenever_a_game_interrupts() {
    for standard in [Pal, Ntsc, OldNtsc] {
        let mut rig = Rig::new(
            standard,
            "loop a",
            "1: @lush a4 drum ~c5 . | c4+e4 - ~d4 drum",
        );
        let mut random = 1_u32;
        let mut frames = Vec::new();
        for _ in 0..20_000 {
            random = random.wrapping_mul(1_664_525).wrapping_add(1_013_904_223);
            match random >> 26 {
                0 => rig.play(),
                1 => rig.player.stop(),
                2 => rig.effect("alarm"),
                3 | 4 => rig.effect("beep"),
                _ => frames.extend(rig.run(1)),
            }
        }
        assert!(onsets(&frames).len() > 500);
    }
}
