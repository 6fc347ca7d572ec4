use rand::seq::IndexedRandom;

use crate::board::{Bits, Color, Move, Size};
use crate::game::Position;
use crate::games::go::grid::WIDEST;
use crate::games::go::strong::go_game::GoGame;
use crate::games::go::strong::last_move_game::LastMoveGame;
use crate::games::go::strong::reading::{is_caught, is_killing_shape, vital_point};
use crate::games::go::tests::{after, diagram, mv, rng};
use crate::games::go::{GoPosition, KoRule, Variant};
use crate::search::mcts::Simulation;

fn bit(position: &GoPosition, point: &str) -> usize {
    position.size().bit(point.parse().unwrap())
}

fn legal_bits(position: &GoPosition) -> Bits<WIDEST> {
    let points = position.legal_points(position.to_move());
    points.into_iter().map(|point| position.size().bit(point)).collect()
}

#[test]
fn playouts_of_go_agree_with_the_rules_at_every_move() {
    for (seed, size) in ["1", "2", "5x1", "3", "4", "5", "9", "7x12", "25"].into_iter().enumerate()
    {
        let size: Size = size.parse().unwrap();
        let rng = &mut rng(seed as u64);
        for _ in 0..(300 / size.area()).max(1) {
            let mut position = GoPosition::new(Variant::Go, size);
            position.set_ko_rule(KoRule::Simple);
            let (mut game, mut moves) = (GoGame::<WIDEST>::new(&position), Vec::new());
            game.clone().play_out(rng, &mut moves);
            for action in moves {
                position.play(position.to_move(), game.move_of(action)).unwrap();
                game.play(action);
                let afresh = GoGame::<WIDEST>::new(&position);
                assert_eq!((game.tactics, game.recent), (afresh.tactics, afresh.recent));
                assert_eq!(game.legal_points(), legal_bits(&position));
                assert!(game.tactics.board.empty().into_iter().all(|bit| {
                    game.surroundings.is_urgent(bit) == afresh.surroundings.is_urgent(bit)
                }));
            }
        }
    }
}

#[test]
fn playouts_of_nogo_and_capture_go_are_legal_and_end_with_the_game() {
    for variant in [Variant::NoGo, Variant::CaptureGo] {
        for seed in 0..60 {
            let size = ["1", "2", "6x1", "4", "7", "13"].choose(&mut rng(seed)).unwrap();
            let mut position = after(variant, size, "");
            let (game, mut moves) = (LastMoveGame::<WIDEST>::new(&position), Vec::new());
            game.clone().play_out(&mut rng(seed), &mut moves);
            for action in moves {
                position.play(position.to_move(), game.move_of(action)).unwrap();
            }
            assert!(position.outcome().is_some());
        }
    }
}

#[test]
fn a_ladder_works_until_a_stone_breaks_it() {
    let is_caught_with = |breaker: &str| {
        let rows = format!(
            "......... {breaker} ......... ......... ......... ......... .XO...... ..XX..... ........."
        );
        let mut position = diagram(Variant::Go, &rows);
        position.set_to_move(Color::Black);
        is_caught(&position.board::<2>(), Color::Black, Bits::single(bit(&position, "C3")))
    };
    assert!(is_caught_with("........."));
    assert!(!is_caught_with(".......O."));
}

#[test]
fn dead_shapes_have_a_vital_point_and_living_ones_have_none() {
    let cases = [
        ("XXX ...", Some("B2"), true),
        ("XX. X..", Some("A2"), true),
        ("XXX .X.", Some("B2"), true),
        ("XX. XX.", None, true),
        ("XXX XX.", Some("B2"), true),
        (".X. XXX .X.", Some("B2"), true),
        ("XX. XXX .X.", Some("B2"), true),
        ("XXXX ....", None, false),
        ("XX. .XX", None, false),
        ("XXX XXX", None, false),
        ("XXXX .X..", None, false),
    ];
    for (rows, vital, kills) in cases {
        let position = diagram(Variant::Go, rows);
        let (grid, shape) = (position.board::<1>().grid, position.board().of(Color::Black));
        assert_eq!(vital_point(grid, shape), vital.map(|point| bit(&position, point)), "{rows}");
        assert_eq!(is_killing_shape(grid, shape), kills, "{rows}");
    }
}

#[test]
fn shapes_match_in_any_orientation_and_colour() {
    let cases = [
        ("XOX ... ...", "B2", true),
        ("..O ..X ..O", "B2", true),
        ("... O.. XO.", "B2", true),
        ("... OX. ..O", "B1", true),
        ("... ... ...", "B2", false),
        ("XXX ... ...", "B2", false),
        ("XO. O.O ...", "B2", false),
    ];
    for (rows, point, is_urgent) in cases {
        let position = diagram(Variant::Go, rows);
        let game = GoGame::<1>::new(&position);
        assert_eq!(game.surroundings.is_urgent(bit(&position, point)), is_urgent, "{rows}");
    }
}

#[test]
fn an_atari_is_answered_by_running_or_by_capturing_a_neighbour() {
    let position = after(Variant::Go, "9", "E5 D5 D6 F5 C5 E6");
    let answers = GoGame::<2>::new(&position).atari_answers();
    assert_eq!(answers, Bits::from_iter(["D4", "E4"].map(|point| bit(&position, point))));
}

#[test]
fn priors_favour_a_capture_and_doubt_a_self_atari() {
    let position = after(Variant::Go, "5", "B3 C3 C4 A2 D3 B1");
    let game = GoGame::<1>::new(&position);
    let mut priors = Vec::new();
    game.candidates(|action, prior| priors.push((game.move_of(action), prior)));
    let belief = |mv: Move| {
        let (_, prior) = priors.iter().find(|&&(offered, _)| offered == mv).unwrap();
        i32::from(prior.wins) - i32::from(prior.losses)
    };
    assert!(priors.iter().all(|&(other, _)| belief(other) <= belief(mv("C2"))));
    assert!(belief(mv("E1")) < 0 && belief(Move::Pass) < 0);
}
