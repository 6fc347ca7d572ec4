//! Finding an earlier lemma of k in a row that may apply. The checker decides whether it does.

use crate::board::{Bits, FastMap, Key, Move};
use crate::games::row::Method;
use crate::proof::check::row::{Checker, Position};
use crate::proof::format::{Next, Reply};

/// Symmetric positions are common only within so many stones of the root.
const SYMMETRY_DEPTH: usize = 9;
/// How many of the latest replies under one plan are tried.
const PRECEDENTS: usize = 64;

/// A hash of the moves that the prover has chosen freely. Positions with one plan are alike.
pub type Plan = u64;

pub struct Library {
    by_key: FastMap<Key, usize>,
    by_plan: FastMap<Plan, Vec<(Move, usize)>>,
    /// The board's symmetries that leave the root as it is.
    symmetries: Vec<usize>,
}

impl Library {
    pub fn new<const W: usize>(checker: &Checker<W>) -> Self {
        let (grid, root) = (&checker.rules.grid, &checker.root);
        let keeps_root =
            |&s: &usize| [root.own, root.theirs].iter().all(|&x| grid.image(s, x) == x);
        let symmetries = grid.symmetries().filter(keeps_root).collect();
        Self { by_key: FastMap::default(), by_plan: FastMap::default(), symmetries }
    }

    /// A lemma about the same live windows, perhaps reflected or rotated.
    pub fn transposition<const W: usize>(
        &self,
        checker: &Checker<W>,
        position: &Position<W>,
        method: Method,
    ) -> Option<Next> {
        let stones = |position: &Position<W>| (position.own | position.theirs).len();
        let is_early = stones(position) <= stones(&checker.root) + SYMMETRY_DEPTH;
        let mut symmetries = self.symmetries.iter().take(if is_early { 8 } else { 1 });
        symmetries.find_map(|&symmetry| {
            let image = position.map(|cells| checker.rules.grid.image(symmetry, cells));
            let index = *self.by_key.get(&key(checker, &image, method))?;
            checker.apply(index, symmetry, position).ok().map(|_| Next::Lemma { index, symmetry })
        })
    }

    pub fn file(&mut self, key: Key, index: usize) {
        self.by_key.insert(key, index);
    }

    /// A reply that served after the same plan, and serves here.
    pub fn precedent<const W: usize>(
        &self,
        checker: &Checker<W>,
        position: &Position<W>,
        plan: Plan,
    ) -> Option<Reply> {
        let latest = self.by_plan.get(&plan)?.iter().rev().take(PRECEDENTS);
        let mut replies = latest
            .map(|&(mv, index)| Reply { mv: Some(mv), next: Next::Lemma { index, symmetry: 0 } });
        replies.find(|&reply| checker.reply(position, reply).is_ok())
    }

    pub fn note(&mut self, plan: Plan, reply: Reply) {
        if let Reply { mv: Some(mv), next: Next::Lemma { index, symmetry: 0 } } = reply {
            self.by_plan.entry(plan).or_default().push((mv, index));
        }
    }
}

/// The key of the windows that the method has a use for, and of their empty points.
pub fn key<const W: usize>(checker: &Checker<W>, position: &Position<W>, method: Method) -> Key {
    if position.is_strict {
        return Key::of(position.own.0.into_iter().chain(position.theirs.0));
    }
    let (mut key, mut points) = (Key::default(), Bits::EMPTY);
    let conceded = position.conceded();
    for (at, window) in checker.rules.windows.iter().enumerate() {
        let is_own = method != Method::Blocking && !window.points.intersects(conceded);
        let owners = u64::from(is_own) << 1 | u64::from(checker.is_live(position, at));
        if owners != 0 {
            key = key.with((at as u64) << 2 | owners);
            points |= window.points;
        }
    }
    (points - position.own - conceded).0.into_iter().fold(key, Key::with)
}
