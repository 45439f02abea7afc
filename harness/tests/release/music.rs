//! A title's music, as the SID is told to play it.

use c64_test::{Error, Machine, Setup, Sid, Vice, Video};

use crate::games::Description;

const SECONDS: f64 = 3.0;
/// NTSC sits out a frame now and then, so a note may be that much off.
const MOST_SECONDS_OFF: f64 = 0.03;
/// A PAL tune on NTSC would be 3.8% sharp.
const MOST_PITCH_OFF: f64 = 0.005;

const VOICE_REGISTERS: usize = 7;
const CONTROL: usize = 4;
const FILTERED_VOICES: usize = 0x17;
const VOLUME: usize = 0x18;

#[derive(Debug)]
struct Note {
    voice: usize,
    seconds: f64,
    hertz: f64,
}

/// The notes of the first seconds. None may use what differs between a 6581 and an 8580.
fn listen(game: &Description, video: Video, sid: Sid) -> Result<Vec<Note>, Error> {
    let setup = Setup::default().video(video).sid(sid).log_sid(true);
    let mut c64 = Machine::start(&Vice::locate()?, &game.prg()?, &setup)?;
    let second = f64::from(video.cycles_per_second());
    c64.wait_text(game.title, 500)?;
    c64.frames((SECONDS * second) as u32 / video.cycles_per_frame() + 10)?;

    let (mut registers, mut notes, mut first) = ([0u8; 0x19], Vec::new(), None);
    for write in c64.sid_writes() {
        let register = usize::from(write.register);
        let before = std::mem::replace(&mut registers[register], write.value);
        let voice = register / VOICE_REGISTERS;
        if voice < 3 && register % VOICE_REGISTERS == CONTROL && write.value & !before & 1 != 0 {
            assert_eq!((write.value >> 4).count_ones(), 1, "one waveform");
            assert_eq!((registers[FILTERED_VOICES], registers[VOLUME]), (0, 15));
            let own = &registers[voice * VOICE_REGISTERS..];
            notes.push(Note {
                voice,
                seconds: (write.cycle - *first.get_or_insert(write.cycle)) as f64 / second,
                hertz: f64::from(u16::from_le_bytes([own[0], own[1]])) * second
                    / f64::from(1 << 24),
            });
        }
    }
    Ok(notes)
}

pub fn keeps_time_and_pitch(game: &Description) -> Result<(), Error> {
    let mut expected = listen(game, Video::Pal, Sid::Mos6581)?;
    expected.retain(|note| note.seconds < SECONDS);
    assert!(expected.len() > 6, "the title has music");
    for video in [Video::Ntsc, Video::NtscOld] {
        let heard = listen(game, video, Sid::Mos8580)?;
        assert!(heard.len() >= expected.len());
        for (heard, expected) in heard.iter().zip(&expected) {
            assert!(
                heard.voice == expected.voice
                    && (heard.seconds - expected.seconds).abs() < MOST_SECONDS_OFF
                    && (heard.hertz / expected.hertz - 1.0).abs() < MOST_PITCH_OFF,
                "{video} has {heard:?} for {expected:?}"
            );
        }
    }
    Ok(())
}
