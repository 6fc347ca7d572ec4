//! A small graph network that rates each spot as a move, and the position as a whole.
//!
//! Each spot and each line holds a [`Row`] of numbers. In one hop the spots add theirs to their
//! lines' and to the whole board's, each through the gate of its link's kind, and the lines mix
//! what they then hold. Then the lines do the same for the spots.
//!
//! No sum is reordered or fused, so the ratings are the same on every processor.

use super::graph::{Graph, KINDS, SETTINGS, THREATS};

pub const CHANNELS: usize = 32;
pub const HOPS: usize = 3;

/// Where each part of a network lies among its rows of weights.
pub mod layout {
    use super::*;

    /// A matrix, and then a bias.
    pub const MIXING: usize = CHANNELS + 1;
    /// A gate for each kind, one for the whole board, and a mixing.
    pub const HALF_HOP: usize = KINDS + 1 + MIXING;

    pub const OF_KIND: usize = 0;
    pub const OF_SETTING: usize = OF_KIND + KINDS;
    pub const FIRST_HOP: usize = OF_SETTING + SETTINGS;
    /// The attacker's turn has a part of its own, and then the defender's has.
    pub const TURNS: [usize; 2] = {
        let first = FIRST_HOP + 2 * HOPS * HALF_HOP;
        [first, first + TURN]
    };
    pub const ROWS: usize = TURNS[1] + TURN;

    // Within a turn's part:
    pub const OF_THREATS: usize = 0;
    pub const MOVE_OUTPUT: usize = OF_THREATS + THREATS;
    pub const VALUE_GATE: usize = MOVE_OUTPUT + 1;
    pub const VALUE_MIXING: usize = VALUE_GATE + 1;
    pub const VALUE_OUTPUT: usize = VALUE_MIXING + MIXING;
    const TURN: usize = VALUE_OUTPUT + 1;
}

#[derive(Clone, Copy, Default)]
#[repr(align(64))]
pub struct Row(pub [f32; CHANNELS]);

impl Row {
    #[inline(always)]
    fn add(&mut self, other: &Self) {
        for channel in 0..CHANNELS {
            self.0[channel] += other.0[channel];
        }
    }

    #[inline(always)]
    fn add_product(&mut self, a: &Self, b: &Self) {
        for channel in 0..CHANNELS {
            self.0[channel] += a.0[channel] * b.0[channel];
        }
    }

    #[inline(always)]
    fn rectify(&mut self) {
        for number in &mut self.0 {
            *number = if *number > 0.0 { *number } else { 0.0 };
        }
    }

    /// Multiplies each row by a matrix, adds a bias, and rectifies it.
    #[inline(always)]
    fn mix_all(rows: &mut [Self], mixing: &[Self]) {
        let mixing = &mixing[..layout::MIXING];
        let (pairs, odd) = rows.as_chunks_mut::<2>();
        for pair in pairs {
            Self::mix(pair, mixing);
        }
        if let [row] = odd {
            Self::mix(std::array::from_mut(row), mixing);
        }
    }

    /// Two rows at once keep the processor's adders busy.
    #[inline(always)]
    fn mix<const COUNT: usize>(rows: &mut [Self; COUNT], mixing: &[Self]) {
        let mut mixed = [mixing[CHANNELS]; COUNT];
        for (channel, weights) in mixing[..CHANNELS].iter().enumerate() {
            for (sum, row) in mixed.iter_mut().zip(&*rows) {
                sum.add_product(weights, &Self([row.0[channel]; CHANNELS]));
            }
        }
        for sum in &mut mixed {
            sum.rectify();
        }
        *rows = mixed;
    }

    #[inline(always)]
    fn dot(&self, other: &Self) -> f32 {
        let mut sums = [0.0; 4];
        for channel in 0..CHANNELS {
            sums[channel % 4] += self.0[channel] * other.0[channel];
        }
        (sums[0] + sums[2]) + (sums[1] + sums[3])
    }
}

/// What each spot and line holds, and the log-odds that each spot is the best move.
#[derive(Default)]
pub struct Activity {
    spots: Vec<Row>,
    lines: Vec<Row>,
    pub ratings: Vec<f32>,
}

/// Rates the spots, and returns the rating of the position.
#[cfg_attr(
    not(debug_assertions),
    multiversion::multiversion(targets("x86_64+avx512f", "x86_64+avx2"))
)]
pub fn run(weights: &[Row], graph: &Graph, activity: &mut Activity) -> f32 {
    use layout::*;
    let (Activity { spots, lines, ratings }, weights) = (activity, &weights[..ROWS]);
    let turn = &weights[TURNS[graph.turn]..];
    spots.resize(graph.spots.len(), Row::default());
    for (spot, holds) in graph.spots.iter().zip(&mut *spots) {
        let mut row = turn[OF_THREATS + usize::from(spot.threats)];
        row.add(&weights[OF_SETTING + usize::from(spot.setting)]);
        for kind in spot.kinds {
            row.add(&weights[OF_KIND + usize::from(kind)]);
        }
        row.rectify();
        *holds = row;
    }
    for hop in 0..HOPS {
        let (inward, outward) = weights[FIRST_HOP + 2 * hop * HALF_HOP..].split_at(HALF_HOP);
        lines.clear();
        lines.resize(graph.lines + 1, Row::default());
        let mut whole = Row::default();
        for (spot, &row) in graph.spots.iter().zip(&*spots) {
            whole.add_product(&inward[KINDS], &row);
            for direction in 0..4 {
                let (line, gate) = (
                    usize::from(spot.lines[direction]),
                    inward[usize::from(spot.kinds[direction])],
                );
                let mut sum = lines[line];
                sum.add_product(&gate, &row);
                lines[line] = sum;
            }
        }
        lines[0] = whole;
        Row::mix_all(lines, &inward[KINDS + 1..]);
        for (spot, holds) in graph.spots.iter().zip(&mut *spots) {
            let mut row = *holds;
            row.add_product(&outward[KINDS], &lines[0]);
            for direction in 0..4 {
                let gate = &outward[usize::from(spot.kinds[direction])];
                row.add_product(gate, &lines[usize::from(spot.lines[direction])]);
            }
            *holds = row;
        }
        Row::mix_all(spots, &outward[KINDS + 1..]);
    }
    let mut whole = [Row::default()];
    ratings.resize(spots.len(), 0.0);
    for (row, rating) in spots.iter().zip(ratings) {
        whole[0].add_product(&turn[VALUE_GATE], row);
        *rating = row.dot(&turn[MOVE_OUTPUT]);
    }
    Row::mix_all(&mut whole, &turn[VALUE_MIXING..]);
    whole[0].dot(&turn[VALUE_OUTPUT])
}
