//! The board that the player searches on: shapes, whose turn it is, and a running evaluation.

use super::features::offset;
use super::model::{Classes, Inputs, Model};
use super::score::Score;
use super::tactics::Pressure;
use super::weights::{Side, Weights};
use crate::board::{Bits, Color, Key, Point};
use crate::game::Position;
use crate::games::row::RowPosition;
use crate::games::row::shapes::{DIRECTIONS, Observer, ShapeBoard, Shapes};

/// Each colour's shapes that the last stone changed: what they were, and what they are.
pub struct Changes {
    lists: [[[Shapes; 2]; Self::ROOM]; 2],
    lengths: [usize; 2],
    is_recording: bool,
}

impl Changes {
    /// More than the points within reach of a stone.
    const ROOM: usize = 128;
}

impl Observer for Changes {
    #[inline(always)]
    fn changed(&mut self, _: usize, color: Color, old: Shapes, new: Shapes) {
        if self.is_recording {
            let length = &mut self.lengths[color.index()];
            self.lists[color.index()][*length % Self::ROOM] = [old, new];
            *length += usize::from(old != new);
        }
    }
}

pub struct Board<'a, const WORDS: usize> {
    pub shapes: ShapeBoard<WORDS, Changes>,
    pub mover: Color,
    model: &'a Model,
    classes: [&'a Classes; 2],
    /// Each colour's inputs to the evaluation, at the root and after each move.
    sums: Vec<[Inputs; 2]>,
    /// The two moves before the root, and those since. A pass or an unknown move is `None`.
    trail: Vec<Option<Point>>,
    rays: Vec<[Bits<WORDS>; 4]>,
}

impl<'a, const WORDS: usize> Board<'a, WORDS> {
    pub fn new(position: &RowPosition, model: &'a Model) -> Self {
        let lists = [[[Shapes::DEAD; 2]; Changes::ROOM]; 2];
        let changes = Changes { lists, lengths: [0; 2], is_recording: false };
        let area = position.size().area();
        let mut board = Self {
            shapes: ShapeBoard::with_observer(position, changes),
            mover: position.to_move(),
            model,
            classes: Color::BOTH.map(|color| model.classes(color)),
            sums: Vec::with_capacity(area + 1),
            trail: Vec::with_capacity(2 * area + 2),
            rays: rays(position),
        };
        board.trail.extend(last_two_moves(position));
        board.sums.push(Color::BOTH.map(|color| {
            let shapes = board.shapes.empty().into_iter().map(|at| board.shapes.shapes(color, at));
            board.changed(Inputs::ZERO, color, shapes.map(|shapes| [Shapes::DEAD, shapes]))
        }));
        board
    }

    #[inline(always)]
    pub fn waiter(&self) -> Color {
        self.mover.opponent()
    }

    /// The number of moves since the root.
    #[inline(always)]
    pub fn ply(&self) -> usize {
        self.trail.len() - 2
    }

    #[inline(always)]
    pub fn last_move(&self, side: Side) -> Option<Point> {
        self.trail[self.ply() + side as usize]
    }

    /// The other points that could share a row with a cell along one direction.
    #[inline(always)]
    pub fn ray(&self, cell: usize, direction: usize) -> Bits<WORDS> {
        self.rays[cell][direction]
    }

    /// The rays of all four directions.
    #[inline(always)]
    pub fn star(&self, cell: usize) -> Bits<WORDS> {
        let [a, b, c, d] = self.rays[cell];
        a | b | c | d
    }

    #[inline(always)]
    pub fn key(&self) -> Key {
        with_turn(self.shapes.key(), self.mover)
    }

    #[inline(always)]
    pub fn key_after(&self, cell: usize) -> Key {
        with_turn(self.shapes.key_after(self.mover, cell), self.waiter())
    }

    #[inline(always)]
    pub fn play(&mut self, cell: usize) {
        self.sketch(cell);
        let mut sums = *self.sums();
        for (side, color) in Color::BOTH.into_iter().enumerate() {
            let Changes { lists, lengths, .. } = &self.shapes.observer;
            let changes = lists[side][..lengths[side]].iter().copied();
            sums[side] = self.changed(sums[side], color, changes);
        }
        self.sums.push(sums);
    }

    #[inline(always)]
    pub fn undo(&mut self) {
        self.erase();
        self.sums.pop();
    }

    /// Plays a move that the evaluation does not see.
    #[inline(always)]
    pub fn sketch(&mut self, cell: usize) {
        place(&mut self.shapes, self.mover, cell);
        self.trail.push(Some(self.shapes.point(cell)));
        self.mover = self.waiter();
    }

