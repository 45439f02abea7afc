//! Which steps need the log of SID writes.
//!
//! The machine stops at each write that is logged, which can double the cost of a frame. So the log
//! is kept only from where a sound check looks back to, up to that check.

use std::collections::BTreeSet;

use super::{Action, Check, Step};

/// The points that later checks look back to: remembered names, and `None` for the last input.
type Wanted = BTreeSet<Option<String>>;

/// Sets [`Step::listens`], and says whether a check looks back to before these steps.
pub fn mark(steps: &mut [Step]) -> bool {
    !before(steps, Wanted::new()).is_empty()
}

/// What is wanted before `steps`, given what is wanted after them.
fn before(steps: &mut [Step], mut wanted: Wanted) -> Wanted {
    for step in steps.iter_mut().rev() {
        let own = match step.action.check() {
            Some(Check::Sound { since, .. }) => Some(since.clone()),
            _ => None,
        };
        match &mut step.action {
            Action::Repeat {
                times: 1,
                until: None,
                steps,
            } => wanted = before(steps, wanted),
            // Any pass may be the last, or be followed by another.
            Action::Repeat { steps, .. } => {
                wanted.extend(own.clone());
                let first = before(steps, wanted.clone());
                if !first.is_subset(&wanted) {
                    wanted.extend(first);
                    before(steps, wanted.clone());
                }
            }
            Action::If(_, [then, otherwise]) => {
                let other = before(otherwise, wanted.clone());
                wanted = &before(then, wanted) | &other;
            }
            _ => {}
        }
        wanted.extend(own);
        step.listens = !wanted.is_empty();
        if let Action::Remember(name) = &step.action {
            wanted.remove(&Some(name.clone()));
        } else if step.action.is_input() {
            wanted.remove(&None);
        }
    }
    wanted
}

#[cfg(test)]
mod tests {
    use crate::Scenario;

    /// A letter for each step, in the order of the text: `L` if it listens.
    fn marks(steps: &str) -> String {
        let text = format!(r#"{{"version": 1, "steps": [{steps}]}}"#);
        let scenario = Scenario::parse(&text, "test.json").unwrap();
        let steps = scenario.all_steps().into_iter();
        steps.map(|it| if it.listens { 'L' } else { '-' }).collect()
    }

    #[test]
    fn the_log_is_kept_from_where_a_check_looks_back_to() {
        let (key, wait) = (r#"{"key": "A"}"#, r#"{"frames": 1}"#);
        let hear = r#"{"expect_sound": "any"}"#;
        assert_eq!(marks(&[key, key, wait, hear, wait].join(",")), "-LLL-");
        let (remember, since) = (
            r#"{"remember": "a"}"#,
            r#"{"wait_sound": "any", "since": "a"}"#,
        );
        assert_eq!(marks(&[key, remember, key, key, since].join(",")), "-LLLL");
        let passes = format!(r#"{key}, {{"repeat": 2, "steps": [{hear}, {key}, {key}, {wait}]}}"#);
        assert_eq!(marks(&passes), "LLL-LL");
        let maybe = format!(r#"{key}, {{"if": {{"quit": true}}, "then": [{key}, {key}]}}, {hear}"#);
        assert_eq!(marks(&maybe), "LL-LL");
    }
}
