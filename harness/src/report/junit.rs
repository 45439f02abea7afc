//! JUnit XML, which CI systems show as a table of tests.

use std::path::Path;

use super::{Outcome, escape};
use crate::error::{Result, write_file};

/// Writes one test case for each outcome, with its figures as its output.
pub fn write_junit(outcomes: &[Outcome], path: impl AsRef<Path>) -> Result<()> {
    let failures = outcomes.iter().filter(|it| it.failure.is_some()).count();
    let seconds: f64 = outcomes.iter().map(|it| it.duration.as_secs_f64()).sum();
    let totals = format!(
        r#"name="scenarios" tests="{}" failures="{failures}" errors="0" time="{seconds:.3}""#,
        outcomes.len()
    );
    let mut xml = format!(
        "<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n<testsuites {totals}>\n<testsuite {totals}>\n"
    );
    for outcome in outcomes {
        xml += &format!(
            "<testcase classname=\"{}\" name=\"{}\" time=\"{:.3}\">\n",
            escape(&outcome.name),
            outcome.video,
            outcome.duration.as_secs_f64()
        );
        if let Some(failure) = &outcome.failure {
            let message = escape(&failure.to_string());
            xml += &format!(
                "<failure type=\"{:?}\" message=\"{}\">{message}</failure>\n",
                failure.kind(),
                message.lines().next().unwrap_or_default()
            );
        }
        xml += &format!(
            "<system-out>{}</system-out>\n</testcase>\n",
            outcome.figures()
        );
    }
    write_file(path.as_ref(), xml + "</testsuite>\n</testsuites>\n")
}
