//! Life and death: what becomes of some stones, with play kept to a region.
//! `docs/life-and-death.md` says what a result means.
//!
//! A [`Problem`] is what a person asks. Guesses turn it into a [`Frame`], which leaves nothing
//! open, and a [`Reader`] proves the answers to single [`Question`]s about that.

mod arena;
mod chase;
mod experience;
mod eyes;
pub mod features;
mod frame;
mod framing;
mod guide;
#[cfg(feature = "tune")]
pub mod lessons;
mod lines;
mod memo;
pub mod network;
mod path;
mod precedents;
mod problem;
mod question;
mod reader;
mod reading;
mod refutation;
mod region;
mod search;
mod study;
mod survey;
#[cfg(test)]
pub mod tests;
mod zone;

pub use arena::Ply;
pub use eyes::Ending;
pub use frame::Frame;
#[cfg(test)]
pub use frame::Outside;
pub use lines::LifeLine;
pub use problem::{LifeError, Problem};
pub use question::{ATTACKER, DEFENDER, Life, Question};
pub use reader::{Node, Reader, Steering};
pub use reading::Reading;
#[cfg(feature = "tune")]
pub use region::regions;
