//! A wrong answer, and the end of the deck.

use c64_engine::Colour::{LightGreen, LightRed};
use c64_engine::{Engine, State};
use parlour::{Applause, GO_ON};

use super::{DeckChoice, HighScores, Next};
use crate::art::{CROSS, CUP, THEME, sound};
use crate::studio::fireworks::{LARGE, ROUND_THE_CUP};
use crate::studio::{HINT_ROW, LABEL_ROW, MESSAGE_ROW, Studio, badge, cards};

const APPLAUSE: Applause = Applause::new(HINT_ROW, GO_ON);

fn keep_score(studio: &mut Studio, engine: &mut Engine) {
    let score = studio.streak.score().into();
    studio.is_ranked = parlour::keep_score::<Studio>(score, studio.choice, HINT_ROW, engine);
}

/// Shows the high scores if this game is among them.
fn go_on(studio: &Studio, engine: &mut Engine) -> Next {
    engine.sound.play(sound::TITLE);
    match studio.is_ranked {
        true => Next::switch(HighScores::new()),
        false => Next::switch(DeckChoice),
    }
}

/// The cards stay, so that the player can see by how much.
pub struct Lost(Applause);

impl Lost {
    pub const NEW: Self = Self(APPLAUSE);
}

impl State<Studio> for Lost {
    fn enter(&mut self, studio: &mut Studio, engine: &mut Engine) {
        badge::show(CROSS, badge::BETWEEN_CARDS, 0, &mut engine.sprites);
        studio.say_score("Sorry, that's wrong. Final score: ", LightRed, engine);
    }

    /// The verdict can be read while the disk works.
    fn draw_step(&mut self, step: u8, studio: &mut Studio, engine: &mut Engine) -> bool {
        if step == 0 {
            keep_score(studio, engine);
            self.0.draw(engine);
            engine.sound.play(sound::LOST);
        }
        step == 0
    }

    fn frame(&mut self, studio: &mut Studio, engine: &mut Engine) -> Next {
        match self.0.frame(None, engine) {
            true => go_on(studio, engine),
            false => Next::Stay,
        }
    }
}

/// The cup takes the place of the cards.
pub struct Won(Applause);

impl Won {
    pub const NEW: Self = Self(APPLAUSE);

    const CUP_TOP: u8 = cards::TOP * 8 - 2;
    const HEADLINE_ROW: u8 = cards::BOTTOM - 1;
}

impl State<Studio> for Won {
    fn enter(&mut self, studio: &mut Studio, engine: &mut Engine) {
        engine.sprites.hide_all();
        keep_score(studio, engine);
        engine.screen.redraw(LABEL_ROW..HINT_ROW + 1);
        engine.sound.play(sound::WON);
    }

    fn draw_row(&mut self, row: u8, studio: &mut Studio, engine: &mut Engine) {
        (engine.screen).headline(
            row,
            Self::HEADLINE_ROW,
            "YOU BEAT THE DECK!",
            THEME.headline,
        );
        match row {
            MESSAGE_ROW => {
                studio.say_score("Every answer right. Final score: ", LightGreen, engine)
            }
            HINT_ROW => self.0.draw(engine),
            _ => {}
        }
    }

    fn opened(&mut self, _: &mut Studio, engine: &mut Engine) {
        badge::show(CUP, Self::CUP_TOP, 0, &mut engine.sprites);
    }

    fn frame(&mut self, studio: &mut Studio, engine: &mut Engine) -> Next {
        match self.0.frame(Some((&LARGE, &ROUND_THE_CUP)), engine) {
            true => go_on(studio, engine),
            false => Next::Stay,
        }
    }
}
