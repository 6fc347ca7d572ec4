//! Keeping a running search within its [`Limits`].

use std::sync::atomic::{AtomicBool, AtomicU64, Ordering::Relaxed};
use std::sync::mpsc::{self, RecvTimeoutError};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::time::{Duration, Instant};

use super::{Crew, Interim, Lasting, Limits, Observer, Report};

/// The budget ran out. Searches hand this up with `?`, so that nothing unproved is stored.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Stopped;

/// The deadline, node limit and stop flag of a running search, shared by its threads.
///
/// A phase of a search takes a part of the budget. What a part spends, the whole has spent.
pub struct Budget<'a> {
    limits: &'a Limits,
    whole: Option<&'a Budget<'a>>,
    started: Instant,
    deadline: Option<Instant>,
    node_limit: u64,
    memory: usize,
    shelving: Shelving,
    threads: usize,
    nodes: AtomicU64,
    cancelled: AtomicBool,
    /// Only the outermost budget has these.
    shared: Option<Shared>,
}

/// How a budget's memory stands to the tables that the engine keeps between searches.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Shelving {
    /// It is all the memory that there is, so those tables must be used or given up.
    Whole,
    /// It is what those tables have left.
    Beside,
    /// It is a share of the whole, and nothing made in it lasts.
    Apart,
}

struct Shared {
    crew: Arc<Crew>,
    interim: Mutex<Interim>,
}

impl<'a> Budget<'a> {
    /// Starts the clock.
    pub fn start(limits: &'a Limits) -> Self {
        let crew = limits.crew.clone().unwrap_or_else(|| Arc::new(Crew::new(limits)));
        let started = Instant::now();
        Self {
            limits,
            whole: None,
            started,
            deadline: deadline(started, limits.time),
            node_limit: limits.nodes,
            memory: crew.memory().min(limits.memory_mib.saturating_mul(1 << 20)),
            shelving: Shelving::Whole,
            threads: crew.threads.min(limits.threads),
            nodes: AtomicU64::new(0),
            cancelled: AtomicBool::new(false),
            shared: Some(Shared { crew, interim: Mutex::default() }),
        }
    }

    /// Starts the clock and runs `search` on a stack that is deep enough for any board, which the
    /// caller's own may not be.
    pub fn run<T: Send>(limits: &Limits, search: impl FnOnce(&Budget) -> T + Send) -> T {
        let tell = |report: &Report| limits.observer.iter().for_each(|observer| observer.0(report));
        Self::watch(limits, Observer::INTERVAL, search, tell)
    }

    /// As [`Self::run`], but `tell` takes the observer's place, and is called at each `interval`.
    pub fn watch<T: Send>(
        limits: &Limits,
        interval: Duration,
        search: impl FnOnce(&Budget) -> T + Send,
        mut tell: impl FnMut(&Report),
    ) -> T {
        let budget = &Budget::start(limits);
        let (sender, receiver) = mpsc::sync_channel(1);
        let result = budget.shared().crew.pool().in_place_scope(|scope| {
            // Should `tell` panic, the scope would otherwise wait for a search that nobody ends.
            let _guard = CancelOnDrop(budget);
            scope.spawn(move |_| _ = sender.send(search(budget)));
            loop {
                let result = receiver.recv_timeout(interval);
                let has_ended = !matches!(result, Err(RecvTimeoutError::Timeout));
                let interim = budget.interim().clone();
                tell(&Report {
                    nodes: budget.nodes(),
                    elapsed: budget.elapsed(),
                    interim,
                    has_ended,
                });
                if has_ended {
                    return result;
                }
            }
        });
        result.expect("the scope hands on the panic of a search that sends nothing")
    }