    /// Takes back a sketched move or a pass.
    #[inline(always)]
    pub fn erase(&mut self) {
        if self.trail.pop().flatten().is_some() {
            lift(&mut self.shapes);
        }
        self.mover = self.waiter();
    }

    #[inline(always)]
    pub fn pass(&mut self) {
        self.trail.push(None);
        self.mover = self.waiter();
    }

    #[inline(always)]
    pub fn evaluate(&self) -> Score {
        self.model.evaluate(self.mover, self.sums())
    }

    /// How likely a move is to be the best, as log-odds against other moves of the position.
    #[inline(always)]
    pub fn rate(&self, pressure: Pressure, cell: usize) -> i32 {
        let class = |color| self.class(color, self.shapes.shapes(color, cell));
        let [a, b, c] = self.placement_weights(pressure, cell);
        let (model, rating) = (self.model, |weight| self.model.rating(self.mover, weight));
        model.class_rating(pressure, Side::Mover, class(self.mover))
            + model.class_rating(pressure, Side::Waiter, class(self.waiter()))
            + (rating(a) + rating(b) + rating(c))
    }

    /// The policy's weights for a move, other than those of its classes.
    #[inline(always)]
    pub fn placement_weights(&self, pressure: Pressure, cell: usize) -> [usize; 3] {
        let point = self.shapes.point(cell);
        let near = |side| Weights::of_offset(pressure, side, offset(point, self.last_move(side)));
        let threat = |color| self.shapes.threat(color, cell);
        let threats = Weights::of_threats(pressure, threat(self.mover), threat(self.waiter()));
        [near(Side::Mover), near(Side::Waiter), threats]
    }

    #[inline(always)]
    fn sums(&self) -> &[Inputs; 2] {
        self.sums.last().expect("the root's sums")
    }

    #[inline(always)]
    fn class(&self, color: Color, shapes: Shapes) -> u16 {
        self.classes[color.index()][usize::from(shapes.code())]
    }

    #[inline(always)]
    fn changed(
        &self,
        mut sum: Inputs,
        color: Color,
        changes: impl Iterator<Item = [Shapes; 2]>,
    ) -> Inputs {
        for [old, new] in changes {
            let inputs = |shapes| self.model.inputs(self.class(color, shapes));
            sum.replace(inputs(old), inputs(new));
        }
        sum
    }
}

/// The update is long, so all callers share one copy of it.
#[cfg_attr(
    not(debug_assertions),
    multiversion::multiversion(targets("x86_64+avx2+bmi1+bmi2+popcnt"))
)]
fn place<const WORDS: usize>(shapes: &mut ShapeBoard<WORDS, Changes>, color: Color, cell: usize) {
    (shapes.observer.is_recording, shapes.observer.lengths) = (true, [0; 2]);
    shapes.place(color, cell);
}

#[cfg_attr(
    not(debug_assertions),
    multiversion::multiversion(targets("x86_64+avx2+bmi1+bmi2+popcnt"))
)]
fn lift<const WORDS: usize>(shapes: &mut ShapeBoard<WORDS, Changes>) {
    shapes.observer.is_recording = false;
    shapes.undo();
}

#[inline(always)]
fn with_turn(stones: Key, mover: Color) -> Key {
    Key { low: stones.low ^ mover.index() as u64, ..stones }
}

fn rays<const WORDS: usize>(position: &RowPosition) -> Vec<[Bits<WORDS>; 4]> {
    let (size, reach) = (position.size(), position.connect() as isize - 1);
    let mut rays = vec![[Bits::EMPTY; 4]; Bits::<WORDS>::CAPACITY];
    for point in size.points() {
        for (ray, (columns, rows)) in rays[size.bit(point)].iter_mut().zip(DIRECTIONS) {
            for steps in (-reach..reach + 1).filter(|&steps| steps != 0) {
                if let Some(other) = size.offset(point, steps * columns, steps * rows) {
                    ray.0[size.bit(other) / 64] |= 1 << (size.bit(other) % 64);
                }
            }
        }
    }
    rays
}

/// The older move comes first.
fn last_two_moves(position: &RowPosition) -> [Option<Point>; 2] {
    let mut earlier = position.clone();
    let mut take_back = || {
        let later = earlier.clone();
        earlier.undo();
        position.size().points().find(|&point| earlier.stone_at(point) != later.stone_at(point))
    };
    let last = take_back();
    [take_back(), last]
}
