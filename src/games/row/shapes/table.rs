//! The shape that a stone makes on a line, looked up from what lies on either side of it.
//!
//! To one colour, a side is some points that are empty or its own, and then an end: the edge, an
//! opposing stone, or the limit of what can matter. Its code has a bit for each of those points,
//! nearest first and set for a stone, and a set bit for the end. So `.XX.|` is `0b1_0110`.

use std::sync::OnceLock;

use super::Shape;
use crate::board::Color;
use crate::games::row::RowRule;

const MAX_CONNECT: usize = 8;

/// The shapes of one length of row under one rule.
pub struct ShapeTable {
    reach: usize,
    /// For each run of `reach` points below a stone, each colour's part of an index into `shapes`.
    below: Vec<[u32; 2]>,
    above: Vec<[u32; 2]>,
    shapes: Vec<Shape>,
}

impl ShapeTable {
    /// The table, which is built when it is first asked for.
    pub fn get(connect: usize, rule: RowRule) -> &'static Self {
        static TABLES: [[OnceLock<ShapeTable>; 3]; MAX_CONNECT + 1] =
            [const { [const { OnceLock::new() }; 3] }; MAX_CONNECT + 1];
        TABLES[connect][rule as usize].get_or_init(|| Self::new(connect, rule))
    }

    fn new(connect: usize, rule: RowRule) -> Self {
        // Whether a five is exact depends on the point beyond it.
        let reach = if rule == RowRule::Freestyle { connect - 1 } else { connect };
        let sides = 2 << reach;
        let mut shapes = classify_all(connect, rule, sides);
        let mut starts = [0, 0];
        if rule == RowRule::Renju {
            starts[Color::White.index()] = shapes.len();
            shapes.extend(classify_all(connect, RowRule::Freestyle, sides));
        }
        let (mut below, mut above) = (Vec::new(), Vec::new());
        for run in 0..1 << (2 * reach) {
            let points = (0..reach).map(|place| run >> (2 * place) & 3);
            let start = |color: Color| starts[color.index()];
            let side = |color| side_code(points.clone().rev(), color);
            below.push(Color::BOTH.map(|color| (start(color) + side(color) * sides) as u32));
            above.push(Color::BOTH.map(|color| side_code(points.clone(), color) as u32));
        }
        Self { reach, below, above, shapes }
    }

    /// How far along a line one stone can change the shape of another.
    #[inline(always)]
    pub fn reach(&self) -> usize {
        self.reach
    }

    /// What each colour would make at a place on a line, whatever is there now.
    #[inline(always)]
    pub fn shapes(&self, line: u64, place: usize) -> [Shape; 2] {
        let mask = (1 << (2 * self.reach)) - 1;
        let below = self.below[((line << (2 * self.reach)) >> (2 * place)) as usize & mask];
        let above = self.above[(line >> (2 * place + 2)) as usize & mask];
        [self.shapes[(below[0] + above[0]) as usize], self.shapes[(below[1] + above[1]) as usize]]
    }
}

/// The code of a side whose points are given nearest first, in the two bits that a line has.
fn side_code(points: impl Iterator<Item = usize>, color: Color) -> usize {
    let own = 1 << color.index();
    let usable = points.take_while(|point| point & own != 0);
    let (stones, end) = usable.fold((0, 1), |(stones, bit), point| {
        (if point == own { stones | bit } else { stones }, bit << 1)
    });
    stones | end
}

/// The shape for each pair of sides. The rule is Renju only for Black.
fn classify_all(connect: usize, rule: RowRule, sides: usize) -> Vec<Shape> {
    let mut shapes = vec![Shape::Dead; sides * sides];
    let gaps = |side: usize| (0..side.ilog2()).map(|at| 1 << at).filter(move |bit| side & bit == 0);
    let stones = |side: usize| side.trailing_ones().min(side.ilog2()) as usize;
    // One more stone gives a larger code, whose shape is known by then.
    for below in (1..sides).rev() {
        for above in (1..sides).rev() {
            let run = stones(below) + 1 + stones(above);
            let next = (gaps(below).map(|bit| shapes[(below | bit) * sides + above]))
                .chain(gaps(above).map(|bit| shapes[below * sides + (above | bit)]));
            shapes[below * sides + above] = match rule {
                _ if run == connect => Shape::Five,
                RowRule::Freestyle if run > connect => Shape::Five,
                RowRule::Renju if run > connect => Shape::Overline,
                _ => one_short_of(next, rule == RowRule::Renju && run != connect - 1),
            };
        }
    }
    shapes
}

/// The shape from which one more stone makes each of `next`.
fn one_short_of(next: impl Iterator<Item = Shape>, is_split: bool) -> Shape {
    let (best, second) = next.fold((Shape::Dead, Shape::Dead), |(best, second), shape| {
        (best.max(shape), second.max(best.min(shape)))
    });
    match (best, second) {
        (Shape::Five, Shape::Five) if is_split => Shape::DoubleFour,
        (Shape::Five, Shape::Five) => Shape::OpenFour,
        (Shape::Five, _) => Shape::Four,
        (Shape::OpenFour, Shape::OpenFour) => Shape::WideThree,
        (Shape::OpenFour, _) => Shape::OpenThree,
        (Shape::Four | Shape::DoubleFour, _) => Shape::Three,
        (Shape::WideThree, Shape::WideThree) => Shape::WideTwo,
        (Shape::OpenThree | Shape::WideThree, _) => Shape::OpenTwo,
        (Shape::Three, _) => Shape::Two,
        (Shape::OpenTwo | Shape::WideTwo, _) => Shape::OpenOne,
        (Shape::Two | Shape::OpenOne | Shape::One, _) => Shape::One,
        (Shape::Dead | Shape::Overline, _) => Shape::Dead,
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Black's shape at the `*`.
    fn shape(rule: RowRule, diagram: &str) -> Shape {
        let bits = |point| match point {
            'X' => 1,
            'O' => 2,
            _ => 3,
        };
        let line = diagram.chars().rev().fold(0, |line, point| line << 2 | bits(point));
        ShapeTable::get(5, rule).shapes(line, diagram.find('*').unwrap())[0]
    }

    #[test]
    fn shapes_have_their_usual_names() {
        for (diagram, expected) in [
            ("O.*XXO", Shape::Dead),
            ("O*....", Shape::One),
            ("...*...", Shape::OpenOne),
            ("OX*...", Shape::Two),
            (".X..*.", Shape::OpenTwo),
            ("...X*...", Shape::WideTwo),
            ("O.XX*.O", Shape::Three),
            (".X.X*.", Shape::OpenThree),
            ("..XX*..", Shape::WideThree),
            ("XX.X*", Shape::Four),
            (".XXX*.", Shape::OpenFour),
            ("XX*XX", Shape::Five),
        ] {
            assert_eq!(shape(RowRule::Freestyle, diagram), expected, "{diagram}");
        }
    }

    #[test]
    fn the_rules_differ_on_long_rows() {
        for (diagram, expected) in [
            ("XXX*XX", [Shape::Five, Shape::Dead, Shape::Overline]),
            ("X.X*X.X", [Shape::OpenFour, Shape::OpenFour, Shape::DoubleFour]),
            ("X.XXX*.", [Shape::OpenFour, Shape::Four, Shape::Four]),
            ("X..XX*..X", [Shape::WideThree, Shape::Three, Shape::Three]),
        ] {
            let rules = [RowRule::Freestyle, RowRule::Standard, RowRule::Renju];
            assert_eq!(rules.map(|rule| shape(rule, diagram)), expected, "{diagram}");
        }
    }
}
