//! The ends of a round, a level and a game.

use c64_engine::players::Host;
use c64_engine::sprite::Fireworks;
use c64_engine::widget::Prompt;
use c64_engine::{Colour, Engine, State, compose};
use too_high_too_low::{ROUNDS, Rank};

use super::{Aim, HighScores, LevelChoice, Next};
use crate::art::sound;
use crate::room::Parlour;
use crate::room::fireworks::{ALL_OVER, ROCKET};
use crate::room::panel::{self, detail, phrase};

const PROMPT: Prompt = Prompt::new(panel::REQUEST, "Press fire or RETURN");

/// Enters the final score and saves it. Doing so twice does no harm.
fn keep_score(parlour: &Parlour, engine: &mut Engine) {
    let card = &parlour.scorecard;
    engine.players.record(0, card.total(), card.rank() as u8);
    engine.save_scores(&Parlour::TABLE, panel::REQUEST);
}

pub struct RoundEnd(Prompt);

impl RoundEnd {
    pub const fn new() -> Self {
        Self(PROMPT)
    }
}

impl State<Parlour> for RoundEnd {
    fn enter(&mut self, parlour: &mut Parlour, engine: &mut Engine) {
        if parlour.scorecard.next_level().is_none() {
            keep_score(parlour, engine);
        }
        engine.screen.redraw(panel::ROWS);
    }

    fn draw_row(&mut self, row: u8, parlour: &mut Parlour, engine: &mut Engine) {
        let (round, screen) = (&parlour.round, &mut engine.screen);
        let secret = u16::from(round.secret());
        match (row, round.is_won()) {
            (panel::TOP | panel::SECOND, true) => {
                panel::headline(screen, row, "Bull's-eye!", panel::GOLD);
            }
            (panel::TOP | panel::SECOND, false) => {
                panel::headline(screen, row, "Out of darts", [Colour::LightRed, Colour::Red]);
            }
            (panel::DETAIL, true) => {
                let start = phrase("You got it! ", secret, " earns ");
                detail(screen, &phrase(&start, round.points(), " points"));
            }
            (panel::DETAIL, false) => detail(screen, &phrase("The number was ", secret, "")),
            (panel::REQUEST, _) => self.0.draw(engine),
            _ => {}
        }
    }

    fn frame(&mut self, parlour: &mut Parlour, engine: &mut Engine) -> Next {
        if !engine.input.confirmed() {
            self.0.animate(&mut engine.screen);
            return Next::Stay;
        }
        // First, since the beam soon reaches them.
        parlour.darts.clear(&mut engine.sprites);
        let level = parlour.round.level();
        if parlour.scorecard.is_complete(level) {
            return Next::switch(LevelEnd::new());
        }
        engine.sound.effect(sound::SELECT);
        parlour.start_round(level);
        Next::switch(Aim::first_dart())
    }
}

pub struct LevelEnd {
    prompt: Prompt,
    fireworks: Fireworks,
}

impl LevelEnd {
    const fn new() -> Self {
        Self {
            prompt: PROMPT,
            fireworks: Fireworks::START,
        }
    }
}

fn rounds_won(parlour: &Parlour) -> u8 {
    let wins = parlour.scorecard.wins(parlour.round.level());
    wins.iter().map(|&won| u8::from(won)).sum()
}

impl State<Parlour> for LevelEnd {
    fn enter(&mut self, _: &mut Parlour, engine: &mut Engine) {
        engine.sound.play(sound::LEVEL_DONE);
        engine.screen.redraw(panel::ROWS);
    }

    fn draw_row(&mut self, row: u8, parlour: &mut Parlour, engine: &mut Engine) {
        let (level, screen) = (parlour.round.level(), &mut engine.screen);
        match row {
            panel::TOP | panel::SECOND => {
                let headline = compose!("{} level complete", level.name());
                panel::headline(screen, row, &headline, panel::GOLD);
            }
            panel::DETAIL => {
                let start = phrase("", rounds_won(parlour).into(), " of ");
                let start = phrase(&start, ROUNDS.into(), " won, for ");
                let points = parlour.scorecard.points(level);
                detail(screen, &phrase(&start, points, " points"));
            }
            panel::REQUEST => self.prompt.draw(engine),
            _ => {}
        }
    }

    fn frame(&mut self, parlour: &mut Parlour, engine: &mut Engine) -> Next {
        if engine.input.confirmed() {
            engine.sprites.hide_all();
            engine.sound.effect(sound::SELECT);
            return match parlour.scorecard.next_level() {
                Some(level) => Next::switch(LevelChoice::new(level)),
                None => Next::switch(GameEnd::new()),
            };
        }
        if parlour.scorecard.points(parlour.round.level()) > 0 {
            self.fireworks.animate(&ROCKET, &ALL_OVER, engine);
        }
        self.prompt.animate(&mut engine.screen);
        Next::Stay
    }
}

pub struct GameEnd {
    prompt: Prompt,
    fireworks: Fireworks,
}

impl GameEnd {
    pub fn new() -> Self {
        Self {
            prompt: PROMPT,
            fireworks: Fireworks::START,
        }
    }
}

impl State<Parlour> for GameEnd {
    fn enter(&mut self, parlour: &mut Parlour, engine: &mut Engine) {
        parlour.darts.clear(&mut engine.sprites);
        keep_score(parlour, engine);
        engine.sound.play(sound::FINALE);
        engine.screen.redraw(panel::ROWS);
    }

    fn draw_row(&mut self, row: u8, parlour: &mut Parlour, engine: &mut Engine) {
        let (card, screen) = (&parlour.scorecard, &mut engine.screen);
        match row {
            panel::TOP | panel::SECOND => {
                let headline = phrase("Final score: ", card.total(), "");
                panel::headline(screen, row, &headline, panel::GOLD);
            }
            panel::DETAIL => detail(screen, &compose!("Your rank: {}", card.rank().name())),
            panel::REQUEST => self.prompt.draw(engine),
            _ => {}
        }
    }

    fn frame(&mut self, parlour: &mut Parlour, engine: &mut Engine) -> Next {
        if !engine.input.confirmed() {
            if parlour.scorecard.rank() > Rank::Beginner {
                self.fireworks.animate(&ROCKET, &ALL_OVER, engine);
            }
            self.prompt.animate(&mut engine.screen);
            return Next::Stay;
        }
        engine.sprites.hide_all();
        engine.sound.effect(sound::SELECT);
        Next::switch(HighScores::new())
    }
}
