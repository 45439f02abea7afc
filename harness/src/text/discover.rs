//! Finding 8 x 8 fonts in a program's memory, with no help from the program.
//!
//! In any readable font an A is more like the ROM's A than like the ROM's other letters. Code and
//! pictures show no such likeness over 26 glyphs in a row.

/// A glyph's eight rows, the top one in the highest byte.
pub type Shape = u64;

/// A glyph of 8 x 8 pixels, or of 8 x 16 if it has a lower half.
#[derive(Clone, Copy, PartialEq, Eq)]
pub struct Known {
    pub character: char,
    pub shape: Shape,
    pub lower_half: Option<Shape>,
    /// From a run that may be no alphabet, such as the upper halves of a tall one.
    pub doubtful: bool,
}

fn known(doubtful: bool) -> impl Fn((char, Shape)) -> Known {
    move |(character, shape)| Known {
        character,
        shape,
        lower_half: None,
        doubtful,
    }
}

const GLYPH: usize = 8;
const SET: usize = 256 * GLYPH;
const ALPHABET: usize = 26 * GLYPH;
/// Memory is compared, and scanned again, in pieces of this size.
const PIECE: usize = 32;
/// The zero page and the stack hold no font, and change all the time.
const FIRST_ADDRESS: usize = 0x200;
/// Runs are taken for letters under this [`unlikeness`]; other data has about 100.
const LETTERS_LIMIT: u32 = 84;
/// Under this there is no doubt of it.
const SURE_LIMIT: u32 = 70;
/// A run that overlaps another, and is this much less like letters, is that one out of step.
const OUT_OF_STEP: u32 = 12;
/// How many glyphs after the upper halves of a tall font its lower halves may lie.
const LOWER_HALVES: [usize; 3] = [32, 64, 128];
/// Digits are only looked for beside an alphabet, so less likeness will do.
const DIGITS_LIMIT: u32 = 92;
/// Where digits lie from A, in glyphs, and whether punctuation lies around them: screen codes,
/// ASCII's two cases, and the two packed orders.
const DIGIT_PLACES: [(isize, bool); 5] = [
    (47, true),
    (-17, true),
    (-49, true),
    (26, false),
    (-10, false),
];
/// Only the best are kept, which bounds the time of a search.
const MOST_ALPHABETS: usize = 24;

/// A run of letters in memory.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct Alphabet {
    unlikeness: u32,
    address: usize,
    first: u8,
}

pub struct Scanner {
    upper: Vec<Shape>,
    lower: Vec<Shape>,
    digits: Vec<Shape>,
    /// The memory last scanned. Only the pieces that change are scanned again.
    ram: Vec<u8>,
    alphabets: Vec<Alphabet>,
}

impl Scanner {
    pub fn new(rom: &[u8]) -> Self {
        let run = |code: usize, count| shapes(&rom[code * GLYPH..]).take(count).collect();
        Self {
            upper: run(1, 26),
            lower: run(256 + 1, 26),
            digits: run(48, 10),
            ram: vec![0; 0x1_0000],
            alphabets: Vec::new(),
        }
    }

