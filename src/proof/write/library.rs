//! Finding an earlier lemma of k in a row that may apply. The checker decides whether it does.

use crate::board::{Bits, FastMap, Key, Move};
use crate::games::row::{Cursor, Method};
use crate::proof::check::row::{Checker, Position};
use crate::proof::format::{Grid, Next, Reply};

/// Symmetric positions are common only within so many stones of the root.
const SYMMETRY_DEPTH: usize = 9;
/// How many of the latest replies under one plan are tried.
const PRECEDENTS: usize = 64;
/// The same for the lemmas after one move of a strategy.
const ALIKE: usize = 16;

/// A hash of the moves that the prover has chosen freely. Positions with one plan are alike.
pub type Plan = u64;

/// A move of a strategy, by its real cell, and the place that it leads to.
type Attack = (usize, Cursor);

pub struct Library {
    by_key: FastMap<Key, usize>,
    by_plan: FastMap<Plan, Vec<(Move, usize)>>,
    /// By the attack as the strategy has it, before any symmetry: each lemma, with its own symmetry.
    by_attack: FastMap<Attack, Vec<(usize, usize)>>,
    /// For each lemma that is held, how many had been written when it was last used.
    last_used: FastMap<usize, usize>,
    written: usize,
    /// The board's symmetries that leave the root as it is.
    symmetries: Vec<usize>,
    /// `turns[a][b]` takes what symmetry `a` makes of a board to what `b` makes of it.
    turns: Vec<Vec<usize>>,
}

impl Library {
    pub fn new<const W: usize>(checker: &Checker<W>) -> Self {
        let (grid, root) = (&checker.rules.grid, &checker.root);
        let keeps_root =
            |&s: &usize| [root.own, root.theirs].iter().all(|&x| grid.image(s, x) == x);
        let symmetries = grid.symmetries().filter(keeps_root).collect();
        let (by_key, by_plan, by_attack, last_used, written) = Default::default();
        let turn = |from, to| {
            let agrees =
                |turn, cell| grid.image(turn, grid.image::<W>(from, cell)) == grid.image(to, cell);
            let fits =
                |&turn: &usize| (0..grid.size.area()).all(|cell| agrees(turn, Bits::single(cell)));
            grid.symmetries().find(fits).expect("symmetries make a group")
        };
        let turns = grid
            .symmetries()
            .map(|from| grid.symmetries().map(|to| turn(from, to)).collect())
            .collect();
        Self { by_key, by_plan, by_attack, last_used, written, symmetries, turns }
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

    /// A lemma with the same stones, or one that followed the same move of a strategy, perhaps reflected
    /// or rotated, and applies here.
    pub fn after_attack<const W: usize>(
        &self,
        checker: &Checker<W>,
        position: &Position<W>,
        key: Key,
        attack: Attack,
    ) -> Option<Next> {
        let (grid, own) = (&checker.rules.grid, attack.1.symmetry);
        let alike = self.by_attack.get(&unturned::<W>(grid, attack)).map_or(&[][..], Vec::as_slice);
        // The first is the likeliest to have no stones that do not matter.
        let alike = alike.iter().take(1).chain(alike.iter().skip(1).rev().take(ALIKE));
        let alike = alike.map(|&(index, theirs)| (index, self.turns[own][theirs]));
        let mut lemmas = self.by_key.get(&key).map(|&index| (index, 0)).into_iter().chain(alike);
        let found =
            lemmas.find(|&(index, symmetry)| checker.apply(index, symmetry, position).is_ok());
        found.map(|(index, symmetry)| Next::Lemma { index, symmetry })
    }

    pub fn file_attack<const W: usize>(
        &mut self,
        grid: &Grid,
        key: Key,
        attack: Attack,
        index: usize,
    ) {
        self.file(key, index);
        self.by_attack
            .entry(unturned::<W>(grid, attack))
            .or_default()
            .push((index, attack.1.symmetry));
    }

    /// Notes that a lemma has been written or used.
    pub fn touch(&mut self, index: usize) {
        self.written = self.written.max(index + 1);
        self.last_used.insert(index, self.written);
    }

    /// Forgets the half of the lemmas that have gone unused the longest, and lists them.
    pub fn drop_stale(&mut self, pending: &[usize]) -> Vec<usize> {
        pending.iter().for_each(|&index| self.touch(index));
        let mut stale: Vec<_> =
            self.last_used.iter().map(|(&index, &used)| (used, index)).collect();
        stale.sort_unstable();
        stale.truncate(stale.len() / 2);
        let mut stale: Vec<_> =
            stale.iter().filter(|it| it.0 < self.written).map(|it| it.1).collect();
        stale.sort_unstable();
        stale.iter().for_each(|index| _ = self.last_used.remove(index));
        let is_held = |index: &usize| self.last_used.contains_key(index);
        self.by_key.retain(|_, index| is_held(index));
        self.by_plan.retain(|_, replies| {
            replies.retain(|(_, index)| is_held(index));
            !replies.is_empty()
        });
        self.by_attack.retain(|_, lemmas| {
            lemmas.retain(|(index, _)| is_held(index));
            !lemmas.is_empty()
        });
        stale
    }

    pub fn note(&mut self, plan: Plan, reply: Reply) {
        if let Reply { mv: Some(mv), next: Next::Lemma { index, symmetry: 0 } } = reply {
            self.by_plan.entry(plan).or_default().push((mv, index));
        }
    }
}

fn unturned<const W: usize>(grid: &Grid, (cell, cursor): Attack) -> Attack {
    let cell = grid.preimage::<W>(cursor.symmetry, Bits::single(cell)).first().expect("one cell");
    (cell, Cursor::at(cursor.node))
}

/// The key of the windows that the method has a use for, and of their empty points.
pub fn key<const W: usize>(checker: &Checker<W>, position: &Position<W>, method: Method) -> Key {
    if position.is_strict {
        return key_of_stones(position);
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

pub fn key_of_stones<const W: usize>(position: &Position<W>) -> Key {
    Key::of(position.own.0.into_iter().chain(position.theirs.0))
}
