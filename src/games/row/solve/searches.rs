//! The searches of one solve, taking turns.

use std::cell::OnceCell;

use super::Solver;
use super::full_width::FullWidth;
use crate::board::{Color, Move, Point};
use crate::game::{Outcome, Position};
use crate::games::row::RowPosition;
use crate::games::row::exact::Answer;
use crate::games::row::schedule::{Finding, Schedule, Task};
use crate::search::{Budget, Proved, Stopped};

pub struct Searches<'a> {
    position: &'a RowPosition,
    solver: &'a Solver,
    full_width: OnceCell<FullWidth>,
    /// For each colour, whether it is proved that it cannot win.
    cannot_win: [bool; 2],
    /// The move that keeps the other side from winning, if not just any move does.
    drawing_point: Option<Point>,
}

impl<'a> Searches<'a> {
    pub fn new(position: &'a RowPosition, solver: &'a Solver) -> Self {
        let (full_width, cannot_win, drawing_point) = Default::default();
        Self { position, solver, full_width, cannot_win, drawing_point }
    }

    /// Lets the searches take turns until the outcome is proved. The game is not over.
    pub fn solve(mut self, budget: &Budget) -> Result<Proved, Stopped> {
        let (position, Solver { provers, exact }) = (self.position, self.solver);
        if let Some(winner) = provers.known_winner(position)
            && let Finding::Answer(proved) = self.take(Task::Threats(winner), budget)?
        {
            return Ok(proved);
        }
        let attackers = [position.to_move(), position.to_move().opponent()];
        let exact = exact.is_some().then(|| attackers.map(Task::Exact)).into_iter().flatten();
        let tasks = attackers.map(Task::Threats).into_iter().chain(exact);
        let promise = |attacker| provers.threats(position).promise(position, attacker);
        Schedule::of(position)
            .run(tasks, budget, promise, |turn| self.take(turn.task, &budget.at_most(turn.nodes)))
    }

    fn take(&mut self, task: Task, budget: &Budget) -> Result<Finding<Proved>, Stopped> {
        let position = self.position;
        let win = |winner, line| Finding::Answer(Proved { outcome: Outcome::Win(winner), line });
        Ok(match (task, &self.solver.exact) {
            (Task::Threats(attacker), _) => {
                let prover = self.solver.provers.threats(position);
                match prover.prove(position, attacker, budget)? {
                    Some(way) => win(attacker, prover.line(position, attacker, way)),
                    None => Finding::Nothing,
                }
            }
            (Task::Exact(attacker), Some(exact)) => {
                match exact.can_win(attacker, position, budget)? {
                    Answer::Wins(line) => {
                        win(attacker, line.into_iter().map(Move::Place).collect())
                    }
                    Answer::CannotWin(point) => self.rule_out(attacker, point),
                    Answer::OutOfReach => Finding::Nothing,
                }
            }
            (Task::Exact(_), None) => Finding::Nothing,
            (Task::FullWidth, _) => {
                let search = || FullWidth::new(position, &budget.with_memory(budget.memory() / 2));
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
}

/// The move to give when every move draws.
fn most_central_point(position: &RowPosition) -> Option<Point> {
    let points = position.legal_points(position.to_move());
    points.into_iter().min_by_key(|&point| position.size().off_centre(point))
}