    /// The glyphs in `ram`, given the VIC-II's registers and the port that chooses its bank.
    pub fn glyphs(&mut self, ram: Vec<u8>, video_chip: &[u8], bank: u8) -> Vec<Known> {
        self.scan(ram);
        let best = self.best_alphabets();
        let any_is_sure = best.first().is_some_and(|it| it.unlikeness < SURE_LIMIT);
        let is_multicolour = video_chip[0x16] & 0x10 != 0;
        let widen = |(character, shape)| (character, multicolour(shape));
        let mut glyphs = Vec::new();
        for alphabet in &best {
            let doubtful = any_is_sure && alphabet.unlikeness >= SURE_LIMIT;
            let own = self.alphabet(&self.ram, alphabet.address, alphabet.first);
            glyphs.extend(own.iter().copied().map(known(doubtful)));
            // A hires font would only turn into blots, which match all over a picture.
            let wide: Vec<_> = own.into_iter().map(widen).collect();
            let letters: Vec<_> = wide[..26].iter().map(|&(_, shape)| shape).collect();
            if is_multicolour && self.likest_case(&letters).0 <= alphabet.unlikeness + 2 {
                glyphs.extend(wide.into_iter().map(known(doubtful)));
            }
        }
        let mut sets: Vec<_> = best.iter().map(|it| it.address / SET * SET).collect();
        // A set in use that looks like no alphabet may still be one, in the usual order.
        let set = usize::from(!bank & 3) * 0x4000 + usize::from(video_chip[0x18] & 14) * 0x400;
        if video_chip[0x11] & 0x20 == 0 && set & 0x7000 != 0x1000 && !sets.contains(&set) {
            let own = || screen_codes(&self.ram[set..], 'A').take(64);
            glyphs.extend(own().map(known(any_is_sure)));
            glyphs.extend(
                own()
                    .filter(|_| is_multicolour)
                    .map(widen)
                    .map(known(any_is_sure)),
            );
            sets.push(set);
        }
        sets.sort_unstable();
        sets.dedup();
        glyphs.extend(sets.into_iter().flat_map(|set| self.tall_glyphs(set)));
        glyphs
    }

    fn best_alphabets(&self) -> Vec<Alphabet> {
        let mut best = Vec::<Alphabet>::new();
        for alphabet in &self.alphabets {
            let is_better = |other: &Alphabet| {
                other.address.abs_diff(alphabet.address) < GLYPH
                    && other.unlikeness + OUT_OF_STEP < alphabet.unlikeness
            };
            if best.len() < MOST_ALPHABETS && !best.iter().any(is_better) {
                best.push(*alphabet);
            }
        }
        best
    }

    /// The unlikeness of 26 shapes to the case that they are nearer, and its first letter.
    fn likest_case(&self, run: &[Shape]) -> (u32, u8) {
        (unlikeness(run, &self.upper), b'A').min((unlikeness(run, &self.lower), b'a'))
    }

    /// The font of a character set whose glyphs, two above each other, make letters. They are
    /// judged by every other row.
    fn tall_glyphs(&self, set: usize) -> Vec<Known> {
        let set = &self.ram[set..][..SET];
        let fonts = LOWER_HALVES.iter().flat_map(|&distance| {
            let halves = set.chunks(GLYPH).zip(set.chunks(GLYPH).skip(distance));
            let rows = halves.flat_map(|(upper, lower)| upper.iter().chain(lower).step_by(2));
            let squeezed: Vec<u8> = rows.copied().collect();
            (GLYPH..squeezed.len())
                .step_by(32 * GLYPH)
                .filter_map(move |address| {
                    let (unlikeness, first) =
                        self.likest_case(&plausible::<26>(&squeezed[address..])?);
                    Some((unlikeness, distance, self.places(&squeezed, address, first)))
                })
        });
        let Some((_, distance, places)) = fonts.min().filter(|best| best.0 < SURE_LIMIT) else {
            return Vec::new();
        };
        let glyph = |(character, address): (char, usize)| {
            Some(Known {
                character,
                shape: shapes(&set[address..]).next()?,
                lower_half: Some(shapes(&set[address + distance * GLYPH..]).next()?),
                doubtful: false,
            })
        };
        places.into_iter().filter_map(glyph).collect()
    }

    fn scan(&mut self, ram: Vec<u8>) {
        for start in (FIRST_ADDRESS..ram.len()).step_by(PIECE) {
            let reach = start..ram.len().min(start + PIECE + ALPHABET);
            if ram[reach.clone()] == self.ram[reach] {
                continue;
            }
            self.alphabets
                .retain(|it| it.address / PIECE != start / PIECE);
            for address in start..start + PIECE {
                let Some(run) = plausible::<26>(&ram[address..]) else {
                    continue;
                };
                let (unlikeness, first) = self.likest_case(&run);
                let best = Alphabet {
                    unlikeness,
                    address,
                    first,
                };
                self.alphabets
                    .extend((best.unlikeness < LETTERS_LIMIT).then_some(best));
            }
        }
        self.alphabets.sort();
        self.ram = ram;
    }

