//! Typed commands are parsed, and move the player and the things carried; 250 commands.
#![cfg_attr(target_pointer_width = "16", no_std, no_main)]

use kernels::{Rng, Sum};

kernels::entry!(run);

#[derive(Clone, Copy)]
enum Verb {
    Go,
    Take,
    Drop,
    Look,
}

#[derive(Clone, Copy, PartialEq)]
enum Place {
    Room(u8),
    Carried,
}

enum Refusal {
    UnknownWord = 1,
    NoVerb,
    NoNoun,
    NotHere,
    TooHeavy,
}

const VERBS: [(&[u8], Verb); 5] = [
    (b"go", Verb::Go),
    (b"take", Verb::Take),
    (b"get", Verb::Take),
    (b"drop", Verb::Drop),
    (b"look", Verb::Look),
];
const NOUNS: [&[u8]; 4] = [b"lamp", b"rope", b"sword", b"key"];
const WEIGHTS: [u8; 4] = [3, 4, 6, 1];
const LINES: [&str; 8] = [
    "TAKE THE LAMP",
    "go",
    "Get  sword",
    "drop the lamp",
    "look",
    "take rope",
    "drop sword",
    "eat the key",
];

struct Game {
    room: u8,
    things: [Place; 4],
}

fn parse(line: &[u8]) -> Result<(Verb, Option<usize>), Refusal> {
    let (mut verb, mut noun) = (None, None);
    for word in line
        .split(|&letter| letter == b' ')
        .filter(|word| !word.is_empty())
    {
        if let Some(&(_, found)) = VERBS.iter().find(|(name, _)| *name == word) {
            verb = Some(found);
        } else if let Some(found) = NOUNS.iter().position(|&name| name == word) {
            noun = Some(found);
        } else if word != b"the" {
            return Err(Refusal::UnknownWord);
        }
    }
    Ok((verb.ok_or(Refusal::NoVerb)?, noun))
}

impl Game {
    fn weight_in(&self, place: Place) -> u8 {
        (0..4)
            .filter(|&i| self.things[i] == place)
            .map(|i| WEIGHTS[i])
            .sum()
    }

    fn obey(&mut self, line: &[u8]) -> Result<u8, Refusal> {
        let here = Place::Room(self.room);
        match parse(line)? {
            (Verb::Go, _) => self.room = (self.room + 1) % 2,
            (Verb::Look, _) => return Ok(self.weight_in(here)),
            (_, None) => return Err(Refusal::NoNoun),
            (Verb::Take, Some(thing)) if self.things[thing] == here => {
                if self.weight_in(Place::Carried) + WEIGHTS[thing] > 10 {
                    return Err(Refusal::TooHeavy);
                }
                self.things[thing] = Place::Carried;
            }
            (Verb::Drop, Some(thing)) if self.things[thing] == Place::Carried => {
                self.things[thing] = here
            }
            _ => return Err(Refusal::NotHere),
        }
        Ok(self.room)
    }
}

fn run() -> u32 {
    let (mut rng, mut sum) = (Rng::new(1), Sum::default());
    let mut game = Game {
        room: 0,
        things: [
            Place::Room(0),
            Place::Room(1),
            Place::Room(0),
            Place::Room(1),
        ],
    };
    let mut input = [0; 20];
    for _ in 0..250 {
        let line = LINES[rng.byte() as usize % LINES.len()];
        for (cell, key) in input.iter_mut().zip(line.bytes()) {
            *cell = key.to_ascii_lowercase();
        }
        match game.obey(&input[..line.len()]) {
            Ok(answer) => sum.add(answer),
            Err(refusal) => sum.add(100 + refusal as u8),
        }
    }
    sum.finish()
}
