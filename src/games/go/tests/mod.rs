//! The Go family against naive versions, known values and plain minimax.

mod area;
mod last_move;
mod minimax;
mod naive;
mod players;
mod rules;

use rand::rngs::SmallRng;
use rand::seq::IndexedRandom;
use rand::{RngExt, SeedableRng};

pub(super) use self::minimax::Reference;
use super::solve::{Schedule, solver_with};
use super::{GoPosition, Query, Variant, solver};
use crate::board::{Color, Move, Point, Size};
use crate::game::{Outcome, Position};
use crate::search::{Budget, Limits, Proved, Solution, Solvable};

pub(super) fn rng(seed: u64) -> SmallRng {
    SmallRng::seed_from_u64(seed)
}

/// How many random cases to try: `usual`, unless `STONEPROOF_CASES` says otherwise.
pub fn cases(usual: usize) -> usize {
    std::env::var("STONEPROOF_CASES").map_or(usual, |count| count.parse().unwrap())
}

/// One thread or several, a tiny table or a large one, and now and then too few nodes.
fn varied_limits(rng: &mut SmallRng) -> Limits {
    let nodes = if rng.random_ratio(1, 8) { rng.random_range(0..500) } else { 2_000_000 };
    let (threads, memory) = ([1, 1, 3].choose(rng).unwrap(), [0, 16].choose(rng).unwrap());
    Limits::repeatable(nodes).threads(*threads).memory_mib(*memory)
}

pub(super) fn solve(position: &GoPosition, nodes: u64) -> Solution {
    Solution::find(position, &Budget::start(&Limits::repeatable(nodes)))
}

/// By the search that writes proofs, which uses neither safe territory nor zones.
pub(super) fn black_wins_by_plain_search(position: &GoPosition, nodes: u64) -> Option<bool> {
    let (limits, mover) = (Limits::repeatable(nodes), position.to_move());
    let budget = Budget::start(&limits);
    let among: Vec<_> =
        position.legal_points(mover).into_iter().map(Move::Place).chain([Move::Pass]).collect();
    let query = Query { played: &[], among: &among, must_win: Color::Black };
    let winning_move = solver(position, &budget)?.advise(query, &budget).ok()?;
    Some(winning_move.is_some() == (mover == Color::Black))
}

/// What a solver proves that starts to practise almost at once.
fn solve_by_learning(position: &GoPosition, rng: &mut SmallRng) -> Option<Proved> {
    let (limits, schedule) = (varied_limits(rng), Schedule { first_turn: rng.random_range(1..9) });
    Budget::run(&limits, |budget| solver_with(schedule, position, budget)?.solve(budget).ok())
}

pub(super) fn mv(text: &str) -> Move {
    text.parse().unwrap()
}

/// The position after some moves, Black first.
pub(super) fn after(variant: Variant, size: &str, moves: &str) -> GoPosition {
    let mut position = GoPosition::new(variant, size.parse().unwrap());
    for text in moves.split_whitespace() {
        position.play(position.to_move(), mv(text)).unwrap();
    }
    position
}

/// A set-up from rows of `X` for Black, `O` and `.`, top first.
pub(super) fn diagram(variant: Variant, rows: &str) -> GoPosition {
    let rows: Vec<_> = rows.split_whitespace().rev().map(str::as_bytes).collect();
    let size = Size::new(rows[0].len(), rows.len()).unwrap();
    let stone = |point: Point| match rows[point.row()][point.column()] {
        b'X' => Some((Color::Black, point)),
        b'O' => Some((Color::White, point)),
        _ => None,
    };
    let mut position = GoPosition::new(variant, size);
    position.set_up(&size.points().filter_map(stone).collect::<Vec<_>>()).unwrap();
    position
}

/// Plays up to `stones` random stones, stopping when the side to move has no legal point.
pub(super) fn play_at_random(position: &mut GoPosition, stones: usize, rng: &mut SmallRng) {
    for _ in 0..stones {
        let color = position.to_move();
        let Some(&point) = position.legal_points(color).choose(rng) else { return };
        position.play(color, point.into()).unwrap();
    }
}
