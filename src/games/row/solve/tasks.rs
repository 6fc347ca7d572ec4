//! The searches that take turns on a position, and the share of the work that each gets.

use std::cell::OnceCell;

use super::full_width::FullWidth;
use crate::board::{Color, Move, Point};
use crate::game::{Outcome, Position};
use crate::games::row::exact::{self, Answer, ExactProver};
use crate::games::row::threats::ThreatProver;
use crate::games::row::{RowPosition, RowRule};
use crate::search::{Budget, Proved, Stopped};

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Task {
    /// Look for this player's win by threats. It works on any board, but never says no.
    Threats(Color),
    /// Ask the exact prover whether this player can win.
    Exact(Color),
    /// Try every move: slow, but complete under all rules and on any board.
    FullWidth,
}

pub enum Finding {
    Nothing,
    Proved(Proved),
    /// The attacker cannot win. See [`Answer::CannotWin`] for the point.
    CannotWin(Color, Option<Point>),
}

/// With up to so many empty points, the exact prover usually answers sooner than any other.
const SMALL_POSITION: usize = 64;
/// With more than so many, it seldom answers at all.
const LARGE_POSITION: usize = 100;
/// With up to so many, trying every move can finish.
const TINY_POSITION: usize = 30;

/// The share of a search that is unlikely to be the one that answers.
const LONG_SHOT: f64 = 1.0 / 32.0;

/// The exact prover for a position, with its part of the memory.
pub fn exact_prover(position: &RowPosition, budget: &Budget) -> Option<Box<dyn ExactProver>> {
    let bytes = Searches::new(position, None, None, budget).bytes(Task::Exact(Color::Black));
    exact::prover(position, bytes)
}

pub struct Searches<'a> {
    position: &'a RowPosition,
    /// Counted before `played`, so that the memory is divided as it was for the exact prover.
    empty_points: usize,
    memory: usize,
    exact: Option<&'a dyn ExactProver>,
    /// The move that led here from the exact prover's own position, if that is not this one.
    played: Option<Point>,
    threats: [OnceCell<ThreatProver>; 2],
    full_width: OnceCell<FullWidth>,
    /// The tasks that have said all that they can.
    retired: Vec<Task>,
}

impl<'a> Searches<'a> {
    pub fn new(
        position: &'a RowPosition,
        exact: Option<&'a dyn ExactProver>,
        played: Option<Point>,
        budget: &Budget,
    ) -> Self {
        let is_empty = |&point: &Point| position.stone_at(point).is_none() || Some(point) == played;
        Self {
            position,
            empty_points: position.size().points().filter(is_empty).count(),
            memory: budget.memory(),
            exact,
            played,
            threats: Default::default(),
            full_width: OnceCell::new(),
            retired: Vec::new(),
        }
    }

    /// The tasks that can still tell something, each with its share of a turn.
    pub fn tasks(&self, may_win: &[Color]) -> Vec<(Task, f64)> {
        let mover = self.position.to_move();
        let attackers = [mover, mover.opponent()].into_iter().filter(|c| may_win.contains(c));
        let exact = attackers.clone().filter(|_| self.exact.is_some()).map(Task::Exact);
        let tasks = attackers.map(Task::Threats).chain(exact);
        let mut tasks: Vec<_> = tasks.filter(|task| !self.retired.contains(task)).collect();
        if tasks.is_empty() || (!self.is_freestyle() && self.empty_points <= TINY_POSITION) {
            tasks.push(Task::FullWidth);
        }
        tasks.into_iter().map(|task| (task, self.share(task))).collect()
    }

    pub fn run(&mut self, task: Task, budget: &Budget) -> Finding {
        let Ok(finding) = self.finish(task, budget) else { return Finding::Nothing };
        self.retired.push(task);
        finding
    }

    fn finish(&self, task: Task, budget: &Budget) -> Result<Finding, Stopped> {
        let (position, bytes) = (self.position, self.bytes(task));
        let win = |winner, line| Finding::Proved(Proved { outcome: Outcome::Win(winner), line });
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
                    Answer::CannotWin(point) => Finding::CannotWin(attacker, point),
                    Answer::OutOfReach => Finding::Nothing,
                }
            }
            (Task::Exact(_), None) => Finding::Nothing,
            (Task::FullWidth, _) => {
                let search = || FullWidth::new(position, &budget.with_memory(bytes));
                Finding::Proved(self.full_width.get_or_init(search).solve(budget)?)
            }
        })
    }

    fn share(&self, task: Task) -> f64 {
        match task {
            Task::Threats(_) if self.is_freestyle() && self.empty_points <= SMALL_POSITION => {
                LONG_SHOT
            }
            // Having the move is worth much, so a win is likelier than a loss.
            Task::Threats(attacker) if attacker != self.position.to_move() => 0.25,
            Task::Exact(_) if self.empty_points > LARGE_POSITION => LONG_SHOT / 4.0,
            _ => 1.0,
        }
    }

    /// The memory for a task's table, in eighths. Both exact tasks use the same table.
    fn bytes(&self, task: Task) -> usize {
        let is_exact_first = self.is_freestyle() && self.empty_points <= LARGE_POSITION;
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

    fn is_freestyle(&self) -> bool {
        self.position.rule() == RowRule::Freestyle
    }
}
