//! Each pruning rule against plain minimax, and then all of them together.

use std::collections::HashMap;

use rand::prelude::*;

use super::vcf::find_vcf;
use super::*;
use crate::board::Bits;
use crate::game::Outcome;
use crate::games::row::naive;
use crate::search::Limits;

type Small<'a> = State<'a, 1, 2>;

/// Minimax on plain lists of lines. It gives the loser `extra` stones before it starts.
fn plain_winner(state: &Small, mover: Side, extra: Option<(Side, Bits<1>)>) -> Side {
    fn search(lines: [Vec<u64>; 2], mover: Side, known: &mut Known) -> Side {
        let has_won = |side: Side| lines[side as usize].contains(&0);
        if let Some(winner) = [Side::Attacker, Side::Defender].into_iter().find(|&s| has_won(s)) {
            return winner;
        }
        if lines[0].is_empty() {
            return Side::Defender;
        }
        let key = (lines, mover as u8);
        if let Some(&winner) = known.get(&key) {
            return winner;
        }
        let points = Bits([key.0.iter().flatten().fold(0, |all, line| all | line)]);
        let wins = |at: usize| search(place(&key.0, mover, 1 << at), mover.other(), known) == mover;
        let winner = if points.into_iter().any(wins) { mover } else { mover.other() };
        known.insert(key, winner);
        winner
    }
    fn place(lines: &[Vec<u64>; 2], side: Side, stones: u64) -> [Vec<u64>; 2] {
        let mut lines = lines.clone();
        lines[side as usize].iter_mut().for_each(|line| *line &= !stones);
        lines[side.other() as usize].retain(|line| line & stones == 0);
        lines
    }
    type Known = HashMap<([Vec<u64>; 2], u8), Side>;

    let gaps = |side| state.live(side).into_iter().map(|line| state.gaps(line).0[0]).collect();
    let (side, stones) = extra.unwrap_or((mover, Bits::EMPTY));
    let lines = place(&[Side::Attacker, Side::Defender].map(gaps), side, stones.0[0]);
    search(lines, mover, &mut Known::new())
}

/// Runs `check` on real and relaxed states in which nobody has a winning point.
fn for_quiet_states(seed: u64, mut check: impl FnMut(&Small, Side, &mut StdRng)) {
    let mut rng = StdRng::seed_from_u64(seed);
    let mut left = naive::cases(300);
    while left > 0 {
        let size = [(4, 4), (5, 4), (5, 5), (6, 5)].map(|(w, h)| crate::board::Size::new(w, h));
        let mut position = RowPosition::new(size.choose(&mut rng).unwrap().unwrap(), 4);
        naive::scatter(&mut position, &mut rng, 11, 0.5);
        let lines = LineIndex::new(&Windows::of(&position)).unwrap();
        let real = State::root(&lines, *Color::BOTH.choose(&mut rng).unwrap());
        let state = if rng.random() { real } else { real.relaxed() };
        if state.sizes.exactly(1, state.all_live()).is_empty() && state.empty.len() <= 11 {
            let mover = if rng.random() { Side::Attacker } else { Side::Defender };
            check(&state, mover, &mut rng);
            left -= 1;
        }
    }
}

#[test]
fn a_pairing_stops_the_attacker_who_has_all_other_points() {
    for_quiet_states(1, |state, _, _| {
        for block in state.empty {
            if let Some(pairs) = pairing::after_block(state, block) {
                let after = state.after(Side::Defender, block).relaxed();
                let extra = Some((Side::Attacker, after.empty - pairs));
                assert_eq!(plain_winner(&after, Side::Attacker, extra), Side::Defender);
            }
        }
    });
}

#[test]
fn dropping_twins_keeps_the_relaxed_winner() {
    for_quiet_states(2, |state, _, _| {
        let mut reduced = state.relaxed();
        twins::pair_off(&mut reduced);
        let winner = |state| plain_winner(state, Side::Attacker, None);
        assert_eq!(winner(&reduced), winner(&state.relaxed()));
    });
}

