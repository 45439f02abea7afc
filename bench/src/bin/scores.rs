//! Scores enter a table of the best eight, which is drawn in decimal; 40 games.
#![cfg_attr(target_pointer_width = "16", no_std, no_main)]

use kernels::{Rng, Sum};

kernels::entry!(run);

#[derive(Clone, Copy, Default)]
struct Entry {
    name: [u8; 3],
    score: u32,
    level: u8,
}

#[derive(Default)]
struct Table {
    entries: [Entry; 8],
}

impl Table {
    fn insert(&mut self, entry: Entry) -> Option<usize> {
        let rank = self
            .entries
            .iter()
            .position(|old| entry.score > old.score)?;
        for i in (rank + 1..self.entries.len()).rev() {
            self.entries[i] = self.entries[i - 1];
        }
        self.entries[rank] = entry;
        Some(rank)
    }

    fn draw(&self, screen: &mut [[u8; 20]; 8]) {
        for (rank, (entry, row)) in self.entries.iter().zip(screen).enumerate() {
            row.fill(b' ');
            row[0] = b'1' + rank as u8;
            row[1] = b'.';
            row[3..6].copy_from_slice(&entry.name);
            decimal(&mut row[7..14], entry.score);
            decimal(&mut row[16..18], entry.level.into());
        }
    }
}

/// Aligns `value` to the right of `field`.
fn decimal(field: &mut [u8], mut value: u32) {
    for digit in field.iter_mut().rev() {
        *digit = b'0' + (value % 10) as u8;
        value /= 10;
        if value == 0 {
            break;
        }
    }
}

const POINTS: [u16; 4] = [10, 50, 200, 1000];

fn play(rng: &mut Rng) -> Entry {
    let mut entry = Entry {
        level: 1,
        ..Entry::default()
    };
    let (mut lives, mut combo) = (3, 1);
    while lives > 0 {
        match rng.byte() {
            0..=19 => {
                lives -= 1;
                combo = 1;
            }
            20..=39 => {
                entry.score += u32::from(entry.level) * 500;
                entry.level += 1;
            }
            roll => {
                entry.score += u32::from(POINTS[roll as usize % 4] * combo);
                combo = (combo + 1).min(8);
            }
        }
    }
    for letter in &mut entry.name {
        *letter = b'A' + rng.byte() % 26;
    }
    entry
}

fn run() -> u32 {
    let (mut rng, mut sum) = (Rng::new(1), Sum::default());
    let mut table = Table::default();
    let mut screen = [[0; 20]; 8];
    for _ in 0..40 {
        if let Some(rank) = table.insert(play(&mut rng)) {
            table.draw(&mut screen);
            screen[rank][19] = b'*';
            for row in &screen {
                for &code in row {
                    sum.add(code);
                }
            }
        }
    }
    sum.finish()
}
