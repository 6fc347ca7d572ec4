//! `stoneproof regress`, on our own files and on public ones.

use std::fs;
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
fn messages_are_short_and_cannot_steer_a_terminal() {
    let long = "x".repeat(10_000);
    for (script, says) in [
        (format!("showboard\n#? [\x1b[2J]{long}]"), r"FAILED: expected [\u{1b}[2J]xxx"),
        (format!("name\n#? [\x1b({long}]"), r"line 2: bad pattern [\u{1b}(xxx"),
        (format!("name\n#? [\\k<{long}>]"), "line 2: bad pattern"),
        (format!("{} undo", "1".repeat(10_000)), "has no check"),
    ] {
        let run = run_in(folder_with(&[("a.gtp", &script)]).path(), "regress --size 25 a.gtp", "");
        let text = run.output + &run.errors;
        assert!(text.contains(says) && text.len() < 800 && !text.contains('\x1b'), "{text:.900}");
    }
}

#[test]
fn a_run_past_a_limit_is_refused_before_it_starts() {
    let folder = folder_with(&[
        ("fails", "name\n#? [other]"),
        ("short", "name"),
        ("pattern", &format!("name\n#? [{}]", "x".repeat(20_000))),
        ("large", &format!("name\n#{}", "x".repeat(5 << 20))),
        ("many", &"short\n".repeat(50_000)),
        ("name", &"x".repeat(2000)),
    ]);
    for (files, limit) in [
        ("pattern", "longer than 16 KiB"),
        ("large large", "at most 8 MiB"),
        ("@many", "at most 50000 files"),
        ("@name", "longer than 1024 bytes"),
    ] {
        let run = run_in(folder.path(), &format!("regress fails {files}"), "");
        assert!(run.status == 1 && run.output.is_empty() && run.errors.contains(limit), "{run:?}");
    }
}

#[cfg(unix)]
#[test]
fn a_pipe_may_hold_the_file_with_any_line_ends() {
    let run =
        run_in(Path::new("."), "regress /dev/stdin", "\u{feff}name\r#? [s.*]\r\n\r\nname\n#? [x]");
    assert!(run.output.starts_with("/dev/stdin:4: test FAILED"), "{run:?}");
    assert!(run.output.ends_with("1 passed, 1 failed, 0 failed as expected\n"), "{run:?}");
}

#[test]
fn a_record_is_found_beside_the_file_that_loads_it() {
    let run = run_in(Path::new("."), "regress --game go gtp-tests/go/files.gtp", "");
    assert_eq!(run.status, 0, "{run:?}");
}

/// A test of the course's that we answer otherwise: its file, its id and the start of our reply.
type Difference = (&'static str, &'static str, &'static str);

/// A course file with other time limits. A `solve` that is to stay `unknown` gets a moment, where
/// the file would wait for minutes. Any other gets a minute, so that a busy machine still passes.
fn retimed(script: &str, is_proved: impl Fn(&str) -> bool) -> String {
    let lines: Vec<_> = script.lines().map(str::trim).collect();
    let retime = |(index, &line): (usize, &&str)| {
        let is_open = || lines[index + 1].ends_with("[unknown]");
        let seconds = match line.split_whitespace().collect::<Vec<_>>()[..] {
            [id, "solve"] if is_open() && !is_proved(id) => 0.02,
            [_, "solve"] => 60.0,
            [_, "genmove", _] => 1.0,
            _ => return format!("{line}\n"),
        };
        format!("stoneproof-param timelimit {seconds}\n{line}\n")
    };
    lines.iter().enumerate().map(retime).collect()
}

/// All the `checks` of a game's course files must pass, but for those that docs/gtp.md lists.
#[track_caller]
fn assert_course_passes(game: &str, dialect: &str, checks: usize, differences: &[Difference]) {
    let copies = folder_with(&[]);
    for name in names_in(&public("course")) {
        let needs_dialect = game != "gomoku" || name.contains("-a1-");
        if name.starts_with(&format!("{game}-")) && (dialect == "cmput455" || !needs_dialect) {
            let script = fs::read_to_string(public("course").join(&name)).unwrap();
            let is_proved =
                |id: &str| differences.iter().any(|it| name.starts_with(it.0) && id == it.1);
            fs::write(copies.path().join(&name), retimed(&script, is_proved)).unwrap();
        }
    }
    let options = format!("--game {game} --dialect {dialect} --threads 1");
    let output = regress(copies.path(), &options, |_| true).output;
    let failures: Vec<_> = output.lines().filter(|line| line.contains("FAILED")).collect();
    let tally = format!("{} passed, {} failed,", checks - differences.len(), differences.len());
    assert!(output.contains(&tally), "{output}");
    for (failure, (file, id, reply)) in failures.iter().zip(differences) {
        let says = |text: String| failure.contains(&text);
        assert!(failure.starts_with(file), "{failure}");
        assert!(says(format!("test {id} FAILED")) && says(format!("got \"{reply}")), "{failure}");
    }
}

#[test]
#[ignore = "needs the files that STONEPROOF_PUBLIC names"]
fn public_course_files_pass_for_gomoku() {
    let proved = [("gomoku-2019-a2", "160", "draw "), ("gomoku-2021-a2", "160", "draw ")];
    assert_course_passes("gomoku", "cmput455", 54, &proved);
    assert_course_passes("gomoku", "gtp", 42, &proved);
}

#[test]
#[ignore = "needs the files that STONEPROOF_PUBLIC names"]
fn public_course_files_pass_for_nogo() {
    let proved = [("nogo-2020-a2", "90", "w d1"), ("nogo-2022-a2-hard", "10", "w d1")];
    assert_course_passes("nogo", "cmput455", 61, &proved);
}

#[test]
#[ignore = "needs the files that STONEPROOF_PUBLIC names"]
fn public_course_files_pass_for_go() {
    assert_course_passes("go", "cmput455", 54, &[]);
}

#[test]
#[ignore = "needs the files that STONEPROOF_PUBLIC names"]
fn public_fuego_files_pass() {
    for (file, checks) in [("static_safety_fullboard_benson.tst", 282), ("repetition.tst", 15)] {
        let run = regress(&public("fuego"), "--game go", |name| name == file);
        assert_eq!(run.output, format!("{checks} passed, 0 failed, 0 failed as expected\n"));
    }
}
