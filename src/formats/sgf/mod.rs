//! The Smart Game Format. Only the main line of a file's first game is read.

mod read;
mod syntax;
mod write;

pub use read::parse;
pub use syntax::{declared_encoding, find_start};
pub use write::{Note, SgfGame};
