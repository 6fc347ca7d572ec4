//! The players: one interface, and the ways to choose a move behind it.

use std::fmt;
use std::str::FromStr;
use std::time::Duration;

use rand::SeedableRng;
use rand::rngs::StdRng;
use rand::seq::{IndexedRandom, SliceRandom};

use super::estimates::{progress, publisher};
use super::levels::{FULL_STRENGTH, hasty_stone, nodes_to_decide};
use super::{Engine, Followed};
use crate::board::{Color, Move, ParseError, mix};
use crate::game::Outcome;
use crate::games::go::strong::{Ending, StrongPlayer};
use crate::games::go::{GoPosition, capture_move, first_legal_move, lookahead_move};
use crate::games::row::{casual_move, strong_move};
use crate::games::{Ability, AnyPosition, GameKind};
use crate::play::Game;
use crate::search::{Budget, Limits, Observer, Solution};

/// A way to choose moves. It prints and parses as `--player` spells it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum PlayerKind {
    /// A perfect move if one is proved, otherwise the best that search finds.
    Strong,
    /// A perfect move if one is proved, otherwise a random one that is not proved to lose.
    Solver,
    /// Any legal move, each as likely as the next.
    Random,
    /// Go family: the best lead one move ahead.
    Lookahead,
    /// Go family: the legal point with the smallest column, then the smallest row.
    FirstLegal,
    /// Go family: the first point that forces a capture, otherwise the first legal one.
    Capture,
}

impl PlayerKind {
    /// Every kind of player.
    pub const ALL: &[Self] = &[
        Self::Strong,
        Self::Solver,
        Self::Random,
        Self::Lookahead,
        Self::FirstLegal,
        Self::Capture,
    ];

    /// Its name, how it chooses, and what a game must have for it.
    pub(crate) fn profile(self) -> (&'static str, &'static str, Option<Ability>) {
        let chains = Some(Ability::Chains);
        match self {
            Self::Strong => ("strong", "A proved move, or else the best that search finds", None),
            Self::Solver => {
                ("solver", "A proved move, or else any that is not proved to lose", None)
            }
            Self::Random => ("random", "Any legal move", None),
            Self::Lookahead => ("lookahead", "Go family: the best lead one move ahead", chains),
            Self::FirstLegal => {
                ("first-legal", "Go family: the first point, by column and row", chains)
            }
            Self::Capture => {
                ("capture", "Go family: the first point that forces a capture", chains)
            }
        }
    }

    /// Refuses a game that this kind of player does not play.
    pub(crate) fn check(self, game: GameKind) -> Result<(), NoMove> {
        let plays = self.profile().2.is_none_or(|ability| game.has(ability));
        plays.then_some(()).ok_or(NoMove::WrongGame(self, game))
    }
}

impl fmt::Display for PlayerKind {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.profile().0)
    }
}

impl FromStr for PlayerKind {
    type Err = ParseError;

    fn from_str(text: &str) -> Result<Self, ParseError> {
        ParseError::one_of(Self::ALL, text, "a player, such as strong, solver or random")
    }
}

/// Why a player cannot be asked for a move.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum NoMove {
    /// Nobody is to move.
    #[error("the game is over")]
    GameOver,
    /// This kind of player does not play this game.
    #[error("the {0} player does not play {1}")]
    WrongGame(PlayerKind, GameKind),
}

/// What a player does when it is asked to move.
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

/// A kind of player with its settings, and the state of its random choices.
#[derive(Clone, Debug)]
pub struct Player {
    pub(crate) kind: PlayerKind,
    capture_depth: usize,
    pub(crate) level: u8,
    pub(crate) seed: u64,
    pub(super) go_ending: Ending,
}

impl Player {
    /// A player whose random choices are seeded by the system.
    pub fn new(kind: PlayerKind) -> Self {
        Self {
            kind,
            capture_depth: 1,
            level: FULL_STRENGTH,
            seed: rand::random(),
            go_ending: Ending::CleanUp,
        }
    }

