//! The machine thinks, for itself or for a hint. The search runs between frames.

use c64_engine::{Engine, State};
use quoridor::Level;

use super::{Moving, Next, Turn, hand_over, is_out_of_time, menu};
use crate::art::sound;
use crate::table::{Help, Table, Tone};

pub struct Thinking;

impl State<Table> for Thinking {
    fn enter(&mut self, table: &mut Table, _: &mut Engine) {
        let mut effort = table.effort(table.mover());
        let level = table.level(table.mover());
        if level.is_none() {
            (effort, table.pondered) = (effort.min(Level::HINT_EFFORT), None);
        }
        if table.pondered.take().is_none() {
            let (position, level) = (table.game.position(), level.unwrap_or(Level::Hard));
            (table.workspace.search()).begin(position, level, effort, table.variation);
        }
        table.notice.set_help(Help::THINKING);
    }

    fn exit(&mut self, table: &mut Table, engine: &mut Engine) {
        table.rest(engine);
    }

    fn frame(&mut self, table: &mut Table, engine: &mut Engine) -> Next {
        table.paint(engine);
        if is_out_of_time(table, engine) {
            return hand_over(table, engine);
        }
        if let Some(command) = table.controls.read(false, &engine.input) {
            match menu::obey(command, table, engine) {
                Next::Stay => {}
                next => return next,
            }
        }
        table.may_think = table.is_top_settled();
        let search = table.workspace.search();
        let Some(play) = search.answer() else {
            table.notice.show_work(search.effort_left(), engine);
            return Next::Stay;
        };
        if table.level(table.mover()).is_none() {
            table.hand.hold(play);
            table.marks.hide();
            table.refresh_stock();
            let advice = table.controls.device.how_to_play(play.is_wall());
            let notice = table.notice.open(Tone::News, advice, engine);
            notice.say("Hint: ");
            for character in play.name().0 {
                notice.spell(character);
            }
            engine.sound.effect(sound::SELECT);
            Next::switch(Turn::NEW)
        } else if table.notice.is_announcing() {
            Next::Stay
        } else {
            Next::switch(Moving::play(play))
        }
    }
}
