//! The ends of a round, a level and a game.

use c64_engine::{Colour, Engine, State, compose};
use parlour::Applause;
use too_high_too_low::{ROUNDS, Rank};

use super::{Aim, HighScores, LevelChoice, Next};
use crate::art::sound;
use crate::room::Parlour;
use crate::room::fireworks::{ALL_OVER, ROCKET};
use crate::room::panel::{self, detail, phrase};

const APPLAUSE: Applause = Applause::new(panel::REQUEST, "Press fire or RETURN");

fn keep_score(parlour: &Parlour, engine: &mut Engine) {
    let card = &parlour.scorecard;
    parlour::keep_score::<Parlour>(card.total(), card.rank() as u8, panel::REQUEST, engine);
}

pub struct RoundEnd(Applause);

impl RoundEnd {
    pub const fn new() -> Self {
        Self(APPLAUSE)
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
        if !self.0.frame(None, engine) {
            return Next::Stay;
        }
        parlour.darts.clear(&mut engine.sprites);
        let level = parlour.round.level();
        if parlour.scorecard.is_complete(level) {
            return Next::switch(LevelEnd::new());
        }
        parlour.start_round(level);
        Next::switch(Aim::first_dart())
    }
}

pub struct LevelEnd(Applause);

impl LevelEnd {
    const fn new() -> Self {
        Self(APPLAUSE)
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
            panel::REQUEST => self.0.draw(engine),
            _ => {}
        }
    }

    fn frame(&mut self, parlour: &mut Parlour, engine: &mut Engine) -> Next {
        let has_scored = parlour.scorecard.points(parlour.round.level()) > 0;
        if !(self.0).frame(has_scored.then_some((&ROCKET, &ALL_OVER)), engine) {
            return Next::Stay;
        }
        match parlour.scorecard.next_level() {
            Some(level) => Next::switch(LevelChoice::new(level)),
            None => Next::switch(GameEnd::new()),
        }
    }
}

pub struct GameEnd(Applause);

impl GameEnd {
    pub fn new() -> Self {
        Self(APPLAUSE)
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
            panel::REQUEST => self.0.draw(engine),
            _ => {}
        }
    }

    fn frame(&mut self, parlour: &mut Parlour, engine: &mut Engine) -> Next {
        let is_good = parlour.scorecard.rank() > Rank::Beginner;
        match (self.0).frame(is_good.then_some((&ROCKET, &ALL_OVER)), engine) {
            true => Next::switch(HighScores::new()),
            false => Next::Stay,
        }
    }
}
