//! Backpropagation, through a network that is laid out afresh for each example.
//!
//! Values and weights are both rows of `N` numbers. Three operations on them make every network
//! in the engine. The searches run the same networks in faster forms of their own.

use std::array;
use std::ops::Range;

/// Some consecutive rows of a circuit's values.
#[derive(Clone, Copy)]
pub struct Layer {
    start: usize,
    len: usize,
}

impl Layer {
    fn rows(self) -> Range<usize> {
        self.start..self.start + self.len
    }
}

/// Adds a row of one layer, times a row of weights, to a row of another layer.
#[derive(Clone, Copy)]
pub struct Link {
    sender: u16,
    weights: u16,
    receiver: u16,
}

impl Link {
    pub fn new(sender: usize, weights: usize, receiver: usize) -> Self {
        Self { sender: sender as u16, weights: weights as u16, receiver: receiver as u16 }
    }
}

enum Operation {
    Send { onto: Layer, links: Range<usize> },
    Mix { matrix: usize },
    Rectify,
}

#[derive(Default)]
pub struct Circuit<const N: usize> {
    values: Vec<[f32; N]>,
    /// The slope of the loss in each value.
    slopes: Vec<[f32; N]>,
    links: Vec<Link>,
    /// Each with the layer that it reads and the layer that it writes.
    operations: Vec<(Operation, Layer, Layer)>,
}

impl<const N: usize> Circuit<N> {
    pub fn clear(&mut self) {
        self.values.clear();
        self.links.clear();
        self.operations.clear();
    }

    /// A row filled with each number.
    pub fn input(&mut self, numbers: impl IntoIterator<Item = f32>) -> Layer {
        let start = self.values.len();
        self.values.extend(numbers.into_iter().map(|number| [number; N]));
        Layer { start, len: self.values.len() - start }
    }

    pub fn zeros(&mut self, len: usize) -> Layer {
        self.input(std::iter::repeat_n(0.0, len))
    }

    /// The layer `onto`, plus what the links bring from the layer `from`.
    pub fn send(
        &mut self,
        from: Layer,
        onto: Layer,
        links: impl IntoIterator<Item = Link>,
    ) -> Layer {
        let start = self.links.len();
        self.links.extend(links);
        self.add(Operation::Send { onto, links: start..self.links.len() }, from, onto.len)
    }

    /// Each row times the `N` rows of weights that start at `matrix`, plus the row after those.
    pub fn mix(&mut self, from: Layer, matrix: usize) -> Layer {
        self.add(Operation::Mix { matrix }, from, from.len)
    }

    /// The layer with zero in place of each negative number (ReLU).
    pub fn rectify(&mut self, from: Layer) -> Layer {
        self.add(Operation::Rectify, from, from.len)
    }

    /// Runs the circuit, and adds up each row of a layer.
    pub fn totals(&mut self, weights: &[f32], layer: Layer) -> Vec<f32> {
        forward(self, weights.as_chunks().0);
        self.values[layer.rows()].iter().map(|row| row.iter().sum()).collect()
    }

    /// Given the slope of the loss in each of the last [`Self::totals`], adds its slope in each
    /// weight to `gradient`.
    pub fn backpropagate(
        &mut self,
        weights: &[f32],
        layer: Layer,
        slopes: impl Iterator<Item = f32>,
        gradient: &mut [f32],
    ) {
        self.slopes.clear();
        self.slopes.resize(self.values.len(), [0.0; N]);
        layer.rows().zip(slopes).for_each(|(row, slope)| self.slopes[row] = [slope; N]);
        backward(self, weights.as_chunks().0, gradient.as_chunks_mut().0);
    }

    fn add(&mut self, operation: Operation, from: Layer, len: usize) -> Layer {
        let to = self.zeros(len);
        self.operations.push((operation, from, to));
        to
    }
}

