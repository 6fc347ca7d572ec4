//! Comparing two move orders by the nodes that they take on the same positions.

use std::fmt;

/// A position that both orders solve in fewer nodes says little about them.
const TRIVIAL_NODES: u64 = 1000;

/// For each position, the nodes with the file's weights and with the built-in ones.
#[derive(Default)]
pub struct NodeCounts(Vec<[u64; 2]>);

impl NodeCounts {
    pub fn add(&mut self, nodes: [u64; 2]) {
        if nodes.iter().any(|&nodes| nodes >= TRIVIAL_NODES) {
            self.0.push(nodes);
        }
    }
}

/// The totals, which a few hard positions decide, and the geometric mean of the positions' ratios
/// with its standard error.
impl fmt::Display for NodeCounts {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if self.0.is_empty() {
            return f.write_str("every position was trivial");
        }
        let [new, old] = [0, 1].map(|side| self.0.iter().map(|nodes| nodes[side]).sum::<u64>());
        let count = self.0.len() as f64;
        let logs = self.0.iter().map(|&[new, old]| (new.max(1) as f64 / old.max(1) as f64).ln());
        let mean = logs.clone().sum::<f64>() / count;
        let error = logs.map(|log| (log - mean).powi(2)).sum::<f64>().sqrt() / count;
        write!(
            f,
            "{new} nodes against the built-in weights' {old}; ratio {:.3} ± {:.3} in {count} positions",
            mean.exp(),
            mean.exp() * error,
        )
    }
}
