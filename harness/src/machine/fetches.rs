//! Follows a program as it fetches its parts.
//!
//! How long that takes depends on the medium and the compiler. The game stands still meanwhile, so
//! those frames are not counted, and one scenario serves for all.

/// Two minutes. A fetch that takes longer has hung, and its frames count again.
const MOST_SKIPPED: u32 = 6000;

#[derive(Clone, Default)]
pub struct Fetches {
    /// The number of the part whose code can run, or 0.
    pub part: u8,
    /// The cycles that each fetch has taken.
    pub cycles: Vec<u64>,
    going: Option<Fetch>,
}

#[derive(Clone)]
struct Fetch {
    began: u64,
    /// So many of its first frames count all the same.
    counted: u32,
    frames: u32,
}

impl Fetches {
    pub fn begin(&mut self, counted: u8, now: u64) {
        self.going = Some(Fetch {
            began: now,
            counted: counted.into(),
            frames: 0,
        });
    }

    pub fn end(&mut self, part: u8, now: u64) {
        self.cycles
            .extend(self.going.take().map(|it| now - it.began));
        self.part = part;
    }

    pub fn reset(&mut self) {
        (self.part, self.going) = (0, None);
    }

    pub fn is_fetching(&self) -> bool {
        self.going
            .as_ref()
            .is_some_and(|it| it.frames < MOST_SKIPPED)
    }

    /// Takes note of a frame that has just ended, and returns whether it counts.
    pub fn count_frame(&mut self) -> bool {
        self.going.as_mut().is_none_or(|fetch| {
            fetch.frames += 1;
            fetch.frames <= fetch.counted || fetch.frames > MOST_SKIPPED
        })
    }
}
