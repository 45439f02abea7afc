//! The steps that move and click the mouse.

use std::ops::RangeInclusive;

use super::checks::rectangle;
use super::json::{Node, Object};
use super::steps::Timing;
use crate::Control;
use crate::error::Result;
use crate::text::Search;

#[derive(Clone, Debug)]
pub struct Gesture {
    pub from: Target,
    /// Where the button is let go, if not in the same place.
    pub to: Option<Target>,
    pub button: Option<(Control, Timing)>,
    /// The pixel of the pointer's sprite that aims, if it is not to be guessed.
    pub hotspot: Option<(i32, i32)>,
}

#[derive(Clone, Debug)]
pub enum Target {
    Point(i32, i32),
    /// With the frames that it may take to appear.
    Text(Search, Option<u32>),
}

/// The step `point`, `click`, `click_text` or `drag`.
pub fn gesture(step: &Object, verb: Node, timing: Timing, timeout: Option<u32>) -> Result<Gesture> {
    let area = step.with("in", rectangle)?;
    let target = |node: Node| match node.as_text() {
        Some(text) if text.trim().is_empty() => Err(node.expected("one line of text")),
        Some(text) => {
            let search = Search {
                area,
                whole: step.flag("whole")?,
                ..Search::new(text)
            };
            Ok(Target::Text(search, timeout))
        }
        None => pair(node, [0..=319, 0..=199]).map(|(x, y)| Target::Point(x, y)),
    };
    // A 1351 closes the switches of a joystick.
    let buttons = [("left", "fire"), ("right", "up")];
    let button = step.with("button", |it| it.choice("button", &buttons))?;
    let button = Control::joystick(1, button.unwrap_or("fire"))?;
    let (from, to) = match (verb.key(), step.get("to"), &verb.one_or_more()[..]) {
        ("drag", Some(to), _) => (verb, Some(to)),
        ("drag", None, &[from, to]) if from.number(0..=319).is_err() => (from, Some(to)),
        ("drag", ..) => return Err(verb.expected("a start with \"to\", or [start, end]")),
        ("click_text", ..) => verb.text().map(|_| (verb, None))?,
        _ => (verb, None),
    };
    Ok(Gesture {
        from: target(from)?,
        to: to.map(target).transpose()?,
        button: (verb.key() != "point").then_some((button, timing)),
        hotspot: step.with("hotspot", |it| pair(it, [0..=47, 0..=41]))?,
    })
}

/// How far the step `slide` goes.
pub fn way(verb: Node) -> Result<(i32, i32)> {
    pair(verb, [-1000..=1000, -1000..=1000])
}

fn pair(node: Node, [across, down]: [RangeInclusive<i32>; 2]) -> Result<(i32, i32)> {
    let Ok([x, y]) = <[Node; 2]>::try_from(node.one_or_more()) else {
        return Err(node.expected("[x, y]"));
    };
    Ok((x.number(across)?, y.number(down)?))
}
