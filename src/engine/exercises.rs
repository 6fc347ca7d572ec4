//! Fresh positions in which every move's value is proved, for testing other solvers.

use std::collections::HashSet;
use std::ops::RangeInclusive;

use rand::prelude::*;

use super::Engine;
use crate::board::{Color, Move, Point, Symmetry};
use crate::formats::Value;
use crate::game::Outcome;
use crate::games::{Ability, Rules};
use crate::play::Game;

/// How many moves are open, which is what a plain search's time depends on.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Difficulty {
    Easy,
    Medium,
    Hard,
}

pub struct Exercise {
    pub game: Game,
    pub outcome: Outcome,
    /// Every move that achieves the outcome, or none if the side to move loses.
    pub best: Vec<Move>,
}

#[derive(Debug, PartialEq, Eq, thiserror::Error)]
pub enum NoExercise {
    #[error(
        "its positions are too hard to solve: try a smaller --size or --difficulty, or more --nodes"
    )]
    TooHard,
    #[error("no fresh position was found: try another --size or --difficulty")]
    Exhausted,
}

/// The random games that are tried for the outcome that is due, and for any outcome.
const TRIES_FOR_OUTCOME: usize = 100;
const TRIES: usize = 3_000;
const MOST_UNSOLVED: usize = 8;

/// Only so many of a random game's last moves may make a threat to win at once.
const SHARP_MOVES: usize = 2;

/// Makes exercises, no two of them alike even by symmetry.
pub struct Setter {
    rules: Rules,
    difficulty: Difficulty,
    /// Whether each must have both a right and a wrong move.
    needs_choice: bool,
    rng: StdRng,
    seen: HashSet<Vec<(usize, Point)>>,
}

impl Setter {
    pub fn new(rules: Rules, difficulty: Difficulty, needs_choice: bool, seed: u64) -> Self {
        Self {
            rules,
            difficulty,
            needs_choice,
            rng: StdRng::seed_from_u64(seed),
            seen: HashSet::new(),
        }
    }

    /// Wins, draws and losses take turns, as far as random games yield them.
    pub fn next(&mut self, engine: &mut Engine) -> Result<Exercise, NoExercise> {
        let due = self.due();
        let mut unsolved = 0;
        for tries in 0..TRIES {
            let Some(game) = self.random_game().filter(|it| !self.seen.contains(&shape(it))) else {
                continue;
            };
            let is_due = |outcome| Value::of(Some(outcome), game.to_move()) == due;
            let exercise = match engine.solve(&game).outcome {
                Some(outcome) if tries < TRIES_FOR_OUTCOME && !is_due(outcome) => continue,
                outcome => outcome.and_then(|outcome| Exercise::of(game, outcome, engine)),
            };
            match exercise {
                Some(exercise) if self.needs_choice && !exercise.has_choice() => {}
                Some(exercise) => {
                    self.seen.insert(shape(&exercise.game));
                    return Ok(exercise);
                }
                None if unsolved == MOST_UNSOLVED => return Err(NoExercise::TooHard),
                None => unsolved += 1,
            }
        }
        Err(NoExercise::Exhausted)
    }

    /// What the next position should be worth to the side to move.
    fn due(&self) -> Value {
        let values: &[Value] = match (self.rules.kind.has(Ability::Rows), self.needs_choice) {
            (true, false) => &[Value::Win, Value::Draw, Value::Loss],
            (true, true) => &[Value::Win, Value::Draw],
            (false, false) => &[Value::Win, Value::Loss],
            (false, true) => &[Value::Win],
        };
        values[self.seen.len() % values.len()]
    }

    fn open_moves(&self) -> RangeInclusive<usize> {
        let (least, most, tenths_of_board) =
            match (self.difficulty, self.rules.kind.has(Ability::Rows)) {
                (Difficulty::Easy, true) => (5, 8, 6),
                (Difficulty::Medium, true) => (10, 14, 8),
                (Difficulty::Hard, true) => (18, 24, 9),
                (Difficulty::Easy, false) => (3, 5, 6),
                (Difficulty::Medium, false) => (6, 9, 8),
                (Difficulty::Hard, false) => (10, 13, 9),
            };
        let most = most.min(self.rules.size.area() * tenths_of_board / 10).max(1);
        least.min(most.saturating_sub(2)).max(1)..=most
    }

    /// An unfinished game. Only an easy one may be won by a single move.
    fn random_game(&mut self) -> Option<Game> {
        let (mut game, open) = (Game::new(self.rules), self.rng.random_range(self.open_moves()));
        for _ in 0..3 * self.rules.size.area() {
            let mut points = game.position().legal_points(game.to_move());
            if points.len() <= open {
                let is_fit = self.difficulty == Difficulty::Easy || !can_win_at_once(&game);
                return Some(game).filter(|_| is_fit);
            }
            points.shuffle(&mut self.rng);
            let sequels = points.iter().filter_map(|&point| {
                let mut next = game.clone();
                (next.play(point.into()).is_ok() && next.outcome().is_none()).then_some(next)
            });
            let may_be_sharp = points.len() <= open + SHARP_MOVES;
            let calm = sequels.clone().find(|next| may_be_sharp || is_calm(next));
            game = calm.or_else(|| sequels.clone().next())?;
        }
        None
    }
}

impl Exercise {
    /// `None` unless every move is valued.
    fn of(game: Game, outcome: Outcome, engine: &mut Engine) -> Option<Self> {
        let is_lost = outcome == Outcome::Win(game.to_move().opponent());
        let mut best = Vec::new();
        for (mv, value) in if is_lost { Vec::new() } else { engine.move_values(&game) } {
            best.extend((value? == outcome).then_some(mv));
        }
        Some(Self { game, outcome, best })
    }

    fn has_choice(&self) -> bool {
        (1..self.game.legal_moves().len()).contains(&self.best.len())
    }
}

fn is_calm(game: &Game) -> bool {
    let mut passed = game.clone();
    passed.set_to_move(game.to_move().opponent());
    !can_win_at_once(game) && !can_win_at_once(&passed)
}

fn can_win_at_once(game: &Game) -> bool {
    if game.rules().kind.has(Ability::Rows) || game.is_counted() {
        return game.position().solve_at_sight().is_some();
    }
    let (win, mut next) = (Some(Outcome::Win(game.to_move())), game.clone());
    game.legal_moves().into_iter().any(|mv| {
        let wins = next.play(mv).is_ok() && next.outcome() == win;
        next.undo();
        wins
    })
}

/// The stones, turned so that symmetric boards agree.
fn shape(game: &Game) -> Vec<(usize, Point)> {
    let turned = |symmetry: Symmetry| {
        let of =
            |color: Color| game.stones(color).map(move |at| (color.index(), symmetry.apply(at)));
        let mut stones: Vec<_> = Color::BOTH.into_iter().flat_map(of).collect();
        stones.sort_unstable();
        stones
    };
    Symmetry::all(game.rules().size).map(turned).min().unwrap_or_default()
}
