//! The frame loop.

use c64_graphics::{Charset, Placed};
use c64_runtime::handover::Handover;
use c64_runtime::{Machine, VideoStandard, medium};

use crate::clock::Uptime;
use crate::disk::Files;
use crate::driver::{self, Beam, Sample};
use crate::input::Input;
use crate::players::{Lobby, Players};
use crate::scene::{Running, Stack};
use crate::screen::Screen;
use crate::sound::Player;
use crate::sprite::Sprites;
use crate::widget::{Theme, glyph};
use crate::{Colour, Duration, Game, Random, Timer, memory_map};

/// Everything that a scene works with.
pub struct Engine {
    /// The picture and the text.
    pub screen: Screen,
    /// The eight sprites.
    pub sprites: Sprites,
    /// The keyboard, the joystick and the mouse, as they were just before this frame.
    pub input: Input,
    /// Music and effects. The engine ticks it.
    pub sound: Player,
    /// The colours and sounds of widgets.
    pub theme: Theme,
    /// Who is playing, and the high scores.
    pub players: Players,
    pub(crate) lobby: Lobby,
    pub(crate) files: Files,
    pub(crate) handover: Handover,
    pub(crate) uptime: Uptime,
    pub(crate) standard: VideoStandard,
    /// The curtain does not wait for the beam until it opens.
    pub(crate) is_hurrying: bool,
    frames: u16,
    entropy: Random,
}

impl Engine {
    pub(crate) const fn new() -> Self {
        Self {
            screen: Screen::new(),
            sprites: Sprites::new(),
            input: Input::new(),
            sound: Player::new(),
            theme: Theme::PLAIN,
            players: Players::new(),
            lobby: Lobby::new(),
            files: Files::new(),
            // SAFETY: only `run` makes and lends out an `Engine`.
            handover: unsafe { Handover::new() },
            uptime: Uptime::ZERO,
            standard: VideoStandard::Pal,
            is_hurrying: false,
            frames: 0,
            entropy: Random::new(0),
        }
    }

    /// A timer that takes `duration` on this machine.
    #[inline]
    pub fn timer(&self, duration: Duration) -> Timer {
        Timer::new(duration, self.standard)
    }

    /// Has the screen that has just been asked for come as soon as it can. Its curtain snaps shut
    /// and its rows are drawn without waiting for the beam, and then it opens as usual. A game's
    /// first screen is hurried by itself on a release's disk or cartridge.
    pub fn hurry(&mut self) {
        self.is_hurrying = true;
    }

    /// A new random source, seeded from every press so far and the frame in which it came.
    ///
    /// No count of cycles goes in, so the same play gives the same numbers under any compiler.
    pub fn random(&mut self) -> Random {
        // This frame's press is otherwise left until the drawing is done.
        self.stir_in_press();
        self.entropy.split()
    }

    fn stir_in_press(&mut self) {
        if let Some(press) = self.input.fingerprint() {
            self.entropy.stir(press);
            for byte in self.frames.to_le_bytes() {
                self.entropy.stir(byte);
            }
        }
    }

    pub(crate) fn count_frame(&mut self) {
        self.frames = self.frames.wrapping_add(1);
    }

    /// One frame's work.
    pub(crate) fn step<G: Game>(
        &mut self,
        sample: &Sample,
        stack: &mut Stack<G>,
        game: &mut G,
    ) -> Running {
        self.count_frame();
        self.input.update(sample, self.standard);
        if G::HELD_FIRE_STOPS {
            self.input.time_fire();
        }
        if G::HAS_MOUSE {
            self.input.follow_buttons(sample);
            let mouse = &self.input.mouse;
            if mouse.has_changed {
                (self.sprites).move_pointer(mouse.is_found.then_some(mouse.place));
            }
        }
        let running = stack.frame(game, self);
        self.stir_in_press();
        self.tick_sound();
        running
    }

