//! Reading lessons out of the tree that a search has left in its tables.
//!
//! A proved position teaches the size of its proof. An open one teaches the minimax of the costs
//! below it, which have looked further ahead than the model's own guess.

use rand::prelude::*;

use super::games::LOST_CAUSE;
use super::lesson::Lesson;
use crate::board::{Color, FastMap, Key};
use crate::games::row::threat_parts::graph::Graph;
use crate::games::row::threat_parts::*;

pub type NarrowSearch<'a> = Search<'a, 4, 21>;

/// The latest lesson of each position.
pub type Lessons = FastMap<Key, Lesson>;

/// What a lost cause is taught to cost.
const DEAREST: Cost = 72 * BIT;
/// An open position with less [`Known::work`] has little to teach, and one with more is always kept.
const LEAST_WORK: u8 = 3;
const SURE_WORK: u8 = 7;
/// Later defences lean on the proofs of the dearest, so their costs mislead.
const DEFENCES_READ: usize = 2;

/// How much larger a proof is than that after the attacker's move, or after the best defence to a
/// three or to a quiet move.
const MOVE_GROWTH: Cost = 1;
const THREE_GROWTH: Cost = 13;
const QUIET_GROWTH: Cost = 2 * BIT;

pub struct Harvest<'h, 'a> {
    pub search: &'h mut NarrowSearch<'a>,
    pub lessons: &'h mut Lessons,
    pub rng: &'h mut StdRng,
    pub seen: FastMap<Key, Cost>,
}

impl Harvest<'_, '_> {
    /// The moves that have been searched, with their costs, best first for the mover.
    pub fn tried(&self, mover: Color) -> Vec<(usize, Known)> {
        let search = &self.search;
        let known = |cell| Some((cell, search.memory.known(search.key_after(mover, cell))?));
        // The table may know the position after a forbidden move, from another order of moves.
        let allowed = search
            .board
            .empty()
            .into_iter()
            .filter(|&cell| !search.board.is_forbidden(mover, cell));
        let mut tried: Vec<_> = allowed.filter_map(known).collect();
        tried.sort_by_key(
            |(_, known)| if mover == search.attacker { known.cost_left() } else { -known.cost },
        );
        tried
    }

    /// The move that [`Self::read`] has found best.
    pub fn best(&self, mover: Color) -> Option<usize> {
        let cost = |&(cell, known): &(usize, Known)| {
            let cost = self.seen.get(&self.search.key_after(mover, cell)).unwrap_or(&known.cost);
            if mover == self.search.attacker { *cost } else { -cost }
        };
        self.tried(mover).into_iter().min_by_key(cost).map(|it| it.0)
    }

    /// Gathers the lessons of a position and of those below it, and returns its cost.
    pub fn read(&mut self, mover: Color) -> Option<Cost> {
        let (key, attacker) = (self.search.key(mover), self.search.attacker);
        let known = self.search.memory.known(key)?;
        if let Some(&cost) = self.seen.get(&key) {
            return Some(cost);
        } else if known.work < if known.is_proved { 2 } else { LEAST_WORK } {
            return Some(known.cost.min(DEAREST));
        }
        let mut moves = Vec::new();
        let tried = self.tried(mover);
        let most_work = tried.iter().map(|it| it.1.work).max();
        for (rank, (cell, after)) in tried.into_iter().enumerate() {
            self.search.board.place(mover, cell);
            let is_read =
                mover == attacker || rank < DEFENCES_READ || Some(after.work) == most_work;
            let cost = is_read.then(|| self.read(mover.opponent())).flatten();
            self.search.board.undo();
            moves.push((cell, cost.unwrap_or(after.cost.min(DEAREST)), after.is_proved));
        }
        let after_pass = (mover != attacker).then(|| self.read(attacker)).flatten();
        let can = |color, threat| !self.search.board.at_least(color, threat).is_empty();
        let (is_forced, is_three) =
            (can(mover.opponent(), Threat::Five), can(attacker, Threat::OpenFour));
        let guess = self.search.opinion(mover).cost;
        let floor = outlasted(guess, Cost::from(known.work) - 1);
        let costs = moves.iter().map(|&(_, cost, _)| cost);
        let cost = match mover == attacker {
            _ if known.is_proved => Some(known.cost),
            true => costs.min().map(|cost| floor.max(cost + MOVE_GROWTH)),
            false if is_forced => costs.max(),
            false => costs
                .max()
                .map(|cost| cost + if is_three { THREE_GROWTH } else { QUIET_GROWTH })
                .max(after_pass.map(|cost| cost + THREE_GROWTH)),
        };
        let cost = cost.unwrap_or(guess).min(DEAREST);
        self.seen.insert(key, cost);
        let odds = 2f64.powi(i32::from(known.work) - i32::from(SURE_WORK)).min(1.0);
        let odds = if mover == attacker { odds } else { 1.0 };
        if !is_forced && (mover == attacker || !is_three) && self.rng.random_bool(odds) {
            if mover == attacker && known.is_proved {
                moves.retain(|&(_, _, is_proved)| is_proved);
            }
            self.keep(mover, cost, known.is_proved, &moves);
        }
        Some(cost)
    }

    fn keep(&mut self, mover: Color, cost: Cost, is_proved: bool, tried: &[(usize, Cost, bool)]) {
        let (board, attacker) = (&self.search.board, self.search.attacker);
        let (choices, mut graph) = (candidates(board, attacker, mover), Graph::default());
        graph.read(board, attacker, mover, choices);
        // A move that is a bit better for the mover should be twice as likely.
        let sign: f32 = if mover == attacker { -1.0 } else { 1.0 };
        let costs = tried.iter().map(|it| it.1);
        let best = if mover == attacker { costs.min() } else { costs.max() }.unwrap_or(cost);
        let odds = |cell: usize| {
            let found = tried.iter().find(|it| it.0 == cell);
            found.map_or(0.0, |it| (sign * (it.1 - best) as f32 / BIT as f32).exp2())
        };
        let spots =
            (0..).zip(&graph.spots).filter(|(_, spot)| choices.contains(usize::from(spot.cell)));
        let mut moves: Vec<_> = spots.map(|(at, spot)| (at, odds(spot.cell.into()))).collect();
        let sum: f32 = moves.iter().map(|it| it.1).sum();
        if sum > 0.0 {
            moves.iter_mut().for_each(|it| it.1 /= sum);
            // Where the attack is far from winning, it matters little how it fails.
            let trust = if is_proved || mover != attacker {
                1.0
            } else if cost < LOST_CAUSE {
                0.5
            } else {
                0.1
            };
            let lesson = Lesson { graph, cost, moves, trust };
            self.lessons.insert(self.search.key(mover), lesson);
        }
    }
}
