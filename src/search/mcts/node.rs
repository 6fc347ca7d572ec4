//! One move in the tree, with its statistics.

use std::ops::Range;
use std::sync::atomic::AtomicU64;
use std::sync::atomic::Ordering::{Acquire, Relaxed, Release};

use super::{Action, Prior, Reward};

/// Four words that all threads share without locks. Rewards are for the player who made the move.
///
/// ```text
/// header   first child: 28 | children: 10 | action: 10 | prior wins: 8 | prior losses: 8
/// visits
/// rewards
/// rave     weight: 32 | weighted rewards: 32
/// ```
///
/// RAVE (rapid action value estimation) counts the playouts through the parent in which the same
/// player made this move at any later time. It is biased, but there is much more of it.
#[derive(Clone, Copy)]
pub struct Node<'a>(pub &'a [AtomicU64; WORDS]);

pub const WORDS: usize = 4;
const HEADER: usize = 0;
const VISITS: usize = 1;
const REWARDS: usize = 2;
const RAVE: usize = 3;

/// The most nodes that a header can tell apart.
pub const MOST_NODES: usize = 1 << 28;
/// The part of a header that says nothing about children.
const LEAF_BITS: u64 = (1 << 26) - 1;

/// The RAVE weight that counts as one playout.
pub const RAVE_UNIT: u32 = 4;

/// However much RAVE there is, it weighs no more than this many real playouts.
const RAVE_WORTH: f32 = 1500.0;
/// RAVE soon swamps the prior, so the prior also gets this much say, which only real visits end.
const PRIOR_BIAS: f32 = 0.25;

impl Node<'_> {
    /// Makes an unused node, which is all zero, a leaf.
    pub fn start(self, action: Action, prior: Prior) {
        let header = u64::from(action) << 16 | u64::from(prior.wins) << 8 | u64::from(prior.losses);
        self.0[HEADER].store(header, Relaxed);
    }

    pub fn action(self) -> Action {
        ((self.0[HEADER].load(Relaxed) & LEAF_BITS) >> 16) as Action
    }

    pub fn prior(self) -> Prior {
        let header = self.0[HEADER].load(Relaxed);
        Prior { wins: (header >> 8) as u8, losses: header as u8 }
    }

    pub fn children(self) -> Range<usize> {
        let header = self.0[HEADER].load(Acquire) as usize;
        header >> 36..(header >> 36) + (header >> 26 & 1023)
    }

    /// Gives a leaf its children. If another thread was quicker, its children stay.
    pub fn adopt(self, children: Range<usize>) {
        let leaf = self.0[HEADER].load(Relaxed) & LEAF_BITS;
        let parent = (children.start as u64) << 36 | (children.len() as u64) << 26 | leaf;
        let _ = self.0[HEADER].compare_exchange(leaf, parent, Release, Relaxed);
    }

    pub fn visits(self) -> u64 {
        self.0[VISITS].load(Relaxed)
    }

    /// Until its reward arrives a visit counts as a loss, which sends other threads elsewhere.
    pub fn visit(self) {
        self.0[VISITS].fetch_add(1, Relaxed);
    }

    pub fn reward(self, reward: Reward) {
        self.0[REWARDS].fetch_add(reward.0.into(), Relaxed);
    }

    /// Two threads may lose one another's update, which costs less than preventing it.
    pub fn reward_rave(self, reward: Reward, weight: u32) {
        let mut rave = self.0[RAVE].load(Relaxed);
        if rave >> 32 >= 1 << 23 {
            rave = rave >> 1 & !(1 << 31);
        }
        let added = u64::from(weight) << 32 | u64::from(weight * u32::from(reward.0));
        self.0[RAVE].store(rave + added, Relaxed);
    }

    pub fn copy_statistics(self, from: Node) {
        for word in [VISITS, REWARDS, RAVE] {
            self.0[word].store(from.0[word].load(Relaxed), Relaxed);
        }
    }

    /// From the node's own playouts, or from its prior if it has none.
    pub fn win_rate(self) -> f32 {
        let (rewards, visits) = match self.visits() {
            0 => self.prior_totals(),
            visits => (self.0[REWARDS].load(Relaxed) as f32, visits as f32),
        };
        Reward::win_rate(rewards / visits)
    }

    /// How much the move deserves the next playout: a mean of its playouts, prior and RAVE.
    #[inline]
    pub fn urgency(self) -> f32 {
        let (prior_rewards, prior_visits) = self.prior_totals();
        let own_visits = self.visits() as i64 as f32;
        let rewards = prior_rewards + self.0[REWARDS].load(Relaxed) as i64 as f32;
        let rave = self.0[RAVE].load(Relaxed);
        let [rave_visits, rave_rewards] =
            [rave >> 32, rave].map(|half| half as u32 as f32 / RAVE_UNIT as f32);
        let discount = RAVE_WORTH / (RAVE_WORTH + rave_visits);
        let mean = (rewards + discount * rave_rewards)
            / (prior_visits + own_visits + discount * rave_visits);
        let bias = PRIOR_BIAS * (prior_rewards / prior_visits - f32::from(Reward::DRAW.0));
        mean + bias / (1.0 + own_visits).sqrt()
    }

    fn prior_totals(self) -> (f32, f32) {
        let Prior { wins, losses } = self.prior();
        let [wins, losses, win, loss] =
            [wins, losses, Reward::WIN.0, Reward::LOSS.0].map(f32::from);
        (wins * win + losses * loss, wins + losses)
    }
}
