//! Everything that can be proved about one position, within one time limit.

use std::time::Duration;

use super::explain::{Explanation, Pairs};
use super::main_line::extend;
use super::{Candidates, Engine, Followed, Wanted, candidates};
use crate::board::{Color, Move};
use crate::game::Outcome;
use crate::games::Margin;
use crate::games::go::strong::StrongPlayer;
use crate::play::Game;
use crate::search::{Budget, MoveValue, Solution};

/// What is asked besides the winner.
#[derive(Clone, Copy, Debug, Default)]
pub struct Questions {
    /// Follow the main line beyond what the solver gives.
    pub line: bool,
    pub values: bool,
    /// Only Go has a margin.
    pub margin: bool,
    /// Explain the verdict, by a tree with at most so many of the loser's turns.
    pub explanation: Option<usize>,
    pub estimate: Option<Wanted>,
}

/// The answers. Only the candidates hold estimates.
#[derive(Clone, Debug)]
pub struct Analysis {
    /// Its nodes are those of all the questions.
    pub solution: Solution,
    pub values: Option<Vec<MoveValue>>,
    pub margin: Option<Margin>,
    pub explanation: Option<Explanation>,
    pub candidates: Option<Candidates>,
    pub elapsed: Duration,
}

/// The most of its time that a search for move values spends on the position itself.
const VERDICT_SHARE: f64 = 0.25;

impl Engine {
    /// As [`Self::solve`], with the solution's line followed to the end of the game if time allows.
    /// Every move keeps the outcome, but the win need not be the shortest.
    pub fn main_line(&mut self, game: &Game) -> Solution {
        self.analyze(game, Questions { line: true, ..Questions::default() }).solution
    }

    /// Every legal move, with the outcome of perfect play after it where that was proved. The moves
    /// share the limits.
    ///
    /// ```
    /// use stoneproof::{Color, Engine, Game, GameKind, Outcome, Rules};
    ///
    /// let mut game = Game::new(Rules::new(GameKind::Tictactoe));
    /// game.play("A1".parse()?)?;
    /// let mut values = Engine::default().move_values(&game);
    /// values.retain(|&(_, outcome)| outcome != Some(Outcome::Win(Color::Black)));
    /// assert_eq!(values, [("B2".parse()?, Some(Outcome::Draw))]);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn move_values(&mut self, game: &Game) -> Vec<MoveValue> {
        let followed = self.followed.clone();
        self.search(|budget| {
            let solution = followed.solve(game, &budget.share(VERDICT_SHARE));
            values_beside(game, &solution, budget)
        })
    }

    /// Bounds on the final score by area under perfect play. Only Go has one.
    ///
    /// ```
    /// use stoneproof::{Engine, Game, GameKind, Rules};
    ///
    /// let game = Game::new(Rules::new(GameKind::Go).size("2".parse()?).komi(0.0)?);
    /// let margin = Engine::default().margin(&game).unwrap();
    /// assert_eq!((margin.lower.margin(), margin.upper.margin()), (1.0, 1.0));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn margin(&mut self, game: &Game) -> Option<Margin> {
        self.search(|budget| game.position().margin(budget))
    }

    /// The winner, the margin, the values and the estimate each get an equal part of what is left when their
    /// turn comes. The explanation or the line gets the rest.
    pub(crate) fn analyze(&mut self, game: &Game, questions: Questions) -> Analysis {
        let followed = self.followed.clone();
        self.call(self.limits.clone(), |limits, tree_search| {
            Budget::run(limits, |budget| answer(game, questions, &followed, tree_search, budget))
        })
    }

    /// Pairs of points by which the other player keeps `attacker` from ever making a row.
    pub(crate) fn pairing(game: &Game, attacker: Color) -> Option<Pairs> {
        game.position().pairing_against(attacker)
    }

    /// The first position of the main line that has such a pairing, as the moves that lead there.
    pub(crate) fn first_pairing(
        &mut self,
        game: &Game,
        attacker: Color,
    ) -> Option<(Vec<Move>, Pairs)> {
        if let Some(pairs) = Self::pairing(game, attacker) {
            return Some((Vec::new(), pairs));
        }
        let (line, mut game) = (self.main_line(game).line, game.clone());
        (1..=line.len()).find_map(|length| {
            game.play(line[length - 1]).ok()?;
            Some((line[..length].to_vec(), Self::pairing(&game, attacker)?))
        })
    }
}

