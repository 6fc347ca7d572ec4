//! Advice for the writer of a proof: the prover's move in each position that the proof reaches.
//!
//! The searches keep their tables from one question to the next, so most answers are look-ups.
//! The writer checks every step, so bad advice can only keep a proof from being finished.

use std::cell::OnceCell;

use super::advice::{Advice, Method, Step, Survey};
use super::exact::{self, ExactProver, Query};
use super::threats::ThreatProver;
use super::{RowPosition, RowRule};
use crate::board::{Color, Point};
use crate::game::{Outcome, Position};
use crate::search::{Budget, Solvable, Stopped};

const FIRST_TURN_NODES: u64 = 128;
/// With up to so many empty points, the exact prover usually answers soonest.
const SMALL_POSITION: usize = 64;
/// With up to so many, a solve from nothing is cheap under any rules.
const TINY_POSITION: usize = 30;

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
        steps: &[Step],
        mover: Color,
        method: Method,
        budget: &Budget,
    ) -> Result<Option<Advice>, Stopped> {
        let empty_points = self.empty_points - steps.iter().filter_map(|s| s.stone()).count();
        let is_exact_first = match method {
            Method::Any => self.is_freestyle() && empty_points <= SMALL_POSITION,
            _ => method != Method::Threats,
        };
        let query = self.query(steps, method);
        let mut exact = self.exact.as_deref();
        let mut tries_threats = self.prover == self.attacker || !is_exact_first;
        let mut nodes = FIRST_TURN_NODES;
        while !budget.is_spent() {
            let [threat_nodes, exact_nodes] =
                if is_exact_first { [nodes / 2, nodes * 16] } else { [nodes * 4, nodes / 4] };
            if tries_threats {
                match self.by_threats(self.prover, steps, mover, threat_nodes, budget) {
                    Ok(Some(advice)) => return Ok(Some(advice)),
                    result => tries_threats = result.is_err(),
                }
            }
            match exact.map(|exact| exact.advise(query, mover, &budget.at_most(exact_nodes))) {
                Some(Ok((winner, advice))) if winner == self.prover => return Ok(Some(advice)),
                Some(Ok(_)) if self.is_freestyle() => return Ok(None),
                Some(Ok(_)) => exact = None,
                _ => {}
            }
            let is_stuck = exact.is_none() && !tries_threats;
            if (is_stuck || !self.is_freestyle() && empty_points <= TINY_POSITION)
                && let Ok(advice) = self.afresh(steps, mover, &budget.at_most(nodes * 64))
            {
                return Ok(advice);
            }
            // Nothing says yet that the claim is true.
            if steps.is_empty()
                && let Ok(Some(_)) =
                    self.by_threats(self.prover.opponent(), steps, mover, nodes / 2, budget)
            {
                return Ok(None);
            }
            nodes = (nodes * 2).min(u64::MAX >> 8);
        }
        Err(Stopped)
    }

    pub fn survey(&self, steps: &[Step], method: Method) -> Survey {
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

    fn query<'s>(&self, steps: &'s [Step], method: Method) -> Query<'s> {
        let is_relaxed = method == Method::Blocking || !self.is_freestyle();
        Query { steps, attacker: self.attacker, is_relaxed }
    }

    fn by_threats(
        &self,
        attacker: Color,
        steps: &[Step],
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
        steps: &[Step],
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
