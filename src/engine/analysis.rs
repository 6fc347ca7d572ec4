//! Everything that can be proved about one position, within one time limit.

use std::time::Duration;

use super::Game;
use super::main_line::extend;
use crate::board::{Color, Move, Point};
use crate::game::Outcome;
use crate::games::go::Margin;
use crate::games::row::find_pairing;
use crate::search::{Budget, Limits, MoveValue, Solution};

/// What is asked besides the winner.
#[derive(Clone, Copy, Debug, Default)]
pub struct Questions {
    /// Follow the main line beyond what the solver gives.
    pub line: bool,
    pub values: bool,
    /// Only Go has a margin.
    pub margin: bool,
}

/// The answers. None of them is an estimate.
#[derive(Clone, Debug)]
pub struct Analysis {
    /// Its nodes are those of all the questions.
    pub solution: Solution,
    pub values: Option<Vec<MoveValue>>,
    pub margin: Option<Margin>,
    pub elapsed: Duration,
}

/// The most of its time that a search for move values spends on the position itself.
const VERDICT_SHARE: f64 = 0.25;

type Pairs = Vec<[Point; 2]>;

impl Game {
    /// The winner, the margin and the values each get an equal part of what is left when their
    /// turn comes. The line gets the rest.
    pub(crate) fn analyze(&self, questions: Questions, limits: &Limits) -> Analysis {
        Budget::run(limits, |budget| {
            let part = |later_questions: usize| budget.share(1.0 / (later_questions + 1) as f64);
            let [margins, values] = [questions.margin, questions.values].map(usize::from);
            let mut solution = Solution::find(self.position(), &part(margins + values));
            let counted = self.counted().filter(|_| questions.margin);
            let margin = counted.map(|position| position.margin(&part(values)));
            let values = questions.values.then(|| self.values_beside(&solution, budget));

            let by_margin = || verdict_of_margin(margin?, self.to_move());
            let by_values = || verdict_of_values(values.as_deref()?, self.to_move());
            if solution.outcome.is_none()
                && let Some((outcome, best_move)) = by_margin().or_else(by_values)
            {
                let line = Vec::from_iter(best_move);
                solution = Solution { outcome: Some(outcome), best_move, line, nodes: 0 };
            }
            if let Some(outcome) = solution.outcome.filter(|_| questions.line) {
                extend(&mut solution.line, self, outcome, budget);
            }
            solution.nodes = budget.nodes();
            Analysis { solution, values, margin, elapsed: budget.elapsed() }
        })
    }

    /// The value of every legal move: none once the game is over.
    pub(crate) fn move_values(&self, budget: &Budget) -> Vec<MoveValue> {
        let solution = Solution::find(self.position(), &budget.share(VERDICT_SHARE));
        self.values_beside(&solution, budget)
    }

    /// The values, with those that follow from the position's own verdict. On a large board that is
    /// often proved long before each move has had its first turn.
    fn values_beside(&self, solution: &Solution, budget: &Budget) -> Vec<MoveValue> {
        if self.outcome().is_some()
            || solution.outcome == Some(Outcome::Win(self.to_move().opponent()))
        {
            return self.legal_moves().into_iter().map(|mv| (mv, solution.outcome)).collect();
        }
        let mut values = self.position().solve_moves(budget);
        if let Some((_, value)) = values.iter_mut().find(|(mv, _)| Some(*mv) == solution.best_move)
        {
            *value = solution.outcome;
        }
        values
    }

    /// Pairs of points by which the other player keeps `attacker` from ever making a row.
    pub(crate) fn pairing_against(&self, attacker: Color) -> Option<Pairs> {
        find_pairing(self.row().filter(|_| self.outcome().is_none())?, attacker)
    }

    /// The first position of the main line that has such a pairing, as the moves that lead there.
    pub(crate) fn first_pairing(
        &self,
        attacker: Color,
        limits: &Limits,
    ) -> Option<(Vec<Move>, Pairs)> {
        if let Some(pairs) = self.pairing_against(attacker) {
            return Some((Vec::new(), pairs));
        }
        let questions = Questions { line: true, ..Questions::default() };
        let (mut game, line) = (self.clone(), self.analyze(questions, limits).solution.line);
        (1..=line.len()).find_map(|length| {
            game.play(line[length - 1]).ok()?;
            Some((line[..length].to_vec(), game.pairing_against(attacker)?))
        })
    }
}

/// The outcome, with a move that achieves it unless the mover loses.
type Verdict = (Outcome, Option<Move>);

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
    use crate::games::go::Score;
    use crate::games::{GameKind, Rules};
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
        let values = game.move_values(&Budget::start(&Limits::repeatable(4_000).memory_mib(1)));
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
