//! A lemma: a position with the opponent to move, and the prover's answer to each move.

use std::fmt::Write;

use super::{Grid, Stones};
use crate::board::{Bits, Move};

/// A lemma as its line states it.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct LemmaText<const W: usize> {
    pub stones: Stones<W>,
    /// K in a row: sets of two points, each the prover's answer to the other.
    pub pairs: Vec<Bits<W>>,
    /// K in a row: the lemma makes no use of the arguments that hold only in freestyle.
    pub is_strict: bool,
    /// K in a row: stones of the opponent's that count as the ends of overlines even so.
    pub anchors: Bits<W>,
    /// Go: the prover has just passed.
    pub has_passed: bool,
    /// Go: the prover's uncapturable stones are enough.
    pub is_safe: bool,
    pub answers: Vec<Answer>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Answer {
    /// The opponent's move.
    pub to: Move,
    pub reply: Reply,
}

/// The prover's move, if there is one, and why it is enough.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Reply {
    pub mv: Option<Move>,
    pub next: Next,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Next {
    /// An earlier lemma applies, once the position is mapped by the symmetry. A file counts
    /// backwards from the present line, so that it cannot name a later one.
    Lemma { index: usize, symmetry: usize },
    /// The game is over.
    End,
    /// Go: the ko rule bars the opponent's move.
    Ko,
    /// Go: play has come round to a lemma that led here.
    Cycle,
}

impl<const W: usize> LemmaText<W> {
    /// Reads the line that follows `earlier` lemmas.
    pub fn parse(line: &str, grid: &Grid, earlier: usize) -> Result<Self, String> {
        let mut words = line.split(' ');
        let stones = grid.parse_stones(words.next().unwrap_or_default())?;
        let mut lemma = Self { stones, ..Self::default() };
        for word in words {
            if let Some((to, reply)) = word.split_once(':') {
                let (to, reply) = (grid.parse_move(to)?, Reply::parse(reply, grid, earlier)?);
                lemma.answers.push(Answer { to, reply });
            } else if let Some((a, b)) = word.split_once('+') {
                let points = [grid.parse_point(a)?, grid.parse_point(b)?].into_iter();
                lemma.pairs.push(points.map(|point| grid.cell(point)).collect());
            } else if let Some(anchor) = word.strip_suffix('!') {
                lemma.anchors.insert(grid.cell(grid.parse_point(anchor)?));
            } else {
                match word {
                    "strict" => lemma.is_strict = true,
                    "passed" => lemma.has_passed = true,
                    "safe" => lemma.is_safe = true,
                    _ => return Err("expected an answer, a pair or a known word".into()),
                }
            }
        }
        Ok(lemma)
    }

    pub fn line(&self, grid: &Grid, earlier: usize) -> String {
        let mut line = grid.text_of(self.stones);
        let words =
            [(self.is_strict, " strict"), (self.has_passed, " passed"), (self.is_safe, " safe")];
        line.extend(words.into_iter().filter(|word| word.0).map(|word| word.1));
        // Writing to a string cannot fail.
        for cell in self.anchors {
            let _ = write!(line, " {}!", grid.point(cell));
        }
        for (cell, mark) in self.pairs.iter().copied().flatten().zip([' ', '+'].iter().cycle()) {
            let _ = write!(line, "{mark}{}", grid.point(cell));
        }
        for Answer { to, reply } in &self.answers {
            let _ = write!(line, " {to}:{}", reply.text(earlier));
        }
        line
    }
}

impl Reply {
    /// The game is over before the prover can move.
    pub const OVER: Self = Self { mv: None, next: Next::End };

    pub fn parse(text: &str, grid: &Grid, earlier: usize) -> Result<Self, String> {
        let (mv, next) = text.split_once(':').ok_or("expected a move, a colon and a reason")?;
        let mv = if mv == "-" { None } else { Some(grid.parse_move(mv)?) };
        let lemma = || {
            let (back, symmetry) = next.split_once('@').unwrap_or((next, "0"));
            let index = lemma_named(back, earlier)?;
            let symmetry = symmetry.parse().ok().filter(|s| grid.symmetries().contains(s))?;
            Some(Next::Lemma { index, symmetry })
        };
        let next = match next {
            "end" => Next::End,
            "ko" => Next::Ko,
            "cycle" => Next::Cycle,
            _ => lemma().ok_or("a reference names no earlier lemma, or no symmetry")?,
        };
        Ok(Self { mv, next })
    }

    pub fn text(self, earlier: usize) -> String {
        let mv = self.mv.map_or("-".into(), |mv| mv.to_string());
        match self.next {
            Next::Lemma { index, symmetry: 0 } => format!("{mv}:{}", earlier - index),
            Next::Lemma { index, symmetry } => format!("{mv}:{}@{symmetry}", earlier - index),
            Next::End => mv + ":end",
            Next::Ko => mv + ":ko",
            Next::Cycle => mv + ":cycle",
        }
    }
}

/// The index of the lemma that a word names, by counting back from a line that follows `earlier` ones.
pub fn lemma_named(word: &str, earlier: usize) -> Option<usize> {
    earlier.checked_sub(word.parse().ok()?).filter(|&at| at < earlier)
}
