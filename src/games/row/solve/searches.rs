//! The searches of one solve, each with its part of the memory.

use std::cell::OnceCell;

use super::full_width::FullWidth;
use crate::board::{Color, Move, Point};
use crate::game::{Outcome, Position};
use crate::games::row::exact::{self, Answer, ExactProver};
use crate::games::row::schedule::{Favourite, Finding, Schedule, Task};
use crate::games::row::threats::ThreatProver;
use crate::games::row::{RowPosition, RowRule};
use crate::search::{Budget, Proved, Stopped};

/// The exact prover for a position, with its part of the memory.
pub fn exact_prover(position: &RowPosition, budget: &Budget) -> Option<Box<dyn ExactProver>> {
    let bytes = Searches::new(position, None, None, budget).bytes(Task::Exact(Color::Black));
    exact::prover(position, bytes)
}

pub struct Searches<'a> {
    position: &'a RowPosition,
    schedule: Schedule,
    memory: usize,
    exact: Option<&'a dyn ExactProver>,
    /// The move that led here from the exact prover's own position, if that is not this one.
    played: Option<Point>,
    threats: [OnceCell<ThreatProver>; 2],
    full_width: OnceCell<FullWidth>,
    /// For each colour, whether it is proved that it cannot win.
    cannot_win: [bool; 2],
    /// The move that keeps the other side from winning, if not just any move does.
    drawing_point: Option<Point>,
}

impl<'a> Searches<'a> {
    pub fn new(
        position: &'a RowPosition,
        exact: Option<&'a dyn ExactProver>,
        played: Option<Point>,
        budget: &Budget,
    ) -> Self {
        // `played` counts as empty, so that the memory is divided as it was for the exact prover.
        let is_empty = |&point: &Point| position.stone_at(point).is_none() || Some(point) == played;
        let empty_points = position.size().points().filter(is_empty).count();
        Self {
            position,
            schedule: Schedule::new(position.rule(), empty_points, position.to_move()),
            memory: budget.memory(),
            exact,
            played,
            threats: Default::default(),
            full_width: OnceCell::new(),
            cannot_win: [false; 2],
            drawing_point: None,
        }
    }

    /// Lets the searches take turns until the outcome is proved. The game is not over.
    pub fn solve(mut self, budget: &Budget) -> Result<Proved, Stopped> {
        let attackers = [self.position.to_move(), self.position.to_move().opponent()];
        let exact = self.exact.map(|_| attackers.map(Task::Exact)).into_iter().flatten();
        let tasks = attackers.map(Task::Threats).into_iter().chain(exact);
        self.schedule.run(tasks, budget, |turn| self.take(turn.task, &budget.at_most(turn.nodes)))
    }

    fn take(&mut self, task: Task, budget: &Budget) -> Result<Finding<Proved>, Stopped> {
        let (position, bytes) = (self.position, self.bytes(task));
        let win = |winner, line| Finding::Answer(Proved { outcome: Outcome::Win(winner), line });
        Ok(match (task, self.exact) {
            (Task::Threats(attacker), _) => {
                let prover = self.threats[attacker.index()]
                    .get_or_init(|| ThreatProver::new(position, attacker, bytes));
                prover.prove(budget)?.map_or(Finding::Nothing, |line| win(attacker, line))
            }
            (Task::Exact(attacker), Some(exact)) => {
                match exact.can_win(attacker, self.played, budget)? {
                    Answer::Wins(line) => {
                        win(attacker, line.into_iter().map(Move::Place).collect())
                    }
                    Answer::CannotWin(point) => self.rule_out(attacker, point),
                    Answer::OutOfReach => Finding::Nothing,
                }
            }
            (Task::Exact(_), None) => Finding::Nothing,
            (Task::FullWidth, _) => {
                let search = || FullWidth::new(position, &budget.with_memory(bytes));
                Finding::Answer(self.full_width.get_or_init(search).solve(budget)?)
            }
        })
    }

    /// Notes that the attacker cannot win. If neither side can, that is a draw.
    fn rule_out(&mut self, attacker: Color, point: Option<Point>) -> Finding<Proved> {
        self.cannot_win[attacker.index()] = true;
        if attacker != self.position.to_move() {
            self.drawing_point = point;
        }
        if self.cannot_win.contains(&false) {
            return Finding::CannotWin(attacker);
        }
        let point = self.drawing_point.or_else(|| most_central_point(self.position));
        let line = point.into_iter().map(Move::Place).collect();
        Finding::Answer(Proved { outcome: Outcome::Draw, line })
    }

    /// The memory for a task's table, in eighths. Both exact tasks use the same table.
    fn bytes(&self, task: Task) -> usize {
        let is_exact_first = self.position.rule() == RowRule::Freestyle
            && self.schedule.favourite != Favourite::Threats;
        let eighths = match (task, is_exact_first) {
            (Task::Exact(_), true) => 6,
            (Task::Threats(_), true) | (Task::Exact(_) | Task::FullWidth, false) => 1,
            (Task::Threats(attacker), false) if attacker == self.position.to_move() => 4,
            (Task::Threats(_), false) => 2,
            // The exact prover is complete here, so this task never runs.
            (Task::FullWidth, true) => 0,
        };
        self.memory / 8 * eighths
    }
}

/// The move to give when every move draws.
fn most_central_point(position: &RowPosition) -> Option<Point> {
    let size = position.size();
    let off_centre = |at: usize, length: usize| (2 * at + 1).abs_diff(length).pow(2);
    position.legal_points(position.to_move()).into_iter().min_by_key(|point| {
        off_centre(point.column(), size.width()) + off_centre(point.row(), size.height())
    })
}
