//! Golden screens.

use super::session::Session;
use crate::error::{Error, Result};
use crate::picture::Picture;
use crate::{Rectangle, Scenario};

impl Session {
    pub(super) fn compare_with_golden(
        &mut self,
        name: &str,
        area: Option<Rectangle>,
        owner: Option<&std::path::Path>,
    ) -> Result<()> {
        let actual = self.picture(name, area)?;
        let corner = actual.bounds();
        let path = Scenario::golden_path(owner.unwrap_or(&self.path), name, self.video());
        let blessing = self.player.bless && !crate::switch("CI");
        // The lock also keeps other runs from reading a file that is half written.
        let mut blessed = self
            .player
            .blessed
            .lock()
            .unwrap_or_else(|it| it.into_inner());
        let stored = Picture::read(&path).map(|picture| picture.to_screen(corner.x, corner.y));
        if blessing && !blessed.contains(&path) {
            if stored.ok().as_ref() != Some(&actual) {
                actual.save(&path)?;
                self.outcome.blessed.push(path.clone());
            }
            blessed.insert(path);
            return Ok(());
        }
        let file = path.display();
        let cause = match stored {
            Ok(expected) if expected == actual => return Ok(()),
            Ok(expected) => {
                let differences: Vec<_> = actual.differences(&expected).collect();
                let (count, stored) = (differences.len(), expected.bounds());
                self.mismatch = Some((expected, actual));
                match Rectangle::around(differences).filter(|_| stored == corner) {
                    Some(area) => {
                        format!("the screen differs from {file} in {count} pixels, spanning {area}")
                    }
                    None => format!(
                        "{file} is {} x {}, and the screen {} x {}",
                        stored.width, stored.height, corner.width, corner.height
                    ),
                }
            }
            Err(_) if !path.exists() => format!("there is no golden screen {file}"),
            Err(cause) => cause.to_string(),
        };
        Err(
            Error::check(cause).and(match (self.player.bless, blessing) {
                (true, true) => "Another step has blessed that name with another screen.",
                (true, false) => "Nothing is blessed while CI is set.",
                _ => "If the screen is right, accept it with --bless.",
            }),
        )
    }
}