#[cfg_attr(
    not(debug_assertions),
    multiversion::multiversion(targets("x86_64+avx512f", "x86_64+avx2"))
)]
fn forward<const N: usize>(circuit: &mut Circuit<N>, weights: &[[f32; N]]) {
    let Circuit { values, links: all_links, operations, .. } = circuit;
    for (operation, from, to) in operations {
        let (earlier, outputs) = values[..to.rows().end].split_at_mut(to.start);
        let inputs = &earlier[from.rows()];
        match operation {
            Operation::Send { onto, links } => {
                outputs.copy_from_slice(&earlier[onto.rows()]);
                for link in &all_links[links.clone()] {
                    let (input, gate) =
                        (inputs[link.sender as usize], weights[link.weights as usize]);
                    add_product(&mut outputs[link.receiver as usize], gate, input);
                }
            }
            Operation::Mix { matrix } => {
                let matrix = &weights[*matrix..][..N + 1];
                for (input, output) in inputs.iter().zip(outputs) {
                    let mut sum = matrix[N];
                    for channel in 0..N {
                        add_product(&mut sum, matrix[channel], [input[channel]; N]);
                    }
                    *output = sum;
                }
            }
            Operation::Rectify => {
                for (output, &input) in
                    outputs.as_flattened_mut().iter_mut().zip(inputs.as_flattened())
                {
                    *output = if input > 0.0 { input } else { 0.0 };
                }
            }
        }
    }
}

#[cfg_attr(
    not(debug_assertions),
    multiversion::multiversion(targets("x86_64+avx512f", "x86_64+avx2"))
)]
fn backward<const N: usize>(
    circuit: &mut Circuit<N>,
    weights: &[[f32; N]],
    gradient: &mut [[f32; N]],
) {
    let Circuit { values, slopes, links: all_links, operations } = circuit;
    for (operation, from, to) in operations.iter().rev() {
        let (earlier, output_slopes) = slopes[..to.rows().end].split_at_mut(to.start);
        let (inputs, input_slopes) = (&values[from.rows()], &mut earlier[from.rows()]);
        match operation {
            Operation::Send { onto, links } => {
                for link in &all_links[links.clone()] {
                    let (sender, gate) = (link.sender as usize, link.weights as usize);
                    let slope = output_slopes[link.receiver as usize];
                    add_product(&mut gradient[gate], slope, inputs[sender]);
                    add_product(&mut input_slopes[sender], slope, weights[gate]);
                }
                for (sum, &slope) in earlier[onto.rows()].iter_mut().zip(&*output_slopes) {
                    add_product(sum, slope, [1.0; N]);
                }
            }
            Operation::Mix { matrix } => {
                let transposed: [[f32; N]; N] =
                    array::from_fn(|to| array::from_fn(|from| weights[matrix + from][to]));
                for (input_slope, slope) in input_slopes.iter_mut().zip(&*output_slopes) {
                    let mut sum = *input_slope;
                    for channel in 0..N {
                        add_product(&mut sum, transposed[channel], [slope[channel]; N]);
                    }
                    *input_slope = sum;
                }
                for (channel, gradient) in gradient[*matrix..][..=N].iter_mut().enumerate() {
                    let mut sum = *gradient;
                    for (input, &slope) in inputs.iter().zip(&*output_slopes) {
                        // The bias is the weight of an input that is always one.
                        add_product(&mut sum, slope, [*input.get(channel).unwrap_or(&1.0); N]);
                    }
                    *gradient = sum;
                }
            }
            Operation::Rectify => {
                let passed = inputs.as_flattened().iter().zip(output_slopes.as_flattened());
                for (sum, (&input, &slope)) in
                    input_slopes.as_flattened_mut().iter_mut().zip(passed)
                {
                    *sum += if input > 0.0 { slope } else { 0.0 };
                }
            }
        }
    }
}

#[inline(always)]
fn add_product<const N: usize>(sum: &mut [f32; N], a: [f32; N], b: [f32; N]) {
    for channel in 0..N {
        sum[channel] += a[channel] * b[channel];
    }
}
