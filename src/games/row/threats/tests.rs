//! The prover against plain minimax, and against defenders who try everything.

use rand::prelude::*;

use super::model::Model;
use super::prover::Prover;
use super::search::Status;
use super::{ThreatProver, fastest_win, new_prover};
use crate::board::{Color, Move, Point, Size};
use crate::game::{Outcome, Position};
use crate::games::row::shapes::{ShapeBoard, Threat};
use crate::games::row::{RowPosition, RowRule, naive, public};
use crate::search::{Budget, Limits};

const RULES: [RowRule; 3] = [RowRule::Freestyle, RowRule::Standard, RowRule::Renju];

fn prove(position: &RowPosition, attacker: Color, nodes: u64) -> Option<Vec<Move>> {
    line_by(&*new_prover(position, 16 << 20), position, attacker, &Limits::repeatable(nodes))
}

fn line_by(
    prover: &dyn ThreatProver,
    position: &RowPosition,
    attacker: Color,
    limits: &Limits,
) -> Option<Vec<Move>> {
    let way = prover.prove(position, attacker, &Budget::start(limits)).ok()??;
    Some(prover.line(position, attacker, way))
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

/// Adds stones at random until `empty` points are left, but none that would make `limit` or more.
fn sprinkle(position: &mut RowPosition, rng: &mut StdRng, empty: usize, limit: Threat) {
    let mut board = ShapeBoard::<4>::new(position);
    let mut cells: Vec<_> = board.empty().into_iter().collect();
    cells.shuffle(rng);
    let black_odds = rng.random_range(0.35..0.7);
    for cell in cells {
        let first = if rng.random_bool(black_odds) { Color::Black } else { Color::White };
        let color =
            [first, first.opponent()].into_iter().find(|&is| board.threat(is, cell) < limit);
        if let Some(color) = color.filter(|_| board.empty().len() > empty) {
            board.place(color, cell);
            position.set_up(&[(color, board.point(cell))]).unwrap();
        }
    }
    position.set_to_move(*Color::BOTH.choose(rng).unwrap());
}

/// A position on a board of up to 15x15 that a short search proves won for the side to move, and
/// the main line. Half of them are Renju.
fn won_position(rng: &mut StdRng, plies: usize) -> (RowPosition, Vec<Move>) {
    loop {
        let size = Size::square(*[9, 11, 15].choose(rng).unwrap());
        let rule = *[RULES.as_slice(), &[RowRule::Renju]].concat().choose(rng).unwrap();
        let connect = if rule == RowRule::Renju { 5 } else { *[4, 5, 5, 6].choose(rng).unwrap() };
        let mut position = RowPosition::with_rule(size, connect, rule);
        let empty = size.area() * rng.random_range(55..90) / 100;
        let limit = *[Threat::Three, Threat::OpenThree].choose(rng).unwrap();
        sprinkle(&mut position, rng, empty, limit);
        match prove(&position, position.to_move(), 500) {
            Some(line) if line.len() >= plies => return (position, line),
            _ => {}
        }
    }
}

#[test]
fn no_proof_disagrees_with_minimax() {
    let mut rng = StdRng::seed_from_u64(4);
    let mut proofs = 0;
    for _ in 0..naive::cases(1500) {
        let position = naive::late_position(&mut rng);
        let prover = new_prover(&position, *[0, 1 << 20].choose(&mut rng).unwrap());
        for attacker in Color::BOTH {
            let threads = *[1, 1, 1, 3].choose(&mut rng).unwrap();
            let mut budgets = [rng.random_range(1..30), rng.random_range(1..300), 5000].into_iter();
            let answer = budgets.find_map(|nodes| {
                line_by(&*prover, &position, attacker, &Limits::repeatable(nodes).threads(threads))
            });
            let Some(line) = answer else { continue };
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

/// At each turn of a game, tries every legal defence, and demands a fresh proof against each.
#[test]
fn every_defence_to_a_proved_win_loses() {
    let mut rng = StdRng::seed_from_u64(5);
    for _ in 0..naive::cases(1500) / 100 {
        let (mut position, mut line) = won_position(&mut rng, 7);
        let attacker = position.to_move();
        loop {
            position = after(&position, &line[..1]);
            if position.outcome().is_some() {
                break;
            }
            let games = position.legal_points(attacker.opponent()).into_iter().map(|defence| {
                let next = after(&position, &[defence.into()]);
                assert_eq!(next.outcome(), None, "{next:?}");
                let line = prove(&next, attacker, 1_000_000).unwrap_or_else(|| panic!("{next:?}"));
                (next, line)
            });
            let stubborn = games.max_by_key(|(_, line)| line.len() + rng.random_range(0..4));
            (position, line) = stubborn.unwrap();
        }
        assert_eq!(position.outcome(), Some(Outcome::Win(attacker)));
    }
}

/// Plays the strategy that was kept, with no further search, against defenders who like fours.
#[test]
fn a_kept_strategy_wins_every_game() {
    let mut rng = StdRng::seed_from_u64(9);
    for _ in 0..naive::cases(1500) / 20 {
        let (start, _) = won_position(&mut rng, 7);
        let (attacker, prover) = (start.to_move(), new_prover(&start, 16 << 20));
        line_by(&*prover, &start, attacker, &Limits::repeatable(500)).unwrap();
        for _ in 0..30 {
            let mut position = start.clone();
            while position.outcome().is_none() {
                let point = if position.to_move() == attacker {
                    let recalled = || prover.recall(&position, attacker)?.point;
                    position.five_for(attacker).or_else(recalled)
                } else {
                    Some(awkward_defence(&position, &mut rng))
                };
                position =
                    after(&position, &[point.unwrap_or_else(|| panic!("{position:?}")).into()]);
            }
            assert_eq!(position.outcome(), Some(Outcome::Win(attacker)), "{start:?}{position:?}");
        }
    }
}

/// The sharpest of some random moves, for either side.
fn awkward_defence(position: &RowPosition, rng: &mut StdRng) -> Point {
    let (board, defender) = (ShapeBoard::<4>::new(position), position.to_move());
    let count = if position.five_for(defender.opponent()).is_some() {
        999
    } else {
        rng.random_range(1..60)
    };
    let points = position.legal_points(defender);
    let sharpness = |point: &&Point| {
        Color::BOTH.map(|color| board.threat(color, board.size().bit(**point))).into_iter().max()
    };
    *points.sample(rng, count).max_by_key(sharpness).unwrap()
}

#[test]
fn one_memory_agrees_with_minimax_as_moves_are_played_and_undone() {
    let (mut rng, limits) = (StdRng::seed_from_u64(10), Limits::repeatable(2000));
    let mut proofs = 0;
    for _ in 0..naive::cases(1500) / 10 {
        let mut position = naive::late_position(&mut rng);
        let prover = new_prover(&position, 1 << 20);
        for _ in 0..12 {
            for attacker in Color::BOTH {
                let Some(line) = line_by(&*prover, &position, attacker, &limits) else { continue };
                let next = after(&position, &line[..line.len().min(1)]);
                assert_eq!(naive::minimax(&position), Outcome::Win(attacker), "{position:?}");
                assert_eq!(naive::minimax(&next), Outcome::Win(attacker), "{next:?}");
                proofs += 1;
            }
            let color = if rng.random_bool(0.8) {
                position.to_move()
            } else {
                position.to_move().opponent()
            };
            match position.legal_points(color).choose(&mut rng) {
                Some(&point) if rng.random_bool(0.7) => position.play(color, point.into()).unwrap(),
                _ => position.undo(),
            }
            if position.outcome().is_some() {
                position.undo();
            }
        }
    }
    assert!(proofs > naive::cases(1500) / 10, "{proofs}");
}

/// Crowds a won position with the stones that its zone tolerates, checks that the same first
/// move still wins, and counts those stones.
pub fn crowd_and_check(mut position: RowPosition, rng: &mut StdRng) -> usize {
    let (attacker, limits) = (position.to_move(), Limits::repeatable(5000));
    let budget = Budget::start(&limits);
    let prover = Prover::<4, 21>::new(&position, 1 << 20, Model::built_in());
    let mut search = prover.search(&position, attacker, &budget);
    let Ok(Status::Won(win)) = search.deepen(attacker) else { return 0 };
    let (mut board, mut added) = (search.board, 0);
    let stones = [attacker, attacker.opponent()].map(|color| board.stones(color));
    let mut cells: Vec<_> = board.empty().into_iter().collect();
    cells.retain(|&cell| cell != usize::from(win.reply.attack));
    cells.shuffle(rng);
    let attacking_odds = *[0.0, 0.1, 0.5, 1.0].choose(rng).unwrap();
    for cell in cells {
        let color = if rng.random_bool(attacking_odds) { attacker } else { attacker.opponent() };
        let wins = board.threat(color, cell) == Threat::Five;
        board.place(color, cell);
        if !wins && win.zone.moved_to(&board, attacker, stones).is_some() {
            position.set_up(&[(color, board.point(cell))]).unwrap();
            added += 1;
        } else {
            board.undo();
        }
    }
    let next = after(&position, &[board.point(win.reply.attack.into()).into()]);
    let is_won = match next.outcome() {
        Some(outcome) => outcome == Outcome::Win(attacker),
        None => prove(&next, attacker, 200_000).is_some(),
    };
    assert!(is_won, "{next:?}");
    added
}

#[test]
fn a_win_survives_what_its_zone_tolerates() {
    let mut rng = StdRng::seed_from_u64(6);
    let cases = naive::cases(1500) / 3;
    let added = (0..cases).map(|_| crowd_and_check(won_position(&mut rng, 3).0, &mut rng));
    assert!(added.sum::<usize>() > 5 * cases);
}

#[test]
fn white_wins_by_forcing_a_forbidden_point() {
    // After White's four, Black's only block, H8, would make two threes.
    let mut position = set_up(15, RowRule::Renju, "F8 G8 H9 H10 C3", "D4 E5 F6");
    position.set_to_move(Color::White);
    let line = prove(&position, Color::White, 100).unwrap();
    assert_eq!([line[0], line[2]], ["G7", "H8"].map(|point| point.parse().unwrap()));
    let mut rng = StdRng::seed_from_u64(7);
    for _ in 0..200 {
        assert!(crowd_and_check(position.clone(), &mut rng) > 0);
    }
}

#[test]
fn a_four_only_draws_if_black_cannot_move() {
    // White's E2 leaves Black only F2, which would be an overline.
    let mut position = RowPosition::with_rule(Size::new(6, 6).unwrap(), 5, RowRule::Renju);
    let rows = ["OXOOXX", "XOOOO.", "OXXXOX", "XXOOXX", "OOXXOX", "XXOXOX"];
    for point in position.size().points() {
        let color = "XO".find(rows[point.row()].as_bytes()[point.column()] as char);
        if let Some(color) = color.filter(|_| point.to_string() != "E2") {
            position.set_up(&[(Color::BOTH[color], point)]).unwrap();
        }
    }
    position.set_to_move(Color::White);
    assert_eq!(after(&position, &["E2".parse().unwrap()]).outcome(), Some(Outcome::Draw));
    assert_eq!(naive::minimax(&position), Outcome::Draw);
    assert_eq!(prove(&position, Color::White, 1000), None);
    assert_eq!(fastest_win(&position, 5, &Budget::start(&Limits::repeatable(1000))), None);
}

/// Whether `attacker` wins within so many plies, by trying everything.
fn wins_within(position: &RowPosition, attacker: Color, plies: usize) -> bool {
    if position.outcome().is_some() || plies == 0 {
        return position.outcome() == Some(Outcome::Win(attacker));
    }
    let mut points = position.legal_points(position.to_move()).into_iter();
    let wins = |point: Point| wins_within(&after(position, &[point.into()]), attacker, plies - 1);
    if position.to_move() == attacker { points.any(wins) } else { points.all(wins) }
}

#[test]
fn no_short_win_is_missed() {
    let (mut rng, limits) = (StdRng::seed_from_u64(8), Limits::repeatable(u64::MAX));
    for _ in 0..naive::cases(1500) / 3 {
        let position = naive::late_position(&mut rng);
        let attacker = position.to_move();
        let shortest = [1, 3, 5].into_iter().find(|&plies| wins_within(&position, attacker, plies));
        match (shortest, fastest_win(&position, 5, &Budget::start(&limits))) {
            (Some(plies), Some(mv)) => {
                assert!(wins_within(&after(&position, &[mv]), attacker, plies - 1))
            }
            found => assert_eq!(found, (None, None), "{position:?}"),
        }
    }
}

#[test]
fn a_win_is_found_in_a_position_unlike_any_game() {
    let white = "B9 G9 H9 C8 F8 A7 B7 H7 G6 H6 J6 C5 D5 A4 A3 B3 A2 D2 F2 J2 B1 E1 J1";
    let mut position = set_up(9, RowRule::Renju, "A9 H8 J8 E7 B6 C6 E6 A5 D3 G3", white);
    position.set_to_move(Color::White);
    assert!(prove(&position, Color::Black, 50_000).is_some());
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
        let line = prove(&position, attacker, 200_000).unwrap_or_else(|| panic!("{}", row[0]));
        assert_eq!(after(&position, &line).outcome(), Some(Outcome::Win(attacker)), "{}", row[0]);
    }
}
