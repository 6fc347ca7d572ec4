//! One thing for a network to learn, and the network as a circuit.

use crate::games::row::exact_parts::graph::{Graph, KINDS};
use crate::games::row::exact_parts::network::{CHANNELS, HOPS, Hop, Network, to_point, to_track};
use crate::tune::learn::{Circuit, Example, Layer, Link};

/// A state in which the mover gets its way.
pub struct Choice {
    pub graph: Graph,
    /// How likely each of the graph's points should be to go first.
    targets: Vec<f32>,
}

impl Choice {
    /// `proofs` are the moves that succeed, with the nodes that each took. The cheaper a move's
    /// proof, the likelier it should be.
    pub fn new(graph: Graph, proofs: &[(usize, u64)]) -> Self {
        let odds = |nodes: u64| (nodes as f32 + 3.0).powi(-3);
        let sum: f32 = proofs.iter().map(|&(_, nodes)| odds(nodes)).sum();
        let target = |&point: &u8| {
            let proof = proofs.iter().find(|proof| proof.0 == usize::from(point));
            proof.map_or(0.0, |&(_, nodes)| odds(nodes) / sum)
        };
        Self { targets: graph.points.iter().map(target).collect(), graph }
    }
}

impl Example<CHANNELS> for Choice {
    fn wire(&self, circuit: &mut Circuit<CHANNELS>) -> Layer {
        let Graph { points, tracks, links } = &self.graph;
        let mut senders = circuit.input(points.iter().map(|_| 1.0));
        let mut receivers = circuit.zeros(*tracks);
        for hop in 0..HOPS {
            let gates = hop * Hop::ROWS;
            let links = links.iter().map(|&link| {
                let [sender, receiver] = if hop % 2 == 0 { to_track(link) } else { to_point(link) };
                Link::new(sender, gates + usize::from(link.kind), receiver)
            });
            let sums = circuit.send(senders, receivers, links);
            let mixed = circuit.mix(sums, gates + KINDS);
            (senders, receivers) = (circuit.rectify(mixed), senders);
        }
        let scores = circuit.zeros(points.len());
        let output = (0..points.len()).map(|point| Link::new(point, Network::ROWS - 1, point));
        circuit.send(senders, scores, output)
    }

    fn target(&self, point: usize) -> f32 {
        self.targets[point]
    }
}
