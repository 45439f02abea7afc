//! JUnit XML, which CI systems show as a table of tests.

use std::path::Path;

use quick_junit::{NonSuccessKind, Report, TestCase, TestCaseStatus, TestSuite};

use super::Outcome;
use crate::error::{Error, Result, read_file, write_file};

const NAME: &str = "scenarios";

/// Writes one test case for each outcome, with its figures as its output.
pub fn write_junit(outcomes: &[Outcome], path: impl AsRef<Path>) -> Result<()> {
    write(outcomes.iter().map(case).collect(), path.as_ref())
}

/// Writes one report that has the cases of all of `parts`.
pub fn join(parts: impl Iterator<Item = impl AsRef<Path>>, path: &Path) -> Result<()> {
    let mut cases = Vec::new();
    for part in parts {
        let report = Report::deserialize(&*read_file(part.as_ref(), 64)?);
        let report = report.map_err(|cause| Error::file(part.as_ref(), cause))?;
        cases.extend(report.test_suites.into_iter().flat_map(|it| it.test_cases));
    }
    write(cases, path)
}

fn write(cases: Vec<TestCase>, path: &Path) -> Result<()> {
    let time = cases.iter().filter_map(|case| case.time).sum();
    let (mut report, mut suite) = (Report::new(NAME), TestSuite::new(NAME));
    suite.set_time(time).add_test_cases(cases);
    report.set_time(time).add_test_suite(suite);
    let text = report.to_string().map_err(|cause| Error::file(path, cause));
    write_file(path, text?)
}

fn case(outcome: &Outcome) -> TestCase {
    let mut status = TestCaseStatus::success();
    if let Some(failure) = &outcome.failure {
        let message = failure.to_string();
        status = TestCaseStatus::non_success(NonSuccessKind::Failure);
        (status.set_type(format!("{:?}", failure.kind())))
            .set_message(message.lines().next().unwrap_or_default())
            .set_description(&message);
    }
    let mut case = TestCase::new(outcome.video.to_string(), status);
    (case.set_classname(&outcome.name))
        .set_time(outcome.duration)
        .set_system_out(outcome.figures());
    case
}
