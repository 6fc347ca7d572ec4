//! Solving by plain search.

use super::GoPosition;
use crate::board::Move;
use crate::game::{Outcome, Position};
use crate::search::{Budget, Meter, Proved, Solvable, Stopped};

impl Solvable for GoPosition {
    fn solve(&self, budget: &Budget) -> Option<Proved> {
        let (outcome, mv) = minimax(&mut self.clone(), 200, &mut budget.meter()).ok()?;
        Some(Proved { outcome, line: mv.into_iter().collect() })
    }

    fn boxed_clone(&self) -> Box<dyn Solvable> {
        Box::new(self.clone())
    }
}

fn minimax(
    position: &mut GoPosition,
    depth: usize,
    meter: &mut Meter,
) -> Result<(Outcome, Option<Move>), Stopped> {
    meter.tick()?;
    if let Some(outcome) = position.outcome() {
        return Ok((outcome, None));
    }
    let (color, depth) = (position.to_move(), depth.checked_sub(1).ok_or(Stopped)?);
    let mut best = (Outcome::Win(color.opponent()), None);
    for mv in [Move::Pass].into_iter().chain(position.size().points().map(Move::Place)) {
        if position.play(color, mv).is_ok() {
            let (outcome, _) = minimax(position, depth, meter)?;
            position.undo();
            match outcome {
                Outcome::Draw => best = (outcome, Some(mv)),
                Outcome::Win(winner) if winner == color => return Ok((outcome, Some(mv))),
                Outcome::Win(_) => {}
            }
        }
    }
    Ok(best)
}
