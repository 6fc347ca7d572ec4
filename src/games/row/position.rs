//! The rules of k in a row.

use std::fmt;

use super::shapes::{LineBoard, Shape};
use crate::board::{BoardBits, Color, Move, Point, Size};
use crate::game::{Illegal, Outcome, Position};

/// Which rows win, and which moves are allowed.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum RowRule {
    /// A longer row wins too.
    Freestyle,
    /// Only a row of exactly the right length wins.
    Standard,
    /// Black may not make an overline, two fours or two threes. White's overline wins.
    Renju,
}

impl RowRule {
    /// Whether some empty points may be forbidden to this colour.
    #[inline(always)]
    pub(crate) fn restricts(self, color: Color) -> bool {
        self == Self::Renju && color == Color::Black
    }
}

/// A game in which `connect` stones in a row win. It is a draw when the side to move has nowhere
/// to play.
#[derive(Clone)]
pub struct RowPosition {
    size: Size,
    connect: usize,
    rule: RowRule,
    stones: [BoardBits; 2],
    lines: LineBoard,
    to_move: Color,
    winner: Option<Color>,
    history: Vec<(Color, Move)>,
}

impl RowPosition {
    /// An empty board under freestyle rules.
    #[cfg(test)]
    pub fn new(size: Size, connect: usize) -> Self {
        Self::with_rule(size, connect, RowRule::Freestyle)
    }

    /// An empty board. `connect` is from 3 to 8, and is 5 for Renju.
    pub fn with_rule(size: Size, connect: usize, rule: RowRule) -> Self {
        assert!((3..=8).contains(&connect) && (rule != RowRule::Renju || connect == 5));
        Self {
            size,
            connect,
            rule,
            stones: [BoardBits::EMPTY; 2],
            lines: LineBoard::new(size, connect, rule),
            to_move: Color::Black,
            winner: None,
            history: Vec::new(),
        }
    }

    /// How many stones in a row win.
    pub fn connect(&self) -> usize {
        self.connect
    }

    pub fn rule(&self) -> RowRule {
        self.rule
    }

    /// The empty points that Renju forbids to Black, by column and then by row.
    pub fn forbidden_points(&self) -> Vec<Point> {
        self.empty_points().filter(|&point| self.is_forbidden(Color::Black, point)).collect()
    }

    /// The stones of the row that has won the game, and of any other that the last move made.
    pub fn winning_stones(&self) -> Vec<Point> {
        let Some(winner) = self.winner else { return Vec::new() };
        let stones = self.size.points().filter(|&point| self.stone_at(point) == Some(winner));
        stones.filter(|&point| self.is_in_five(winner, point)).collect()
    }

    /// A point on which `color` would make a winning row.
    pub(super) fn five_for(&self, color: Color) -> Option<Point> {
        let fives = self.empty_points().filter(|&point| self.is_in_five(color, point));
        fives.min_by_key(|&point| self.size.bit(point))
    }

    /// Black's and White's, each by its [`Size::bit`].
    pub(super) fn stones(&self) -> [BoardBits; 2] {
        self.stones
    }

    /// The moves since the set-up.
    pub(super) fn history(&self) -> &[(Color, Move)] {
        &self.history
    }

    pub(super) fn lines(&self) -> &LineBoard {
        &self.lines
    }

    pub(super) fn empty_points(&self) -> impl Iterator<Item = Point> {
        self.size.points().filter(|&point| self.stone_at(point).is_none())
    }

    fn is_forbidden(&self, color: Color, point: Point) -> bool {
        self.rule.restricts(color) && self.lines.is_forbidden(point)
    }

    fn is_in_five(&self, color: Color, point: Point) -> bool {
        self.lines.shapes(color, point).each().contains(&Shape::Five)
    }

    fn has_five(&self, color: Color) -> bool {
        let mut stones = self.stones[color.index()].into_iter();
        stones.any(|bit| self.is_in_five(color, self.size.point_at(bit)))
    }

