//! Loading a game from a file, and saving it.

use std::path::Path;

use super::Game;
use crate::board::{Color, Move, Point};
use crate::formats::{Action, Fault, FileError, Note, Record, SgfGame, read_bytes, write_text};
use crate::game::Illegal;
use crate::games::Rules;
use crate::games::go::GoPosition;

impl Game {
    /// The game in a file after at most `moves` moves. The file sets the size and perhaps the
    /// komi. It cannot be trusted to name its game, so `rules` says that.
    pub(crate) fn load(rules: Rules, path: &Path, moves: usize) -> Result<Self, FileError> {
        let in_file = |fault: Fault| fault.in_file(path);
        let record = Record::parse(&read_bytes(path)?, rules.size).map_err(in_file)?;
        if let Some(saved) = record.game.filter(|&saved| saved != rules.kind) {
            let (path, kind) = (path.display(), rules.kind);
            log::warn!("{path} was saved with --game {saved}, and is read as {kind}");
        }
        Self::replay(rules, &record, moves).map_err(in_file)
    }

    pub(crate) fn save(&self, path: &Path) -> Result<(), FileError> {
        write_text(path, &(self.sgf() + "\n"))
    }

    pub(crate) fn sgf(&self) -> String {
        self.annotated_sgf("", &[])
    }

    /// With a comment on the whole game, and a note for each move.
    pub(crate) fn annotated_sgf(&self, comment: &str, notes: &[Note]) -> String {
        let (rules, set_up, moves) = (self.rules(), self.set_up_stones(), self.moves());
        let (to_move, result) = (self.to_move(), self.result());
        SgfGame { rules, set_up, moves, to_move, result, comment, notes }.to_string()
    }

    /// What is odd about a position that was loaded all the same.
    pub(crate) fn warning(&self) -> Option<&'static str> {
        let is_odd = self.go().is_some_and(GoPosition::has_chain_without_liberty);
        is_odd.then_some("the board has a chain without liberties")
    }

    fn replay(rules: Rules, record: &Record, moves: usize) -> Result<Self, Fault> {
        let komi = record.komi.unwrap_or(rules.komi);
        let mut game = Self::new(Rules { size: record.size, komi, ..rules });
        let mut played = 0;
        let both_put =
            |(_, a): &_, (_, b): &_| matches!((a, b), (Action::Put(..), Action::Put(..)));
        for run in record.actions.chunk_by(both_put) {
            let (line, action) = run[0];
            let refusal = |step, why| Fault::new(line, format!("{step}: {why} in {}", rules.kind));
            match action {
                Action::GiveTurn(color) => game.set_to_move(color),
                Action::Put(..) => game.edit(run).map_err(|why| refusal("set-up".into(), why))?,
                Action::Play(color, _) if played == moves => {
                    game.give_turn(color);
                    break;
                }
                Action::Play(color, mv) => {
                    played += 1;
                    game.replay_move(color, mv)
                        .map_err(|why| refusal(format!("move {played}, {color} {mv}"), why))?;
                }
            }
        }
        Ok(game)
    }

    fn replay_move(&mut self, color: Color, mv: Move) -> Result<(), Illegal> {
        match self.play_recorded(color, mv) {
            // Tournament Renju allows passes, and editors use them to change the side to move.
            Err(Illegal::Pass) => self.set_to_move(color.opponent()),
            result => result?,
        }
        Ok(())
    }

    /// Changes the board without a move, which makes it the start of the game.
    fn edit(&mut self, actions: &[(usize, Action)]) -> Result<(), Illegal> {
        let size = self.rules().size;
        let stone_at = |point: Point| Some((self.stone_at(point)?, point));
        let mut stones: Vec<_> = size.points().filter_map(stone_at).collect();
        for &(_, action) in actions {
            if let Action::Put(stone, point) = action {
                stones.retain(|&(_, other)| other != point);
                stones.extend(stone.map(|color| (color, point)));
            }
        }
        let to_move = self.to_move();
        self.set_up(&stones)?;
        self.set_to_move(to_move);
        Ok(())
    }
}
