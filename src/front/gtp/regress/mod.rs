//! `stoneproof regress`: running `.gtp` files by gogui-regress's rules.

mod script;

use std::io::Write;
use std::path::{Path, PathBuf};

use script::Step;

use super::Session;
use crate::formats::{FileError, read_text};
use crate::front::{Error, Options};

#[derive(Default)]
struct Tally {
    passed: usize,
    failed: usize,
    failed_as_expected: usize,
}

/// Runs each file on a new engine, and fails if any check does so unexpectedly.
pub fn run(paths: &[PathBuf], options: &Options, output: &mut impl Write) -> Result<(), Error> {
    let paths = paths.iter().map(|path| expand(path)).collect::<Result<Vec<_>, _>>()?.concat();
    // A faulty file is reported before any time is spent on searches.
    let scripts = paths.iter().map(|path| load(path)).collect::<Result<Vec<_>, _>>()?;
    let mut tally = Tally::default();
    for (path, steps) in paths.iter().zip(scripts) {
        let mut session = Session::new(options)?;
        session.folder = folder_of(path).into();
        for step in steps {
            let place = format!("{}:{}", path.display(), step.line);
            if let Some(remark) = tally.run(step, &mut session) {
                writeln!(output, "{place}: {remark}")?;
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

/// The file itself or, for `@LIST`, the files that it names, one to a line.
fn expand(path: &Path) -> Result<Vec<PathBuf>, FileError> {
    let Some(list) = path.to_str().and_then(|name| name.strip_prefix('@')).map(Path::new) else {
        return Ok(vec![path.into()]);
    };
    let text = read_text(list)?;
    let names =
        text.lines().map(str::trim).filter(|name| !name.is_empty() && !name.starts_with('#'));
    Ok(names.map(|name| folder_of(list).join(name)).collect())
}

fn folder_of(path: &Path) -> &Path {
    path.parent().unwrap_or(path)
}

fn load(path: &Path) -> Result<Vec<Step>, FileError> {
    script::parse(&read_text(path)?).map_err(|fault| fault.in_file(path))
}

impl Tally {
    /// Runs and counts a step, and returns whatever about it is worth telling.
    fn run(&mut self, step: Step, session: &mut Session) -> Option<String> {
        let id = step.request.id;
        let reply = step.request.command.and_then(|command| session.execute(&command));
        let name = if id.is_empty() { "test".into() } else { format!("test {id}") };
        let Some(check) = step.check else {
            let failure = reply.err().filter(|_| !id.is_empty())?;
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
            Some(format!("{name} FAILED: expected {}, got {:?}", check.text, reply.trim()))
        }
    }
}
