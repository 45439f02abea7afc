//! A name under each card of the title's picture.

use c64_engine::Colour::{Cyan, Grey, White, Yellow};
use c64_engine::input::{Key, Stick, Switch};
use c64_engine::screen::{COLUMNS, Screen};
use c64_engine::{Engine, State, widget};

use super::title::{TEXT_ROWS, TITLE};
use super::{Next, Title, Turn};
use crate::studio::{Studio, badge, say};
use crate::topic::{self, TOPICS};

const POINTER_ROW: u8 = TEXT_ROWS.start - 1;
const NAMES_ROW: u8 = TEXT_ROWS.start;
const QUESTION_ROW: u8 = NAMES_ROW + 2;
const REQUEST_ROW: u8 = NAMES_ROW + 4;
const BACK_ROW: u8 = NAMES_ROW + 6;

const CARD_WIDTH: u8 = COLUMNS / topic::COUNT;

pub struct DeckChoice;

fn middle(choice: u8) -> u8 {
    choice * CARD_WIDTH + CARD_WIDTH / 2
}

fn draw_names(chosen: u8, screen: &mut Screen) {
    for (choice, name) in (0..).zip(&topic::NAMES) {
        let colour = if choice == chosen { White } else { Grey };
        let column = middle(choice) - name.len() as u8 / 2;
        screen.pen(column, NAMES_ROW, colour).text(name);
    }
}

fn draw_question(chosen: u8, screen: &mut Screen) {
    say(
        screen,
        QUESTION_ROW,
        TOPICS[usize::from(chosen)].question,
        Yellow,
    );
}

impl State<Studio> for DeckChoice {
    fn enter(&mut self, _: &mut Studio, engine: &mut Engine) {
        TITLE.show(engine);
        TITLE.play_tune(engine);
    }

    fn exit(&mut self, _: &mut Studio, engine: &mut Engine) {
        engine.sprites.hide_all();
    }

    fn draw_row(&mut self, row: u8, studio: &mut Studio, engine: &mut Engine) {
        let screen = &mut engine.screen;
        match row {
            NAMES_ROW => draw_names(studio.choice, screen),
            QUESTION_ROW => draw_question(studio.choice, screen),
            REQUEST_ROW => screen.centre(row, "Pick a deck", Cyan),
            BACK_ROW => screen.centre(row, "Stick down or RUN/STOP goes back", Grey),
            _ => {}
        }
    }

    fn frame(&mut self, studio: &mut Studio, engine: &mut Engine) -> Next {
        let input = &engine.input;
        if input.pressed_key() == Some(Key::Stop) || input.stick(Stick::Down) == Switch::Pressed {
            return Next::switch(Title::again());
        }
        if parlour::goes_on(engine) {
            studio.take_deck(engine);
            return Next::switch(Turn::first());
        }
        let has_moved = widget::steer(&mut studio.choice, topic::COUNT, engine).is_some();
        badge::point_at(middle(studio.choice), POINTER_ROW, &mut engine.sprites);
        if has_moved {
            draw_names(studio.choice, &mut engine.screen);
            draw_question(studio.choice, &mut engine.screen);
        }
        Next::Stay
    }
}
