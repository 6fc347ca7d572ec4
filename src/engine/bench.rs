//! Fixed work for every search and player, done on one thread and without a clock.
//!
//! What a search finds, and in how many nodes, is then the same on every machine. A hash of that
//! is its *signature*: a change that is only meant to tidy or to speed up the code must keep it.

use std::time::{Duration, Instant};

use rand::SeedableRng;
use rand::rngs::StdRng;

use super::{Engine, LifeProblem};
use crate::board::{Move, Size, mix};
use crate::formats::Notation;
use crate::games::go::strong::StrongPlayer;
use crate::games::go::{GoPosition, Playouts, Variant, uniform_playouts};
use crate::games::row::strong_move;
use crate::games::{GameKind, Rules};
use crate::play::Game;
use crate::search::{Budget, Limits, Solution};

/// The game, the board and the moves played.
type Start = (GameKind, &'static str, &'static str);

/// Small boards of k in a row, whose nodes add up to one figure to compare between versions.
const SMALL_BOARDS: &[Start] = &[
    (GameKind::Tictactoe, "3", ""),
    (GameKind::Gomoku, "6", ""),
    (GameKind::Gomoku, "7", ""),
    (GameKind::Gomoku, "7", "D4 A4"),
    (GameKind::Gomoku, "7", "F2 D1 E4 G1"),
    (GameKind::Gomoku, "7", "C3 A2 C4 G6 D4 A4 E3 G7"),
];

/// What is done with a position.
#[derive(Clone, Copy)]
enum Work {
    Solve,
    /// The strong player of k in a row plays both sides for a while.
    SelfPlay,
    /// The strong player of the Go family grows one tree.
    TreeSearch,
    Life,
}

const GO_MIDDLE_GAME: &str = "E5 C4 G4 E3 C6 F3 G3 B5 B6 D5 D6 F5 F4 E4 F6 G2";

/// White is shut into the lower left corner.
const GO_CORNER: &str = "A5 B4 B5 C4 C5 D4 D5 D3 E5 D2 E4 Q16 E3 Q4 E2 D16";

/// Each search and player, with positions in which it does most of the work.
const SEARCHES: &[(&str, Work, &[Start])] = &[
    (
        "exact prover",
        Work::Solve,
        &[
            (GameKind::Gomoku, "7", "D4 A4"),
            (GameKind::Gomoku, "7", "C3 A2 C4 G6 D4 A4 E3 G7"),
            (GameKind::Gomoku, "8", "H7 D1 C1 G3 A3 H1 E7 G8 D3 B2 C2 H3 H4 F3 F1 B8 C8 E2 B6 C4"),
        ],
    ),
    (
        "threat prover",
        Work::Solve,
        &[(GameKind::Gomoku, "15", "E9 H7 F11 H9"), (GameKind::Gomoku, "19", "K10 A1 L11 T19")],
    ),
    (
        "standard",
        Work::Solve,
        &[(GameKind::Standard, "15", "G8 E8 J8 L7"), (GameKind::Standard, "7", "")],
    ),
    (
        "Renju",
        Work::Solve,
        &[
            (GameKind::Renju, "15", "H9 K7 E7 J7 E6 K8"),
            (GameKind::Renju, "15", "F6 K6 L11 E9 M11 F8 K11 J11 L10"),
        ],
    ),
    ("full width", Work::Solve, &[(GameKind::Renju, "5", "C3 B2 D4 C2 D2 B4 B3 D3 A1 E5")]),
    ("NoGo", Work::Solve, &[(GameKind::NoGo, "4", "")]),
    ("capture Go", Work::Solve, &[(GameKind::CaptureGo, "5x4", "")]),
    ("Go", Work::Solve, &[(GameKind::Go, "3", ""), (GameKind::Go, "4x3", "")]),
    ("life and death", Work::Life, &[(GameKind::Go, "19", GO_CORNER)]),
    (
        "row player",
        Work::SelfPlay,
        &[(GameKind::Gomoku, "15", "H8 H9 J10 G8 F7 K9"), (GameKind::Renju, "15", "H8 J9 K10 J7")],
    ),
    ("Go player", Work::TreeSearch, &[(GameKind::Go, "9", GO_MIDDLE_GAME)]),
    (
        "NoGo and capture Go player",
        Work::TreeSearch,
        &[(GameKind::NoGo, "7", "B1 F7 A2 G6"), (GameKind::CaptureGo, "7", "D4 C4 D3 C3")],
    ),
];

/// Far more than any position here needs, so that a broken solver still ends.
const SOLVER_NODES: u64 = 10_000_000;
const SELF_PLAY_MOVES: usize = 10;
const NODES_A_MOVE: u64 = 20_000;
const TREE_PLAYOUTS: u64 = 2_000;
const UNIFORM_PLAYOUTS: u64 = 50_000;
const SEED: u64 = 1;

/// One of the small boards, solved.
pub struct SolvedBoard {
    /// Such as `gomoku 7x7 D4 A4`.
    pub position: String,
    pub solution: Solution,
    pub time: Duration,
}

/// What one search or player did with its positions.
pub struct Measurement {
    pub name: &'static str,
    /// A tree search counts its playouts.
    pub nodes: u64,
    pub time: Duration,
    pub signature: u32,
}

/// Uniformly random games of 9x9 Go.
pub struct PlayoutSpeed {
    pub per_second: f64,
    pub moves_each: f64,
    /// From 0 to 1.
    pub black_wins: f64,
}

