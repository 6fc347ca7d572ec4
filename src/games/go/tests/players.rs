use super::*;
use crate::games::go::{
    KoRule, Scoring, capture_move, first_legal_move, lookahead_move, uniform_playouts,
};
use crate::search::Stopped;

fn capture(position: &GoPosition, depth: usize, nodes: u64) -> Result<Move, Stopped> {
    capture_move(position, position.to_move(), depth, &Budget::start(&Limits::repeatable(nodes)))
}

/// The definition of a forced capture, with no short cut.
fn forces(position: &mut GoPosition, point: Point, depth: usize) -> bool {
    let (color, captures) = (position.to_move(), position.captures(position.to_move()));
    position.play(color, point.into()).unwrap();
    let replies = position.legal_points(color.opponent()).into_iter().map(Move::Place);
    let result = position.captures(color) > captures
        || depth > 1
            && [Move::Pass].into_iter().chain(replies).all(|reply| {
                position.play(color.opponent(), reply).unwrap();
                let mut points = position.legal_points(color).into_iter();
                let goes_on = points.any(|point| forces(position, point, depth - 1));
                position.undo();
                goes_on
            });
    position.undo();
    result
}

#[test]
fn capture_agrees_with_brute_force() {
    let mut forced = 0;
    for seed in 0..300 {
        let mut position = after(Variant::Go, ["3", "4x3", "4", "6x1"][seed % 4], "");
        position.set_ko_rule(KoRule::Simple);
        play_at_random(&mut position, seed % 23, &mut rng(seed as u64));
        for depth in 1..=3 {
            let color = position.to_move();
            let mut points = position.legal_points(color).into_iter();
            let first = points.find(|&point| forces(&mut position, point, depth));
            forced += usize::from(first.is_some());
            let expected = first.map_or(first_legal_move(&position, color), Move::Place);
            assert_eq!(capture(&position, depth, u64::MAX), Ok(expected), "{seed} {depth}");
        }
    }
    assert!(forced > 200);
}

#[test]
fn capture_takes_any_depth() {
    let position = after(Variant::Go, "5", "B2 pass C2 C1");
    let moves = [1, 2, 3].map(|depth| capture(&position, depth, u64::MAX).unwrap());
    assert_eq!(moves, ["A1", "D1", "B1"].map(mv));
    assert_eq!(capture(&after(Variant::Go, "2", "A1"), usize::MAX, 100_000), Ok(mv("B2")));
    assert_eq!(capture(&after(Variant::Go, "25", "A1"), usize::MAX, 10_000), Err(Stopped));
}

#[test]
fn capture_reads_three_moves_on_a_full_board_in_few_nodes() {
    for seed in 0..12 {
        let mut position = after(Variant::Go, "19", "");
        play_at_random(&mut position, 40 + 15 * seed, &mut rng(seed as u64));
        assert!(capture(&position, 3, 500_000).is_ok(), "{seed}");
    }
}

#[test]
fn lookahead_captures_and_never_fills_an_eye() {
    let choice = |rows| lookahead_move(&diagram(Variant::Go, rows), Color::Black, &mut rng(0));
    assert_eq!(choice("OX.. OX.O ...."), mv("A1"));
    assert_eq!(choice(".X. XXX"), Move::Pass);
}

#[test]
fn by_territory_lookahead_plays_on_open_ground_but_throws_nothing_in() {
    let choice = |rows, color| {
        let mut position = diagram(Variant::Go, rows);
        position.set_scoring(Scoring::Territory);
        lookahead_move(&position, color, &mut rng(0))
    };
    for color in Color::BOTH {
        assert_eq!(choice("..XO.. ..XO.. ..XO..", color), Move::Pass);
        assert_eq!(choice("..XXO.. ..X.O.. ..XOO..", color), mv("D2"));
        assert_ne!(choice(".... .X.. .... ...O", color), Move::Pass);
    }
    assert_ne!(choice(".... .X.. .... ....", Color::White), Move::Pass);
}

#[test]
fn playouts_have_the_published_length_and_balance() {
    let mut position = after(Variant::Go, "9", "");
    position.set_komi(6.5);
    let totals = uniform_playouts(&position, 10_000, 1);
    assert!((105..115).contains(&(totals.moves / 10_000)), "{totals:?}");
    assert!((4100..4700).contains(&totals.black_wins), "{totals:?}");
}
