//! Playing by a proof that has been checked: its verdicts and moves, without a search.

mod playbook;
mod walk;

use std::io::Read;

use playbook::Playbooks;
pub use walk::{Duty, Walk};

use super::check::{self, Verified};
use super::format::{Header, Refusal};
use super::write::{game_of, header_of};
use crate::board::{Color, Move, Symmetry};
use crate::game::Outcome;
use crate::play::Game;
use crate::search::Proved;

/// A line is not followed beyond this: under simple ko it need never end.
const LONGEST_LINE: usize = 1000;

pub struct Strategy {
    pub verified: Verified,
    /// The position that the proof is about.
    pub root: Game,
    playbooks: Playbooks,
}

impl Strategy {
    /// Checks a compressed proof and keeps its moves, all in about `memory` bytes.
    pub fn read(file: impl Read, memory: usize) -> Result<Self, Refusal> {
        let mut playbooks = Playbooks::default();
        let verified = check::verify_before(&mut playbooks, file, memory)?;
        let root = game_of(&verified.header).expect("the checker has replayed the header");
        Ok(Self { verified, root, playbooks })
    }

    /// The outcome of a game that has kept to the proof, with a line as far as the proof goes.
    pub fn verdict(&self, game: &Game) -> Option<Proved> {
        // A draw takes both claims.
        let walks = self.playbooks.0.iter().map(|book| self.walk(game, book.claim.prover));
        let mut walks: Vec<_> = walks.collect::<Option<_>>()?;
        let mut line = Vec::new();
        while let Some(mv) = next_move(&walks).filter(|_| line.len() < LONGEST_LINE) {
            line.push(mv);
            if !walks.iter_mut().all(|walk| walk.play(mv)) {
                break;
            }
        }
        Some(Proved { outcome: self.verified.outcome, line })
    }

    /// Where an unfinished game stands in the proof, if it has come from the root, turned any way, and
    /// the prover has kept to the proof since.
    pub fn walk(&self, game: &Game, prover: Color) -> Option<Walk<'_>> {
        let book = self.playbooks.0.iter().find(|book| book.claim.prover == prover)?;
        let (header, root) = (header_of(game), &self.verified.header);
        if game.outcome().is_some() || (header.rules, header.size) != (root.rules, root.size) {
            return None;
        }
        let mut start = game.clone();
        // Go's ko rules look back, so there the moves must match too. Elsewhere a move adds a stone.
        let later = match game.is_counted() {
            true => game.moves().len().checked_sub(root.moves.len())?,
            false => game.stone_count().checked_sub(self.root.stone_count())?,
        };
        let since = game.moves().get(game.moves().len().checked_sub(later)?..)?;
        since.iter().for_each(|_| _ = start.undo());
        start.set_to_move(since.first().map_or(game.to_move(), |&(color, _)| color));
        Symmetry::all(root.size).filter(|&it| self.is_root(&start, it)).find_map(|symmetry| {
            let mut walk = Walk::new(book, start.clone(), symmetry)?;
            let is_kept =
                since.iter().all(|&(color, mv)| color == walk.game.to_move() && walk.play(mv));
            (is_kept && walk.game.to_move() == game.to_move()).then_some(walk)
        })
    }

    /// Whether the game is the root, turned by the symmetry.
    fn is_root(&self, game: &Game, symmetry: Symmetry) -> bool {
        let Header { size, set_up, moves, to_move, .. } = &self.verified.header;
        let turned = |mv: Move| mv.point().map_or(mv, |point| symmetry.apply(point).into());
        let has_same_past = || {
            set_up.len() == game.set_up_stones().len()
                && set_up
                    .iter()
                    .all(|&(color, at)| game.set_up_stones().contains(&(color, symmetry.apply(at))))
                && moves
                    .iter()
                    .map(|&(color, mv)| (color, turned(mv)))
                    .eq(game.moves().iter().copied())
        };
        game.to_move() == *to_move
            && size.points().all(|at| self.root.stone_at(at) == game.stone_at(symmetry.apply(at)))
            && (!game.is_counted() || has_same_past())
    }

    /// The side that the proof shows to win.
    pub fn winner(&self) -> Option<Color> {
        let Outcome::Win(winner) = self.verified.outcome else { return None };
        Some(winner)
    }
}

/// A move that keeps to every claim.
fn next_move(walks: &[Walk]) -> Option<Move> {
    match walks.iter().find_map(Walk::duty) {
        Some(Duty::Play(mv)) => Some(mv),
        Some(Duty::Free) | None => {
            let waiting = walks.iter().find(|walk| walk.duty().is_none())?;
            waiting.defences().first().copied()
        }
    }
}
