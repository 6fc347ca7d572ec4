//! Why a verdict holds: a win's tree and length, or a draw's pairing.

mod coach;
mod growth;
mod sgf;
mod solvers;
#[cfg(test)]
mod tests;
mod tree;
mod words;

pub use coach::Coach;
use coach::after;
pub use growth::{TURNS_TO_BROWSE, TURNS_TO_TELL};
use solvers::{Planning, Reading, Solving};
pub use tree::{Defence, SolutionTree};

use super::main_line::extend;
use super::{Engine, Followed, Questions};
use crate::board::{Color, Move, Point};
use crate::game::Outcome;
use crate::games::row::plans::has_no_faster_win;
use crate::play::Game;
use crate::search::{Budget, Solution};

/// What a plan may take of the time. The rest is for a tree without one.
const PLANNING_SHARE: f64 = 0.7;

pub type Pairs = Vec<[Point; 2]>;

#[derive(Clone, Debug)]
pub struct Explanation {
    pub outcome: Outcome,
    /// A win against the longest defence that was found, or a line that keeps a draw.
    pub main_line: Vec<Move>,
    pub length: Length,
    /// How a row is forced.
    pub method: Option<Method>,
    /// For a win.
    pub tree: Option<SolutionTree>,
    /// For a draw.
    pub pairing: Option<Pairing>,
}

/// What is proved of the main line's length.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Length {
    /// The line stops before the game does.
    Unfinished,
    /// Some other defence may last longer.
    Found,
    /// No defence lasts longer, though there may be a faster win.
    AtMost,
    /// There is no faster win either.
    Shortest,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Method {
    /// A VCF: each move threatens to end the game.
    Fours,
    Threats,
}

/// Pairs of points by which each side keeps the other from ever making a row.
#[derive(Clone, Debug)]
pub struct Pairing {
    /// The start of the main line, after which the pairs hold.
    pub after: Vec<Move>,
    /// Those by which Black blocks, and those by which White does.
    pub pairs: [Pairs; 2],
}

impl Engine {
    /// Solves the game and, if that succeeds, explains it by a tree with at most so many `turns`.
    pub(crate) fn explain(&mut self, game: &Game, turns: usize) -> Option<Explanation> {
        self.analyze(game, Questions { explanation: Some(turns), ..Questions::default() })
            .explanation
    }
}

impl Explanation {
    /// `None` if the solution has no outcome.
    pub(super) fn find(
        game: &Game,
        solution: &Solution,
        turns: usize,
        followed: &Followed,
        budget: &Budget,
    ) -> Option<Self> {
        let Outcome::Win(winner) = solution.outcome? else {
            let mut line = solution.line.clone();
            extend(&mut line, game, Outcome::Draw, budget);
            return Some(Self::of_draw(game, line));
        };
        if let Some(mut coach) = Reading::new(followed, game, winner) {
            let tree =
                SolutionTree::grow(game, (winner, solution.best_move), turns, &mut coach, budget);
            return Some(Self::of_win(game, tree, budget));
        }
        let Some(position) = game.position().with_rows().filter(|_| game.outcome().is_none())
        else {
            let start = (winner, solution.best_move);
            let tree = SolutionTree::grow(game, start, turns, &mut Solving(winner), budget);
            return Some(Self::of_win(game, tree, budget));
        };
        let mut coach = Planning::new(position, winner, budget.memory() / 8);
        let budget = &budget.with_memory(budget.memory() / 8 * 7);
        let planned = coach.planner.plan(position, &solution.line, &budget.share(PLANNING_SHARE));
        let start = (winner, planned.map(Move::Place).or(solution.best_move));
        Some(Self::of_win(game, SolutionTree::grow(game, start, turns, &mut coach, budget), budget))
    }

    pub(super) fn of_win(game: &Game, tree: SolutionTree, budget: &Budget) -> Self {
        let main_line = tree.main_line();
        let length = match (tree.is_finished(), tree.is_longest()) {
            (false, _) => Length::Unfinished,
            (true, false) => Length::Found,
            _ if is_shortest(game, tree.winner, &main_line, budget) => Length::Shortest,
            _ => Length::AtMost,
        };
        let is_row = game.position().with_rows().is_some() && main_line.len() > 2;
        let method = is_row.then(|| method_of(game, tree.winner, &main_line));
        let outcome = Outcome::Win(tree.winner);
        Self { outcome, main_line, length, method, tree: Some(tree), pairing: None }
    }

    pub(super) fn of_draw(game: &Game, main_line: Vec<Move>) -> Self {
        let pairing = (0..=main_line.len()).find_map(|plies| {
            let moves = &main_line[..plies];
            let game = after(game, moves.iter().copied())?;
            let pairs_of = |color: Color| Engine::pairing(&game, color.opponent());
            let pairs = [pairs_of(Color::Black)?, pairs_of(Color::White)?];
            Some(Pairing { after: moves.to_vec(), pairs })
        });
        let end = after(game, main_line.iter().copied()).and_then(|end| end.outcome());
        let length = if end.is_some() { Length::Found } else { Length::Unfinished };
        Self { outcome: Outcome::Draw, main_line, length, method: None, tree: None, pairing }
    }
}

/// Whether no win is faster than the line, after its first move if that is the loser's.
fn is_shortest(game: &Game, winner: Color, line: &[Move], budget: &Budget) -> bool {
    let Some(&first) = line.first() else { return true };
    let defence = Some(first).filter(|_| game.to_move() != winner);
    let plies = line.len() - usize::from(defence.is_some());
    let Some(game) = after(game, defence) else { return false };
    match game.position().with_rows() {
        Some(position) => has_no_faster_win(position, plies, budget),
        // In Go the loser's pass can end the game, so one ply fewer would be a faster win too.
        None => line.len() == 1,
    }
}

/// After a four the loser has one real move, so the main line is all of a win by fours.
fn method_of(game: &Game, winner: Color, line: &[Move]) -> Method {
    let is_four = |plies: usize| {
        let Some(mut game) = after(game, line[..plies].iter().copied()) else { return false };
        let was_losers = game.to_move() == winner;
        game.set_to_move(winner);
        was_losers || game.position().solve_at_sight().is_some()
    };
    if (0..line.len()).all(is_four) { Method::Fours } else { Method::Threats }
}