fn answer(
    game: &Game,
    questions: Questions,
    followed: &Followed,
    tree_search: &mut StrongPlayer,
    budget: &Budget,
) -> Analysis {
    let part = |later_questions: usize| budget.share(1.0 / (later_questions + 1) as f64);
    let [margins, values, estimates] =
        [questions.margin, questions.values, questions.estimate.is_some()].map(usize::from);
    let mut solution = followed.solve(game, &part(margins + values + estimates));
    let margin = || game.position().margin(&part(values + estimates));
    let margin = questions.margin.then(margin).flatten();
    let values = questions.values.then(|| values_beside(game, &solution, &part(estimates)));

    let by_margin = || verdict_of_margin(margin?, game.to_move());
    let by_values = || verdict_of_values(values.as_deref()?, game.to_move());
    if solution.outcome.is_none()
        && let Some(verdict) = by_margin().or_else(by_values)
    {
        solution = solution_of(verdict);
    }
    let explain = |turns| Explanation::find(game, &solution, turns, followed, &part(estimates));
    let explanation = questions.explanation.and_then(explain);
    if let Some(explanation) = &explanation {
        solution.line.clone_from(&explanation.main_line);
        solution.best_move = solution.best_move.and(solution.line.first().copied());
    } else if let Some(outcome) = solution.outcome.filter(|_| questions.line) {
        extend(&mut solution.line, game, outcome, &part(estimates));
    }
    let estimate = |wanted| candidates::find(game, Some(&solution), wanted, tree_search, budget);
    let candidates = questions.estimate.map(estimate);
    if let Some(Candidates { outcome: Some(outcome), moves, mover }) = &candidates
        && solution.outcome.is_none()
    {
        let best = moves.first().filter(|_| *outcome != Outcome::Win(mover.opponent()));
        solution = solution_of((*outcome, best.map(|best| best.mv)));
    }
    solution.nodes = budget.nodes();
    Analysis { solution, values, margin, explanation, candidates, elapsed: budget.elapsed() }
}

/// The values, with those that follow from the position's own verdict. On a large board that is
/// often proved long before each move has had its first turn.
fn values_beside(game: &Game, solution: &Solution, budget: &Budget) -> Vec<MoveValue> {
    let is_lost = solution.outcome == Some(Outcome::Win(game.to_move().opponent()));
    if game.outcome().is_some() || is_lost {
        return game.legal_moves().into_iter().map(|mv| (mv, solution.outcome)).collect();
    }
    let mut values = game.position().solve_moves(budget);
    if let Some((_, value)) = values.iter_mut().find(|(mv, _)| Some(*mv) == solution.best_move) {
        *value = solution.outcome;
    }
    values
}

/// The outcome, with a move that achieves it unless the mover loses.
type Verdict = (Outcome, Option<Move>);

fn solution_of((outcome, best_move): Verdict) -> Solution {
    Solution { outcome: Some(outcome), best_move, line: Vec::from_iter(best_move), nodes: 0 }
}

fn verdict_of_margin(margin: Margin, mover: Color) -> Option<Verdict> {
    let outcome = Some(margin.lower.outcome()).filter(|&it| it == margin.upper.outcome())?;
    let is_lost = outcome == Outcome::Win(mover.opponent());
    // The mover's bound is still the worst possible score if no move comes with it.
    Some((outcome, (!is_lost).then(|| margin.best_move.unwrap_or(Move::Pass))))
}

fn verdict_of_values(values: &[MoveValue], mover: Color) -> Option<Verdict> {
    let first_with = |outcome| {
        let &(mv, _) = values.iter().find(|&&(_, value)| value == Some(outcome))?;
        Some((outcome, Some(mv)))
    };
    let is_complete = !values.is_empty() && values.iter().all(|(_, value)| value.is_some());
    let loss = (Outcome::Win(mover.opponent()), None);
    first_with(Outcome::Win(mover))
        .or_else(|| is_complete.then(|| first_with(Outcome::Draw).unwrap_or(loss)))
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::board::Size;
    use crate::games::{GameKind, Rules, Score};
    use crate::search::Limits;
    use Color::{Black, White};

    #[test]
    fn values_give_a_verdict_only_with_a_win_or_with_no_gap() {
        let [a, b] = ["A1", "B1"].map(|name| name.parse::<Move>().unwrap());
        let [win, draw, loss] = [Outcome::Win(Black), Outcome::Draw, Outcome::Win(White)];
        let verdict = |first, second| verdict_of_values(&[(a, first), (b, second)], Black);
        assert_eq!(verdict(None, Some(win)), Some((win, Some(b))));
        assert_eq!(verdict(None, Some(draw)), None);
        assert_eq!(verdict(Some(loss), Some(draw)), Some((draw, Some(b))));
        assert_eq!(verdict(Some(loss), Some(loss)), Some((loss, None)));
    }

    #[test]
    fn the_winning_move_has_its_value_before_the_others_have_had_a_turn() {
        let mut game = Game::new(Rules::new(GameKind::Gomoku).size(Size::square(15)));
        for mv in ["M8", "A1", "N8", "A3", "L8", "A5"] {
            game.play(mv.parse().unwrap()).unwrap();
        }
        let values = Engine::new(Limits::repeatable(4_000).memory_mib(1)).move_values(&game);
        let wins = values.iter().filter(|&&(_, value)| value == Some(Outcome::Win(Black)));
        assert!(wins.count() > 0 && values.iter().any(|(_, value)| value.is_none()), "{values:?}");
    }

    #[test]
    fn a_margin_gives_a_verdict_only_on_one_side_of_the_komi() {
        let best_move = "A1".parse().ok();
        let verdict = |leads: [i32; 2], mover| {
            let [lower, upper] = leads.map(|lead| Score { lead, komi: 1.0 });
            verdict_of_margin(Margin { lower, upper, best_move }, mover)
        };
        assert_eq!(verdict([1, 4], Black), None);
        assert_eq!(verdict([2, 4], Black), Some((Outcome::Win(Black), best_move)));
        assert_eq!(verdict([2, 4], White), Some((Outcome::Win(Black), None)));
        assert_eq!(verdict([1, 1], White), Some((Outcome::Draw, best_move)));
    }
}
