//! Solving Go proper, where the larger area wins. `docs/solving-go.md` says why it is sound.

mod children;
mod guess;
mod memo;
mod path;
mod practice;
mod prover;
mod search;
mod state;
mod territory;
#[cfg(test)]
mod tests;
mod zone;

use std::ops::Range;

pub use self::prover::Prover;
use self::state::Question;
use super::learning::Schedule;
use crate::board::{Color, Move};
use crate::game::{Outcome, Position};
use crate::games::go::{GoPosition, KoRule, Score};
use crate::search::{Budget, Stopped};

/// What has been proved about the final score under perfect play. It is exact if the bounds meet.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Margin {
    /// Black can make sure of this much.
    pub lower: Score,
    /// White can hold Black to this.
    pub upper: Score,
    /// A move that secures the mover's bound, unless any move does.
    pub best_move: Option<Move>,
}

/// How a game turns out.
#[derive(Clone, Copy)]
enum Finish {
    Counted(Score),
    /// It repeats for ever, which simple ko allows. That is a draw.
    Endless,
}

impl Finish {
    fn score(self) -> Score {
        match self {
            Self::Counted(score) => score,
            Self::Endless => Score { lead: 0, komi: 0.0 },
        }
    }

    fn is_win_for(self, color: Color) -> bool {
        self.score().outcome() == Outcome::Win(color)
    }
}

/// Every finish that a game can have, from White's best to Black's.
pub struct Scale {
    finishes: Vec<Finish>,
    has_endless_games: bool,
}

impl Scale {
    pub fn new(position: &GoPosition) -> Self {
        let (area, komi) = (position.size().area() as i32, position.komi());
        let finishes = (-area..=area).map(|lead| Finish::Counted(Score { lead, komi })).collect();
        let has_endless_games = position.ko_rule() == KoRule::Simple;
        let mut scale = Self { finishes, has_endless_games };
        let draws = scale.draws();
        // With a komi beyond the board, the winner never settles for an endless game.
        if has_endless_games && draws.is_empty() && position.winner_by_komi().is_none() {
            scale.finishes.insert(draws.start, Finish::Endless);
        }
        scale
    }

    /// The margin with no proof at all.
    pub fn whole(&self) -> Margin {
        self.margin(0, self.finishes.len() - 1, None)
    }

    fn margin(&self, lower: usize, upper: usize, best_move: Option<Move>) -> Margin {
        let [lower, upper] = [lower, upper].map(|index| self.finishes[index].score());
        Margin { lower, upper, best_move }
    }

    /// The indices between White's wins and Black's.
    fn draws(&self) -> Range<usize> {
        self.finishes.partition_point(|finish| finish.is_win_for(Color::White))
            ..self.finishes.partition_point(|finish| !finish.is_win_for(Color::Black))
    }

    /// The questions by which `color` wins and draws, each with that outcome. They are one and the
    /// same where there can be no draw.
    fn goals(&self, color: Color) -> Vec<(Question, Outcome)> {
        let (draw, win) = (self.question(self.draws().start), self.question(self.draws().end));
        let (win, draw) = if color == Color::Black { (win, draw) } else { (draw, win) };
        let mut goals = vec![(win, Outcome::Win(color)), (draw, Outcome::Draw)];
        goals.dedup_by_key(|&mut (question, _)| question);
        goals
    }

    /// Whether Black gets at least the finish at `index`, which may be one past the last.
    fn question(&self, index: usize) -> Question {
        let least_lead = self.finishes[index..].iter().find_map(|finish| match finish {
            Finish::Counted(score) => Some(score.lead),
            Finish::Endless => None,
        });
        let black_needs = least_lead.unwrap_or(self.finishes.len() as i32);
        let winner = if index < self.draws().end { Color::Black } else { Color::White };
        Question {
            black_needs,
            endless_winner: self.has_endless_games.then_some(winner),
            reads_locally: true,
        }
    }
}

/// Narrows the margin by bisection. A question that takes too long is put off, and asked again
/// with more nodes once the easier ones on both sides of it are answered.
pub fn margin<const W: usize>(position: &GoPosition, budget: &Budget) -> Margin {
    let (scale, is_black) = (Scale::new(position), position.to_move() == Color::Black);
    let Ok(prover) = Prover::<W>::new(position, Schedule::USUAL, budget) else {
        return scale.whole();
    };
    let (mut lower, mut upper, mut best) = (0, scale.finishes.len() - 1, None);
    let (mut nodes, mut put_off) = (10_000_u64, Vec::new());
    while lower < upper && !budget.is_spent() {
        put_off.retain(|index| (lower + 1..=upper).contains(index));
        let index = match (put_off.iter().min(), put_off.iter().max()) {
            (Some(&first), _) if first > lower + 1 => (lower + first).div_ceil(2),
            (_, Some(&last)) if last < upper => (last + upper).div_ceil(2),
            (Some(_), _) => {
                (nodes, put_off) = (nodes.saturating_mul(4), Vec::new());
                continue;
            }
            (None, _) => (lower + upper).div_ceil(2),
        };
        let question = scale.question(index);
        match prover.winning_move(question, &budget.at_most(nodes)) {
            Err(Stopped) => put_off.push(index),
            Ok(mv) => {
                best = mv.map(|mv| (mv, question)).or(best);
                if mv.is_some() == is_black { lower = index } else { upper = index - 1 }
            }
        }
    }
    let best_move = best.map(|(mv, question)| prover.natural_move(mv, question, budget));
    scale.margin(lower, upper, best_move)
}
