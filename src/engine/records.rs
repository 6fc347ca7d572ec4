//! A game as SGF.

use std::path::Path;

use super::Game;
use crate::formats::{FileError, Note, SgfGame, write_text};

impl Game {
    pub(crate) fn save(&self, path: &Path) -> Result<(), FileError> {
        write_text(path, &(self.sgf() + "\n"))
    }

    pub(crate) fn sgf(&self) -> String {
        self.annotated_sgf("", &[])
    }

    /// With a comment on the whole game, and a note for each move.
    pub(crate) fn annotated_sgf(&self, comment: &str, notes: &[Note]) -> String {
        let (rules, set_up, moves) = (self.rules(), self.set_up_stones(), self.moves());
        let (handicap, to_move, result) = (self.handicap(), self.to_move(), self.result());
        SgfGame { rules, handicap, set_up, moves, to_move, result, comment, notes }.to_string()
    }
}
