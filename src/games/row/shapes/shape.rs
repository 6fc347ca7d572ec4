//! The names of shapes. They are Gomoku's whatever the length of a winning row: a five wins, a
//! four is one stone short of it, a three is two short, and so on.

use std::array;
use std::sync::LazyLock;

/// What a stone would make along one line, weakest first.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Shape {
    /// No five can ever pass through the stone.
    Dead,
    /// More than five in a row, where that is forbidden.
    Overline,
    /// Four or more stones short of a five.
    One,
    /// One more stone can make an open two.
    OpenOne,
    Two,
    /// One more stone can make an open three.
    OpenTwo,
    /// One more stone can make a wide three, in two or more ways.
    WideTwo,
    Three,
    /// One more stone can make an open four, in just one way.
    OpenThree,
    /// One more stone can make an open four, in two or more ways.
    WideThree,
    /// Just one point completes a five.
    Four,
    /// Two fours on one line, such as `X.XXX.X`, where that is forbidden.
    DoubleFour,
    /// Two points complete a five.
    OpenFour,
    Five,
}

impl Shape {
    pub const ALL: [Self; 14] = {
        use Shape::*;
        [
            Dead, Overline, One, OpenOne, Two, OpenTwo, WideTwo, Three, OpenThree, WideThree, Four,
            DoubleFour, OpenFour, Five,
        ]
    };

    #[inline(always)]
    pub fn is_open_three(self) -> bool {
        matches!(self, Self::OpenThree | Self::WideThree)
    }
}

/// The shapes that a stone would make in the four directions, in four bits each.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Shapes(u16);

impl Shapes {
    /// Also the shapes of a point that is taken.
    pub const DEAD: Self = Self(0);

    #[inline(always)]
    pub fn new(shapes: [Shape; 4]) -> Self {
        (0..4).fold(Self::DEAD, |all, direction| all.with(direction, shapes[direction]))
    }

    /// A number for looking the shapes up in a table.
    #[inline(always)]
    pub fn code(self) -> u16 {
        self.0
    }

    #[inline(always)]
    pub fn along(self, direction: usize) -> Shape {
        Shape::ALL[usize::from(self.0 >> (4 * direction) & 15).min(Shape::Five as usize)]
    }

    #[inline(always)]
    pub fn each(self) -> [Shape; 4] {
        array::from_fn(|direction| self.along(direction))
    }

    #[inline(always)]
    pub(super) fn with(self, direction: usize, shape: Shape) -> Self {
        Self(self.0 & !(15 << (4 * direction)) | (shape as u16) << (4 * direction))
    }
}

/// What a stone would make on its two best lines together, weakest first.
///
/// It takes no notice of whether Renju forbids the stone.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Threat {
    Dead,
    One,
    Two,
    OpenTwo,
    /// Two open twos.
    DoubleTwo,
    Three,
    /// A three, and an open two or another three.
    ThreePlus,
    OpenThree,
    /// An open three, and an open two or a three.
    OpenThreePlus,
    /// Two open threes.
    DoubleThree,
    Four,
    /// A four, and an open two or a three.
    FourPlus,
    /// A four and an open three.
    FourThree,
    /// An open four, or two fours.
    OpenFour,
    Five,
}

impl Threat {
    pub const COUNT: usize = Self::Five as usize + 1;

    pub fn of(shapes: Shapes) -> Self {
        let [a, b, c, d] = shapes.each();
        let second = a.max(b).min(c.max(d)).max(a.min(b)).max(c.min(d));
        let plus = second >= Shape::OpenTwo;
        match a.max(b).max(c).max(d) {
            Shape::Five => Self::Five,
            Shape::OpenFour | Shape::DoubleFour => Self::OpenFour,
            Shape::Four if second == Shape::Four => Self::OpenFour,
            Shape::Four if second.is_open_three() => Self::FourThree,
            Shape::Four if plus => Self::FourPlus,
            Shape::Four => Self::Four,
            Shape::OpenThree | Shape::WideThree if second.is_open_three() => Self::DoubleThree,
            Shape::OpenThree | Shape::WideThree if plus => Self::OpenThreePlus,
            Shape::OpenThree | Shape::WideThree => Self::OpenThree,
            Shape::Three if plus => Self::ThreePlus,
            Shape::Three => Self::Three,
            Shape::OpenTwo | Shape::WideTwo if plus => Self::DoubleTwo,
            Shape::OpenTwo | Shape::WideTwo => Self::OpenTwo,
            Shape::Two => Self::Two,
            Shape::One | Shape::OpenOne => Self::One,
            Shape::Dead | Shape::Overline => Self::Dead,
        }
    }

    /// [`Self::of`] for every code.
    pub(super) fn table() -> &'static [Self; 1 << 16] {
        static TABLE: LazyLock<[Threat; 1 << 16]> =
            LazyLock::new(|| array::from_fn(|code| Threat::of(Shapes(code as u16))));
        &TABLE
    }
}
