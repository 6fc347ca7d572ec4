//! Writing SGF.

use std::fmt;

use crate::board::{Color, Move, Point};
use crate::games::{GameKind, Rules};

const MOVES_TO_A_LINE: usize = 12;

/// A game that prints as SGF.
pub struct SgfGame<'a> {
    pub rules: Rules,
    pub set_up: &'a [(Color, Point)],
    pub moves: &'a [(Color, Move)],
    pub to_move: Color,
    /// Such as `B+`. Go has none, since its result depends on which stones are agreed to be dead.
    pub result: Option<&'a str>,
    /// On the whole game. It may be empty.
    pub comment: &'a str,
    /// For the first so many moves.
    pub notes: &'a [Note],
}

/// What is said of one move. Any part may be empty.
#[derive(Clone, Debug, Default)]
pub struct Note {
    pub comment: String,
    pub is_mistake: bool,
    /// Other moves from the position before this one, in which the colours alternate.
    pub variation: Vec<Move>,
    pub variation_comment: String,
}

impl fmt::Display for SgfGame<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.write_root(f)?;
        let (no_note, mut forks) = (Note::default(), Vec::new());
        for (index, &(color, mv)) in self.moves.iter().enumerate() {
            let note = self.notes.get(index).unwrap_or(&no_note);
            if index % MOVES_TO_A_LINE == 0 || !note.comment.is_empty() {
                f.write_str("\n")?;
            }
            if !note.variation.is_empty() {
                f.write_str("(")?;
                forks.push((color, note));
            }
            self.write_move(f, color, mv)?;
            if note.is_mistake {
                f.write_str("BM[1]")?;
            }
            write_comment(f, &note.comment)?;
        }
        if self.moves.last().is_some_and(|&(color, _)| color == self.to_move) {
            write!(f, ";PL[{}]", capital(self.to_move))?;
        }
        // The game itself is the first branch of every fork, so the variations follow its end.
        for (color, note) in forks.into_iter().rev() {
            f.write_str(")\n(")?;
            for (index, &mv) in note.variation.iter().enumerate() {
                self.write_move(f, [color, color.opponent()][index % 2], mv)?;
                write_comment(f, if index == 0 { &note.variation_comment } else { "" })?;
            }
            f.write_str(")")?;
        }
        f.write_str(")")
    }
}

impl SgfGame<'_> {
    fn write_move(&self, f: &mut fmt::Formatter<'_>, color: Color, mv: Move) -> fmt::Result {
        let point = mv.point().map(|point| self.letters(point)).unwrap_or_default();
        write!(f, ";{}[{point}]", capital(color))
    }

    fn write_root(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Rules { kind, size, komi, .. } = self.rules;
        // GoGui refuses any `GM` but Go's, whatever game it is refereeing.
        let version = env!("CARGO_PKG_VERSION");
        write!(f, "(;FF[4]GM[1]CA[UTF-8]AP[stoneproof:{version}]GN[{}]", kind.title())?;
        match (size.width(), size.height()) {
            (width, height) if width == height => write!(f, "SZ[{width}]")?,
            (width, height) => write!(f, "SZ[{width}:{height}]")?,
        }
        if kind == GameKind::Go {
            write!(f, "KM[{komi}]")?;
        }
        if let Some(result) = self.result {
            write!(f, "RE[{result}]")?;
        }
        for color in Color::BOTH {
            let stones = self.set_up.iter().filter(|&&(owner, _)| owner == color);
            let points: Vec<_> = stones.map(|&(_, point)| self.letters(point)).collect();
            if !points.is_empty() {
                write!(f, "\nA{}[{}]", capital(color), points.join("]["))?;
            }
        }
        let first = self.moves.first().map_or(self.to_move, |&(color, _)| color);
        if first == Color::White || !self.set_up.is_empty() {
            write!(f, "PL[{}]", capital(first))?;
        }
        write_comment(f, self.comment)
    }

    fn letters(&self, point: Point) -> String {
        let from_top = self.rules.size.height() - 1 - point.row();
        [point.column(), from_top].map(|index| char::from(b'a' + index as u8)).iter().collect()
    }
}

fn write_comment(f: &mut fmt::Formatter<'_>, comment: &str) -> fmt::Result {
    if comment.is_empty() {
        return Ok(());
    }
    write!(f, "C[{}]", comment.replace('\\', r"\\").replace(']', r"\]"))
}

fn capital(color: Color) -> char {
    color.letter().to_ascii_uppercase()
}
