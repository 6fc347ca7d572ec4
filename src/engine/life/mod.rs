//! Life and death in Go. `docs/life-and-death.md` says what a result means.

mod explanation;
mod fights;
mod proving;
#[cfg(test)]
mod tests;
mod words;

pub use fights::{Aim, Fight};
pub use words::fate_of;

use self::explanation::legal_moves;
use super::Engine;
use crate::board::{Color, Move, Point};
pub use crate::games::go::life::{Life, LifeError, LifeLine};
use crate::games::go::life::{Problem, Reading};
use crate::play::Game;
use crate::search::Budget;

/// A position of Go, and the stones whose fate is asked.
#[derive(Clone, Debug)]
pub struct LifeProblem {
    pub(crate) game: Game,
    pub(crate) target: Vec<Point>,
    pub(crate) region: Vec<Point>,
}

impl LifeProblem {
    /// The game's position, with its side to move. The target and the region are guessed.
    pub fn new(game: Game) -> Self {
        Self { game, target: Vec::new(), region: Vec::new() }
    }

    /// Asks about the chains of these stones. One of them is enough to live. With none, they are guessed.
    #[must_use]
    pub fn target(self, stones: &[Point]) -> Self {
        Self { target: stones.to_vec(), ..self }
    }

    /// Keeps play to these points. With none, they are guessed.
    #[must_use]
    pub fn region(self, points: &[Point]) -> Self {
        Self { region: points.to_vec(), ..self }
    }

    /// The game whose position it is about.
    pub fn get_game(&self) -> &Game {
        &self.game
    }

    /// The target, which is empty if it is to be guessed.
    pub fn get_target(&self) -> &[Point] {
        &self.target
    }

    /// The region, which is empty if it is to be guessed.
    pub fn get_region(&self) -> &[Point] {
        &self.region
    }

    /// The stones that a problem about this position is likeliest to be about.
    pub(crate) fn likeliest_target(&self) -> Result<Vec<Point>, LifeError> {
        let frame = self.posed()?.subjects()[0];
        Ok(frame.points(frame.target))
    }

    fn posed(&self) -> Result<Problem, LifeError> {
        Problem::new(
            self.game.position().with_chains().ok_or(LifeError::NotGo)?,
            &self.target,
            &self.region,
        )
    }
}

/// What one side gets by moving first.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Prospect {
    /// The best that it can get, or `None` if that was not proved in time.
    pub result: Option<Life>,
    /// The first moves that are proved to get it, the simplest first. There are none if nothing helps.
    pub moves: Vec<Move>,
    /// Whether every other first move is proved to get less, if the outside is the attacker's wall.
    pub is_complete: bool,
    /// Whether the result is the same if the empty points outside the region are the defender's.
    pub is_certain: bool,
    /// Where play was allowed. Each side's may be another, unless the problem gave one.
    pub region: Vec<Point>,
}

/// What is proved of a [`LifeProblem`].
///
/// It assumes that play stays in the region, that the stones outside it are safe, and that the empty
/// points outside it are the attacker's.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct LifeAnswer {
    /// The problem, with the target and the region that were used for the side to move.
    pub problem: LifeProblem,
    /// The target's colour.
    pub defender: Color,
    /// For the side to move.
    pub first: Prospect,
    /// If the other side moves first.
    pub otherwise: Prospect,

    /// Best play by both sides, as far as the result is plain.
    pub line: Vec<Move>,
    /// From [`Engine::explain_life`]: each first move that gets less, with its refutation.
    pub mistakes: Vec<LifeLine>,
    /// From [`Engine::explain_life`]: the tries of the side that is denied, each from the first move on. A
    /// pass stands for all of that turn's moves that have no line.
    pub defences: Vec<LifeLine>,
    /// How many positions the searches visited.
    pub nodes: u64,
    /// Whether some of the mistakes may be none on the real board, since the target could run out.
    mistakes_lean_on_wall: bool,
}

