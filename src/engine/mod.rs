//! What every front end drives: a game, a player and a clock.

mod analysis;
pub mod bench;
mod clock;
mod game;
mod loader;
mod main_line;
mod players;
mod records;
mod replay;
mod review;
mod settings;

use std::time::{Duration, Instant};
use std::{fmt, mem};

pub use analysis::{Analysis, Questions};
pub use clock::{Clock, Overtime, TimeControl, TimeLeft};
pub use game::Game;
pub use loader::{Loaded, Loader};
pub use players::{Player, PlayerKind};
pub use review::Review;
pub use settings::Settings;

use crate::board::{Color, Move};
use crate::game::Outcome;
use crate::games::go::strong::Ending;
use crate::search::{Budget, Limits, Observer};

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
    /// For each search. A game clock sets the time of a move, within any time limit that was given.
    pub limits: Limits,
    has_time_limit: bool,
    pub clock: Clock,
    pub player: Player,
}

impl Engine {
    pub fn new(game: Game, player: Player, limits: Limits) -> Self {
        Self { game, limits, has_time_limit: false, clock: Clock::default(), player }
    }

    /// Sets the time of each later search, which a game clock can then only shorten.
    pub fn set_time_limit(&mut self, time: Duration) {
        self.limits.time = time;
        self.has_time_limit = true;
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

    /// What the engine would do as `color`. Nothing changes, so the question can be repeated.
    pub fn advise(&mut self, color: Color, ending: Ending) -> Decision {
        let stand_in = self.player.stand_in();
        let player = mem::replace(&mut self.player, stand_in);
        let decision = self.decide(color, ending);
        self.player = player;
        decision
    }

    /// Decides as `color`, on that colour's clock, and plays the move.
    pub fn take_turn(&mut self, color: Color, ending: Ending) -> Decision {
        let started = Instant::now();
        self.player.give_color(color);
        let decision = self.decide(color, ending);
        if let Decision::Play(mv) = decision {
            self.game.give_turn(color);
            self.game.play_as(color, mv).expect("players choose legal moves");
        }
        self.clock.charge(color, started.elapsed());
        decision
    }

    /// In a finished game the loser resigns, and anyone else passes. In Go dead stones may yet
    /// change the count, so both pass, or else play on to clean them up.
    fn decide(&mut self, color: Color, ending: Ending) -> Decision {
        let time = match self.clock.allowance(color, self.moves_to_go()) {
            Some(allowance) if self.has_time_limit => allowance.min(self.limits.time),
            Some(allowance) => allowance,
            None => self.limits.time,
        };
        let limits = self.limits.clone().time(time);
        let mut game = self.game.clone();
        let is_go = game.counted().is_some();
        // Play resumes from before the pass that ended it.
        while is_go && ending == Ending::CleanUp && game.outcome().is_some() {
            game.undo();
        }
        game.give_turn(color);
        match game.outcome() {
            Some(Outcome::Win(winner)) if winner != color && !is_go => Decision::Resign,
            Some(_) => Decision::Play(Move::Pass),
            None => Budget::run(&limits, |budget| {
                self.player.choose(&game, ending, Some(Observer::INTERVAL), budget)
            }),
        }
    }

    /// How many more moves of one player the main time is shared among. Go fills most of the
    /// board, where the other games end early.
    fn moves_to_go(&self) -> u32 {
        let empty_points = (self.game.rules().size.area() - self.game.stone_count()) as u32;
        if self.game.counted().is_some() {
            15 + empty_points / 3
        } else {
            (empty_points / 2).clamp(8, 25)
        }
    }
}
