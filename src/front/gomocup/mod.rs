//! The Gomocup protocol, as Piskvork, c-gomoku-cli and Yixin-Board speak it.

mod info;
mod lines;
mod stones;
mod yixin;

use std::io::{BufRead, Write};
use std::mem;

use info::Info;
use stones::{Owner, Stones};

use super::input::split_command;
use super::{Error, Options};
use crate::board::{Move, Size};
use crate::engine::{Decision, Limits, PlayerKind, Seat, Swap2};
use crate::formats::integers;
use crate::games::Ability;
use crate::play::Game;

/// A line for the manager, or the reason that follows `ERROR`.
type Reply = Result<String, String>;

pub fn run(
    options: &Options,
    input: impl BufRead + Send + 'static,
    output: &mut impl Write,
) -> Result<(), Error> {
    if !options.kind().has(Ability::Rows) {
        return Err(Error::Usage(format!("the Gomocup protocol has no {}", options.kind())));
    }
    let seat = options.seat(Game::new(options.rules()?), PlayerKind::Strong)?;
    let mut brain = Brain { info: Info::new(&seat), seat, stones: None };
    let mut lines = lines::read(input);
    let mut may_be_in_unknown_block = false;
    while let Some((line, interrupt)) = lines.next() {
        brain.seat.engine.adjust(|limits| Limits { interrupt, ..limits });
        let block = lines.by_ref().map(|(line, _)| line);
        let (command, rest) = split_command(&line);
        // An unknown command is answered at once, since it may be a single line. If it turns out
        // to open a block, as `YXBLOCK` does, that answer serves for all up to `DONE`.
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
                let Some(board) = brain.read_board(block, Stones::add_listed) else { break };
                brain.answer(|stones| board.map(|board| *stones = board))
            }
            "swap2board" => {
                let Some(board) = brain.read_board(block, Stones::add_opening) else { break };
                board.and_then(|board| brain.swap2(board))
            }
            "yxboard" => match brain.read_board(block, Stones::add_listed) {
                None => break,
                Some(Err(reason)) => Err(reason),
                Some(Ok(board)) => {
                    brain.stones = Some(board);
                    continue;
                }
            },
            "yxnbest" => brain.best_few(rest, output)?,
            "yxshowforbid" => brain.forbidden(),
            "yxshowinfo" => Ok(yixin::limits()),
            "yxswap2step1" => brain.swap2_step(0),
            "yxswap2step2" => brain.swap2_step(3),
            "yxswap2step3" => brain.swap2_step(5),
            "yxhashclear" => {
                brain.seat.engine.clear();
                continue;
            }
            // These follow every move, and no move is ever blocked.
            "yxblockreset" | "yxblockpathreset" => continue,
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
        add: impl Fn(&mut Stones, &str) -> Result<(), String>,
    ) -> Option<Result<Stones, String>> {
        let mut board = self.stones().map(|stones| Stones::new(stones.size()));
        for line in lines.take_while(|line| !line.eq_ignore_ascii_case("end")) {
            if line.eq_ignore_ascii_case("done") {
                return Some(board);
            }
            board = board.and_then(|mut board| add(&mut board, &line).map(|()| board));
        }
        None
    }

    /// Sets the game and the clock for a search, on a copy of the board with the manager's change.
    fn prepare(
        &mut self,
        change: impl FnOnce(&mut Stones) -> Result<(), String>,
    ) -> Result<Stones, String> {
        let mut stones = self.stones()?.clone();
        change(&mut stones)?;
        self.seat.game = stones.game(self.info.rules()?)?;
        self.info.correct_clock(&mut self.seat.clock, self.seat.game.to_move());
        Ok(stones)
    }

    /// Applies the manager's change to the board, and moves. A failure changes nothing.
    fn answer(&mut self, change: impl FnOnce(&mut Stones) -> Result<(), String>) -> Reply {
        let mut stones = self.prepare(change)?;
        let Decision::Play(Move::Place(point)) = self.seat.take_turn(self.seat.game.to_move())
        else {
            return Err("the game is over".into());
        };
        stones.put(Owner::Engine, point);
        Ok(self.stones.insert(stones).name(point))
    }

    /// A step of the opening, after these stones in the order of play.
    fn swap2(&mut self, mut stones: Stones) -> Reply {
        stones.alternate_back_from(Owner::Opponent);
        let mut stones = self.prepare(|board| {
            *board = stones;
            Ok(())
        })?;
        let points = match self.seat.swap2().ok_or("Swap2 needs 0, 3 or 5 stones, and room")? {
            Swap2::Place(points) => points,
            Swap2::TakeWhite(point) => vec![point],
            Swap2::TakeBlack => Vec::new(),
        };
        points.iter().for_each(|&point| stones.put(Owner::Engine, point));
        // If `TURN` follows, the last stone has the engine's colour. Otherwise `BOARD` tells.
        stones.alternate_back_from(Owner::Engine);
        let names: Vec<_> = points.iter().map(|&point| stones.name(point)).collect();
        self.stones = Some(stones);
        Ok(if names.is_empty() { "SWAP".into() } else { names.join(" ") })
    }
}

/// Whether the first bytes of the input are those of a manager, and not of GTP.
pub fn is_spoken_in(start: &[u8]) -> bool {
    let start = String::from_utf8_lossy(&start[..start.len().min(16)]).to_lowercase();
    ["info ", "start ", "rectstart ", "about", "yx"].iter().any(|word| start.starts_with(word))
}
