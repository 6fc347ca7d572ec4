//! The weights, summed for each class and rounded, so that a search only looks them up.

use std::array;
use std::sync::OnceLock;

use super::features::{classes, features, is_background};
use super::score::{self, Score};
use super::tactics::Pressure;
use super::weights::{Side, UNITS, Weights};
use crate::games::row::shapes::{Foul, Shape, Shapes};

/// One in a unit's input, and in its weight in the output.
const UNIT_SCALE: f32 = 512.0;
const OUTPUT_SCALE: f32 = 1024.0;

/// One in the log-odds of a move.
pub const RATING_SCALE: f32 = 256.0;

/// What a colour's points add to each unit, as each [`Side`]. A sum of these wraps on overflow,
/// which spoils only the estimate of a board that is crowded with threats.
#[derive(Clone, Copy)]
#[repr(align(64))]
pub struct Inputs(pub [[i16; UNITS]; 2]);

impl Inputs {
    pub const ZERO: Self = Self([[0; UNITS]; 2]);

    #[inline(always)]
    pub fn replace(&mut self, old: &Self, new: &Self) {
        let (old, new) = (old.0.as_flattened(), new.0.as_flattened());
        for (index, sum) in self.0.as_flattened_mut().iter_mut().enumerate() {
            *sum = sum.wrapping_add(new[index]).wrapping_sub(old[index]);
        }
    }
}

/// The class of each [`Shapes::code`].
pub type Classes = [u16; 1 << 16];

pub struct Model {
    /// For any colour, and for Renju's Black, to whom a foul is a dead point.
    classes: [Box<Classes>; 2],
    inputs: Vec<Inputs>,
    biases: [i16; UNITS],
    outputs: [i16; UNITS],
    /// By class, pressure and side.
    class_ratings: Vec<[[i16; 2]; Pressure::ALL.len()]>,
    /// Every weight as a rating.
    ratings: Vec<i16>,
}

impl Model {
    /// The built-in model, which is made when it is first asked for.
    pub fn get(connect: usize) -> &'static Self {
        static MODELS: [OnceLock<Model>; 9] = [const { OnceLock::new() }; 9];
        MODELS[connect].get_or_init(|| Self::new(&Weights::built_in(), connect))
    }

    pub fn new(weights: &Weights, connect: usize) -> Self {
        let scaled = |start, scale| weights.row(start).map(|weight| round(weight * scale));
        let inputs = |shapes| match is_background(shapes, connect) {
            true => Inputs::ZERO,
            false => Inputs(Side::BOTH.map(|side| class_inputs(weights, side, shapes))),
        };
        let class_ratings = |shapes| {
            let rating = |pressure, side| {
                let places = features(shapes).map(|at| Weights::of_feature(pressure, side, at));
                round(RATING_SCALE * places.iter().map(|&at| weights.0[at]).sum::<f32>())
            };
            Pressure::ALL.map(|pressure| Side::BOTH.map(|side| rating(pressure, side)))
        };
        Self {
            classes: [false, true].map(class_table),
            inputs: classes().map(inputs).collect(),
            biases: scaled(Weights::BIASES, UNIT_SCALE),
            outputs: scaled(Weights::OUTPUTS, OUTPUT_SCALE),
            class_ratings: classes().map(class_ratings).collect(),
            ratings: weights.0.iter().map(|weight| round(weight * RATING_SCALE)).collect(),
        }
    }

    pub fn classes(&self, is_restricted: bool) -> &Classes {
        &self.classes[usize::from(is_restricted)]
    }

    #[inline(always)]
    pub fn inputs(&self, class: u16) -> &Inputs {
        &self.inputs[usize::from(class)]
    }

    /// The score for the side to move, from the sum of each side's inputs.
    #[inline(always)]
    pub fn evaluate(&self, mover: &Inputs, waiter: &Inputs) -> Score {
        let mut sum = 0i32;
        for unit in 0..UNITS {
            let input = mover.0[0][unit].wrapping_add(waiter.0[1][unit]);
            let active = input.wrapping_add(self.biases[unit]).max(0);
            sum = sum.wrapping_add(i32::from(active) * i32::from(self.outputs[unit]));
        }
        let per_point = (UNIT_SCALE * OUTPUT_SCALE / score::SCALE) as i32;
        (sum / per_point).clamp(-score::BEST_ESTIMATE, score::BEST_ESTIMATE)
    }

    #[inline(always)]
    pub fn class_rating(&self, pressure: Pressure, side: Side, class: u16) -> i32 {
        self.class_ratings[usize::from(class)][pressure as usize][side as usize].into()
    }

    #[inline(always)]
    pub fn rating(&self, weight: usize) -> i32 {
        self.ratings[weight].into()
    }
}

fn round(number: f32) -> i16 {
    (number + 0.5f32.copysign(number)) as i16
}

fn class_inputs(weights: &Weights, side: Side, shapes: [Shape; 4]) -> [i16; UNITS] {
    let rows = features(shapes).map(|feature| weights.row(Weights::input(side, feature)));
    array::from_fn(|unit| round(UNIT_SCALE * rows.iter().map(|row| row[unit]).sum::<f32>()))
}

fn class_table(is_restricted: bool) -> Box<Classes> {
    let mut table = Box::new([0; 1 << 16]);
    for (class, [a, b, c, d]) in classes().enumerate() {
        if is_restricted && Shapes::new([a, b, c, d]).foul() != Foul::None {
            continue;
        }
        for [b, c, d] in [[b, c, d], [b, d, c], [c, b, d], [c, d, b], [d, b, c], [d, c, b]] {
            for order in [[a, b, c, d], [b, a, c, d], [b, c, a, d], [b, c, d, a]] {
                table[usize::from(Shapes::new(order).code())] = class as u16;
            }
        }
    }
    table
}
