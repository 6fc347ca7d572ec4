//! What a stone would make on each point: the patterns that the referee and the searches read.

mod board;
mod forbidden;
mod lines;
mod shape;
mod table;

pub use board::{Observer, ShapeBoard, key_of_stones};
pub use forbidden::Foul;
pub use lines::{DIRECTIONS, LineBoard};
pub use shape::{Shape, Shapes, Threat};
