//! A monster finds its way to the player by breadth-first search; 8 rooms of 16 x 12.
#![cfg_attr(target_pointer_width = "16", no_std, no_main)]

use kernels::{Rng, Sum};

kernels::entry!(run);

const WIDTH: usize = 16;
const HEIGHT: usize = 12;

#[derive(Clone, Copy, PartialEq, Default)]
struct Point {
    x: u8,
    y: u8,
}

#[derive(Clone, Copy)]
enum Direction {
    Up,
    Down,
    Left,
    Right,
}

impl Point {
    fn step(self, direction: Direction) -> Option<Point> {
        let Point { x, y } = self;
        match direction {
            Direction::Up if y > 0 => Some(Point { x, y: y - 1 }),
            Direction::Down if y < HEIGHT as u8 - 1 => Some(Point { x, y: y + 1 }),
            Direction::Left if x > 0 => Some(Point { x: x - 1, y }),
            Direction::Right if x < WIDTH as u8 - 1 => Some(Point { x: x + 1, y }),
            _ => None,
        }
    }
}

struct Room {
    walls: [[bool; WIDTH]; HEIGHT],
    distance: [[u8; WIDTH]; HEIGHT],
}

const UNSEEN: u8 = 255;
const DIRECTIONS: [Direction; 4] = [
    Direction::Up,
    Direction::Down,
    Direction::Left,
    Direction::Right,
];

impl Room {
    fn distance(&self, point: Point) -> u8 {
        self.distance[point.y as usize][point.x as usize]
    }

    fn search(&mut self, player: Point) {
        self.distance = [[UNSEEN; WIDTH]; HEIGHT];
        self.distance[player.y as usize][player.x as usize] = 0;
        let mut queue = [Point::default(); WIDTH * HEIGHT];
        queue[0] = player;
        let (mut head, mut tail) = (0, 1);
        while head < tail {
            let here = queue[head];
            head += 1;
            for direction in DIRECTIONS {
                let Some(next) = here.step(direction) else {
                    continue;
                };
                let (x, y) = (next.x as usize, next.y as usize);
                if !self.walls[y][x] && self.distance[y][x] == UNSEEN {
                    self.distance[y][x] = self.distance(here) + 1;
                    queue[tail] = next;
                    tail += 1;
                }
            }
        }
    }

    fn nearer(&self, from: Point) -> Option<Point> {
        DIRECTIONS
            .iter()
            .filter_map(|&direction| from.step(direction))
            .find(|&next| self.distance(next) < self.distance(from))
    }
}

fn run() -> u32 {
    let (mut rng, mut sum) = (Rng::new(1), Sum::default());
    let mut room = Room {
        walls: [[false; WIDTH]; HEIGHT],
        distance: [[0; WIDTH]; HEIGHT],
    };
    for _ in 0..8 {
        for row in &mut room.walls {
            for wall in row {
                *wall = rng.byte() < 56;
            }
        }
        room.search(Point { x: 3, y: 2 });
        let mut monster = Point { x: 14, y: 10 };
        while let Some(next) = room.nearer(monster) {
            monster = next;
            sum.add(monster.x + monster.y * 16);
        }
        sum.add(room.distance(monster));
    }
    sum.finish()
}
