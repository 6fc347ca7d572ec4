//! The order in which a node tries its moves: by the policy, and by what has worked elsewhere.

use super::board::Board;
use super::model::RATING_SCALE;
use super::tactics::Pressure;
use crate::board::{Bits, mix};
use crate::games::row::shapes::Threat;

/// One thread's lists of moves, and its memory of good ones.
pub struct Ordering {
    /// The moves of every node on the path, each as `rating << CELL_BITS | cell`.
    moves: Vec<i32>,
    /// How well a cell has done, by colour and by the kind of move.
    history: Vec<[[i16; 3]; 2]>,
    /// The last best move at each ply.
    killers: Vec<Option<usize>>,
}

/// One node's moves. The *hint*, the table's best move, is handed out before any other is rated,
/// since it often causes a cut-off.
pub struct Picker<const WORDS: usize> {
    pressure: Pressure,
    hint: Option<usize>,
    unrated: Bits<WORDS>,
    /// The node's part of the list, of which the moves before `next` have been handed out.
    start: usize,
    next: usize,
    top_rating: i32,
}

const CELL_BITS: u32 = 10;
const HISTORY_LIMIT: i32 = 1 << 12;

/// What the best possible history adds to a rating, and what being the killer does.
const HISTORY_BONUS: i32 = (1.5 * RATING_SCALE) as i32;
const KILLER_BONUS: i32 = (0.75 * RATING_SCALE) as i32;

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

    #[inline(always)]
    pub fn open<const WORDS: usize>(
        &self,
        pressure: Pressure,
        moves: Bits<WORDS>,
        hint: Option<usize>,
    ) -> Picker<WORDS> {
        let unrated = hint.map_or(moves, |cell| moves - Bits::single(cell));
        let start = self.moves.len();
        Picker { pressure, hint, unrated, start, next: start, top_rating: i32::MIN }
    }

    /// The best move left, and how far it falls short of the best of all, in log-odds.
    #[inline(always)]
    pub fn pick<const WORDS: usize>(
        &mut self,
        picker: &mut Picker<WORDS>,
        board: &Board<WORDS>,
    ) -> Option<(usize, f32)> {
        if let Some(hint) = picker.hint.take() {
            return Some((hint, 0.0));
        }
        let killer = self.killers[board.ply()];
        for cell in std::mem::take(&mut picker.unrated) {
            let history = i32::from(*self.history_of(board, picker.pressure, cell));
            let rating = board.rate(picker.pressure, cell)
                + history * HISTORY_BONUS / HISTORY_LIMIT
                + i32::from(killer == Some(cell)) * KILLER_BONUS;
            picker.top_rating = picker.top_rating.max(rating);
            self.moves.push(rating << CELL_BITS | cell as i32);
        }
        let left = &mut self.moves[picker.next..];
        let best = left.iter().copied().max()?;
        left.swap(0, left.iter().position(|&entry| entry == best)?);
        picker.next += 1;
        Some((cell_of(best), (picker.top_rating - (best >> CELL_BITS)) as f32 / RATING_SCALE))
    }

    /// Ends a node. If it had a best move, that is promoted and the others that it tried demoted.
    #[inline(always)]
    pub fn close<const WORDS: usize>(
        &mut self,
        picker: Picker<WORDS>,
        board: &Board<WORDS>,
        best: Option<usize>,
        depth: f32,
    ) {
        if let Some(best) = best {
            let bonus = ((96.0 * depth) as i32 + 32).min(HISTORY_LIMIT / 3);
            nudge(self.history_of(board, picker.pressure, best), bonus);
            for index in picker.start..picker.next {
                let cell = cell_of(self.moves[index]);
                if cell != best {
                    nudge(self.history_of(board, picker.pressure, cell), -bonus / 2);
                }
            }
            if picker.pressure != Pressure::Three {
                self.killers[board.ply()] = Some(best);
            }
        }
        self.moves.truncate(picker.start);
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

/// Moves a history by less the nearer it is to the limit.
#[inline(always)]
fn nudge(history: &mut i16, by: i32) {
    *history += (by - i32::from(*history) * by.abs() / HISTORY_LIMIT) as i16;
}

#[inline(always)]
fn cell_of(entry: i32) -> usize {
    entry as usize & ((1 << CELL_BITS) - 1)
}
