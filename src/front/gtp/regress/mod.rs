//! `stoneproof regress`: running `.gtp` files by gogui-regress's rules.

mod pattern;
mod script;
mod suite;

use std::io::Write;
use std::path::PathBuf;

use script::Step;
use suite::ScriptFile;

use super::Session;
use crate::formats::{escaped, excerpt};
use crate::front::{Error, Options};

#[derive(Default)]
struct Tally {
    passed: usize,
    failed: usize,
    failed_as_expected: usize,
}

/// Runs each file on a new engine, and fails if any check does so unexpectedly.
pub fn run(paths: &[PathBuf], options: &Options, output: &mut impl Write) -> Result<(), Error> {
    // A faulty file is reported before any time is spent on searches.
    let files = suite::load(paths)?;
    let mut tally = Tally::default();
    for ScriptFile { path, text } in files {
        let mut session = Session::new(options)?;
        session.folder = suite::folder_of(&path).into();
        for step in script::steps(&text) {
            let step = step.map_err(|fault| fault.in_file(&path))?;
            let line = step.line;
            if let Some(remark) = tally.run(step, &mut session) {
                writeln!(output, "{}:{line}: {remark}", escaped(&path.to_string_lossy()))?;
            }
        }
    }
    let Tally { passed, failed, failed_as_expected } = tally;
    writeln!(output, "{passed} passed, {failed} failed, {failed_as_expected} failed as expected")?;
    match failed {
        0 => Ok(()),
        _ => Err(Error::Failed(format!("{failed} of the checks failed"))),
    }
}

impl Tally {
    /// Runs and counts a step, and returns whatever about it is worth telling.
    fn run(&mut self, step: Step, session: &mut Session) -> Option<String> {
        let id = step.request.id;
        let reply = step.request.command.and_then(|command| session.execute(&command));
        let name = if id.is_empty() { "test".into() } else { format!("test {}", excerpt(&id)) };
        let Some(check) = step.check else {
            let failure = excerpt(&reply.err().filter(|_| !id.is_empty())?.to_string());
            return Some(format!("{name} has no check, and was refused: {failure}"));
        };
        if check.accepts(&reply) {
            self.passed += 1;
            check.is_expected_to_fail.then(|| format!("{name} PASSED unexpectedly"))
        } else if check.is_expected_to_fail {
            self.failed_as_expected += 1;
            None
        } else {
            self.failed += 1;
            let reply = reply.unwrap_or_else(|failure| format!("? {failure}"));
            let (expected, got) = (excerpt(&check.text), excerpt(reply.trim()));
            Some(format!("{name} FAILED: expected {expected}, got \"{got}\""))
        }
    }
}
