use c64_engine::Colour::{self, DarkGrey, Grey, LightGrey, White, Yellow};
use c64_engine::compilation::has_menu;
use c64_engine::players::Player;
use c64_engine::screen::{Half, Number, ROWS, Screen};
use c64_engine::sprite::Point;
use c64_engine::{Engine, State, compose, widget};
use too_high_too_low::{Level, Scorecard};

use super::{Aim, Decision, GameEnd, GiveUp, HighScores, Next};
use crate::art::{MARKER, MARKER_HALF_WIDTH, sound};
use crate::room::glide::Glide;
use crate::room::panel;
use crate::room::{Parlour, scoreboard};

const UPPER_ROW: u8 = panel::TOP + 2;
const LOWER_ROW: u8 = UPPER_ROW + 1;
const NOTE_ROW: u8 = LOWER_ROW + 1;
/// The three levels, and the way out.
const ENTRIES: u8 = Level::ALL.len() as u8 + 1;

/// The column of each entry's middle.
static MIDDLES: [u8; ENTRIES as usize] = [5, 15, 25, 35];
const WIDTH: u8 = 8;

pub struct LevelChoice {
    offered: Level,
    selected: u8,
    marker: Glide,
}

/// The column at which `length` characters are centred in an entry.
fn column(entry: u8, length: u8) -> u8 {
    MIDDLES[usize::from(entry)] - length.div_ceil(2)
}

fn marker_place(entry: u8) -> Point {
    Point::of_cell(column(entry, 0), UPPER_ROW - 1).offset(-MARKER_HALF_WIDTH, 0)
}

fn level_of(entry: u8) -> Option<Level> {
    Level::ALL.get(usize::from(entry)).copied()
}

fn game_has_begun(card: &Scorecard) -> bool {
    Level::ALL.iter().any(|&level| card.is_complete(level))
}

impl LevelChoice {
    pub fn new(offered: Level) -> Self {
        Self {
            offered,
            selected: offered as u8,
            marker: Glide::at(marker_place(offered as u8)),
        }
    }

    fn colour(&self, entry: u8, row: u8, card: &Scorecard) -> Colour {
        let played = level_of(entry).is_some_and(|level| card.is_complete(level));
        match (entry == self.selected, played, row) {
            (true, true, _) => Grey,
            (false, true, _) => DarkGrey,
            (true, false, UPPER_ROW) => White,
            (true, false, _) => Yellow,
            (false, false, UPPER_ROW) => LightGrey,
            (false, false, _) => Grey,
        }
    }

    fn draw_name(&self, entry: u8, row: u8, card: &Scorecard, screen: &mut Screen) {
        let name = match level_of(entry) {
            Some(level) => level.name(),
            None if game_has_begun(card) => "Finish",
            None => "Quit",
        };
        let half = match row {
            UPPER_ROW => Half::Upper,
            _ => Half::Lower,
        };
        let column = column(entry, name.len() as u8);
        (screen.tall_pen(column, row, self.colour(entry, row, card), half)).text(name);
    }

    fn draw_note(&self, entry: u8, card: &Scorecard, screen: &mut Screen) {
        let column = column(entry, WIDTH);
        let mut pen = screen.pen(column, NOTE_ROW, self.colour(entry, NOTE_ROW, card));
        match level_of(entry) {
            Some(level) if card.is_complete(level) => pen
                .value(Number::new(card.points(level)).width(4))
                .text(" pts"),
            Some(level) => pen.glyph(b'0' + level.tries()).text(" darts"),
            None if game_has_begun(card) || has_menu() => pen.text("the game"),
            None => pen.text("to BASIC"),
        };
    }

    fn choose(&self, parlour: &mut Parlour, engine: &mut Engine) -> Next {
        match level_of(self.selected) {
            Some(level) if parlour.scorecard.is_complete(level) => {
                engine.sound.effect(sound::REFUSED);
                Next::Stay
            }
            Some(level) => {
                engine.sound.stop();
                engine.sound.effect(sound::SELECT);
                parlour.start_level(level, engine);
                Next::switch(Aim::first_dart())
            }
            None if game_has_begun(&parlour.scorecard) => {
                Glide::hide(&mut engine.sprites);
                Next::push(GiveUp::new())
            }
            None => HighScores::quit(engine),
        }
    }
}

impl State<Parlour> for LevelChoice {
    fn enter(&mut self, parlour: &mut Parlour, engine: &mut Engine) {
        parlour.darts.clear(&mut engine.sprites);
        if let Some(level) = level_of(self.selected) {
            parlour.slate.start(level);
        }
        engine.screen.redraw(panel::TOP..ROWS);
    }

    fn exit(&mut self, _: &mut Parlour, engine: &mut Engine) {
        Glide::hide(&mut engine.sprites);
    }

    fn draw_row(&mut self, row: u8, parlour: &mut Parlour, engine: &mut Engine) {
        let (card, screen) = (&parlour.scorecard, &mut engine.screen);
        match row {
            ..panel::TOP | scoreboard::MARKS_ROW.. => parlour.draw_between_levels(row, screen),
            panel::TOP => {
                let name = engine.players.seated().first().map_or("", Player::name);
                panel::announce(screen, &compose!("Choose a level, {}", name), Colour::Cyan);
            }
            UPPER_ROW | LOWER_ROW => {
                (0..ENTRIES).for_each(|it| self.draw_name(it, row, card, screen))
            }
            NOTE_ROW => (0..ENTRIES).for_each(|it| self.draw_note(it, card, screen)),
            _ => {}
        }
    }

    fn message(&mut self, decision: Decision, _: &mut Parlour, _: &mut Engine) -> Next {
        match decision {
            Decision::PlayOn => Next::switch(Self::new(self.offered)),
            Decision::EndGame => Next::switch(GameEnd::new()),
        }
    }

    fn frame(&mut self, parlour: &mut Parlour, engine: &mut Engine) -> Next {
        let left = widget::steer(&mut self.selected, ENTRIES, engine);
        self.marker.go_to(marker_place(self.selected));
        self.marker.show(MARKER, &mut engine.sprites);
        if let Some(left) = left {
            for row in UPPER_ROW..=NOTE_ROW {
                for entry in [left, self.selected] {
                    let colour = self.colour(entry, row, &parlour.scorecard);
                    (engine.screen.pen(column(entry, WIDTH), row, colour)).paint(WIDTH);
                }
            }
            if let Some(level) = level_of(self.selected) {
                parlour.slate.start(level);
            }
        } else if engine.input.confirmed() {
            return self.choose(parlour, engine);
        } else {
            parlour.slate.chalk(&mut engine.screen);
        }
        Next::Stay
    }
}
