//! The order in which a node tries its moves: by the policy, and by what has worked elsewhere.

use super::board::Board;
use super::model::RATING_SCALE;
use super::tactics::Pressure;
use crate::board::{Bits, mix};
use crate::games::row::shapes::Threat;

/// One thread's lists of moves, and its memory of good ones.
pub struct Ordering {
    /// The moves of every open node, as a rating above ten bits of cell.
    moves: Vec<i32>,
    /// How well a cell has done, by colour and by the kind of move.
    history: Vec<[[i16; 3]; 2]>,
    /// The last best move at each ply.
    killers: Vec<Option<usize>>,
}

/// One node's part of the list. The moves before `next` have been handed out.
pub struct Picker {
    start: usize,
    next: usize,
    top_rating: i32,
}

const CELL_BITS: u32 = 10;
const HISTORY_LIMIT: i32 = 1 << 12;

impl Ordering {
    /// The seed breaks ties, which also sends threads different ways.
    pub fn new(cells: usize, seed: u64) -> Self {
        let noise = |cell| (mix(seed ^ mix(cell as u64)) % 64) as i16;
        Self {
            moves: Vec::with_capacity(64 * cells),
            history: (0..cells).map(|cell| [[noise(cell); 3]; 2]).collect(),
            killers: vec![None; 2 * cells],
        }
    }

    /// Starts a node's list, with nothing in it.
    #[inline(always)]
    pub fn open(&self) -> Picker {
        Picker { start: self.moves.len(), next: self.moves.len(), top_rating: i32::MIN }
    }

    #[inline(always)]
    pub fn close(&mut self, picker: Picker) {
        self.moves.truncate(picker.start);
    }

    #[inline(always)]
    pub fn add<const WORDS: usize>(
        &mut self,
        picker: &mut Picker,
        board: &Board<WORDS>,
        pressure: Pressure,
        cells: Bits<WORDS>,
    ) {
        let killer = self.killers[board.ply()];
        let (hw, kb) = (board.p(12) as i32, board.p(13) as i32);
        for cell in cells {
            let history = i32::from(*self.history_of(board, pressure, cell));
            let mut rating = board.rate(pressure, cell) + history * hw / HISTORY_LIMIT;
            rating += if killer == Some(cell) { kb } else { 0 };
            picker.top_rating = picker.top_rating.max(rating);
            self.moves.push(rating << CELL_BITS | cell as i32);
        }
    }

    /// The best move left, and how far it falls short of the best of all, in log-odds.
    #[inline(always)]
    pub fn pick(&mut self, picker: &mut Picker) -> Option<(usize, f32)> {
        let left = &mut self.moves[picker.next..];
        let best = left.iter().copied().max()?;
        left.swap(0, left.iter().position(|&entry| entry == best)?);
        picker.next += 1;
        Some((cell_of(best), (picker.top_rating - (best >> CELL_BITS)) as f32 / RATING_SCALE))
    }

    /// Promotes a node's best move, and demotes the others that it tried.
    #[inline(always)]
    pub fn reward<const WORDS: usize>(
        &mut self,
        picker: &Picker,
        board: &Board<WORDS>,
        pressure: Pressure,
        best: usize,
        depth: f32,
    ) {
        let bonus = ((board.p(14) * depth) as i32 + 32).min(HISTORY_LIMIT / 3);
        let mut nudge = |ordering: &mut Self, cell, by: i32| {
            let history = ordering.history_of(board, pressure, cell);
            *history += (by - i32::from(*history) * by.abs() / HISTORY_LIMIT) as i16;
        };
        nudge(self, best, bonus);
        for index in picker.start..picker.next {
            let cell = cell_of(self.moves[index]);
            if cell != best {
                nudge(self, cell, -bonus / 2);
            }
        }
        if pressure != Pressure::Three {
            self.killers[board.ply()] = Some(best);
        }
    }

    #[inline(always)]
    fn history_of<const WORDS: usize>(
        &mut self,
        board: &Board<WORDS>,
        pressure: Pressure,
        cell: usize,
    ) -> &mut i16 {
        let is_forcing = board.shapes.threat(board.mover, cell) >= Threat::OpenThree;
        let kind = if pressure == Pressure::Three { 2 } else { usize::from(is_forcing) };
        &mut self.history[cell][board.mover.index()][kind]
    }
}

#[inline(always)]
fn cell_of(entry: i32) -> usize {
    entry as usize & ((1 << CELL_BITS) - 1)
}
