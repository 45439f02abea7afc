//! The steps of a scenario.

use std::path::PathBuf;

use super::checks::{self, CHECKS, Check, Variable, rectangle};
use super::header::Reader;
use super::json::{Node, Object, Place};
use super::{Gesture, Recipe, mouse};
use crate::error::{Result, unknown};
use crate::machine::PRESS_FRAMES;
use crate::{Control, Rectangle};

/// The most frames that one number may ask for: 55 hours on PAL.
const MOST_FRAMES: u32 = 10_000_000;
const MOST_STEPS: usize = 1_000_000;
const DEEPEST_NESTING: usize = 32;

/// Each step that is no check, with the other keys that it takes.
#[rustfmt::skip]
const STEPS: [(&str, &[&str]); 23] = [
    ("frames", &[]),
    ("key", &["hold", "gap"]),
    ("type", &["hold", "gap"]),
    ("type_value", &["plus", "offset", "size", "hold", "gap"]),
    ("joy", &["port", "hold", "gap"]),
    ("hold_key", &[]),
    ("release_key", &[]),
    ("hold_joy", &["port"]),
    ("release_joy", &["port"]),
    ("point", &["in", "whole", "timeout", "hotspot"]),
    ("click", &["button", "hold", "gap", "in", "whole", "timeout", "hotspot"]),
    ("click_text", &["button", "hold", "gap", "in", "whole", "timeout", "hotspot"]),
    ("drag", &["to", "button", "hold", "gap", "in", "whole", "timeout", "hotspot"]),
    ("slide", &[]),
    ("remember", &[]),
    ("screenshot", &["in", "scale"]),
    ("golden", &["in"]),
    ("record", &["scale"]),
    ("repeat", &["steps", "until"]),
    ("if", &["then", "else"]),
    ("include", &[]),
    ("reset", &[]),
    ("disk", &[]),
];

#[derive(Clone, Debug)]
pub struct Step {
    pub place: Place,
    /// The start of its text.
    pub source: String,
    pub action: Action,
    /// Whether a check needs the SID writes that are made while it plays.
    pub listens: bool,
}

#[derive(Clone, Debug)]
pub enum Action {
    Frames(u32),
    Press(Vec<Control>, Timing),
    TypeValue(Variable, i64, Timing),
    Hold(Control),
    Release(Control),
    Mouse(Gesture),
    /// Moves the mouse right and down, wherever that takes a pointer.
    Slide(i32, i32),
    /// A check, and how many frames it may wait.
    /// With no limit of frames, it waits as long as suits the machine.
    Expect(Check, Option<u32>),
    Remember(String),
    Screenshot(PathBuf, Option<Rectangle>, u8),
    /// With the scenario that it belongs to, if that is one that this comes `after`.
    Golden(String, Option<Rectangle>, Option<std::path::PathBuf>),
    /// Starts a GIF at a scale, or ends it.
    Record(Option<(PathBuf, u8)>),
    Repeat {
        times: u32,
        until: Option<Check>,
        steps: Vec<Step>,
    },
    If(Check, [Vec<Step>; 2]),
    Reset,
    PowerCycle,
    Disk(DiskChange),
    /// A step that is only a note.
    Nothing,
}

#[derive(Clone, Copy, Debug)]
pub struct Timing {
    pub hold: u32,
    pub gap: u32,
}

#[derive(Clone, Debug)]
pub enum DiskChange {
    New(Recipe),
    Inserted(bool),
    Protected(bool),
    Connected(bool),
}

impl Step {
    /// These steps and those inside them, in the order of the text.
    pub fn all_in(steps: &[Self]) -> Vec<&Self> {
        let mut all = Vec::new();
        for step in steps {
            all.push(step);
            match &step.action {
                Action::Repeat { steps, .. } => all.extend(Self::all_in(steps)),
                Action::If(_, branches) => {
                    all.extend(branches.iter().flat_map(|it| Self::all_in(it)))
                }
                _ => {}
            }
        }
        all
    }
}

