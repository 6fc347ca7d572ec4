//! A slow referee and plain minimax, which share nothing with the code that they test.

use std::ops::RangeInclusive;

use rand::prelude::*;

use super::{RowPosition, RowRule};
use crate::board::{Color, FastMap, Point, Size};
use crate::game::{Outcome, Position};

type Spot = (isize, isize);

const WAYS: [Spot; 4] = [(1, 0), (0, 1), (1, 1), (1, -1)];

/// `usual`, or the number that STONEPROOF_CASES gives.
pub fn cases(usual: usize) -> usize {
    std::env::var("STONEPROOF_CASES").map_or(usual, |cases| cases.parse().unwrap())
}

/// An empty board with sides in a range, under any rule and with any length of row.
pub fn random_game(rng: &mut StdRng, sides: RangeInclusive<usize>) -> RowPosition {
    let size = Size::new(rng.random_range(sides.clone()), rng.random_range(sides)).unwrap();
    let rule = *[RowRule::Freestyle, RowRule::Standard, RowRule::Renju].choose(rng).unwrap();
    let longest = size.width().max(size.height()).clamp(3, 8);
    let connect = if rule == RowRule::Renju { 5 } else { rng.random_range(3..=longest) };
    RowPosition::with_rule(size, connect, rule)
}

/// Adds stones that win nothing, black with the given odds, until `empty` points are left or no
/// more will go. Either colour is then to move.
pub fn scatter(position: &mut RowPosition, rng: &mut StdRng, empty: usize, black_odds: f64) {
    let mut board = Naive::new(position);
    let mut points: Vec<_> = board.empty_points().collect();
    points.shuffle(rng);
    let mut left = points.len();
    let mut stones = Vec::new();
    for point in points {
        let first = if rng.random_bool(black_odds) { Color::Black } else { Color::White };
        let color = [first, first.opponent()].into_iter().find(|&color| !board.wins(color, point));
        if let Some(color) = color.filter(|_| left > empty) {
            board.set(spot(point), Some(color));
            stones.push((color, point));
            left -= 1;
        }
    }
    position.set_up(&stones).unwrap();
    position.set_to_move(*Color::BOTH.choose(rng).unwrap());
}

/// An unfinished game of any kind that is late enough for [`minimax`]. In most, nobody has a five
/// to make at once.
pub fn late_position(rng: &mut StdRng) -> RowPosition {
    loop {
        let mut position = random_game(rng, 2..=9);
        let (empty, black_odds) = (rng.random_range(4..=11), rng.random_range(0.3..0.8));
        let allows_fours = rng.random_bool(0.2);
        let mut board = Naive::new(&position);
        let mut points: Vec<_> = board.empty_points().collect();
        points.shuffle(rng);
        let mut stones = Vec::new();
        for &point in &points {
            let first = if rng.random_bool(black_odds) { Color::Black } else { Color::White };
            for color in [first, first.opponent()] {
                if stones.len() + empty >= points.len() || board.wins(color, point) {
                    continue;
                }
                board.set(spot(point), Some(color));
                if allows_fours || !board.empty_points().any(|gap| board.wins(color, gap)) {
                    stones.push((color, point));
                    break;
                }
                board.set(spot(point), None);
            }
        }
        position.set_up(&stones).unwrap();
        position.set_to_move(*Color::BOTH.choose(rng).unwrap());
        if position.outcome().is_none() && points.len() - stones.len() <= 11 {
            return position;
        }
    }
}

/// The outcome of perfect play, by trying everything.
pub fn minimax(position: &RowPosition) -> Outcome {
    let mut board = Naive::new(position);
    let open: Vec<_> = board.empty_points().collect();
    position
        .outcome()
        .unwrap_or_else(|| board.minimax(position.to_move(), &open, &mut Known::default()))
}

/// A board as a plain array.
pub struct Naive {
    size: Size,
    connect: usize,
    rule: RowRule,
    stones: Vec<Option<Color>>,
}

/// By what stands on the points that were empty at first, as a number in base three.
type Known = FastMap<u128, Outcome>;

fn spot(point: Point) -> Spot {
    (point.column() as isize, point.row() as isize)
}

fn along(from: Spot, way: Spot, steps: isize) -> Spot {
    (from.0 + way.0 * steps, from.1 + way.1 * steps)
}

impl Naive {
    pub fn new(position: &RowPosition) -> Self {
        let (size, connect, rule) = (position.size(), position.connect(), position.rule());
        Self { size, connect, rule, stones: size.points().map(|p| position.stone_at(p)).collect() }
    }

    /// Whether a stone on this empty point would win.
    pub fn wins(&self, color: Color, point: Point) -> bool {
        self.makes_five(color, spot(point))
    }

