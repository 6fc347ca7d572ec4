//! The process takes at most `--memory` and 64 MiB, and survives a system that gives it less.

use std::fs::{self, File};
use std::io::Write;
use std::process::{Command, Output, Stdio};
use std::thread;
use std::time::Duration;

use crate::support::PROGRAM;
use crate::{HARD_GAMES, off_the_clock, ready};

const OVERHEAD_MIB: u64 = 64;

const GAMES: [&str; 6] = ["gomoku", "standard", "renju", "go", "nogo", "capture-go"];

/// A figure of a process's status, unless the process has ended.
fn status_mib(process: u32, figure: &str) -> Option<u64> {
    let status = fs::read_to_string(format!("/proc/{process}/status")).ok()?;
    let mut words = status.split_whitespace().skip_while(|&word| word != figure);
    Some(words.nth(1)?.parse::<u64>().ok()? / 1024)
}

/// The most that a process has held so far.
fn peak_mib(process: u32) -> Option<u64> {
    status_mib(process, "VmHWM:")
}

/// Runs the program on the input, in the least memory, and returns its exit status.
#[track_caller]
fn run_within_the_promise(arguments: &str, input: impl AsRef<[u8]>) -> i32 {
    let mut file = tempfile::NamedTempFile::new().unwrap();
    file.write_all(input.as_ref()).unwrap();
    let mut process = Command::new(PROGRAM)
        .args(arguments.split(' ').chain(["--memory", "1"]))
        .stdin(File::open(&file).unwrap())
        .stdout(Stdio::null())
        .stderr(Stdio::null())
        .spawn()
        .unwrap();
    let mut peak = 0;
    while let Some(so_far) = peak_mib(process.id()) {
        peak = so_far;
        thread::sleep(Duration::from_millis(1));
    }
    let status = process.wait().unwrap();
    assert!(peak <= 1 + OVERHEAD_MIB, "{arguments} took {peak} MiB");
    status.code().expect("an exit, not a signal")
}

#[test]
fn memory_is_small_when_idle_and_bounded_in_a_search() {
    let _shared = off_the_clock();
    for game in HARD_GAMES {
        let mut engine = ready(&format!("{game} --memory 2 --timelimit 0.15"));
        engine.ok("play b E5");
        // This leaves out the program's code, which copies share and a debug build has much of.
        let idle = status_mib(engine.process.id(), "RssAnon:").unwrap();
        assert!(idle < 3, "{game} is idle in {idle} MiB");
        engine.ok("solve");
        engine.ok("genmove w");
        let busy = peak_mib(engine.process.id()).unwrap();
        assert!(busy <= 2 + OVERHEAD_MIB, "{game} searched in {busy} MiB");
    }
}

#[test]
fn the_most_threads_on_the_largest_board_keep_the_promise() {
    let _shared = off_the_clock();
    for game in GAMES {
        let seconds = if game == "nogo" { 1.5 } else { 0.2 };
        let options = format!("--game {game} --size 25 --threads 1000 --timelimit {seconds}");
        assert_eq!(run_within_the_promise(&options, "play b N13\nsolve\ngenmove w"), 0);
    }
}

#[test]
fn regression_files_keep_the_promise() {
    let _shared = off_the_clock();
    let checks = |count, pattern: &str| format!("name\n#? [{pattern}]\n").repeat(count);
    for (script, status) in [
        (checks(20_000, "st.*f"), 0),
        (checks(20, r"\w{1,100}"), 0),
        (checks(1, r"\w{1,150}"), 0),
        (checks(1, &r"(\w?)".repeat(35)), 0),
        (checks(1, &format!("{}.*", "(?=s)".repeat(900))), 0),
        (checks(1, &r"\w".repeat(8000)), 1),
        (checks(1, &"a|".repeat(3 << 20)), 1),
        (checks(1, &"a|".repeat(7 << 20)), 1),
    ] {
        assert_eq!(run_within_the_promise("regress /dev/stdin", &script), status, "{script:.40}");
    }
    assert_eq!(run_within_the_promise("regress /dev/stdin", vec![0xff; 8 << 20]), 1);
}

