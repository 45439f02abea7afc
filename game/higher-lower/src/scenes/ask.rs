//! The question.

use c64_engine::Colour::{Grey, LightRed, White};
use c64_engine::input::{Key, Stick, Switch};
use c64_engine::{Engine, State};
use higher_lower::Side;

use super::{Count, Next};
use crate::art::sound;
use crate::studio::{self, HINT_ROW, MESSAGE_ROW, Studio, badge, cards, say};

pub struct Ask {
    /// The card that the joystick points at.
    aim: Option<Side>,
}

impl Ask {
    pub const NEW: Self = Self { aim: None };
}

fn point_at(side: Side, engine: &mut Engine) {
    studio::draw_labels(Some(side), &mut engine.screen);
    badge::point_at(cards::middle(side), cards::BOTTOM + 1, &mut engine.sprites);
}

impl State<Studio> for Ask {
    fn enter(&mut self, studio: &mut Studio, engine: &mut Engine) {
        let screen = &mut engine.screen;
        say(screen, MESSAGE_ROW, studio.cards.topic.question, White);
        say(screen, HINT_ROW, "A or B, or left or right and fire", Grey);
    }

    fn frame(&mut self, studio: &mut Studio, engine: &mut Engine) -> Next {
        let is_pushed = |switch| engine.input.stick(switch) == Switch::Pressed;
        let fired = is_pushed(Stick::Fire);
        let pushed = match (is_pushed(Stick::Left), is_pushed(Stick::Right)) {
            (true, _) => Some(Side::A),
            (_, true) => Some(Side::B),
            _ => None,
        };
        self.aim = pushed.or(self.aim);

        let (answer, hint) = match engine.input.pressed_key() {
            Some(key) => (side_of(key), "That is no answer. Press A or B."),
            None if fired => (self.aim, "Push left for A or right for B first."),
            None => {
                if let Some(side) = pushed {
                    point_at(side, engine);
                    engine.sound.effect(sound::STEP);
                }
                return Next::Stay;
            }
        };
        let Some(side) = answer else {
            say(&mut engine.screen, HINT_ROW, hint, LightRed);
            engine.sound.effect(sound::REFUSE);
            return Next::Stay;
        };
        point_at(side, engine);
        say(&mut engine.screen, HINT_ROW, "", Grey);
        Next::switch(Count::new(studio.answer(side)))
    }
}

fn side_of(key: Key) -> Option<Side> {
    Side::from_key(key.character()?)
}
