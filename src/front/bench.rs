//! `stoneproof bench`: prints the figures of [`crate::engine::bench`].

use std::io::{self, Write};

use crate::engine::bench::{self, Measurement, PlayoutSpeed, SolvedBoard};

pub fn run(output: &mut impl Write) -> io::Result<()> {
    let nodes = print_small_boards(output)?;
    print_playout_speed(output)?;
    print_searches(output)?;
    writeln!(output, "signature {nodes}")
}

/// Returns the sum of their nodes.
fn print_small_boards(output: &mut impl Write) -> io::Result<u64> {
    let (mut all_nodes, mut all_seconds) = (0, 0.0);
    writeln!(output, "{:>12} {:>8}  {:<9} position", "nodes", "seconds", "verdict")?;
    for SolvedBoard { position, solution, time } in bench::small_boards() {
        let (nodes, seconds) = (solution.nodes(), time.as_secs_f64());
        writeln!(output, "{nodes:>12} {seconds:>8.3}  {:<9} {position}", solution.to_string())?;
        all_nodes += nodes;
        all_seconds += seconds;
    }
    writeln!(output, "{all_nodes:>12} {all_seconds:>8.3}  total")?;
    Ok(all_nodes)
}

fn print_playout_speed(output: &mut impl Write) -> io::Result<()> {
    let PlayoutSpeed { per_second, moves_each, black_wins } = bench::playout_speed();
    writeln!(
        output,
        "{per_second:.0} uniform 9x9 Go playouts a second: {moves_each:.1} moves each, and Black \
         wins {:.1}%",
        100.0 * black_wins,
    )
}

/// These rows begin with a name, so that a script cannot take them for those of the small boards.
fn print_searches(output: &mut impl Write) -> io::Result<()> {
    writeln!(output, "{:<26} {:>9} {:>8}  signature", "search", "nodes", "seconds")?;
    for Measurement { name, nodes, time, signature } in bench::searches() {
        writeln!(output, "{name:<26} {nodes:>9} {:>8.3}  {signature:08x}", time.as_secs_f64())?;
    }
    Ok(())
}
