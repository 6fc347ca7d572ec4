//! The best few moves, each with a win rate and a line: a multi-PV search.

use std::sync::Mutex;

use super::board::Board;
use super::estimate::{MAX_DEPTH, aspire, root_moves};
use super::model::{Model, RATING_SCALE};
use super::ordering::Ordering;
use super::score::{Finding, Score, win_at, win_rate};
use super::search::Searcher;
use super::tactics::Urgency;
use crate::board::{Bits, Move};
use crate::game::Position;
use crate::games::row::RowPosition;
use crate::games::row::shapes::ShapeBoard;
use crate::search::mcts::{Estimate, MoveEstimate};
use crate::search::{Budget, Stopped, Table};

const LONGEST_LINE: usize = 16;

/// A search of one unfinished position, which each call takes further.
pub struct Ranking<'a> {
    position: &'a RowPosition,
    count: usize,
    seed: u64,
    table: Table<0>,
    standings: Mutex<Standings>,
}

#[derive(Clone, Default)]
struct Standings {
    /// How many searches have ended: one for each place at each depth.
    steps: usize,
    places: Vec<Place>,
}

#[derive(Clone)]
struct Place {
    cell: usize,
    score: Score,
    estimate: MoveEstimate,
}

type Report<'a> = &'a (dyn Fn(&Estimate) + Sync);

impl<'a> Ranking<'a> {
    pub fn new(position: &'a RowPosition, count: usize, bytes: usize, seed: u64) -> Self {
        Self { position, count, seed, table: Table::new(bytes), standings: Mutex::default() }
    }

    /// Searches until the budget is spent, and reports each change.
    pub fn deepen(&self, budget: &Budget, report: Report) -> Estimate {
        // Being stopped is the usual end.
        let _ = budget.race(|thread, budget| match ShapeBoard::<4>::fits(self.position.size()) {
            true => self.deepen_on::<4>(thread, budget, report),
            false => self.deepen_on::<11>(thread, budget, report),
        });
        self.standings.lock().expect("no search panics").estimate()
    }

    fn deepen_on<const WORDS: usize>(
        &self,
        thread: usize,
        budget: &Budget,
        report: Report,
    ) -> Result<(), Stopped> {
        let board = Board::<WORDS>::new(
            self.position,
            Model::get(self.position.rule(), self.position.connect()),
        );
        let moves = root_moves(&board, &self.position.legal_points(self.position.to_move()));
        let count = self.count.min(moves.len());
        let ordering = Ordering::new(Bits::<WORDS>::CAPACITY, self.seed ^ thread as u64);
        let (table, meter) = (&self.table, budget.meter());
        let mut searcher =
            Searcher { board, table, meter, ordering, root_moves: moves, best: None };
        loop {
            let mut standings = self.standings.lock().expect("no search panics").clone();
            if standings.steps >= count * usize::from(MAX_DEPTH) {
                return Ok(());
            }
            let (depth, rank) = (1 + standings.steps / count, standings.steps % count);
            let (ahead, rest) = standings.places.split_at(rank);
            searcher.root_moves = moves - ahead.iter().map(|place| place.cell).collect();
            searcher.best = rest.first().map(|place| (place.cell, place.score));
            let before = searcher.meter.nodes();
            if let Urgency::Five(cell) = searcher.board.urgency() {
                searcher.best = Some((cell, win_at(1)));
            } else {
                aspire(&mut searcher, depth as f32)?;
            }
            let Some((cell, score)) = searcher.best else { return Ok(()) };
            let line = searcher.line(cell);
            let (visits, prior) =
                (1 + searcher.meter.nodes() - before, searcher.prior(cell, moves));
            let estimate = MoveEstimate { mv: line[0], visits, win_rate: 0.0, prior, line };
            standings.put(rank, Place { cell, score, estimate }, count);

            let mut shared = self.standings.lock().expect("no search panics");
            if standings.steps > shared.steps {
                report(&standings.estimate());
                *shared = standings;
            }
        }
    }
}

impl Standings {
    fn put(&mut self, rank: usize, mut place: Place, count: usize) {
        if let Some(old) = self.places.iter().position(|old| old.cell == place.cell) {
            place.estimate.visits += self.places.remove(old).estimate.visits;
        }
        self.places.insert(rank, place);
        self.places.truncate(count);
        self.steps += 1;
    }

    /// A later place may have a score from a lesser depth, so none gets more than the one before.
    fn estimate(&self) -> Estimate {
        let rated = self.places.iter().scan(Score::MAX, |ceiling, place| {
            *ceiling = place.score.min(*ceiling);
            Some(MoveEstimate { win_rate: win_rate(*ceiling), ..place.estimate.clone() })
        });
        Estimate { moves: rated.collect() }
    }
}

impl<const WORDS: usize> Searcher<'_, WORDS> {
    /// The move, and then the forced moves and the table's best.
    fn line(&mut self, first: usize) -> Vec<Move> {
        let (board, mut line, mut next) = (&mut self.board, Vec::new(), Some(first));
        while let Some(cell) = next.filter(|_| line.len() < LONGEST_LINE) {
            let is_five = matches!(board.urgency(), Urgency::Five(_));
            line.push(board.shapes.point(cell).into());
            board.sketch(cell);
            next = match board.urgency() {
                _ if is_five => None,
                Urgency::Five(cell) | Urgency::Block(cell) => Some(cell),
                Urgency::Lost => None,
                Urgency::None => (self.table.get(board.key()))
                    .and_then(|entry| Finding::unpack(entry, 0).best)
                    .filter(|&cell| board.shapes.empty().contains(cell) && board.is_allowed(cell)),
            };
        }
        line.iter().for_each(|_| board.erase());
        line
    }

    /// The policy's chance of a move, among `moves`.
    fn prior(&self, cell: usize, moves: Bits<WORDS>) -> f32 {
        let pressure = self.board.choices().0;
        let rating = |cell| self.board.rate(pressure, cell) as f32 / RATING_SCALE;
        1.0 / moves.into_iter().map(|other| (rating(other) - rating(cell)).exp()).sum::<f32>()
    }
}
