//! Finding 8 x 8 fonts in a program's memory, with no help from the program.
//!
//! In any readable font an A is more like the ROM's A than like the ROM's other letters. Code and
//! pictures show no such likeness over 26 glyphs in a row.

/// A glyph's eight rows, the top one in the highest byte.
pub type Shape = u64;

const GLYPH: usize = 8;
const ALPHABET: usize = 26 * GLYPH;
/// Memory is compared, and scanned again, in pieces of this size.
const PIECE: usize = 32;
/// The zero page and the stack hold no font, and change all the time.
const FIRST_ADDRESS: usize = 0x200;
/// Runs are taken for letters under this [`unlikeness`]; other data has about 100.
const LETTERS_LIMIT: u32 = 84;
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
    pub fn glyphs(&mut self, ram: Vec<u8>, video_chip: &[u8], bank: u8) -> Vec<(char, Shape)> {
        self.scan(ram);
        let mut glyphs = Vec::new();
        let best = self.alphabets.iter().take(MOST_ALPHABETS);
        for alphabet in best.clone() {
            glyphs.extend(self.run(alphabet.address, alphabet.first, 26));
            glyphs.extend(self.digits_beside(alphabet.address));
        }
        // A set in use that looks like no alphabet may still be one, in the usual order.
        let set = usize::from(!bank & 3) * 0x4000 + usize::from(video_chip[0x18] & 14) * 0x400;
        let in_use = video_chip[0x11] & 0x20 == 0 && set & 0x7000 != 0x1000;
        if in_use
            && !best
                .clone()
                .any(|it| (set..set + 0x800).contains(&it.address))
        {
            glyphs.extend(screen_codes(&self.ram[set..], 'A').take(64));
        }
        if video_chip[0x16] & 0x10 != 0 {
            let wide: Vec<_> = glyphs.iter().map(|&(c, it)| (c, multicolour(it))).collect();
            glyphs.extend(wide);
        }
        glyphs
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
                let cases = [(&self.upper, b'A'), (&self.lower, b'a')];
                let cases = cases.map(|(model, first)| Alphabet {
                    unlikeness: unlikeness(&run, model),
                    address,
                    first,
                });
                let best = cases[0].min(cases[1]);
                self.alphabets
                    .extend((best.unlikeness < LETTERS_LIMIT).then_some(best));
            }
        }
        self.alphabets.sort();
        self.ram = ram;
    }

    fn run(&self, address: usize, first: u8, count: usize) -> impl Iterator<Item = (char, Shape)> {
        let characters = (first..).map(char::from);
        characters.zip(shapes(&self.ram[address..])).take(count)
    }

    fn digits_beside(&self, alphabet: usize) -> Vec<(char, Shape)> {
        let places = DIGIT_PLACES.iter().filter_map(|&(distance, punctuated)| {
            let address = alphabet.checked_add_signed(distance * GLYPH as isize)?;
            let run = plausible::<10>(self.ram.get(address..)?)?;
            Some((unlikeness(&run, &self.digits), address, punctuated))
        });
        match places.min().filter(|best| best.0 < DIGITS_LIMIT) {
            Some((_, zero, true)) if zero >= 15 * GLYPH => {
                let digits = self.run(zero, b'0', 16);
                digits
                    .chain(self.run(zero - 15 * GLYPH, b'!', 15))
                    .collect()
            }
            Some((_, zero, _)) => self.run(zero, b'0', 10).collect(),
            None => Vec::new(),
        }
    }
}

/// The letters, digits and punctuation of both sets of the character ROM.
pub fn rom_glyphs(rom: &[u8]) -> Vec<(char, Shape)> {
    let (upper, mixed) = rom.split_at(256 * GLYPH);
    let capitals = ('A'..='Z').zip(shapes(&mixed[65 * GLYPH..]));
    let sets = screen_codes(upper, 'A').chain(screen_codes(mixed, 'a'));
    sets.chain(capitals).collect()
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
