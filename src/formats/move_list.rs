//! Lists of moves as people write them: `D4, C3`, `h8i9j8` or `1. h8 2. i9`.

use std::iter;

use super::record::{Line, MAX_ACTIONS};
use super::{Action, Fault, Notation, Record};
use crate::board::{Color, Move, ParseError, Size};

/// What to tell someone whose list [`Notation::could_be_club`].
pub const CLUB_HINT: &str = "the moves are read as GTP vertices, where column J follows H; \
    if you count a column i, use --notation club";

impl Notation {
    /// The notation of a list of moves: club if they are run together or use column i.
    ///
    /// ```
    /// use stoneproof::Notation;
    ///
    /// let moves = Notation::of("h8i9").parse_moves("h8i9")?;
    /// assert_eq!((moves[1].to_string(), Notation::Club.name(moves[1])), ("J9".into(), "i9".into()));
    /// # Ok::<(), stoneproof::ParseError>(())
    /// ```
    pub fn of(text: &str) -> Self {
        let is_club = |word| {
            let mut points = pieces(word).filter(|piece| is_point(piece));
            points.next().is_some_and(|first| first.starts_with(['i', 'I']))
                || points.next().is_some()
        };
        if words(text).any(is_club) { Self::Club } else { Self::Gtp }
    }

    /// Whether a list that [`Self::of`] takes for GTP may have been meant in club notation, as other
    /// points: it has a move in lower case past column i.
    pub fn could_be_club(text: &str) -> bool {
        let is_past_i = |piece: &str| is_point(piece) && matches!(piece.as_bytes()[0], b'j'..=b'y');
        words(text).flat_map(pieces).any(is_past_i)
    }

    /// Reads a list of moves. They may be numbered, run together, or separated by spaces, commas,
    /// dashes, or a spreadsheet's semicolons and quotes.
    ///
    /// # Errors
    /// If a word is no move, or there are more than 10,000.
    pub fn parse_moves(self, text: &str) -> Result<Vec<Move>, ParseError> {
        let mut moves = Vec::new();
        self.read_moves(text, &mut moves).map(|()| moves)
    }

    fn read_moves(self, text: &str, moves: &mut Vec<Move>) -> Result<(), ParseError> {
        for word in words(text) {
            for piece in pieces(word) {
                // Some count each move, and some each pair. Any other number is a mistake.
                let next = [moves.len() + 1, moves.len() / 2 + 1];
                if move_number(piece).is_some_and(|number| next.contains(&number)) {
                    continue;
                } else if moves.len() == MAX_ACTIONS {
                    return Err(ParseError::new(word, "within the limit of 10,000 moves"));
                }
                moves.push(self.parse_move(piece).map_err(|error| error.about(word))?);
            }
        }
        Ok(())
    }
}

/// A line without its `#` comment.
pub fn uncommented(line: &str) -> &str {
    line.split('#').next().unwrap_or_default()
}

/// Whether a file's first line, comments aside, begins with a move.
pub fn is_start(line: &str) -> bool {
    let first = words(line).flat_map(pieces).find(|piece| move_number(piece) != Some(1));
    // A board file may begin `1x5`.
    first.is_some_and(|piece| is_point(piece) || piece.eq_ignore_ascii_case("pass"))
        && line.parse::<Size>().is_err()
}

/// Reads a file that is one list, Black first. Without a `notation`, the moves tell it.
pub fn parse<'a>(
    lines: impl Iterator<Item = Line<'a>> + Clone,
    notation: Option<Notation>,
) -> Result<Record, Fault> {
    let lines = lines.map(|(line, text)| (line, uncommented(text)));
    let mut notations = lines.clone().map(|(_, text)| Notation::of(text));
    let told = notation.or_else(|| notations.find(|&notation| notation == Notation::Club));
    let mut record = Record { notation: told, ..Record::default() };
    record.could_be_club =
        told.is_none() && lines.clone().any(|(_, text)| Notation::could_be_club(text));
    let mut moves = Vec::new();
    for (line, text) in lines {
        let earlier = moves.len();
        let read = told.unwrap_or_default().read_moves(text, &mut moves);
        read.map_err(|error| Fault::new(line, error))?;
        for (index, &mv) in moves.iter().enumerate().skip(earlier) {
            record.push(line, Action::Play(Color::BOTH[index % 2], mv))?;
        }
    }
    Ok(record)
}

fn words(text: &str) -> impl Iterator<Item = &str> {
    let is_gap = |c: char| c.is_whitespace() || matches!(c, ',' | ';' | '"' | '-' | '，' | '、');
    text.split(is_gap).filter(|word| !word.is_empty())
}

/// The moves and move numbers of a word: `1.h8i9` has three.
fn pieces(mut word: &str) -> impl Iterator<Item = &str> {
    iter::from_fn(move || {
        let is_end = |pair: &[u8]| !pair[0].is_ascii_alphabetic() && pair[1].is_ascii_alphabetic();
        let length = match word.get(..4) {
            Some(start) if start.eq_ignore_ascii_case("pass") => 4,
            _ => word.as_bytes().windows(2).position(is_end).map_or(word.len(), |last| last + 1),
        };
        let piece;
        (piece, word) = word.split_at(length);
        (!piece.is_empty()).then_some(piece)
    })
}

fn is_point(piece: &str) -> bool {
    matches!(piece.as_bytes(), [letter, digits @ ..] if letter.is_ascii_alphabetic()
        && !digits.is_empty() && digits.iter().all(u8::is_ascii_digit))
}

fn move_number(piece: &str) -> Option<usize> {
    piece.trim_end_matches(['.', ')', ':']).parse().ok()
}

#[cfg(test)]
mod tests {
    use super::*;

    /// The moves as GTP vertices.
    fn read(text: &str) -> Result<String, ParseError> {
        Ok(Notation::Gtp.list(&Notation::of(text).parse_moves(text)?))
    }

    #[test]
    fn a_list_is_read_however_it_is_written() {
        let lists = ["h8i9j10", "H8I9J10", "h8 i9, j10", "1.h8 2.i9 3.j10", "1. h8 i9 2. j10"];
        for text in
            lists.into_iter().chain(["h8-i9-j10", "\"H8\";\"J9\";K10", "1) h8 2) j9 3) k10"])
        {
            assert_eq!(read(text).as_deref(), Ok("H8 J9 K10"), "{text}");
        }
        assert_eq!(read("h8j9passk1").as_deref(), Ok("H8 K9 pass L1"));
    }

    #[test]
    fn a_fault_names_its_whole_word() {
        for (text, word) in
            [("h8 game1.sgf", "game1.sgf"), ("D4 7", "7"), ("h8iz9", "h8iz9"), ("éa1", "éa1")]
        {
            assert!(read(text).unwrap_err().to_string().starts_with(&format!("{word:?} is not")));
        }
        assert!(read(&"pass ".repeat(10_001)).unwrap_err().to_string().contains("10,000"));
    }

    #[test]
    fn only_lower_case_past_column_i_is_in_doubt() {
        let could_be_club = Notation::could_be_club;
        assert!(could_be_club("g8 j8") && !could_be_club("G8 J8") && !could_be_club("g8 h8 pass"));
    }
}
