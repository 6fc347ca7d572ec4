//! Zones against plain minimax. Whole solves are tested with the rest of the Go family.

use rand::RngExt;
use rand::rngs::SmallRng;
use rand::seq::IndexedRandom;

use super::Scale;
use super::memo::Memo;
use super::path::Path;
use super::search::Worker;
use super::state::State;
use super::zone::Zones;
use crate::board::{Bits, Color};
use crate::game::Position;
use crate::games::go::solve::images::Images;
use crate::games::go::tests::{Reference, black_wins_by_plain_search, cases, diagram, rng};
use crate::games::go::{GoPosition, KoRule, Variant};
use crate::search::{Budget, Limits};

/// A board of `empty` that has the stones of `state` on `zone`, and random ones elsewhere.
fn scattered(
    empty: &GoPosition,
    state: &State<1>,
    zone: Bits<1>,
    rng: &mut SmallRng,
) -> GoPosition {
    let size = empty.size();
    loop {
        let stones = size.points().filter_map(|point| {
            let color = match zone.contains(size.bit(point)) {
                true => {
                    Color::BOTH.into_iter().find(|&it| state.board.of(it).contains(size.bit(point)))
                }
                false => Color::BOTH.choose(rng).copied().filter(|_| rng.random_ratio(3, 5)),
            };
            Some((color?, point))
        });
        let mut position = empty.clone();
        position.set_up(&stones.collect::<Vec<_>>()).unwrap();
        position.set_to_move(state.mover);
        if !position.has_chain_without_liberty() {
            return position;
        }
    }
}

/// The states within two plies of the position whose proofs get a zone when it is solved.
fn zoned_states(position: &GoPosition) -> Vec<(State<1>, Bits<1>)> {
    let root = State { mover: position.to_move(), ..State::new(position.board()) };
    let question = Scale::new(position).goals(Color::Black)[0].0;
    let (memo, zones, images) =
        (Memo::new(1 << 20), Zones::new(1 << 20), Images::new(position.size()));
    let limits = Limits::repeatable(20_000);
    let budget = Budget::start(&limits);
    let mut worker = Worker {
        question,
        memo: &memo,
        zones: &zones,
        images: &images,
        judge: None,
        meter: budget.meter(),
        path: Path::new(position.ko_rule()),
        children: Vec::new(),
        unjudged: Vec::new(),
        thread: 0,
    };
    // A search that is cut off leaves its zones too.
    worker.winning_ply(&root, &[], &root.plies().collect::<Vec<_>>()).ok();
    let children =
        |state: State<1>| Vec::from_iter(state.plies().filter_map(|ply| state.after(ply)));
    let near = children(root).into_iter().flat_map(|child| [vec![child], children(child)].concat());
    let zoned =
        |state: State<1>| Some((state, zones.recall(&state, state.key(&images, question))?));
    near.filter(|state| state.passes == 0).filter_map(zoned).collect()
}

/// Compares the winner of each zone's state with that of a board that differs outside the zone. Each of
/// `patterns` gives Black a start, and has random stones for each `?`.
fn check_zones(
    patterns: &[&str],
    seeds: usize,
    mut black_wins: impl FnMut(&GoPosition) -> Option<bool>,
) {
    let mut compared = 0;
    for seed in 0..seeds as u64 {
        let mut rng = rng(seed);
        let pattern = patterns.choose(&mut rng).unwrap();
        let start = State::new(diagram(Variant::Go, pattern).board());
        let unknown = diagram(Variant::Go, &pattern.replace('?', "O"));
        let (size, points) = (unknown.size(), start.board.grid.points);
        let mut empty = GoPosition::new(Variant::Go, size);
        empty.set_komi(f64::from(rng.random_range(-6..size.area() as i32 - 2)) + 0.5);
        empty.set_ko_rule(*KoRule::ALL.choose(&mut rng).unwrap());
        let start = State { mover: *Color::BOTH.choose(&mut rng).unwrap(), ..start };
        let known = points - unknown.board().of(Color::White);
        let position = scattered(&empty, &start, known, &mut rng);
        for &(state, zone) in zoned_states(&position).sample(&mut rng, 3) {
            let winners = [points, zone, zone]
                .map(|kept| black_wins(&scattered(&empty, &state, kept, &mut rng)));
            let winners: Vec<_> = winners.into_iter().flatten().collect();
            assert!(winners.iter().all(|&winner| winner == winners[0]), "seed {seed}");
            compared += usize::from(winners.len() > 1);
        }
    }
    assert!(compared > seeds / 50, "{compared}");
}

#[test]
fn stones_outside_a_zone_do_not_change_what_minimax_finds() {
    let mut reference = Reference::default();
    let patterns = [".X.X?????", "?X??????", ".X??? ?XX??", "??X?? .XX??"];
    check_zones(&patterns, cases(3000), |position| Some(reference.margin(position)? > 0.0));
}

/// These boards are too large for minimax, so the reference is a search without zones.
#[test]
fn stones_outside_a_zone_do_not_change_the_winner_of_a_larger_board() {
    let patterns = [
        ".X.X? XXXX? ????? ?????",
        "..X?? ?XX?? XX??? ?????",
        "?X.X? ?XXX? ?X.X?",
        ".X.X?? XXXX?? ??????",
    ];
    check_zones(&patterns, cases(3000), |position| black_wins_by_plain_search(position, 30_000));
}
