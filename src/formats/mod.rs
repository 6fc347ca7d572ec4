//! Positions and games as text.

mod board_file;
mod diagram;
mod move_list;
mod piskvork;
mod record;
mod sgf;
mod text_file;

pub use diagram::{diagram, stone_symbol};
pub use move_list::parse_move_list;
pub use piskvork::{integers, point_from_top};
pub use record::{Action, Record};
pub use sgf::SgfGame;
pub use text_file::{Fault, FileError, read_bytes, read_text, write_text};
