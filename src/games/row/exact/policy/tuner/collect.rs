//! Finding examples where the search does its work.
//!
//! A random position is solved, and then walks go down through its table, each step to a child in
//! proportion to the work that it took. States on the way have their best moves searched afresh.

use std::collections::BTreeSet;

use rand::prelude::*;

use super::example::{Example, Trial};
use crate::board::Color;
use crate::game::Position;
use crate::games::row::RowPosition;
use crate::games::row::exact::lines::Lines;
use crate::games::row::exact::memo::{Address, Memo};
use crate::games::row::exact::ordering::MoveList;
use crate::games::row::exact::policy::graph::Graph;
use crate::games::row::exact::policy::{Policy, Role};
use crate::games::row::exact::search::prove;
use crate::games::row::exact::state::{Side, State};
use crate::games::row::exact::windows::Windows;
use crate::games::row::exact::zone::LEVELS;
use crate::games::row::exact::{pairing, twins};
use crate::search::{Budget, Limits};

const NODES_A_POSITION: u64 = 200_000;
const NODES_A_WALK: u64 = 40;

/// A state that took more is dear to label, and is taken the less often the more it took.
const CHEAP_NODES: f64 = 256.0;
/// The relaxed game has most of the states, and would crowd the others out.
const RELAXED_ODDS: f64 = 0.02;
const MOST_NODES: u64 = 16_384;

const BEST_MOVES_TRIED: usize = 8;

type Node<'a> = (State<'a, 1, 2>, Side);

/// The examples from one random position.
pub fn examples(rng: &mut StdRng) -> Vec<Example> {
    let position = random_position(rng);
    let lines = Lines::new(&Windows::of(&position)).unwrap();
    let attacker = *Color::BOTH.choose(rng).unwrap();
    let mover = if attacker == position.to_move() { Side::Attacker } else { Side::Defender };
    let (root, memo) = ((State::root(&lines, attacker), mover), Memo::new(16 << 20));
    let (_, nodes) = search(root, &memo, NODES_A_POSITION);
    let (mut examples, mut seen) = (Vec::new(), BTreeSet::new());
    for _ in 0..nodes / NODES_A_WALK {
        let mut walker = quiet(root);
        while let Some(node) = walker {
            let address = Address::of(&node.0, node.1);
            let work = memo.nodes(address);
            let odds = (CHEAP_NODES / work as f64).powf(0.7).min(if node.0.is_relaxed() {
                8.0
            } else {
                1.0
            });
            let odds = if node.0.is_relaxed() { RELAXED_ODDS * odds } else { odds };
            if (1..=MOST_NODES).contains(&work) && rng.random_bool(odds) && seen.insert(address.key)
            {
                examples.extend(label(node, &memo, rng));
            }
            let children = children(node);
            let work = |&(state, mover): &Node| memo.nodes(Address::of(&state, mover));
            walker = children.choose_weighted(rng, work).ok().copied();
        }
    }
    examples
}

fn random_position(rng: &mut StdRng) -> RowPosition {
    // Each board, its length of row, its stones and its odds. The easier it is, the fewer examples
    // a position gives.
    let boards = [("7", 5, 1..=10, 80), ("8", 5, 2..=20, 4), ("9x4", 4, 0..=6, 1)];
    let (size, connect, stones, _) = boards.choose_weighted(rng, |board| board.3).unwrap().clone();
    let mut position = RowPosition::new(size.parse().unwrap(), connect);
    for _ in 0..rng.random_range(stones) {
        let point = *position.legal_points(position.to_move()).choose(rng).unwrap();
        position.play(position.to_move(), point.into()).unwrap();
        if position.outcome().is_some() {
            position.undo();
        }
    }
    position
}

/// The winner, unless `limit` is too few, and the nodes that were spent.
fn search((state, mover): Node, memo: &Memo<LEVELS>, limit: u64) -> (Option<Side>, u64) {
    let limits = Limits::repeatable(limit);
    let budget = Budget::start(&limits);
    (prove(&state, mover, memo, &budget).ok().map(|verdict| verdict.winner), budget.nodes())
}

/// The state that the search would file in its table, once forced blocks are played.
fn quiet((mut state, mover): Node) -> Option<Node> {
    let threats = state.winning_points(mover.other());
    if threats.len() > 1 || !state.winning_points(mover).is_empty() {
        return None;
    } else if let Some(block) = threats.first() {
        return quiet((state.after(mover, block), mover.other()));
    } else if mover == Side::Attacker && state.is_relaxed() {
        twins::pair_off(&mut state);
    }
    Some((state, mover))
}

fn children((state, mover): Node) -> Vec<Node> {
    let points = state.gaps_of_any(state.all_live()).into_iter();
    let moved = points.map(|point| (state.after(mover, point), mover.other()));
    let relaxed =
        (Role::of(&state, mover) == Some(Role::Defender)).then(|| (state.relaxed(), mover));
    moved.chain(relaxed).filter_map(quiet).collect()
}

/// Tries the move that is known to succeed, the best-looking others and one at random.
fn label((state, mover): Node, memo: &Memo<LEVELS>, rng: &mut StdRng) -> Option<Example> {
    let role = Role::of(&state, mover)?;
    let winner = |state| memo.get::<1>(Address::of(state, mover)).map(|verdict| verdict.winner);
    let relaxed = state.relaxed();
    if winner(&state) != Some(mover)
        || role == Role::Defender && winner(&relaxed) != Some(Side::Attacker)
    {
        return None;
    }
    let live_points = state.gaps_of_any(state.all_live());
    let mut moves = MoveList::by_policy(&state, mover, live_points, &mut Policy::default());
    let mut points = vec![memo.get::<1>(Address::of(&state, mover))?.point?];
    let others = (0..BEST_MOVES_TRIED).map_while(|rank| moves.ranked(rank));
    for point in others.chain(live_points.into_iter().choose(rng)) {
        if !points.contains(&point) {
            points.push(point);
        }
    }
    let (mut trials, mut limit) = (Vec::new(), 8 * memo.nodes(Address::of(&state, mover)) + 64);
    for point in points {
        let (winner, nodes) =
            if role == Role::Blocker && pairing::after_block(&state, point).is_some() {
                (Some(mover), 0)
            } else {
                search(
                    (state.after(mover, point), mover.other()),
                    &Memo::new(32 * limit as usize),
                    limit,
                )
            };
        let has_succeeded = winner == Some(mover);
        if has_succeeded {
            limit = limit.min(2 * nodes + 8);
        } else if trials.is_empty() {
            return None;
        }
        trials.push(Trial { point, nodes: nodes as usize, has_succeeded });
    }
    let mut graph = Graph::default();
    graph.redraw(&state);
    Some(Example { role, graph, trials })
}
