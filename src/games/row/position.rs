//! The rules of k in a row.

use crate::board::{BoardBits, Color, Move, Point, Size};
use crate::game::{Illegal, Outcome, Position};

/// The four ways that a row can run, in columns and rows.
pub const DIRECTIONS: [(isize, isize); 4] = [(1, 0), (0, 1), (1, 1), (-1, 1)];

/// A game in which `connect` or more stones in a row win, and a full board is a draw.
#[derive(Clone, Debug)]
pub struct RowPosition {
    size: Size,
    connect: usize,
    stones: [BoardBits; 2],
    to_move: Color,
    winner: Option<Color>,
    history: Vec<(Color, Move)>,
}

impl RowPosition {
    pub fn new(size: Size, connect: usize) -> Self {
        Self {
            size,
            connect,
            stones: [BoardBits::EMPTY; 2],
            to_move: Color::Black,
            winner: None,
            history: Vec::new(),
        }
    }

    /// How many stones in a row win.
    pub fn connect(&self) -> usize {
        self.connect
    }

    fn has_row(&self, stones: BoardBits) -> bool {
        DIRECTIONS.iter().any(|&(columns, rows)| {
            let step = (rows * self.size.stride() as isize + columns) as usize;
            let starts = (1..self.connect).fold(stones, |run, _| stones & (run >> step));
            !starts.is_empty()
        })
    }

    fn check_is_empty(&self, point: Point) -> Result<(), Illegal> {
        if !self.size.contains(point) {
            return Err(Illegal::OffBoard);
        }
        self.stone_at(point).map_or(Ok(()), |_| Err(Illegal::Occupied))
    }
}

impl Position for RowPosition {
    fn size(&self) -> Size {
        self.size
    }

    fn stone_at(&self, point: Point) -> Option<Color> {
        let bit = self.size.bit(point);
        Color::BOTH.into_iter().find(|color| self.stones[color.index()].contains(bit))
    }

    fn to_move(&self) -> Color {
        self.to_move
    }

    fn set_to_move(&mut self, color: Color) {
        self.to_move = color;
    }

    fn set_up(&mut self, stones: &[(Color, Point)]) -> Result<(), Illegal> {
        let mut next = self.clone();
        for &(color, point) in stones {
            next.check_is_empty(point)?;
            next.stones[color.index()].insert(self.size.bit(point));
        }
        next.winner = match next.stones.map(|stones| self.has_row(stones)) {
            [true, true] => return Err(Illegal::TwoWinners),
            [true, false] => Some(Color::Black),
            [false, true] => Some(Color::White),
            [false, false] => None,
        };
        *self = next;
        Ok(())
    }

    fn check(&self, _: Color, mv: Move) -> Result<(), Illegal> {
        match mv {
            Move::Pass => self.outcome().map(drop).ok_or(Illegal::Pass),
            Move::Place(point) => {
                self.check_is_empty(point)?;
                self.winner.map_or(Ok(()), |_| Err(Illegal::GameOver))
            }
        }
    }

    fn play(&mut self, color: Color, mv: Move) -> Result<(), Illegal> {
        self.check(color, mv)?;
        if let Move::Place(point) = mv {
            self.stones[color.index()].insert(self.size.bit(point));
            self.winner = self.has_row(self.stones[color.index()]).then_some(color);
        }
        self.history.push((color, mv));
        self.to_move = color.opponent();
        Ok(())
    }

    fn undo(&mut self) {
        let Some((color, mv)) = self.history.pop() else { return };
        if let Move::Place(point) = mv {
            self.stones[color.index()].remove(self.size.bit(point));
            self.winner = None;
        }
        self.to_move = color;
    }

    fn outcome(&self) -> Option<Outcome> {
        let is_full = (self.stones[0] | self.stones[1]).len() == self.size.area();
        self.winner.map(Outcome::Win).or(is_full.then_some(Outcome::Draw))
    }
}
