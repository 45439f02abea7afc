//! Seconds of real time.

use c64_runtime::VideoStandard;

use crate::Engine;

/// The time since the engine started, in 65,536ths of a second.
#[derive(Clone, Copy)]
pub(crate) struct Uptime {
    time: u32,
    odd: bool,
}

impl Uptime {
    pub const ZERO: Self = Self {
        time: 0,
        odd: false,
    };

    pub fn add_frame(&mut self, standard: VideoStandard) {
        // A frame is 1307.46, 1095.45 or 1074.49 of these, so every other one counts one more.
        let frame: u16 = match standard {
            VideoStandard::Ntsc => 1095,
            VideoStandard::OldNtsc => 1074,
            _ => 1307,
        };
        self.odd = !self.odd;
        self.time = (self.time).wrapping_add(u32::from(frame + u16::from(self.odd)));
    }
}

/// A stopwatch that keeps real time on PAL, NTSC and old NTSC, for up to 18 hours.
///
/// It runs on behind the curtain and through frames that are lost to slow work, but never while
/// the disk is in use.
///
/// ```
/// use c64_engine::{Clock, Colour, Engine, screen::Number};
///
/// fn frame(clock: &mut Clock, engine: &mut Engine) {
///     if engine.input.confirmed() && !clock.is_running() {
///         clock.start(engine);
///     }
///     if clock.update(engine) {
///         engine.screen.pen(0, 24, Colour::White).value(Number::new(clock.seconds()));
///     }
/// }
/// ```
#[derive(Clone, Copy, Debug, Default)]
pub struct Clock {
    /// While it is stopped, the time on it. While it runs, the uptime at which it showed 0.
    mark: u32,
    seconds: u16,
    running: bool,
}

impl Clock {
    /// Stopped, at 0.
    pub const fn new() -> Self {
        Self::at(0)
    }

    /// Stopped, with some time already on it.
    pub const fn at(seconds: u16) -> Self {
        Self {
            mark: (seconds as u32) << 16,
            seconds,
            running: false,
        }
    }

    /// Lets it run on from where it stands.
    pub fn start(&mut self, engine: &Engine) {
        self.set_running(true, engine);
    }

    /// Stops it, and keeps the part of a second that has gone.
    pub fn stop(&mut self, engine: &Engine) {
        self.set_running(false, engine);
    }

    /// Whether it has been started and not stopped.
    pub fn is_running(&self) -> bool {
        self.running
    }

    /// Brings [`seconds`](Self::seconds) up to date, and returns whether that changed it.
    pub fn update(&mut self, engine: &Engine) -> bool {
        let time = match self.running {
            true => engine.uptime.time.wrapping_sub(self.mark),
            false => self.mark,
        };
        let seconds = (time >> 16) as u16;
        core::mem::replace(&mut self.seconds, seconds) != seconds
    }

    /// The whole seconds for which it had run at the last [`update`](Self::update).
    pub fn seconds(&self) -> u16 {
        self.seconds
    }

    fn set_running(&mut self, running: bool, engine: &Engine) {
        if core::mem::replace(&mut self.running, running) != running {
            self.mark = engine.uptime.time.wrapping_sub(self.mark);
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Each standard's cycles in a second and in a frame.
    const MACHINES: [(VideoStandard, u32, u32); 3] = [
        (VideoStandard::Pal, 985_248, 312 * 63),
        (VideoStandard::Ntsc, 1_022_727, 263 * 65),
        (VideoStandard::OldNtsc, 1_022_727, 262 * 64),
    ];

    #[test]
    fn ten_minutes_are_right_to_a_twentieth_of_a_second() {
        for (standard, second, frame) in MACHINES {
            let (mut engine, mut clock, mut frames) = (Engine::new(), Clock::new(), 0);
            clock.start(&engine);
            while clock.seconds() < 600 {
                engine.uptime.add_frame(standard);
                clock.update(&engine);
                frames += 1;
            }
            let taken = f64::from(frames * frame) / f64::from(second);
            assert!((taken - 600.0).abs() < 0.05, "{standard:?}: {taken}");
        }
    }

    #[test]
    fn stopping_loses_no_part_of_a_second() {
        let (mut engine, mut clock, mut changes) = (Engine::new(), Clock::at(5), 0);
        for frame in 0..1010 {
            match frame % 20 < 10 {
                true => clock.start(&engine),
                false => clock.stop(&engine),
            }
            engine.uptime.add_frame(VideoStandard::Pal);
            changes += u8::from(clock.update(&engine));
        }
        assert_eq!((clock.seconds(), changes), (15, 10));
    }
}
