//! The Gomocup protocol, as Piskvork and c-gomoku-cli speak it.

mod info;
mod stones;

use std::io::{BufRead, Write};
use std::{iter, mem};

use info::Info;
use stones::{Owner, Stones};

use super::input::{read_trimmed, split_command};
use super::{Error, Options};
use crate::board::{Move, Size};
use crate::engine::{Decision, PlayerKind, Seat};
use crate::formats::integers;
use crate::games::Ability;
use crate::play::Game;

/// A line for the manager, or the reason that follows `ERROR`.
type Reply = Result<String, String>;

pub fn run(
    options: &Options,
    mut input: impl BufRead,
    output: &mut impl Write,
) -> Result<(), Error> {
    if !options.kind().has(Ability::Rows) {
        return Err(Error::Usage(format!("the Gomocup protocol has no {}", options.kind())));
    }
    let seat = options.seat(Game::new(options.rules()?), PlayerKind::Strong)?;
    let mut brain = Brain { info: Info::new(&seat), seat, stones: None };
    let mut lines = iter::from_fn(|| read_trimmed(&mut input)).filter(|line| !line.is_empty());
    let mut may_be_in_unknown_block = false;
    while let Some(line) = lines.next() {
        let (command, rest) = split_command(&line);
        // An unknown command is answered at once, since it may be a single line. If it turns out
        // to open a block, as `SWAP2BOARD` does, that answer serves for all up to `DONE`.
        if mem::take(&mut may_be_in_unknown_block) && (command == "done" || is_data(&command)) {
            may_be_in_unknown_block = command != "done";
            continue;
        }
        let reply = match command.as_str() {
            "start" | "rectstart" => brain.start(rest),
            "restart" => brain.stones().map(|stones| stones.size()).map(|size| brain.restart(size)),
            "begin" => brain.answer(|_| Ok(())),
            "turn" => brain.answer(|stones| stones.add(Owner::Opponent, rest)),
            "board" => {
                let Some(board) = brain.read_board(&mut lines) else { break };
                brain.answer(|stones| board.map(|board| *stones = board))
            }
            "takeback" => {
                brain.stones().and_then(|stones| stones.remove(rest)).map(|()| "OK".into())
            }
            "about" => Ok(format!(r#"name="stoneproof", version="{}""#, env!("CARGO_PKG_VERSION"))),
            "info" => {
                brain.info.read(rest, &mut brain.seat);
                continue;
            }
            "end" => break,
            _ => {
                may_be_in_unknown_block = command != "done" && !is_data(&command);
                Ok("UNKNOWN".into())
            }
        };
        writeln!(output, "{}", reply.unwrap_or_else(|reason| format!("ERROR {reason}")))?;
        output.flush()?;
    }
    Ok(())
}

/// Whether a line's first word is a number or a point, such as `7,7,1`, `-1` or `h8`, and so
/// cannot be a command.
fn is_data(word: &str) -> bool {
    word.contains(',') || word.chars().take(2).any(|c| c.is_ascii_digit())
}

/// The protocol's word for an engine.
struct Brain {
    seat: Seat,
    info: Info,
    /// None before the first `START`.
    stones: Option<Stones>,
}

impl Brain {
    fn stones(&mut self) -> Result<&mut Stones, String> {
        self.stones.as_mut().ok_or_else(|| "no game has been started".into())
    }

    fn start(&mut self, text: &str) -> Reply {
        let side = |side: i64| side.try_into().unwrap_or_default();
        let size = match integers(text).as_deref() {
            Some(&[both]) => Size::new(side(both), side(both)),
            Some(&[width, height]) => Size::new(side(width), side(height)),
            _ => None,
        };
        Ok(self.restart(size.ok_or("a board has sides from 1 to 25")?))
    }

    fn restart(&mut self, size: Size) -> String {
        self.stones = Some(Stones::new(size));
        self.seat.end_game();
        "OK".into()
    }

    /// Reads on to `DONE`, even after a fault. None if the manager ends the session instead.
    fn read_board(
        &mut self,
        lines: impl Iterator<Item = String>,
    ) -> Option<Result<Stones, String>> {
        let mut board = self.stones().map(|stones| Stones::new(stones.size()));
        for line in lines.take_while(|line| !line.eq_ignore_ascii_case("end")) {
            if line.eq_ignore_ascii_case("done") {
                return Some(board);
            }
            board = board.and_then(|mut board| board.add_listed(&line).map(|()| board));
        }
        None
    }

    /// Applies the manager's change to the board, and moves. A failure changes nothing.
    fn answer(&mut self, change: impl FnOnce(&mut Stones) -> Result<(), String>) -> Reply {
        let mut stones = self.stones()?.clone();
        change(&mut stones)?;
        self.seat.game = stones.game(self.info.rules()?)?;
        let color = self.seat.game.to_move();
        self.info.correct_clock(&mut self.seat.clock, color);
        let Decision::Play(Move::Place(point)) = self.seat.take_turn(color) else {
            return Err("the game is over".into());
        };
        let reply = format!("{},{}", point.column(), stones.size().height() - 1 - point.row());
        stones.add(Owner::Engine, &reply)?;
        self.stones = Some(stones);
        Ok(reply)
    }
}