/// Solves each small board when it is asked for.
pub fn small_boards() -> impl Iterator<Item = SolvedBoard> {
    SMALL_BOARDS.iter().map(|&start @ (kind, _, moves)| {
        let (game, started) = (game_at(start), Instant::now());
        let solution = solve(&game);
        let position = format!("{kind} {} {moves}", game.rules().size).trim_end().to_owned();
        SolvedBoard { position, solution, time: started.elapsed() }
    })
}

/// Measures each search and player when it is asked for.
pub fn searches() -> impl Iterator<Item = Measurement> {
    SEARCHES.iter().map(|&(name, work, starts)| {
        let (mut trace, started) = (Trace::default(), Instant::now());
        for game in starts.iter().copied().map(game_at) {
            match work {
                Work::Solve => trace.solve(&game),
                Work::SelfPlay => trace.self_play(game),
                Work::TreeSearch => trace.tree_search(&game),
                Work::Life => trace.life(game),
            }
        }
        let (nodes, signature) = (trace.nodes, trace.hash as u32);
        Measurement { name, nodes, time: started.elapsed(), signature }
    })
}

/// With a komi of 6.5, as other programs report this figure.
pub fn playout_speed() -> PlayoutSpeed {
    let mut position = GoPosition::new(Variant::Go, Size::square(9));
    position.set_komi(6.5);
    let started = Instant::now();
    let Playouts { moves, black_wins } = uniform_playouts(&position, UNIFORM_PLAYOUTS, SEED);
    let count = UNIFORM_PLAYOUTS as f64;
    PlayoutSpeed {
        per_second: count / started.elapsed().as_secs_f64(),
        moves_each: moves as f64 / count,
        black_wins: black_wins as f64 / count,
    }
}

/// The nodes that some searches took, and a hash of each one's nodes and findings.
///
/// A player spends all the nodes that it is given, so only its findings can show a change.
#[derive(Default)]
struct Trace {
    nodes: u64,
    hash: u64,
}

impl Trace {
    fn solve(&mut self, game: &Game) {
        let solution = solve(game);
        let line: Vec<_> = solution.line.iter().map(Move::to_string).collect();
        self.note(solution.nodes(), &format!("{solution} {}", line.join(" ")));
    }

    fn self_play(&mut self, mut game: Game) {
        let mut rng = StdRng::seed_from_u64(SEED);
        for _ in 0..SELF_PLAY_MOVES {
            let Some(position) = game.position().with_rows().filter(|_| game.outcome().is_none())
            else {
                return;
            };
            let (mv, nodes) = Budget::run(&repeatable(NODES_A_MOVE), |budget| {
                (strong_move(position, budget, &mut rng), budget.nodes())
            });
            self.note(nodes, &mv.to_string());
            game.play(mv).expect("players choose legal moves");
        }
    }

    fn tree_search(&mut self, game: &Game) {
        let position =
            game.position().with_chains().expect("a tree search is listed only for the Go family");
        let estimate = Budget::run(&repeatable(TREE_PLAYOUTS), |budget| {
            StrongPlayer::default().analyze(position, budget, SEED, None)
        });
        estimate.moves.iter().for_each(|tried| self.note(tried.visits, &tried.mv.to_string()));
    }

    fn life(&mut self, game: Game) {
        let answer = Engine::new(repeatable(SOLVER_NODES)).life(&LifeProblem::new(game));
        let answer = answer.expect("the fixed position has stones");
        self.note(answer.nodes, &format!("{:?} {:?}", answer.first, answer.otherwise));
    }

    fn note(&mut self, nodes: u64, finding: &str) {
        self.nodes += nodes;
        let words = finding.bytes().map(u64::from).chain([nodes]);
        self.hash = words.fold(self.hash, |hash, word| mix(hash ^ word));
    }
}

fn solve(game: &Game) -> Solution {
    Budget::run(&repeatable(SOLVER_NODES), |budget| Solution::find(&**game.position(), budget))
}

fn repeatable(nodes: u64) -> Limits {
    Limits::default().time(Duration::MAX).threads(1).nodes(nodes)
}

fn game_at((kind, size, moves): Start) -> Game {
    let mut game = Game::new(Rules::new(kind).size(size.parse().expect("a size")));
    for mv in Notation::Gtp.parse_moves(moves).expect("a list of moves") {
        game.play(mv).expect("the fixed positions are legal");
    }
    game
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Each search's nodes and signature.
    const PINNED: &[(&str, u64, u32)] = &[
        ("exact prover", 112122, 0x84c8e0e9),
        ("threat prover", 18047, 0x1017fb60),
        ("standard", 16419, 0xa37b5145),
        ("Renju", 60628, 0x8c981844),
        ("full width", 480700, 0x9acecf6a),
        ("NoGo", 365259, 0xa7a292cf),
        ("capture Go", 113033, 0x8a9e1efb),
        ("Go", 54691, 0xccf8b9d5),
        ("life and death", 824213, 0xb7ba8732),
        ("row player", 311751, 0xc0d3fc33),
        ("Go player", 2000, 0x783763c8),
        ("NoGo and capture Go player", 4000, 0xe0f378df),
    ];

    #[test]
    fn every_search_keeps_its_signature() {
        let found: Vec<_> = searches().map(|row| (row.name, row.nodes, row.signature)).collect();
        let changed: Vec<_> = (found.iter().filter(|row| !PINNED.contains(row)))
            .map(|(name, nodes, signature)| format!("({name:?}, {nodes}, {signature:#010x}),"))
            .collect();
        assert!(
            found == PINNED,
            "A search no longer does what it did. If the change was only meant to tidy or to speed \
             up the code, it has a fault. If it was meant to alter the search, put these rows in \
             PINNED, in {}, and say why in the commit:\n{}",
            file!(),
            changed.join("\n"),
        );
    }
}
