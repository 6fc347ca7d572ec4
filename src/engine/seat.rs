//! The engine's place at a game, as GTP, Gomocup, JSON and the terminal give it one.

use std::time::{Duration, Instant};
use std::{io, mem};

use super::{
    Candidates, Clock, Decision, Engine, FULL_STRENGTH, Ownership, Player, PlayerKind, Wanted,
};
use crate::board::{Color, Move};
use crate::game::Outcome;
use crate::games::go::strong::Ending;
use crate::play::Game;

/// An engine with a game, a player and a clock.
pub struct Seat {
    pub engine: Engine,
    pub game: Game,
    pub player: Player,
    pub clock: Clock,
    /// The colour that the player was last given in the present game.
    pub color: Option<Color>,
    /// Whether the engine's time limit was asked for. If not, a game clock may exceed it.
    has_time_limit: bool,
}

impl Seat {
    pub fn new(engine: Engine, game: Game, player: Player) -> Self {
        Self { engine, game, player, clock: Clock::default(), color: None, has_time_limit: false }
    }

    /// Sets the time of each later search, which a game clock can then only shorten.
    pub fn set_time_limit(&mut self, time: Duration) {
        self.engine.adjust(|limits| limits.time(time));
        self.has_time_limit = true;
    }

    /// Logs the result, if the game has one, and restarts the clock.
    pub fn end_game(&mut self) {
        if let (Some(color), Some(outcome)) = (self.color.take(), self.game.outcome()) {
            log::info!("{} played {color}, and the result was {outcome}", self.player.kind);
        }
        self.clock.restart();
    }

    /// Leaves the present game for another.
    pub fn start(&mut self, game: Game) {
        self.end_game();
        // A game that is sent again with more moves still gains from what was proved.
        if game.stone_count() == 0 {
            self.engine.forget_proofs();
        }
        self.game = game;
    }

    /// What the player would do as `color`. Nothing changes, so the question can be repeated.
    pub fn advise(&mut self, color: Color) -> Decision {
        let kept = (self.player.clone(), mem::take(&mut self.engine.tree_search));
        let decision = self.decide(color);
        (self.player, self.engine.tree_search) = kept;
        decision
    }

    /// As [`Self::advise`], but at full strength, and with the outcome if the move is proved to be
    /// perfect. The players that do not search claim none.
    pub fn hint(&mut self, color: Color) -> (Decision, Option<Outcome>) {
        let mut game = self.game.clone();
        game.give_turn(color);
        let proves = matches!(self.player.kind, PlayerKind::Strong | PlayerKind::Solver)
            && !game.rules().counts_territory();
        let solution = proves.then(|| self.engine.solve(&game));
        let (outcome, best) = solution.map_or((None, None), |it| (it.outcome, it.best_move));
        let level = mem::replace(&mut self.player.level, FULL_STRENGTH);
        let decision = best.map_or_else(|| self.advise(color), Decision::Play);
        self.player.level = level;
        (decision, outcome)
    }

    /// The best few moves of the side to move, on its clock. `show` sees them as they improve, and
    /// at the end.
    pub fn candidates(
        &mut self,
        wanted: Wanted,
        show: impl FnMut(&Candidates) -> io::Result<()>,
    ) -> io::Result<Candidates> {
        let (started, color) = (Instant::now(), self.game.to_move());
        let limits = self.engine.limits.clone().time(self.time_for(color));
        let found = self.engine.watch_candidates(&self.game, wanted, limits, show);
        self.clock.charge(color, started.elapsed());
        found
    }

    /// Decides as `color`, on that colour's clock, and plays the move.
    pub fn take_turn(&mut self, color: Color) -> Decision {
        let started = Instant::now();
        self.color = Some(color);
        let decision = self.decide(color);
        if let Decision::Play(mv) = decision {
            self.game.give_turn(color);
            self.game.play_as(color, mv).expect("players choose legal moves");
        }
        self.clock.charge(color, started.elapsed());
        decision
    }

    /// A turn of Go after the players have disagreed on which stones are dead.
    pub fn clean_up(&mut self, color: Color) -> Decision {
        let usual = mem::replace(&mut self.player.go_ending, Ending::CleanUp);
        let decision = self.take_turn(color);
        self.player.go_ending = usual;
        decision
    }

    /// See [`Engine::ownership`].
    pub fn ownership(&mut self) -> Option<Ownership> {
        self.engine.ownership(&self.game)
    }

    /// In a finished game the loser resigns, and anyone else passes. In Go dead stones may yet
    /// change the count, so both pass, or else play on to clean them up.
    fn decide(&mut self, color: Color) -> Decision {
        let time = self.time_for(color);
        let (mut game, is_counted) = (self.game.clone(), self.game.is_counted());
        // Play resumes from before the pass that ended it.
        while is_counted && self.player.go_ending == Ending::CleanUp && game.outcome().is_some() {
            game.undo();
        }
        game.give_turn(color);
        match game.outcome() {
            Some(Outcome::Win(winner)) if winner != color && !is_counted => Decision::Resign,
            Some(_) => Decision::Play(Move::Pass),
            None => self.engine.decide(&game, &mut self.player, time),
        }
    }

    pub(super) fn time_for(&self, color: Color) -> Duration {
        let limit = self.engine.limits.time;
        match self.clock.allowance(color, self.moves_to_go()) {
            Some(allowance) if self.has_time_limit => allowance.min(limit),
            Some(allowance) => allowance,
            None => limit,
        }
    }

    /// How many more moves of one player the main time is shared among. Go fills most of the
    /// board, where the other games end early.
    fn moves_to_go(&self) -> u32 {
        let empty_points = (self.game.rules().size.area() - self.game.stone_count()) as u32;
        if self.game.is_counted() { 15 + empty_points / 3 } else { (empty_points / 2).clamp(8, 25) }
    }
}
