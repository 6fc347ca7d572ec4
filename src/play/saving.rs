//! A game as SGF, and as a picture.

use std::path::Path;

use super::Game;
use crate::formats::{
    FileError, Notation, Note, Overlay, Picture, SgfGame, diagram, stone_symbol, write_text,
};

impl Game {
    /// Saves the game as SGF. The file is replaced whole or not at all.
    ///
    /// # Errors
    /// If the file cannot be written.
    pub fn save(&self, path: impl AsRef<Path>) -> Result<(), FileError> {
        write_text(path.as_ref(), &(self.sgf() + "\n"))
    }

    /// The game as SGF, with its rules.
    pub fn sgf(&self) -> String {
        self.annotated_sgf("", &[])
    }

    /// The board in characters, with Black as `X` and the columns named in `notation`.
    pub fn diagram(&self, notation: Notation) -> String {
        diagram(self.rules().size, notation, None, |point| stone_symbol(self.stone_at(point)))
    }

    /// The board as an SVG image, with the points named in `notation`.
    pub fn svg(&self, notation: Notation) -> String {
        self.picture(Overlay::Line(&[]), "", notation)
    }

    pub(crate) fn picture(&self, overlay: Overlay, caption: &str, notation: Notation) -> String {
        Picture { position: &**self.position(), overlay, caption, notation }.to_string()
    }

    /// With a comment on the whole game, and a note for each move.
    pub(crate) fn annotated_sgf(&self, comment: &str, notes: &[Note]) -> String {
        let (rules, set_up, moves) = (self.rules(), self.set_up_stones(), self.moves());
        let (handicap, to_move, result) = (self.handicap(), self.to_move(), self.result());
        SgfGame { rules, handicap, set_up, moves, to_move, result, comment, notes }.to_string()
    }
}
