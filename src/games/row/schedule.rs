//! Which searches take turns on a position, and for how many nodes.
//!
//! No one search is best at every question, and none can tell how long it will take. So each keeps
//! its table between turns, and the turns grow until one of them has the answer.

use arrayvec::ArrayVec;

use super::{RowPosition, RowRule};
use crate::board::Color;
use crate::game::Position;
use crate::search::{Budget, Stopped};

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Task {
    /// Look for this player's win by threats. It works on any board, but never says no.
    Threats(Color),
    /// Ask the exact prover whether this player can win.
    Exact(Color),
    /// Try every move: slow, but complete under all rules and on any board. The schedule adds it
    /// to a tiny position outside freestyle, and to any once the other tasks have given up.
    FullWidth,
}

/// The prover that is likely to answer first. The other gets only short turns.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Favourite {
    Exact,
    Threats,
    Neither,
}

pub struct Turn {
    pub task: Task,
    pub nodes: u64,
    /// Whether no other task is waiting.
    pub is_alone: bool,
}

/// What came of a turn that was not stopped. The task gets no more.
pub enum Finding<T> {
    Answer(T),
    /// This player cannot win, so no task need look for that win again.
    CannotWin(Color),
    /// The task has said all that it can.
    Nothing,
}

/// With up to so many empty points, the exact prover usually answers sooner than any other.
const SMALL_POSITION: usize = 64;
/// With more than so many, it seldom answers at all.
const LARGE_POSITION: usize = 100;
/// With up to so many, trying every move can finish.
const TINY_POSITION: usize = 30;

/// The nodes of the first turn of a search that has a full share.
const FIRST_TURN_NODES: f64 = 2_000.0;
const TURN_GROWTH: f64 = 1.5;

/// The share of a search that is unlikely to be the one that answers.
const LONG_SHOT: f64 = 1.0 / 32.0;
/// The same where the other prover is the favourite.
const LONGER_SHOT: f64 = LONG_SHOT / 4.0;

/// Where the exact prover is the favourite, the threats wait for rounds of so many nodes. Most such
/// positions are solved in less time than it takes to set the threat prover up.
const THREATS_JOIN_AT: f64 = 10_000.0;
/// A win by threats that looks so many bits dearer than another gets half as many nodes.
const BITS_PER_HALVING: f64 = 1.5;
/// Where neither prover is the favourite, the exact one is taken to promise this.
const EXACT_PROMISE: f64 = 24.0;

#[derive(Clone, Copy)]
pub struct Schedule {
    pub favourite: Favourite,
    mover: Color,
    is_full_width_early: bool,
}

impl Schedule {
    pub fn of(position: &RowPosition) -> Self {
        Self::new(position.rule(), position.empty_points().count(), position.to_move())
    }

    pub fn new(rule: RowRule, empty_points: usize, mover: Color) -> Self {
        let is_freestyle = rule == RowRule::Freestyle;
        let favourite = match empty_points {
            0..=SMALL_POSITION if is_freestyle => Favourite::Exact,
            0..=LARGE_POSITION => Favourite::Neither,
            _ => Favourite::Threats,
        };
        Self {
            favourite,
            mover,
            is_full_width_early: !is_freestyle && empty_points <= TINY_POSITION,
        }
    }

    /// Gives turns to up to four tasks, in order and round after round, until one has the answer.
    /// `take` spends each turn's nodes from `budget`. `promise` tells how many bits a player's win by
    /// threats looks to cost, once it has been searched for.
    pub fn run<T>(
        self,
        tasks: impl IntoIterator<Item = Task>,
        budget: &Budget,
        promise: impl Fn(Color) -> Option<f64>,
        mut take: impl FnMut(Turn) -> Result<Finding<T>, Stopped>,
    ) -> Result<T, Stopped> {
        let mut tasks: ArrayVec<Task, 5> = tasks.into_iter().collect();
        let mut full_turn = FIRST_TURN_NODES;
        while !budget.is_spent() {
            if tasks.is_empty() || self.is_full_width_early && !tasks.contains(&Task::FullWidth) {
                tasks.push(Task::FullWidth);
            }
            for task in tasks.clone() {
                if !tasks.contains(&task) || self.must_wait(task, &tasks, full_turn) {
                    continue;
                }
                let nodes = (full_turn * self.share(task, &tasks, &promise)) as u64;
                match take(Turn { task, nodes, is_alone: tasks.len() == 1 }) {
                    Ok(Finding::Answer(answer)) => return Ok(answer),
                    Ok(Finding::CannotWin(color)) => {
                        tasks.retain(|task| {
                            ![Task::Threats(color), Task::Exact(color)].contains(task)
                        });
                    }
                    Ok(Finding::Nothing) => tasks.retain(|other| *other != task),
                    Err(Stopped) => {}
                }
            }
            full_turn *= TURN_GROWTH;
        }
        Err(Stopped)
    }

    fn must_wait(self, task: Task, tasks: &[Task], full_turn: f64) -> bool {
        matches!((task, self.favourite), (Task::Threats(_), Favourite::Exact))
            && full_turn < THREATS_JOIN_AT
            && tasks.iter().any(|other| matches!(other, Task::Exact(_)))
    }

    fn share(self, task: Task, tasks: &[Task], promise: impl Fn(Color) -> Option<f64>) -> f64 {
        match (task, self.favourite) {
            (Task::Threats(_), Favourite::Exact) | (Task::Exact(_), Favourite::Threats) => {
                LONGER_SHOT
            }
            (Task::Threats(attacker), favourite) => {
                let other = attacker.opponent();
                let rival = tasks.contains(&Task::Threats(other)).then(|| promise(other)).flatten();
                let exact = (favourite == Favourite::Neither).then_some(EXACT_PROMISE);
                match (promise(attacker), rival.into_iter().chain(exact).reduce(f64::min)) {
                    (Some(own), Some(best)) => {
                        ((best - own) / BITS_PER_HALVING).exp2().clamp(LONG_SHOT, 1.0)
                    }
                    // Having the move is worth much, so a win is likelier than a loss.
                    (None, _) if attacker != self.mover => 0.25,
                    _ => 1.0,
                }
            }
            _ => 1.0,
        }
    }
}
