//! The points that Renju forbids to Black: an overline, two fours or two threes, unless the
//! stone also makes a five.

use arrayvec::ArrayVec;

use super::{DIRECTIONS, LineBoard, Shape, Shapes};
use crate::board::{Color, Point};

/// What Black's shapes on a point say of it by themselves.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Foul {
    None,
    /// An overline or two fours.
    Certain,
    /// Two or more open threes, which may be false.
    Threes,
}

impl Shapes {
    #[inline(always)]
    pub fn foul(self) -> Foul {
        let shapes = self.each();
        let count = |is: fn(Shape) -> bool| shapes.into_iter().filter(|&shape| is(shape)).count();
        if count(|shape| shape == Shape::Five) > 0 {
            Foul::None
        } else if count(|shape| matches!(shape, Shape::Overline | Shape::DoubleFour)) > 0
            || count(|shape| shape >= Shape::Four) > 1
        {
            Foul::Certain
        } else if count(Shape::is_open_three) > 1 {
            Foul::Threes
        } else {
            Foul::None
        }
    }
}

impl LineBoard {
    /// Whether an empty point of a Renju board is forbidden to Black.
    pub fn is_forbidden(&self, point: Point) -> bool {
        let shapes = self.shapes(Color::Black, point);
        match shapes.foul() {
            Foul::None => false,
            Foul::Certain => true,
            Foul::Threes => {
                let mut after = self.clone();
                after.toggle(Color::Black, point);
                let threes = (0..4).filter(|&direction| shapes.along(direction).is_open_three());
                threes.filter(|&direction| after.is_true_three(point, direction)).nth(1).is_some()
            }
        }
    }

    /// For a forbidden point, the straight-four points that make two of its threes true, or none
    /// if it is forbidden by its own shapes. Fails if the reason lies deeper than that.
    pub fn plain_foul(&self, point: Point) -> Option<ArrayVec<Point, 2>> {
        let shapes = self.shapes(Color::Black, point);
        if shapes.foul() == Foul::Certain {
            return Some(ArrayVec::new());
        }
        let mut after = self.clone();
        after.toggle(Color::Black, point);
        let is_plain = |&gap: &Point| {
            let shapes = after.shapes(Color::Black, gap);
            shapes.foul() == Foul::None && !shapes.each().contains(&Shape::Five)
        };
        let threes = (0..4).filter(|&direction| shapes.along(direction).is_open_three());
        let gaps = threes.filter_map(|way| after.straight_four_points(point, way).find(is_plain));
        Some(gaps.take(2).collect()).filter(ArrayVec::is_full)
    }

    /// A three is true if an allowed stone, which makes no five, turns it into a straight four.
    fn is_true_three(&self, point: Point, direction: usize) -> bool {
        self.straight_four_points(point, direction).any(|gap| {
            !self.shapes(Color::Black, gap).each().contains(&Shape::Five) && !self.is_forbidden(gap)
        })
    }

    /// Where Black can make a straight four of the open three through a black stone.
    fn straight_four_points(&self, stone: Point, direction: usize) -> impl Iterator<Item = Point> {
        // Any such four holds the stone, so its point is the first gap on one side or the other.
        let gaps = || self.gaps_near(stone, direction);
        let nearest = [gaps().filter(|gap| gap.0 < 0).last(), gaps().find(|gap| gap.0 > 0)];
        let (columns, rows) = DIRECTIONS[direction];
        let fours = nearest.into_iter().flatten().filter(|gap| gap.1[0] == Shape::OpenFour);
        fours.map(move |(steps, _)| {
            let column = stone.column().wrapping_add_signed(columns * steps);
            Point::new(column, stone.row().wrapping_add_signed(rows * steps))
        })
    }
}
