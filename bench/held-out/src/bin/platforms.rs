//! Six bodies run, jump and collect coins on a tile map, in fixed point; 150 frames.
#![cfg_attr(target_pointer_width = "16", no_std, no_main)]

use kernels::{Rng, Sum};

kernels::entry!(run);

const COLUMNS: usize = 20;
const ROWS: usize = 12;
/// Positions count sixteenths of a pixel, and a tile has 16 pixels.
const TILE: i16 = 256;

#[derive(Clone, Copy, PartialEq)]
enum Tile {
    Air,
    Brick,
    Coin,
    Spring,
}

struct Level {
    tiles: [[Tile; COLUMNS]; ROWS],
}

impl Level {
    fn at(&self, x: i16, y: i16) -> Tile {
        let row = self.tiles.get((y >> 8) as usize);
        row.and_then(|row| row.get((x >> 8) as usize))
            .copied()
            .unwrap_or(Tile::Brick)
    }
}

#[derive(Clone, Copy, Default)]
struct Body {
    x: i16,
    y: i16,
    vx: i16,
    vy: i16,
    grounded: bool,
    coins: u8,
}

impl Body {
    fn update(&mut self, level: &mut Level, joystick: u8) {
        let push = if joystick & 3 == 0 { -6 } else { 4 };
        self.vx = (self.vx + push).clamp(-40, 40);
        if self.grounded && joystick & 0x30 == 0 {
            self.vy = -90;
        }
        self.vy = (self.vy + 6).min(100);

        if level.at(self.x + self.vx, self.y) == Tile::Brick {
            self.vx = -self.vx / 2;
        } else {
            self.x += self.vx;
        }
        self.grounded = false;
        match level.at(self.x, self.y + self.vy) {
            Tile::Brick => {
                self.grounded = self.vy > 0;
                self.vy = 0;
            }
            Tile::Spring if self.vy > 0 => self.vy = -120,
            Tile::Coin => {
                self.y += self.vy;
                self.coins += 1;
                level.tiles[(self.y / TILE) as usize][(self.x / TILE) as usize] = Tile::Air;
            }
            _ => self.y += self.vy,
        }
    }
}

fn run() -> u32 {
    let (mut rng, mut sum) = (Rng::new(1), Sum::default());
    let mut level = Level {
        tiles: [[Tile::Air; COLUMNS]; ROWS],
    };
    for (y, row) in level.tiles.iter_mut().enumerate().skip(1) {
        for tile in row {
            *tile = match rng.byte() {
                0..=139 if y % 3 == 2 => Tile::Brick,
                200..=244 => Tile::Coin,
                245.. => Tile::Spring,
                _ => Tile::Air,
            };
        }
    }
    let mut bodies = [Body::default(); 6];
    for (i, body) in bodies.iter_mut().enumerate() {
        body.x = (i as i16 * 3 + 1) * TILE;
    }
    for _ in 0..150 {
        for body in &mut bodies {
            body.update(&mut level, rng.byte());
            sum.add((body.x >> 4) as u16);
            sum.add((body.y >> 4) as u8 ^ body.coins);
        }
    }
    sum.finish()
}
