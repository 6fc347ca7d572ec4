//! Playing a record through by the rules of a game.

use super::Game;
use crate::board::{Color, Move, Point};
use crate::formats::{Action, Fault, Identity, Notation, Record};
use crate::game::Illegal;
use crate::games::{Ability, Rules, fixed_handicap};

/// See [`super::Loaded`] for the fields.
pub struct Replay {
    pub game: Game,
    pub move_numbers: Vec<usize>,
    pub foul: Option<(usize, Move)>,
    pub warnings: Vec<String>,
}

/// Stops before the move numbered `stop`, or before an illegal move that ends the record.
pub fn replay(
    rules: Rules,
    record: &Record,
    stop: Option<usize>,
    notation: Notation,
) -> Result<Replay, Fault> {
    let (move_numbers, foul, warnings) = Default::default();
    let mut replay = Replay { game: Game::new(rules), move_numbers, foul, warnings };
    let handicap = record.handicap.map_or(0, |stones| replay.start_handicap(stones, record));
    replay.play_through(record, stop, notation)?;
    replay.game.set_handicap(handicap);
    let says_whose_turn = |&(_, action): &_| !matches!(action, Action::Put(..));
    if !record.actions.iter().any(says_whose_turn) && replay.game.looks_like_whites_turn() {
        let doubt = "Black has one stone more, but is to move, since the file names no side";
        replay.warnings.push(doubt.into());
    }
    Ok(replay)
}

impl Replay {
    /// Makes ready for a handicap of `stones`, and returns how many of them count as one.
    fn start_handicap(&mut self, stones: usize, record: &Record) -> usize {
        let actions = || record.actions.iter().map(|&(_, action)| action);
        let is_set_up = actions().any(|it| matches!(it, Action::Put(Some(Color::Black), _)));
        if is_set_up {
            self.game.set_to_move(Color::White);
        }
        let Rules { kind, size, .. } = self.game.rules();
        if !kind.has(Ability::Chains) {
            return 0;
        }
        // Some servers write the stones as moves, with or without White's passes between them.
        let moves = actions().filter(|&it| it != Action::Play(Color::White, Move::Pass));
        let as_moves = moves.filter_map(Action::mover).take_while(|&it| it == Color::Black).count();
        let is_saved = matches!(record.game, Some(Identity::Saved(_)));
        if stones < size.area() && (is_set_up || is_saved || as_moves >= stones) {
            return stones;
        }
        let is_bare = as_moves == 0 && !actions().any(|it| matches!(it, Action::Put(..)));
        let Some(points) = fixed_handicap(size, stones).filter(|_| is_bare) else {
            self.warnings.push(format!("its handicap of {stones} has no stones, and is left out"));
            return 0;
        };
        self.game = Game::with_handicap(self.game.rules(), &points).expect("points of the board");
        self.warnings.push(format!("its handicap of {stones} is put on the usual points"));
        stones
    }

    fn play_through(
        &mut self,
        record: &Record,
        stop: Option<usize>,
        notation: Notation,
    ) -> Result<(), Fault> {
        let Rules { kind, size, .. } = self.game.rules();
        let (mut number, mut rest) = (0, &record.actions[..]);
        let both_put =
            |(_, a): &_, (_, b): &_| matches!((a, b), (Action::Put(..), Action::Put(..)));
        for run in record.actions.chunk_by(both_put) {
            let (line, action) = run[0];
            rest = &rest[run.len()..];
            let (color, mv) = match action {
                Action::Play(color, mv) => (color, Some(mv)),
                Action::PlayOffBoard(color) => (color, None),
                Action::GiveTurn(color) => {
                    self.game.set_to_move(color);
                    continue;
                }
                Action::Put(..) => {
                    self.edit(run)
                        .map_err(|why| Fault::new(line, format!("set-up: {why} in {kind}")))?;
                    continue;
                }
            };
            number += 1;
            if stop == Some(number) {
                self.game.give_turn(color);
                break;
            }
            let played = mv.ok_or(Illegal::OffBoard).and_then(|mv| self.play(color, mv, number));
            let Err(why) = played else { continue };

            let name = mv.map_or(String::new(), |mv| format!(" {}", notation.name(mv)));
            let cause = format!("move {number}, {color}{name}: {why}");
            if why == Illegal::OffBoard && record.size.is_none() {
                return Err(Fault::new(
                    line,
                    format!("{cause}, which is {size} (--size changes it)"),
                ));
            } else if !rest
                .iter()
                .all(|&(_, it)| matches!(it, Action::Play(_, Move::Pass) | Action::GiveTurn(_)))
            {
                return Err(Fault::new(
                    line,
                    format!("{cause} (as {kind}), and the record goes on"),
                ));
            }
            self.warnings.push(format!("{cause} (as {kind}), so the game stops before it"));
            self.foul = mv.filter(|_| why == Illegal::Forbidden).map(|mv| (number, mv));
            self.game.give_turn(color);
            return Ok(());
        }
        if let Some(stop) = stop.filter(|&stop| stop > number + 1) {
            self.warnings.push(format!("it has no move {stop}, and is read to its end"));
        }
        Ok(())
    }

    fn play(&mut self, color: Color, mv: Move, number: usize) -> Result<(), Illegal> {
        match self.game.play_recorded(color, mv) {
            Ok(()) => self.move_numbers.push(number),
            // Tournament Renju allows passes, and editors use them to change the side to move.
            Err(Illegal::Pass) => self.game.set_to_move(color.opponent()),
            Err(why) => return Err(why),
        }
        Ok(())
    }

    /// Changes the board without a move, which makes it the start of the game.
    fn edit(&mut self, actions: &[(usize, Action)]) -> Result<(), Illegal> {
        let game = &mut self.game;
        let has_prisoners = Color::BOTH.iter().any(|&color| game.captures(color) > 0);
        if has_prisoners && game.rules().counts_territory() {
            self.warnings
                .push("the prisoners from before its set-up stones are not counted".into());
        }
        let stone_at = |point: Point| Some((game.stone_at(point)?, point));
        let mut stones: Vec<_> = game.rules().size.points().filter_map(stone_at).collect();
        for &(_, action) in actions {
            if let Action::Put(stone, point) = action {
                stones.retain(|&(_, other)| other != point);
                stones.extend(stone.map(|color| (color, point)));
            }
        }
        *game = Game::with_stones(game.rules(), &stones, game.to_move())?;
        self.move_numbers.clear();
        Ok(())
    }
}
