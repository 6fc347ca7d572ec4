//! Running a search: its threads, when it ends, and what it leaves for the next one.

use std::sync::Mutex;
use std::time::Instant;

use super::node::Node;
use super::tree::Tree;
use super::worker::Worker;
use super::{Action, Estimate, Prior, Progress, Simulation};
use crate::board::{Key, Move, mix};
use crate::search::{Budget, Stopped};

/// The most that is kept between searches. Copying it takes about a millisecond.
const KEPT_BYTES: usize = 2 << 20;

/// Whatever the limit, an eighth of the memory must hold a root and its children.
const FEWEST_BYTES: usize = 1 << 19;

/// The budget is spent in equal rounds. After each, the search asks if the best move can change.
const ROUNDS: u64 = 20;

/// A searcher. Between searches it holds only the most visited part of its last tree.
#[derive(Default)]
pub struct Mcts {
    kept: Option<Kept>,
}

pub struct Request<'a> {
    /// Which of the root's candidates may be chosen.
    pub allows: &'a dyn Fn(Move) -> bool,
    /// Whether to end as soon as the rest of the budget could not change the best move.
    pub stops_early: bool,
    pub progress: Option<Progress<'a>>,
    pub seed: u64,
}

impl Mcts {
    /// Searches until the budget is spent. A playout counts as one node.
    pub fn search<S: Simulation>(
        &mut self,
        position: &S,
        request: &Request,
        budget: &Budget,
    ) -> Estimate {
        let mut moves = Vec::new();
        position.candidates(|action, prior| moves.push((action, prior)));
        moves.retain(|&(action, _)| (request.allows)(position.move_of(action)));
        if moves.is_empty() {
            return Estimate::default();
        }
        let mut tree = self.plant(position, &moves, budget);
        let last_report = Mutex::new(Instant::now());
        let mut playouts = 0;
        for rounds_left in (0..ROUNDS).rev() {
            let round = budget.share(1.0 / (rounds_left + 1) as f64);
            // A full tree is cut back to what is kept, and grows again.
            while grow(&tree, position, request, &last_report, &round).is_ok() {
                self.keep(tree, position, budget);
                tree = self.plant(position, &moves, budget);
            }
            playouts += round.nodes();
            let playouts_to_come = playouts * rounds_left / (ROUNDS - rounds_left);
            let is_decided = moves.len() == 1 || tree.lead_in_visits() > playouts_to_come;
            if budget.is_spent() || request.stops_early && is_decided && playouts > 0 {
                break;
            }
        }
        let estimate = Estimate::of(&tree, position);
        self.keep(tree, position, budget);
        estimate
    }

    /// A tree with these moves at its root, and whatever the last tree knew of them.
    fn plant(
        &mut self,
        position: &impl Simulation,
        moves: &[(Action, Prior)],
        budget: &Budget,
    ) -> Tree {
        let tree = Tree::new(budget.memory().max(FEWEST_BYTES) - kept_bytes(budget));
        tree.expand(tree.node(Tree::ROOT), moves.iter().copied());
        if let Some(kept) = self.kept.take() {
            kept.graft_onto(&tree, position.key(), &budget.share(0.25));
        }
        tree
    }

    fn keep(&mut self, tree: Tree, position: &impl Simulation, budget: &Budget) {
        self.kept = Some(Kept::new(&tree, position, kept_bytes(budget)));
    }
}

fn kept_bytes(budget: &Budget) -> usize {
    KEPT_BYTES.min(budget.memory().max(FEWEST_BYTES) / 8)
}

/// Runs playouts on all threads until the tree is full.
fn grow(
    tree: &Tree,
    position: &impl Simulation,
    &Request { progress, seed, .. }: &Request,
    last_report: &Mutex<Instant>,
    budget: &Budget,
) -> Result<(), Stopped> {
    let seed = seed ^ mix(tree.children(tree.node(Tree::ROOT)).map(Node::visits).sum());
    budget.race(|thread, budget| {
        let mut worker = Worker::new(tree, position, seed.wrapping_add(thread as u64));
        let mut meter = budget.meter();
        // A playout takes too long to leave the clock to the meter.
        while !budget.is_spent() {
            meter.tick()?;
            worker.simulate();
            if let Some(progress) = progress.filter(|_| thread == 0)
                && let Ok(mut last_report) = last_report.lock()
                && last_report.elapsed() >= progress.interval
            {
                (progress.report)(&Estimate::of(tree, position));
                *last_report = Instant::now();
            }
            if tree.is_full() {
                return Ok(());
            }
        }
        Err(Stopped)
    })
}

/// The top of an earlier tree.
struct Kept {
    tree: Tree,
    /// The positions from which a later search may start, and their nodes.
    starts: Vec<(Key, usize)>,
}

impl Kept {
    /// A move and its answer.
    const MOVES_AHEAD: usize = 2;

    fn new(source: &Tree, position: &impl Simulation, bytes: usize) -> Self {
        let mut kept = Self { tree: Tree::new(bytes), starts: Vec::new() };
        kept.tree.graft(source, Tree::ROOT, || false);
        kept.note_starts(Tree::ROOT, position, Self::MOVES_AHEAD);
        kept
    }

    fn note_starts(&mut self, node: usize, position: &impl Simulation, moves_ahead: usize) {
        self.starts.push((position.key(), node));
        for child in self.tree.node(node).children().filter(|_| moves_ahead > 0) {
            if !self.tree.node(child).children().is_empty() {
                let mut after = position.clone();
                after.play(self.tree.node(child).action());
                self.note_starts(child, &after, moves_ahead - 1);
            }
        }
    }

    fn graft_onto(self, tree: &Tree, key: Key, budget: &Budget) {
        if let Some(&(_, top)) = self.starts.iter().find(|&&(start, _)| start == key) {
            tree.graft(&self.tree, top, || budget.is_spent());
        }
    }
}
