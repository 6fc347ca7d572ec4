//! A real game, and the lemma by which the prover plays it.
//!
//! The prover plays as on the lemma's board, and ignores the stones that are not there. The checker
//! has made sure that they do no harm. `docs/proofs.md` gives the arguments.

use std::cmp::Reverse;

use super::playbook::{Entry, Page, Playbook, Step};
use crate::board::{Move, Point, Symmetry};
use crate::play::Game;

/// What the proof asks of the prover, who is to move.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Duty {
    Play(Move),
    /// Any move holds the draw.
    Free,
}

#[derive(Clone)]
pub struct Walk<'b> {
    pub game: Game,
    book: &'b Playbook,
    /// The lemma for the opponent's next turn, if the proof goes on.
    page: Option<Page>,
    duty: Option<Duty>,
    /// The real point of each of the lemma's cells.
    real: Vec<Point>,
    /// Those of all lemmas so far, the oldest first, in real points.
    pairs: Vec<[Point; 2]>,
}

impl<'b> Walk<'b> {
    /// `game` is the proof's root, turned by the symmetry.
    pub(super) fn new(book: &'b Playbook, game: Game, symmetry: Symmetry) -> Option<Self> {
        let cells = 0..book.grid.size.area();
        let real = cells.map(|cell| symmetry.apply(book.grid.point(cell))).collect();
        let mut walk = Self { game, book, page: None, duty: None, real, pairs: Vec::new() };
        if walk.game.to_move() == book.claim.prover {
            walk.duty = Some(walk.take(book.root)?);
        } else {
            walk.enter(book.root);
        }
        Some(walk)
    }

    /// `None` if the opponent is to move.
    pub fn duty(&self) -> Option<Duty> {
        let at_sight = || self.game.position().solve_at_sight()?.line.first().copied();
        self.duty.map(|duty| at_sight().map_or(duty, Duty::Play))
    }

    /// The opponent's legal moves, first those after which the proof goes on longest.
    pub fn defences(&self) -> Vec<Move> {
        let mut moves = self.game.legal_moves();
        let threat = self.step_after(None).and_then(|step| step.mv).map(|mv| self.to_real(mv));
        moves.sort_by_cached_key(|&mv| {
            let next = self.step_after(Some(self.to_lemma(mv))).and_then(|step| step.next);
            Reverse((next.map_or(0, |page| page.depth), Some(mv) == threat))
        });
        moves
    }

    /// Plays a move. Returns whether the game goes on, and the proof still holds for it.
    pub fn play(&mut self, mv: Move) -> bool {
        let is_kept = match self.duty.take() {
            Some(Duty::Play(due)) => due == mv || self.turn_towards(due, mv),
            Some(Duty::Free) => true,
            None => {
                // An answer is looked for on the board with the move on it.
                let is_on = self.game.play(mv).is_ok() && self.game.outcome().is_none();
                self.duty = is_on.then(|| self.answer(mv)).flatten();
                return self.duty.is_some();
            }
        };
        is_kept
            && self.game.play(mv).is_ok()
            && self.game.outcome().is_none()
            && self.page.is_some()
    }

    fn answer(&mut self, mv: Move) -> Option<Duty> {
        let partner =
            |&[a, b]: &[Point; 2]| [(a, b), (b, a)].into_iter().find(|it| mv == it.0.into());
        let mut partners = self.pairs.iter().filter_map(partner).map(|(_, partner)| partner);
        if let Some(partner) = partners.find(|&point| self.game.stone_at(point).is_none()) {
            return Some(Duty::Play(partner.into()));
        }
        let mut seen = self.to_lemma(mv);
        for entry in self.entries() {
            if let &Entry::Swap([worse, better]) = entry
                && seen == worse.into()
            {
                self.real.swap(self.book.grid.cell(worse), self.book.grid.cell(better));
                seen = better.into();
            }
        }
        self.reply_to(Some(seen))
    }

    /// `seen` is on the lemma's board. `None` stands for a move that the prover has in hand.
    fn reply_to(&mut self, seen: Option<Move>) -> Option<Duty> {
        match self.entries().last() {
            Some(Entry::Harmless) => Some(Duty::Free),
            _ => self.take(self.step_after(seen)?),
        }
    }

    fn take(&mut self, step: Step) -> Option<Duty> {
        let mv = self.to_real(step.mv?);
        self.enter(step);
        match mv.point().and_then(|point| self.game.stone_at(point)) {
            // An extra stone has done this move's work, so it is as if the opponent had passed.
            Some(color) if color == self.book.claim.prover => self.reply_to(None),
            Some(_) => None,
            None => Some(Duty::Play(mv)),
        }
    }

    fn enter(&mut self, Step { next, symmetry, .. }: Step) {
        let grid = &self.book.grid;
        let symmetry = Symmetry::all(grid.size).nth(symmetry.into()).expect("it was checked");
        for (cell, real) in self.real.clone().into_iter().enumerate() {
            self.real[grid.cell(symmetry.apply(grid.point(cell)))] = real;
        }
        self.page = next;
        for entry in self.entries() {
            if let Entry::Pair(pair) = entry {
                self.pairs.push(pair.map(|point| self.real[grid.cell(point)]));
            }
        }
    }

    /// Turns the strategy so that its move is the one that was played, if the board looks the same
    /// either way. The Go family is left out, since its past would have to look the same too.
    fn turn_towards(&mut self, due: Move, played: Move) -> bool {
        let (game, size) = (&self.game, self.book.grid.size);
        let fits = |symmetry: &Symmetry| {
            due.point().is_some_and(|due| played == symmetry.apply(due).into())
                && size.points().all(|at| game.stone_at(at) == game.stone_at(symmetry.apply(at)))
        };
        let symmetry = Symmetry::all(size).find(fits).filter(|_| self.book.is_row);
        let Some(symmetry) = symmetry else { return false };
        for point in self.real.iter_mut().chain(self.pairs.as_flattened_mut()) {
            *point = symmetry.apply(*point);
        }
        true
    }

    fn step_after(&self, seen: Option<Move>) -> Option<Step> {
        let own = self.entries().iter().find_map(|&entry| match entry {
            Entry::Answer(to, step) if Some(to) == seen => Some(step),
            _ => None,
        });
        let others = |&entry| if let Entry::Others(step) = entry { Some(step) } else { None };
        own.or_else(|| self.entries().iter().find_map(others))
    }

    fn entries(&self) -> &'b [Entry] {
        self.page.map_or(&[], |page| self.book.entries(page))
    }

    fn to_real(&self, mv: Move) -> Move {
        mv.point().map_or(mv, |point| self.real[self.book.grid.cell(point)].into())
    }

    fn to_lemma(&self, mv: Move) -> Move {
        let cell = self.real.iter().position(|&point| mv == point.into());
        cell.map_or(mv, |cell| self.book.grid.point(cell).into())
    }
}
