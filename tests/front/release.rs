//! What released versions wrote and answered. None of it may stop working.
//!
//! `tests/release/` holds files that release 673f57b wrote, and transcripts of its runs:
//!
//! ```text
//! $ stoneproof ARGUMENTS
//! < a line of input
//! the output, in which … stands for any part of a line, and …… for any number of lines
//! $ exit STATUS
//! ```

use std::fs;
use std::path::{Path, PathBuf};

use fancy_regex::{Regex, escape};

use crate::run_in;

fn released(name: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/release").join(name)
}

fn copy_folder(from: &Path, to: &Path) {
    fs::create_dir_all(to).unwrap();
    for entry in fs::read_dir(from).unwrap().map(Result::unwrap) {
        let target = to.join(entry.file_name());
        if entry.path().is_dir() {
            copy_folder(&entry.path(), &target);
        } else {
            fs::copy(entry.path(), target).unwrap();
        }
    }
}

fn without_trailing_space<'a>(lines: impl Iterator<Item = &'a str>) -> String {
    lines.map(str::trim_end).collect::<Vec<_>>().join("\n").trim_end().into()
}

/// Repeats the runs of a transcript, in order, in a copy of the released files.
fn replay(transcript: &str) {
    let folder = tempfile::tempdir().unwrap();
    copy_folder(&released(""), folder.path());
    let transcript = fs::read_to_string(released("transcripts").join(transcript)).unwrap();
    let runs: Vec<_> = transcript.split("$ stoneproof").skip(1).collect();
    assert!(!runs.is_empty());
    for text in runs {
        let (text, status) = text.split_once("$ exit").unwrap();
        let (arguments, text) = text.split_once('\n').unwrap();
        let input: Vec<_> = text.lines().map_while(|line| line.strip_prefix("< ")).collect();
        let expected = without_trailing_space(text.lines().skip(input.len()));
        let pattern = escape(&expected).replace("……", "(?s:.*)").replace('…', ".*");

        let run = run_in(folder.path(), arguments, input.join("\n"));
        let output = without_trailing_space(run.output.lines());
        let is_same = Regex::new(&format!(r"\A{pattern}\z")).unwrap().is_match(&output).unwrap();
        assert!(is_same, "{arguments}\nexpected:\n{expected}\ngot:\n{output}\n{}", run.errors);
        assert_eq!(run.status.to_string(), status.trim(), "{arguments}: {}", run.errors);
    }
}

#[test]
fn released_proofs_verify() {
    replay("proofs.txt");
}

#[test]
fn a_half_finished_job_folder_resumes_and_merges() {
    replay("jobs.txt");
}

#[test]
fn saved_games_load_whole() {
    replay("games.txt");
}

#[test]
fn gtp_commands_answer_as_released() {
    replay("gtp.txt");
}

#[test]
fn subcommands_answer_as_released() {
    replay("subcommands.txt");
}
