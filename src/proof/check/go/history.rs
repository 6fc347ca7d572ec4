//! How a lemma of Go depends on the boards that came before it.
//!
//! Each lemma knows only two turns of any game: its own board, and the one after the opponent's
//! move. Whatever it cannot settle with those is left to the lemmas that use it, and in the end to
//! the header. So every board of every line of play meets all that comes after it:
//!
//! - under superko, no stone of the prover's further on may bring that board back;
//! - a move that was called barred must bring back one of those boards;
//! - a cycle must come round to one of those lemmas.

use super::{Board, Checker, Lemma, OPPONENT};
use crate::board::{Bits, FastMap};
use crate::proof::check::{Flaw, require};
use crate::proof::format::Ko;

/// A board, and the side that is to move on it.
#[derive(Clone, Copy, PartialEq, Eq)]
pub struct Turn<const W: usize> {
    pub board: Board<W>,
    pub mover: usize,
}

/// What a strategy leaves to be settled.
pub struct Debts<const W: usize> {
    /// Turns that the opponent's stones would bring about, and that the ko rule must bar.
    barred: Vec<Turn<W>>,
    /// The boards before and after each move of the prover's that must close a cycle.
    cycles: Vec<[Board<W>; 2]>,
    /// Under superko, the lemmas that it goes on with, each with its symmetry.
    sequels: Vec<(usize, usize)>,
    /// The fewest stones of the prover's on a board that one of those stones makes.
    fewest_stones: usize,
}

impl<const W: usize> Default for Debts<W> {
    fn default() -> Self {
        Self { barred: vec![], cycles: vec![], sequels: vec![], fewest_stones: usize::MAX }
    }
}

impl<const W: usize> Debts<W> {
    pub fn owe_turn(&mut self, turn: Turn<W>) {
        if !self.barred.contains(&turn) {
            self.barred.push(turn);
        }
    }

    pub fn owe_cycle(&mut self, before: Board<W>, after: Board<W>) {
        if !self.cycles.contains(&[before, after]) {
            self.cycles.push([before, after]);
        }
    }

    /// Whether nothing is owed but cycles that end in one of these moves.
    pub fn are_paid(&self, moves: &[[Board<W>; 2]]) -> bool {
        self.barred.is_empty() && self.cycles.iter().all(|cycle| moves.contains(cycle))
    }

    pub fn bytes(&self) -> usize {
        let boards = self.barred.capacity() + 2 * self.cycles.capacity();
        boards * size_of::<Turn<W>>() + self.sequels.capacity() * size_of::<(usize, usize)>()
    }
}

impl<const W: usize> Lemma<W> {
    /// Called once all answers are in. A cycle is closed if this lemma applies at its end.
    pub(super) fn settle(&mut self) {
        let Debts { barred, cycles, fewest_stones, .. } = &mut self.debts;
        cycles.retain(|&[before, after]| {
            let is_same = after == self.board && (before == after) == self.has_passed;
            !(is_same && barred.iter().all(|turn| turn.board == before))
        });
        if !self.safe.is_empty() {
            *fewest_stones = self.safe.len() + 1;
        }
    }
}

impl<const W: usize> Checker<W> {
    /// Whether the ko rule bars a stone that leads to `turn`, from the last board of `past`.
    pub fn is_barred(&self, past: &[Turn<W>], turn: Turn<W>) -> bool {
        self.repeats(&past[..past.len() - 1], turn)
    }

    fn repeats(&self, earlier: &[Turn<W>], turn: Turn<W>) -> bool {
        let is_ko = earlier.last().is_some_and(|last| last.board == turn.board);
        match self.ko() {
            None => false,
            Some(Ko::Simple) => is_ko,
            Some(Ko::Positional) => earlier.iter().any(|old| old.board == turn.board),
            Some(Ko::Situational) => is_ko || earlier.contains(&turn),
        }
    }

    /// Goes on with a lemma whose board follows the turns of `past`, and takes over its debts.
    pub(super) fn follow(
        &self,
        past: &[Turn<W>],
        index: usize,
        symmetry: usize,
        debts: &mut Debts<W>,
    ) -> Result<(), Flaw> {
        let (lemma, Some(ko)) = (&self.lemmas[index], self.ko()) else { return Ok(()) };
        let back = |board: Board<W>| board.map(|stones| self.rules.grid.preimage(symmetry, stones));
        let is_same = |old: &Turn<W>, turn: Turn<W>| {
            old.board == turn.board && (ko == Ko::Positional || old.mover == turn.mover)
        };
        for &[before, after] in &lemma.debts.cycles {
            debts.owe_cycle(back(before), back(after));
        }
        for turn in lemma.debts.barred.iter().map(|&turn| Turn { board: back(turn.board), ..turn })
        {
            if ko == Ko::Simple {
                require(self.repeats(past, turn), "the lemma counts on a ko that is none")?;
            } else if !past.iter().any(|old| is_same(old, turn)) {
                debts.owe_turn(turn);
            }
        }
        if ko != Ko::Simple {
            for old in past.iter().filter(|old| ko == Ko::Positional || old.mover == OPPONENT) {
                let is_made = self.makes(index, self.image(symmetry, old.board));
                require(!is_made, "superko bars a later stone of the prover's")?;
            }
            debts.sequels.push((index, symmetry));
            let stones = if lemma.has_passed { usize::MAX } else { lemma.board[0].len() };
            debts.fewest_stones = debts.fewest_stones.min(lemma.debts.fewest_stones).min(stones);
        }
        Ok(())
    }

    /// Whether a stone of the prover's can make this board, anywhere after the lemma.
    fn makes(&self, index: usize, board: Board<W>) -> bool {
        let (mut waiting, mut seen) = (vec![(index, board)], FastMap::default());
        while let Some((index, board)) = waiting.pop() {
            let Lemma { safe, debts, .. } = &self.lemmas[index];
            if board[0].len() < debts.fewest_stones || seen.insert((index, board), ()).is_some() {
                continue;
            }
            // From a safe lemma on, each of the prover's boards has the safe stones, and more.
            let is_grown = |safe: Bits<W>| self.rules.around(safe).intersects(board[0]);
            if safe.is_subset(board[0]) && is_grown(*safe) {
                return true;
            }
            for &(next, symmetry) in &debts.sequels {
                let (sequel, image) = (&self.lemmas[next], self.image(symmetry, board));
                if sequel.board == image && !sequel.has_passed {
                    return true;
                }
                waiting.push((next, image));
            }
        }
        false
    }
}
