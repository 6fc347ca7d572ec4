//! Advice for the writer of a proof: the prover's move in each position that the proof reaches.
//!
//! The searches keep their tables from one question to the next, so most answers are look-ups.
//! The writer checks every step, so bad advice can only keep a proof from being finished.

use std::cell::OnceCell;

use super::advice::{Advice, Method, ProofStep, Survey};
use super::exact::{self, ExactProver, Query};
use super::schedule::{Favourite, Finding, Schedule, Task, Turn};
use super::threats::ThreatProver;
use super::{RowPosition, RowRule};
use crate::board::{Color, Point};
use crate::game::{Outcome, Position};
use crate::search::{Budget, Solvable, Stopped};

/// A solve from nothing keeps no table between turns, so it gets turns this many times as long.
const FRESH_SOLVE_FACTOR: u64 = 4;

pub struct RowGuide<'a> {
    root: &'a RowPosition,
    prover: Color,
    /// The side that is not content with a draw.
    attacker: Color,
    empty_points: usize,
    /// Outside freestyle, it is asked only about the relaxed game.
    exact: Option<Box<dyn ExactProver>>,
    threats: [OnceCell<ThreatProver>; 2],
    memory: usize,
}

impl<'a> RowGuide<'a> {
    pub fn new(root: &'a RowPosition, prover: Color, attacker: Color, memory: usize) -> Self {
        let may_block = prover != attacker && !root.rule().restricts(prover);
        let is_useful = root.rule() == RowRule::Freestyle || may_block;
        let exact = is_useful.then(|| exact::prover(root, memory / 2)).flatten();
        let empty_points = root.size().points().filter(|&at| root.stone_at(at).is_none()).count();
        Self { root, prover, attacker, empty_points, exact, threats: Default::default(), memory }
    }

    /// How the prover gets its way in an unfinished game, or `None` if it cannot.
    /// The searches take turns, and `method` gets the longest.
    pub fn advise(
        &self,
        steps: &[ProofStep],
        mover: Color,
        method: Method,
        budget: &Budget,
    ) -> Result<Option<Advice>, Stopped> {
        let schedule = self.schedule(steps, mover, method);
        let may_attack = self.prover == self.attacker || schedule.favourite != Favourite::Exact;
        let tasks = [
            may_attack.then_some(Task::Threats(self.prover)),
            self.exact.is_some().then_some(Task::Exact(self.attacker)),
            // At the root, nothing says yet that the claim is true.
            steps.is_empty().then_some(Task::Threats(self.prover.opponent())),
        ];
        schedule.run(tasks.into_iter().flatten(), budget, |Turn { task, nodes, is_alone }| {
            Ok(match (task, &self.exact) {
                (Task::Threats(side), _) => {
                    match self.by_threats(side, steps, mover, nodes, budget)? {
                        Some(advice) => Finding::Answer((side == self.prover).then_some(advice)),
                        None => Finding::Nothing,
                    }
                }
                (Task::Exact(_), Some(exact)) => {
                    match exact.advise(self.query(steps, method), mover, &budget.at_most(nodes))? {
                        (winner, advice) if winner == self.prover => Finding::Answer(Some(advice)),
                        _ if self.is_freestyle() => Finding::Answer(None),
                        _ => Finding::Nothing,
                    }
                }
                (Task::Exact(_), None) => Finding::Nothing,
                (Task::FullWidth, _) => {
                    let nodes =
                        if is_alone { u64::MAX } else { nodes.saturating_mul(FRESH_SOLVE_FACTOR) };
                    Finding::Answer(self.afresh(steps, mover, &budget.at_most(nodes))?)
                }
            })
        })
    }

    pub fn survey(&self, steps: &[ProofStep], method: Method) -> Survey {
        match (method, &self.exact) {
            (Method::Blocking | Method::Exact, Some(exact)) => {
                exact.survey(self.query(steps, method), self.prover.opponent())
            }
            _ => Survey { loses_by_passing: method == Method::Threats, ..Survey::default() },
        }
    }

    /// The prover's moves in the guide's own position, the best blocks first, if blocking counts.
    pub fn blocks(&self) -> Vec<Point> {
        self.exact.as_ref().map_or(Vec::new(), |exact| exact.blocks(self.attacker))
    }

    /// The schedule of a solve, but in favour of the search that proved the position before.
    fn schedule(&self, steps: &[ProofStep], mover: Color, method: Method) -> Schedule {
        let stones = steps.iter().filter_map(|step| step.stone()).count();
        let mut schedule = Schedule::new(self.root.rule(), self.empty_points - stones, mover);
        schedule.favourite = match (method, schedule.favourite) {
            (Method::Blocking | Method::Exact, _) | (Method::Any, Favourite::Exact) => {
                Favourite::Exact
            }
            // Only the exact prover can show a draw, but threats give the smaller proof of a win.
            (Method::Any, _) if self.prover != self.attacker => Favourite::Neither,
            (Method::Threats | Method::Any, _) => Favourite::Threats,
        };
        schedule
    }

    fn query<'s>(&self, steps: &'s [ProofStep], method: Method) -> Query<'s> {
        let is_relaxed = method == Method::Blocking || !self.is_freestyle();
        Query { steps, attacker: self.attacker, is_relaxed }
    }

    fn by_threats(
        &self,
        attacker: Color,
        steps: &[ProofStep],
        mover: Color,
        nodes: u64,
        budget: &Budget,
    ) -> Result<Option<Advice>, Stopped> {
        let bytes = self.memory / if attacker == self.prover { 3 } else { 12 };
        let new = || ThreatProver::new(self.root, attacker, bytes);
        self.threats[attacker.index()].get_or_init(new).guide().advise(steps, mover, nodes, budget)
    }

    /// Solves the position from nothing, as `solve` would.
    fn afresh(
        &self,
        steps: &[ProofStep],
        mover: Color,
        budget: &Budget,
    ) -> Result<Option<Advice>, Stopped> {
        let mut position = self.root.clone();
        for (color, point) in steps.iter().filter_map(|step| step.stone()) {
            position.set_to_move(color);
            if position.play(color, point.into()).is_err() {
                return Ok(None);
            }
        }
        position.set_to_move(mover);
        let proved = position.solve(&budget.with_memory(self.memory / 12)).ok_or(Stopped)?;
        let attacker_wins = proved.outcome == Outcome::Win(self.attacker);
        let point = proved.line.first().and_then(|mv| mv.point()).filter(|_| mover == self.prover);
        let holds = attacker_wins == (self.attacker == self.prover);
        Ok(holds.then_some(Advice { method: Method::Any, point }))
    }

    fn is_freestyle(&self) -> bool {
        self.root.rule() == RowRule::Freestyle
    }
}