    /// A part that ends after at most `nodes` more nodes.
    pub fn at_most(&self, nodes: u64) -> Budget<'_> {
        let (spent, cancelled) = Default::default();
        Budget {
            whole: Some(self),
            node_limit: nodes,
            nodes: spent,
            cancelled,
            shared: None,
            ..*self
        }
    }

    /// A part with `fraction` of the time and nodes that are left.
    pub fn share(&self, fraction: f64) -> Budget<'_> {
        let now = Instant::now();
        let deadline = self.deadline.map(|end| now + (end - now).mul_f64(fraction));
        let nodes = (self.nodes_left() as f64 * fraction) as u64;
        Budget { deadline, ..self.at_most(nodes) }
    }

    /// A part whose tables may take at most `bytes`.
    pub fn with_memory(&self, bytes: usize) -> Budget<'_> {
        let shelving =
            if self.shelving == Shelving::Beside { self.shelving } else { Shelving::Apart };
        Budget { memory: bytes.min(self.memory()), shelving, ..self.at_most(u64::MAX) }
    }

    /// The tables of an earlier search if they still `serve`, or else `new` ones, which are told how
    /// much memory there is. With them comes a part that has the memory which they leave.
    pub fn lasting<T: Lasting>(
        &self,
        serve: impl FnOnce(&T) -> bool,
        new: impl FnOnce(usize) -> T,
    ) -> (Arc<T>, Budget<'_>) {
        let (crew, part) = (&self.shared().crew, self.at_most(u64::MAX));
        let tables = match self.shelving {
            Shelving::Apart => Arc::new(new(self.memory)),
            _ => crew.shelf.get_or_replace(serve, || new(crew.memory())),
        };
        let left = self.memory.saturating_sub(tables.bytes());
        let (memory, shelving) = match self.shelving {
            Shelving::Whole => (left, Shelving::Beside),
            Shelving::Beside => (self.memory, Shelving::Beside),
            Shelving::Apart => (left, Shelving::Apart),
        };
        (tables, Budget { memory, shelving, ..part })
    }

    /// Has the engine keep no tables from this search, or from an earlier one.
    pub fn keep_nothing(&self) {
        self.shared().crew.shelf.empty();
    }

    /// A part for one thread of a race, with its share of the memory, and the time and nodes of
    /// `limits`.
    pub fn on_one_thread(&self, limits: &Limits) -> Budget<'_> {
        let (deadline, memory) =
            (deadline(Instant::now(), limits.time), self.memory() / self.threads);
        Budget {
            deadline,
            memory,
            shelving: Shelving::Apart,
            threads: 1,
            ..self.at_most(limits.nodes)
        }
    }

    /// The bytes that all of the search's tables together may take. If that is all the memory, the
    /// tables of earlier searches make way.
    pub fn memory(&self) -> usize {
        if self.shelving == Shelving::Whole {
            self.keep_nothing();
        }
        self.memory
    }

    /// The nodes spent, less those that a live [`Meter`] has yet to report.
    pub fn nodes(&self) -> u64 {
        self.nodes.load(Relaxed)
    }

    /// The time since the whole search began.
    pub fn elapsed(&self) -> Duration {
        self.started.elapsed()
    }

    /// Leaves something for the next [`Report`] to show.
    pub fn publish(&self, interim: Interim) {
        *self.interim() = interim;
    }

    pub fn is_spent(&self) -> bool {
        self.nodes_left() == 0
            || self.limits.is_stopped()
            || self.and_wholes().any(|budget| budget.cancelled.load(Relaxed))
            || self.deadline.is_some_and(|deadline| Instant::now() >= deadline)
    }

    /// A node counter for the calling thread.
    pub fn meter(&self) -> Meter<'_> {
        Meter { budget: self, nodes: 0, reported: 0, next_check: 0 }
    }

    /// Runs `search` on every thread, giving each its number. The first to finish stops the
    /// others. Thread 0 is the caller's own.
    pub fn race<T: Send>(
        &self,
        search: impl Fn(usize, &Budget) -> Result<T, Stopped> + Sync,
    ) -> Result<T, Stopped> {
        if self.threads == 1 {
            return search(0, &self.at_most(u64::MAX));
        }
        let (race, pool) = (self.at_most(u64::MAX), self.shared().crew.pool());
        let run = &|number| search(number, &race).inspect(|_| race.cancelled.store(true, Relaxed));
        let mut others: Vec<_> =
            (1..self.threads.min(pool.current_num_threads())).map(|_| Err(Stopped)).collect();
        let own = pool.in_place_scope(|scope| {
            for (number, result) in (1..).zip(&mut others) {
                scope.spawn(move |_| *result = run(number));
            }
            run(0)
        });
        others.into_iter().fold(own, Result::or)
    }

    fn interim(&self) -> MutexGuard<'_, Interim> {
        self.shared().interim.lock().unwrap_or_else(PoisonError::into_inner)
    }

    fn shared(&self) -> &Shared {
        self.and_wholes().find_map(|budget| budget.shared.as_ref()).expect("an outermost budget")
    }

    fn nodes_left(&self) -> u64 {
        let left = |budget: &Budget| budget.node_limit.saturating_sub(budget.nodes());
        self.and_wholes().map(left).fold(u64::MAX, u64::min)
    }

    fn and_wholes(&self) -> impl Iterator<Item = &Budget<'a>> {
        std::iter::successors(Some(self), |budget| budget.whole)
    }
}

