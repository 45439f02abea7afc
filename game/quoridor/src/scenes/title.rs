//! The title, and the choice of who plays.

use c64_engine::input::Key;
use c64_engine::players::Login;
use c64_engine::screen::ROWS;
use c64_engine::widget::{Tiles, point};
use c64_engine::{Colour, Engine, State};
use quoridor::Level;

use super::{Files, Laying, Next, Records, Rules, grid};
use crate::art::{self, sound};
use crate::table::{Table, draw_entry};

const MENU_ROW: u8 = 17;
/// Each page has two columns of this many entries, with a blank row under each.
const DOWN: u8 = 3;
const ENTRIES: u8 = 2 * DOWN;
const LEFT: u8 = 3;
const WIDTH: u8 = 19;
const GRID: Tiles = Tiles::new([LEFT, MENU_ROW], [WIDTH, 2], [2, DOWN]);

static TITLE: parlour::Title = parlour::Title {
    picture: &art::TITLE,
    tune: sound::TITLE,
    theme: art::THEME,
    notes: &[],
    makers: &["Unofficial version by Parlour 64"],
};

#[derive(Clone, Copy, PartialEq, Eq)]
enum Page {
    Main,
    Opponent,
    /// The same choice, for a game that is waiting.
    Loaded,
}

static MAIN: [&str; ENTRIES as usize] = [
    "Start New Game",
    "Puzzles",
    "Load",
    "Rules",
    "Records",
    "Quit",
];
static OPPONENTS: [&str; ENTRIES as usize] = [
    "Two players",
    "Mouse: easy",
    "Hare: less easy",
    "Fox: medium",
    "Minotaur: hard",
    "Back",
];

pub struct Title {
    page: Page,
    selected: u8,
}

impl Title {
    pub const fn new() -> Self {
        Self::after_files(false)
    }

    /// Comes back from the disk, which may have given a game.
    pub const fn after_files(is_loaded: bool) -> Self {
        let page = if is_loaded { Page::Loaded } else { Page::Main };
        Self { page, selected: 0 }
    }

    fn turn_to(&mut self, page: Page, engine: &mut Engine) {
        (self.page, self.selected) = (page, 0);
        engine.screen.redraw(MENU_ROW..ROWS);
    }

    fn draw(&self, entry: u8, engine: &mut Engine) {
        let entries = if self.page == Page::Main {
            &MAIN
        } else {
            &OPPONENTS
        };
        draw_entry(
            cell_of(entry),
            entries[usize::from(entry)],
            entry == self.selected,
            engine,
        );
    }

    /// If the selection has moved, returns the entry that it left.
    fn follow(&mut self, engine: &mut Engine) -> Option<u8> {
        grid::steer(&mut self.selected, ENTRIES, [DOWN, 1], engine).or_else(|| {
            let tile = GRID.under(&engine.input);
            point(
                &mut self.selected,
                tile.map(|tile| tile / 2 + tile % 2 * DOWN),
                engine,
            )
        })
    }
}

fn cell_of(entry: u8) -> [u8; 2] {
    match entry.checked_sub(DOWN) {
        None => [LEFT, MENU_ROW + 2 * entry],
        Some(line) => [LEFT + WIDTH, MENU_ROW + 2 * line],
    }
}

fn demonstrate(table: &mut Table, engine: &mut Engine) -> Next {
    table.demonstration.start("", 0, engine);
    table
        .seats
        .set_levels(Some(Level::Easy), Some(Level::Medium));
    table.new_game();
    (table.seats.is_timed, table.seats.counts) = (false, false);
    Next::switch(Laying::NEW)
}

impl State<Table> for Title {
    fn enter(&mut self, _: &mut Table, engine: &mut Engine) {
        TITLE.show(engine);
    }

    fn draw_row(&mut self, row: u8, _: &mut Table, engine: &mut Engine) {
        engine.screen.multicolour_text(None);
        for entry in (0..ENTRIES).filter(|&entry| cell_of(entry)[1] == row) {
            self.draw(entry, engine);
        }
        TITLE.draw_row(row, engine);
        if self.page == Page::Loaded && row == ROWS - 1 {
            (engine.screen).centre(row, "It is loaded. Now choose who plays", Colour::Yellow);
        }
    }

    fn frame(&mut self, table: &mut Table, engine: &mut Engine) -> Next {
        // On the other pages a loaded game may be waiting.
        if self.page == Page::Main && table.demonstration.is_due(engine) {
            return demonstrate(table, engine);
        }
        if let Some(left) = self.follow(engine) {
            self.draw(left, engine);
            self.draw(self.selected, engine);
        } else if engine.input.pressed_key() == Some(Key::Stop) {
            self.turn_to(Page::Main, engine);
        }
        if !engine.input.confirmed() {
            return Next::Stay;
        }
        engine.sound.effect(sound::SELECT);
        match (self.page, self.selected) {
            (Page::Main, 0) => {
                table.new_game();
                self.turn_to(Page::Opponent, engine);
            }
            (Page::Main, 1) => {
                table.puzzle = Some(0);
                table.seats.set_levels(None, Some(Level::Hard));
                return Next::switch(Login::new(1..=1).remembering());
            }
            (Page::Main, 2) => return Next::switch(Files::from_title()),
            (Page::Main, 3) => return Next::switch(Rules::NEW),
            (Page::Main, 4) => return Next::switch(Records::NEW),
            (Page::Main, _) => return Next::Quit,
            (_, 0) => {
                table.seats.set_levels(None, None);
                return Next::switch(Login::new(2..=2));
            }
            (_, entry) => match Level::ALL.get(usize::from(entry - 1)) {
                Some(&level) => {
                    table.seats.set_levels(None, Some(level));
                    return Next::switch(Login::new(1..=1).remembering());
                }
                None => self.turn_to(Page::Main, engine),
            },
        }
        Next::Stay
    }
}