    fn alphabet(&self, memory: &[u8], address: usize, first: u8) -> Vec<(char, Shape)> {
        let places = self.places(memory, address, first).into_iter();
        places
            .filter_map(|(it, at)| Some((it, shapes(&memory[at..]).next()?)))
            .collect()
    }

    /// The letters of the alphabet at this address, and any digits and punctuation beside them,
    /// each with its address.
    fn places(&self, memory: &[u8], alphabet: usize, first: u8) -> Vec<(char, usize)> {
        let digits = DIGIT_PLACES.iter().filter_map(|&(distance, punctuated)| {
            let address = alphabet.checked_add_signed(distance * GLYPH as isize)?;
            let run = plausible::<10>(memory.get(address..)?)?;
            Some((unlikeness(&run, &self.digits), address, punctuated))
        });
        let mut runs = vec![(alphabet, first, 26)];
        match digits.min().filter(|best| best.0 < DIGITS_LIMIT) {
            Some((_, zero, true)) if zero >= 15 * GLYPH => {
                runs.extend([(zero, b'0', 16), (zero - 15 * GLYPH, b'!', 15)]);
            }
            Some((_, zero, _)) => runs.push((zero, b'0', 10)),
            None => {}
        }
        let runs = runs.into_iter().flat_map(|(address, first, count)| {
            let addresses = (address..memory.len()).step_by(GLYPH);
            (first..).map(char::from).zip(addresses).take(count)
        });
        runs.collect()
    }
}

/// The letters, digits and punctuation of both sets of the character ROM.
pub fn rom_glyphs(rom: &[u8]) -> Vec<Known> {
    let (upper, mixed) = rom.split_at(SET);
    let capitals = ('A'..='Z').zip(shapes(&mixed[65 * GLYPH..]));
    let sets = screen_codes(upper, 'A').chain(screen_codes(mixed, 'a'));
    sets.chain(capitals).map(known(false)).collect()
}

fn screen_codes(set: &[u8], first_letter: char) -> impl Iterator<Item = (char, Shape)> {
    let characters = "@".chars().chain((first_letter..).take(26));
    let characters = characters.chain("[£]↑←".chars()).chain(' '..='?');
    characters.zip(shapes(set)).filter(|&(it, _)| it != ' ')
}

fn shapes(bytes: &[u8]) -> impl Iterator<Item = Shape> {
    bytes
        .as_chunks()
        .0
        .iter()
        .map(|rows| Shape::from_be_bytes(*rows))
}

/// `N` glyphs, if each has some ink and differs from the one before.
fn plausible<const N: usize>(bytes: &[u8]) -> Option<[Shape; N]> {
    let mut run = [0; N];
    let (mut source, mut before) = (shapes(bytes), 0);
    for shape in &mut run {
        *shape = source.next().filter(|&it| it != 0 && it != before)?;
        before = *shape;
    }
    Some(run)
}

/// The pixels by which a run differs from its model, as a percentage of those by which it differs
/// from the model in other orders. A font may sit a pixel to either side of the model.
fn unlikeness(run: &[Shape], model: &[Shape]) -> u32 {
    let shifts: [fn(Shape) -> Shape; 3] = [|it| it, |it| it << 1, |it| it >> 1];
    let percentages = shifts.map(|shift| {
        let distance = |turn: usize| -> u32 {
            let turned = model[turn..].iter().chain(model);
            let pairs = run.iter().zip(turned);
            pairs.map(|(&a, b)| (shift(a) ^ b).count_ones()).sum()
        };
        300 * distance(0) / (distance(3) + distance(5) + distance(7)).max(1)
    });
    percentages.into_iter().min().unwrap_or(u32::MAX)
}

/// In multicolour mode any pair of bits but 00 is two pixels of ink.
fn multicolour(shape: Shape) -> Shape {
    let pairs = (shape | shape >> 1) & 0x5555_5555_5555_5555;
    pairs | pairs << 1
}
