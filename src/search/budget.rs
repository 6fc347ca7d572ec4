//! Keeping a running search within its [`Limits`].

use std::sync::atomic::{AtomicBool, AtomicU64, Ordering::Relaxed};
use std::sync::mpsc::{self, RecvTimeoutError};
use std::sync::{Mutex, MutexGuard, PoisonError};
use std::time::{Duration, Instant};
use std::{panic, thread};

use super::memory::{Shortage, halve_until, has_room_for};
use super::{Interim, Limits, Observer, Report};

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
    threads: usize,
    nodes: AtomicU64,
    cancelled: AtomicBool,
    /// Only that of the outermost budget is used.
    interim: Mutex<Interim>,
}

impl<'a> Budget<'a> {
    /// Starts the clock.
    pub fn start(limits: &'a Limits) -> Self {
        let deadline = Instant::now().checked_add(limits.time - reply_margin(limits.time));
        Self::new(limits, None, deadline, limits.nodes)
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
        // Nothing is ever sent: the channel closes when the search ends, even by a panic.
        let (running, ended) = mpsc::channel::<()>();
        let search = move || (search(budget), running).0;
        thread::scope(|scope| {
            if !has_room_for(STACK_BYTES) {
                Shortage::Memory.raise();
            }
            let thread = deep_thread().spawn_scoped(scope, search);
            let thread = thread.unwrap_or_else(|_| Shortage::Thread.raise());
            let mut has_ended = false;
            while !has_ended {
                has_ended = ended.recv_timeout(interval) != Err(RecvTimeoutError::Timeout);
                let interim = budget.interim().clone();
                tell(&Report {
                    nodes: budget.nodes(),
                    elapsed: budget.elapsed(),
                    interim,
                    has_ended,
                });
            }
            join(thread)
        })
    }

    fn new(
        limits: &'a Limits,
        whole: Option<&'a Budget<'a>>,
        deadline: Option<Instant>,
        node_limit: u64,
    ) -> Self {
        let (nodes, cancelled, interim) = Default::default();
        let started = whole.map_or_else(Instant::now, |whole| whole.started);
        let (memory, threads) =
            whole.map_or_else(|| memory_and_threads(limits), |whole| (whole.memory, whole.threads));
        Self {
            limits,
            whole,
            started,
            deadline,
            node_limit,
            memory,
            threads,
            nodes,
            cancelled,
            interim,
        }
    }

    /// A part that ends after at most `nodes` more nodes.
    pub fn at_most(&self, nodes: u64) -> Budget<'_> {
        Budget::new(self.limits, Some(self), self.deadline, nodes)
    }

    /// A part with `fraction` of the time and nodes that are left.
    pub fn share(&self, fraction: f64) -> Budget<'_> {
        let now = Instant::now();
        let deadline = self.deadline.map(|end| now + (end - now).mul_f64(fraction));
        let nodes = (self.nodes_left() as f64 * fraction) as u64;
        Budget::new(self.limits, Some(self), deadline, nodes)
    }

    /// A part whose tables may take at most `bytes`.
    pub fn with_memory(&self, bytes: usize) -> Budget<'_> {
        Budget { memory: bytes.min(self.memory), ..self.at_most(u64::MAX) }
    }

    /// The bytes that all of the search's tables together may take.
    pub fn memory(&self) -> usize {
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
            || self.limits.interrupt.is_raised()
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
        let race = self.at_most(u64::MAX);
        let run = |number| search(number, &race).inspect(|_| race.cancelled.store(true, Relaxed));
        thread::scope(|scope| {
            // If the system has no more threads or stacks to give, those that did start do the work.
            let spawn = |number| deep_thread().spawn_scoped(scope, move || run(number)).ok();
            let numbers = (1..self.threads).take_while(|_| has_room_for(STACK_BYTES));
            let others: Vec<_> = numbers.map_while(spawn).collect();
            others.into_iter().map(join).fold(run(0), Result::or)
        })
    }

    fn interim(&self) -> MutexGuard<'_, Interim> {
        let outermost = self.and_wholes().last().unwrap_or(self);
        outermost.interim.lock().unwrap_or_else(PoisonError::into_inner)
    }

    fn nodes_left(&self) -> u64 {
        let left = |budget: &Budget| budget.node_limit.saturating_sub(budget.nodes());
        self.and_wholes().map(left).fold(u64::MAX, u64::min)
    }

    fn and_wholes(&self) -> impl Iterator<Item = &Budget<'a>> {
        std::iter::successors(Some(self), |budget| budget.whole)
    }
}

/// Only the pages of the stack that a search touches are ever real.
const STACK_BYTES: usize = 16 << 20;

/// What a thread may touch beside the tables: its stack, and its lists of moves.
const BYTES_PER_THREAD: usize = 4 << 20;

/// So many threads fit in the 64 MiB that the process may take beyond its tables.
const FREE_THREADS: usize = 8;

/// The addresses that a thread takes: its stack, and the heap that glibc reserves for it.
const ADDRESSES_PER_THREAD: usize = STACK_BYTES + (64 << 20);

/// The bytes for tables, and the number of threads, that keep within the limits and can be had.
fn memory_and_threads(limits: &Limits) -> (usize, usize) {
    let allowed = limits.memory_mib.saturating_mul(1 << 20);
    // Further threads are paid for from the tables, which keep at least half.
    let threads = limits.threads.min(FREE_THREADS + allowed / 2 / BYTES_PER_THREAD);
    let wanted = allowed - threads.saturating_sub(FREE_THREADS) * BYTES_PER_THREAD;
    // Where addresses are short, the tables leave some for the threads.
    let for_threads = threads * ADDRESSES_PER_THREAD;
    let fits = |bytes: usize| has_room_for(bytes.saturating_add(for_threads.min(bytes)));
    (halve_until(wanted, fits), threads)
}

fn deep_thread() -> thread::Builder {
    thread::Builder::new().stack_size(STACK_BYTES)
}

fn join<T>(thread: thread::ScopedJoinHandle<T>) -> T {
    thread.join().unwrap_or_else(|cause| panic::resume_unwind(cause))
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
    fn threads_beyond_the_first_few_are_paid_for_from_the_tables() {
        let share = |memory_mib, threads| {
            let (bytes, threads) =
                memory_and_threads(&Limits { memory_mib, threads, ..Limits::default() });
            (bytes >> 20, threads)
        };
        assert_eq!([share(1, 8), share(1, 256)], [(1, 8), (1, 8)]);
        assert_eq!([share(256, 16), share(256, 256)], [(224, 16), (128, 40)]);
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
