//! The weights, summed for each class and rounded, so that a search only looks them up.

use std::array;
use std::sync::OnceLock;

use super::features::{classes, features, is_background};
use super::score::{self, Score};
use super::tactics::Pressure;
use super::weights::{Side, UNITS, Weights};
use crate::board::Color;
use crate::games::row::RowRule;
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
    /// For each colour. Renju's Black has classes of its own, and to it a foul is a dead point.
    classes: [Box<Classes>; 2],
    inputs: Vec<Inputs>,
    /// By class, pressure and side.
    class_ratings: Vec<[[i16; 2]; Pressure::ALL.len()]>,
    /// For each colour to move.
    turns: [Turn; 2],
}

struct Turn {
    biases: [i16; UNITS],
    outputs: [i16; UNITS],
    /// Every weight as a rating.
    ratings: Vec<i16>,
}

impl Model {
    /// The built-in model for the rules, which is made when it is first asked for.
    pub fn get(rule: RowRule, connect: usize) -> &'static Self {
        static MODELS: [OnceLock<Model>; 9] = [const { OnceLock::new() }; 9];
        static RENJU: OnceLock<Model> = OnceLock::new();
        let model = if rule == RowRule::Renju { &RENJU } else { &MODELS[connect] };
        model.get_or_init(|| Self::new(&Weights::built_in(rule), connect))
    }

    /// One set of weights serves both colours. Renju has one for Black's turn, and one for White's.
    pub fn new(weights: &[Weights], connect: usize) -> Self {
        let of_turn = |mover: Color| &weights[mover.index() % weights.len()];
        let (mut inputs, mut class_ratings) = (Vec::new(), Vec::new());
        for &color in &Color::BOTH[..weights.len()] {
            let sides = [(Side::Mover, of_turn(color)), (Side::Waiter, of_turn(color.opponent()))];
            inputs.extend(classes().map(|shapes| match is_background(shapes, connect) {
                true => Inputs::ZERO,
                false => Inputs(sides.map(|(side, weights)| class_inputs(weights, side, shapes))),
            }));
            let rating = |shapes, pressure, (side, weights): (Side, &Weights)| {
                let places = features(shapes).map(|at| Weights::of_feature(pressure, side, at));
                round(RATING_SCALE * places.iter().map(|&at| weights.0[at]).sum::<f32>())
            };
            let ratings =
                |shapes| Pressure::ALL.map(|it| sides.map(|side| rating(shapes, it, side)));
            class_ratings.extend(classes().map(ratings));
        }
        let is_renju = weights.len() == 2;
        let first_white = if is_renju { inputs.len() / 2 } else { 0 };
        let classes = [class_table(0, is_renju), class_table(first_white, false)];
        Self { classes, inputs, class_ratings, turns: Color::BOTH.map(of_turn).map(Turn::new) }
    }

    pub fn classes(&self, color: Color) -> &Classes {
        &self.classes[color.index()]
    }

    #[inline(always)]
    pub fn inputs(&self, class: u16) -> &Inputs {
        &self.inputs[usize::from(class)]
    }

    /// The score for the side to move, from the sum of each colour's inputs.
    #[inline(always)]
    pub fn evaluate(&self, mover: Color, sums: &[Inputs; 2]) -> Score {
        let (Turn { biases, outputs, .. }, mut sum) = (&self.turns[mover.index()], 0i32);
        let [mover, waiter] = [mover, mover.opponent()].map(|color| &sums[color.index()]);
        for unit in 0..UNITS {
            let input = mover.0[0][unit].wrapping_add(waiter.0[1][unit]);
            let active = input.wrapping_add(biases[unit]).max(0);
            sum = sum.wrapping_add(i32::from(active) * i32::from(outputs[unit]));
        }
        let per_point = (UNIT_SCALE * OUTPUT_SCALE / score::SCALE) as i32;
        (sum / per_point).clamp(-score::BEST_ESTIMATE, score::BEST_ESTIMATE)
    }

    #[inline(always)]
    pub fn class_rating(&self, pressure: Pressure, side: Side, class: u16) -> i32 {
        self.class_ratings[usize::from(class)][pressure as usize][side as usize].into()
    }

    #[inline(always)]
    pub fn rating(&self, mover: Color, weight: usize) -> i32 {
        self.turns[mover.index()].ratings[weight].into()
    }
}

impl Turn {
    fn new(weights: &Weights) -> Self {
        let scaled = |start, scale| weights.row(start).map(|weight| round(weight * scale));
        Self {
            biases: scaled(Weights::BIASES, UNIT_SCALE),
            outputs: scaled(Weights::OUTPUTS, OUTPUT_SCALE),
            ratings: weights.0.iter().map(|weight| round(weight * RATING_SCALE)).collect(),
        }
    }
}

fn round(number: f32) -> i16 {
    (number + 0.5f32.copysign(number)) as i16
}

fn class_inputs(weights: &Weights, side: Side, shapes: [Shape; 4]) -> [i16; UNITS] {
    let rows = features(shapes).map(|feature| weights.row(Weights::input(side, feature)));
    array::from_fn(|unit| round(UNIT_SCALE * rows.iter().map(|row| row[unit]).sum::<f32>()))
}

/// Numbers the classes from `first`, which is the dead one.
fn class_table(first: usize, is_restricted: bool) -> Box<Classes> {
    let mut table = Box::new([first as u16; 1 << 16]);
    for (class, [a, b, c, d]) in (first..).zip(classes()) {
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