impl Engine {
    /// Proves what becomes of some stones in Go, with each side moving first.
    ///
    /// ```
    /// use stoneproof::{Engine, GameKind, Life, LifeProblem, Loader, Rules};
    ///
    /// // White has three points in a row, in the corner.
    /// let sgf = "(;SZ[19]AB[aq:eq][er][es]AW[ar:dr][ds])";
    /// let game = Loader::new().rules(Rules::new(GameKind::Go)).parse(sgf)?.game;
    /// let answer = Engine::default().life(&LifeProblem::new(game))?;
    /// assert_eq!((answer.first.result, answer.otherwise.result), (Some(Life::Dead), Some(Life::Alive)));
    /// assert_eq!(answer.first.moves, ["B1".parse()?]);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    ///
    /// # Errors
    /// If the game is not Go, or the target or the region does not fit the board.
    pub fn life(&mut self, problem: &LifeProblem) -> Result<LifeAnswer, LifeError> {
        self.study_life(problem, None)
    }

    /// As [`Self::life`], with the refutation of each wrong first move and the answer to each defence.
    ///
    /// # Errors
    /// As [`Self::life`].
    pub fn explain_life(&mut self, problem: &LifeProblem) -> Result<LifeAnswer, LifeError> {
        self.study_life(problem, Some(1))
    }

    /// The result after some moves, and a line that starts with the last of them. `None` if one is illegal.
    pub(crate) fn life_after(
        &mut self,
        problem: &LifeProblem,
        moves: &[Move],
    ) -> Result<Option<LifeLine>, LifeError> {
        let posed = problem.posed()?;
        let line = self.search(|budget| posed.line_after(moves, budget));
        Ok(line.map(|mut line| {
            let earlier = &moves[..moves.len() - 1];
            let legal = legal_moves(&problem.game, &[earlier, &line.moves].concat());
            line.moves.truncate(legal.saturating_sub(earlier.len()).max(1));
            line
        }))
    }

    /// With a number of `defences`, it explains turn after turn until it has about so many.
    pub(crate) fn study_life(
        &mut self,
        problem: &LifeProblem,
        defences: Option<usize>,
    ) -> Result<LifeAnswer, LifeError> {
        let posed = problem.posed()?;
        Ok(self.search(|budget| {
            let reading = posed.read(budget);
            let mut answer = answer(
                problem,
                &posed,
                &reading,
                &budget.share(if defences.is_some() { 0.6 } else { 1.0 }),
            );
            if let Some(most) = defences {
                answer.explain(&reading, most, budget);
            }
            answer.keep_lines_legal();
            LifeAnswer { nodes: budget.nodes(), ..answer }
        }))
    }
}

fn prospect(reading: &Reading, budget: &Budget) -> Prospect {
    let Reading { reader, result, is_certain, .. } = reading;
    let moves = reading.moves(budget);
    Prospect {
        result: *result,
        moves: moves.good,
        is_complete: moves.is_complete,
        is_certain: *is_certain && result.is_some(),
        region: reader.frame.points(reader.frame.region),
    }
}

fn answer(
    problem: &LifeProblem,
    posed: &Problem,
    reading: &Reading,
    budget: &Budget,
) -> LifeAnswer {
    let (Reading { root, result, .. }, reader) = (reading, reading.line_reader());
    let mut first = prospect(reading, &budget.share(0.5));
    let line = result
        .zip(first.moves.first())
        .map(|(result, &mv)| reader.line_from(root, mv, result, &budget.share(0.2)));
    let line = line
        .or(result.map(|result| reader.line(root, result, &budget.share(0.2))))
        .unwrap_or_default();
    let otherwise =
        prospect(&posed.read_otherwise(reading, &budget.share(0.7)), &budget.share(0.5));
    if !first.is_complete {
        let again = prospect(reading, budget);
        first.moves.extend(
            again.moves.into_iter().filter(|mv| !first.moves.contains(mv)).collect::<Vec<_>>(),
        );
        first.is_complete = again.is_complete;
    }
    let frame = &reader.frame;
    let problem = LifeProblem {
        game: problem.game.clone(),
        target: frame.points(frame.target),
        region: frame.points(frame.region),
    };
    let (mistakes, defences, nodes) = Default::default();
    LifeAnswer {
        problem,
        defender: frame.defender,
        first,
        otherwise,
        line,
        mistakes,
        defences,
        nodes,
        mistakes_lean_on_wall: false,
    }
}
