//! Taking moves back, and playing them again.

use std::io::{self, BufRead, Write};

use super::{Next, Table};
use crate::board::{Color, Move};

#[derive(Default)]
pub struct History {
    /// The stones of a Swap2 opening. The colours were chosen by them, so they stay.
    pub opening: usize,
    /// What each `undo` took back, for `redo`.
    pub undone: Vec<Vec<(Color, Move)>>,
}

impl<R: BufRead, W: Write> Table<R, W> {
    /// Goes back to before the person's last move.
    pub(super) fn undo(&mut self) -> io::Result<Next> {
        let game = &mut self.seat.game;
        let is_own = |&(color, _): &(Color, Move)| self.human.is_none_or(|human| human == color);
        let last_own = game.moves().iter().rposition(is_own);
        let Some(kept) = last_own.filter(|&at| at >= self.history.opening) else {
            return self.tell("You have no move to take back");
        };
        let moves = game.moves()[kept..].to_vec();
        let names: Vec<_> =
            moves.iter().filter_map(|_| game.undo()).map(|mv| self.notation.name(mv)).collect();
        self.history.undone.push(moves);
        self.say(&format!("Took back {}", names.join(" and ")))?;
        Ok(Next::Board)
    }

    pub(super) fn redo(&mut self) -> io::Result<Next> {
        let Some(moves) = self.history.undone.pop() else {
            return self.tell("There is nothing to redo");
        };
        // A record's own moves may have broken a ko rule.
        let is_played =
            |&&(color, mv): &&(Color, Move)| self.seat.game.play_recorded(color, mv).is_ok();
        let played = moves.iter().take_while(is_played);
        let names: Vec<_> = played.map(|&(_, mv)| self.notation.name(mv)).collect();
        self.say(&format!("Played {} again", names.join(" and ")))?;
        Ok(Next::Board)
    }
}
