//! Rooms are packed by run length, unpacked, and drawn with walls that join; 16 rooms of 20 x 11.
#![cfg_attr(target_pointer_width = "16", no_std, no_main)]

use kernels::{Rng, Sum};

kernels::entry!(run);

const WIDTH: usize = 20;
const HEIGHT: usize = 11;
const WALL: u8 = 1;
/// Marks a byte that counts the copies of the next.
const RUN: u8 = 0x80;

type Map = [u8; WIDTH * HEIGHT];

fn generate(map: &mut Map, rng: &mut Rng) {
    map.fill(0);
    for _ in 0..12 {
        let (x, y) = (rng.byte() as usize % 16, rng.byte() as usize % 8);
        let tile = rng.byte() % 2 + 1;
        for row in y..y + 1 + rng.byte() as usize % 4 {
            map[row * WIDTH + x..][..5].fill(tile);
        }
    }
}

fn pack(mut tiles: &[u8], packed: &mut [u8]) -> usize {
    let mut length = 0;
    while let Some(&tile) = tiles.first() {
        let count = tiles
            .iter()
            .take(127)
            .take_while(|&&next| next == tile)
            .count();
        if count > 1 {
            packed[length] = RUN | count as u8;
            length += 1;
        }
        packed[length] = tile;
        length += 1;
        tiles = &tiles[count..];
    }
    length
}

fn unpack(packed: &[u8], map: &mut Map) -> Option<usize> {
    let mut bytes = packed.iter().copied();
    let mut at = 0;
    while let Some(byte) = bytes.next() {
        let (count, tile) = if byte & RUN != 0 {
            (byte & !RUN, bytes.next()?)
        } else {
            (1, byte)
        };
        for _ in 0..count {
            map[at] = tile;
            at += 1;
        }
    }
    Some(at)
}

fn glyph(map: &Map, x: usize, y: usize) -> u8 {
    let is_wall = |x: usize, y: usize| map[y * WIDTH + x] == WALL;
    if !is_wall(x, y) {
        return 32 + map[y * WIDTH + x];
    }
    let mut joins = 0;
    if y > 0 && is_wall(x, y - 1) {
        joins |= 1;
    }
    if x + 1 < WIDTH && is_wall(x + 1, y) {
        joins |= 2;
    }
    if y + 1 < HEIGHT && is_wall(x, y + 1) {
        joins |= 4;
    }
    if x > 0 && is_wall(x - 1, y) {
        joins |= 8;
    }
    64 + joins
}

fn run() -> u32 {
    let (mut rng, mut sum) = (Rng::new(1), Sum::default());
    let (mut drawn, mut packed, mut loaded) = (
        [0; WIDTH * HEIGHT],
        [0; WIDTH * HEIGHT],
        [0; WIDTH * HEIGHT],
    );
    for _ in 0..16 {
        generate(&mut drawn, &mut rng);
        let length = pack(&drawn, &mut packed);
        sum.add(length as u8);
        sum.add(unpack(&packed[..length], &mut loaded).unwrap_or(0) as u8);
        for y in 0..HEIGHT {
            for x in 0..WIDTH {
                sum.add(glyph(&loaded, x, y));
            }
        }
    }
    sum.finish()
}
