use std::time::{Duration, Instant};

use rand::prelude::*;

use super::board::Board;
use super::*;
use crate::board::{Color, Size};
use crate::games::row::RowRule;
use crate::games::row::naive::{self, cases};
use crate::search::Limits;

fn points(text: &str) -> Vec<Point> {
    text.split_whitespace().map(|point| point.parse().unwrap()).collect()
}

/// A board of 15x15, with Black to move.
fn set_up(rule: RowRule, black: &str, white: &str) -> RowPosition {
    let mut position = RowPosition::with_rule(Size::square(15), 5, rule);
    let stones = |color, text| points(text).into_iter().map(move |point| (color, point));
    let stones: Vec<_> = stones(Color::Black, black).chain(stones(Color::White, white)).collect();
    position.set_up(&stones).unwrap();
    position
}

fn choice(position: &RowPosition, limits: &Limits) -> Point {
    let mv = strong_move(position, &Budget::start(limits), &mut StdRng::seed_from_u64(1));
    assert_eq!(position.check(position.to_move(), mv), Ok(()), "{position:?}");
    mv.point().unwrap()
}

fn estimate(position: &RowPosition, nodes: u64) -> Estimate {
    let points = position.legal_points(position.to_move());
    Estimator::new(position, Model::get(position.rule(), position.connect()), 1 << 20, 1)
        .best_of(&points, &Budget::start(&Limits::repeatable(nodes)))
}

/// Random moves, which stop short of the game's end.
fn wander(mut position: RowPosition, moves: usize, rng: &mut StdRng) -> RowPosition {
    for _ in 0..moves {
        let points = position.legal_points(position.to_move());
        let next = after(&position, *points.choose(rng).unwrap());
        if next.outcome().is_none() {
            position = next;
        }
    }
    position
}

fn minimax(position: &RowPosition) -> Outcome {
    position.outcome().unwrap_or_else(|| {
        let mover = position.to_move();
        let mut best = Outcome::Win(mover.opponent());
        for point in position.legal_points(mover) {
            match minimax(&after(position, point)) {
                Outcome::Draw => best = Outcome::Draw,
                Outcome::Win(winner) if winner == mover => return Outcome::Win(mover),
                Outcome::Win(_) => {}
            }
        }
        best
    })
}

#[test]
fn every_game_gets_a_legal_move_from_any_budget() {
    let mut rng = StdRng::seed_from_u64(1);
    for _ in 0..cases(150) {
        let empty = naive::random_game(&mut rng, 1..=25);
        let moves = rng.random_range(0..empty.size().area().min(200));
        let nodes = *[0, 1, 50, 2000].choose(&mut rng).unwrap();
        let limits = Limits::repeatable(nodes).threads(rng.random_range(1..=3));
        choice(&wander(empty, moves, &mut rng), &limits.memory_mib(rng.random_range(0..2)));
    }
}

#[test]
fn small_boards_are_played_perfectly_and_draws_set_the_most_traps() {
    let mut rng = StdRng::seed_from_u64(2);
    let mut traps_set = 0;
    for _ in 0..cases(150) {
        let size = Size::new(rng.random_range(3..=5), rng.random_range(3..=4)).unwrap();
        let rule = *[RowRule::Freestyle, RowRule::Standard].choose(&mut rng).unwrap();
        let empty = RowPosition::with_rule(size, rng.random_range(3..=4), rule);
        let position = wander(empty, size.area() - 7, &mut rng);
        let legal = position.legal_points(position.to_move());
        if legal.len() > 8 {
            continue;
        }
        let (outcome, point) =
            (minimax(&position), choice(&position, &Limits::repeatable(1 << 24)));
        assert_eq!(minimax(&after(&position, point)), outcome, "{position:?}");
        if outcome == Outcome::Draw {
            let traps = |point| {
                let next = after(&position, point);
                let replies = next.legal_points(next.to_move()).into_iter();
                replies.filter(|&reply| minimax(&after(&next, reply)) != Outcome::Draw).count()
            };
            let draws = legal.into_iter().filter(|&at| minimax(&after(&position, at)) == outcome);
            assert_eq!(Some(traps(point)), draws.map(traps).max(), "{position:?}");
            traps_set += traps(point);
        }
    }
    assert!(traps_set > 0);
}

