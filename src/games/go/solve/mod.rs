//! Proving who wins.

mod area;
mod capture_go;
mod images;
mod nogo;

pub use self::area::Margin;
use super::grid::at_narrowest_width;
use super::{GoPosition, Variant};
use crate::board::{Bits, Move};
use crate::game::{Outcome, Position};
use crate::search::{AlphaBeta, Budget, Proved, Solvable, Stopped};

impl Solvable for GoPosition {
    fn solve(&self, budget: &Budget) -> Option<Proved> {
        // Every solver assumes that each chain has a liberty.
        if self.has_chain_without_liberty() {
            return None;
        }
        at_narrowest_width!(self.size(), W => solve::<W>(self, budget).ok(), among 1 2)
    }

    fn boxed_clone(&self) -> Box<dyn Solvable> {
        Box::new(self.clone())
    }
}

impl GoPosition {
    /// The final score of a game of Go under perfect play, as closely as the budget can prove it.
    pub fn margin(&self, budget: &Budget) -> Margin {
        if self.outcome().is_some() {
            Margin { lower: self.score(), upper: self.score(), best_move: None }
        } else if self.has_chain_without_liberty() {
            area::Scale::new(self).whole()
        } else {
            at_narrowest_width!(self.size(), W => area::margin::<W>(self, budget), among 1 2)
        }
    }
}

/// The size of a set, for sums that may be negative.
#[inline(always)]
fn count<const W: usize>(set: Bits<W>) -> i32 {
    set.len() as i32
}

fn solve<const W: usize>(position: &GoPosition, budget: &Budget) -> Result<Proved, Stopped> {
    let (size, board, mover) = (position.size(), position.board::<W>(), position.to_move());
    let winning_bit = match position.variant() {
        Variant::Go => return area::solve::<W>(position, budget),
        Variant::NoGo => {
            let root = nogo::NoGo::root(&board, mover);
            AlphaBeta::new(nogo::NoGo::new(size), budget).best_move(&root, budget)?
        }
        Variant::CaptureGo => {
            let root = capture_go::Node::new(&board, mover);
            match root.capture() {
                Some(bit) => Some(bit),
                None => AlphaBeta::new(capture_go::CaptureGo::new(size), budget)
                    .best_move(&root, budget)?,
            }
        }
    };
    let winner = if winning_bit.is_some() { mover } else { mover.opponent() };
    let line = winning_bit.map(|bit| Move::Place(size.point_at(bit))).into_iter().collect();
    Ok(Proved { outcome: Outcome::Win(winner), line })
}
