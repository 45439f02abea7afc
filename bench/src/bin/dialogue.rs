//! Speeches are wrapped by words into a box and turned into screen codes; 30 boxes.
#![cfg_attr(target_pointer_width = "16", no_std, no_main)]

use kernels::{Rng, Sum};

kernels::entry!(run);

const SPEECHES: [&str; 3] = [
    "The bridge is out, stranger. Take the ferry at dawn, and keep 12 coins for the man who rows it.",
    "Halt! Nobody sees the Queen without a pass. Have you one? I thought not.",
    "My lamp went out in the third cellar, and something down there knows my name. Bring oil, a rope and a friend.",
];
const COLUMNS: usize = 28;
const ROWS: usize = 8;

struct TextBox {
    cells: [[u8; COLUMNS]; ROWS],
    width: usize,
    row: usize,
    column: usize,
}

fn screen_code(letter: u8) -> u8 {
    match letter {
        b'a'..=b'z' => letter - b'a' + 1,
        b'A'..=b'Z' | b' '..=b'?' => letter,
        _ => b'?',
    }
}

impl TextBox {
    fn open(&mut self, width: usize) {
        for row in &mut self.cells {
            row.fill(b' ');
        }
        (self.width, self.row, self.column) = (width, 0, 0);
    }

    /// Moves the line to the middle of the box, and starts the next.
    fn end_line(&mut self) {
        let margin = (self.width - self.column) / 2;
        let line = &mut self.cells[self.row];
        line.copy_within(..self.column, margin);
        line[..margin].fill(b' ');
        self.row += 1;
        self.column = 0;
    }

    /// Says whether all of it fitted.
    fn print(&mut self, text: &str) -> bool {
        for word in text.as_bytes().split(|&letter| letter == b' ') {
            if self.column + 1 + word.len() > self.width {
                self.end_line();
                if self.row == ROWS {
                    return false;
                }
            } else if self.column > 0 {
                self.column += 1;
            }
            for &letter in word {
                self.cells[self.row][self.column] = screen_code(letter);
                self.column += 1;
            }
        }
        self.end_line();
        true
    }
}

fn run() -> u32 {
    let (mut rng, mut sum) = (Rng::new(1), Sum::default());
    let mut text_box = TextBox {
        cells: [[0; COLUMNS]; ROWS],
        width: 0,
        row: 0,
        column: 0,
    };
    for _ in 0..10 {
        for speech in SPEECHES {
            text_box.open(13 + rng.byte() as usize % 16);
            sum.add(text_box.print(speech));
            for row in text_box.cells.iter().take(text_box.row) {
                for &code in &row[..text_box.width] {
                    sum.add(code);
                }
            }
        }
    }
    sum.finish()
}
