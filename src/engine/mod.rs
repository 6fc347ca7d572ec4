//! What every front end drives: a game, a player and a clock.

mod clock;
mod game;
mod players;

use std::fmt;
use std::time::Instant;

use rand::SeedableRng;
use rand::rngs::StdRng;

pub use clock::{Clock, TimeControl, TimeLeft};
pub use game::Game;
pub use players::{Player, PlayerKind};

use crate::board::{Color, Move, mix};
use crate::game::Outcome;
use crate::games::Rules;
use crate::search::{Budget, Limits};

/// What the engine does when it is asked to move.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Decision {
    Play(Move),
    Resign,
}

impl fmt::Display for Decision {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Play(mv) => mv.fmt(f),
            Self::Resign => f.write_str("resign"),
        }
    }
}

pub struct Engine {
    pub game: Game,
    /// For each search. The clock may shorten the time, and never lengthens it.
    pub limits: Limits,
    pub clock: Clock,
    player: Box<dyn Player>,
    /// Moves on only when a move is played, so that asking twice gives the same choice.
    seed: u64,
}

impl Engine {
    pub fn new(rules: Rules, player: Box<dyn Player>, limits: Limits, seed: u64) -> Self {
        Self { game: Game::new(rules), limits, clock: Clock::default(), player, seed }
    }

    pub fn new_game(&mut self, rules: Rules) {
        self.game = Game::new(rules);
        self.clock.restart();
    }

    /// What the engine would do as `color`. In a finished game the loser resigns, and anyone
    /// else passes.
    pub fn decide(&mut self, color: Color) -> Decision {
        let time = self.limits.time.min(self.clock.allowance(color, self.moves_to_go()));
        let limits = self.limits.clone().time(time);
        let budget = Budget::start(&limits);
        let mut position = self.game.position().boxed_clone();
        position.set_to_move(color);
        match position.outcome() {
            Some(Outcome::Win(winner)) if winner != color => Decision::Resign,
            Some(_) => Decision::Play(Move::Pass),
            None => {
                let mut rng = StdRng::seed_from_u64(self.seed);
                Decision::Play(self.player.choose(&*position, &budget, &mut rng))
            }
        }
    }

    /// Decides as `color`, on that colour's clock, and plays the move.
    pub fn take_turn(&mut self, color: Color) -> Decision {
        let started = Instant::now();
        let decision = self.decide(color);
        if let Decision::Play(mv) = decision {
            self.game.play_as(color, mv).expect("players choose legal moves");
            self.seed = mix(self.seed.wrapping_add(1));
        }
        self.clock.charge(color, started.elapsed());
        decision
    }

    /// How many more moves of one player the main time is shared among.
    fn moves_to_go(&self) -> u32 {
        let empty_points = self.game.rules().size.area() - self.game.stone_count();
        (empty_points as u32 / 2).clamp(8, 40)
    }
}
