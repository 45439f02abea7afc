//! Packs bytes as short blocks, which are unpacked forwards and one at a time.
//!
//! Each block is a whole [stream](super::format), but that its first token has a leading bit too.
//! Its matches may reach back into what earlier blocks have made.

use super::distances::Distances;
use super::format::{LONGEST, Stream, Token};
use super::matches::Matches;
use super::parse::parse;

/// Prices of a cycle, tried in turn until the blocks come in time.
const HASTES: [u64; 6] = [8, 40, 120, 200, 400, 1000];
/// A second, less what the VIC-II and some music take, for each 8 KB or for anything shorter.
const MOST_CYCLES: usize = 830_000;
const MEASURE: usize = 8192;
/// To read a packed byte from a cartridge and to check it, which is the slowest way but the disk.
const CYCLES_TO_READ: usize = 50;
/// About what is unpacked in a frame. A program plays its music between blocks.
const MOST_MADE: usize = 640;

/// Packs each of `tables`, none of them empty, as blocks of up to `room` bytes.
///
/// The very first block begins with the 24 bytes of the code for distances, which all share.
/// `is_urgent` gives up about 1% of the bytes for 6% of the time.
pub fn pack_blocks(tables: &[&[u8]], room: usize, is_urgent: bool) -> Vec<Vec<Vec<u8>>> {
    let matches = Vec::from_iter(tables.iter().map(|table| Matches::find(table)));
    let parse_all = |distances: &Distances, haste| {
        let one = |(table, matches): (&&[u8], _)| parse(table, matches, distances, haste);
        Vec::from_iter(tables.iter().zip(&matches).map(one))
    };
    let size: usize = tables.iter().map(|it| it.len()).sum();
    let mut distances = Distances::guess();
    let hastes = &HASTES[if is_urgent { 2 } else { 0 }..];
    let mut tokens = parse_all(&distances, hastes[0]);
    for &haste in hastes {
        distances = Distances::fit(&tokens.concat());
        tokens = parse_all(&distances, haste);
        // The costs are those of the cruncher's unpacker, which is written for speed, not for size.
        let costs = tokens.iter().flatten().map(|it| it.cost(&distances));
        let cycles =
            costs.map(|it| it.bits as usize * CYCLES_TO_READ / 8 + it.cycles as usize * 4 / 3);
        if cycles.sum::<usize>() * MEASURE <= MOST_CYCLES * size.max(MEASURE) {
            break;
        }
    }
    let mut stream = Stream::default();
    stream.bytes = [distances.markers(), distances.bases()].concat();
    let cut = |(data, tokens): (&&[u8], Vec<Token>)| {
        let cutter = Cutter {
            data,
            distances: &distances,
            room,
            stream: std::mem::take(&mut stream),
            made: 0,
            blocks: Vec::new(),
        };
        cutter.cut(&tokens)
    };
    tables.iter().zip(tokens).map(cut).collect()
}

struct Cutter<'a> {
    /// What is yet to be packed.
    data: &'a [u8],
    distances: &'a Distances,
    room: usize,
    /// The open block, and how many bytes it makes.
    stream: Stream,
    made: usize,
    blocks: Vec<Vec<u8>>,
}

impl Cutter<'_> {
    fn cut(mut self, tokens: &[Token]) -> Vec<Vec<u8>> {
        // A repeat can only follow a run, so the two stay together.
        let follows = |a: &Token, b: &Token| {
            matches!(a, Token::Run { .. }) && !matches!(b, Token::Match { .. })
        };
        for group in tokens.chunk_by(follows) {
            let (runs, last) =
                group.split_at(group.partition_point(|it| matches!(it, Token::Run { .. })));
            let mut length: usize = runs.iter().map(|it| it.length()).sum();
            loop {
                let run = (length > 0).then_some(Token::Run { length });
                if length <= LONGEST && self.add(&[run.as_slice(), last].concat()) {
                    break;
                }
                let mut shorter = (1..length.min(self.room)).rev();
                length -= (shorter.find(|&length| self.add(&[Token::Run { length }]))).unwrap_or(0);
                self.close();
            }
        }
        self.close();
        self.blocks
    }

    /// Does nothing, unless all of them fit.
    fn add(&mut self, tokens: &[Token]) -> bool {
        let (mut stream, mut data) = (self.stream.clone(), self.data);
        for &token in tokens {
            stream.bit(matches!(token, Token::Match { .. }));
            stream.token(token, data, self.distances);
            data = &data[token.length()..];
        }
        let made = self.made + self.data.len() - data.len();
        let fits = made <= MOST_MADE && stream.clone().ended().bytes.len() <= self.room;
        if fits {
            (self.stream, self.data, self.made) = (stream, data, made);
        }
        fits
    }

    fn close(&mut self) {
        let stream = std::mem::take(&mut self.stream);
        self.blocks.push(stream.ended().bytes);
        self.made = 0;
    }
}
