//! Deciding who wins a k-in-a-row position.

use super::RowPosition;
use crate::board::Move;
use crate::game::{Outcome, Position};
use crate::search::{Budget, Meter, Proved, Solvable, Stopped};

impl Solvable for RowPosition {
    fn solve(&self, budget: &Budget) -> Option<Proved> {
        minimax(&mut self.clone(), &mut budget.meter()).ok()
    }

    fn boxed_clone(&self) -> Box<dyn Solvable> {
        Box::new(self.clone())
    }
}

fn minimax(position: &mut RowPosition, meter: &mut Meter) -> Result<Proved, Stopped> {
    meter.tick()?;
    if let Some(outcome) = position.outcome() {
        return Ok(Proved { outcome, line: Vec::new() });
    }
    let mover = position.to_move();
    let mut best = Proved { outcome: Outcome::Win(mover.opponent()), line: Vec::new() };
    for mv in position.legal_points(mover).into_iter().map(Move::from) {
        position.play(mover, mv).expect("a legal move");
        let outcome = minimax(position, meter)?.outcome;
        position.undo();
        if outcome != Outcome::Win(mover.opponent()) {
            best = Proved { outcome, line: vec![mv] };
        }
        if outcome == Outcome::Win(mover) {
            break;
        }
    }
    Ok(best)
}
