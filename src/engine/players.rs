//! The ways to choose a move.

use rand::rngs::StdRng;
use rand::seq::IndexedRandom;

use crate::board::Move;
use crate::search::{Budget, Solution, Solvable};

/// Something that chooses moves.
pub trait Player {
    /// A legal move for the side to move, in a game that is not over.
    fn choose(&mut self, position: &dyn Solvable, budget: &Budget, rng: &mut StdRng) -> Move;
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, clap::ValueEnum)]
pub enum PlayerKind {
    /// A perfect move if the position is solved in time and not lost, otherwise a random one.
    Solver,
    /// Any legal point, each as likely as the next.
    Random,
}

impl PlayerKind {
    pub fn create(self) -> Box<dyn Player> {
        match self {
            Self::Solver => Box::new(SolverPlayer),
            Self::Random => Box::new(RandomPlayer),
        }
    }
}

struct SolverPlayer;

impl Player for SolverPlayer {
    fn choose(&mut self, position: &dyn Solvable, budget: &Budget, rng: &mut StdRng) -> Move {
        let perfect = Solution::find(position, budget).best_move();
        perfect.unwrap_or_else(|| RandomPlayer.choose(position, budget, rng))
    }
}

struct RandomPlayer;

impl Player for RandomPlayer {
    fn choose(&mut self, position: &dyn Solvable, _: &Budget, rng: &mut StdRng) -> Move {
        let points = position.legal_points(position.to_move());
        points.choose(rng).map_or(Move::Pass, |&point| point.into())
    }
}