    /// Out of line, so that a profile tells the sound from the wait for the next frame.
    fn tick_sound(&mut self) {
        if !self.is_hurrying {
            self.sound.tick();
        }
    }
}

/// Plays `game` from the scene `first` until it quits, to BASIC or to the menu that started it.
///
/// `font` has its glyphs at their ASCII codes, and a blank one at code 0.
pub fn run<G: Game, const GLYPHS: usize>(
    mut machine: Machine,
    _font: &'static Placed<Charset<GLYPHS>, { memory_map::FONT }>,
    game: &mut G,
    first: impl Into<G::Scene>,
) -> ! {
    let standard = machine.video_standard();
    if driver::parts::has_parts() && medium::shown_picture() != 0 {
        driver::keep_colours_backstage();
    }
    Beam::start(&mut machine);
    driver::set_up_switches();
    driver::fill_blank_glyphs(glyph::FIRST, glyph::ORNAMENTS);
    driver::run_with_engine(
        &mut machine,
        #[inline(always)]
        |engine| {
            engine.standard = standard;
            engine.sound.reset(standard);
            engine.is_hurrying = medium::is_release();
            let mut stack = Stack::new(first.into());
            if G::HAS_MOUSE {
                engine.sprites.share_colours([Colour::Black, Colour::White]);
            }
            loop {
                let read_mouse = || {
                    if G::HAS_MOUSE {
                        engine.input.mouse.track(driver::read_paddles());
                    }
                };
                let sample = match engine.is_hurrying {
                    true => {
                        Beam::forgive();
                        Beam::sample()
                    }
                    false => Beam::begin_frame(|| game.idle(), read_mouse),
                };
                let running = engine.step(&sample, &mut stack, game);
                let overrun = Beam::end_frame();
                if !engine.screen.is_hidden() {
                    engine.is_hurrying = false;
                    // Whatever has been drawn has taken its place.
                    medium::forget_shown_picture();
                }
                for _ in 0..=overrun {
                    engine.uptime.add_frame(standard);
                }
                if running == Running::No {
                    break;
                }
                if driver::parts::has_parts() {
                    engine.fetch_what_is_due(stack.part());
                }
            }
        },
    );
    machine.quit()
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::input::Key;
    use crate::input::tests::keys;
    use crate::{Next, State};

    struct Idle;

    impl Game for Idle {
        type Scene = Idle;
        type Message = ();
    }

    impl State<Idle> for Idle {
        fn frame(&mut self, _: &mut Idle, _: &mut Engine) -> Next<Idle> {
            Next::Stay
        }
    }

    fn numbers_after(wait: u16, key: Key, linger: u16) -> [u8; 4] {
        let mut engine = Engine::new();
        let mut stack = Stack::new(Idle);
        for frame in 0..=wait + linger {
            let sample = keys(if frame == wait { vec![key] } else { vec![] });
            engine.step(&sample, &mut stack, &mut Idle);
        }
        let mut random = engine.random();
        [(); 4].map(|()| random.byte())
    }

    #[test]
    fn the_seed_depends_on_each_press_and_its_frame_and_on_nothing_else() {
        let mut seen = std::collections::HashSet::new();
        for wait in 0..600 {
            for key in [Key::Space, Key::Return] {
                assert!(seen.insert(numbers_after(wait, key, 0)));
            }
        }
        assert_eq!(
            numbers_after(70, Key::Space, 1),
            numbers_after(70, Key::Space, 9)
        );
    }

    #[test]
    fn the_press_that_a_scene_is_answering_counts() {
        let numbers_at = |key| {
            let mut engine = Engine::new();
            engine.input.update(&keys(vec![]), engine.standard);
            engine.input.update(&keys(vec![key]), engine.standard);
            let mut random = engine.random();
            [(); 4].map(|()| random.byte())
        };
        assert_ne!(numbers_at(Key::Space), numbers_at(Key::Return));
    }
}
