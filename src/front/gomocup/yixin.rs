//! Yixin-Board's extensions. It takes any line that it does not know for a move.

use std::io::{self, Write};
use std::thread;

use super::stones::{Owner, Stones};
use super::{Brain, Reply};
use crate::engine::{Candidates, Swap2, Wanted};
use crate::formats::worth_words;

/// The largest table that its settings may offer, as a power of two in KiB: 16 GiB.
const LARGEST_HASH: u32 = 24;

/// `YXSHOWINFO`: the ranges of its settings.
pub fn limits() -> String {
    let threads = thread::available_parallelism().map_or(1, usize::from);
    format!("MESSAGE INFO MAX_THREAD_NUM {threads}\nMESSAGE INFO MAX_HASH_SIZE {LARGEST_HASH}")
}

impl Brain {
    /// `YXSHOWFORBID`: Black's fouls, whoever is to move.
    pub(super) fn forbidden(&mut self) -> Reply {
        let stones = self.stones()?.clone();
        let points = stones.game(self.info.rules()?)?.forbidden_points().into_iter();
        let digits = points.map(|at| stones.coordinates(at)).map(|(x, y)| format!("{x:02}{y:02}"));
        Ok(format!("FORBID {}.", digits.collect::<String>()))
    }

    /// `YXNBEST`: tells of the best few moves as they change, and plays the first.
    pub(super) fn best_few(&mut self, count: &str, output: &mut impl Write) -> io::Result<Reply> {
        let prepared = match count.parse() {
            Ok(count @ 1..) => self.prepare(|_| Ok(())).map(|stones| (stones, count)),
            _ => Err("YXNBEST takes a positive number".into()),
        };
        let (mut stones, count) = match prepared {
            Ok(prepared) => prepared,
            Err(reason) => return Ok(Err(reason)),
        };
        let mut told = String::new();
        let found = self.seat.candidates(Wanted::new(count, self.seat.player.seed), |found| {
            let text = messages(found, count, &stones);
            if text != told {
                output.write_all(text.as_bytes()).and(output.flush())?;
                told = text;
            }
            Ok(())
        })?;
        let any = || self.seat.game.legal_moves().first().copied();
        let best = found.moves.first().map(|best| best.mv).or_else(any).and_then(|mv| mv.point());
        let Some(point) = best else { return Ok(Err("the game is over".into())) };
        stones.put(Owner::Engine, point);
        Ok(Ok(self.stones.insert(stones).name(point)))
    }

    /// `YXSWAP2STEP1`, `2` or `3`, for a board of so many stones.
    pub(super) fn swap2_step(&mut self, count: usize) -> Reply {
        let stones = self.prepare(|stones| {
            // It sends no board before the first step.
            *stones = if count == 0 { Stones::new(stones.size()) } else { stones.clone() };
            (stones.len() == count).then_some(()).ok_or(format!("this step needs {count} stones"))
        })?;
        let choice = if count == 3 { "SWAP1" } else { "SWAP2" };
        Ok(match self.seat.swap2().ok_or("this step needs room, and White to move")? {
            Swap2::TakeBlack => format!("MESSAGE SWAP2 {choice} YES"),
            Swap2::TakeWhite(_) => format!("MESSAGE SWAP2 {choice} NO"),
            Swap2::Place(points) => {
                let spots = (count + 1..).zip(points).map(|(at, it)| (at, stones.coordinates(it)));
                let lines =
                    spots.map(|(number, (x, y))| format!("MESSAGE SWAP2 MOVE{number} {x} {y}"));
                lines.collect::<Vec<_>>().join("\n")
            }
        })
    }
}

/// Marks for the board, and a line for each move in its log.
fn messages(found: &Candidates, count: usize, stones: &Stones) -> String {
    let mut text = String::new();
    for (rank, candidate) in (1..).zip(found.searched().take(count)) {
        let points = candidate.line.iter().filter_map(|mv| mv.point());
        let Some(first) = points.clone().next().map(|point| stones.name(point)) else { continue };
        if rank == 1 {
            text += &format!("MESSAGE REALTIME BEST {first}\n");
        }
        if candidate.worth.win_rate(found.mover) == 0.0 {
            text += &format!("MESSAGE REALTIME LOSE {first}\n");
        }
        // Its first coordinate is the row from the top, and its board has a column I.
        let label = |(row, column): (usize, usize)| {
            format!(" {}{}", char::from(b'A' + column as u8), stones.size().width() - row)
        };
        let line: String = points.map(|point| label(stones.coordinates(point))).collect();
        text +=
            &format!("MESSAGE ({rank}) {} |{line}\n", worth_words(candidate.worth, found.mover));
    }
    text
}
