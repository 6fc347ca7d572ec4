//! The search on a game with a known solution.

use std::sync::atomic::{AtomicU64, Ordering::Relaxed};
use std::time::Duration;

use rand::RngExt;
use rand::rngs::SmallRng;

use super::node::{Node, RAVE_UNIT};
use super::{Action, Estimate, Mcts, Prior, Progress, Request, Reward, Simulation};
use crate::board::{Key, Move, Point};
use crate::search::{Budget, Limits};

/// Take one to three counters, and win by taking the last. A multiple of four is lost.
#[derive(Clone)]
struct Heap(u16);

impl Simulation for Heap {
    fn candidates(&self, mut offer: impl FnMut(Action, Prior)) {
        (self.0.saturating_sub(3)..self.0).for_each(|left| offer(left, Prior::EVEN));
    }

    fn play(&mut self, left: Action) {
        self.0 = left;
    }

    fn play_out(&mut self, rng: &mut SmallRng, moves: &mut Vec<Action>) -> Reward {
        let mut reward = Reward::LOSS;
        while self.0 > 0 {
            self.0 = rng.random_range(self.0.saturating_sub(3)..self.0);
            moves.push(self.0);
            reward = reward.for_opponent();
        }
        reward
    }

    fn key(&self) -> Key {
        Key::of([self.0.into()])
    }

    fn move_of(&self, left: Action) -> Move {
        leaving(left)
    }
}

fn leaving(counters: u16) -> Move {
    Point::new(usize::from(counters % 25), usize::from(counters / 25)).into()
}

const EVERY_MOVE: Request =
    Request { allows: &|_| true, stops_early: false, progress: None, seed: 1 };

fn search(heap: u16, request: &Request, limits: &Limits) -> Estimate {
    Mcts::default().search(&Heap(heap), request, &Budget::start(limits))
}

#[test]
fn it_finds_the_winning_move_on_any_number_of_threads() {
    for (heap, threads) in [(5, 1), (10, 1), (11, 1), (10, 3)] {
        let estimate = search(heap, &EVERY_MOVE, &Limits::repeatable(20_000).threads(threads));
        let best = &estimate.moves[0];
        assert_eq!((best.mv, best.line[0]), (leaving(heap / 4 * 4), best.mv));
        assert!(best.win_rate > 0.9, "{estimate:?}");
    }
}

#[test]
fn a_lost_position_looks_lost_and_a_finished_one_has_no_moves() {
    let limits = Limits::repeatable(5000);
    assert!(search(8, &EVERY_MOVE, &limits).moves[0].win_rate < 0.1);
    assert_eq!(search(0, &EVERY_MOVE, &limits), Estimate::default());
}

#[test]
fn a_seed_and_a_number_of_playouts_repeat_a_search() {
    let limits = Limits::repeatable(777);
    let estimate = search(30, &EVERY_MOVE, &limits);
    assert_eq!(estimate.playouts(), 777);
    assert_eq!(estimate, search(30, &EVERY_MOVE, &limits));
    assert_ne!(estimate, search(30, &Request { seed: 2, ..EVERY_MOVE }, &limits));
}

#[test]
fn it_stops_once_the_best_move_is_out_of_reach() {
    let estimate =
        search(5, &Request { stops_early: true, ..EVERY_MOVE }, &Limits::repeatable(2000));
    assert!(estimate.playouts() <= 1200);
    assert!(estimate.moves[0].visits - estimate.moves[1].visits > 2000 - estimate.playouts());
}

#[test]
fn a_later_search_starts_from_the_old_tree_less_the_moves_now_barred() {
    let (mut mcts, limits) = (Mcts::default(), Limits::repeatable(5000));
    mcts.search(&Heap(13), &EVERY_MOVE, &Budget::start(&limits));
    let one_more = Limits::repeatable(4);
    let mut search = |heap, request| mcts.search(&Heap(heap), request, &Budget::start(&one_more));
    let reused = search(10, &EVERY_MOVE);
    assert!(reused.moves[0].mv == leaving(8) && reused.moves[0].visits > 100);
    let without_best = Request { allows: &|mv| mv != leaving(8), ..EVERY_MOVE };
    assert!(search(10, &without_best).moves.iter().all(|candidate| candidate.mv != leaving(8)));
    assert_eq!(search(20, &EVERY_MOVE).playouts(), 4);
}

#[test]
fn a_full_tree_is_cut_back_and_loses_no_playout_of_its_root() {
    let estimate = search(200, &EVERY_MOVE, &Limits::repeatable(30_000).memory_mib(0));
    assert_eq!(estimate.playouts(), 30_000);
}

#[test]
fn a_search_without_limits_reports_until_it_is_interrupted() {
    let limits = Limits::repeatable(u64::MAX);
    let report = |estimate: &Estimate| {
        if estimate.playouts() == 500 {
            limits.interrupt.raise();
        }
    };
    let progress = Some(Progress { interval: Duration::ZERO, report: &report });
    let estimate = search(30, &Request { progress, ..EVERY_MOVE }, &limits);
    assert_eq!(estimate.playouts(), 500);
    assert!((estimate.moves.iter().map(|it| it.prior).sum::<f32>() - 1.0).abs() < 1e-6);
}

#[test]
fn rave_never_overflows() {
    let words: [AtomicU64; 4] = Default::default();
    (0..5_000_000).for_each(|_| Node(&words).reward_rave(Reward::by_margin(1.0), 2 * RAVE_UNIT));
    let rave = words[3].load(Relaxed);
    assert_eq!(rave & u64::from(u32::MAX), (rave >> 32) * u64::from(Reward::by_margin(1.0).0));
}
