//! Bullets from a pool hit the boxes of 10 ships, which burst into sparks; 150 frames.
#![cfg_attr(target_pointer_width = "16", no_std, no_main)]

use kernels::{Rng, Sum};

kernels::entry!(run);

#[derive(Clone, Copy, Default)]
struct Rect {
    x: i16,
    y: i16,
    width: u8,
    height: u8,
}

impl Rect {
    fn overlaps(&self, other: &Rect) -> bool {
        self.x < other.x + i16::from(other.width)
            && other.x < self.x + i16::from(self.width)
            && self.y < other.y + i16::from(other.height)
            && other.y < self.y + i16::from(self.height)
    }
}

#[derive(Clone, Copy, Default)]
struct Ship {
    body: Rect,
    speed: i8,
    shield: u8,
}

#[derive(Clone, Copy, Default)]
struct Spark {
    x: i16,
    dx: i8,
    life: u8,
}

#[derive(Default)]
struct World {
    ships: [Ship; 10],
    bullets: [Option<Rect>; 6],
    sparks: [Spark; 16],
    score: u16,
}

impl World {
    fn fire(&mut self, x: i16) {
        if let Some(slot) = self.bullets.iter_mut().find(|slot| slot.is_none()) {
            *slot = Some(Rect {
                x,
                y: 180,
                width: 2,
                height: 8,
            });
        }
    }

    fn update(&mut self, rng: &mut Rng) {
        for ship in &mut self.ships {
            if ship.shield == 0 {
                let (x, y) = (rng.byte().into(), (rng.byte() & 127).into());
                *ship = Ship {
                    body: Rect {
                        x,
                        y,
                        width: 24,
                        height: 16,
                    },
                    speed: 2,
                    shield: 2,
                };
            }
            ship.body.x += i16::from(ship.speed);
            if ship.body.x < 0 || ship.body.x > 296 {
                ship.speed = -ship.speed;
            }
        }
        for slot in &mut self.bullets {
            let Some(bullet) = slot else { continue };
            bullet.y -= 6;
            if bullet.y < 0 {
                *slot = None;
            } else if let Some(ship) = self
                .ships
                .iter_mut()
                .find(|ship| ship.shield > 0 && ship.body.overlaps(bullet))
            {
                ship.shield -= 1;
                self.score += if ship.shield == 0 { 100 } else { 10 };
                for spark in self
                    .sparks
                    .iter_mut()
                    .filter(|spark| spark.life == 0)
                    .take(4)
                {
                    *spark = Spark {
                        x: bullet.x,
                        dx: rng.byte() as i8 >> 5,
                        life: 12,
                    };
                }
                *slot = None;
            }
        }
        for spark in self.sparks.iter_mut().filter(|spark| spark.life > 0) {
            spark.x += i16::from(spark.dx);
            spark.life -= 1;
        }
    }
}

fn run() -> u32 {
    let (mut rng, mut sum) = (Rng::new(1), Sum::default());
    let mut world = World::default();
    for frame in 0..150u8 {
        if frame % 4 == 0 {
            world.fire(i16::from(rng.byte()) + 30);
        }
        world.update(&mut rng);
        sum.add(world.score);
        for spark in world.sparks.iter().filter(|spark| spark.life > 0) {
            sum.add(spark.x as u16);
        }
    }
    sum.finish()
}
