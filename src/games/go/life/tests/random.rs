//! Random enclosed positions, each solved for both sides and for every first move.

use rand::prelude::*;

use super::plain::{Graph, Ground, Side, Turn};
use crate::board::{BoardBits, Move, Size};
use crate::games::go::board::Board;
use crate::games::go::life::frame::{Frame, Outside};
use crate::games::go::life::question::{ATTACKER, DEFENDER, Life};
use crate::games::go::life::reader::{Reader, Steering};
use crate::search::{Budget, Limits};

/// A blob in a corner, on a side or in the centre, with the attacker's wall around it. The
/// defender's stones lie mostly along its rim.
pub fn random_frame(rng: &mut StdRng, most_empty: usize) -> Frame {
    loop {
        let size = Size::new(7, *[1, 2, 3, 6, 6, 6, 6, 6].choose(rng).unwrap()).unwrap();
        let mut board = Board::new(size);
        let grid = board.grid;
        let any = |set: BoardBits, rng: &mut StdRng| {
            BoardBits::single(set.nth(rng.random_range(0..set.len()) as u32))
        };
        let mut core = if rng.random() { BoardBits::single(0) } else { any(grid.points, rng) };
        for _ in 0..rng.random_range(2..8) {
            core |= any(grid.around(core), rng);
        }
        let diagonals = grid.twice_around(grid.around(core));
        let rim = (grid.around(core)
            | diagonals.into_iter().filter(|_| rng.random_bool(0.8)).collect())
            - core;
        let region = core | rim;
        for bit in region {
            let odds = if rim.contains(bit) { [0.04, 0.92] } else { [0.27, 0.33] };
            let roll: f64 = rng.random();
            if let Some(side) = odds.iter().position(|&odds| roll < odds) {
                board.stones[side].insert(bit);
            }
        }
        // Mostly wall, but now and then a gap, or a safe stone of the defender's.
        for bit in grid.around(region) - region {
            match rng.random_range(0..60) {
                0 => board.stones[DEFENDER.index()].insert(bit),
                1 | 2 => {}
                _ => board.stones[ATTACKER.index()].insert(bit),
            }
        }
        let stones = board.of(DEFENDER) & region;
        if !board.is_legal() || stones.is_empty() || (region & board.empty()).len() > most_empty {
            continue;
        }
        let target = if rng.random() { stones } else { any(stones, rng) };
        let other = if rng.random() { Outside::Open } else { Outside::InlandWall };
        let outside = if rng.random_bool(0.8) { Outside::Wall } else { other };
        let frame = Frame { region, outside, ..Frame::new(size, &board, DEFENDER, target) };
        if region.len() < 32 && frame.is_legal() {
            return frame;
        }
    }
}

/// Compares the solvers on a frame. Returns its results, unless it is too large for the plain one.
fn compare(frame: Frame, threads: usize, memory: usize, most_turns: usize) -> Option<[Life; 2]> {
    let bits: Vec<_> = frame.region.into_iter().collect();
    let packed = |set: BoardBits| {
        (0..).zip(&bits).map(|(index, &bit)| u32::from(set.contains(bit)) << index).sum()
    };
    let neighbours =
        bits.iter().map(|&bit| packed(frame.board.grid.around(BoardBits::single(bit))));
    let ground = Ground { neighbours: neighbours.collect(), safe: frame.anchors().map(packed) };
    let (stones, targets) = (frame.board.stones.map(packed), packed(frame.target));
    let results = Graph::new(&ground, stones, targets, most_turns)?.results();

    let limits = Limits::repeatable(5_000_000).threads(threads);
    let reader = Reader::new(frame, Steering::default(), memory);
    Some([(ATTACKER, Side::Attacker), (DEFENDER, Side::Defender)].map(|(side, mover)| {
        let (node, turn) = (reader.root(side, None), Turn { stones, targets, mover, ko: 0 });
        let (result, moves) = Budget::run(&limits, |budget| {
            let result =
                reader.result(&node, budget).unwrap_or_else(|_| panic!("unknown: {frame:?}"));
            (result, reader.moves_for(&node, result, budget))
        });
        assert_eq!(result, results[&turn], "{mover:?} first in {frame:?}");
        let as_set =
            |mv: &Move| mv.point().map_or(0, |at| packed(BoardBits::single(frame.size.bit(at))));
        let mut found: Vec<u32> = moves.good.iter().map(as_set).collect();
        // The plain solver lists no turn after the end.
        if let Some(nexts) = ground
            .moves()
            .filter_map(|point| Some((point, ground.after(turn, point)?)))
            .map(|(point, next)| Some((point, *results.get(&next)?)))
            .collect::<Option<Vec<_>>>()
            .filter(|_| results.len() > 2)
        {
            let helps = result.question_for(side).is_some();
            let mut expected: Vec<_> = nexts
                .into_iter()
                .filter(|&(_, it)| helps && it == result)
                .map(|(point, _)| point)
                .collect();
            expected.sort_unstable();
            found.sort_unstable();
            assert_eq!(
                (found, moves.is_complete),
                (expected, true),
                "{mover:?} first in {frame:?}"
            );
        }
        result
    }))
}

#[test]
fn random_enclosed_positions_agree_with_the_plain_solver() {
    let cases = super::cases(150);
    let (rng, mut counts) = (&mut StdRng::seed_from_u64(14), [0; 4]);
    let (mut compared, mut too_large) = (0, 0);
    while compared < cases {
        let (threads, memory) =
            *[(1, 1 << 20), (1, 1 << 20), (1, 64 << 10), (2, 1 << 20)].choose(rng).unwrap();
        match compare(random_frame(rng, 9), threads, memory, 20_000) {
            Some(results) => {
                compared += 1;
                results.into_iter().for_each(|result| counts[result as usize] += 1);
            }
            None => too_large += 1,
        }
    }
    println!("dead, ko, seki, alive: {counts:?}; too large for the plain solver: {too_large}");
    assert!(counts.iter().all(|&count| count > 0), "{counts:?}");
}
