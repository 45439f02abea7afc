use c64_engine::input::Key;
use c64_engine::widget::{Choices, Menu};
use c64_engine::{Duration, Engine, State, Timer};
use capitals::Mode;

use super::{Classroom, Credits, Next, Title, Turn};
use crate::art::sound;
use crate::chart::Chart;
use crate::panel;

#[derive(Clone, Copy)]
enum Entry {
    Play(Mode),
    PlayAgain,
    MainMenu,
    HighScores,
    Credits,
    Quit,
}

static MAIN_MENU: Choices = Choices::column(
    panel::STATUS + 2,
    1,
    &[
        "Multiple choice",
        "Type the capital",
        "High scores",
        "Credits",
        "Quit to BASIC",
    ],
);
static MAIN_ENTRIES: [Entry; 5] = [
    Entry::Play(Mode::Choice),
    Entry::Play(Mode::Typed),
    Entry::HighScores,
    Entry::Credits,
    Entry::Quit,
];
static AGAIN_MENU: Choices = Choices::column(
    panel::STATUS + 2,
    2,
    &["Play again", "Main menu", "Quit to BASIC"],
);
static AGAIN_ENTRIES: [Entry; 3] = [Entry::PlayAgain, Entry::MainMenu, Entry::Quit];

/// How long each state is lit while the player decides.
const VISIT: Duration = Duration::from_millis(600);

/// The main menu or, after a quiz, the offer of another.
pub struct Lobby {
    menu: Menu,
    entries: &'static [Entry],
    visit: Timer,
    is_travelling: bool,
}

impl Lobby {
    pub fn new() -> Self {
        Self {
            menu: Menu::new(&MAIN_MENU),
            entries: &MAIN_ENTRIES,
            visit: Timer::DONE,
            is_travelling: false,
        }
    }

    /// Lights one large state after another.
    fn tour(&mut self, classroom: &mut Classroom, engine: &mut Engine) {
        let Classroom { chart, random, .. } = classroom;
        self.visit.advance();
        if self.is_travelling {
            if chart.prepare(&mut engine.screen) {
                chart.light(engine);
                (self.visit, self.is_travelling) = (engine.timer(VISIT), false);
            }
        } else if self.visit.is_done() {
            let state = capitals::State::any(|highest| random.up_to(highest));
            if !Chart::enlarges(state) {
                engine.sprites.hide_all();
                chart.turn_to(state);
                self.is_travelling = true;
            }
        }
    }
}

impl State<Classroom> for Lobby {
    fn enter(&mut self, classroom: &mut Classroom, engine: &mut Engine) {
        classroom.chart.show(engine);
        if core::mem::take(&mut classroom.has_finished) {
            (self.menu, self.entries) = (Menu::new(&AGAIN_MENU), &AGAIN_ENTRIES);
        }
        if !engine.sound.is_playing() {
            engine.sound.play(sound::MARCH);
        }
    }

    fn draw_row(&mut self, row: u8, classroom: &mut Classroom, engine: &mut Engine) {
        classroom.chart.draw_row(row, &mut engine.screen);
        if row == panel::STATUS {
            panel::status(&mut engine.screen, "The fifty capitals", "GUEST");
        }
        self.menu.draw_row(row, engine);
    }

    fn frame(&mut self, classroom: &mut Classroom, engine: &mut Engine) -> Next {
        if engine.input.pressed_key() == Some(Key::Stop) {
            return Next::switch(Title::new());
        }
        if !engine.input.confirmed() {
            self.tour(classroom, engine);
        } else {
            engine.sprites.hide_all();
        }
        let Some(entry) = self.menu.frame(engine) else {
            return Next::Stay;
        };
        let mode = match self.entries[usize::from(entry)] {
            Entry::Play(mode) => mode,
            Entry::PlayAgain => classroom.quiz.mode(),
            Entry::MainMenu => {
                *self = Self::new();
                engine.screen.redraw(panel::UNDER_STATUS);
                return Next::Stay;
            }
            Entry::HighScores => return Next::Stay,
            Entry::Credits => return Next::switch(Credits),
            Entry::Quit => return Next::Quit,
        };
        engine.sound.stop();
        classroom.random = engine.random();
        classroom.quiz.start(mode);
        Next::switch(Turn::new())
    }
}
