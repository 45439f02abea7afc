use core::ops::Range;

use c64_engine::screen::ROWS;
use c64_engine::sprite::Fireworks;
use c64_engine::widget::{Choices, Menu};
use c64_engine::{Engine, State};

use super::{Fetch, HighScores, Login, Next, Rules};
use crate::art::{self, sound};
use crate::studio::Studio;
use crate::studio::fireworks::{ROUND_THE_LOGO, SMALL};

/// The rows under the title's picture.
pub const TEXT_ROWS: Range<u8> = art::title::ROWS as u8 + 1..ROWS;
const MENU_ROW: u8 = TEXT_ROWS.start;

pub static TITLE: parlour::Title = parlour::Title {
    picture: &art::TITLE,
    tune: sound::TITLE,
    theme: art::THEME,
    notes: &[
        (MENU_ROW + 2, "Play by joystick 2, keys or mouse"),
        (MENU_ROW + 4, parlour::HOW_TO_PAUSE),
    ],
    makers: &[parlour::MAKERS],
};

static CHOICES: Choices = Choices::row(MENU_ROW, &["Play", "Rules", "Scores", "Quit"]);
const PLAY: u8 = 0;
const RULES: u8 = 1;
const SCORES: u8 = 2;

pub struct Title {
    menu: Menu,
    fireworks: Fireworks,
    needs_picture: bool,
}

impl Title {
    /// With its picture and its tune.
    pub const fn first() -> Self {
        Self {
            menu: Menu::new(&CHOICES),
            fireworks: Fireworks::START,
            needs_picture: true,
        }
    }

    /// Under the picture that the choice of deck has left.
    pub const fn again() -> Self {
        Self {
            needs_picture: false,
            ..Self::first()
        }
    }
}

impl State<Studio> for Title {
    fn enter(&mut self, studio: &mut Studio, engine: &mut Engine) {
        studio.is_playing = false;
        engine.sprites.share_colours(art::BADGE_COLOURS);
        match self.needs_picture {
            true => TITLE.show(engine),
            false => engine.screen.redraw(TEXT_ROWS),
        }
    }

    fn draw_row(&mut self, row: u8, _: &mut Studio, engine: &mut Engine) {
        TITLE.draw_row(row, engine);
        self.menu.draw_row(row, engine);
    }

    fn frame(&mut self, studio: &mut Studio, engine: &mut Engine) -> Next {
        if studio.demo.is_due(engine) {
            studio.demo.start("", 1, engine);
            studio.choice = higher_lower::MIXED;
            return Fetch::or_lay(studio);
        }
        // First, since the beam soon reaches them.
        match engine.input.acknowledged() {
            true => engine.sprites.hide_all(),
            false => self.fireworks.animate(&SMALL, &ROUND_THE_LOGO, engine),
        }
        match self.menu.frame(engine) {
            None => Next::Stay,
            Some(PLAY) => Next::switch(Login::new(1..=1)),
            Some(SCORES) => Next::switch(HighScores::new()),
            Some(RULES) => Next::switch(Rules::NEW),
            Some(_) => HighScores::quit(engine),
        }
    }
}
