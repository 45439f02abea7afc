//! Falling blocks are turned, dropped where they go deepest, and cleared by rows; 40 pieces.
#![cfg_attr(target_pointer_width = "16", no_std, no_main)]

use kernels::{Rng, Sum};

kernels::entry!(run);

const WIDTH: usize = 8;
const HEIGHT: usize = 14;
const SHAPES: [[(i8, i8); 4]; 4] = [
    [(-1, 0), (0, 0), (1, 0), (2, 0)],
    [(0, 0), (1, 0), (0, 1), (1, 1)],
    [(-1, 0), (0, 0), (1, 0), (0, 1)],
    [(-1, 0), (0, 0), (1, 0), (1, 1)],
];

#[derive(Clone, Copy)]
struct Piece {
    cells: [(i8, i8); 4],
    x: i8,
    y: i8,
}

impl Piece {
    fn turn(&mut self) {
        for cell in &mut self.cells {
            *cell = (-cell.1, cell.0);
        }
    }
}

#[derive(Default)]
struct Well {
    rows: [[u8; WIDTH]; HEIGHT],
}

impl Well {
    fn fits(&self, piece: &Piece) -> bool {
        piece.cells.iter().all(|&(dx, dy)| {
            let (x, y) = (piece.x + dx, piece.y + dy);
            (0..WIDTH as i8).contains(&x)
                && (0..HEIGHT as i8).contains(&y)
                && self.rows[y as usize][x as usize] == 0
        })
    }

    fn landing(&self, mut piece: Piece) -> Option<Piece> {
        if !self.fits(&piece) {
            return None;
        }
        while self.fits(&piece) {
            piece.y += 1;
        }
        piece.y -= 1;
        Some(piece)
    }

    fn lock(&mut self, piece: &Piece, colour: u8) {
        for (dx, dy) in piece.cells {
            self.rows[(piece.y + dy) as usize][(piece.x + dx) as usize] = colour;
        }
    }

    fn clear_rows(&mut self) -> u8 {
        let mut cleared = 0;
        for y in 0..HEIGHT {
            if self.rows[y].iter().all(|&cell| cell != 0) {
                for above in (0..y).rev() {
                    self.rows[above + 1] = self.rows[above];
                }
                self.rows[0] = [0; WIDTH];
                cleared += 1;
            }
        }
        cleared
    }
}

fn run() -> u32 {
    let (mut rng, mut sum) = (Rng::new(1), Sum::default());
    let mut well = Well::default();
    for _ in 0..40 {
        let shape = rng.byte() % 4;
        let mut piece = Piece {
            cells: SHAPES[shape as usize],
            x: 0,
            y: 2,
        };
        for _ in 0..rng.byte() % 4 {
            piece.turn();
        }
        let mut best: Option<Piece> = None;
        for x in 0..WIDTH as i8 {
            if let Some(landed) = well.landing(Piece { x, ..piece }) {
                if best.is_none_or(|best| landed.y > best.y) {
                    best = Some(landed);
                }
            }
        }
        match best {
            Some(piece) => {
                well.lock(&piece, shape + 1);
                sum.add(piece.x as u8 + piece.y as u8 * 8);
            }
            None => well = Well::default(),
        }
        sum.add(well.clear_rows());
    }
    for &cell in well.rows.iter().flatten() {
        sum.add(cell);
    }
    sum.finish()
}
