//! `stoneproof bench`: fixed positions, solved on one thread and without a clock.
//!
//! The node counts are then the same on every machine. Their sum is the signature: a change that
//! is only meant to tidy or to speed up the code must leave it as it is.

use std::io::{self, Write};
use std::time::{Duration, Instant};

use super::Game;
use crate::board::Size;
use crate::formats::parse_move_list;
use crate::games::go::{GoPosition, Playouts, Variant, uniform_playouts};
use crate::games::{GameKind, Rules};
use crate::search::Limits;

/// The game, the board and the moves played.
const POSITIONS: &[(GameKind, &str, &str)] = &[
    (GameKind::Tictactoe, "3", ""),
    (GameKind::Gomoku, "6", ""),
    (GameKind::Gomoku, "7", ""),
    (GameKind::Gomoku, "7", "D4 A4"),
    (GameKind::Gomoku, "7", "F2 D1 E4 G1"),
    (GameKind::Gomoku, "7", "C3 A2 C4 G6 D4 A4 E3 G7"),
];

const PLAYOUTS: u64 = 50_000;

pub fn run(output: &mut impl Write) -> io::Result<()> {
    let limits = Limits::default().time(Duration::MAX).threads(1);
    let (mut all_nodes, mut all_seconds) = (0, 0.0);
    writeln!(output, "{:>12} {:>8}  {:<9} position", "nodes", "seconds", "verdict")?;
    for &(kind, size, moves) in POSITIONS {
        let game = game_after(kind, size, moves).expect("the fixed positions are legal");
        let started = Instant::now();
        let solution = game.solve(&limits);
        let (nodes, seconds) = (solution.nodes(), started.elapsed().as_secs_f64());
        let position = format!("{kind} {} {moves}", game.rules().size);
        let verdict = solution.to_string();
        writeln!(output, "{nodes:>12} {seconds:>8.3}  {verdict:<9} {}", position.trim_end())?;
        all_nodes += nodes;
        all_seconds += seconds;
    }
    writeln!(output, "{all_nodes:>12} {all_seconds:>8.3}  total")?;
    time_playouts(output)?;
    writeln!(output, "signature {all_nodes}")
}

/// With a komi of 6.5, as other programs report this figure.
fn time_playouts(output: &mut impl Write) -> io::Result<()> {
    let mut position = GoPosition::new(Variant::Go, Size::square(9));
    position.set_komi(6.5);
    let started = Instant::now();
    let Playouts { moves, black_wins } = uniform_playouts(&position, PLAYOUTS, 1);
    let each = |total: u64| total as f64 / PLAYOUTS as f64;
    writeln!(
        output,
        "{:.0} uniform 9x9 Go playouts a second: {:.1} moves each, and Black wins {:.1}%",
        PLAYOUTS as f64 / started.elapsed().as_secs_f64(),
        each(moves),
        100.0 * each(black_wins),
    )
}

fn game_after(kind: GameKind, size: &str, moves: &str) -> Option<Game> {
    let mut game = Game::new(Rules::new(kind).size(size.parse().ok()?));
    parse_move_list(moves).ok()?.into_iter().try_for_each(|mv| game.play(mv)).ok()?;
    Some(game)
}
