//! Brings a program's pointer to a pixel.
//!
//! A 1351 tells only how far it has moved. So the harness does as a player does: it finds the
//! sprite that follows the mouse, and moves until that is in place. That serves drivers of any
//! speed, wherever their pointers start.

use super::session::Session;
use crate::error::{Error, Result};
use crate::scenario::{Gesture, Target};

/// A driver that looks on every other frame still sees a move of under 32.
pub const FASTEST: i32 = 14;
const WIGGLE: i32 = 6;
/// A pointer has come to rest when it stays for this many frames.
const RESTING_FRAMES: u32 = 3;
const MOST_TRIES: usize = 12;
/// A pointer may move in steps of a multicolour pixel, or two.
const TOLERANCE: i32 = 2;

type Point = (i32, i32);

#[derive(Clone, Copy)]
pub enum Pointer {
    Sprite {
        number: usize,
        hotspot: Point,
    },
    /// One that is drawn in some other way, and where it is reckoned to be.
    Unseen(Point),
}

impl Session {
    pub(super) fn gesture(&mut self, gesture: &Gesture) -> Result<()> {
        let from = self.aim(&gesture.from)?;
        let to = gesture.to.as_ref().map(|it| self.aim(it)).transpose()?;
        self.point(from, gesture.hotspot)?;
        let Some((button, timing)) = gesture.button else {
            return Ok(());
        };
        self.machine.hold(button);
        self.pass(timing.hold)?;
        if let Some(to) = to {
            self.steer(to, gesture.hotspot)?;
        }
        self.machine.release(button);
        self.pass(timing.gap)
    }

    /// The pixel, or the middle of the text once it shows.
    fn aim(&mut self, target: &Target) -> Result<Point> {
        let (search, timeout) = match target {
            Target::Point(x, y) => return Ok((*x, *y)),
            Target::Text(search, timeout) => (search, timeout.unwrap_or(self.machine.patience())),
        };
        for waited in 0..=timeout {
            if let Some(area) = self.machine.search(search)? {
                return Ok((area.x + area.width / 2, area.y + area.height / 2));
            }
            // The pointer itself may be what hides the text.
            if let (Some((_, y)), 10) = (self.position(None)?, waited) {
                self.slide((0, if y < 100 { 48 } else { -48 }), FASTEST)?;
            }
            self.pass(1)?;
        }
        let text = String::from_iter(&search.text);
        let cause =
            format!("the wait ran out after {timeout} frames: \"{text}\" is not on the screen");
        Err(Error::check(cause).and(self.machine.describe_screen()))
    }

    fn point(&mut self, target: Point, hotspot: Option<Point>) -> Result<()> {
        // The pointer may have become another sprite since it was last moved.
        if matches!(self.progress.pointer, Some(Pointer::Sprite { .. })) {
            match self.steer(target, hotspot) {
                Err(_) if !self.machine.has_fault() => {}
                steered => return steered,
            }
        }
        self.progress.pointer = Some(self.find_pointer()?);
        self.steer(target, hotspot)
    }

    fn find_pointer(&mut self) -> Result<Pointer> {
        self.machine.watch_mouse();
        let mut places = Vec::new();
        // After the first move there is room for the others, even in a corner.
        for way in [WIGGLE, -WIGGLE, WIGGLE] {
            self.slide((way, way), FASTEST)?;
            self.pass(RESTING_FRAMES)?;
            places.push(self.machine.sprites()?);
        }
        let is_read = self.machine.has_read_mouse();
        let follows = |&sprite: &usize| match [0, 1, 2].map(|it| places[it][sprite]) {
            [Some(a), Some(b), Some(c)] => b.0 < a.0.min(c.0) && b.1 < a.1.min(c.1),
            _ => false,
        };
        if let Some(number) = (0..8).find(follows) {
            let hotspot = self.machine.hotspot(number)?;
            return Ok(Pointer::Sprite { number, hotspot });
        } else if !is_read {
            return Err(Error::check(
                "the program does not read a mouse at this point",
            ));
        }
        // Drivers stop their pointers at the screen's edges.
        self.slide((-350, -230), FASTEST)?;
        Ok(Pointer::Unseen((0, 0)))
    }

    fn position(&mut self, hotspot: Option<Point>) -> Result<Option<Point>> {
        Ok(match self.progress.pointer {
            Some(Pointer::Sprite {
                number,
                hotspot: guessed,
            }) => {
                let (right, down) = hotspot.unwrap_or(guessed);
                self.machine.sprites()?[number].map(|(x, y)| (x + right, y + down))
            }
            Some(Pointer::Unseen(place)) => Some(place),
            None => None,
        })
    }

    fn steer(&mut self, target: Point, hotspot: Option<Point>) -> Result<()> {
        let lost = || Error::check("the pointer's sprite has been turned off");
        let mut place = self.position(hotspot)?.ok_or_else(lost)?;
        // For each axis, the pixels that the pointer has been seen to go for one of the mouse.
        let mut gain = (1.0, 1.0);
        for attempt in 0..MOST_TRIES {
            let way = |gap: i32, gain: f64| match (f64::from(gap) / gain).round() as i32 {
                0 => gap.signum(),
                way => way.clamp(-400, 400),
            };
            let way = (
                way(target.0 - place.0, gain.0),
                way(target.1 - place.1, gain.1),
            );
            if way == (0, 0) {
                return Ok(());
            }
            // A driver that speeds up with the mouse is exact when that goes slowly.
            self.slide(way, (FASTEST >> (attempt / 2)).max(1))?;
            let reached = self.come_to_rest(hotspot)?.ok_or_else(lost)?;
            let measure = |went: i32, way: i32| match went * way > 0 {
                true => (f64::from(went) / f64::from(way)).clamp(0.25, 8.0),
                false => 0.5,
            };
            gain = (
                measure(reached.0 - place.0, way.0),
                measure(reached.1 - place.1, way.1),
            );
            place = reached;
        }
        match (target.0 - place.0).abs().max((target.1 - place.1).abs()) <= TOLERANCE {
            true => Ok(()),
            false => Err(Error::check(format!(
                "the pointer stops at [{}, {}], and does not go to [{}, {}]",
                place.0, place.1, target.0, target.1
            ))),
        }
    }

    /// Moves the mouse in a straight line, by at most `speed` in a frame.
    pub(super) fn slide(&mut self, (right, down): Point, speed: i32) -> Result<()> {
        let frames = (right.abs().max(down.abs()) + speed - 1) / speed;
        for frame in 0..frames {
            let share = |way: i32| (way * (frame + 1) / frames - way * frame / frames) as i8;
            self.machine.move_mouse(share(right), share(down));
            self.pass(1)?;
        }
        if let Some(Pointer::Unseen(place)) = &mut self.progress.pointer {
            *place = (place.0 + right, place.1 + down);
        }
        Ok(())
    }

    fn come_to_rest(&mut self, hotspot: Option<Point>) -> Result<Option<Point>> {
        let (mut place, mut rested) = (self.position(hotspot)?, 0);
        for _ in 0..10 * RESTING_FRAMES {
            self.pass(1)?;
            let now = self.position(hotspot)?;
            rested = if now == place { rested + 1 } else { 0 };
            place = now;
            if rested == RESTING_FRAMES {
                break;
            }
        }
        Ok(place)
    }
}
