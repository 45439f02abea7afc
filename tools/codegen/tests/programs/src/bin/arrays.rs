//! Private arrays that are laid out anew, and moves whose direction matters.
#![cfg_attr(target_arch = "avr", no_std, no_main)]

use programs::{entry, opaque, put, put_byte, put_bytes};

entry!(run);

#[derive(Clone, Copy, Default)]
struct Spark {
    x: i16,
    speed: i32,
    life: u8,
}

#[repr(C)]
struct Pool {
    before: u8,
    sparks: [Spark; 45],
    count: usize,
    order: [u16; 6],
}

#[inline(never)]
fn pool(frames: u8) {
    let mut pool = Pool {
        before: 1,
        sparks: [Spark::default(); 45],
        count: 0,
        order: [0; 6],
    };
    for frame in 0..frames {
        if let Some(spark) = pool.sparks.get_mut(pool.count) {
            (spark.x, spark.speed) = (frame.into(), -3000 * i32::from(frame));
            spark.life = 20 + frame % 64;
            pool.count += 1;
        }
        for index in (0..pool.count).rev() {
            let spark = &mut pool.sparks[index];
            spark.x = spark.x.wrapping_add((spark.speed >> 10) as i16 / 4);
            spark.life -= 1;
            if spark.life == 0 {
                pool.count -= 1;
                pool.sparks[index] = pool.sparks[pool.count];
            }
        }
        pool.sparks[2].speed ^= 0x10101;
        pool.order[usize::from(frame % 6)] = pool.count as u16 * 300;
        pool.order.swap(1, usize::from(frame % 5));
        if frame % 50 == 49 {
            pool.order[2..5].fill(0);
        }
        pool.before ^= frame;
        let odd = pool.sparks[..pool.count].iter().filter(|it| it.x % 2 != 0);
        put(odd.fold(pool.before.into(), |sum, it| sum ^ it.x as u32));
        put(pool
            .order
            .iter()
            .rev()
            .fold(0, |sum, &it| sum * 3 + u32::from(it)));
    }
}

#[inline(never)]
fn moves(by: usize, length: usize) {
    let mut bytes: [u8; 700] = core::array::from_fn(|at| (at + at / 256) as u8);
    for round in 0..opaque(12u8) {
        let (by, length) = (by & 7, (length + usize::from(round)) & 15);
        bytes.copy_within(..length, by);
        bytes.copy_within(20 + by..20 + by + length, 20);
        bytes.copy_within(40..296, 41);
        bytes.copy_within(301..500, 300);
        bytes.copy_within(100..105, 102);
        bytes.copy_within(..640, 40);
        bytes.copy_within(33.., 0);
        bytes.copy_within(by..by + 9, length);
        bytes[400 + by..][..length].fill(round);
    }
    put_bytes(&bytes);
}

#[inline(never)]
fn rows(seed: u8) {
    let mut rows = [[0u8; 16]; 16];
    for (cell, number) in rows.iter_mut().flatten().zip(0..=255u8) {
        *cell = (number ^ seed) % 13;
    }
    for row in rows.iter().rev() {
        put_byte(rows[usize::from(row[3])][usize::from(row[15])]);
    }
}

fn run() {
    pool(opaque(200));
    for (by, length) in [(0, 0), (1, 9), (7, 14)] {
        moves(opaque(by), opaque(length));
    }
    rows(opaque(0x5a));
}
