//! What a search believes, as it is shown to callers.

use std::iter;
use std::time::Duration;

use super::Simulation;
use super::node::Node;
use super::tree::Tree;
use crate::board::Move;

/// Statistics of playouts. However sure they look, they prove nothing.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Estimate {
    /// The moves considered, best first.
    pub moves: Vec<MoveEstimate>,
}

#[derive(Clone, Debug, PartialEq)]
pub struct MoveEstimate {
    pub mv: Move,
    /// The playouts that began with this move, those of a reused tree included.
    pub visits: u64,
    /// From 0 to 1, for the side to move. A draw counts half.
    pub win_rate: f32,
    /// The move's share of the belief held before any playout. The shares add up to 1.
    pub prior: f32,
    /// The most visited line, which starts with `mv`.
    pub line: Vec<Move>,
}

/// Who is told how a search is going, and how often.
#[derive(Clone, Copy)]
pub struct Progress<'a> {
    pub interval: Duration,
    /// Runs on the thread that started the search.
    pub report: &'a (dyn Fn(&Estimate) + Sync),
}

impl Estimate {
    const LONGEST_LINE: usize = 24;

    pub fn playouts(&self) -> u64 {
        self.moves.iter().map(|estimate| estimate.visits).sum()
    }

    pub(super) fn of(tree: &Tree, position: &impl Simulation) -> Self {
        let root = tree.node(Tree::ROOT);
        let odds = |node: Node| f32::from(node.prior().wins) / f32::from(node.prior().losses);
        let all_odds: f32 = tree.children(root).map(odds).sum();
        let most_visited = |&parent: &Node| {
            tree.children(parent).max_by_key(|child| child.visits()).filter(|it| it.visits() > 0)
        };
        let estimate = |child| {
            let line = iter::successors(Some(child), most_visited).take(Self::LONGEST_LINE);
            MoveEstimate {
                mv: position.move_of(child.action()),
                visits: child.visits(),
                win_rate: child.win_rate(),
                prior: odds(child) / all_odds,
                line: line.map(|node| position.move_of(node.action())).collect(),
            }
        };
        let mut moves: Vec<_> = tree.children(root).map(estimate).collect();
        moves.sort_by(|a, b| b.visits.cmp(&a.visits).then(b.win_rate.total_cmp(&a.win_rate)));
        Self { moves }
    }
}
