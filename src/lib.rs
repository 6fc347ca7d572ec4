//! Proves who wins a position in Gomoku and the Go family, within a time limit.
//!
//! Choose the [`Rules`], play moves on a [`Game`], and call [`Game::solve`] with some [`Limits`].
//! The [`Solution`] holds a proved outcome or none: it is never a guess.
//!
//! ```
//! use stoneproof::{Color, Game, GameKind, Limits, Outcome, Rules};
//!
//! let mut game = Game::new(Rules::new(GameKind::Tictactoe));
//! game.play("B2".parse()?)?;
//! game.play("B1".parse()?)?;
//!
//! let solution = game.solve(&Limits::default());
//! assert_eq!(solution.outcome(), Some(Outcome::Win(Color::Black)));
//! assert!(solution.best_move().is_some());
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

// Each layer imports only from those before it: board, game, search, games, formats, engine,
// proof, jobs, front.
mod board;
mod engine;
mod formats;
mod front;
mod game;
mod games;
mod jobs;
mod proof;
mod search;
#[cfg(feature = "tune")]
mod tune;

pub use board::{Color, Move, ParseError, Point, Size};
pub use engine::Game;
#[doc(hidden)]
pub use front::{run_command_line, shortage::Allocator};
pub use game::{Illegal, Outcome};
pub use games::go::{KoRule, Scoring};
pub use games::{GameKind, RuleSet, Rules, RulesError};
pub use search::{Limits, Solution};
