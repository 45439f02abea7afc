//! The keys around a scenario's steps.

use std::collections::HashSet;
use std::path::{Path, PathBuf};

use super::json::{Document, Node, Object, Place, decode};
use super::{Action, Budget, Check, SIZE_LIMIT, Scenario, Step, checks, listening};
use crate::error::{Result, read_file, unknown};
use crate::{Disk, Font, Setup, Sid, Video};

const VERSION: u32 = 1;
const DEEPEST_INCLUDE: usize = 16;
#[rustfmt::skip]
const KEYS: [&str; 13] = [
    "version", "steps", "video", "long", "budget", "fonts", "sid", "random_ram", "disk", "drive",
    "protected", "four_players", "after",
];

/// Reads one scenario and those that it includes.
#[derive(Default)]
pub struct Reader {
    /// The files that are open, the innermost last.
    open: Vec<PathBuf>,
    fonts: Vec<Font>,
    /// A file that is included many times gives its fonts once.
    fonts_read: HashSet<String>,
    /// The scenario that is being read because another comes `after` it.
    pub opening: Option<PathBuf>,
    pub steps_read: usize,
    pub depth: usize,
}

/// Text that a test in Rust plays as a part of a scenario.
pub struct Origin<'a> {
    pub place: Place,
    /// The scenario's file, from which others are found.
    pub scenario: &'a Path,
}

impl Origin<'_> {
    /// Steps with commas between them, and the fonts of the files that they include.
    pub fn steps(self, text: &str) -> Result<(Vec<Step>, Vec<Font>)> {
        let mut reader = Reader {
            open: vec![self.scenario.into()],
            ..Reader::default()
        };
        let mut steps = Document::read(self.place, &format!("[{text}]"), |it| reader.steps(it))?;
        listening::mark(&mut steps);
        Ok((steps, reader.fonts))
    }

    pub fn condition(self, text: &str) -> Result<Check> {
        Document::read(self.place, text, checks::condition)
    }
}

impl Reader {
    pub fn scenario(mut self, text: &str, path: &Path) -> Result<Scenario> {
        self.document(text, path, |reader, top| {
            let (mut setup, mut steps) = reader.machine_and_steps(top)?;
            setup.log_sid = listening::mark(&mut steps);
            let mut scenario = Scenario {
                path: path.into(),
                setup,
                fonts: std::mem::take(&mut reader.fonts),
                budget: top.with("budget", budget)?.unwrap_or_default(),
                steps,
                videos: top.with("video", videos)?.unwrap_or(vec![Video::Pal]),
                long: top.flag("long")?,
            };
            let steps = scenario.all_steps();
            check_remembered(&steps)?;
            let adapter = steps.iter().any(|step| step.action.needs_adapter());
            scenario.setup.four_players |= adapter;
            Ok(scenario)
        })
    }

    /// A file's own, on top of those of the file that it comes `after`.
    fn machine_and_steps(&mut self, top: &Object) -> Result<(Setup, Vec<Step>)> {
        let earlier = top.with("after", |it| {
            let path = self.path(it)?;
            let outer = self.opening.replace(path);
            let read = self.other_file(it, Self::machine_and_steps);
            self.opening = outer;
            read
        })?;
        let (setup, mut steps) = earlier.unwrap_or_default();
        steps.extend(self.steps(top.require("steps")?)?);
        Ok((self.setup(top, setup)?, steps))
    }

    /// The steps of the file that `node` names. Of its other keys only the fonts count.
    pub fn include(&mut self, node: Node) -> Result<Vec<Step>> {
        Ok(self.other_file(node, Self::machine_and_steps)?.1)
    }

    fn other_file<T>(
        &mut self,
        node: Node,
        read: impl FnOnce(&mut Self, &Object) -> Result<T>,
    ) -> Result<T> {
        if self.open.len() > DEEPEST_INCLUDE {
            return Err(node.error(format!(
                "includes are over {DEEPEST_INCLUDE} deep; does a file include itself?"
            )));
        }
        let path = self.path(node)?;
        let text = decode(&node.blame(read_file(&path, SIZE_LIMIT))?);
        self.document(&text, &path, read)
    }

    fn document<T>(
        &mut self,
        text: &str,
        path: &Path,
        read: impl FnOnce(&mut Self, &Object) -> Result<T>,
    ) -> Result<T> {
        self.open.push(path.into());
        let result = Document::read(Place::new(&path.display().to_string(), 1), text, |node| {
            let top = node.object()?;
            // A later version may have any keys, so its number is the better thing to refuse.
            top.with("version", version)?;
            top.allow("a scenario", &KEYS)?;
            if top.get("version").is_none() {
                return Err(node.error(format!(
                    "\"version\" is missing; add \"version\": {VERSION}"
                )));
            }
            for font in top.get("fonts").map(Node::one_or_more).unwrap_or_default() {
                self.font(font)?;
            }
            read(self, &top)
        });
        self.open.pop();
        result
    }

