//! Telling an engine that is late from a machine that is busy.

use std::time::{Duration, Instant};

use cpu_time::ThreadTime;

use crate::{alone, ready};

/// About what an engine keeps back for stopping its threads and replying.
const PROBE_WORK: Duration = Duration::from_millis(20);

/// No load excuses more than this.
const LONGEST_EXCUSE: Duration = Duration::from_millis(250);

pub fn timed(action: impl FnOnce()) -> Duration {
    let started = Instant::now();
    action();
    started.elapsed()
}

#[track_caller]
pub fn assert_within(millis: u64, what: &str, attempt: impl FnMut() -> Duration) {
    if let Err(times) = judge(millis, attempt) {
        panic!("{what}: too often later than {millis} ms: {times:?}");
    }
}

/// Repeats the attempt until it is clear whether it is mostly on time. If not, returns the times.
fn judge(millis: u64, mut attempt: impl FnMut() -> Duration) -> Result<(), Vec<Duration>> {
    let mut times = Vec::new();
    let is_punctual = is_mostly_true(|| {
        let time = attempt();
        times.push(time);
        let delay = time.saturating_sub(Duration::from_millis(millis));
        delay.is_zero() || delay <= wait_for_a_core().min(LONGEST_EXCUSE)
    });
    if is_punctual { Ok(()) } else { Err(times) }
}

/// A sequential test: a success scores 1 and a failure -2, so the score climbs only while more
/// than two in three succeed.
fn is_mostly_true(mut trial: impl FnMut() -> bool) -> bool {
    let mut score = 0;
    for _ in 0..40 {
        score += if trial() { 1 } else { -2 };
        if score >= 4 || score <= -12 {
            break;
        }
    }
    score >= 4
}

/// How long other processes hold up a little work just now. On an idle machine it is nothing.
fn wait_for_a_core() -> Duration {
    let started = ThreadTime::now();
    timed(|| while started.elapsed() < PROBE_WORK {}).saturating_sub(PROBE_WORK)
}

#[test]
fn a_few_late_replies_pass_and_many_do_not() {
    let passes = |pattern: &str| {
        let mut replies = pattern.chars().cycle();
        is_mostly_true(|| replies.next() == Some('.'))
    };
    assert!([".", "L.........", "LLL..................", "L...."].into_iter().all(passes));
    assert!(!["L", ".LLLLLLLLLLLLLLLLLLL", "...LLLL", ".L", "..L"].into_iter().any(passes));
}

#[test]
fn an_engine_that_is_usually_late_is_caught() {
    let _alone = alone();
    let mut engine = ready("--size 15 --threads 1");
    let mut seconds = [0.01, 0.45, 0.45].into_iter().cycle();
    let verdict = judge(150, || {
        engine.ok(&format!("stoneproof-param timelimit {}", seconds.next().unwrap()));
        timed(|| drop(engine.ok("solve")))
    });
    assert!(verdict.is_err());
}