impl Action {
    pub fn check(&self) -> Option<&Check> {
        match self {
            Self::Expect(check, _) | Self::If(check, _) => Some(check),
            Self::Repeat { until, .. } => until.as_ref(),
            _ => None,
        }
    }

    pub fn variable(&self) -> Option<&Variable> {
        match (self, self.check()) {
            (Self::TypeValue(variable, ..), _) | (_, Some(Check::Value(variable, _))) => {
                Some(variable)
            }
            _ => None,
        }
    }

    /// Whether a check of sound or of a label looks back to it, unless it names another point.
    pub fn is_input(&self) -> bool {
        matches!(
            self,
            Self::Press(..) | Self::TypeValue(..) | Self::Hold(_) | Self::Mouse(_)
        )
    }

    /// The label that it asks about.
    pub fn label(&self) -> Option<&str> {
        match self.check()? {
            Check::Label { name, .. } => Some(name),
            _ => None,
        }
    }

    pub fn needs_adapter(&self) -> bool {
        match self {
            Self::Press(controls, _) => controls.iter().any(|it| it.needs_adapter()),
            Self::Hold(control) => control.needs_adapter(),
            _ => false,
        }
    }
}

impl Reader {
    pub fn steps(&mut self, list: Node) -> Result<Vec<Step>> {
        self.depth += 1;
        if self.depth > DEEPEST_NESTING {
            return Err(list.error(format!("steps are nested over {DEEPEST_NESTING} deep")));
        }
        let steps = list.list()?.into_iter().map(|it| self.step(it)).collect();
        self.depth -= 1;
        steps
    }

    fn step(&mut self, node: Node) -> Result<Step> {
        self.steps_read += 1;
        if self.steps_read > MOST_STEPS {
            return Err(node.error(format!("the scenario has over {MOST_STEPS} steps")));
        }
        let step = node.object()?;
        let action = match verb(&step)? {
            Some(verb) => self.action(&step, verb)?,
            None => Action::Nothing,
        };
        Ok(Step {
            place: node.place(),
            source: node.excerpt(),
            action,
            listens: false,
        })
    }

    fn action(&mut self, step: &Object, verb: Node) -> Result<Action> {
        let name = verb.key();
        let Some((_, options)) = STEPS.iter().find(|(step, _)| *step == name) else {
            let waits = name.starts_with("wait_");
            let kind = name.split_once('_').map_or(name, |(_, kind)| kind);
            let extra: &[_] = if waits { &["timeout"] } else { &[] };
            let check = checks::check(step, kind, verb, extra)?;
            let timeout = step.number("timeout", 0..=MOST_FRAMES)?;
            return Ok(Action::Expect(check, if waits { timeout } else { Some(0) }));
        };
        step.allow(&format!("\"{name}\""), &[&[name], *options].concat())?;
        let timing = Timing {
            hold: step
                .number("hold", 1..=MOST_FRAMES)?
                .unwrap_or(PRESS_FRAMES),
            gap: step.number("gap", 0..=MOST_FRAMES)?.unwrap_or(PRESS_FRAMES),
        };
        let port = step.number("port", 1..=4)?.unwrap_or(2);
        let key = || verb.blame(Control::key(verb.text()?));
        let stick = || verb.blame(Control::joystick(port, verb.text()?));
        let area = step.with("in", rectangle)?;
        let scale = step.number("scale", 1..=4)?.unwrap_or(1);
        Ok(match name {
            "frames" => Action::Frames(verb.number(0..=MOST_FRAMES)?),
            "key" => Action::Press(vec![key()?], timing),
            "type" => Action::Press(verb.blame(Control::typing(verb.text()?))?, timing),
            "type_value" => {
                let plus = step.number("plus", i32::MIN..=i32::MAX)?.unwrap_or(0);
                Action::TypeValue(checks::variable(step, verb)?, plus.into(), timing)
            }
            "joy" => Action::Press(vec![stick()?], timing),
            "hold_key" => Action::Hold(key()?),
            "release_key" => Action::Release(key()?),
            "hold_joy" => Action::Hold(stick()?),
            "release_joy" => Action::Release(stick()?),
            "point" | "click" | "click_text" | "drag" => {
                let timeout = step.number("timeout", 0..=MOST_FRAMES)?;
                Action::Mouse(mouse::gesture(step, verb, timing, timeout)?)
            }
            "slide" => mouse::way(verb).map(|(right, down)| Action::Slide(right, down))?,
            "remember" => Action::Remember(verb.text()?.into()),
            "screenshot" => Action::Screenshot(verb.text()?.into(), area, scale),
            "golden" => Action::Golden(golden_name(verb)?, area, self.opening.clone()),
            "record" => Action::Record(match (verb.as_text(), verb.flag()) {
                (Some(_), _) => Some((verb.text()?.into(), scale)),
                (_, Ok(false)) => None,
                _ => return Err(verb.expected("the name of a GIF file, or false")),
            }),
            "repeat" => Action::Repeat {
                times: verb.number(0..=1_000_000)?,
                until: step.with("until", checks::condition)?,
                steps: self.steps(step.require("steps")?)?,
            },
            "if" => {
                let then = self.steps(step.require("then")?)?;
                let otherwise = step.with("else", |steps| self.steps(steps))?;
                Action::If(
                    checks::condition(verb)?,
                    [then, otherwise.unwrap_or_default()],
                )
            }
            "include" => Action::Repeat {
                times: 1,
                until: None,
                steps: self.include(verb)?,
            },
            "reset" => match verb.choice("reset", &[("button", false), ("power", true)])? {
                true => Action::PowerCycle,
                false => Action::Reset,
            },
            _ => Action::Disk(self.disk_change(verb)?),
        })
    }

