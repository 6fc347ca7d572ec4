//! What a file says about a game, before any rules are applied to it.

use super::text_file::decode;
use super::{Fault, board_file, piskvork, sgf};
use crate::board::{Color, Move, Point, Size};
use crate::games::GameKind;

/// Far more than a real game has, and few enough to replay at once.
const MAX_ACTIONS: usize = 10_000;

#[derive(Debug, PartialEq)]
pub struct Record {
    pub size: Size,
    pub komi: Option<f64>,
    /// Only a record that we saved can be trusted to name its game.
    pub game: Option<GameKind>,
    /// Each with the number of its line.
    pub actions: Vec<(usize, Action)>,
}

/// One step of a record. Its point is on the board.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Action {
    Play(Color, Move),
    /// Sets a stone up, or clears the point.
    Put(Option<Color>, Point),
    GiveTurn(Color),
}

impl Record {
    pub(super) fn new(size: Size) -> Self {
        Self { size, komi: None, game: None, actions: Vec::new() }
    }

    /// Reads any of the formats, which it tells apart by their content. Only an opening file
    /// needs `size`, since it states none.
    pub fn parse(bytes: &[u8], size: Size) -> Result<Self, Fault> {
        let text = decode(bytes, sgf::declared_encoding(bytes));
        let mut lines = (1..).zip(text.lines().map(str::trim)).filter(|(_, line)| !line.is_empty());
        let first = lines.next().ok_or_else(|| Fault::new(1, "the file is empty"))?;
        if piskvork::is_header(first.1) {
            piskvork::parse_game(first, lines)
        } else if let Some(start) = sgf::find_start(&text) {
            sgf::parse(&text, start)
        } else if first.1.contains(',') {
            piskvork::parse_opening(first, size)
        } else if first.1.starts_with(|c: char| c.is_ascii_digit()) {
            board_file::parse(first, lines)
        } else {
            Err(Fault::new(first.0, "expected SGF, a .psq record, or a board file with its size"))
        }
    }

    pub(super) fn push(&mut self, line: usize, action: Action) -> Result<(), Fault> {
        if self.actions.len() == MAX_ACTIONS {
            return Err(Fault::new(
                line,
                format!("more than {MAX_ACTIONS} moves and set-up stones"),
            ));
        }
        self.actions.push((line, action));
        Ok(())
    }
}

/// A line that is not blank, trimmed, after its number.
pub(super) type Line<'a> = (usize, &'a str);
