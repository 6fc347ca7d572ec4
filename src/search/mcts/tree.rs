//! The tree's memory: one block that is filled from the front, with siblings side by side.

use std::collections::BinaryHeap;
use std::ops::Range;
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};

use super::node::{MOST_NODES, Node, WORDS};
use super::{Action, Prior};
use crate::search::memory::ZeroedWords;

pub struct Tree {
    words: ZeroedWords,
    /// Passes the capacity once the tree is full.
    used: AtomicUsize,
}

impl Tree {
    pub const ROOT: usize = 0;

    /// A root without children, with room to grow to `bytes`.
    pub fn new(bytes: usize) -> Self {
        let nodes = (bytes / (8 * WORDS)).min(MOST_NODES);
        Self { words: ZeroedWords::new(nodes * WORDS), used: AtomicUsize::new(1) }
    }

    #[inline]
    pub fn node(&self, index: usize) -> Node<'_> {
        Node(&self.words.as_chunks().0[index])
    }

    #[inline]
    pub fn children(&self, parent: Node) -> impl Iterator<Item = Node<'_>> {
        self.words.as_chunks().0[parent.children()].iter().map(Node)
    }

    pub fn is_full(&self) -> bool {
        self.used.load(Relaxed) > self.words.len() / WORDS
    }

    /// How many more visits the root's most visited child has than any other.
    pub fn lead_in_visits(&self) -> u64 {
        let visits = self.children(self.node(Self::ROOT)).map(Node::visits);
        let (best, second) = visits.fold((0, 0), |(best, second), visits| {
            (visits.max(best), visits.min(best).max(second))
        });
        best - second
    }

    /// Gives a leaf these children, if there is room.
    pub fn expand(&self, leaf: Node, moves: impl ExactSizeIterator<Item = (Action, Prior)>) {
        let Some(children) = self.allocate(moves.len()) else { return };
        for (child, (action, prior)) in children.clone().zip(moves) {
            self.node(child).start(action, prior);
        }
        leaf.adopt(children);
    }

    /// Copies what `source` knows below its node `top` to this tree's root, the most visited nodes
    /// first, until it is full or `must_stop`. The root's children are always copied to, and if it
    /// has some already, it gets no others.
    pub fn graft(&self, source: &Self, top: usize, must_stop: impl Fn() -> bool) {
        let mut pending = BinaryHeap::from([(0, top, Self::ROOT)]);
        while let Some((_, from, to)) = pending.pop() {
            let (from, to) = (source.node(from), self.node(to));
            if to.children().is_empty() {
                let moves = from.children().map(|child| source.node(child));
                self.expand(to, moves.map(|child| (child.action(), child.prior())));
            }
            for (place, copy) in to.children().enumerate() {
                let is_same = |&old: &usize| source.node(old).action() == self.node(copy).action();
                // Except at the root, the first one tried is the same move.
                let mut olds = from.children().skip(place).chain(from.children());
                let Some(old) = olds.find(is_same) else { continue };
                self.node(copy).copy_statistics(source.node(old));
                if !source.node(old).children().is_empty() {
                    pending.push((source.node(old).visits(), old, copy));
                }
            }
            if self.is_full() || must_stop() {
                break;
            }
        }
    }

    fn allocate(&self, count: usize) -> Option<Range<usize>> {
        let first = self.used.fetch_add(count, Relaxed);
        (first + count <= self.words.len() / WORDS).then_some(first..first + count)
    }
}
