//! The coaches of whole games.

use super::coach::{Coach, after};
use super::tree::Defence;
use crate::board::{Color, Move};
use crate::engine::Followed;
use crate::engine::main_line::extend;
use crate::game::Outcome;
use crate::games::row::RowPosition;
use crate::games::row::plans::{Planner, Refutation, planner};
use crate::play::Game;
use crate::proof::follow::{Duty, Strategy, Walk};
use crate::search::{Budget, Solution};

/// Solves each position of any game by itself, for this winner.
pub struct Solving(pub Color);

impl Solving {
    fn solve(&self, game: &Game, budget: &Budget) -> Option<Solution> {
        let solution = (!budget.is_spent()).then(|| Solution::find(&**game.position(), budget));
        solution.filter(|solution| solution.outcome == Some(Outcome::Win(self.0)))
    }
}

impl Coach for Solving {
    fn winning_move(&mut self, game: &Game, budget: &Budget) -> Option<Move> {
        // In Go, any other move would draw out a game that is won.
        let ends = |&mv: &Move| {
            after(game, [mv]).and_then(|it| it.outcome()) == Some(Outcome::Win(self.0))
        };
        Some(Move::Pass).filter(ends).or_else(|| self.solve(game, budget)?.best_move)
    }

    fn is_still_won(&mut self, game: &Game, budget: &Budget) -> bool {
        self.solve(game, budget).is_some()
    }

    fn line(&mut self, game: &Game, budget: &Budget) -> Vec<Move> {
        let mut line = Vec::new();
        extend(&mut line, game, Outcome::Win(self.0), budget);
        line
    }
}

/// Follows a plan for k in a row, which knows its lengths, wherever there is one.
pub struct Planning {
    pub planner: Box<dyn Planner>,
    solving: Solving,
}

impl Planning {
    pub fn new(position: &RowPosition, winner: Color, bytes: usize) -> Self {
        Self { planner: planner(position, winner, bytes), solving: Solving(winner) }
    }
}

impl Coach for Planning {
    fn winning_move(&mut self, game: &Game, budget: &Budget) -> Option<Move> {
        self.solving.winning_move(game, budget)
    }

    fn is_still_won(&mut self, game: &Game, budget: &Budget) -> bool {
        self.solving.is_still_won(game, budget)
    }

    fn answers(&mut self, game: &Game, budget: &Budget) -> Vec<Defence> {
        let defence = |Refutation { defence, answer, plies }| {
            Defence::new(defence.into(), Some(answer.into()), plies)
        };
        self.planner.refutations(rows(game), budget).into_iter().map(defence).collect()
    }

    fn line(&mut self, game: &Game, budget: &Budget) -> Vec<Move> {
        let (mut game, mut line) = (game.clone(), Vec::new());
        while game.outcome().is_none() && self.planner.has_plan(rows(&game)) {
            let refutations = self.planner.refutations(rows(&game), budget).into_iter();
            let Some(longest) = refutations.rev().max_by_key(|it| it.plies) else { break };
            for point in [longest.defence, longest.answer] {
                game.play(point.into()).expect("a plan's moves are legal");
                line.push(point.into());
            }
        }
        if game.outcome().is_none() {
            line.extend(self.solving.line(&game, budget));
        }
        line
    }
}

/// Reads a proof, and solves only where that stops short of the end of the game.
pub struct Reading<'s> {
    strategy: &'s Strategy,
    solving: Solving,
}

impl<'s> Reading<'s> {
    /// `None` if no proof applies to the game.
    pub fn new(followed: &'s Followed, game: &Game, winner: Color) -> Option<Self> {
        let strategy = followed.0.as_deref().filter(|it| it.walk(game, winner).is_some())?;
        Some(Self { strategy, solving: Solving(winner) })
    }

    fn walk(&self, game: &Game) -> Option<Walk<'s>> {
        self.strategy.walk(game, self.solving.0)
    }
}

impl Coach for Reading<'_> {
    fn winning_move(&mut self, game: &Game, budget: &Budget) -> Option<Move> {
        match self.walk(game).and_then(|walk| walk.duty()) {
            Some(Duty::Play(mv)) => Some(mv),
            _ => self.solving.winning_move(game, budget),
        }
    }

    /// No other move than the proof's is tried, since the proof would not go on from it.
    fn is_still_won(&mut self, _: &Game, _: &Budget) -> bool {
        false
    }

    fn defences(&self, game: &Game) -> Vec<Move> {
        self.walk(game).map_or_else(|| game.legal_moves(), |walk| walk.defences())
    }
}

fn rows(game: &Game) -> &RowPosition {
    game.position().with_rows().expect("only k in a row is planned")
}
