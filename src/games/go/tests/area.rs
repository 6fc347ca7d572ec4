//! The solver of Go proper.

use super::*;
use crate::games::go::{KoRule, Margin};

/// A random game with passes, which may well have kos and repetitions behind it.
fn random_game(ko_rule: KoRule, rng: &mut SmallRng) -> GoPosition {
    let size = ["2", "3x2", "3x2", "3x1", "4x1", "1x5", "6x1", "7x1", "4x2", "3", "3"].choose(rng);
    let mut position = after(Variant::Go, size.unwrap(), "");
    let area = position.size().area() as i32;
    position.set_komi(f64::from(rng.random_range(-2 * area - 1..=2 * area + 1)) / 2.0);
    // A game that was played under a laxer rule can have real repetitions in its history.
    position.set_ko_rule(if rng.random_ratio(1, 4) { KoRule::Simple } else { ko_rule });
    for _ in 0..rng.random_range(0..5 * area) {
        if position.passes() == 0 && rng.random_ratio(1, 5) {
            position.play(position.to_move(), Move::Pass).unwrap();
        } else {
            play_at_random(&mut position, 1, rng);
        }
    }
    if rng.random_ratio(1, 10) {
        position.set_to_move(position.to_move().opponent());
    }
    position.set_ko_rule(ko_rule);
    position
}

fn outcome_of(margin: f64) -> Outcome {
    crate::games::go::Score { lead: 0, komi: -margin }.outcome()
}

fn agrees_with_minimax(ko_rule: KoRule) {
    let (mut reference, mut checked, mut exact) = (Reference::default(), 0, 0);
    for seed in 0.. {
        let mut rng = rng(seed);
        let position = random_game(ko_rule, &mut rng);
        let Some(truth) = reference.margin(&position) else { continue };
        let mut truth_after = |mv: Option<Move>| {
            let mut next = position.clone();
            next.play(next.to_move(), mv?).unwrap();
            reference.margin(&next)
        };

        let solution = Solution::find(&position, &Budget::start(&varied_limits(&mut rng)));
        if let Some(outcome) = solution.outcome() {
            assert_eq!(outcome, outcome_of(truth), "seed {seed}");
            let kept = truth_after(solution.best_move()).map_or(outcome, outcome_of);
            assert_eq!(kept, outcome, "seed {seed}");
            checked += 1;
        }

        if seed % 4 == 0 {
            for (mv, value) in position.solve_moves(&Budget::start(&varied_limits(&mut rng))) {
                if let Some((value, truth)) = value.zip(truth_after(Some(mv))) {
                    assert_eq!(value, outcome_of(truth), "seed {seed}, {mv}");
                }
            }
        }

        let Margin { lower, upper, best_move } =
            position.margin(&Budget::start(&varied_limits(&mut rng)));
        assert!(lower.margin() <= truth && truth <= upper.margin(), "seed {seed}");
        if let Some(kept) = truth_after(best_move) {
            let is_black = position.to_move() == Color::Black;
            assert!(
                if is_black { kept >= lower.margin() } else { kept <= upper.margin() },
                "seed {seed}"
            );
        }
        exact += usize::from(lower == upper);
        if checked == cases(200) {
            println!("{checked} verdicts and {exact} exact margins in {seed} positions");
            return assert!(exact > checked * 3 / 4);
        }
    }
}

#[test]
fn go_agrees_with_minimax_under_simple_ko() {
    agrees_with_minimax(KoRule::Simple);
}

#[test]
fn go_agrees_with_minimax_under_positional_superko() {
    agrees_with_minimax(KoRule::Positional);
}

#[test]
fn go_agrees_with_minimax_under_situational_superko() {
    agrees_with_minimax(KoRule::Situational);
}

#[test]
fn a_learned_guess_changes_no_verdict() {
    let (mut reference, mut checked) = (Reference::default(), 0);
    for seed in 0..cases(90) {
        let mut rng = rng(seed as u64);
        let ko_rule = [KoRule::Positional, KoRule::Situational, KoRule::Simple][seed % 3];
        let position = random_game(ko_rule, &mut rng);
        if position.outcome().is_none()
            && let Some(truth) = reference.margin(&position)
            && let Some(proved) = solve_by_learning(&position, &mut rng)
        {
            assert_eq!(proved.outcome, outcome_of(truth), "seed {seed}");
            checked += 1;
        }
    }
    assert!(checked > cases(90) / 3, "{checked}");
}

