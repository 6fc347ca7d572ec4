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
}

impl fmt::Display for SgfGame<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.write_root(f)?;
        for (index, &(color, mv)) in self.moves.iter().enumerate() {
            let gap = if index % MOVES_TO_A_LINE == 0 { "\n" } else { "" };
            let point = mv.point().map(|point| self.letters(point)).unwrap_or_default();
            write!(f, "{gap};{}[{point}]", capital(color))?;
        }
        if self.moves.last().is_some_and(|&(color, _)| color == self.to_move) {
            write!(f, ";PL[{}]", capital(self.to_move))?;
        }
        f.write_str(")")
    }
}

impl SgfGame<'_> {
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
        Ok(())
    }

    fn letters(&self, point: Point) -> String {
        let from_top = self.rules.size.height() - 1 - point.row();
        [point.column(), from_top].map(|index| char::from(b'a' + index as u8)).iter().collect()
    }
}

fn capital(color: Color) -> char {
    color.letter().to_ascii_uppercase()
}
