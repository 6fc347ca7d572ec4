//! One thread's part in a search: descend the tree, play a game out, and record the result.

use rand::SeedableRng;
use rand::rngs::SmallRng;

use super::node::{Node, RAVE_UNIT};
use super::tree::Tree;
use super::{Action, PASS, Prior, Reward, Simulation};

/// A leaf gets children on this visit. Sooner would cost more in priors and memory than it gains.
const VISITS_TO_EXPAND: u64 = 4;

/// Marks an action that the playout did not use.
const NEVER: u32 = u32::MAX;

pub struct Worker<'a, S> {
    tree: &'a Tree,
    root: &'a S,
    rng: SmallRng,
    /// The nodes of this descent, from the root.
    path: Vec<Node<'a>>,
    /// The moves of this descent and then of its playout.
    moves: Vec<Action>,
    /// For each action, its first place in `moves` from the depth being updated.
    first_played: [u32; PASS as usize + 1],
    candidates: Vec<(Action, Prior)>,
}

impl<'a, S: Simulation> Worker<'a, S> {
    pub fn new(tree: &'a Tree, root: &'a S, seed: u64) -> Self {
        let (path, moves, candidates) = Default::default();
        let (rng, first_played) = (SmallRng::seed_from_u64(seed), [NEVER; PASS as usize + 1]);
        Self { tree, root, rng, path, moves, first_played, candidates }
    }

    pub fn simulate(&mut self) {
        let mut position = self.root.clone();
        self.descend(&mut position);
        let reward = position.play_out(&mut self.rng, &mut self.moves);
        self.record(reward);
    }

    fn descend(&mut self, position: &mut S) {
        self.path.clear();
        self.moves.clear();
        let mut node = self.tree.node(Tree::ROOT);
        loop {
            node.visit();
            self.path.push(node);
            if node.children().is_empty() && node.visits() >= VISITS_TO_EXPAND {
                self.candidates.clear();
                position.candidates(|action, prior| self.candidates.push((action, prior)));
                self.tree.expand(node, self.candidates.iter().copied());
            }
            let Some(child) = self.most_urgent_child(node) else { return };
            position.play(child.action());
            self.moves.push(child.action());
            node = child;
        }
    }

    fn most_urgent_child(&self, parent: Node) -> Option<Node<'a>> {
        let (mut best, mut highest) = (None, f32::MIN);
        for child in self.tree.children(parent) {
            let urgency = child.urgency();
            if urgency > highest {
                (best, highest) = (Some(child), urgency);
            }
        }
        best
    }

    /// `reward` is for the side to move at the end of the path.
    fn record(&mut self, mut reward: Reward) {
        let length = self.moves.len();
        let mut noted = length;
        for (depth, &node) in self.path.iter().enumerate().rev() {
            for place in (depth..noted).rev() {
                self.first_played[usize::from(self.moves[place])] = place as u32;
            }
            noted = depth;
            // Every playout ends in passes, which says nothing about passing now.
            self.first_played[usize::from(PASS)] = NEVER;
            // A move made at once says twice as much as one made at the very end.
            let fade = RAVE_UNIT as f32 / (length - depth).max(1) as f32;
            for child in self.tree.children(node) {
                let place = self.first_played[usize::from(child.action())];
                let delay = place - depth as u32;
                if place != NEVER && delay.is_multiple_of(2) {
                    child.reward_rave(reward, 2 * RAVE_UNIT - (delay as f32 * fade + 0.5) as u32);
                }
            }
            reward = reward.for_opponent();
            node.reward(reward);
        }
        for &action in &self.moves {
            self.first_played[usize::from(action)] = NEVER;
        }
    }
}
