//! A game's title: its picture, its tune, and a few lines under them.

use c64_engine::screen::{Picture, ROWS};
use c64_engine::sound::Tune;
use c64_engine::widget::Theme;
use c64_engine::{Colour, Engine};

/// What every title has. The scene adds its own menu or prompt, and whatever moves.
pub struct Title {
    pub picture: &'static Picture,
    pub tune: Tune,
    pub theme: Theme,
    /// Lines of advice, each with its row.
    pub notes: &'static [(u8, &'static str)],
    /// The last lines, which are usually [`MAKERS`](crate::MAKERS) alone.
    pub makers: &'static [&'static str],
}

impl Title {
    /// Closes the curtain on whatever went before, and brings up the picture.
    pub fn show(&self, engine: &mut Engine) {
        engine.theme = self.theme;
        engine.sprites.hide_all();
        engine.screen.show(Some(self.picture));
    }

    /// The last row also starts the tune, so that it begins as the curtain opens.
    pub fn draw_row(&self, row: u8, engine: &mut Engine) {
        for &(_, note) in self.notes.iter().filter(|note| note.0 == row) {
            engine.screen.centre(row, note, self.theme.text);
        }
        let first = ROWS - self.makers.len() as u8;
        if let Some(line) = self.makers.get(usize::from(row.wrapping_sub(first))) {
            engine.screen.centre(row, line, Colour::LightBlue);
        }
        if row == ROWS - 1 {
            self.play_tune(engine);
        }
    }

    /// Starts the tune, unless one is playing.
    pub fn play_tune(&self, engine: &mut Engine) {
        if !engine.sound.is_playing() {
            engine.sound.play(self.tune);
        }
    }
}
