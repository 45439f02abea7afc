//! A line to type, inside a dialog.

use c64_engine::Engine;
use c64_engine::screen::COLUMNS;
use c64_engine::widget::{Ask, Dialog, Edit, LineEditor};

pub struct Field {
    editor: LineEditor,
    limit: u8,
    alphabet: &'static str,
    is_drawn: bool,
    is_entered: bool,
}

impl Field {
    /// What the dialog is opened with.
    pub const ROOM: Ask = Ask::Room(2);

    pub const fn new() -> Self {
        Self {
            editor: LineEditor::new(0, 0, 0, ""),
            limit: 0,
            alphabet: "",
            is_drawn: false,
            is_entered: false,
        }
    }

    pub fn begin(&mut self, limit: u8, alphabet: &'static str) {
        (self.limit, self.alphabet, self.is_drawn) = (limit, alphabet, false);
    }

    /// One frame of the field, after the dialog's own.
    pub fn frame(&mut self, dialog: &mut Dialog, engine: &mut Engine) {
        let Some(row) = dialog.room() else {
            return;
        };
        if !core::mem::replace(&mut self.is_drawn, true) {
            let column = (COLUMNS - self.limit) / 2;
            self.editor = LineEditor::new(column, row + 1, self.limit, self.alphabet);
            self.editor.draw(engine);
        }
        if let Some(edit @ (Edit::Entered | Edit::Cancelled)) = self.editor.frame(engine) {
            self.is_entered = edit == Edit::Entered;
            dialog.close();
        }
    }

    /// What was entered, or `None` after RUN/STOP.
    pub fn entry(&self) -> Option<&str> {
        self.is_entered.then(|| self.editor.text())
    }
}
