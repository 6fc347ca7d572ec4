//! A solution as a person reads it: each real defence with its answer, and one answer for the rest.
//! Nothing here knows a game, or what it means to win.

use super::coach::after;
use crate::board::{Color, Move};
use crate::play::Game;

/// How one side gets its way. Every answer in it is proved.
#[derive(Clone, Debug)]
pub struct SolutionTree {
    pub winner: Color,
    /// The winner's first move, if the winner is to move.
    pub first: Option<Move>,
    pub sequel: Sequel,
}

/// What follows a move of the winner's.
#[derive(Clone, Debug)]
pub enum Sequel {
    /// The matter is decided.
    End,
    Turn(Box<Turn>),
    /// The tree stops here, with one way in which play may go on. That may be empty, or stop short.
    Cut {
        line: Vec<Move>,
        is_finished: bool,
    },
}

/// The loser's choices.
#[derive(Clone, Debug, Default)]
pub struct Turn {
    /// The longest first.
    pub defences: Vec<Defence>,
    /// One of the moves that are not listed. Its answer meets them all.
    pub other: Option<Defence>,
    /// Moves that lose too, but whose answers were not found in time.
    pub unanswered: Vec<Move>,
}

#[derive(Clone, Debug)]
pub struct Defence {
    pub mv: Move,
    /// `None` if the defence itself decides the matter.
    pub answer: Option<Move>,
    /// The most plies from the defence to the end, both counted, where that is proved.
    pub bound: Option<usize>,
    pub sequel: Sequel,
}

impl SolutionTree {
    /// The winner's moves against the longest defence that was found.
    pub fn main_line(&self) -> Vec<Move> {
        self.first.into_iter().chain(self.sequel.line()).collect()
    }

    /// Whether the main line reaches the end.
    pub fn is_finished(&self) -> bool {
        self.sequel.is_finished()
    }

    /// Whether it is proved that no defence lasts longer than the main line.
    pub fn is_longest(&self) -> bool {
        self.is_finished() && self.sequel.bound() == Some(self.sequel.line().len())
    }

    /// [`Defence::plies`] for a defence at the loser's next turn, counted as the main line is.
    pub fn plies_of(&self, defence: &Defence) -> Option<usize> {
        Some(usize::from(self.first.is_some()) + defence.plies()?)
    }

    /// The loser's next turn.
    pub fn turn(&self) -> Option<&Turn> {
        if let Sequel::Turn(turn) = &self.sequel { Some(turn) } else { None }
    }
}

impl Sequel {
    pub(super) const UNEXPLORED: Self = Self::Cut { line: Vec::new(), is_finished: false };

    /// The longest line that was found.
    pub fn line(&self) -> Vec<Move> {
        match self {
            Self::End => Vec::new(),
            Self::Turn(turn) => turn.longest().line(),
            Self::Cut { line, .. } => line.clone(),
        }
    }

    /// Whether that line reaches the end.
    pub fn is_finished(&self) -> bool {
        match self {
            Self::End => true,
            Self::Turn(turn) => turn.longest().sequel.is_finished(),
            Self::Cut { is_finished, .. } => *is_finished,
        }
    }

    /// The length of the longest line, and whether it reaches the end.
    fn measure(&self) -> (usize, bool) {
        match self {
            Self::End => (0, true),
            Self::Turn(turn) => {
                let (is_finished, plies) =
                    turn.branches().map(Defence::rank).max().unwrap_or_default();
                (plies, is_finished)
            }
            Self::Cut { line, is_finished } => (line.len(), *is_finished),
        }
    }

    fn bound(&self) -> Option<usize> {
        match self {
            Self::End => Some(0),
            Self::Turn(turn) if turn.unanswered.is_empty() => {
                // What is proved of one unlisted move says nothing of the others.
                let other = turn.other.as_ref().map_or(Some(0), |other| other.bound)?;
                turn.defences.iter().try_fold(other, |most, it| Some(most.max(it.most_plies()?)))
            }
            _ => None,
        }
    }
}

impl Turn {
    pub fn branches(&self) -> impl DoubleEndedIterator<Item = &Defence> {
        self.defences.iter().chain(&self.other)
    }

    /// The defence that lasts longest, as far as is known. The first wins a tie.
    pub fn longest(&self) -> &Defence {
        self.branches().rev().max_by_key(|defence| defence.rank()).expect("a turn has a branch")
    }
}

impl Defence {
    pub fn new(mv: Move, answer: Option<Move>, bound: Option<usize>) -> Self {
        Self { mv, answer, bound, sequel: Sequel::UNEXPLORED }
    }

    /// The defence, its answer, and the longest line that was found after them.
    pub fn line(&self) -> Vec<Move> {
        [self.mv].into_iter().chain(self.answer).chain(self.sequel.line()).collect()
    }

    /// The most plies that this very move can last, where that is proved.
    pub fn most_plies(&self) -> Option<usize> {
        self.bound.or_else(|| Some(1 + usize::from(self.answer.is_some()) + self.sequel.bound()?))
    }

    /// How long it lasts at most, or else in the line that was found, if that reaches the end.
    pub fn plies(&self) -> Option<usize> {
        self.most_plies().or_else(|| self.sequel.is_finished().then(|| self.line().len()))
    }

    /// Orders by length. Among lines without a bound, one that reaches the end comes first.
    pub(super) fn rank(&self) -> (bool, usize) {
        let (plies, is_finished) = self.sequel.measure();
        let found = 1 + usize::from(self.answer.is_some()) + plies;
        (self.bound.is_some() || is_finished, self.bound.unwrap_or(found))
    }

    pub(super) fn after(&self, game: &Game) -> Game {
        after(game, [self.mv].into_iter().chain(self.answer)).expect("a coach's moves are legal")
    }
}