    /// Puts a stone on an empty point, or takes that stone off again.
    fn toggle(&mut self, color: Color, point: Point) {
        self.stones[color.index()] ^= BoardBits::single(self.size.bit(point));
        self.lines.toggle(color, point);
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
            next.toggle(color, point);
        }
        next.winner = match Color::BOTH.map(|color| next.has_five(color)) {
            [true, true] => return Err(Illegal::TwoWinners),
            [true, false] => Some(Color::Black),
            [false, true] => Some(Color::White),
            [false, false] => None,
        };
        *self = next;
        Ok(())
    }

    fn check(&self, color: Color, mv: Move) -> Result<(), Illegal> {
        match mv {
            Move::Pass => self.outcome().map(drop).ok_or(Illegal::Pass),
            Move::Place(point) => {
                self.check_is_empty(point)?;
                if self.winner.is_none() && self.is_forbidden(color, point) {
                    return Err(Illegal::Forbidden);
                }
                self.outcome().map_or(Ok(()), |_| Err(Illegal::GameOver))
            }
        }
    }

    fn play(&mut self, color: Color, mv: Move) -> Result<(), Illegal> {
        self.check(color, mv)?;
        if let Move::Place(point) = mv {
            self.toggle(color, point);
            self.winner = self.is_in_five(color, point).then_some(color);
        }
        self.history.push((color, mv));
        self.to_move = color.opponent();
        Ok(())
    }

    fn undo(&mut self) {
        let Some((color, mv)) = self.history.pop() else { return };
        if let Move::Place(point) = mv {
            self.toggle(color, point);
            self.winner = None;
        }
        self.to_move = color;
    }

    fn outcome(&self) -> Option<Outcome> {
        let is_stuck = |color| self.empty_points().all(|point| self.is_forbidden(color, point));
        // Only a finished game takes a pass, and it stays finished though the turn has changed.
        let has_passed = matches!(self.history.last(), Some((_, Move::Pass)));
        let draw = || (has_passed || is_stuck(self.to_move)).then_some(Outcome::Draw);
        self.winner.map(Outcome::Win).or_else(draw)
    }
}

/// The rules and a diagram, with Black as `X`.
impl fmt::Debug for RowPosition {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        writeln!(f, "{:?}, {} in a row, {} to move", self.rule, self.connect, self.to_move)?;
        for row in (0..self.size.height()).rev() {
            for column in 0..self.size.width() {
                let stone = self.stone_at(Point::new(column, row));
                f.write_str(stone.map_or(" .", |color| [" X", " O"][color.index()]))?;
            }
            writeln!(f, "  {}", row + 1)?;
        }
        Ok(())
    }
}

#[cfg(test)]
mod tests {
    use rand::prelude::*;

    use super::*;
    use crate::games::row::naive::{self, Naive};
    use crate::games::row::public;

    #[test]
    fn forbidden_points_match_the_naive_referee() {
        let mut rng = StdRng::seed_from_u64(2);
        let mut forbidden = 0;
        for _ in 0..naive::cases(3000) {
            let mut position = RowPosition::with_rule(Size::square(15), 5, RowRule::Renju);
            let (empty, black_odds) = (rng.random_range(80..190), rng.random_range(0.5..1.0));
            naive::scatter(&mut position, &mut rng, empty, black_odds);
            let mut referee = Naive::new(&position);
            let mut expected: Vec<_> = referee.empty_points().collect();
            expected.retain(|&point| referee.is_forbidden(Color::Black, point));
            assert_eq!(position.forbidden_points(), expected, "{position:?}");
            forbidden += expected.len();
        }
        assert!(forbidden > naive::cases(3000));
    }

    #[test]
    fn games_end_as_the_naive_referee_says() {
        let mut rng = StdRng::seed_from_u64(3);
        for _ in 0..300 {
            let mut position = naive::random_game(&mut rng, 1..=25);
            while position.outcome().is_none() {
                let color = position.to_move();
                let point = *position.legal_points(color).choose(&mut rng).unwrap();
                let wins = Naive::new(&position).wins(color, point);
                position.play(color, point.into()).unwrap();
                assert_eq!(position.outcome() == Some(Outcome::Win(color)), wins, "{position:?}");
            }
        }
    }

    #[test]
    fn renju_is_drawn_when_black_has_no_allowed_point() {
        let mut position = RowPosition::with_rule(Size::new(6, 1).unwrap(), 5, RowRule::Renju);
        position.set_up(&[0, 1, 2, 4, 5].map(|at| (Color::Black, Point::new(at, 0)))).unwrap();
        let gap = Point::new(3, 0).into();
        assert_eq!(position.check(Color::Black, gap), Err(Illegal::Forbidden));
        assert_eq!(position.outcome(), Some(Outcome::Draw));
        position.play(Color::Black, Move::Pass).unwrap();
        assert_eq!(position.check(Color::White, gap), Err(Illegal::GameOver));
        position.undo();
        position.set_to_move(Color::White);
        assert_eq!(position.check(Color::White, gap), Ok(()));
    }

    #[test]
    #[ignore = "needs the files that STONEPROOF_PUBLIC names"]
    fn public_forbidden_points_are_judged_right() {
        let rows = public::rows("renju_forbidden.tsv");
        assert_eq!(rows.len(), 37);
        for row in rows {
            let found = public::renju(&row[2], &row[3]).forbidden_points();
            assert!(public::points(&row[4]).all(|point| found.contains(&point)), "{row:?}");
            assert!(public::points(&row[5]).all(|point| !found.contains(&point)), "{row:?}");
        }
    }
}
