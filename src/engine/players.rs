//! The players: one interface, and the ways to choose a move behind it.

use std::fmt;
use std::time::Duration;

use clap::ValueEnum;
use rand::SeedableRng;
use rand::rngs::StdRng;
use rand::seq::{IndexedRandom, SliceRandom};

use super::{Decision, Game};
use crate::board::{Color, Move, mix};
use crate::game::Outcome;
use crate::games::GameKind;
use crate::games::go::strong::{Ending, StrongPlayer};
use crate::games::go::{GoPosition, capture_move, first_legal_move, lookahead_move};
use crate::games::row::strong_move;
use crate::search::mcts::{Estimate, Progress};
use crate::search::{Budget, Interim, Limits, Solution};

#[derive(Clone, Copy, Debug, PartialEq, Eq, ValueEnum)]
pub enum PlayerKind {
    /// A perfect move if one is proved, otherwise the best that search finds.
    Strong,
    /// A perfect move if one is proved, otherwise a random one that is not proved to lose.
    Solver,
    /// Any legal move, each as likely as the next.
    Random,
    /// Go family: the best lead in area one move ahead.
    Lookahead,
    /// Go family: the legal point with the smallest column, then the smallest row.
    FirstLegal,
    /// Go family: the first point that forces a capture, otherwise the first legal one.
    Capture,
}

impl PlayerKind {
    pub fn plays(self, game: GameKind) -> bool {
        match self {
            Self::Strong | Self::Solver | Self::Random => true,
            Self::Lookahead | Self::FirstLegal | Self::Capture => game.is_go_family(),
        }
    }
}

impl fmt::Display for PlayerKind {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.to_possible_value().ok_or(fmt::Error)?.get_name())
    }
}

/// Has a name, is given a colour, chooses legal moves and is told the result.
pub struct Player {
    kind: PlayerKind,
    capture_depth: usize,
    color: Option<Color>,
    seed: u64,
    /// Keeps a part of its tree from one move to the next.
    tree_search: StrongPlayer,
}

impl Player {
    pub fn new(kind: PlayerKind, capture_depth: usize, seed: u64) -> Self {
        Self { kind, capture_depth, color: None, seed, tree_search: StrongPlayer::default() }
    }

    pub fn name(&self) -> String {
        self.kind.to_string()
    }

    pub fn become_a(&mut self, kind: PlayerKind) {
        self.kind = kind;
    }

    /// The colour that it was last given in the present game.
    pub fn color(&self) -> Option<Color> {
        self.color
    }

    pub fn give_color(&mut self, color: Color) {
        self.color = Some(color);
    }

    /// One that would make the same random choice next, and can be asked without changing this.
    pub fn stand_in(&self) -> Self {
        Self::new(self.kind, self.capture_depth, self.seed)
    }

    /// A legal move for the side to move, in an unfinished game that this kind of player plays. It may
    /// resign only where dead stones are agreed on. With an `interval`, a tree search publishes its
    /// estimate so often.
    pub fn choose(
        &mut self,
        game: &Game,
        ending: Ending,
        interval: Option<Duration>,
        budget: &Budget,
    ) -> Decision {
        self.seed = mix(self.seed.wrapping_add(1));
        let rng = &mut StdRng::seed_from_u64(self.seed);
        let go = || game.go().expect("a player of the Go family is given no other game");
        let color = game.to_move();
        Decision::Play(match self.kind {
            PlayerKind::Strong => {
                if let Some(position) = game.row() {
                    return Decision::Play(strong_move(position, budget, rng));
                }
                let report = &publisher(color, budget);
                let progress = interval.map(|interval| progress(interval, report));
                let choice = self.tree_search.choose(go(), ending, budget, self.seed, progress);
                let (mv, playouts) = (choice.mv, choice.estimate.playouts());
                log::debug!("{mv} after {playouts} playouts; proved: {:?}", choice.proved);
                if choice.resigns && ending == Ending::Agreed {
                    return Decision::Resign;
                }
                mv
            }
            PlayerKind::Solver => solver_move(game, budget, rng),
            PlayerKind::Random => random_move(game, rng),
            PlayerKind::Lookahead => lookahead_move(go(), color, rng),
            PlayerKind::FirstLegal => first_legal_move(go(), color),
            PlayerKind::Capture => capture_in_time(go(), color, self.capture_depth, budget),
        })
    }

    /// What the tree search makes of a position of the Go family, whatever kind this player is.
    /// It is published as often as `interval` says, and is empty for a finished game.
    pub fn estimate(&mut self, game: &Game, interval: Duration, budget: &Budget) -> Estimate {
        let Some(position) = game.go().filter(|_| game.outcome().is_none()) else {
            return Estimate::default();
        };
        let report = &publisher(game.to_move(), budget);
        self.tree_search.analyze(position, budget, self.seed, Some(progress(interval, report)))
    }

    /// Ends its game, which has no outcome if it was broken off.
    pub fn tell_result(&mut self, outcome: Option<Outcome>) {
        if let (Some(color), Some(outcome)) = (self.color.take(), outcome) {
            log::info!("{} played {color}, and the result was {outcome}", self.kind);
        }
    }
}

fn publisher(mover: Color, budget: &Budget) -> impl Fn(&Estimate) + Sync {
    move |estimate| budget.publish(Interim::Estimate(mover, estimate.clone()))
}

/// Twice as often as it is read, so that no reading finds the last one's estimate again.
fn progress(interval: Duration, report: &(dyn Fn(&Estimate) + Sync)) -> Progress<'_> {
    Progress { interval: interval / 2, report }
}

fn random_move(game: &Game, rng: &mut StdRng) -> Move {
    *game.legal_moves().choose(rng).expect("an unfinished game has a legal move")
}

fn solver_move(game: &Game, budget: &Budget, rng: &mut StdRng) -> Move {
    /// The rest of the time goes to finding a move that is not proved to lose.
    const SOLVING_SHARE: f64 = 0.75;
    /// Enough to punish a threat that was left unanswered.
    const GLANCE_NODES: u64 = 1000;

    let solution = Solution::find(game.position(), &budget.share(SOLVING_SHARE));
    if let Some(mv) = solution.best_move {
        return mv;
    }
    let loses = |mv, budget: &Budget| {
        let mut next = game.clone();
        next.play(mv).expect("a legal move");
        Solution::find(next.position(), budget).outcome == Some(Outcome::Win(next.to_move()))
    };
    let mut moves = game.legal_moves();
    moves.shuffle(rng);
    // Deep searches stop early, so that whichever move comes up after them still gets its glance.
    // In a lost position they could only refute every move, so the glance alone chooses.
    let deep = budget.share(if solution.outcome.is_some() { 0.0 } else { 0.5 });
    let survives = |&mv: &Move| !loses(mv, &budget.at_most(GLANCE_NODES)) && !loses(mv, &deep);
    moves.iter().copied().find(survives).unwrap_or(moves[0])
}

/// A reply is never late, so a search that runs out of time gives way to one of depth 1.
fn capture_in_time(position: &GoPosition, color: Color, depth: usize, budget: &Budget) -> Move {
    capture_move(position, color, depth, budget).unwrap_or_else(|_| {
        log::warn!("no time to search for captures to depth {depth}; playing at depth 1");
        let limits = Limits::default().time(Duration::MAX).memory_mib(1);
        capture_move(position, color, 1, &Budget::start(&limits)).expect("no limit to reach")
    })
}
