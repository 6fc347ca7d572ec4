//! A learned guess at the move with the cheapest proof. It only orders moves, so it cannot change a
//! verdict.

mod graph;
mod network;
#[cfg(test)]
mod tuner;

use std::sync::LazyLock;

use graph::Graph;
use network::{Network, Rows};

use super::state::{Side, State};

/// Each role has a network of its own.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Role {
    Attacker,
    Defender,
    /// The defender in the relaxed game.
    Blocker,
}

impl Role {
    /// The attacker in the relaxed game has none: nearly always, each move must be tried anyway.
    #[inline(always)]
    pub fn of<const P: usize, const L: usize>(state: &State<P, L>, mover: Side) -> Option<Self> {
        match (mover, state.is_relaxed()) {
            (Side::Attacker, true) => None,
            (Side::Attacker, false) => Some(Self::Attacker),
            (Side::Defender, false) => Some(Self::Defender),
            (Side::Defender, true) => Some(Self::Blocker),
        }
    }
}

/// The first line of the file. The weights follow, multiplied by the scale.
const HEADER: &str = "stoneproof move-order weights 1";
const FILE_SCALE: f32 = 1e3;

static NETWORKS: LazyLock<[Network; 3]> = LazyLock::new(|| {
    parse(include_str!("weights.txt")).expect("the built-in weights are well formed")
});

fn parse(text: &str) -> Option<[Network; 3]> {
    let mut numbers = text.strip_prefix(HEADER)?.split_ascii_whitespace();
    let mut networks = std::array::from_fn(|_| Network::zero());
    for weight in networks.iter_mut().flat_map(Network::rows).flat_map(|row| &mut row.0) {
        *weight = numbers.next()?.parse::<i32>().ok()? as f32 / FILE_SCALE;
    }
    numbers.next().is_none().then_some(networks)
}

/// One thread's working space for the networks.
#[derive(Default)]
pub struct Policy {
    graph: Graph,
    rows: Rows,
}

impl Policy {
    /// Each point on a live line, with its log-odds.
    #[inline(always)]
    pub fn scores<const P: usize, const L: usize>(
        &mut self,
        state: &State<P, L>,
        role: Role,
    ) -> impl Iterator<Item = (usize, f32)> {
        let network = &NETWORKS[role as usize];
        self.graph.redraw(state);
        network::run(network, &self.graph, &mut self.rows);
        let points = self.graph.points.iter().zip(&self.rows.points);
        points.map(|(&point, row)| (point.into(), network.score(row)))
    }
}