    fn disk_change(&mut self, node: Node) -> Result<DiskChange> {
        if node.as_text().is_none() {
            return self.disk(node).map(DiskChange::New);
        }
        let changes = [
            ("eject", &DiskChange::Inserted(false)),
            ("insert", &DiskChange::Inserted(true)),
            ("protect", &DiskChange::Protected(true)),
            ("unprotect", &DiskChange::Protected(false)),
            ("disconnect", &DiskChange::Connected(false)),
            ("connect", &DiskChange::Connected(true)),
        ];
        node.choice("disk action", &changes).cloned()
    }
}

/// The one key of a step that says what it does.
fn verb<'a>(step: &Object<'a>) -> Result<Option<Node<'a>>> {
    let checks = ["expect_", "wait_"].into_iter();
    let checks = checks.flat_map(|form| CHECKS.map(|(kind, _)| [form, kind]));
    let names = STEPS.map(|(name, _)| ["", name]).into_iter().chain(checks);
    let is_verb = |entry: &&Node| {
        let mut names = names.clone();
        names.any(|[form, name]| entry.key().strip_prefix(form) == Some(name))
    };
    let mut verbs = step.entries.iter().filter(is_verb);
    match (verbs.next(), verbs.next()) {
        (Some(only), None) => Ok(Some(*only)),
        (Some(first), Some(second)) => Err(second.error(format!(
            "\"{}\" and \"{}\" are two steps; give each its own {{ }}",
            first.key(),
            second.key()
        ))),
        _ if step.entries.is_empty() => Err(step.node.error("the step is empty")),
        _ => {
            let options = STEPS
                .iter()
                .chain(&CHECKS)
                .flat_map(|(_, options)| *options);
            let is_option = |key| key == "timeout" || options.clone().any(|it| *it == key);
            let others = step.entries.iter().filter(|entry| entry.key() != "note");
            let Some(entry) = others.min_by_key(|entry| is_option(entry.key())) else {
                return Ok(None);
            };
            entry.blame(Err(unknown(
                "step",
                entry.key(),
                names.map(|it| it.concat()),
            )))
        }
    }
}

fn golden_name(node: Node) -> Result<String> {
    let name = node.text()?;
    let name = name.strip_suffix(".png").unwrap_or(name);
    let plain = |c: char| c.is_alphanumeric() || "-_ .".contains(c);
    match name.chars().all(plain) && name.starts_with(char::is_alphanumeric) {
        true => Ok(name.into()),
        false => Err(node.expected("a name of letters, digits, - and _")),
    }
}