#[test]
fn the_largest_messages_keep_the_promise() {
    let _shared = off_the_clock();
    let most = |piece: &str| piece.repeat(((1 << 20) - 100) / piece.len());
    let queued = format!("solve\n{}", format!("name {}\n", most("a ")).repeat(40));
    let board = format!("START 25\nBOARD\n{}DONE", format!("{}1\n", most("1,")).repeat(10));
    for (arguments, input, status) in [
        ("--size 25 --game nogo --threads 8 --timelimit 0.5", queued, 0),
        ("gomocup", board, 0),
        ("json rules", format!("[{}0]", most("0,")), 0),
        ("json rules", format!("[{}0]", most(r#""a","#)), 0),
        ("json rules", format!("[{}0]", most(r#"{"":{"":0}},"#)), 1),
        ("json rules", format!("[{}0]", most("[[[[0]]]],")), 1),
    ] {
        assert_eq!(run_within_the_promise(arguments, input), status, "{arguments}");
    }
}

#[test]
fn the_largest_records_and_batches_keep_the_promise() {
    let _shared = off_the_clock();
    let filled = |start: &str, piece: &[u8], end: &str| {
        [start.as_bytes(), &piece.repeat(((16 << 20) - 100) / piece.len()), end.as_bytes()].concat()
    };
    let (review, batch) = ("review /dev/stdin --nodes 9", "solve --game go --nodes 9 --batch -");
    for (arguments, input, status) in [
        (review, filled("(;SZ[3];B[aa]C[", b"\r\n", "])"), 0),
        (review, filled("(;SZ[3];B[aa]C[", b"a", "])"), 0),
        (review, filled("(;CA[Shift_JIS]C[", b"\xb1", "])"), 1),
        (review, filled("", b"1,", ""), 1),
        (review, filled("", b"<a>", "<move>"), 1),
        (batch, "pass ".repeat(200_000).into(), 1),
    ] {
        assert_eq!(run_within_the_promise(arguments, &input), status, "{:?}", &input[..20]);
    }
}

/// Runs the program with no more than `mib` of addresses.
fn run_under_ulimit(mib: u64, arguments: &str, input: &str) -> Output {
    let script = format!("ulimit -v {}; exec \"$0\" {arguments}", mib * 1024);
    let mut shell = assert_cmd::Command::new("sh");
    shell.args(["-c", &script, PROGRAM]).write_stdin(input).output().unwrap()
}

#[test]
fn tables_shrink_to_the_memory_that_can_be_had() {
    let _shared = off_the_clock();
    for mib in [150, 530, 976, 1100] {
        let solved = run_under_ulimit(mib, "solve --size 6 --memory 1024 --timelimit 60", "");
        assert!(solved.stdout.starts_with(b"draw"), "{mib} MiB: {solved:?}");
        for game in GAMES {
            let options = "--size 9 --player strong --memory 1024 --threads 8 --timelimit 0.05";
            let played =
                run_under_ulimit(mib, &format!("--game {game} {options}"), "solve\ngenmove b");
            assert!(played.status.success(), "{game} in {mib} MiB: {played:?}");
        }
    }
}

#[test]
fn too_little_memory_for_any_search_is_one_line_and_no_crash() {
    let _shared = off_the_clock();
    // Below some limit the system cannot even load the program.
    let least = (8..200).find(|&mib| run_under_ulimit(mib, "--version", "").status.success());
    let mut refusals = 0;
    for (more, game) in (1..80).step_by(3).zip(GAMES.iter().cycle()) {
        let options = format!("--game {game} --size 25 --player strong --timelimit 0.05");
        let ended = run_under_ulimit(least.unwrap() + more, &options, "solve\ngenmove b");
        let errors = String::from_utf8_lossy(&ended.stderr);
        let is_refusal = ended.status.code() == Some(1) && errors.lines().count() == 1;
        assert!(ended.status.success() || is_refusal, "{game}, {more} MiB more: {ended:?}");
        refusals += usize::from(is_refusal);
    }
    assert!(refusals > 0);
}
