//! The title, and the choice of who plays.

use c64_engine::input::Key;
use c64_engine::players::Login;
use c64_engine::screen::ROWS;
use c64_engine::widget::{Choices, Menu};
use c64_engine::{Colour, Engine, State};
use quoridor::Level;

use super::{Files, Laying, Next, Records, Rules};
use crate::art::{self, sound};
use crate::table::Table;

const MENU_ROW: u8 = 16;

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
    /// The same choice, with room to say that a game is waiting.
    Loaded,
    Colour,
}

const OPPONENTS: &[&str] = &[
    "Two players",
    "Mouse: easy",
    "Hare: less easy",
    "Fox: medium",
    "Minotaur: hard",
];

static PAGES: [Choices; 4] = [
    Choices::column(
        MENU_ROW + 1,
        1,
        &[
            "Start New Game",
            "Puzzles",
            "Load",
            "Rules",
            "Records",
            "Quit",
        ],
    ),
    Choices::column(MENU_ROW, 2, OPPONENTS),
    Choices::column(MENU_ROW + 1, 1, OPPONENTS),
    Choices::column(MENU_ROW + 2, 2, &["Play White: moves first", "Play Black"]),
];

pub struct Title {
    page: Page,
    menu: Menu,
}

impl Title {
    pub const fn new() -> Self {
        Self::after_files(false)
    }

    /// Comes back from the disk, which may have given a game.
    pub const fn after_files(is_loaded: bool) -> Self {
        let page = if is_loaded { Page::Loaded } else { Page::Main };
        Self {
            page,
            menu: Menu::new(&PAGES[page as usize]),
        }
    }

    fn turn_to(&mut self, page: Page, engine: &mut Engine) {
        (self.page, self.menu) = (page, Menu::new(&PAGES[page as usize]));
        engine.screen.redraw(MENU_ROW..ROWS);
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
        self.menu.draw_row(row, engine);
        if self.page != Page::Opponent {
            TITLE.draw_row(row, engine);
        }
        if self.page == Page::Loaded && row == ROWS - 1 {
            (engine.screen).centre(row, "It is loaded. Now choose who plays", Colour::Yellow);
        }
    }

    fn frame(&mut self, table: &mut Table, engine: &mut Engine) -> Next {
        // On the other pages a loaded game may be waiting.
        if self.page == Page::Main && table.demonstration.is_due(engine) {
            return demonstrate(table, engine);
        }
        let Some(entry) = self.menu.frame(engine) else {
            if engine.input.pressed_key() == Some(Key::Stop) {
                self.turn_to(Page::Main, engine);
            }
            return Next::Stay;
        };
        match (self.page, entry) {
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
            (Page::Opponent | Page::Loaded, 0) => {
                table.seats.set_levels(None, None);
                return Next::switch(Login::new(2..=2));
            }
            (Page::Opponent | Page::Loaded, _) => {
                let level = Level::ALL[usize::from(entry - 1)];
                table.seats.set_levels(None, Some(level));
                self.turn_to(Page::Colour, engine);
            }
            (Page::Colour, _) => {
                if entry == 1 {
                    table.seats.swap();
                }
                return Next::switch(Login::new(1..=1).remembering());
            }
        }
        Next::Stay
    }
}
