//! The prover against plain minimax, and against defenders who try everything.

use rand::prelude::*;

use super::{ThreatProver, fastest_win};
use crate::board::{Color, Move, Point, Size};
use crate::game::{Outcome, Position};
use crate::games::row::{RowPosition, RowRule, naive, public};
use crate::search::{Budget, Limits};

const RULES: [RowRule; 3] = [RowRule::Freestyle, RowRule::Standard, RowRule::Renju];

fn prove(position: &RowPosition, attacker: Color, nodes: u64) -> Option<Vec<Move>> {
    let limits = Limits::repeatable(nodes);
    ThreatProver::new(position, attacker, 16 << 20).prove(&Budget::start(&limits)).ok()?
}

fn after(position: &RowPosition, moves: &[Move]) -> RowPosition {
    let mut position = position.clone();
    for &mv in moves {
        position
            .play(position.to_move(), mv)
            .unwrap_or_else(|why| panic!("{mv}: {why}\n{position:?}"));
    }
    position
}

fn points(text: &str) -> impl Iterator<Item = Point> {
    text.split_whitespace().map(|point| point.parse().unwrap())
}

fn set_up(side: usize, rule: RowRule, black: &str, white: &str) -> RowPosition {
    let black = points(black).map(|point| (Color::Black, point));
    let stones: Vec<_> = black.chain(points(white).map(|point| (Color::White, point))).collect();
    let mut position = RowPosition::with_rule(Size::square(side), 5, rule);
    position.set_up(&stones).unwrap();
    position
}

/// A late position in which nobody has a five to make at once.
fn late_position(rng: &mut StdRng) -> RowPosition {
    loop {
        let mut position = naive::random_game(rng, 3..=7);
        let empty = rng.random_range(5..=11);
        let mut referee = position.clone();
        let mut stones = Vec::new();
        let mut spots: Vec<_> = position.size().points().collect();
        spots.shuffle(rng);
        let black_odds = rng.random_range(0.3..0.8);
        for point in spots {
            let first = if rng.random_bool(black_odds) { Color::Black } else { Color::White };
            for color in [first, first.opponent()] {
                let mut next = referee.clone();
                if stones.len() + empty < position.size().area()
                    && next.set_up(&[(color, point)]).is_ok()
                {
                    let board = naive::Naive::new(&next);
                    if !board.empty_points().any(|point| board.wins(color, point)) {
                        stones.push((color, point));
                        referee = next;
                    }
                }
            }
        }
        position.set_up(&stones).unwrap();
        position.set_to_move(*Color::BOTH.choose(rng).unwrap());
        if position.outcome().is_none() && position.size().area() - stones.len() <= 12 {
            return position;
        }
    }
}

#[test]
fn no_proof_disagrees_with_minimax() {
    let mut rng = StdRng::seed_from_u64(4);
    let mut proofs = 0;
    for _ in 0..naive::cases(1500) {
        let position = late_position(&mut rng);
        for attacker in Color::BOTH {
            let prover =
                ThreatProver::new(&position, attacker, *[0, 1 << 20].choose(&mut rng).unwrap());
            let threads = *[1, 1, 1, 3].choose(&mut rng).unwrap();
            let mut budgets = [rng.random_range(1..30), rng.random_range(1..300), 5000].into_iter();
            let answer = budgets.find_map(|nodes| {
                prover.prove(&Budget::start(&Limits::repeatable(nodes).threads(threads))).ok()
            });
            let Some(line) = answer.flatten() else { continue };
            proofs += 1;
            assert!(position.to_move() != attacker || !line.is_empty());
            for played in 0..=line.len().min(3) {
                let outcome = naive::minimax(&after(&position, &line[..played]));
                assert_eq!(outcome, Outcome::Win(attacker), "{line:?}\n{position:?}");
            }
        }
    }
    assert!(proofs > naive::cases(1500) / 10, "{proofs}");
}

#[test]
fn a_distant_counter_attack_is_seen() {
    // Black's double three would win, but White is faster with E3.
    let mut position = set_up(15, RowRule::Freestyle, "L11 M11 N12 N13", "C3 D3 E4 E5");
    position.set_to_move(Color::White);
    assert_eq!(prove(&position, Color::Black, 20_000), None);
    assert!(prove(&position, Color::White, 20_000).is_some());
}

#[test]
fn the_fastest_win_is_found_among_many() {
    for rule in [RowRule::Freestyle, RowRule::Standard] {
        let position = set_up(7, rule, "C3 C4 D4 E3", "A2 G6 A4 G7");
        let fastest = fastest_win(&position, 9, &Budget::start(&Limits::repeatable(10_000)));
        assert_eq!(fastest, "C5".parse().ok());
    }
}

#[test]
#[ignore = "needs the files that STONEPROOF_PUBLIC names"]
fn public_renju_problems_are_proved() {
    let rows = public::rows("quintet_mates.tsv");
    assert_eq!(rows.len(), 10);
    for row in rows {
        let (attacker, mut position) = (row[1].parse().unwrap(), public::renju(&row[4], &row[5]));
        position.set_to_move(attacker);
        let line = prove(&position, attacker, 2_000_000).unwrap_or_else(|| panic!("{}", row[0]));
        assert_eq!(after(&position, &line).outcome(), Some(Outcome::Win(attacker)), "{}", row[0]);
    }
}
