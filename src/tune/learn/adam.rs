//! Adam with decoupled weight decay (AdamW).

use rand::prelude::*;

/// How long a descent is, and how bold.
#[derive(Clone, Copy)]
pub struct Schedule {
    /// How often each example is seen.
    pub passes: usize,
    /// The examples to a step.
    pub batch: usize,
    /// About the most that one step moves a weight. The rate rises to this, and falls to nothing.
    pub top_rate: f32,
    /// The part of itself that a weight loses in a step, as a multiple of the rate.
    pub decay: f32,
}

const WARM_UP_STEPS: f32 = 200.0;

/// How far each step moves the running means of a weight's slope, and of its square.
const SLOPE_UPDATE: f32 = 0.1;
const SQUARE_UPDATE: f32 = 0.01;
const EPSILON: f32 = 1e-3;

/// Moves the weights downhill. `add_gradient` is given the weights and an example, and adds to
/// its last argument the slope of that example's loss in each weight.
pub fn descend<E>(
    weights: &mut [f32],
    examples: &[E],
    Schedule { passes, batch, top_rate, decay }: Schedule,
    rng: &mut StdRng,
    mut add_gradient: impl FnMut(&[f32], &E, &mut [f32]),
) {
    let [mut gradient, mut means, mut squares] = [(); 3].map(|()| vec![0.0; weights.len()]);
    let mut examples: Vec<_> = examples.iter().collect();
    let (mut step, steps) = (0.0, (passes * examples.len().div_ceil(batch)) as f32);
    for _ in 0..passes {
        examples.shuffle(rng);
        for batch in examples.chunks(batch) {
            gradient.fill(0.0);
            batch.iter().for_each(|example| add_gradient(weights, example, &mut gradient));
            step += 1.0;
            let rate = top_rate * (step / WARM_UP_STEPS.min(steps / 8.0)).min(1.0 - step / steps);
            let moments = means.iter_mut().zip(&mut squares);
            for ((weight, &slope), (mean, square)) in weights.iter_mut().zip(&gradient).zip(moments)
            {
                // A weight that the batch did not use is left as it is, moments and all.
                let is_used = f32::from(slope != 0.0);
                *mean += is_used * SLOPE_UPDATE * (slope - *mean);
                *square += is_used * SQUARE_UPDATE * (slope * slope - *square);
                *weight -= is_used * rate * (*mean / (square.sqrt() + EPSILON) + decay * *weight);
            }
        }
    }
}
