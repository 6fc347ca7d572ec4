//! Searching ever deeper, on every thread, until the budget is spent.

use std::sync::Mutex;

use super::bets::NodeType;
use super::board::Board;
use super::model::Model;
use super::ordering::Ordering;
use super::score::{INFINITE, Score, is_win, win_at};
use super::search::{Searcher, Window, search};
use super::tactics::Urgency;
use crate::board::{Bits, Point};
use crate::game::Position;
use crate::games::row::RowPosition;
use crate::games::row::shapes::{ShapeBoard, Threat};
use crate::search::{Budget, Stopped, Table};

/// The move that a search likes best. It proves nothing.
#[derive(Clone, Copy, Debug)]
pub struct Estimate {
    pub point: Point,
    pub score: Score,
    /// Zero if there was no time, or no need, to search.
    pub depth: u8,
}

pub const MAX_DEPTH: u8 = 60;

/// How many more depths look for a quicker win, or a slower loss, once one is seen.
const DEPTHS_AFTER_DECISION: u8 = 4;

/// The half-width of the first window around the score of the depth before.
const ASPIRATION: Score = 30;

/// Searches of one position, which share a table.
pub struct Estimator<'a> {
    position: &'a RowPosition,
    model: &'a Model,
    table: Table<0>,
    seed: u64,
}

impl<'a> Estimator<'a> {
    pub fn new(position: &'a RowPosition, model: &'a Model, bytes: usize, seed: u64) -> Self {
        Self { position, model, table: Table::new(bytes), seed }
    }

    /// The point that makes a five, or else the only one that stops a five.
    pub fn only_move(&self) -> Option<Point> {
        let board = Board::<11>::new(self.position, self.model);
        match board.urgency() {
            Urgency::Five(cell) | Urgency::Block(cell) => Some(board.shapes.point(cell)),
            Urgency::Lost | Urgency::None => None,
        }
    }

    /// The best of some legal points, of which there is at least one.
    pub fn best_of(&self, points: &[Point], budget: &Budget) -> Estimate {
        if ShapeBoard::<4>::fits(self.position.size()) {
            self.best_on::<4>(points, budget)
        } else {
            self.best_on::<11>(points, budget)
        }
    }

    fn best_on<const WORDS: usize>(&self, points: &[Point], budget: &Budget) -> Estimate {
        let board = Board::<WORDS>::new(self.position, self.model);
        let root_moves = root_moves(&board, points);
        let pressure = board.choices().0;
        let likeliest = root_moves.into_iter().max_by_key(|&cell| board.rate(pressure, cell));
        let point = board.shapes.point(likeliest.expect("a point to choose"));
        let score = match board.urgency() {
            Urgency::Five(_) => win_at(1),
            Urgency::Lost => -win_at(2),
            Urgency::Block(_) | Urgency::None => board.evaluate(),
        };
        let best = Mutex::new(Estimate { point, score, depth: 0 });
        if root_moves.len() > 1 && board.urgency() == Urgency::None && !budget.is_spent() {
            // Being stopped is the usual end, and leaves the best move so far.
            let _ = budget.race(|thread, budget| self.deepen(root_moves, thread, budget, &best));
        }
        best.into_inner().expect("no search panics")
    }

    fn deepen<const WORDS: usize>(
        &self,
        root_moves: Bits<WORDS>,
        thread: usize,
        budget: &Budget,
        best: &Mutex<Estimate>,
    ) -> Result<(), Stopped> {
        let mut searcher = Searcher {
            board: Board::new(self.position, self.model),
            table: &self.table,
            meter: budget.meter(),
            ordering: Ordering::new(Bits::<WORDS>::CAPACITY, self.seed ^ thread as u64),
            root_moves,
            best: None,
        };
        let mut decided_depths = 0;
        for depth in 1..=MAX_DEPTH {
            let before = searcher.best;
            let finished = aspire(&mut searcher, depth.into());
            let mut best = best.lock().expect("no search panics");
            if let Some((cell, score)) = searcher.best
                && depth >= best.depth
                && (finished.is_ok() || searcher.best != before)
            {
                *best = Estimate { point: searcher.board.shapes.point(cell), score, depth };
            }
            decided_depths = if is_win(finished?.abs()) { decided_depths + 1 } else { 0 };
            if decided_depths > DEPTHS_AFTER_DECISION {
                break;
            }
        }
        Ok(())
    }
}

/// Searches in a narrow window, and widens it until the score lies inside.
pub fn aspire<const WORDS: usize>(
    searcher: &mut Searcher<WORDS>,
    depth: f32,
) -> Result<Score, Stopped> {
    let (guess, mut margin) = searcher.best.map_or((0, INFINITE), |best| (best.1, ASPIRATION));
    let (mut alpha, mut beta) = (guess - margin, guess + margin);
    loop {
        let score = search(searcher, Window { alpha, beta, node: NodeType::Principal }, depth)?;
        margin *= 2;
        if score <= alpha {
            alpha = score - margin;
        } else if score >= beta {
            beta = score + margin;
        } else {
            return Ok(score);
        }
    }
}

/// The points that are worth a search, or all of them if none is.
pub fn root_moves<const WORDS: usize>(board: &Board<WORDS>, points: &[Point]) -> Bits<WORDS> {
    let size = board.shapes.size();
    let offered: Bits<WORDS> = points.iter().map(|&point| size.bit(point)).collect();
    let off_centre = |point: &&Point| {
        let columns = (2 * point.column() + 1).abs_diff(size.width());
        columns.pow(2) + (2 * point.row() + 1).abs_diff(size.height()).pow(2)
    };
    let worthwhile = match board.urgency() {
        Urgency::Five(cell) | Urgency::Block(cell) => Bits::single(cell),
        Urgency::Lost => board.opposing(Threat::Five),
        // The evaluation cannot tell the open points of an empty board apart.
        Urgency::None if board.shapes.empty().len() == size.area() => {
            points.iter().min_by_key(off_centre).map(|&point| size.bit(point)).into_iter().collect()
        }
        Urgency::None if board.quick_win() == Some(3) => board.own(Threat::OpenFour),
        Urgency::None => board.choices().1,
    };
    if worthwhile.intersects(offered) { worthwhile & offered } else { offered }
}