/// The boards are too large for minimax.
#[test]
fn safe_territory_and_zones_change_no_verdict() {
    let mut compared = 0;
    for seed in 0..cases(120) as u64 {
        let mut rng = rng(seed);
        let rows = [
            "..X.X ..XXX ..X.X",
            ".... .... XXXX .X.X",
            "...X. ...XX ...X.",
            ".X.XX XXXX. ..... .....",
        ];
        let mut position = diagram(Variant::Go, rows.choose(&mut rng).unwrap());
        position.set_ko_rule(
            *[KoRule::Positional, KoRule::Situational, KoRule::Simple].choose(&mut rng).unwrap(),
        );
        position.set_komi(position.size().area() as f64 - 0.5 - f64::from(rng.random_range(0..3)));
        position.set_to_move(Color::White);
        play_at_random(&mut position, rng.random_range(1..16), &mut rng);

        let plain = black_wins_by_plain_search(&position, 300_000);
        if let (Some(black_wins), Some(outcome)) = (plain, solve(&position, 300_000).outcome()) {
            assert_eq!(outcome == Outcome::Win(Color::Black), black_wins, "seed {seed}");
            compared += 1;
        }
    }
    assert!(compared > cases(120) / 2, "{compared}");
}

fn exact_lead(size: &str, ko_rule: KoRule) -> i32 {
    let mut position = after(Variant::Go, size, "");
    position.set_ko_rule(ko_rule);
    position.set_komi(0.0);
    let margin = position.margin(&Budget::start(&Limits::repeatable(20_000_000)));
    assert_eq!(margin.lower, margin.upper, "{size}");
    margin.lower.lead
}

#[test]
fn empty_boards_have_their_known_margins() {
    let lines = (1..=8).map(|length| exact_lead(&format!("{length}x1"), KoRule::Positional));
    assert_eq!(lines.collect::<Vec<_>>(), [0, 0, 3, 4, 0, 1, 2, 3]);
    assert_eq!(["2", "3", "4x3"].map(|size| exact_lead(size, KoRule::Positional)), [1, 9, 4]);
    assert_eq!(["2", "3", "4x3"].map(|size| exact_lead(size, KoRule::Simple)), [0, 9, 4]);
}

#[test]
fn black_leads_by_two_on_4x4() {
    for (komi, winner) in [(1.5, Color::Black), (2.5, Color::White)] {
        let mut position = after(Variant::Go, "4", "");
        position.set_komi(komi);
        assert_eq!(solve(&position, 20_000_000).outcome(), Some(Outcome::Win(winner)));
    }
}

#[test]
fn a_komi_beyond_the_board_decides_at_once() {
    for (size, ko_rule) in
        ["1", "5", "9x7", "25"].into_iter().flat_map(|size| KoRule::ALL.map(|ko| (size, ko)))
    {
        for (moves, winner) in
            ["", "pass"].into_iter().flat_map(|moves| Color::BOTH.map(|color| (moves, color)))
        {
            let mut position = after(Variant::Go, size, moves);
            let komi = position.size().area() as f64 + 0.5;
            position.set_komi(if winner == Color::White { komi } else { -komi });
            position.set_ko_rule(ko_rule);
            let (win, limits) = (Outcome::Win(winner), Limits::repeatable(700));
            let solution = solve(&position, 700);
            assert_eq!(solution.outcome(), Some(win));
            assert_eq!(solution.best_move(), (winner == position.to_move()).then_some(Move::Pass));
            let values = position.solve_moves(&Budget::start(&limits));
            assert!(values.iter().all(|&(_, value)| value == Some(win)));
            let Margin { lower, upper, .. } = position.margin(&Budget::start(&limits));
            assert_eq!([lower.outcome(), upper.outcome()], [win; 2]);
        }
    }
}

#[test]
fn a_winner_passes_sooner_than_fill_its_own_eye() {
    let mut position = diagram(Variant::Go, ".X.X. XXXXX OOOOO .O.O.");
    position.set_komi(-0.5);
    assert_eq!(solve(&position, 10_000).to_string(), "b pass");
}

#[test]
fn dead_stones_count_if_the_owner_has_passed() {
    let mut position = diagram(Variant::Go, ".X.O. XXXXX");
    position.set_komi(8.5);
    assert_eq!(solve(&position, 10_000).outcome(), Some(Outcome::Win(Color::Black)));
    position.play(Color::Black, Move::Pass).unwrap();
    assert_eq!(solve(&position, 10_000).to_string(), "w pass");
}

#[test]
fn a_chain_without_liberties_makes_the_answer_unknown() {
    let position = diagram(Variant::Go, "XO. OO.");
    assert_eq!(solve(&position, 10_000).outcome(), None);
    let margin = position.margin(&Budget::start(&Limits::repeatable(10_000)));
    assert_eq!((margin.lower.lead, margin.upper.lead), (-6, 6));
}

#[test]
fn every_size_keeps_to_the_budget_and_the_stack() {
    for variant in [Variant::Go, Variant::NoGo, Variant::CaptureGo] {
        for size in ["7x8", "10", "25"] {
            let solution = solve(&after(variant, size, ""), 100_000);
            assert_eq!((solution.outcome(), solution.nodes()), (None, 100_000));
        }
    }
}
