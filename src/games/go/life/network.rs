//! The network that rates moves and states. It steers the search and proves nothing.
//!
//! A move's features add up to a rectified row. Two products with it rate the move. The sums and
//! the maxima of all the moves' rows go through one more layer, and rate the state.

use std::sync::LazyLock;

use super::features::FEATURES;
use crate::board::Color;
use crate::games::go::vectors::{add_scaled, dot, rectified};
use crate::games::weights_file::WeightsFormat;

pub const WIDTH: usize = 64;
pub type Row = [f32; WIDTH];

// The rows of one side's network, after those of the features. All outputs are logarithms to base 2.
/// How likely the move is to be the one that wins.
pub const PROMISE: usize = FEATURES;
/// The move's share of the proof, if all of them lose.
pub const RESISTANCE: usize = PROMISE + 1;
pub const FROM_SUMS: usize = RESISTANCE + 1;
pub const FROM_MAXIMA: usize = FROM_SUMS + WIDTH;
pub const BIAS: usize = FROM_MAXIMA + WIDTH;
/// The odds that the mover wins, the size of the proof if it does, and the size if it does not.
pub const OUTLOOK: usize = BIAS + 1;
pub const ROWS: usize = OUTLOOK + 3;

/// Brings the sums to the scale of the maxima.
pub const SUM_SCALE: f32 = 0.125;

/// A network for each side to move.
pub struct Networks {
    rows: Vec<Row>,
    quick: Vec<QuickRow>,
}

impl Networks {
    pub const FORMAT: WeightsFormat = WeightsFormat {
        header: "stoneproof life weights 1",
        scale: SCALE,
        count: 2 * ROWS * WIDTH,
    };

    pub fn new(weights: &[f32]) -> Self {
        let rows: Vec<Row> = weights.as_chunks().0.to_vec();
        let rounded = |row: &Row| QuickRow(row.map(|weight| (weight * SCALE).round() as i16));
        Self { quick: rows.iter().map(rounded).collect(), rows }
    }

    pub fn built_in() -> &'static Self {
        static BUILT_IN: LazyLock<Networks> = LazyLock::new(|| {
            Networks::new(
                &Networks::FORMAT.parse(include_str!("weights.txt")).expect("valid weights"),
            )
        });
        &BUILT_IN
    }

    #[inline(always)]
    pub fn of(&self, mover: Color) -> (Network<'_>, Quick<'_>) {
        let side = mover.index();
        (Network(&self.rows.as_chunks().0[side]), Quick(&self.quick.as_chunks().0[side]))
    }
}

const SCALE: f32 = 128.0;

#[repr(align(64))]
struct QuickRow([i16; WIDTH]);

/// The rows as whole numbers, which add up twice as fast.
#[derive(Clone, Copy)]
pub struct Quick<'a>(&'a [QuickRow; ROWS]);

impl Quick<'_> {
    #[inline(always)]
    pub fn sum<const N: usize>(self, mut row: [i16; WIDTH], features: &[u16; N]) -> [i16; WIDTH] {
        for &feature in features {
            for (sum, weight) in row.iter_mut().zip(self.0[usize::from(feature)].0) {
                *sum = sum.wrapping_add(weight);
            }
        }
        row
    }

    #[inline(always)]
    pub fn rectified(self, sums: [i16; WIDTH]) -> Row {
        let mut row = [0.0; WIDTH];
        for unit in 0..WIDTH {
            row[unit] = f32::from(sums[unit].max(0)) / SCALE;
        }
        row
    }
}

#[derive(Clone, Copy)]
pub struct Network<'a>(pub &'a [Row; ROWS]);

impl Network<'_> {
    #[cfg(feature = "tune")]
    pub fn sum(self, mut row: Row, features: &[u16]) -> Row {
        for &feature in features {
            add_scaled(&mut row, &self.0[usize::from(feature)], 1.0);
        }
        row
    }

    #[inline(always)]
    pub fn output(self, index: usize, row: &Row) -> f32 {
        dot(&self.0[index], row)
    }

    /// The layer that rates a state.
    #[inline(always)]
    pub fn overview(self, pool: &Pool) -> Row {
        let (mut from_sums, mut from_maxima) = (self.0[BIAS], [0.0; WIDTH]);
        for unit in 0..WIDTH {
            add_scaled(&mut from_sums, &self.0[FROM_SUMS + unit], pool.sums[unit]);
            add_scaled(&mut from_maxima, &self.0[FROM_MAXIMA + unit], pool.maxima[unit]);
        }
        add_scaled(&mut from_sums, &from_maxima, 1.0);
        rectified(from_sums)
    }
}

/// The rows of a state's moves, taken together.
pub struct Pool {
    pub sums: Row,
    pub maxima: Row,
}

impl Pool {
    pub const EMPTY: Self = Self { sums: [0.0; WIDTH], maxima: [0.0; WIDTH] };

    #[inline(always)]
    pub fn add(&mut self, row: &Row) {
        add_scaled(&mut self.sums, row, SUM_SCALE);
        for (most, &value) in self.maxima.iter_mut().zip(row) {
            *most = if value > *most { value } else { *most };
        }
    }
}
