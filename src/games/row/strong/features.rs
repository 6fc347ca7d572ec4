//! What the weights are attached to.
//!
//! A point's *class* for one colour is the four shapes that a stone would make there, in any
//! order. Its *features* are the six pairs among those shapes, and their [`Threat`].

use crate::board::Point;
use crate::games::row::shapes::{Shape, Shapes, Threat};

const SHAPES: usize = Shape::ALL.len();
const PAIRS: usize = SHAPES * (SHAPES + 1) / 2;
pub const FEATURES: usize = PAIRS + Threat::COUNT;

/// Points this far apart, or further, are simply far apart.
const FAR: usize = 6;
pub const OFFSETS: usize = (FAR + 1) * (FAR + 2) / 2;

/// Every class, as its shapes from the weakest up. The first is that of a point that is taken.
pub fn classes() -> impl Iterator<Item = [Shape; 4]> {
    let up_to = |last: Shape| Shape::ALL.into_iter().take(last as usize + 1);
    up_to(Shape::Five).flat_map(move |d| {
        up_to(d).flat_map(move |c| up_to(c).flat_map(move |b| up_to(b).map(move |a| [a, b, c, d])))
    })
}

pub fn features([a, b, c, d]: [Shape; 4]) -> [usize; 7] {
    let pair = |x: Shape, y: Shape| unordered_pair(x as usize, y as usize);
    let threat = PAIRS + Threat::of(Shapes::new([a, b, c, d])) as usize;
    [pair(a, b), pair(a, c), pair(a, d), pair(b, c), pair(b, d), pair(c, d), threat]
}

/// Whether the shapes say no more than an empty board does. The evaluation leaves such points
/// out, so that it is the same on every size of board.
pub fn is_background(shapes: [Shape; 4], connect: usize) -> bool {
    let on_open_line = match connect {
        3 => Shape::WideThree,
        4 => Shape::WideTwo,
        _ => Shape::OpenOne,
    };
    shapes.iter().all(|&shape| shape <= on_open_line)
}

/// How a point lies from an earlier move, up to symmetry.
#[inline(always)]
pub fn offset(point: Point, from: Option<Point>) -> usize {
    from.map_or(OFFSETS - 1, |from| {
        let columns = point.column().abs_diff(from.column());
        unordered_pair(columns.min(FAR), point.row().abs_diff(from.row()).min(FAR))
    })
}

#[inline(always)]
fn unordered_pair(a: usize, b: usize) -> usize {
    a.max(b) * (a.max(b) + 1) / 2 + a.min(b)
}
