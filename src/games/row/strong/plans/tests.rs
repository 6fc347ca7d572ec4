use rand::prelude::*;

use super::*;
use crate::board::Size;
use crate::game::Outcome;
use crate::games::row::{RowRule, naive};
use crate::search::{Limits, Solvable};

/// Plays the plan out by the rules alone, against every defence or against `sample` of them at each
/// turn. Returns the longest game.
fn play_out(
    position: &mut RowPosition,
    planner: &mut dyn Planner,
    sample: usize,
    (budget, rng): (&Budget, &mut StdRng),
) -> usize {
    let (loser, winner) = (position.to_move(), position.to_move().opponent());
    if position.outcome().is_some() {
        assert_eq!(position.outcome(), Some(Outcome::Win(winner)), "{position:?}");
        return 0;
    }
    assert!(planner.has_plan(position), "{position:?}");
    let mut refutations = planner.refutations(position, budget);
    assert_eq!(refutations.len(), position.legal_points(loser).len(), "{position:?}");
    refutations.shuffle(rng);
    let mut longest = 0;
    for Refutation { defence, answer, plies } in refutations.into_iter().take(sample) {
        position.play(loser, defence.into()).unwrap();
        position.play(winner, answer.into()).unwrap_or_else(|why| panic!("{why} {position:?}"));
        let played = 2 + play_out(position, planner, sample, (budget, rng));
        assert!(played <= plies.unwrap(), "{position:?}");
        longest = longest.max(played);
        position.undo();
        position.undo();
    }
    longest
}

/// Solves the position in so many nodes, plans its win, and leaves it with the loser to move.
fn plan(position: &mut RowPosition, nodes: u64, budget: &Budget) -> Option<Box<dyn Planner>> {
    let proved = position.outcome().is_none().then(|| position.solve(&budget.at_most(nodes)))??;
    let Outcome::Win(winner) = proved.outcome else { return None };
    let mut planner = planner(position, winner, 1 << 24);
    if let Some(first) = planner.plan(position, &[], &budget.at_most(50 * nodes)) {
        position.play(winner, first.into()).unwrap();
    }
    (position.to_move() != winner && planner.has_plan(position)).then_some(planner)
}

/// Returns whether a plan was made.
fn check(mut position: RowPosition, sample: usize, nodes: u64, rng: &mut StdRng) -> bool {
    let limits = Limits::repeatable(u64::MAX).memory_mib(2);
    let budget = Budget::start(&limits);
    let planner = plan(&mut position, nodes, &budget);
    planner.is_some_and(|mut it| play_out(&mut position, &mut *it, sample, (&budget, rng)) > 0)
}

#[test]
fn a_plan_wins_every_game_within_its_length() {
    let mut rng = StdRng::seed_from_u64(1);
    let cases = naive::cases(600);
    let mut planned = 0;
    for _ in 0..cases {
        planned += usize::from(check(naive::late_position(&mut rng), usize::MAX, 5_000, &mut rng));
    }
    assert!(planned > cases / 20, "{planned}");
}

#[test]
fn a_plan_on_an_open_board_survives_the_moves_that_it_ignores() {
    let mut rng = StdRng::seed_from_u64(2);
    let cases = naive::cases(90);
    let mut planned = 0;
    for rule in [RowRule::Freestyle, RowRule::Standard, RowRule::Renju].repeat(cases / 3) {
        let mut position = RowPosition::with_rule(Size::square(9), 5, rule);
        let empty = rng.random_range(50..66);
        naive::scatter(&mut position, &mut rng, empty, 0.5);
        planned += usize::from(check(position, 6, 1_000, &mut rng));
    }
    assert!(planned > cases / 10, "{planned}");
}

/// Every defence at the first turn is played, and then one at each turn.
#[test]
#[ignore = "takes minutes"]
fn the_plans_for_the_suites_hold() {
    let (rng, limits) =
        (&mut StdRng::seed_from_u64(3), Limits::repeatable(u64::MAX).memory_mib(64));
    for (rule, suite) in [
        (RowRule::Freestyle, include_str!("../../../../../suites/gomoku-15x15-wins.tsv")),
        (RowRule::Renju, include_str!("../../../../../suites/renju-15x15-wins.tsv")),
    ] {
        let (games, mut planned) = (suite.lines().count() - 1, 0);
        for moves in suite.lines().skip(1).filter_map(|line| line.split('\t').nth(3)) {
            let (mut position, budget) =
                (RowPosition::with_rule(Size::square(15), 5, rule), Budget::start(&limits));
            moves
                .split(' ')
                .for_each(|mv| position.play(position.to_move(), mv.parse().unwrap()).unwrap());
            let Some(mut planner) = plan(&mut position, 100_000, &budget) else { continue };
            for Refutation { defence, answer, plies } in planner.refutations(&position, &budget) {
                let mut position = position.clone();
                [defence, answer]
                    .iter()
                    .for_each(|&at| position.play(position.to_move(), at.into()).unwrap());
                assert!(
                    2 + play_out(&mut position, &mut *planner, 1, (&budget, rng)) <= plies.unwrap()
                );
            }
            planned += 1;
        }
        println!("{rule:?}: {planned} of {games} have plans");
        assert!(planned > games / 2);
    }
}
