//! The choice of a puzzle.

use c64_engine::input::Key;
use c64_engine::screen::Number;
use c64_engine::widget::{Tiles, glyph};
use c64_engine::{Colour, Engine, State};
use quoridor::PUZZLES;

use super::{Laying, Next, Title, grid};
use crate::art::sound;
use crate::table::Table;

const COUNT: u8 = PUZZLES.len() as u8;
const ACROSS: u8 = 6;
const CORNER: [u8; 2] = [2, 5];
const SIZE: [u8; 2] = [6, 3];
const GRID: Tiles = Tiles::new(CORNER, SIZE, [ACROSS, COUNT / ACROSS]);
const TASK_ROW: u8 = 22;

pub struct Puzzles {
    selected: u8,
}

impl Puzzles {
    pub const fn new() -> Self {
        Self { selected: 0 }
    }

    fn draw(&self, index: u8, table: &Table, engine: &mut Engine) {
        let column = CORNER[0] + index % ACROSS * SIZE[0];
        let row = CORNER[1] + index / ACROSS * SIZE[1] + 1;
        let (mut colour, star) = match table.record.has_solved(index) {
            true => (Colour::Green, glyph::STAR),
            false => (Colour::Cyan, b' '),
        };
        let mut pointer = b' ';
        if index == self.selected {
            (colour, pointer) = (Colour::White, glyph::RIGHT);
        }
        let mut pen = engine.screen.pen(column + 1, row, Colour::Yellow);
        (pen.glyph(pointer).colour(colour)).value(Number::new(index + 1).width(2));
        pen.colour(Colour::Yellow).glyph(star);
    }

    fn draw_task(&self, engine: &mut Engine) {
        let moves = PUZZLES[usize::from(self.selected)].task.moves;
        let mut pen = engine.screen.pen(4, TASK_ROW, Colour::Yellow);
        (pen.text("White to play and win in ").glyph(b'0' + moves)).text(" moves");
    }

    /// Sets out the selected one, with no clocks.
    fn begin(&self, table: &mut Table) -> Next {
        let puzzle = &PUZZLES[usize::from(self.selected)];
        (table.puzzle, table.task) = (Some(self.selected), puzzle.task);
        (table.is_unsaved, table.seats.is_timed, table.seats.counts) = (false, false, false);
        puzzle.set_up(&mut table.game);
        Next::switch(Laying::NEW)
    }
}

impl State<Table> for Puzzles {
    fn enter(&mut self, _: &mut Table, engine: &mut Engine) {
        super::clear_screen(engine);
    }

    fn draw_row(&mut self, row: u8, table: &mut Table, engine: &mut Engine) {
        (engine.screen).headline(row, 1, "Puzzles", engine.theme.headline);
        match row {
            0 => {
                engine.screen.multicolour_text(None);
                // It rests on the next one that is unsolved.
                let mut onwards = table.puzzle.unwrap_or(0)..COUNT;
                self.selected = onwards
                    .find(|&index| !table.record.has_solved(index))
                    .unwrap_or(0);
            }
            TASK_ROW => self.draw_task(engine),
            24 => table.tell_record(row, engine),
            _ => {}
        }
        let below = row.wrapping_sub(CORNER[1]);
        if below < COUNT / ACROSS * SIZE[1] {
            let (line, top) = (below / SIZE[1], row - below % SIZE[1]);
            for place in 0..ACROSS {
                let left = CORNER[0] + place * SIZE[0];
                let (sides, rows) = ([left, left + SIZE[0] - 1], [top, top + SIZE[1] - 1]);
                engine.screen.outline(row, sides, rows, Colour::Orange);
                if row == top + 1 {
                    self.draw(line * ACROSS + place, table, engine);
                }
            }
        }
    }

    fn frame(&mut self, table: &mut Table, engine: &mut Engine) -> Next {
        if let Some(left) = grid::steer(&mut self.selected, COUNT, [1, ACROSS], engine)
            .or_else(|| GRID.follow(&mut self.selected, engine))
        {
            self.draw(left.min(self.selected), table, engine);
            self.draw(left.max(self.selected), table, engine);
            self.draw_task(engine);
        } else if engine.input.confirmed() {
            engine.sound.effect(sound::SELECT);
            return self.begin(table);
        } else if engine.input.pressed_key() == Some(Key::Stop) {
            return Next::switch(Title::new());
        }
        Next::Stay
    }
}
