//! The value of every legal move, within one budget.

use super::{Budget, Interim, Solvable};
use crate::board::Move;
use crate::game::Outcome;

/// A move, and the outcome of perfect play after it if that was proved.
pub type MoveValue = (Move, Option<Outcome>);

const FIRST_TURN_NODES: u64 = 4_000;
const TURN_GROWTH: u64 = 3;

/// Values each legal move of the side to move, by column and then by row, with a pass last.
///
/// `solve_after` is given a move that does not end the game. The open moves take turns that grow,
/// so that one hard move cannot keep the time from the easy ones. It should keep one table
/// throughout.
pub fn value_moves(
    position: &dyn Solvable,
    budget: &Budget,
    mut solve_after: impl FnMut(Move, &Budget) -> Option<Outcome>,
) -> Vec<MoveValue> {
    let mut scratch = position.boxed_clone();
    let try_move = |mv| {
        scratch.play(position.to_move(), mv).ok()?;
        let outcome = scratch.outcome();
        scratch.undo();
        Some((mv, outcome))
    };
    let moves = position.size().points().map(Move::Place).chain([Move::Pass]);
    let mut values: Vec<MoveValue> = moves.filter_map(try_move).collect();
    let mut turn_nodes = FIRST_TURN_NODES;
    while !budget.is_spent() && values.iter().any(|(_, outcome)| outcome.is_none()) {
        for index in 0..values.len() {
            if values[index].1.is_none() && !budget.is_spent() {
                values[index].1 = solve_after(values[index].0, &budget.at_most(turn_nodes));
                budget.publish(Interim::Values(position.to_move(), values.clone()));
            }
        }
        turn_nodes = turn_nodes.saturating_mul(TURN_GROWTH);
    }
    values
}
