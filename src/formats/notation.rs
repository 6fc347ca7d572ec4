//! The two ways to name a point.

use std::fmt;
use std::str::FromStr;

use crate::board::{Move, ParseError, Point};

/// How points are written. The two agree on the first eight columns only.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Notation {
    /// As GTP and Go players write: in upper case, and without column I. The ninth column is `J`.
    #[default]
    Gtp,
    /// As Gomoku and Renju players write: in lower case, and the ninth column is `i`.
    Club,
}

impl Notation {
    /// A move or a point as this notation writes it.
    pub fn name(self, mv: impl Into<Move>) -> String {
        match mv.into() {
            Move::Place(at) => format!("{}{}", self.column_letter(at.column()), at.row() + 1),
            Move::Pass => Move::Pass.to_string(),
        }
    }

    /// The moves, separated by spaces.
    pub(crate) fn list(self, moves: &[Move]) -> String {
        moves.iter().map(|&mv| self.name(mv)).collect::<Vec<_>>().join(" ")
    }

    pub(crate) fn column_letter(self, column: usize) -> char {
        match self {
            Self::Gtp => Point::new(column, 0).column_letter(),
            Self::Club => char::from(b'a' + column as u8),
        }
    }

    /// Reads one move, in either letter case.
    ///
    /// # Errors
    /// If the text is neither `pass` nor a point of the largest board.
    pub fn parse_move(self, text: &str) -> Result<Move, ParseError> {
        if self == Self::Gtp || text.eq_ignore_ascii_case("pass") {
            return text.parse();
        }
        let parse = || {
            let (letter, digits) = text.split_at_checked(1)?;
            let column = letter.as_bytes()[0].to_ascii_lowercase().checked_sub(b'a')?;
            let row = digits.parse::<usize>().ok().filter(|_| !digits.starts_with('+'))?;
            Point::at(column.into(), row.checked_sub(1)?)
        };
        parse().map(Move::Place).ok_or_else(|| ParseError::new(text, "a point from a1 to y25"))
    }
}

impl fmt::Display for Notation {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(match self {
            Self::Gtp => "gtp",
            Self::Club => "club",
        })
    }
}

impl FromStr for Notation {
    type Err = ParseError;

    fn from_str(text: &str) -> Result<Self, ParseError> {
        ParseError::one_of(&[Self::Gtp, Self::Club], text, "gtp or club")
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::board::Size;

    #[test]
    fn every_point_reads_back_in_both_notations() {
        for notation in [Notation::Gtp, Notation::Club] {
            for point in Size::square(25).points() {
                let name = notation.name(point);
                assert_eq!(notation.parse_move(&name), Ok(point.into()));
                assert_eq!(notation.parse_move(&name.to_uppercase()), Ok(point.into()));
            }
        }
        assert_eq!(Notation::Club.name("J9".parse::<Move>().unwrap()), "i9");
        for text in ["", "z1", "a0", "a26", "a+1", "é1", "11"] {
            assert!(Notation::Club.parse_move(text).is_err(), "{text}");
        }
    }
}
