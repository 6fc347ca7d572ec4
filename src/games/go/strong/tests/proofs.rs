//! The player and its count against the solver.

use rand::RngExt;
use rand::rngs::SmallRng;
use rand::seq::SliceRandom;

use crate::board::{Color, Move};
use crate::game::{Outcome, Position};
use crate::games::go::grid::WIDEST;
use crate::games::go::playout::eyes;
use crate::games::go::strong::ending::after as after_move;
use crate::games::go::strong::{Ending, Ownership, Status, StrongPlayer, Tactics};
use crate::games::go::tests::{after, cases, play_at_random, rng, solve};
use crate::games::go::{GoPosition, KoRule, Variant};
use crate::search::{Budget, Limits};

fn random_game(rng: &mut SmallRng) -> GoPosition {
    let sizes = ["2", "4x1", "7x1", "3x2", "3", "4x3", "4", "5x4", "5"];
    let mut position = after(Variant::Go, sizes[rng.random_range(0..sizes.len())], "");
    let area = position.size().area() as i32;
    position.set_komi(f64::from(rng.random_range(-area..=area)) / 2.0);
    position.set_ko_rule(KoRule::ALL[rng.random_range(0..3)]);
    for _ in 0..rng.random_range(0..3 * area) {
        if position.passes() == 0 && rng.random_ratio(1, 5) {
            position.play(position.to_move(), Move::Pass).unwrap();
        } else {
            play_at_random(&mut position, 1, rng);
        }
    }
    position
}

#[test]
fn a_proved_win_or_draw_is_kept_and_never_resigned() {
    let (limits, mut checked) = (Limits::repeatable(100_000), 0);
    for seed in 0.. {
        let position = random_game(&mut rng(seed));
        let loss = Outcome::Win(position.to_move().opponent());
        let Some(outcome) = solve(&position, 10_000).outcome().filter(|&it| it != loss) else {
            continue;
        };
        let ending = if seed % 3 == 0 { Ending::CleanUp } else { Ending::Agreed };
        let decision =
            StrongPlayer::default().choose(&position, ending, &Budget::start(&limits), seed, None);
        assert!(!decision.resigns, "seed {seed}");
        let next = after_move(&position, decision.mv).unwrap();
        if let Some(kept) = solve(&next, 200_000).outcome() {
            assert_eq!(kept, outcome, "seed {seed}");
            checked += 1;
        }
        if checked == cases(100) {
            return;
        }
    }
}

#[test]
fn a_pass_that_ends_the_game_with_a_win_needs_no_time() {
    let position = after(Variant::Go, "19", "D4 pass");
    let limits = Limits::repeatable(0);
    let decision =
        StrongPlayer::default().choose(&position, Ending::Agreed, &Budget::start(&limits), 1, None);
    assert_eq!((decision.mv, decision.resigns), (Move::Pass, false));
}

/// Random stones until each would fill an own eye or go into atari. Sekis are common at the end
/// of such a game, and so are dead shapes that look like them.
fn timid_game(size: &str, rng: &mut SmallRng) -> GoPosition {
    let mut position = after(Variant::Go, size, "");
    while position.outcome().is_none() {
        let (color, board) = (position.to_move(), position.board::<WIDEST>());
        let tactics = Tactics::new(board, color);
        let room = board.empty() - (eyes(&board, color) - tactics.around(tactics.in_atari));
        let mut bits: Vec<_> = room.into_iter().collect();
        bits.shuffle(rng);
        bits.retain(|&bit| tactics.self_atari(color, bit).is_none());
        let mut moves = bits.into_iter().map(|bit| position.size().point_at(bit).into());
        let mv = moves.find(|&mv| position.check(color, mv).is_ok());
        position.play(color, mv.unwrap_or(Move::Pass)).unwrap();
    }
    position
}

/// Black's proved lead, if it is the same whoever plays on from this board.
fn settled_lead(end: &GoPosition) -> Option<i32> {
    let points = end.size().points();
    let stones: Vec<_> = points.filter_map(|point| Some((end.stone_at(point)?, point))).collect();
    let mut position = GoPosition::new(Variant::Go, end.size());
    position.set_up(&stones).unwrap();
    let [black, white] = Color::BOTH.map(|color| {
        position.set_to_move(color);
        let margin = position.margin(&Budget::start(&Limits::repeatable(20_000)));
        (margin.lower == margin.upper).then_some(margin.lower.lead)
    });
    black.filter(|_| black == white)
}

#[test]
fn sekis_and_their_lookalikes_are_counted_as_the_solver_proves() {
    let (mut checked, mut sekis, mut wrong) = (0, 0, Vec::new());
    for seed in 0.. {
        let end = timid_game(["5", "6x5", "6", "7x4"][seed as usize % 4], &mut rng(seed));
        let has_shared_liberty =
            end.area(Color::Black) + end.area(Color::White) < end.size().area();
        let Some(lead) = has_shared_liberty.then(|| settled_lead(&end)).flatten() else { continue };
        let ownership = Ownership::estimate(&end, &Budget::start(&Limits::repeatable(u64::MAX)), 1);
        sekis += usize::from(!ownership.chains(Status::Seki).is_empty());
        // The count leaves out a last neutral point or two that one side could still fill.
        if ownership.score().lead.abs_diff(lead) > 2 {
            wrong.push(seed);
        }
        checked += 1;
        if checked == cases(30) {
            println!("{checked} positions, {sekis} with a seki; miscounted: {wrong:?}");
            return assert!(sekis > checked / 4 && wrong.len() <= checked / 100, "{wrong:?}");
        }
    }
}
