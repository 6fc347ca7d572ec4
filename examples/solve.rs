//! Solves a 7x7 Gomoku position, then plays the proved win out: `cargo run --example solve`.

use std::error::Error;
use std::time::Duration;

use stoneproof::{Game, GameKind, Limits, Rules};

fn main() -> Result<(), Box<dyn Error>> {
    let mut game = Game::new(Rules::new(GameKind::Gomoku));
    for vertex in ["C3", "A2", "C4", "G6", "D4", "A4", "E3", "G7"] {
        game.play(vertex.parse()?)?;
    }
    let limits = Limits::default().time(Duration::from_secs(5));

    while game.outcome().is_none() {
        let solution = game.solve(&limits);
        // A side that is lost has no best move, so it takes the first legal one.
        let mv = solution.best_move().unwrap_or_else(|| game.legal_moves()[0]);
        println!("solve says `{solution}`, and {} plays {mv}", game.to_move());
        game.play(mv)?;
    }
    println!("{game}");
    Ok(())
}
