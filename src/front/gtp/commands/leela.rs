//! `lz-analyze`: Leela Zero's stream of estimates, which Sabaki and Lizzie draw.

use std::io::{self, Write};
use std::time::Duration;

use super::arguments::number;
use super::{Command, DONE};
use crate::board::Color;
use crate::engine::{Estimate, MoveEstimate};
use crate::engine::{Interrupt, Seat};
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
        seat.engine.stream_estimates(&game, (seat.player.seed, self.interval), end, |estimate| {
            writeln!(output, "{}", info(estimate)).and(output.flush())
        })
    }
}

/// The best move is listed even without a visit: an empty line would end the reply.
fn info(estimate: &Estimate) -> String {
    let entry = |(order, candidate): (usize, &MoveEstimate)| {
        let MoveEstimate { mv, visits, win_rate, prior, line } = candidate;
        // An estimate is never certain.
        let win_rate = (win_rate * 10_000.0).round().clamp(1.0, 9_999.0);
        let (prior, line) = ((prior * 10_000.0).round(), Notation::Gtp.list(line));
        format!(
            "info move {mv} visits {visits} winrate {win_rate} prior {prior} order {order} pv {line}"
        )
    };
    let visited =
        estimate.moves.iter().enumerate().filter(|(order, it)| *order == 0 || it.visits > 0);
    visited.map(entry).collect::<Vec<_>>().join(" ")
}
