//! Results in words.

use std::fmt;

use super::Notation;
use crate::board::Color;
use crate::game::Outcome;
use crate::games::Margin;
use crate::search::{MoveValue, Solution, Worth};

/// What a move is worth to its player. Written `win`, `draw`, `loss` or `unknown`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Value {
    Win,
    Draw,
    Loss,
    Unknown,
}

impl Value {
    pub const ALL: [Self; 4] = [Self::Win, Self::Draw, Self::Loss, Self::Unknown];

    pub fn of(outcome: Option<Outcome>, mover: Color) -> Self {
        match outcome {
            Some(Outcome::Win(winner)) if winner == mover => Self::Win,
            Some(Outcome::Win(_)) => Self::Loss,
            Some(Outcome::Draw) => Self::Draw,
            None => Self::Unknown,
        }
    }

    pub fn letter(self) -> char {
        ['W', 'D', 'L', '?'][self as usize]
    }

    /// Green, blue and orange differ in lightness too, for readers who confuse hues.
    pub fn rgb(self) -> &'static str {
        ["#5fd38d", "#a9ccff", "#f0793d", "#d0d0d0"][self as usize]
    }
}

impl fmt::Display for Value {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(["win", "draw", "loss", "unknown"][*self as usize])
    }
}

/// Pairs such as `A1 win`, sorted as strings.
pub fn value_list(values: &[MoveValue], mover: Color, notation: Notation) -> String {
    let pair =
        |&(mv, outcome): &MoveValue| format!("{} {}", notation.name(mv), Value::of(outcome, mover));
    let mut pairs: Vec<_> = values.iter().map(pair).collect();
    pairs.sort_unstable();
    pairs.join(" ")
}

/// `proved win`, or for an estimate `about 57%`.
pub fn worth_words(worth: Worth, mover: Color) -> String {
    match worth {
        Worth::Proved(outcome) => format!("proved {}", Value::of(Some(outcome), mover)),
        Worth::Estimated(_) => format!("about {:.0}%", 100.0 * worth.win_rate(mover)),
    }
}

pub fn player_name(color: Color) -> &'static str {
    ["Black", "White"][color.index()]
}

/// `Black wins`, `White wins` or `a draw`.
pub fn outcome_words(outcome: Outcome) -> String {
    match outcome {
        Outcome::Win(winner) => format!("{} wins", player_name(winner)),
        Outcome::Draw => "a draw".into(),
    }
}

/// One sentence on a position in which `mover` is to move.
pub fn verdict_words(
    solution: &Solution,
    mover: Color,
    is_over: bool,
    notation: Notation,
) -> String {
    let (name, other) = (player_name(mover), player_name(mover.opponent()));
    match (solution.outcome(), solution.best_move().map(|mv| notation.name(mv))) {
        (Some(outcome), _) if is_over => format!("The game is over: {}.", outcome_words(outcome)),
        (Some(Outcome::Draw), Some(mv)) => format!("{name} to move draws with {mv}."),
        (Some(_), Some(mv)) => format!("{name} to move wins with {mv}."),
        (Some(_), None) => format!("{other} wins, whatever {name} plays."),
        (None, _) => format!("{name} to move: the result is not proved."),
    }
}

/// `B+1.5` if it is exact, and otherwise `W+0.5 to B+1.5`.
pub fn margin_words(Margin { lower, upper, .. }: Margin) -> String {
    if lower == upper { lower.to_string() } else { format!("{lower} to {upper}") }
}

/// `A` to `Z`, then `AA` and so on. The lines of a board show through a label, and would hide an I.
pub fn pair_name(index: usize) -> String {
    const LETTERS: &str = "ABCDEFGHJKLMNOPQRSTUVWXYZ";
    let (round, letter) = (index / LETTERS.len(), index % LETTERS.len());
    LETTERS[letter..=letter].repeat(round + 1)
}
