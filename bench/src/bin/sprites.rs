//! A multiplexer sorts 20 sprites by height and deals them to 8 slots; 80 frames.
#![cfg_attr(target_pointer_width = "16", no_std, no_main)]

use kernels::{Rng, Sum};

kernels::entry!(run);

const COUNT: usize = 20;
const SPRITE_HEIGHT: u8 = 21;

#[derive(Clone, Copy, Default)]
struct Sprite {
    x: u16,
    y: u8,
    dy: i8,
    frame: u8,
}

#[derive(Clone, Copy, Default)]
struct Command {
    line: u8,
    slot: u8,
    x_low: u8,
    x_high: u8,
    frame: u8,
}

#[derive(Default)]
struct Multiplexer {
    order: [u8; COUNT],
    commands: [Command; COUNT],
    length: usize,
}

impl Sprite {
    fn advance(&mut self) {
        self.y = self.y.wrapping_add_signed(self.dy);
        if !(50..=220).contains(&self.y) {
            self.dy = -self.dy;
        }
        self.x = if self.x >= 343 { 0 } else { self.x + 1 };
    }
}

impl Multiplexer {
    fn sort(&mut self, sprites: &[Sprite]) {
        for i in 1..COUNT {
            let moving = self.order[i];
            let y = sprites[moving as usize].y;
            let mut j = i;
            while j > 0 && sprites[self.order[j - 1] as usize].y > y {
                self.order[j] = self.order[j - 1];
                j -= 1;
            }
            self.order[j] = moving;
        }
    }

    fn schedule(&mut self, sprites: &[Sprite]) {
        let mut free_at = [0; 8];
        let mut x_high = 0;
        self.length = 0;
        for &index in &self.order {
            let sprite = &sprites[index as usize];
            let slot = self.length % 8;
            if sprite.y < free_at[slot] {
                continue;
            }
            if sprite.x > 255 {
                x_high |= 1 << slot;
            } else {
                x_high &= !(1 << slot);
            }
            self.commands[self.length] = Command {
                line: free_at[slot],
                slot: slot as u8,
                x_low: sprite.x as u8,
                x_high,
                frame: sprite.frame,
            };
            free_at[slot] = sprite.y + SPRITE_HEIGHT;
            self.length += 1;
        }
    }
}

fn run() -> u32 {
    let (mut rng, mut sum) = (Rng::new(1), Sum::default());
    let mut sprites = [Sprite::default(); COUNT];
    let mut multiplexer = Multiplexer::default();
    for (i, sprite) in sprites.iter_mut().enumerate() {
        sprite.x = rng.byte().into();
        sprite.y = 60 + (rng.byte() & 127);
        sprite.dy = (rng.byte() & 7) as i8 - 3;
        sprite.frame = 128 + i as u8;
        multiplexer.order[i] = i as u8;
    }
    for _ in 0..80 {
        sprites.iter_mut().for_each(Sprite::advance);
        multiplexer.sort(&sprites);
        multiplexer.schedule(&sprites);
        for command in &multiplexer.commands[..multiplexer.length] {
            sum.add(command.line ^ command.slot ^ command.frame);
            sum.add(u16::from_le_bytes([command.x_low, command.x_high]));
        }
    }
    sum.finish()
}
