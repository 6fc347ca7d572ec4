use rand::prelude::*;

use super::full_width::FullWidth;
use crate::board::{Color, Size};
use crate::game::{Outcome, Position};
use crate::games::row::{RowPosition, naive};
use crate::search::{Budget, Limits, Proved, Solvable};

fn solve(position: &RowPosition, limits: &Limits) -> Option<Proved> {
    Budget::run(limits, |budget| position.solve(budget))
}

fn after(size: &str, connect: usize, moves: &str) -> RowPosition {
    let mut position = RowPosition::new(size.parse().unwrap(), connect);
    for mv in moves.split_whitespace() {
        position.play(position.to_move(), mv.parse().unwrap()).unwrap();
    }
    position
}

fn assert_agrees_with_minimax(position: &RowPosition, proved: &Proved) {
    let mut position = position.clone();
    assert_eq!(proved.outcome, naive::minimax(&position), "{position:?}");
    let is_lost = proved.outcome == Outcome::Win(position.to_move().opponent());
    assert!(is_lost || !proved.line.is_empty(), "{position:?}");
    for &mv in &proved.line {
        position.play(position.to_move(), mv).unwrap();
        assert_eq!(proved.outcome, naive::minimax(&position), "after {mv}: {position:?}");
    }
}

#[test]
fn late_positions_agree_with_minimax_however_the_search_is_run() {
    let mut rng = StdRng::seed_from_u64(1);
    for _ in 0..naive::cases(150) {
        let position = naive::late_position(&mut rng);
        let limits = Limits::repeatable(u64::MAX)
            .threads(rng.random_range(1..=3))
            .memory_mib(rng.random_range(0..=1));
        let cut_off = solve(&position, &limits.clone().nodes(rng.random_range(0..100)));
        cut_off.iter().for_each(|proved| assert_agrees_with_minimax(&position, proved));
        assert_agrees_with_minimax(&position, &solve(&position, &limits).unwrap());
    }
}

#[test]
fn the_full_width_search_agrees_with_minimax() {
    let mut rng = StdRng::seed_from_u64(2);
    let limits = Limits::repeatable(u64::MAX);
    for _ in 0..naive::cases(50) {
        let (position, budget) = (naive::late_position(&mut rng), Budget::start(&limits));
        let proved = FullWidth::new(&position, &budget).solve(&budget).unwrap();
        assert_agrees_with_minimax(&position, &proved);
    }
}

#[test]
fn every_move_has_its_minimax_value() {
    let mut rng = StdRng::seed_from_u64(3);
    for _ in 0..naive::cases(50) {
        let mut position = naive::late_position(&mut rng);
        let values = position.solve_moves(&Budget::start(&Limits::repeatable(u64::MAX)));
        assert_eq!(values.len(), position.legal_points(position.to_move()).len());
        for (mv, outcome) in values {
            position.play(position.to_move(), mv).unwrap();
            assert_eq!(outcome, Some(naive::minimax(&position)), "after {mv}: {position:?}");
            position.undo();
        }
    }
}

#[test]
fn empty_boards_have_their_published_values() {
    let draws = [("3", 3), ("4", 4), ("5", 4), ("5", 5), ("6", 5), ("7", 5)];
    let wins = [("4x3", 3), ("6x5", 4)];
    for (boards, outcome) in [(&draws[..], Outcome::Draw), (&wins, Outcome::Win(Color::Black))] {
        for &(size, connect) in boards {
            let proved = solve(&after(size, connect, ""), &Limits::repeatable(20_000_000));
            assert_eq!(proved.map(|proved| proved.outcome), Some(outcome), "{size} k={connect}");
        }
    }
}

#[test]
fn of_many_wins_the_fastest_is_given() {
    let position = after("7", 5, "E5 G6 E4 B2 D4 G4 C5 A1");
    let proved = solve(&position, &Limits::repeatable(1_000_000)).unwrap();
    assert_eq!((proved.line[0].to_string(), proved.line.len()), ("E3".into(), 5));
}

#[test]
fn a_win_in_one_needs_no_budget() {
    let proved = solve(&after("3", 3, "A1 B1 A2 B2"), &Limits::repeatable(0)).unwrap();
    assert_eq!(proved.line, ["A3".parse().unwrap()]);
}

#[test]
fn a_long_narrow_board_is_paired_off() {
    let position = RowPosition::new(Size::new(25, 7).unwrap(), 8);
    assert_eq!(solve(&position, &Limits::repeatable(10_000)).unwrap().outcome, Outcome::Draw);
}

#[test]
fn a_hopeless_search_gives_up_only_when_its_budget_is_spent() {
    for connect in 5..=8 {
        let limits = Limits::repeatable(20_000);
        let position = RowPosition::new(Size::square(25), connect);
        assert!(
            Budget::run(&limits, |budget| position.solve(budget).is_none() && budget.is_spent())
        );
    }
}