#[test]
fn no_budget_is_needed_to_win_or_to_block() {
    for (black, white, expected) in [
        ("", "", "H8"),
        ("A1 A2 A3 A4", "H5 H6 H7 H8", "A5"),
        ("H4 A1 A2 A3", "H5 H6 H7 H8", "H9"),
        ("H6 H7 H8", "A1 A2 P1", "H5 H9"),
        ("A1 A2 P1", "H6 H7 H8", "H5 H9"),
    ] {
        let point = choice(&set_up(RowRule::Freestyle, black, white), &Limits::repeatable(0));
        assert!(points(expected).contains(&point), "{point} for {black} against {white}");
    }
}

#[test]
fn the_search_sees_a_win_by_threats() {
    let position = set_up(RowRule::Freestyle, "H8 J8 H9 K11", "A1 P1 A15 P15");
    let found = estimate(&position, 50_000);
    assert!(score::is_win(found.score), "{found:?}");
    assert!(is_loss(estimate(&after(&position, found.point), 200_000).score));
}

#[test]
fn a_lost_player_holds_out_longest() {
    // White has two open threes. Only Black's four delays them.
    let position = set_up(RowRule::Freestyle, "A1 A2 A3", "H6 H7 H8 L12 M12 N12");
    assert!(points("A4 A5").contains(&choice(&position, &Limits::repeatable(100_000))));
}

#[test]
fn white_forces_black_onto_a_forbidden_point() {
    // H8 would give Black two threes.
    let mut position = set_up(RowRule::Renju, "H9 H10 F8 G8 N3", "M4 L5 K6");
    position.set_to_move(Color::White);
    let found = estimate(&position, 2000);
    assert_eq!((found.point, found.score), (points("J7")[0], score::win_at(3)));
}

#[test]
fn a_move_that_is_proved_to_lose_is_replaced() {
    let mut rng = StdRng::seed_from_u64(4);
    let mut replaced = 0;
    for _ in 0..cases(60) {
        let position = wander(RowPosition::new(Size::square(4), 3), 8, &mut rng);
        let lost = Outcome::Win(position.to_move().opponent());
        let limits = Limits::repeatable(1 << 24);
        let budget = Budget::start(&limits);
        let mut turn = Turn::new(&position, &budget, 1);
        let loses = |&point: &Point| minimax(&after(&position, point)) == lost;
        let Some(blunder) = turn.points.iter().copied().find(loses) else { continue };
        if minimax(&position) != lost {
            let point = turn.unless_refuted(Estimate { point: blunder, score: 0, depth: 1 });
            assert!(!loses(&point), "{position:?}");
            replaced += 1;
        }
    }
    assert!(replaced > 0);
}

#[test]
fn the_running_evaluation_is_that_of_a_fresh_board() {
    let mut rng = StdRng::seed_from_u64(3);
    for _ in 0..cases(30) {
        let mut position = naive::random_game(&mut rng, 5..=25);
        let model = Model::get(position.rule(), position.connect());
        let mut board = Board::<11>::new(&position, model);
        let mut scores = vec![];
        while position.outcome().is_none() && scores.len() < 40 {
            scores.push(Board::<11>::new(&position, model).evaluate());
            let point = *position.legal_points(position.to_move()).choose(&mut rng).unwrap();
            board.play(position.size().bit(point));
            position = after(&position, point);
        }
        for score in scores.into_iter().rev() {
            board.undo();
            assert_eq!(board.evaluate(), score);
        }
    }
}

#[test]
fn a_move_comes_by_the_deadline() {
    let position = set_up(RowRule::Freestyle, "C3 E4", "D4 D3");
    let (start, time) = (Instant::now(), Duration::from_millis(200));
    choice(&position, &Limits::default().time(time));
    // The slack is for the other tests, which share the processor.
    assert!(start.elapsed() < 3 * time);
}
