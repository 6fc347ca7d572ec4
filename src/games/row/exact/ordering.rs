//! Which move to try first. Nothing here can change a verdict.

use arrayvec::ArrayVec;

use super::pairing::Shortfall;
use super::state::{Side, State};
use crate::board::Bits;

const MAX_POINTS: usize = 256;

/// A number for each class of line: those that lack 2, 3, 4 or more stones.
type ByClass<T> = [T; 4];

/// A point's score for each line through it: by mover, and then by whose line it is.
const LINE_SCORES: [[ByClass<i32>; 2]; 2] =
    [[[64, 32, 16, 8], [32, 16, 8, 4]], [[96, 64, 40, 24], [48, 40, 24, 12]]];

/// The weight of a line's pressure: by mover, and then by whose line it is.
const PRESSURE_WEIGHTS: [[f32; 2]; 2] = [[64.0, 32.0], [128.0, 64.0]];
const RELAXED_PRESSURE_WEIGHT: f32 = 512.0;

/// How much a line loads each of its points.
const LOADS: ByClass<f32> = [1.0, 0.5, 0.25, 0.125];

/// Moves that have had a pairing tried go before the rest, less this for each unit of shortfall.
const PAIRING_TRIED: i32 = 1 << 14;
const SHORTFALL_COST: i32 = 8;

/// Moves waiting their turn. Each is a score above eight bits of point.
pub struct MoveList(ArrayVec<i32, MAX_POINTS>);

impl MoveList {
    /// The points, scored by the lines through them.
    #[inline(always)]
    pub fn new<const P: usize, const L: usize>(
        state: &State<P, L>,
        mover: Side,
        points: Bits<P>,
    ) -> Self {
        let mut moves: ArrayVec<_, MAX_POINTS> = points.into_iter().map(|p| p as i32).collect();
        for owner in state.sides_with_lines() {
            let classes = state.sizes.classes(state.live(owner));
            let scores = LINE_SCORES[mover as usize][owner as usize];
            for mv in &mut moves {
                let through = state.lines.through(point_of(*mv));
                for (class, score) in classes.into_iter().zip(scores) {
                    *mv += (score * (through & class).len() as i32) << 8;
                }
            }
        }
        Self(moves)
    }

    /// A dearer second opinion. A line presses harder the more its points are shared with other
    /// lines, since one with points to itself is easily paired.
    #[inline(always)]
    pub fn add_pressure<const P: usize, const L: usize>(
        &mut self,
        state: &State<P, L>,
        mover: Side,
    ) {
        for owner in state.sides_with_lines() {
            let classes = state.sizes.classes(state.live(owner)).into_iter().zip(LOADS);
            let lines = classes.flat_map(|(class, load)| class.into_iter().map(move |l| (l, load)));
            let mut loads = [0.0; MAX_POINTS];
            for (line, load) in lines.clone() {
                state.gaps(line).into_iter().for_each(|point| loads[point] += load);
            }
            let mut pressures = [0.0; MAX_POINTS];
            for (line, load) in lines {
                let gaps = state.gaps(line).into_iter();
                let crowding =
                    |point: usize| (loads[point] - load + 0.5) / (loads[point] - load + 1.0);
                let pressure: f32 = gaps.clone().map(crowding).product();
                gaps.for_each(|point| pressures[point] += pressure);
            }
            let real_weight = PRESSURE_WEIGHTS[mover as usize][owner as usize];
            let weight = if state.is_relaxed() { RELAXED_PRESSURE_WEIGHT } else { real_weight };
            for mv in &mut self.0 {
                *mv += ((weight * pressures[point_of(*mv)]) as i32) << 8;
            }
        }
    }

    /// The point of the given rank. All better ranks must have been asked for since the last
    /// change of a score.
    #[inline(always)]
    pub fn ranked(&mut self, rank: usize) -> Option<usize> {
        let rest = self.0.get_mut(rank..)?;
        let best = *rest.iter().max()?;
        rest.swap(0, rest.iter().position(|&mv| mv == best)?);
        Some(point_of(best))
    }

    #[inline(always)]
    pub fn add_shortfall(&mut self, rank: usize, Shortfall(shortfall): Shortfall) {
        self.0[rank] += (PAIRING_TRIED - SHORTFALL_COST * shortfall) << 8;
    }
}

#[inline(always)]
fn point_of(mv: i32) -> usize {
    usize::from(mv as u8)
}