struct CancelOnDrop<'a>(&'a Budget<'a>);

impl Drop for CancelOnDrop<'_> {
    fn drop(&mut self) {
        self.0.cancelled.store(true, Relaxed);
    }
}

/// When a search must stop, if its time is limited.
fn deadline(start: Instant, time: Duration) -> Option<Instant> {
    start.checked_add(time - reply_margin(time))
}

/// The part of a time limit kept back for stopping threads, replying, and a busy machine.
fn reply_margin(time: Duration) -> Duration {
    (Duration::from_millis(15) + time / 32).min(Duration::from_millis(250)).min(time / 2)
}

/// One thread's count of nodes. It looks at the shared budget only now and then.
pub struct Meter<'a> {
    budget: &'a Budget<'a>,
    nodes: u64,
    reported: u64,
    next_check: u64,
}

impl Meter<'_> {
    const NODES_BETWEEN_CHECKS: u64 = 128;

    /// Counts a node, or fails if the search must end.
    #[inline(always)]
    pub fn tick(&mut self) -> Result<(), Stopped> {
        if self.nodes >= self.next_check {
            self.check()?;
        }
        self.nodes += 1;
        Ok(())
    }

    /// The nodes that this meter has counted.
    #[inline(always)]
    pub fn nodes(&self) -> u64 {
        self.nodes
    }

    #[cold]
    fn check(&mut self) -> Result<(), Stopped> {
        self.report();
        if self.budget.is_spent() {
            return Err(Stopped);
        }
        self.next_check = self.nodes + self.budget.nodes_left().min(Self::NODES_BETWEEN_CHECKS);
        Ok(())
    }

    fn report(&mut self) {
        for budget in self.budget.and_wholes() {
            budget.nodes.fetch_add(self.nodes - self.reported, Relaxed);
        }
        self.reported = self.nodes;
    }
}

impl Drop for Meter<'_> {
    fn drop(&mut self) {
        self.report();
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::board::Color;

    fn exhaust(budget: &Budget) -> u64 {
        let mut meter = budget.meter();
        while meter.tick().is_ok() {}
        meter.nodes()
    }

    #[test]
    fn parts_spend_from_the_whole() {
        let limits = Limits::repeatable(1000);
        let budget = Budget::start(&limits);
        assert_eq!(exhaust(&budget.at_most(200)), 200);
        assert_eq!(exhaust(&budget.share(0.25)), 200);
        assert_eq!(exhaust(&budget.at_most(5000)), 600);
        assert!(budget.is_spent());
    }

    #[test]
    fn an_interrupt_ends_every_part() {
        let limits = Limits::repeatable(u64::MAX);
        let budget = Budget::start(&limits);
        limits.interrupt.raise();
        assert_eq!(exhaust(&budget.share(0.5)), 0);
    }

    #[test]
    fn a_watcher_sees_what_a_part_publishes_and_then_the_end() {
        let limits = Limits::repeatable(u64::MAX);
        let search = |budget: &Budget| {
            budget.at_most(1).publish(Interim::Values(Color::White, Vec::new()));
            exhaust(budget)
        };
        let mut reports = Vec::new();
        let nodes = Budget::watch(&limits, Duration::from_millis(1), search, |report| {
            reports.push((report.has_ended, report.nodes));
            if matches!(report.interim, Interim::Values(Color::White, _)) {
                limits.interrupt.raise();
            }
        });
        assert_eq!(reports.pop(), Some((true, nodes)));
        assert!(!reports.is_empty() && reports.iter().all(|(has_ended, _)| !has_ended));
    }

    #[test]
    fn the_first_answer_ends_a_race_but_not_the_budget() {
        let limits = Limits::repeatable(u64::MAX).threads(3);
        let budget = Budget::start(&limits);
        let answer = budget.race(|number, budget| {
            let mut meter = budget.meter();
            if number == 2 {
                return Ok(number);
            }
            loop {
                meter.tick()?;
            }
        });
        assert_eq!(answer, Ok(2));
        assert!(!budget.is_spent());
    }
}
