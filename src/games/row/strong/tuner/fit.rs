//! Gradient descent on the cross-entropy of the evaluation and of the policy.

use rand::prelude::*;

use super::games::Game;
use super::samples::{PolicySample, Samples, ValueSample, sigmoid};
use crate::games::row::strong::model::Model;
use crate::games::row::strong::weights::{UNITS, Weights};

const BATCH: usize = 256;
const VALUE_EPOCHS: usize = 16;
const POLICY_EPOCHS: usize = 2;
const LEARNING_RATE: f32 = 0.012;
const WEIGHT_DECAY: f32 = 0.02;

/// Weights fitted from a random start. The model serves only to replay the games.
pub fn fit(games: &[Game], model: &Model, rng: &mut StdRng) -> Weights {
    let mut samples = Samples::default();
    games.iter().for_each(|game| samples.add(game, model));
    // A weight moves more slowly the larger the counts that it multiplies.
    let mut rates = vec![1.0; Weights::COUNT];
    for (row, square) in mean_square_inputs(&samples.values).into_iter().enumerate() {
        rates[row * UNITS..][..UNITS].fill(0.5 / (square + 0.5).sqrt());
    }
    let mut weights = Weights(vec![0.0; Weights::COUNT]);
    for (weight, rate) in weights.0[..Weights::POLICY].iter_mut().zip(&rates) {
        *weight = rate * rng.random_range(-0.15..0.15);
    }
    descend(&mut weights, &rates, &mut samples.values, VALUE_EPOCHS, value_loss, rng);
    descend(&mut weights, &rates, &mut samples.policies, POLICY_EPOCHS, policy_loss, rng);
    weights
}

fn mean_square_inputs(samples: &[ValueSample]) -> Vec<f32> {
    let mut squares = vec![0.0; Weights::BIASES / UNITS];
    for &(row, count) in samples.iter().flat_map(|sample| &sample.inputs) {
        squares[usize::from(row) / UNITS] += f32::from(count).powi(2) / samples.len() as f32;
    }
    squares
}

/// Adam, at a rate that falls to nothing. It prints the loss on samples that it holds back.
fn descend<S>(
    weights: &mut Weights,
    rates: &[f32],
    samples: &mut [S],
    epochs: usize,
    loss: fn(&Weights, &S, &mut [f32]) -> f32,
    rng: &mut StdRng,
) {
    let (held_back, training) = samples.split_at_mut(samples.len() / 20);
    let [mut gradient, mut means, mut squares] = [(); 3].map(|()| vec![0.0; Weights::COUNT]);
    let steps = epochs * training.len().div_ceil(BATCH);
    let mut step = 0;
    for _ in 0..epochs {
        training.shuffle(rng);
        for batch in training.chunks(BATCH) {
            gradient.fill(0.0);
            for sample in batch {
                loss(weights, sample, &mut gradient);
            }
            step += 1;
            let rate =
                LEARNING_RATE * (1.0 - step as f32 / steps as f32) * (step as f32 / 100.0).min(1.0);
            for (at, weight) in
                weights.0.iter_mut().enumerate().filter(|(at, _)| gradient[*at] != 0.0)
            {
                means[at] += 0.1 * (gradient[at] - means[at]);
                squares[at] += 0.01 * (gradient[at].powi(2) - squares[at]);
                *weight -= rate
                    * (rates[at] * means[at] / (squares[at].sqrt() + 1e-2)
                        + WEIGHT_DECAY * *weight);
            }
        }
    }
    let mut mean = |samples: &[S]| {
        let losses = samples.iter().map(|sample| f64::from(loss(weights, sample, &mut gradient)));
        losses.sum::<f64>() / samples.len() as f64
    };
    let (seen, unseen) = (mean(&training[..held_back.len()]), mean(held_back));
    println!("{} samples: loss {seen:.4}, and {unseen:.4} on those held back", training.len());
}

/// The loss on one sample, whose gradient is added to `gradient`.
fn value_loss(weights: &Weights, sample: &ValueSample, gradient: &mut [f32]) -> f32 {
    let mut units = *weights.row(Weights::BIASES);
    for &(row, count) in &sample.inputs {
        add_scaled(&mut units, weights.row(row.into()), count.into());
    }
    let (units, outputs) = (units.map(|unit| unit.max(0.0)), weights.row(Weights::OUTPUTS));
    let odds = sigmoid(units.iter().zip(outputs).map(|(unit, output)| unit * output).sum());
    let error = odds - sample.target;
    let blame = std::array::from_fn(|at| if units[at] > 0.0 { error * outputs[at] } else { 0.0 });
    add_scaled(&mut gradient[Weights::OUTPUTS..], &units, error);
    add_scaled(&mut gradient[Weights::BIASES..], &blame, 1.0);
    for &(row, count) in &sample.inputs {
        add_scaled(&mut gradient[row.into()..], &blame, count.into());
    }
    -(sample.target * (odds + 1e-7).ln() + (1.0 - sample.target) * (1.0 - odds + 1e-7).ln())
}

fn policy_loss(weights: &Weights, sample: &PolicySample, gradient: &mut [f32]) -> f32 {
    let rating =
        |places: &[u16; 17]| places.iter().map(|&at| weights.0[usize::from(at)]).sum::<f32>();
    let odds: Vec<_> = sample.0.iter().map(|places| rating(places).exp()).collect();
    let total: f32 = odds.iter().sum();
    for (number, places) in sample.0.iter().enumerate() {
        let error = odds[number] / total - f32::from(number == 0);
        places.iter().for_each(|&at| gradient[usize::from(at)] += error);
    }
    -(odds[0] / total).ln()
}

fn add_scaled(sums: &mut [f32], row: &[f32; UNITS], scale: f32) {
    sums[..UNITS].iter_mut().zip(row).for_each(|(sum, weight)| *sum += scale * weight);
}
