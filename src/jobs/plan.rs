//! The top of a proof, as far as the findings in a folder have shaped it.

use std::mem;

use super::job::{Finding, Job, stones_of};
use super::{Error, Folder};
use crate::board::{FastMap, Move};
use crate::game::{Illegal, Outcome};
use crate::play::Game;
use crate::proof::check::{WIDEST, claims_of};
use crate::proof::format::{Claim, Goal, Grid, Stones};

/// Why a claim is true in a position, or may yet prove to be.
pub enum PlanNode {
    /// The game is over.
    Over,
    /// The ko rule bars the move that would lead here.
    Barred,
    Open(Job),
    Proved(Job),
    /// The job was too big. This is the prover's first move that has not been refuted.
    ProverMove(Move, Link),
    /// The opponent is to move.
    OpponentTurn {
        stones: Stones<WIDEST>,
        has_passed: bool,
        moves: Vec<(Move, Link)>,
    },
}

/// A node, and the symmetry that takes the position in hand to its own.
#[derive(Clone, Copy)]
pub struct Link {
    pub node: usize,
    pub symmetry: usize,
}

pub struct Plan {
    /// The outcome that the open jobs would prove.
    pub outcome: Outcome,
    pub roots: Vec<(Claim, Link)>,
    pub nodes: Vec<PlanNode>,
}

impl Plan {
    /// Aims at the expected outcome until that is refuted, then at a draw, and then at the win
    /// that is left.
    pub fn of(folder: &Folder) -> Result<Self, Error> {
        let (grid, findings) = (Grid::new(folder.game.rules().size), folder.findings()?);
        let (nodes, known) = Default::default();
        let mut planner = Planner { folder, grid, findings, nodes, known };
        let mut outcome = folder.expected;
        'outcomes: for _ in 0..3 {
            let mut roots = Vec::new();
            for claim in claims_of(outcome) {
                let Some(root) = planner.position(&mut folder.game.clone(), claim)? else {
                    let is_draw = outcome == Outcome::Draw;
                    outcome =
                        if is_draw { Outcome::Win(claim.prover.opponent()) } else { Outcome::Draw };
                    continue 'outcomes;
                };
                roots.push((claim, root));
            }
            return Ok(Self { outcome, roots, nodes: planner.nodes });
        }
        Err(Error::at(&folder.path, "every outcome is refuted, so a .refuted file is wrong"))
    }

    /// The jobs that it waits for, each with the number of big jobs above it.
    pub fn open_jobs(&self) -> Vec<(&Job, usize)> {
        let mut waiting: Vec<_> = self.roots.iter().map(|&(_, link)| (link, 0)).collect();
        let (mut seen, mut open) = (vec![false; self.nodes.len()], Vec::new());
        while let Some((Link { node, .. }, depth)) = waiting.pop() {
            match &self.nodes[node] {
                _ if mem::replace(&mut seen[node], true) => {}
                PlanNode::Open(job) => open.push((job, depth)),
                PlanNode::ProverMove(_, link) => waiting.push((*link, depth + 1)),
                PlanNode::OpponentTurn { moves, .. } => {
                    waiting.extend(moves.iter().map(|to| (to.1, depth)))
                }
                PlanNode::Over | PlanNode::Barred | PlanNode::Proved(_) => {}
            }
        }
        open
    }
}

/// Its methods give `None` where the claim is refuted.
struct Planner<'a> {
    folder: &'a Folder,
    grid: Grid,
    findings: FastMap<String, Finding>,
    nodes: Vec<PlanNode>,
    /// The node of each job that has been met, by its name.
    known: FastMap<String, Option<usize>>,
}

impl Planner<'_> {
    fn position(&mut self, game: &mut Game, claim: Claim) -> Result<Option<Link>, Error> {
        if let Some(outcome) = game.outcome() {
            let is_enough = outcome == Outcome::Win(claim.prover)
                || outcome == Outcome::Draw && claim.goal == Goal::Hold;
            return Ok(is_enough.then(|| self.add(PlanNode::Over)));
        } else if game.to_move() != claim.prover {
            return self.turn(game, claim);
        }
        let (job, symmetry) = Job::about(game, claim, &self.grid);
        let name = job.name();
        if !self.known.contains_key(&name) {
            let node = self.job(job, &name)?.map(|node| self.add(node).node);
            self.known.insert(name.clone(), node);
        }
        Ok(self.known[&name].map(|node| Link { node, symmetry }))
    }

    fn job(&mut self, job: Job, name: &str) -> Result<Option<PlanNode>, Error> {
        let (mut game, moves) = match self.findings.get(name) {
            None => return Ok(Some(PlanNode::Open(job))),
            Some(Finding::Proved) => return Ok(Some(PlanNode::Proved(job))),
            Some(Finding::Refuted) => return Ok(None),
            Some(big) => job.read_big(&self.folder.file(name, big.extension()), &self.grid)?,
        };
        for mv in moves {
            game.play(mv).expect("a legal move");
            if let Some(mut link) = self.position(&mut game, job.claim)? {
                // A proof says that the opponent has no move by a lemma with no answers.
                if game.position().is_stuck() {
                    link = self.turn(&mut game, job.claim)?.expect("no move that could refute");
                }
                return Ok(Some(PlanNode::ProverMove(mv, link)));
            }
            game.undo();
        }
        Ok(None)
    }

    /// Lists the opponent's moves in the order of a lemma.
    fn turn(&mut self, game: &mut Game, claim: Claim) -> Result<Option<Link>, Error> {
        let points = (0..self.grid.size.area()).map(|cell| self.grid.point(cell).into());
        let pass = game.is_counted().then_some(Move::Pass);
        let mut moves = Vec::new();
        for mv in pass.into_iter().chain(points).collect::<Vec<_>>() {
            match game.play(mv) {
                Ok(()) => {
                    let link = self.position(game, claim)?;
                    game.undo();
                    let Some(link) = link else { return Ok(None) };
                    moves.push((mv, link));
                }
                Err(Illegal::Ko | Illegal::Superko) => moves.push((mv, self.add(PlanNode::Barred))),
                Err(_) => {}
            }
        }
        let has_passed = game.moves().last().is_some_and(|&(_, mv)| mv == Move::Pass);
        let stones = stones_of(game, &self.grid);
        Ok(Some(self.add(PlanNode::OpponentTurn { stones, has_passed, moves })))
    }

    fn add(&mut self, node: PlanNode) -> Link {
        self.nodes.push(node);
        Link { node: self.nodes.len() - 1, symmetry: 0 }
    }
}
