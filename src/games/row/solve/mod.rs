//! Deciding who wins a k-in-a-row position.
//!
//! There are two questions: can the side to move force a win, and can the other? Two noes are a
//! draw. No one search is best at every answer, so several take turns, each keeping its own table,
//! with turns that grow until the answers are in.

mod full_width;
mod tasks;
#[cfg(test)]
mod tests;

use tasks::{Finding, Searches, exact_prover};

use super::RowPosition;
use super::exact::ExactProver;
use super::shapes::Shape;
use super::threats::fastest_win;
use crate::board::{Color, Move, Point};
use crate::game::{Outcome, Position};
use crate::search::{Budget, MoveValue, Proved, Solvable, value_moves};

/// The nodes of the first turn of a search that has a full share.
const FIRST_TURN_NODES: f64 = 2_000.0;
const TURN_GROWTH: f64 = 1.5;

/// What may be spent on making a proved win shorter.
const SHORTENING_NODES: u64 = 30_000;

impl Solvable for RowPosition {
    fn solve(&self, budget: &Budget) -> Option<Proved> {
        let exact = exact_prover(self, budget);
        let proved = take_turns(self, exact.as_deref(), None, budget)?;
        if proved.outcome != Outcome::Win(self.to_move()) {
            return Some(proved);
        }
        Some(shortened(self, proved, exact.as_deref(), budget))
    }

    fn solve_moves(&self, budget: &Budget) -> Vec<MoveValue> {
        let exact = exact_prover(self, budget);
        value_moves(self, budget, |mv, budget| {
            Some(solve_after(self, mv, exact.as_deref(), budget)?.outcome)
        })
    }

    fn boxed_clone(&self) -> Box<dyn Solvable> {
        Box::new(self.clone())
    }
}

fn winning_point(position: &RowPosition) -> Option<Point> {
    position.size().points().find(|&point| {
        let shapes = position.lines().shapes(position.to_move(), point);
        position.stone_at(point).is_none() && shapes.each().contains(&Shape::Five)
    })
}

/// Solves the position after a move, with the exact prover of the position before it.
fn solve_after(
    position: &RowPosition,
    mv: Move,
    exact: Option<&dyn ExactProver>,
    budget: &Budget,
) -> Option<Proved> {
    let mut next = position.clone();
    next.play(position.to_move(), mv).ok()?;
    let finished = next.outcome().map(|outcome| Proved { outcome, line: Vec::new() });
    finished.or_else(|| take_turns(&next, exact, mv.point(), budget))
}

fn take_turns(
    position: &RowPosition,
    exact: Option<&dyn ExactProver>,
    played: Option<Point>,
    budget: &Budget,
) -> Option<Proved> {
    let mover = position.to_move();
    if let Some(point) = winning_point(position) {
        return Some(Proved { outcome: Outcome::Win(mover), line: vec![point.into()] });
    }
    let mut searches = Searches::new(position, exact, played, budget);
    let mut may_win = Color::BOTH.to_vec();
    let mut drawing_point = None;
    let mut turn_nodes = FIRST_TURN_NODES;
    while !may_win.is_empty() {
        if budget.is_spent() {
            return None;
        }
        for (task, share) in searches.tasks(&may_win) {
            match searches.run(task, &budget.at_most((turn_nodes * share) as u64)) {
                Finding::Nothing => {}
                Finding::Proved(proved) => return Some(proved),
                Finding::CannotWin(attacker, point) => {
                    may_win.retain(|&color| color != attacker);
                    drawing_point = drawing_point.or(point.filter(|_| attacker != mover));
                    if may_win.is_empty() {
                        break;
                    }
                }
            }
        }
        turn_nodes *= TURN_GROWTH;
    }
    let point = drawing_point.or_else(|| most_central_point(position))?;
    Some(Proved { outcome: Outcome::Draw, line: vec![point.into()] })
}

/// The move to give when every move draws.
fn most_central_point(position: &RowPosition) -> Option<Point> {
    let size = position.size();
    let off_centre = |at: usize, length: usize| (2 * at + 1).abs_diff(length).pow(2);
    position.legal_points(position.to_move()).into_iter().min_by_key(|point| {
        off_centre(point.column(), size.width()) + off_centre(point.row(), size.height())
    })
}

/// The win, by a faster first move if one is cheap to find.
fn shortened(
    position: &RowPosition,
    win: Proved,
    exact: Option<&dyn ExactProver>,
    budget: &Budget,
) -> Proved {
    let budget = budget.at_most(SHORTENING_NODES);
    let faster = fastest_win(position, position.size().area(), &budget);
    let Some(first) = faster.filter(|first| Some(first) != win.line.first()) else { return win };
    let rest = solve_after(position, first, exact, &budget).map_or(Vec::new(), |lost| lost.line);
    Proved { line: [vec![first], rest].concat(), ..win }
}
