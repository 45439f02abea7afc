use c64_engine::players::{HighScores, Login};
use c64_engine::sprite::Fireworks;
use c64_engine::widget::{Choices, Menu};
use c64_engine::{Engine, State};
use capitals::{Mode, Record, Scope};

use super::{Begin, Classroom, Next, Rules};
use crate::art::{self, sound};
use crate::fireworks::{BURSTS, ROCKET};

const MENU_ROW: u8 = 20;

pub static TITLE: parlour::Title = parlour::Title {
    picture: &art::TITLE,
    tune: sound::MARCH,
    theme: art::THEME,
    notes: &[(MENU_ROW + 2, parlour::HOW_TO_PAUSE)],
    makers: &[parlour::MAKERS],
};

static CHOICES: Choices = Choices::row(MENU_ROW, &["Play", "Rules", "Scores", "Quit"]);
const PLAY: u8 = 0;
const RULES: u8 = 1;
const SCORES: u8 = 2;

pub struct Title {
    menu: Menu,
    fireworks: Fireworks,
}

impl Title {
    pub const fn new() -> Self {
        Self {
            menu: Menu::new(&CHOICES),
            fireworks: Fireworks::START,
        }
    }
}

impl State<Classroom> for Title {
    fn enter(&mut self, classroom: &mut Classroom, engine: &mut Engine) {
        (classroom.is_playing, classroom.is_racing) = (false, false);
        TITLE.show(engine);
    }

    fn draw_row(&mut self, row: u8, _: &mut Classroom, engine: &mut Engine) {
        TITLE.draw_row(row, engine);
        self.menu.draw_row(row, engine);
    }

    fn frame(&mut self, classroom: &mut Classroom, engine: &mut Engine) -> Next {
        if classroom.demo.is_due(engine) {
            engine.sprites.hide_all();
            // The questions answer themselves, so it needs no script.
            classroom.demo.start("", 1, engine);
            classroom.quiz.record = Record::BLANK;
            (classroom.mode, classroom.scope) = (Mode::Choice, Scope::Fifty);
            return Next::switch(Begin::WITH_CHART);
        }
        // First, since the beam soon reaches them.
        match engine.input.acknowledged() {
            true => engine.sprites.hide_all(),
            false => self.fireworks.animate(&ROCKET, &BURSTS, engine),
        }
        match self.menu.frame(engine) {
            None => Next::Stay,
            Some(PLAY) => Next::switch(Login::new(1..=1)),
            Some(RULES) => Next::switch(Rules::NEW),
            Some(SCORES) => Next::switch(HighScores::new()),
            Some(_) => HighScores::quit(engine),
        }
    }
}
