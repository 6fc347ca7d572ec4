//! Gradient descent, for every trainer.

mod adam;
mod circuit;

pub use adam::{Schedule, descend};
pub use circuit::{Circuit, Layer, Link};
use rand::prelude::*;

/// A choice that a network of rows of `N` numbers should learn to make.
pub trait Example<const N: usize> {
    /// Lays out the network. The layer returned has a row for each option, which adds up to that
    /// option's log-odds.
    fn wire(&self, circuit: &mut Circuit<N>) -> Layer;

    /// How likely an option should be. The options' targets add up to one.
    fn target(&self, option: usize) -> f32;
}

/// Lowers the cross-entropy on all the examples but the first twentieth, and returns the mean
/// cross-entropy on those.
pub fn fit<const N: usize>(
    weights: &mut [f32],
    examples: &[impl Example<N>],
    schedule: Schedule,
    rng: &mut StdRng,
) -> f32 {
    let (held_back, training) = examples.split_at(examples.len() / 20);
    let mut circuit = Circuit::default();
    descend(weights, training, schedule, rng, |weights, example, gradient| {
        add_gradient(&mut circuit, weights, example, gradient);
    });
    let mut unused = vec![0.0; weights.len()];
    let losses = held_back.iter().map(|it| add_gradient(&mut circuit, weights, it, &mut unused));
    losses.sum::<f32>() / held_back.len().max(1) as f32
}

/// Returns the cross-entropy on one example, and adds its slope in each weight to `gradient`.
pub fn add_gradient<const N: usize>(
    circuit: &mut Circuit<N>,
    weights: &[f32],
    example: &impl Example<N>,
    gradient: &mut [f32],
) -> f32 {
    circuit.clear();
    let options = example.wire(circuit);
    let odds = softmax(circuit.totals(weights, options));
    let errors = odds.iter().enumerate().map(|(option, odds)| odds - example.target(option));
    circuit.backpropagate(weights, options, errors, gradient);
    let targets = (0..odds.len()).map(|option| example.target(option));
    targets.zip(&odds).filter(|&(target, _)| target > 0.0).map(|(t, odds)| -t * odds.ln()).sum()
}

pub fn softmax(mut scores: Vec<f32>) -> Vec<f32> {
    let best = scores.iter().copied().fold(f32::MIN, f32::max);
    // The floor keeps slopes from becoming subnormal numbers, which are very slow.
    scores.iter_mut().for_each(|score| *score = (*score - best).max(-20.0).exp());
    let sum: f32 = scores.iter().sum();
    scores.into_iter().map(|odds| odds / sum).collect()
}
