//! What every front end drives: a game, a player and a clock.

mod clock;
mod game;
mod players;
mod records;

use std::fmt;
use std::time::Instant;

pub use clock::{Clock, TimeControl, TimeLeft};
pub use game::Game;
pub use players::{Player, PlayerKind};

use crate::board::{Color, Move};
use crate::game::Outcome;
use crate::games::GameKind;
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
    pub player: Player,
}

impl Engine {
    pub fn new(game: Game, player: Player, limits: Limits) -> Self {
        Self { game, limits, clock: Clock::default(), player }
    }

    /// Tells the player the result, and restarts the clock.
    pub fn end_game(&mut self) {
        self.player.tell_result(self.game.outcome());
        self.clock.restart();
    }

    /// Leaves the present game for another.
    pub fn start(&mut self, game: Game) {
        self.end_game();
        self.game = game;
    }

    /// What the engine would do as `color`. In a finished game the loser resigns, and anyone
    /// else passes. In Go both pass, since dead stones may yet be taken off before the count.
    pub fn decide(&mut self, color: Color) -> Decision {
        let time = self.limits.time.min(self.clock.allowance(color, self.moves_to_go()));
        let limits = self.limits.clone().time(time);
        let budget = Budget::start(&limits);
        let mut game = self.game.clone();
        game.give_turn(color);
        let may_resign = game.rules().kind != GameKind::Go;
        match game.outcome() {
            Some(Outcome::Win(winner)) if winner != color && may_resign => Decision::Resign,
            Some(_) => Decision::Play(Move::Pass),
            None => Decision::Play(self.player.choose(&game, &budget)),
        }
    }

    /// Decides as `color`, on that colour's clock, and plays the move.
    pub fn take_turn(&mut self, color: Color) -> Decision {
        let started = Instant::now();
        self.player.give_color(color);
        let decision = self.decide(color);
        if let Decision::Play(mv) = decision {
            self.game.give_turn(color);
            self.game.play_as(color, mv).expect("players choose legal moves");
            self.player.move_on();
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
