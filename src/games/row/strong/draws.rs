//! Choosing, among the moves that are proved to draw, the one that is easiest to answer wrongly.

use std::cmp::Reverse;

use super::{after, solve};
use crate::board::Point;
use crate::game::{Outcome, Position};
use crate::games::row::RowPosition;
use crate::games::row::shapes::Threat;
use crate::search::Budget;

/// The nodes that a proof gets in the first round, and how that grows in each later one.
const FIRST_NODES: u64 = 2000;
const GROWTH: u64 = 8;

struct Candidate {
    point: Point,
    position: RowPosition,
    /// What the move is proved to lead to.
    outcome: Option<Outcome>,
    /// The replies that are proved to lose.
    traps: usize,
    unsolved_replies: Vec<Point>,
}

/// The proved draw with the most replies that are proved to lose. `draw` is known to draw, and
/// wins a tie.
///
/// Cheap proofs come first, so that a hard one cannot take the time of all the others.
pub fn trickiest_draw(position: &RowPosition, draw: Point, budget: &Budget) -> Point {
    let mut points = position.legal_points(position.to_move());
    // Threats set the most traps, and a good count lets the rest be dropped early.
    points.sort_by_key(|&at| Reverse(Threat::of(position.lines().shapes(position.to_move(), at))));
    let mut candidates = Vec::new();
    let mut best = (0, draw);
    let mut nodes = FIRST_NODES;
    for point in points.into_iter().take_while(|_| !budget.is_spent()) {
        let position = after(position, point);
        let unsolved_replies = position.legal_points(position.to_move());
        let outcome = (point == draw).then_some(Outcome::Draw);
        candidates.push(Candidate { point, position, outcome, traps: 0, unsolved_replies });
    }
    while !candidates.is_empty() && !budget.is_spent() {
        candidates.retain_mut(|candidate| {
            candidate.study(best.0, nodes, budget);
            if candidate.traps > best.0 {
                best = (candidate.traps, candidate.point);
            }
            candidate.may_beat(best.0)
        });
        nodes = nodes.saturating_mul(GROWTH);
    }
    best.1
}

impl Candidate {
    fn may_beat(&self, traps: usize) -> bool {
        self.outcome.is_none_or(|outcome| outcome == Outcome::Draw)
            && self.traps + self.unsolved_replies.len() > traps
    }

    /// Proves what it can with so many nodes a proof. Traps count only behind a proved draw.
    fn study(&mut self, traps_to_beat: usize, nodes: u64, budget: &Budget) {
        let solve = |position: &RowPosition| solve(position, &budget.at_most(nodes))?.outcome();
        self.outcome = self.outcome.or_else(|| solve(&self.position));
        let trapped = Outcome::Win(self.position.to_move().opponent());
        for index in (0..self.unsolved_replies.len()).rev() {
            if self.outcome.is_none() || !self.may_beat(traps_to_beat) || budget.is_spent() {
                return;
            }
            if let Some(outcome) = solve(&after(&self.position, self.unsolved_replies[index])) {
                self.unsolved_replies.swap_remove(index);
                self.traps += usize::from(outcome == trapped);
            }
        }
    }
}