    /// A path from the file that is being read.
    fn path(&self, node: Node) -> Result<PathBuf> {
        let folder = self.open.last().and_then(|file| file.parent());
        Ok(folder.unwrap_or(Path::new("")).join(node.text()?))
    }

    fn font(&mut self, node: Node) -> Result<()> {
        let font = node.object()?;
        font.allow(
            "a font",
            &["file", "characters", "width", "height", "proportional"],
        )?;
        let path = self.path(font.require("file")?)?;
        let characters = font.require("characters")?.text()?;
        let width = font.number("width", 1..=64)?.unwrap_or(8);
        let height = font.number("height", 1..=64)?.unwrap_or(8);
        let proportional = font.flag("proportional")?;
        let identity = format!("{:?}", (&path, characters, width, height, proportional));
        if self.fonts_read.insert(identity) {
            let font = node.blame(Font::open(path, characters, width, height))?;
            self.fonts.push(if proportional {
                font.proportional()
            } else {
                font
            });
        }
        Ok(())
    }

    fn setup(&self, top: &Object, earlier: Setup) -> Result<Setup> {
        let models = [("6581", Sid::Mos6581), ("8580", Sid::Mos8580)];
        let sid = top.with("sid", |it| it.choice("SID", &models))?;
        let flag = |key| top.with(key, Node::flag);
        let random_ram = top.number("random_ram", 0..=u32::MAX)?;
        Ok(Setup {
            sid: sid.unwrap_or(earlier.sid),
            disk: top.with("disk", |it| self.disk(it))?.or(earlier.disk),
            drive: top.number("drive", 8..=11)?.unwrap_or(earlier.drive),
            protected: flag("protected")?.unwrap_or(earlier.protected),
            four_players: flag("four_players")?.unwrap_or(earlier.four_players),
            random_ram: random_ram.or(earlier.random_ram),
            ..earlier
        })
    }

    pub fn disk(&self, node: Node) -> Result<Disk> {
        let recipe = node.object()?;
        recipe.allow("a disk", &["image", "prg", "seq", "free_blocks"])?;
        let image = recipe.with("image", |it| it.blame(Disk::open(self.path(it)?)))?;
        let mut disk = image.unwrap_or_else(Disk::blank);
        for kind in ["prg", "seq"] {
            let files = recipe.with(kind, Node::object)?;
            for file in files.into_iter().flat_map(|files| files.entries) {
                let contents = file.blame(read_file(&self.path(file)?, 1))?;
                file.blame(match kind {
                    "prg" => disk.add_prg(file.key(), &contents),
                    _ => disk.add_seq(file.key(), &contents),
                })?;
            }
        }
        if let Some(blocks) = recipe.number("free_blocks", 0..=664)? {
            disk.fill(blocks);
        }
        Ok(disk)
    }
}

fn version(node: Node) -> Result<()> {
    match node.number(0..=u32::MAX) {
        Ok(VERSION) => Ok(()),
        Ok(other) => Err(node.error(format!(
            "the scenario has version {other}, and this release reads version {VERSION}"
        ))),
        Err(_) => Err(node.expected(&format!("the number {VERSION}"))),
    }
}

fn videos(node: Node) -> Result<Vec<Video>> {
    let mut videos = Vec::new();
    for name in node.one_or_more() {
        let video = name.choice("video standard", &Video::NAMES)?;
        videos.extend((!videos.contains(&video)).then_some(video));
    }
    match videos.is_empty() {
        true => Err(node.expected("at least one video standard")),
        false => Ok(videos),
    }
}

fn budget(node: Node) -> Result<Budget> {
    let budget = node.object()?;
    budget.allow(
        "a budget",
        &["missed_frames", "frame_cycles", "stalled_frames"],
    )?;
    let limit = |key| budget.with(key, |it| Ok((it.number(0..=u32::MAX)?, it.place())));
    Ok(Budget {
        missed_frames: limit("missed_frames")?,
        frame_cycles: limit("frame_cycles")?,
        stalled_frames: limit("stalled_frames")?,
    })
}

/// Refuses a check against a moment that no step remembers.
fn check_remembered(steps: &[&Step]) -> Result<()> {
    let names = steps.iter().filter_map(|step| match &step.action {
        Action::Remember(name) => Some(name.as_str()),
        _ => None,
    });
    let names: HashSet<_> = names.collect();
    for step in steps {
        let name = step.action.check().and_then(Check::remembered);
        if let Some(name) = name.filter(|name| !names.contains(name)) {
            return Err(unknown("remembered name", name, &names).at(&step.place));
        }
    }
    Ok(())
}