    /// Makes its random choices repeatable. In the Go family the strong player also builds on the
    /// engine's last search, until [`Engine::clear`].
    #[must_use]
    pub fn seed(self, seed: u64) -> Self {
        Self { seed, ..self }
    }

    /// How many of its own moves [`PlayerKind::Capture`] looks ahead. The default is 1.
    #[must_use]
    pub fn capture_depth(self, moves: usize) -> Self {
        Self { capture_depth: moves.max(1), ..self }
    }

    /// The strength of [`PlayerKind::Strong`], from 1 to 10. The default, 10, is all of it.
    #[must_use]
    pub fn level(self, level: u8) -> Self {
        Self { level: level.clamp(1, FULL_STRENGTH), ..self }
    }

    fn is_held_back(&self) -> bool {
        self.kind == PlayerKind::Strong && self.level < FULL_STRENGTH
    }

    /// Lets it leave Go's dead stones on the board, and resign, as a controller expects.
    pub(crate) fn agreeing_on_dead_stones(self) -> Self {
        Self { go_ending: Ending::Agreed, ..self }
    }

    /// A legal move for the side to move, in an unfinished game that it plays. With an `interval`,
    /// a tree search publishes its estimate so often.
    pub(super) fn choose(
        &mut self,
        game: &Game,
        tree_search: &mut StrongPlayer,
        interval: Option<Duration>,
        budget: &Budget,
    ) -> Decision {
        use PlayerKind::{Capture, FirstLegal, Lookahead, Random, Solver, Strong};
        self.seed = mix(self.seed.wrapping_add(1));
        let (rng, color) = (&mut StdRng::seed_from_u64(self.seed), game.to_move());
        Decision::Play(match (self.kind, game.position()) {
            (Strong, AnyPosition::Row(position)) if self.is_held_back() => {
                casual_move(position, self.level, budget, rng)
            }
            (Strong, AnyPosition::Row(position)) => strong_move(position, budget, rng),
            (Strong, AnyPosition::Go(position)) => {
                let report = &publisher(color, budget);
                let progress = interval.map(|interval| progress(interval, report));
                let hasty = hasty_stone(position, self.level, self.seed, budget);
                let budget = &budget.at_most(nodes_to_decide(self.level));
                let choice =
                    tree_search.choose(position, self.go_ending, budget, self.seed, progress);
                let (mv, playouts) = (choice.mv, choice.estimate.playouts());
                log::debug!("{mv} after {playouts} playouts; proved: {:?}", choice.proved);
                if choice.resigns && self.go_ending == Ending::Agreed {
                    return Decision::Resign;
                }
                hasty.filter(|_| mv != Move::Pass).unwrap_or(mv)
            }
            (Solver, _) => solver_move(game, budget, rng),
            (Lookahead, AnyPosition::Go(position)) => lookahead_move(position, color, rng),
            (FirstLegal, AnyPosition::Go(position)) => first_legal_move(position, color),
            (Capture, AnyPosition::Go(position)) => {
                capture_in_time(position, color, self.capture_depth, budget)
            }
            // `PlayerKind::check` keeps the last three from these games.
            (Random | Lookahead | FirstLegal | Capture, _) => random_move(game, rng),
        })
    }
}

