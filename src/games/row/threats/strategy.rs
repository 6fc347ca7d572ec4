//! The moves of every proof that the search has found, so that a win can be played out, or written
//! to a file, without searching again.
//!
//! A *node* is a turn of the defender's: a run of answers, of which the last meets every move that
//! the others do not name. It says nothing of the board, so one node serves all the positions that
//! its zone tolerates.

use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};

use crate::board::{Key, Size};
use crate::search::{Entry, Table, ZeroedWords};

/// Where a node starts.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Node(pub u32);

impl Node {
    /// What follows is a five, or there was no room to keep it.
    pub const NONE: Self = Self(0);
    /// The attack only blocks an idle four, and the defender is back at the same node.
    pub const SAME: Self = Self(u32::MAX);
}

/// The attacker's move, and the node that it leads to.
#[derive(Clone, Copy, Debug)]
pub struct Reply {
    pub attack: u16,
    pub next: Node,
}

/// A word: 32 bits of node, 16 of attack, 3 of symmetry and 13 of defence.
#[derive(Clone, Copy)]
pub struct Answer(u64);

impl Answer {
    const ANY_DEFENCE: usize = (1 << 13) - 1;

    /// The reply is meant as seen through the symmetry with this number.
    #[inline(always)]
    pub fn new(defence: usize, reply: Reply, symmetry: usize) -> Self {
        let reply = u64::from(reply.next.0) << 32 | u64::from(reply.attack) << 16;
        Self(reply | (symmetry << 13 | defence) as u64)
    }

    #[inline(always)]
    pub fn to_all_others(reply: Reply) -> Self {
        Self::new(Self::ANY_DEFENCE, reply, 0)
    }

    /// `None` for the answer to all other moves.
    pub fn defence(self) -> Option<usize> {
        Some(self.0 as usize & Self::ANY_DEFENCE).filter(|&cell| cell != Self::ANY_DEFENCE)
    }

    pub fn symmetry(self) -> usize {
        self.0 as usize >> 13 & 7
    }

    pub fn reply(self) -> Reply {
        Reply { attack: (self.0 >> 16) as u16, next: Node((self.0 >> 32) as u32) }
    }
}

/// Threads add to it together. It is read only between searches.
///
/// A node is added after all that it leads to, and no room is ever given back. So a node that was kept
/// has the whole of its strategy.
pub struct Strategies {
    pub size: Size,
    words: ZeroedWords,
    used: AtomicUsize,
    /// Recent nodes by their answers. Most that a search finds, it has found before.
    recent: Table<1>,
}

impl Strategies {
    pub fn new(size: Size, bytes: usize) -> Self {
        let for_recent = (bytes / 8).min(8 << 20);
        let words = ZeroedWords::new(((bytes - for_recent) / 8).clamp(1, u32::MAX as usize));
        Self { size, words, used: AtomicUsize::new(1), recent: Table::dense(for_recent) }
    }

    /// The node with these answers, of which the last is to all other moves.
    #[inline(always)]
    pub fn add(&self, answers: &[Answer]) -> Node {
        let key = Key::of(answers.iter().map(|answer| answer.0));
        if let Some(known) = self.recent.get(key) {
            return Node(known.payload[0] as u32);
        }
        let start = self.used.fetch_add(answers.len(), Relaxed);
        let Some(words) = self.words.get(start..start + answers.len()) else { return Node::NONE };
        words.iter().zip(answers).for_each(|(word, answer)| word.store(answer.0, Relaxed));
        self.recent.put(key, Entry::new(0, 1, [start as u64]));
        Node(start as u32)
    }

    /// A node's answers, in order. [`Node::NONE`] has none.
    pub fn answers(&self, node: Node) -> impl Iterator<Item = Answer> {
        let mut has_ended = node == Node::NONE;
        let answers = self.words[node.0 as usize..].iter().map(|word| Answer(word.load(Relaxed)));
        answers.take_while(move |answer| {
            !std::mem::replace(&mut has_ended, answer.defence().is_none())
        })
    }

    /// The part of the room that is taken.
    pub fn fullness(&self) -> f64 {
        self.used.load(Relaxed) as f64 / self.words.len() as f64
    }
}

impl Drop for Strategies {
    fn drop(&mut self) {
        let used = self.words.len().min(*self.used.get_mut());
        self.words.recycle(used);
    }
}
