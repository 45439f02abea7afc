//! Packs bytes as short blocks, which are unpacked forwards and one at a time.
//!
//! Each block is a whole [stream](super::format), but that its first token has a leading bit too.
//! Its matches may reach back into what earlier blocks have made.

use super::distances::Distances;
use super::format::{LONGEST, Stream, Token};
use super::matches::Matches;
use super::parse::parse;

/// The price of a cycle. Parts are fetched while a player waits, so it is above a program's.
const HASTE: u64 = 40;
/// About what is unpacked in a frame. A program plays its music between blocks.
const MOST_MADE: usize = 640;

/// Packs each of `tables`, none of them empty, as blocks of up to `room` bytes.
///
/// The very first block begins with the 24 bytes of the code for distances, which all share.
pub fn pack_blocks(tables: &[&[u8]], room: usize) -> Vec<Vec<Vec<u8>>> {
    let matches = Vec::from_iter(tables.iter().map(|table| Matches::find(table)));
    let parse_all = |distances: &Distances| {
        let one = |(table, matches): (&&[u8], _)| parse(table, matches, distances, HASTE);
        Vec::from_iter(tables.iter().zip(&matches).map(one))
    };
    let distances = Distances::fit(&parse_all(&Distances::guess()).concat());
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
    tables.iter().zip(parse_all(&distances)).map(cut).collect()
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
