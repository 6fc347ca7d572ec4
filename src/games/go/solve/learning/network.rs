//! A small neural network that estimates what a position costs to prove.

use std::array;

use rand::RngExt;
use rand::rngs::SmallRng;

use super::cost::Cost;
use super::sight::{PLANES, Sight};
use crate::board::Bits;
use crate::games::go::vectors::{add_scaled, dot, rectified};

const INPUTS: usize = 64 * PLANES;
const WIDE: usize = 128;
const NARROW: usize = 32;

/// An output of -1 is a cost of 8 doublings, and one of 1 is a cost of 40.
const MIDDLE_COST: f32 = 24.0;
const COST_SCALE: f32 = 16.0;

/// A larger error in an output counts as this one.
const LARGEST_ERROR: f32 = 0.5;

/// Two rectified layers, and an output each for a win and a loss.
#[derive(Clone)]
pub struct Network {
    /// What each point of each plane adds to the wide layer.
    first: Vec<Row<WIDE>>,
    /// What each unit of the wide layer adds to the narrow one.
    second: Vec<Row<NARROW>>,
    outputs: [Row<NARROW>; 2],
}

#[derive(Clone, Copy)]
#[repr(align(64))]
struct Row<const N: usize>([f32; N]);

struct Layers {
    wide: Row<WIDE>,
    /// The units of the wide layer that are above zero.
    active: Bits<{ WIDE / 64 }>,
    narrow: Row<NARROW>,
    outputs: [f32; 2],
}

impl Network {
    pub fn random(random: &mut SmallRng) -> Self {
        Self {
            first: (0..INPUTS).map(|_| Row::random(0.15, random)).collect(),
            second: (0..WIDE).map(|_| Row::random(0.15, random)).collect(),
            outputs: array::from_fn(|_| Row::random(0.2, random)),
        }
    }

    #[inline(always)]
    pub fn cost(&self, sight: &Sight) -> Cost {
        let [win, loss] = self.layers(sight).outputs;
        #[expect(
            clippy::manual_clamp,
            reason = "`clamp` would pass on a NaN from a network that has diverged"
        )]
        let cost = |output: f32| (MIDDLE_COST + COST_SCALE * output).max(0.0).min(Cost::HOPELESS);
        Cost { win: cost(win), loss: cost(loss) }
    }

    /// One step of gradient descent on the squared error.
    #[inline(always)]
    pub fn learn(&mut self, sight: &Sight, target: Cost, rate: f32) {
        let layers = self.layers(sight);
        let mut narrow_step = Row::ZERO;
        for (index, target) in [target.win, target.loss].into_iter().enumerate() {
            let error = (target - MIDDLE_COST) / COST_SCALE - layers.outputs[index];
            // One result is usually out of reach, and how far out does not matter.
            if target < Cost::HOPELESS || error > 0.0 {
                let step = rate * error.clamp(-LARGEST_ERROR, LARGEST_ERROR);
                add_scaled(&mut narrow_step.0, &self.outputs[index].0, step);
                add_scaled(&mut self.outputs[index].0, &layers.narrow.0, step);
            }
        }
        for (step, &value) in narrow_step.0.iter_mut().zip(&layers.narrow.0) {
            *step = if value > 0.0 { *step } else { 0.0 };
        }
        let mut wide_step = Row::ZERO;
        for unit in layers.active {
            wide_step.0[unit] = dot(&self.second[unit].0, &narrow_step.0);
            add_scaled(&mut self.second[unit].0, &narrow_step.0, layers.wide.0[unit]);
        }
        for input in sight.planes {
            add_scaled(&mut self.first[input].0, &wide_step.0, 1.0);
        }
    }

    /// Moves the weights a `share` of the way to those of `other`.
    pub fn blend(&mut self, other: &Self, share: f32) {
        blend(&mut self.first, &other.first, share);
        blend(&mut self.second, &other.second, share);
        blend(&mut self.outputs, &other.outputs, share);
    }

    #[inline(always)]
    fn layers(&self, sight: &Sight) -> Layers {
        let mut wide = Row::<WIDE>::ZERO;
        // Half of the sums fit the processor's registers.
        for (half, sums) in wide.0.as_chunks_mut::<64>().0.iter_mut().enumerate() {
            let mut in_registers = [0.0; 64];
            for (plane, points) in sight.planes.0.into_iter().enumerate() {
                for point in Bits([points]) {
                    let row = &self.first[64 * plane + point].0[64 * half..][..64];
                    for unit in 0..64 {
                        in_registers[unit] += row[unit];
                    }
                }
            }
            *sums = in_registers;
        }
        let mut active = Bits::EMPTY;
        for (word, sums) in active.0.iter_mut().zip(wide.0.as_chunks::<64>().0) {
            for (unit, &sum) in sums.iter().enumerate() {
                *word |= u64::from(sum > 0.0) << unit;
            }
        }
        let mut narrow = Row::ZERO;
        for unit in active {
            add_scaled(&mut narrow.0, &self.second[unit].0, wide.0[unit]);
        }
        narrow.0 = rectified(narrow.0);
        let outputs = [dot(&self.outputs[0].0, &narrow.0), dot(&self.outputs[1].0, &narrow.0)];
        Layers { wide, active, narrow, outputs }
    }
}

fn blend<const N: usize>(rows: &mut [Row<N>], others: &[Row<N>], share: f32) {
    for (row, other) in rows.iter_mut().zip(others) {
        for (weight, other) in row.0.iter_mut().zip(&other.0) {
            *weight += share * (other - *weight);
        }
    }
}

impl<const N: usize> Row<N> {
    const ZERO: Self = Self([0.0; N]);

    fn random(most: f32, random: &mut SmallRng) -> Self {
        Self(array::from_fn(|_| random.random_range(-most..most)))
    }
}
