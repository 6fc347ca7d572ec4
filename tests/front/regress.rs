//! `stoneproof regress`, on our own files and on public ones.

use std::path::Path;

use crate::{Run, folder_with, names_in, public, run_in};

fn regress(folder: &Path, options: &str, is_wanted: impl Fn(&str) -> bool) -> Run {
    let mut files = names_in(folder);
    files.retain(|name| is_wanted(name));
    run_in(folder, &format!("regress {options} {}", files.join(" ")), "")
}

/// Each folder of `gtp-tests` is named for its game, and a folder inside it for a dialect.
#[test]
fn our_own_files_pass() {
    let root = Path::new("gtp-tests");
    for game in names_in(root) {
        for (folder, dialect) in [(".", "gtp"), ("cmput455", "cmput455")] {
            let folder = root.join(&game).join(folder);
            if folder.exists() {
                let options = format!("--game {game} --dialect {dialect}");
                let run = regress(&folder, &options, |name| name.ends_with(".gtp"));
                assert_eq!(
                    (run.status, run.output.lines().count()),
                    (0, 1),
                    "{game}: {}",
                    run.output
                );
            }
        }
    }
}

#[test]
fn failures_are_counted_and_placed() {
    let script = "1 name\n#? [stone.*]\n2 name\n#? [other]\n3 name\n#? [other]*\n4 undo\n#? [.*]";
    let folder = folder_with(&[("a.gtp", script), ("all", "# the suite\na.gtp\n")]);
    for arguments in ["regress a.gtp", "regress @all"] {
        let run = run_in(folder.path(), arguments, "");
        assert_eq!(run.status, 1);
        assert_eq!(
            run.output,
            "a.gtp:3: test 2 FAILED: expected [other], got \"stoneproof\"\n\
             a.gtp:7: test 4 FAILED: expected [.*], got \"? cannot undo\"\n\
             1 passed, 2 failed, 1 failed as expected\n"
        );
    }
}

#[test]
fn a_record_is_found_beside_the_file_that_loads_it() {
    let run = run_in(Path::new("."), "regress --game go gtp-tests/go/files.gtp", "");
    assert_eq!(run.status, 0, "{run:?}");
}

/// The course's files for a game must pass, but for the tests that docs/gtp.md lists.
#[track_caller]
fn assert_course_passes(game: &str, options: &str, differences: &[(&str, &str)]) {
    let options = format!("--game {game} --dialect cmput455 {options}");
    let run = regress(&public("course"), &options, |name| name.starts_with(&format!("{game}-")));
    let failures: Vec<_> = run.output.lines().filter(|line| line.contains("FAILED")).collect();
    assert!(
        run.output.contains(" passed") && failures.len() == differences.len(),
        "{}",
        run.output
    );
    for (failure, (file, difference)) in failures.iter().zip(differences) {
        assert!(failure.starts_with(file) && failure.contains(difference), "{failure}");
    }
}

#[test]
#[ignore = "needs the files that STONEPROOF_PUBLIC names"]
fn public_course_files_pass_for_gomoku() {
    let proved = "test 160 FAILED: expected [unknown], got \"draw";
    assert_course_passes("gomoku", "", &[("gomoku-2019-a2", proved), ("gomoku-2021-a2", proved)]);
}

#[test]
#[ignore = "needs the files that STONEPROOF_PUBLIC names"]
fn public_course_files_pass_for_nogo() {
    let proved = "test 90 FAILED: expected [unknown], got \"w d1";
    assert_course_passes("nogo", "", &[("nogo-2020-a2", proved)]);
}

#[test]
#[ignore = "needs the files that STONEPROOF_PUBLIC names"]
fn public_course_files_pass_for_go() {
    assert_course_passes("go", "", &[]);
}

#[test]
#[ignore = "needs the files that STONEPROOF_PUBLIC names"]
fn public_fuego_files_pass() {
    let run = regress(&public("fuego"), "--game go", |name| name.ends_with(".tst"));
    assert_eq!(run.output, "297 passed, 0 failed, 0 failed as expected\n");
}
