//! Positions and games as text.

mod diagram;
mod move_list;
mod text_file;

pub use diagram::{diagram, stone_symbol};
pub use move_list::parse_move_list;
pub use text_file::{FileError, read_text};
