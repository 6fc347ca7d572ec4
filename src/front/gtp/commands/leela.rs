//! `lz-analyze`: Leela Zero's stream of estimates, which Sabaki and Lizzie draw.

use std::io::{self, Write};
use std::time::Duration;

use super::arguments::number;
use super::{Command, DONE};
use crate::board::Color;
use crate::engine::{Candidate, Candidates, Interrupt, Seat, USUAL_COUNT, Wanted};
use crate::formats::Notation;
use crate::front::gtp::{Failure, Reply, Session};

pub const COMMANDS: &[Command] = &[Command::new(
    "lz-analyze [COLOUR] [CENTISECONDS]",
    "Print estimates at that interval, until the next line of input",
    analyze,
)];

/// The body of a reply that is written as it is found.
pub struct Stream {
    color: Color,
    interval: Duration,
}

fn analyze(session: &mut Session, arguments: &[&str]) -> Reply {
    let color = arguments.first().and_then(|word| word.parse().ok());
    let centiseconds: u32 = match arguments[usize::from(color.is_some())..] {
        [] => 100,
        [interval] | ["interval", interval] => number(interval)?,
        _ => return Err(Failure::Syntax("expected a colour and an interval".into())),
    };
    session.stream = Some(Stream {
        color: color.unwrap_or(session.seat.game.to_move()),
        interval: Duration::from_millis(10) * centiseconds.max(1),
    });
    DONE
}

impl Stream {
    /// Searches, without a time limit, until `end` is raised or the output breaks.
    pub fn run(self, seat: &mut Seat, end: &Interrupt, output: &mut impl Write) -> io::Result<()> {
        let mut game = seat.game.clone();
        game.give_turn(self.color);
        let wanted =
            Wanted { interval: self.interval, ..Wanted::new(USUAL_COUNT, seat.player.seed) };
        seat.engine.stream_candidates(&game, wanted, end, |candidates| {
            writeln!(output, "{}", info(candidates)).and(output.flush())
        })
    }
}

/// Only a proof has a win rate of exactly 0, 5000 or 10000.
fn info(candidates: &Candidates) -> String {
    let entry = |(order, candidate): (usize, &Candidate)| {
        let Candidate { mv, visits, worth, prior, line } = candidate;
        let mut win_rate = (worth.win_rate(candidates.mover) * 10_000.0).round();
        win_rate += f32::from(win_rate == 5_000.0 && worth.outcome().is_none());
        // Viewers hide a move without visits, which a proved one need not have had.
        let visits = (*visits).max(worth.outcome().is_some().into());
        let (prior, line) = ((prior * 10_000.0).round(), Notation::Gtp.list(line));
        format!(
            "info move {mv} visits {visits} winrate {win_rate} prior {prior} order {order} pv {line}"
        )
    };
    candidates.moves.iter().enumerate().map(entry).collect::<Vec<_>>().join(" ")
}
