//! The three games on a plain array, sharing no code with the bitboards.

use crate::board::{Color, Move, Point, Size};
use crate::game::{Illegal, Outcome};
use crate::games::go::{KoRule, Variant};

type Cells = Vec<Option<Color>>;

#[derive(Clone)]
pub struct Naive {
    variant: Variant,
    ko_rule: KoRule,
    size: Size,
    cells: Cells,
    to_move: Color,
    /// Each earlier board, with who moved from it.
    earlier: Vec<(Cells, Color)>,
    passes: usize,
    pub captures: [usize; 2],
}

impl Naive {
    pub fn new(variant: Variant, ko_rule: KoRule, size: Size) -> Self {
        let (cells, to_move) = (vec![None; size.area()], Color::Black);
        Self {
            variant,
            ko_rule,
            size,
            cells,
            to_move,
            earlier: vec![],
            passes: 0,
            captures: [0; 2],
        }
    }

    pub fn at(&self, point: Point) -> Option<Color> {
        self.cells[point.row() * self.size.width() + point.column()]
    }

    fn set(&mut self, point: Point, cell: Option<Color>) {
        self.cells[point.row() * self.size.width() + point.column()] = cell;
    }

    fn neighbours(&self, point: Point) -> impl Iterator<Item = Point> + use<> {
        let (size, steps) = (self.size, [(1, 0), (-1, 0), (0, 1), (0, -1)]);
        steps.into_iter().filter_map(move |(columns, rows)| size.offset(point, columns, rows))
    }

    /// The connected points like `start`, and what stands around them.
    fn block(&self, start: Point) -> (Vec<Point>, Vec<Option<Color>>) {
        let (mut block, mut border, mut done) = (vec![start], vec![], 0);
        while let Some(&point) = block.get(done) {
            for next in self.neighbours(point) {
                if self.at(next) != self.at(start) {
                    border.push(self.at(next));
                } else if !block.contains(&next) {
                    block.push(next);
                }
            }
            done += 1;
        }
        (block, border)
    }

    pub fn area(&self, color: Color) -> usize {
        let owns = |&point: &Point| match self.at(point) {
            Some(stone) => stone == color,
            None => {
                let (_, border) = self.block(point);
                !border.is_empty() && border.iter().all(|&cell| cell == Some(color))
            }
        };
        self.size.points().filter(owns).count()
    }

    fn place(&mut self, point: Point) -> Result<(), Illegal> {
        let color = self.to_move;
        if self.at(point).is_some() {
            return Err(Illegal::Occupied);
        }
        self.set(point, Some(color));
        for next in self.neighbours(point) {
            if self.at(next) == Some(color.opponent())
                && let (chain, border) = self.block(next)
                && !border.contains(&None)
            {
                if self.variant == Variant::NoGo {
                    return Err(Illegal::Capture);
                }
                self.captures[color.index()] += chain.len();
                chain.into_iter().for_each(|stone| self.set(stone, None));
            }
        }
        if self.block(point).1.contains(&None) { Ok(()) } else { Err(Illegal::Suicide) }
    }

    /// The game after a move by the side to move, in a game that is not over.
    pub fn after(&self, mv: Move) -> Result<Self, Illegal> {
        let mut next = self.clone();
        match mv {
            Move::Pass if self.variant == Variant::Go => next.passes += 1,
            Move::Pass => return Err(Illegal::Pass),
            Move::Place(point) => {
                next.place(point)?;
                next.passes = 0;
                for (age, (cells, mover)) in self.earlier.iter().rev().enumerate() {
                    match self.ko_rule {
                        _ if *cells != next.cells => {}
                        _ if age == 0 => return Err(Illegal::Ko),
                        KoRule::Simple => {}
                        KoRule::Situational if *mover == self.to_move => {}
                        _ => return Err(Illegal::Superko),
                    }
                }
            }
        }
        next.earlier.push((self.cells.clone(), self.to_move));
        next.to_move = self.to_move.opponent();
        Ok(next)
    }

    /// The result, with no komi.
    pub fn outcome(&self) -> Option<Outcome> {
        if self.variant == Variant::Go {
            return (self.passes >= 2).then(|| match Color::BOTH.map(|color| self.area(color)) {
                [black, white] if black > white => Outcome::Win(Color::Black),
                [black, white] if black < white => Outcome::Win(Color::White),
                _ => Outcome::Draw,
            });
        }
        let is_stuck = self.size.points().all(|point| self.after(point.into()).is_err());
        (is_stuck || self.captures != [0; 2]).then_some(Outcome::Win(self.to_move.opponent()))
    }
}