    pub fn is_forbidden(&mut self, color: Color, point: Point) -> bool {
        self.rule == RowRule::Renju && color == Color::Black && self.is_foul(spot(point))
    }

    pub fn empty_points(&self) -> impl Iterator<Item = Point> {
        self.size.points().filter(|&point| self.is_empty(spot(point)))
    }

    fn minimax(&mut self, color: Color, open: &[Point], known: &mut Known) -> Outcome {
        let stones = open.iter().map(|&point| self.stones[self.index(spot(point)).unwrap()]);
        let key = stones.fold(0, |key, stone| 3 * key + stone.map_or(2, Color::index) as u128);
        if let Some(&outcome) = known.get(&key) {
            return outcome;
        }
        let mut points = open.to_vec();
        points.retain(|&point| self.is_empty(spot(point)));
        if points.iter().any(|&point| self.wins(color, point)) {
            return Outcome::Win(color);
        }
        points.retain(|&point| !self.is_forbidden(color, point));
        let mut best =
            if points.is_empty() { Outcome::Draw } else { Outcome::Win(color.opponent()) };
        for point in points {
            self.set(spot(point), Some(color));
            let outcome = self.minimax(color.opponent(), open, known);
            self.set(spot(point), None);
            if outcome != Outcome::Win(color.opponent()) {
                best = outcome;
            }
            if best == Outcome::Win(color) {
                break;
            }
        }
        known.insert(key, best);
        best
    }

    fn index(&self, (column, row): Spot) -> Option<usize> {
        let (width, height) = (self.size.width() as isize, self.size.height() as isize);
        let is_inside = (0..width).contains(&column) && (0..height).contains(&row);
        is_inside.then_some((column * height + row) as usize)
    }

    fn holds(&self, at: Spot, stone: Option<Color>) -> bool {
        self.index(at).is_some_and(|index| self.stones[index] == stone)
    }

    fn is_empty(&self, at: Spot) -> bool {
        self.holds(at, None)
    }

    fn set(&mut self, at: Spot, stone: Option<Color>) {
        let index = self.index(at).unwrap();
        self.stones[index] = stone;
    }

    /// How many steps away the first point without such a stone is, backwards and forwards.
    fn ends(&self, color: Color, at: Spot, way: Spot) -> [isize; 2] {
        [-1, 1].map(|sign| {
            let mut steps = (1..).map(|steps| sign * steps);
            steps.find(|&steps| !self.holds(along(at, way, steps), Some(color))).unwrap()
        })
    }

    fn run(&self, color: Color, at: Spot, way: Spot) -> usize {
        let [back, forth] = self.ends(color, at, way);
        (forth - back - 1) as usize
    }

    fn makes_five(&self, color: Color, at: Spot) -> bool {
        let is_exact = self.rule == RowRule::Standard
            || (self.rule == RowRule::Renju && color == Color::Black);
        let mut runs = WAYS.into_iter().map(|way| self.run(color, at, way));
        runs.any(|run| run == self.connect || (run > self.connect && !is_exact))
    }

    fn is_foul(&mut self, at: Spot) -> bool {
        if self.makes_five(Color::Black, at) {
            return false;
        }
        self.set(at, Some(Color::Black));
        let is_foul = WAYS.into_iter().any(|way| self.run(Color::Black, at, way) > 5)
            || WAYS.into_iter().map(|way| self.fours(at, way)).sum::<usize>() > 1
            || WAYS.into_iter().filter(|&way| self.is_three(at, way)).count() > 1;
        self.set(at, None);
        is_foul
    }

    /// How many points would make exactly five with the black stone.
    fn five_points(&self, at: Spot, way: Spot) -> usize {
        let ends = self.ends(Color::Black, at, way).map(|steps| along(at, way, steps));
        let is_five = |&end: &Spot| self.is_empty(end) && self.run(Color::Black, end, way) == 5;
        ends.into_iter().filter(is_five).count()
    }

    fn is_straight_four(&self, at: Spot, way: Spot) -> bool {
        self.run(Color::Black, at, way) == 4 && self.five_points(at, way) == 2
    }

    fn fours(&self, at: Spot, way: Spot) -> usize {
        if self.is_straight_four(at, way) { 1 } else { self.five_points(at, way) }
    }

    fn is_three(&mut self, at: Spot, way: Spot) -> bool {
        self.ends(Color::Black, at, way).map(|steps| along(at, way, steps)).into_iter().any(|gap| {
            if !self.is_empty(gap) {
                return false;
            }
            self.set(gap, Some(Color::Black));
            let is_straight = self.is_straight_four(at, way);
            self.set(gap, None);
            is_straight && !self.makes_five(Color::Black, gap) && !self.is_foul(gap)
        })
    }
}
