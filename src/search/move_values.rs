//! The value of every legal move, within one budget.

use super::{Budget, Interim};
use crate::board::{Move, Point};
use crate::game::{Outcome, Position};

/// A move, and the outcome of perfect play after it if that was proved.
pub type MoveValue = (Move, Option<Outcome>);

const FIRST_TURN_NODES: u64 = 4_000;
const TURN_GROWTH: u64 = 3;

/// Values each legal move of the side to move, by column and then by row, with a pass last.
///
/// `solve_after` is given a move that does not end the game. The open moves take turns that grow,
/// so that one hard move cannot keep the time from the easy ones. Those near the stones, which
/// on a large board are the likeliest to be settled, go first and get more. It should keep one
/// table throughout.
pub fn value_moves(
    position: &(impl Position + Clone),
    budget: &Budget,
    mut solve_after: impl FnMut(Move, &Budget) -> Option<Outcome>,
) -> Vec<MoveValue> {
    let mut scratch = position.clone();
    let try_move = |mv| {
        scratch.play(position.to_move(), mv).ok()?;
        let outcome = scratch.outcome();
        scratch.undo();
        Some((mv, outcome))
    };
    let moves = position.size().points().map(Move::Place).chain([Move::Pass]);
    let mut values: Vec<MoveValue> = moves.filter_map(try_move).collect();
    let distances = values.iter().map(|&(mv, _)| distance_to_stones(position, mv));
    let mut order: Vec<_> = distances.zip(0..).collect();
    order.sort_unstable();
    let mut turn_nodes = FIRST_TURN_NODES;
    while !budget.is_spent() && values.iter().any(|(_, outcome)| outcome.is_none()) {
        for &(distance, index) in &order {
            if values[index].1.is_none() && !budget.is_spent() {
                let turn = budget.at_most(turn_nodes / distance.pow(2));
                values[index].1 = solve_after(values[index].0, &turn);
                budget.publish(Interim::Values(position.to_move(), values.clone()));
            }
        }
        turn_nodes = turn_nodes.saturating_mul(TURN_GROWTH);
    }
    values
}

/// In king's moves. It is one for a pass, and on an empty board.
fn distance_to_stones(position: &impl Position, mv: Move) -> u64 {
    let Some(point) = mv.point() else { return 1 };
    let stones = position.size().points().filter(|&at| position.stone_at(at).is_some());
    let distance =
        |at: Point| at.column().abs_diff(point.column()).max(at.row().abs_diff(point.row()));
    stones.map(distance).min().unwrap_or(1) as u64
}
