//! A wrong answer, and the end of the deck.

use c64_engine::Colour::{LightGreen, LightRed};
use c64_engine::players::Host;
use c64_engine::sprite::Fireworks;
use c64_engine::widget::Prompt;
use c64_engine::{Engine, State};
use parlour::GO_ON;

use super::{DeckChoice, HighScores, Next};
use crate::art::{CROSS, CUP, THEME, sound};
use crate::studio::fireworks::{LARGE, ROUND_THE_CUP};
use crate::studio::{HINT_ROW, LABEL_ROW, MESSAGE_ROW, Studio, badge, cards};

const PROMPT: Prompt = Prompt::new(HINT_ROW, GO_ON);

fn keep_score(studio: &mut Studio, engine: &mut Engine) {
    let score = studio.streak.score().into();
    studio.is_ranked = engine.players.record(0, score, studio.choice);
    engine.save_scores(&Studio::TABLE, HINT_ROW);
}

/// Waits for the player, and then shows the high scores if this game is among them.
fn wait(prompt: &mut Prompt, studio: &mut Studio, engine: &mut Engine) -> Next {
    if !super::goes_on(engine) {
        prompt.animate(&mut engine.screen);
        return Next::Stay;
    }
    engine.sprites.hide_all();
    engine.sound.play(sound::TITLE);
    match studio.is_ranked {
        true => Next::switch(HighScores::new()),
        false => Next::switch(DeckChoice),
    }
}

/// The cards stay, so that the player can see by how much.
pub struct Lost {
    prompt: Prompt,
    has_kept_score: bool,
}

impl Lost {
    pub const NEW: Self = Self {
        prompt: PROMPT,
        has_kept_score: false,
    };
}

impl State<Studio> for Lost {
    fn enter(&mut self, studio: &mut Studio, engine: &mut Engine) {
        badge::show(CROSS, badge::BETWEEN_CARDS, 0, &mut engine.sprites);
        studio.say_score("Sorry, that's wrong. Final score: ", LightRed, engine);
    }

    fn frame(&mut self, studio: &mut Studio, engine: &mut Engine) -> Next {
        if core::mem::replace(&mut self.has_kept_score, true) {
            return wait(&mut self.prompt, studio, engine);
        }
        // The verdict can be read while the disk works.
        keep_score(studio, engine);
        self.prompt.draw(engine);
        engine.sound.play(sound::LOST);
        Next::Stay
    }
}

/// The cup takes the place of the cards.
pub struct Won {
    prompt: Prompt,
    fireworks: Fireworks,
}

impl Won {
    pub const NEW: Self = Self {
        prompt: PROMPT,
        fireworks: Fireworks::START,
    };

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
            HINT_ROW => self.prompt.draw(engine),
            _ => {}
        }
    }

    fn opened(&mut self, _: &mut Studio, engine: &mut Engine) {
        badge::show(CUP, Self::CUP_TOP, 0, &mut engine.sprites);
    }

    fn frame(&mut self, studio: &mut Studio, engine: &mut Engine) -> Next {
        self.fireworks.animate(&LARGE, &ROUND_THE_CUP, engine);
        wait(&mut self.prompt, studio, engine)
    }
}
