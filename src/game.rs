//! What the rules of any game offer: moves, refusals and an outcome.

use std::fmt;

use crate::board::{Color, Move, Point, Size};

/// How a game ends. Written `b`, `w` or `draw`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Outcome {
    /// This player wins.
    Win(Color),
    /// Neither player wins.
    Draw,
}

impl fmt::Display for Outcome {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Win(winner) => winner.letter().fmt(f),
            Self::Draw => f.pad("draw"),
        }
    }
}

/// Why the rules refuse a move or a set-up.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum Illegal {
    /// The point is not on this board.
    #[error("the point is outside the board")]
    OffBoard,
    /// A stone is already there.
    #[error("the point is not empty")]
    Occupied,
    /// Only a pass is accepted once the game is decided.
    #[error("the game is over")]
    GameOver,
    /// The game has no passing.
    #[error("this game has no passing")]
    Pass,
    /// The set-up shows both players as having won.
    #[error("both players would have won")]
    TwoWinners,
    /// The stone's own chain would have no liberty.
    #[error("suicide is not allowed")]
    Suicide,
    /// NoGo allows no capture.
    #[error("capturing is not allowed")]
    Capture,
    /// The stone would retake a ko at once.
    #[error("the ko may not be retaken yet")]
    Ko,
    /// The stone would repeat an earlier position.
    #[error("an earlier position would repeat")]
    Superko,
    /// Renju forbids Black an overline, a double four and a double three.
    #[error("the point is forbidden to Black")]
    Forbidden,
}

/// A position that referees itself. Either colour may move at any time, as GTP allows.
///
/// A call that fails changes nothing. A finished game takes a pass, which keeps its outcome, since
/// controllers go on asking both players for moves.
pub trait Position: Send + Sync {
    fn size(&self) -> Size;

    /// The stone on a point of the board.
    fn stone_at(&self, point: Point) -> Option<Color>;

    fn to_move(&self) -> Color;

    fn set_to_move(&mut self, color: Color);

    /// Puts stones on an empty board, without captures and without history.
    fn set_up(&mut self, stones: &[(Color, Point)]) -> Result<(), Illegal>;

    /// Whether [`Self::play`] would accept the move.
    fn check(&self, color: Color, mv: Move) -> Result<(), Illegal>;

    /// Makes the move, and gives the turn to the other colour.
    fn play(&mut self, color: Color, mv: Move) -> Result<(), Illegal>;

    /// Takes back the last move, if there is one, and gives the turn to whoever made it.
    fn undo(&mut self);

    /// The result, once the game is over.
    fn outcome(&self) -> Option<Outcome>;

    /// Where `color` may put a stone, by column and then by row.
    fn legal_points(&self, color: Color) -> Vec<Point> {
        let is_legal = |&point: &Point| self.check(color, point.into()).is_ok();
        self.size().points().filter(is_legal).collect()
    }
}
