use c64_engine::compilation::has_menu;
use c64_engine::input::Key;
use c64_engine::players::{HighScores, Login};
use c64_engine::{Duration, Engine, State, Timer};
use capitals::Mode;

use super::title::TITLE;
use super::{Classroom, Credits, Next, Title, Turn};
use crate::art::sound;
use crate::chart::Chart;
use crate::panel;

#[derive(Clone, Copy)]
enum Action {
    Play(Mode),
    SameMode,
    OtherMode,
    MainMenu,
    HighScores,
    Login,
    Credits,
    Quit,
}

struct Menu {
    headline: &'static str,
    entries: &'static [&'static str],
    actions: &'static [Action],
}

static MAIN: Menu = Menu {
    headline: "",
    entries: &[
        "Multiple choice",
        "Type the capital",
        "High scores",
        "Change player",
        "Credits",
        "Quit to BASIC",
    ],
    actions: &[
        Action::Play(Mode::Choice),
        Action::Play(Mode::Typed),
        Action::HighScores,
        Action::Login,
        Action::Credits,
        Action::Quit,
    ],
};
static AFTER_A_QUIZ: Menu = Menu {
    headline: "Another go?",
    entries: &["Play again", "The other mode", "Main menu", "Quit to BASIC"],
    actions: &[
        Action::SameMode,
        Action::OtherMode,
        Action::MainMenu,
        Action::Quit,
    ],
};

/// How long each state is lit while the player decides.
const VISIT: Duration = Duration::from_millis(600);

/// The main menu or, after a quiz, the offer of another.
pub struct Lobby {
    menu: &'static Menu,
    visit: Timer,
    is_travelling: bool,
}

impl Lobby {
    pub const fn new() -> Self {
        Self {
            menu: &MAIN,
            visit: Timer::DONE,
            is_travelling: false,
        }
    }

    fn offer(&mut self, menu: &'static Menu, classroom: &mut Classroom) {
        self.menu = menu;
        classroom.choices.offer(menu.entries);
        if has_menu() {
            classroom.choices.rename_last("Other games");
        }
    }

    /// Lights one large state after another.
    fn tour(&mut self, classroom: &mut Classroom, engine: &mut Engine) {
        let Classroom { chart, random, .. } = classroom;
        self.visit.advance();
        if self.is_travelling && chart.is_ready() {
            chart.light(engine);
            (self.visit, self.is_travelling) = (engine.timer(VISIT), false);
        } else if self.is_travelling {
            chart.prepare(&mut engine.screen);
        } else if self.visit.is_done() {
            engine.sprites.hide_all();
            let state = capitals::State::any(|highest| random.up_to(highest));
            if !Chart::enlarges(state) {
                chart.turn_to(state);
                self.is_travelling = true;
            }
        }
    }
}

impl State<Classroom> for Lobby {
    fn enter(&mut self, classroom: &mut Classroom, engine: &mut Engine) {
        Chart::show(&mut engine.screen);
        let has_finished = core::mem::take(&mut classroom.has_finished);
        self.offer(if has_finished { &AFTER_A_QUIZ } else { &MAIN }, classroom);
        TITLE.play_tune(engine);
    }

    fn draw_row(&mut self, row: u8, classroom: &mut Classroom, engine: &mut Engine) {
        let screen = &mut engine.screen;
        classroom.chart.draw_row(row, screen);
        if row == panel::STATUS {
            let player = engine.players.seated().first();
            panel::status(
                screen,
                "The fifty capitals",
                player.map_or("", |it| it.name()),
            );
        }
        screen.headline(row, panel::QUESTION, self.menu.headline, panel::GOLD);
        classroom.choices.draw_row(row, screen);
    }

    fn frame(&mut self, classroom: &mut Classroom, engine: &mut Engine) -> Next {
        if engine.input.pressed_key() == Some(Key::Stop) {
            return Next::switch(Title::new());
        }
        let Some(place) = classroom.choices.frame(engine) else {
            // The tour draws at the top of the screen, and would come too late after the menu.
            if engine.input.direction().is_none() {
                self.tour(classroom, engine);
            }
            return Next::Stay;
        };
        engine.sprites.hide_all();
        engine.sound.effect(sound::ACCEPT);
        let mode = match (self.menu.actions[usize::from(place)], classroom.quiz.mode()) {
            (Action::Play(mode), _) | (Action::SameMode, mode) => mode,
            (Action::OtherMode, Mode::Choice) => Mode::Typed,
            (Action::OtherMode, Mode::Typed) => Mode::Choice,
            (Action::MainMenu, _) => {
                self.offer(&MAIN, classroom);
                engine.screen.redraw(panel::UNDER_STATUS);
                return Next::Stay;
            }
            (Action::HighScores, _) => return Next::switch(HighScores::new()),
            (Action::Login, _) => return Next::switch(Login::new(1..=1)),
            (Action::Credits, _) => return Next::switch(Credits::NEW),
            (Action::Quit, _) => return HighScores::quit(engine),
        };
        engine.sound.stop();
        classroom.random = engine.random();
        classroom.quiz.start(mode);
        Next::switch(Turn::new())
    }
}
