//! One thing for a network to learn, and the network as a circuit.

use crate::games::row::threat_parts::graph::{Graph, KINDS};
use crate::games::row::threat_parts::network::layout::*;
use crate::games::row::threat_parts::network::{CHANNELS, HOPS};
use crate::games::row::threat_parts::{COST_UNIT, Cost, MIDDLING_COST};
use crate::tune::learn::{Circuit, Layer, Link, softmax};

/// How much an error in the worth counts, beside the cross-entropy of the moves.
const WORTH_WEIGHT: f32 = 12.0;
/// The cost over which the worth falls by a factor of e.
const WORTH_SCALE: f32 = 200.0;

/// What a position is worth to the attacker: 1 for a five, and nothing for a lost cause.
///
/// The network learns the cost whose worth is the mean of those that it is shown. So an even chance
/// of an easy win costs a few bits more than that win, however badly the other cases fail.
fn worth(cost: f32) -> f32 {
    (-cost / WORTH_SCALE).exp()
}

/// What a search found out about a position.
pub struct Lesson {
    pub graph: Graph,
    pub cost: Cost,
    /// The place among the spots of each move that the mover may try, and how likely it should be.
    pub moves: Vec<(u16, f32)>,
    /// How far the moves' odds are to be trusted, up to 1.
    pub trust: f32,
}

impl Lesson {
    /// Adds the slope of the loss in each weight to `gradient`. Returns the error in the cost, and the
    /// cross-entropy of the moves.
    pub fn add_gradient(
        &self,
        circuit: &mut Circuit<CHANNELS>,
        weights: &[f32],
        gradient: &mut [f32],
    ) -> [f32; 2] {
        let outputs = self.wire(circuit);
        let mut ratings = circuit.totals(weights, outputs);
        let guess = MIDDLING_COST + COST_UNIT * ratings.pop().expect("the cost");
        let error = worth(self.cost as f32) - worth(guess).min(2.0);
        let odds = softmax(ratings);
        let pairs = || odds.iter().zip(&self.moves).map(|(&odds, &(_, target))| (odds, target));
        let slopes = pairs().map(|(odds, target)| self.trust * (odds - target));
        // The worths of dear positions are small, and their errors would otherwise count for nothing.
        let cost_slope = WORTH_WEIGHT * error / (worth(guess) * 2.0).clamp(0.05, 2.0).sqrt();
        circuit.backpropagate(weights, outputs, slopes.chain([cost_slope]), gradient);
        [error.abs(), pairs().map(|(odds, target)| -target * odds.ln()).sum()]
    }

    /// The layer returned has a row for each move, and then one for the position.
    pub fn wire(&self, circuit: &mut Circuit<CHANNELS>) -> Layer {
        let Graph { spots, lines, turn } = &self.graph;
        let turn = TURNS[*turn];
        circuit.clear();
        let (one, nothing) = (circuit.input([1.0]), circuit.zeros(spots.len()));
        let (no_lines, no_board) = (circuit.zeros(lines + 1), circuit.zeros(1));
        let features = spots.iter().enumerate().flat_map(|(at, spot)| {
            let [a, b, c, d] = spot.kinds.map(|kind| OF_KIND + usize::from(kind));
            let (threats, setting) = (usize::from(spot.threats), usize::from(spot.setting));
            [turn + OF_THREATS + threats, OF_SETTING + setting, a, b, c, d]
                .map(|row| Link::new(0, row, at))
        });
        let sums = circuit.send(one, nothing, features);
        let mut rows = circuit.rectify(sums);
        // Each as a spot, a kind and a line.
        let mut links = Vec::with_capacity(5 * spots.len());
        for (at, spot) in spots.iter().enumerate() {
            links.push((at, KINDS, 0));
            links.extend((0..4).map(|way| (at, spot.kinds[way].into(), spot.lines[way].into())));
        }
        for inward in (0..HOPS).map(|hop| FIRST_HOP + 2 * hop * HALF_HOP) {
            let outward = inward + HALF_HOP;
            let to_lines =
                links.iter().map(|&(spot, kind, line)| Link::new(spot, inward + kind, line));
            let sums = circuit.send(rows, no_lines, to_lines);
            let lines = mixed(circuit, sums, inward + KINDS + 1);
            let to_spots =
                links.iter().map(|&(spot, kind, line)| Link::new(line, outward + kind, spot));
            let sums = circuit.send(lines, rows, to_spots);
            rows = mixed(circuit, sums, outward + KINDS + 1);
        }
        let whole = circuit.send(
            rows,
            no_board,
            (0..spots.len()).map(|at| Link::new(at, turn + VALUE_GATE, 0)),
        );
        let whole = mixed(circuit, whole, turn + VALUE_MIXING);
        let outputs = circuit.zeros(self.moves.len() + 1);
        let to_moves =
            (0..).zip(&self.moves).map(|(at, it)| Link::new(it.0.into(), turn + MOVE_OUTPUT, at));
        let outputs = circuit.send(rows, outputs, to_moves);
        circuit.send(whole, outputs, [Link::new(0, turn + VALUE_OUTPUT, self.moves.len())])
    }
}

fn mixed(circuit: &mut Circuit<CHANNELS>, layer: Layer, matrix: usize) -> Layer {
    let mixed = circuit.mix(layer, matrix);
    circuit.rectify(mixed)
}

#[cfg(test)]
mod tests {
    use rand::prelude::*;

    use super::*;
    use crate::games::row::threat_parts::Model;
    use crate::games::row::threat_parts::network::{Activity, Row, run};
    use crate::tune::threats::{gather, random_weights};

    #[test]
    fn the_circuit_rates_a_position_as_the_prover_does() {
        let rng = &mut StdRng::seed_from_u64(1);
        let (weights, lessons) = (random_weights(rng), gather(Model::built_in(), 2000, rng));
        let rows: Vec<_> = weights.as_chunks().0.iter().copied().map(Row).collect();
        let (mut activity, mut circuit) = (Activity::default(), Circuit::default());
        assert!(!lessons.is_empty());
        for lesson in &lessons {
            let whole = run(&rows, &lesson.graph, &mut activity);
            let moves = lesson.moves.iter().map(|&(spot, _)| activity.ratings[usize::from(spot)]);
            let outputs = lesson.wire(&mut circuit);
            for (found, expected) in
                circuit.totals(&weights, outputs).into_iter().zip(moves.chain([whole]))
            {
                assert!((found - expected).abs() < 1e-4, "{found} is not {expected}");
            }
        }
    }
}
