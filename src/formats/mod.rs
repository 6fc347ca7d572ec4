//! Positions and games as text.

mod board_file;
mod diagram;
mod excerpt;
mod move_list;
mod piskvork;
mod record;
mod replace;
mod sgf;
mod svg;
mod text_file;
mod words;

pub use diagram::{diagram, stone_symbol};
pub use excerpt::{escaped, excerpt};
pub use move_list::{move_list, parse_move_list};
pub use piskvork::{integers, point_from_top};
pub use record::{Action, Record};
pub use replace::{replace_file, write_text};
pub use sgf::{Note, SgfGame};
pub use svg::{Overlay, Picture};
pub use text_file::{Fault, FileError, read_bytes, read_text};
pub use words::{Value, margin_words, outcome_words, player_name, value_list, verdict_words};