#[test]
fn a_dominating_point_is_never_worse() {
    for_quiet_states(3, |state, mover, _| {
        let stone = |point| Some((mover, Bits::single(point)));
        let wins = |point| plain_winner(state, mover.other(), stone(point)) == mover;
        for point in state.empty.into_iter().filter(|&point| wins(point)) {
            assert!(state.dominators(point).into_iter().all(wins));
        }
    });
}

#[test]
fn dropping_longer_lines_keeps_the_winner() {
    for_quiet_states(4, |state, mover, _| {
        for point in state.empty {
            let kept = plain_winner(state, mover.other(), Some((mover, Bits::single(point))));
            assert_eq!(plain_winner(&state.after(mover, point), mover.other(), None), kept);
        }
    });
}

#[test]
fn a_verdict_survives_extra_stones_outside_its_zone() {
    let limits = Limits::repeatable(u64::MAX);
    for_quiet_states(5, |state, mover, rng| {
        let memo = Memo::<LEVELS>::new(0);
        let searched = search::prove(state, mover, &memo, &Budget::start(&limits)).unwrap();
        for verdict in [Some(searched), find_vcf(state, mover)].into_iter().flatten() {
            let mut stones = state.empty - verdict.zone.levels[LEVELS - 1];
            for level in verdict.zone.levels {
                stones |= (state.empty - level).into_iter().choose(rng).into_iter().collect();
            }
            // The deepest level allows any number, and the others one each.
            let extra = Some((verdict.winner.other(), stones));
            assert_eq!(plain_winner(state, mover, None), verdict.winner);
            assert_eq!(plain_winner(state, mover, extra), verdict.winner);
        }
    });
}

/// Asks with ever larger budgets, as the solver does.
fn answer(prover: &dyn ExactProver, attacker: Color, threads: usize) -> Answer {
    let ask = |doublings: u32| {
        let limits = Limits::repeatable(1 << doublings).threads(threads);
        prover.can_win(attacker, None, &Budget::start(&limits)).ok()
    };
    (0..).find_map(ask).unwrap()
}

#[test]
fn every_width_agrees_with_minimax_when_cut_off_and_asked_again() {
    let mut rng = StdRng::seed_from_u64(6);
    for case in 0..naive::cases(150) {
        let position = naive::late_position(&mut rng);
        let (windows, bytes) = (Windows::of(&position), rng.random_range(0..10_000));
        let prover = match case % 4 {
            0 => Prover::<1, 2, LEVELS>::boxed(&position, &windows, bytes),
            1 => Prover::<2, 3, { 2 * LEVELS }>::boxed(&position, &windows, bytes),
            2 => Prover::<4, 8, { 4 * LEVELS }>::boxed(&position, &windows, bytes),
            _ => prover(&position, bytes),
        };
        let outcome = naive::minimax(&position);
        for attacker in Color::BOTH {
            let answer = answer(prover.as_deref().unwrap(), attacker, rng.random_range(1..=3));
            let (wins, point) = match answer {
                Answer::Wins(line) => (true, line.first().copied()),
                Answer::CannotWin(point) => (false, point),
                Answer::OutOfReach => continue,
            };
            assert_eq!(wins, outcome == Outcome::Win(attacker), "{attacker}: {position:?}");
            if let Some(point) = point {
                let mut next = position.clone();
                next.play(position.to_move(), point.into()).unwrap();
                assert_eq!(wins, naive::minimax(&next) == Outcome::Win(attacker), "{next:?}");
            }
        }
    }
}

#[test]
fn a_listed_pairing_is_disjoint_and_covers_every_line() {
    let mut position = RowPosition::new("6".parse().unwrap(), 5);
    assert_eq!(find_pairing(&RowPosition::new("3".parse().unwrap(), 3), Color::Black), None);
    position.play(Color::White, "C3".parse().unwrap()).unwrap();
    let pairs = find_pairing(&position, Color::Black).unwrap();
    let points: std::collections::HashSet<_> = pairs.as_flattened().iter().collect();
    assert_eq!(points.len(), 2 * pairs.len());
    for window in Windows::of(&position).windows.iter().filter(|window| window.is_live[0]) {
        assert!(pairs.iter().any(|pair| pair.iter().all(|at| window.empty_points.contains(at))));
    }
}