impl Engine {
    /// The player's move for the side to move, which is not played. No player resigns, and in Go
    /// the strong one captures dead stones before it passes, so that [`Game::outcome`] is right.
    ///
    /// ```
    /// use stoneproof::{Engine, Game, GameKind, Outcome, Player, PlayerKind, Rules};
    ///
    /// let (mut engine, mut player) = (Engine::default(), Player::new(PlayerKind::Strong));
    /// let mut game = Game::new(Rules::new(GameKind::Tictactoe));
    /// while let Ok(mv) = engine.choose_move(&game, &mut player) {
    ///     game.play(mv)?;
    /// }
    /// assert_eq!(game.outcome(), Some(Outcome::Draw));
    /// # Ok::<(), stoneproof::Illegal>(())
    /// ```
    ///
    /// # Errors
    /// If the game is over, or the player does not play it.
    pub fn choose_move(&mut self, game: &Game, player: &mut Player) -> Result<Move, NoMove> {
        player.kind.check(game.rules().kind)?;
        match game.outcome().is_none().then(|| self.decide(game, player, self.limits.time)) {
            Some(Decision::Play(mv)) => Ok(mv),
            Some(Decision::Resign) | None => Err(NoMove::GameOver),
        }
    }

    /// As [`Player::choose`], within `time`.
    pub(super) fn decide(&mut self, game: &Game, player: &mut Player, time: Duration) -> Decision {
        // Threads would share out a level's few nodes, and each read less far.
        let threads = if player.is_held_back() { 1 } else { self.limits.threads };
        let plays_its_best = matches!(player.kind, PlayerKind::Strong | PlayerKind::Solver)
            && !player.is_held_back();
        let followed = if plays_its_best { self.followed.clone() } else { Followed::default() };
        self.call(self.limits.clone().time(time).threads(threads), |limits, tree_search| {
            Budget::run(limits, |budget| match followed.choose(game, budget) {
                Some(mv) => Decision::Play(mv),
                None => player.choose(game, tree_search, Some(Observer::INTERVAL), budget),
            })
        })
    }
}

fn random_move(game: &Game, rng: &mut StdRng) -> Move {
    *game.legal_moves().choose(rng).expect("an unfinished game has a legal move")
}

fn solver_move(game: &Game, budget: &Budget, rng: &mut StdRng) -> Move {
    /// The rest of the time goes to finding a move that is not proved to lose.
    const SOLVING_SHARE: f64 = 0.75;
    /// Enough to punish a threat that was left unanswered.
    const GLANCE_NODES: u64 = 1000;

    let solution = Solution::find(&**game.position(), &budget.share(SOLVING_SHARE));
    if let Some(mv) = solution.best_move {
        return mv;
    }
    let loses = |mv, budget: Option<&Budget>| {
        let mut next = game.clone();
        next.play(mv).expect("a legal move");
        let position = &**next.position();
        let found = budget
            .map_or_else(|| Solution::at_sight(position), |it| Some(Solution::find(position, it)));
        found.and_then(|it| it.outcome) == Some(Outcome::Win(next.to_move()))
    };
    let mut moves = game.legal_moves();
    moves.shuffle(rng);
    // Kept tables refute even a stubborn defence at a glance, so ties go to the main line's.
    moves.sort_by_key(|mv| solution.line.first() != Some(mv));
    // Deep searches stop early, so that whichever move comes up after them still gets its glance.
    // In a lost position they could only refute every move, so the glance alone chooses.
    let deep = budget.share(if solution.outcome.is_some() { 0.0 } else { 0.5 });
    let mut most_stubborn = (0, moves[0]);
    for mv in moves {
        let glance = budget.at_most(GLANCE_NODES);
        let looks = [None, Some(&glance), Some(&deep)];
        let Some(survived) = looks.into_iter().position(|look| loses(mv, look)) else { return mv };
        if survived > most_stubborn.0 {
            most_stubborn = (survived, mv);
        }
    }
    most_stubborn.1
}

/// A reply is never late, so a search that runs out of time gives way to one of depth 1.
fn capture_in_time(position: &GoPosition, color: Color, depth: usize, budget: &Budget) -> Move {
    capture_move(position, color, depth, budget).unwrap_or_else(|_| {
        log::warn!("no time to search for captures to depth {depth}; playing at depth 1");
        let limits = Limits::default().time(Duration::MAX).memory_mib(1);
        capture_move(position, color, 1, &Budget::start(&limits)).expect("no limit to reach")
    })
}
