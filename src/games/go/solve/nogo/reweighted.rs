//! The NoGo solver with other weights than the built-in ones, for their trainer.

use super::{NoGo, NoGoState, Weights};
use crate::board::Key;
use crate::game::Position;
use crate::games::go::GoPosition;
use crate::search::{AlphaBeta, Budget, Stopped, Tree};

/// Whether the side to move wins, on a board of up to 7x7.
pub fn solve_with(
    weights: Weights,
    position: &GoPosition,
    budget: &Budget,
) -> Result<bool, Stopped> {
    let search = AlphaBeta::new(Reweighted { game: NoGo::new(position.size()), weights }, budget);
    Ok(search.best_move(&NoGo::root(&position.board(), position.to_move()), budget)?.is_some())
}

struct Reweighted {
    game: NoGo<1>,
    weights: Weights,
}

impl Tree for Reweighted {
    type Node = NoGoState<1>;

    #[inline(always)]
    fn moves(&self, node: &Self::Node) -> impl Iterator<Item = usize> {
        self.game.moves(node)
    }

    #[inline(always)]
    fn after(&self, node: &Self::Node, mv: usize) -> Self::Node {
        self.game.after(node, mv)
    }

    #[inline(always)]
    fn verdict(&self, node: &Self::Node) -> Option<bool> {
        self.game.verdict(node)
    }

    #[inline(always)]
    fn key(&self, node: &Self::Node) -> Key {
        self.game.key(node)
    }

    #[inline(always)]
    fn target(&self, node: &Self::Node) -> i32 {
        self.game.target(node)
    }

    #[inline(always)]
    fn promise(&self, node: &Self::Node) -> i32 {
        self.game.promise_by(&self.weights, node)
    }
}
