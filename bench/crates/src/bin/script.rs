//! `nom` parses the script of a scene.
#![cfg_attr(target_pointer_width = "16", no_std, no_main)]

use kernels::{opaque, Sum};
use nom::branch::alt;
use nom::bytes::complete::{tag, take_while};
use nom::character::complete::{char, i16, multispace0, u8};
use nom::sequence::{delimited, preceded, separated_pair};
use nom::{IResult, Parser};

kernels::entry!(run);

const SCENE: &[u8] = b"move 120,-8; wait 50;\nsay \"Who goes there?\"; move -3,14; wait 5; say \"A friend.\"; dance;";

enum Step<'a> {
    Move(i16, i16),
    Wait(u8),
    Say(&'a [u8]),
}

fn step(input: &[u8]) -> IResult<&[u8], Step<'_>> {
    let quoted = delimited(char('"'), take_while(|letter| letter != b'"'), char('"'));
    let steps = alt((
        preceded(tag("move "), separated_pair(i16, char(','), i16)).map(|(x, y)| Step::Move(x, y)),
        preceded(tag("wait "), u8).map(Step::Wait),
        preceded(tag("say "), quoted).map(Step::Say),
    ));
    delimited(multispace0, steps, char(';')).parse(input)
}

fn run() -> u32 {
    let (mut input, mut sum) = (opaque(SCENE), Sum::default());
    while let Ok((rest, step)) = step(input) {
        match step {
            Step::Move(x, y) => sum.add((x - y) as u16),
            Step::Wait(frames) => sum.add(frames),
            Step::Say(words) => words.iter().for_each(|&letter| sum.add(letter)),
        }
        input = rest;
    }
    sum.add(input.len() as u16);
    sum.finish()
}
