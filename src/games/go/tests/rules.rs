use rand::RngExt;

use super::naive::Naive;
use super::*;
use crate::game::Illegal;
use crate::games::go::KoRule;
use crate::games::go::board::Board;
use crate::games::go::grid::at_narrowest_width;

/// Plays random moves, legal or not, on the position, its narrowest board and the naive game.
fn compare_game<const W: usize>(variant: Variant, ko_rule: KoRule, size: Size, seed: u64) {
    let (mut position, mut rng) = (GoPosition::new(variant, size), rng(seed));
    position.set_ko_rule(ko_rule);
    position.set_komi(0.0);
    let (mut naive, mut narrow) = (Naive::new(variant, ko_rule, size), Board::<W>::new(size));
    let moves: Vec<_> = size.points().map(Move::Place).chain([Move::Pass]).collect();
    for _ in 0..100 + 3 * size.area() {
        if variant != Variant::Go && position.outcome().is_some() {
            break;
        }
        let (color, mv) = (position.to_move(), moves[rng.random_range(0..moves.len())]);
        let next = naive.after(mv);
        assert_eq!(position.play(color, mv).err(), next.as_ref().err().copied(), "{mv} {seed}");
        let Ok(next) = next else { continue };
        position.undo();
        assert_eq!((position.board(), position.to_move()), (narrow, color));
        position.play(color, mv).unwrap();
        naive = next;
        if let Move::Place(point) = mv {
            narrow.place(color, size.bit(point)).unwrap();
        }
        assert!(size.points().all(|point| position.stone_at(point) == naive.at(point)));
        assert_eq!(Color::BOTH.map(|color| position.captures(color)), naive.captures);
        if size.area() < 100 {
            assert_eq!(position.outcome(), naive.outcome());
        }
    }
    assert_eq!(narrow.areas().map(|area| area.len()), Color::BOTH.map(|color| naive.area(color)));
}

#[test]
fn every_game_agrees_with_its_naive_version_at_every_width() {
    let small = ["1", "2x1", "1x5", "2", "3x2", "3", "4"].map(|size| (size, 40));
    let large = ["7x8", "8", "25x2", "11", "19", "25"].map(|size| (size, 1));
    let go = KoRule::ALL.map(|rule| (Variant::Go, rule));
    let others = [Variant::NoGo, Variant::CaptureGo].map(|variant| (variant, KoRule::Simple));
    for (size, games) in small.into_iter().chain(large) {
        let size: Size = size.parse().unwrap();
        for (variant, rule) in go.into_iter().chain(others) {
            for seed in 0..games {
                at_narrowest_width!(size, W => compare_game::<W>(variant, rule, size, seed));
            }
        }
    }
}

#[test]
fn legal_positions_number_as_tromp_counted() {
    for (side, expected) in [(1, 1), (2, 57), (3, 12_675)] {
        let size = Size::square(side);
        let is_legal = |&number: &usize| {
            let mut board = Board::<1>::new(size);
            for (place, point) in (0..).zip(size.points()) {
                if let Some(stones) = board.stones.get_mut(number / 3_usize.pow(place) % 3) {
                    stones.insert(size.bit(point));
                }
            }
            board.is_legal()
        };
        assert_eq!((0..3_usize.pow(size.area() as u32)).filter(is_legal).count(), expected);
    }
}

#[test]
fn a_record_may_break_the_ko_rule() {
    let mut position = diagram(Variant::Go, ".XO. X.XO .XO.");
    position.play(Color::White, mv("B2")).unwrap();
    assert_eq!(position.play(Color::Black, mv("C2")), Err(Illegal::Ko));
    assert_eq!(position.play_recorded(Color::Black, mv("C2")), Ok(()));
    assert_eq!(position.play_recorded(Color::White, mv("A1")), Err(Illegal::Suicide));
}

#[test]
fn a_finished_game_takes_passes_and_keeps_its_winner() {
    let mut position = after(Variant::NoGo, "3x1", "B1");
    assert_eq!(position.check(Color::White, mv("A1")), Err(Illegal::Suicide));
    assert_eq!(position.check(Color::Black, mv("A1")), Err(Illegal::GameOver));
    position.play(Color::White, Move::Pass).unwrap();
    assert_eq!(position.outcome(), Some(Outcome::Win(Color::Black)));
}

#[test]
fn a_stone_resumes_go() {
    let mut position = after(Variant::Go, "3", "B2 pass pass");
    assert_eq!(position.outcome(), Some(Outcome::Win(Color::Black)));
    position.play(Color::White, mv("A1")).unwrap();
    assert_eq!(position.outcome(), None);
}

#[test]
fn a_set_up_may_hold_chains_without_liberties() {
    let position = diagram(Variant::Go, "XO. OO.");
    assert!(position.has_chain_without_liberty());
    assert_eq!(position.score().to_string(), "W+11.5");
}

#[test]
fn the_move_between_two_boards_is_found() {
    let [before, next] = ["XO. ...", "XO. .X."].map(|rows| diagram(Variant::Go, rows));
    assert_eq!(before.move_leading_to(Color::Black, &next), Some(mv("B1")));
    assert_eq!(before.move_leading_to(Color::White, &next), None);
    assert_eq!(before.move_leading_to(Color::White, &before), Some(Move::Pass));
}

#[test]
fn safety_takes_two_vital_regions() {
    let safe = |rows| diagram(Variant::Go, rows).safe_points(Color::Black).len();
    assert_eq!(safe(".X.OX. XXXXX. ...... ......"), 10);
    assert_eq!(safe("...X. XXXX. ..... ....."), 0);
    assert_eq!(safe(".X.X. XXXO. ..... ....."), 0);
}
