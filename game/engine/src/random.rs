//! Random numbers.

/// A small, fast generator: Chris Doty-Humphrey's SFC scheme on bytes, with 32 bits of state.
///
/// ```
/// // A game has `engine.random()` in place of this.
/// let mut random = c64_engine::Random::new(64);
/// let die = 1 + random.up_to(5);
/// assert!((1..=6).contains(&die));
/// ```
#[derive(Clone, Debug)]
pub struct Random {
    a: u8,
    b: u8,
    c: u8,
    counter: u8,
}

impl Random {
    /// The same numbers for the same `seed`, for tests. Games use [`Engine::random`](crate::Engine::random).
    pub const fn new(seed: u16) -> Self {
        let [a, b] = seed.to_le_bytes();
        let mut random = Self {
            a,
            b,
            c: 0,
            counter: 1,
        };
        while random.counter < 10 {
            random.byte();
        }
        random
    }

    /// Any byte.
    pub const fn byte(&mut self) -> u8 {
        let result = self.a.wrapping_add(self.b).wrapping_add(self.counter);
        self.counter = self.counter.wrapping_add(1);
        self.a = self.b ^ (self.b >> 2);
        self.b = self.c.wrapping_add(self.c << 1);
        self.c = self.c.rotate_left(3).wrapping_add(result);
        result
    }

    /// A number from 0 to `highest`, each as likely as the others.
    pub fn up_to(&mut self, highest: u8) -> u8 {
        let mut mask = 0;
        while mask < highest {
            mask = mask << 1 | 1;
        }
        loop {
            let number = self.byte() & mask;
            if number <= highest {
                return number;
            }
        }
    }

    /// Puts `items` in a random order, each as likely as the others.
    ///
    /// # Panics
    ///
    /// If there are over 256.
    pub fn shuffle<T>(&mut self, items: &mut [T]) {
        assert!(items.len() <= 256);
        for last in (1..items.len()).rev() {
            items.swap(last, self.up_to(last as u8).into());
        }
    }

    pub(crate) fn stir(&mut self, byte: u8) {
        self.a ^= byte;
        self.byte();
    }

    /// Another generator, with numbers unlike this one's.
    pub(crate) fn split(&mut self) -> Self {
        let mut other = self.clone();
        for byte in [0x5A, 0, 0, 0, 0] {
            other.stir(byte);
        }
        self.stir(0);
        other
    }
}

#[cfg(test)]
mod tests {
    use super::Random;

    /// Pearson's statistic. With 50 degrees of freedom, one fair sample in 1,000 is above 86.7.
    fn chi_square(numbers: impl Iterator<Item = u8>) -> f64 {
        let mut counts = [0.0; 51];
        numbers.for_each(|number| counts[usize::from(number)] += 1.0);
        let expected = counts.iter().sum::<f64>() / 51.0;
        (counts.iter().map(|n| (n - expected).powi(2) / expected)).sum()
    }

    #[test]
    fn one_source_gives_each_number_equally_often() {
        let mut random = Random::new(1);
        assert!(chi_square((0..51_000).map(|_| random.up_to(50))) < 86.7);
    }

    #[test]
    fn so_do_the_first_numbers_of_sources_seeded_a_frame_apart() {
        let first = |frame: u16| {
            let mut entropy = Random::new(0);
            for byte in frame.to_le_bytes() {
                entropy.stir(byte);
            }
            entropy.split().up_to(50)
        };
        assert!(chi_square((0..2000).map(first)) < 86.7);
    }

    #[test]
    fn a_shuffle_keeps_every_item_and_favours_no_place() {
        let mut random = Random::new(3);
        let first = |_| {
            let mut items: Vec<u8> = (0..51).collect();
            random.shuffle(&mut items);
            let first = items[0];
            items.sort_unstable();
            assert!(items.into_iter().eq(0..51));
            first
        };
        assert!(chi_square((0..5100).map(first)) < 86.7);
    }

    #[test]
    fn the_widest_and_narrowest_ranges_work() {
        let mut random = Random::new(2);
        assert_eq!(random.up_to(0), 0);
        assert!((0..5000).any(|_| random.up_to(255) == 255));
    }
}
