//! `stoneproof regress`: running `.gtp` files by gogui-regress's rules.

mod pattern;
mod process;
mod program;
mod script;
mod suite;

use std::io::Write;
use std::path::PathBuf;
use std::time::Duration;

use program::Program;
use script::{Check, Step};
use suite::ScriptFile;

use super::{Reply, Session, wire};
use crate::formats::{escaped, excerpt};
use crate::front::options::parse_seconds;
use crate::front::screen::stopped_by_ctrl_c;
use crate::front::{Error, Options};

#[derive(clap::Args)]
pub struct Arguments {
    #[arg(required = true, value_name = "FILE")]
    files: Vec<PathBuf>,

    /// Run another GTP engine, and time each test. Double quotes keep a word with spaces whole.
    #[arg(long, value_name = "COMMAND")]
    program: Option<String>,

    /// Seconds that the other engine may take for a reply [default: 10]
    #[arg(long, value_name = "SECONDS", requires = "program")]
    #[arg(allow_negative_numbers = true, value_parser = parse_seconds)]
    timeout: Option<Duration>,
}

const USUAL_TIMEOUT: Duration = Duration::from_secs(10);

/// Whoever takes the tests of one file.
enum Examinee<'a> {
    Own(Box<Session>),
    Other(Box<Program<'a>>),
}

#[derive(Default)]
struct Tally {
    passed: usize,
    failed: usize,
    failed_as_expected: usize,
}

/// Runs each file on a new engine, and fails if any check does so unexpectedly.
pub fn run(arguments: &Arguments, options: &Options, output: &mut impl Write) -> Result<(), Error> {
    // A faulty file is reported before any time is spent on searches.
    let files = suite::load(&arguments.files)?;
    let words = arguments.program.as_deref().map(wire::words);
    // Ctrl-C does not reach the other engine, so it must be ended before we are.
    let limits =
        if words.is_some() { stopped_by_ctrl_c(options.limits()) } else { options.limits() };
    let mut tally = Tally::default();
    for ScriptFile { path, text } in files {
        let (folder, name) = (suite::folder_of(&path), escaped(&path.to_string_lossy()));
        let mut examinee = if let Some(words) = &words {
            let timeout = arguments.timeout.unwrap_or(USUAL_TIMEOUT);
            let program = Program::start(words, folder, timeout, &limits.interrupt);
            let refusal = |why| Error::Failed(format!("cannot start {}: {why}", words.join(" ")));
            Examinee::Other(program.map_err(refusal)?.into())
        } else {
            Examinee::Own(Session { folder: folder.into(), ..Session::new(options)? }.into())
        };
        for step in script::steps(&text) {
            let step = step.map_err(|fault| fault.in_file(&path))?;
            let (line, remark) = (step.line, tally.run(step, &mut examinee));
            if limits.interrupt.is_raised() {
                return Err(Error::Failed("it was interrupted".into()));
            } else if let Some(remark) = remark {
                writeln!(output, "{name}:{line}: {remark}")?;
            }
        }
        if let Examinee::Other(program) = examinee
            && let Some(line) = &program.stray_line
        {
            log::warn!("{name}: the engine printed lines that are not GTP, such as \"{line}\"");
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
    fn run(
        &mut self,
        Step { request, check, .. }: Step,
        examinee: &mut Examinee,
    ) -> Option<String> {
        let id = request.id;
        let (reply, time) = match (request.command, examinee) {
            (Err(failure), _) => (Ok(Err(failure)), None),
            (Ok(command), Examinee::Own(session)) => (Ok(session.execute(&command)), None),
            (Ok(command), Examinee::Other(program)) => {
                (program.execute(&id, &command, check.is_some()), Some(program.elapsed))
            }
        };
        let name = if id.is_empty() { "test".into() } else { format!("test {}", excerpt(&id)) };
        let Some(check) = check else {
            let failure = excerpt(&reply.ok()?.err().filter(|_| !id.is_empty())?.to_string());
            return Some(format!("{name} has no check, and was refused: {failure}"));
        };
        let (verdict, detail) = self.judge(&check, reply);
        let is_usual = verdict.starts_with(char::is_lowercase);
        match time {
            Some(time) => Some(format!("{name} {verdict} in {:.3} s{detail}", time.as_secs_f64())),
            None => (!is_usual).then(|| format!("{name} {verdict}{detail}")),
        }
    }

    /// Counts a check. Returns its verdict, in capitals if that is a surprise, and what to add.
    fn judge(&mut self, check: &Check, reply: Result<Reply, String>) -> (&'static str, String) {
        if reply.as_ref().is_ok_and(|reply| check.accepts(reply)) {
            self.passed += 1;
            return (
                if check.is_expected_to_fail { "PASSED unexpectedly" } else { "passed" },
                "".into(),
            );
        } else if check.is_expected_to_fail {
            self.failed_as_expected += 1;
            return ("failed as expected", String::new());
        }
        self.failed += 1;
        let mismatch = |reply: Reply| {
            let reply = reply.unwrap_or_else(|failure| format!("? {failure}"));
            format!("expected {}, got \"{}\"", excerpt(&check.text), excerpt(reply.trim()))
        };
        ("FAILED", format!(": {}", reply.map_or_else(|fault| fault, mismatch)))
    }
}
