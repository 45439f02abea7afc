//! Whether the games still fit through llvm-mos, estimated for machines that do not have it.
//!
//! With a real one, [`calibrate`] records the bytes that a game has to spare by each back end. The
//! estimate starts from that record, and from how much the built-in figure has changed since.

use std::path::Path;

use c64_memory::medium::{FILE_SYSTEM, WHOLE};
use c64_memory::video::{BITMAP, DRAWN_SHAPES};
use c64_symbols::Symbols;
use c64_toolchain::{Backend, Build, Goal, Program, Workspace};
use libtest_mimic::{Failed, Trial};

const TABLE: &str = "llvm-mos";
const COLUMNS: [&str; 2] = ["bytes to spare, built in", "through llvm-mos"];
/// The game that must keep its lone .prg.
const LEAD: &str = "too-high-too-low";
/// No part's code is longer through llvm-mos by more than this factor.
const GROWTH: f32 = 1.15;
/// Fewer spare bytes than this are within the error of the estimate.
const NEAR: f32 = 100.0;

pub fn games() -> Vec<String> {
    let workspace = Workspace::open(None).unwrap();
    workspace.games().map(|it| it.name().into()).collect()
}

pub fn trials() -> impl Iterator<Item = Trial> {
    let trial = |game: String| Trial::test(format!("estimate::{game}"), move || estimate(&game));
    games().into_iter().map(trial)
}

fn build(game: &str, backend: Backend, goal: Goal) -> Result<Program, Failed> {
    let build = Build::package(game).backend(backend).goal(goal);
    Ok(build.crunch_if_too_long().program()?)
}

/// From the lowest to the highest of those symbols that begin in `place`.
fn extent(symbols: &Symbols, place: std::ops::Range<u16>) -> Option<std::ops::Range<u16>> {
    let own = symbols.symbols.iter().filter(|it| it.size > 0);
    let own = own.filter(|it| place.contains(&it.address));
    let start = own.clone().map(|it| it.address).min()?;
    Some(start..own.map(|it| it.address + it.size).max()?)
}

/// The rows of the table for a game: the room below the fast loader, and that in its lone .prg.
fn rooms(game: &str, program: &Program) -> Vec<(String, f32)> {
    let top = extent(&program.symbols, 0..WHOLE.end).map_or(0, |it| it.end);
    let lone = program.parts.as_ref().and_then(|it| it.spare());
    let lone = (game == LEAD).then(|| (format!("{game}.prg"), lone.unwrap_or(0) as f32));
    let on_disk = (game.into(), f32::from(WHOLE.start) - f32::from(top));
    [on_disk].into_iter().chain(lone).collect()
}

/// Each part that has a place of its own: its name, its bytes and their limit.
fn parts(program: &Program) -> impl Iterator<Item = (&str, f32, f32)> {
    let in_place = |part: &c64_symbols::Part, place: std::ops::Range<u16>| {
        Some((extent(&part.symbols, place.clone())?.len(), place.len()))
    };
    program.symbols.parts.iter().filter_map(move |part| {
        let mut places = [FILE_SYSTEM, BITMAP.start..DRAWN_SHAPES.start].into_iter();
        let (bytes, limit) = places.find_map(|it| in_place(part, it))?;
        Some((&*part.name, bytes as f32, limit as f32))
    })
}

fn estimate(game: &str) -> Result<(), Failed> {
    let program = build(game, Backend::Builtin, Goal::Speed)?;
    let lacks_extras = (program.parts.as_ref()).is_some_and(|it| it.lacks_extra_parts());
    assert!(
        !lacks_extras,
        "even the built-in back end has no room for them"
    );
    let table = c64_figures::read(&Path::new(env!("CARGO_MANIFEST_DIR")).join("../.."), TABLE)?;
    let mut spare = Vec::new();
    for (name, now) in rooms(game, &program) {
        let row = table.iter().find(|it| it[0] == name);
        let row = row.ok_or(format!("`{name}` has not been measured with llvm-mos"))?;
        let (then, real): (f32, f32) = (row[1].parse()?, row[2].parse()?);
        // Growth is taken for code, and shrinking for data, which is the same through both.
        let lost = then - now;
        spare.push((name, real - lost.max(GROWTH * lost)));
    }
    let in_parts =
        parts(&program).map(|(name, bytes, limit)| (name.into(), limit - GROWTH * bytes));
    spare.extend(in_parts);
    spare.retain(|it| it.1 < NEAR);
    match spare.is_empty() {
        true => Ok(()),
        false => Err(format!(
            "through llvm-mos, {game} would have only about these bytes to spare: {spare:.0?}. \
             Make it smaller, or measure it again as docs/figures.md says."
        )
        .into()),
    }
}

pub fn calibrate(game: &str) -> Result<(), Failed> {
    let ours = build(game, Backend::Builtin, Goal::Speed)?;
    let theirs = build(game, Backend::LlvmMos, Goal::Speed)?;
    assert!(theirs.leaves_room && (theirs.is_lone || game != LEAD));
    for ((name, built_in, _), (_, real, _)) in parts(&ours).zip(parts(&theirs)) {
        assert!(real <= GROWTH * built_in, "{name}: {real} for {built_in}");
    }
    // A build that leaves no room for the loader is made again for size.
    let mut real = rooms(game, &theirs);
    real[0] = rooms(game, &build(game, Backend::LlvmMos, Goal::Size)?).remove(0);
    for (column, rows) in COLUMNS.into_iter().zip([rooms(game, &ours), real]) {
        for (name, bytes) in rows {
            c64_figures::record(TABLE, &name, column, bytes);
        }
    }
    Ok(())
}
