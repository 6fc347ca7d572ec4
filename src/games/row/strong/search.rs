//! A principal variation search that spends its depth on the moves that the policy likes.
//!
//! Every cut here but alpha-beta's own is a bet, which is why the result is only an estimate.

use multiversion::multiversion;

use super::board::Board;
use super::fours::win_by_fours;
use super::ordering::Ordering;
use super::score::{Finding, INFINITE, Score, is_loss, is_win, win_at};
use super::tactics::{Pressure, Urgency};
use super::weights::Side;
use crate::board::Bits;
use crate::search::{Meter, Stopped, Table};

pub const P: [f32; 32] = [
    40.0, 60.0, // 0 futility
    120.0, 120.0, // 2 razor
    3.0, 1.0, // 4 count
    2.5, 0.6, // 6 gap prune
    0.45, 0.5, 0.7, // 8 lmr: log, gap, cut
    0.5, // 11 cost of a reply to a three
    384.0, 192.0, 96.0,  // 12 history, killer, bonus
    100.0, // 15 null margin
    10.0, 0.0, // 16 fours
    0.5, // 18 iir
    0.0, // 19 singular
    1.0, // 20 fork cost
    0.0, 0.0, 0.0, 0.0, 0.0, 0.0, 0.0, 0.0, 0.0, 0.0, 0.0,
];

/// One thread's search. After [`Stopped`] its board is left in mid-line.
pub struct Searcher<'a, const WORDS: usize> {
    pub board: Board<'a, WORDS>,
    pub table: &'a Table<0>,
    pub meter: Meter<'a>,
    pub ordering: Ordering,
    pub root_moves: Bits<WORDS>,
    /// The last root move to raise alpha, and its score.
    pub best: Option<(usize, Score)>,
}

/// The scores between which a search must be exact.
#[derive(Clone, Copy)]
pub struct Window {
    pub alpha: Score,
    pub beta: Score,
    /// Whether a window without room inside is expected to be passed.
    pub expects_cut: bool,
}

impl Window {
    #[inline(always)]
    fn is_open(self) -> bool {
        self.beta - self.alpha > 1
    }

    /// The window as the other side sees it.
    #[inline(always)]
    fn reversed(self) -> Self {
        let expects_cut = !self.is_open() && !self.expects_cut;
        Self { alpha: -self.beta, beta: -self.alpha, expects_cut }
    }

    /// The other side's test of whether a move fails to raise alpha.
    #[inline(always)]
    fn scout(self, expects_cut: bool) -> Self {
        Self { alpha: -self.alpha - 1, beta: -self.alpha, expects_cut }
    }
}

/// The score, or a bound on it that lies outside the window.
#[multiversion(targets("x86_64+avx2+bmi1+bmi2+popcnt"))]
pub fn search<const WORDS: usize>(
    searcher: &mut Searcher<WORDS>,
    window: Window,
    depth: f32,
) -> Result<Score, Stopped> {
    searcher.meter.tick()?;
    let (ply, board) = (searcher.board.ply(), &mut searcher.board);
    if ply == 0 {
        let (pressure, first) = (board.choices().0, searcher.best.map(|best| best.0));
        let moves = searcher.root_moves;
        return Ok(searcher.try_moves(window, depth, pressure, moves, first)?.score);
    }
    match board.urgency() {
        Urgency::Five(_) => return Ok(win_at(ply + 1)),
        Urgency::Lost => return Ok(-win_at(ply + 2)),
        Urgency::Block(cell) => {
            board.play(cell);
            let score = -search(searcher, window.reversed(), depth)?;
            searcher.board.undo();
            return Ok(score);
        }
        Urgency::None => {}
    }
    if let Some(plies) = board.quick_win() {
        return Ok(win_at(ply + plies));
    }
    if win_at(ply + 5) <= window.alpha {
        return Ok(win_at(ply + 5));
    }
    if depth <= 0.0 {
        return searcher.at_horizon(window);
    }
    searcher.expand(window, depth)
}

impl<const WORDS: usize> Searcher<'_, WORDS> {
    #[inline(always)]
    fn p(&self, i: usize) -> f32 {
        self.board.p(i)
    }

    #[inline(always)]
    fn at_horizon(&mut self, window: Window) -> Result<Score, Stopped> {
        let estimate = self.board.evaluate();
        if estimate >= window.beta {
            return Ok(estimate);
        }
        Ok(win_by_fours(&mut self.board, &mut self.meter)?.map_or(estimate, win_at))
    }

    #[inline(always)]
    fn expand(&mut self, window: Window, mut depth: f32) -> Result<Score, Stopped> {
        let (key, ply) = (self.board.key(), self.board.ply());
        let known = self.table.get(key).map(|entry| Finding::unpack(entry, ply));
        if let Some(known) = known.filter(|known| !window.is_open() && known.settles(window.beta)) {
            let is_final = (known.is_lower_bound && is_win(known.score))
                || (known.is_upper_bound && is_loss(known.score));
            if is_final || known.depth >= depth {
                return Ok(known.score);
            }
        }
        let (pressure, moves) = self.board.choices();
        if moves.is_empty() && pressure == Pressure::None {
            return Ok(0);
        }
        if !window.is_open() && !is_win(window.beta.abs()) {
            let mut estimate = self.board.evaluate();
            estimate = known.filter(|known| known.settles(estimate)).map_or(estimate, |k| k.score);
            if let Some(score) = self.cut_early(window, depth, pressure, estimate)? {
                return Ok(score);
            }
        }
        let first = known.and_then(|known| known.best).filter(|&cell| moves.contains(cell));
        if known.is_none()
            && let Some(five) = win_by_fours(&mut self.board, &mut self.meter)?
        {
            return Ok(win_at(five));
        }
        if first.is_none() && depth > 3.0 {
            depth -= self.p(18);
        }
        let mut finding = self.try_moves(window, depth, pressure, moves, first)?;
        finding.best = finding.best.or(first);
        self.table.put(key, finding.pack(ply));
        Ok(finding.score)
    }

    /// A score for a node whose estimate is far outside the window.
    #[inline(always)]
    fn cut_early(
        &mut self,
        window: Window,
        depth: f32,
        pressure: Pressure,
        estimate: Score,
    ) -> Result<Option<Score>, Stopped> {
        let lead = (estimate - window.beta) as f32;
        if -lead > self.p(2) + self.p(3) * depth && depth < 4.0 + self.p(21) {
            return self
                .at_horizon(window)
                .map(|score| Some(score).filter(|&s| s >= window.beta).or(Some(estimate)));
        }
        if pressure != Pressure::None && self.p(22) == 0.0 {
            return Ok(None);
        }
        if lead >= self.p(0) + self.p(1) * depth {
            return Ok(Some((estimate + window.beta) / 2));
        }
        if pressure == Pressure::None
            && lead >= self.p(15)
            && depth >= 3.0
            && self.board.last_move(Side::Waiter).is_some()
        {
            self.board.pass();
            let score = -search(self, window.reversed(), 0.75 * depth - 3.0)?;
            self.board.erase();
            return Ok((score >= window.beta).then_some(window.beta));
        }
        Ok(None)
    }

    /// Searches `moves`, starting with `first`, which spares rating the rest if it cuts.
    #[inline(always)]
    fn try_moves(
        &mut self,
        mut window: Window,
        depth: f32,
        pressure: Pressure,
        moves: Bits<WORDS>,
        mut first: Option<usize>,
    ) -> Result<Finding, Stopped> {
        let ply = self.board.ply();
        let mut unrated = Some(first.map_or(moves, |cell| moves - Bits::single(cell)));
        let mut picker = self.ordering.open();
        let (mut top, mut best, mut tried) = (-INFINITE, None, 0.0);
        let is_principal = window.is_open();
        let cost = match pressure {
            Pressure::Three => self.p(11),
            Pressure::Fork => self.p(20),
            Pressure::None => 1.0,
        };
        while top < window.beta {
            if first.is_none()
                && let Some(cells) = unrated.take()
            {
                self.ordering.add(&mut picker, &self.board, pressure, cells);
            }
            let next = first.take().map(|cell| (cell, 0.0));
            let Some((cell, shortfall)) = next.or_else(|| self.ordering.pick(&mut picker)) else {
                break;
            };
            if !self.board.is_allowed(cell) {
                continue;
            }
            let is_late = tried >= self.p(4) + self.p(5) * depth * depth.sqrt()
                || shortfall > self.p(6) + self.p(7) * depth;
            if is_late && ply > 0 && !is_loss(top) {
                break;
            }
            tried += 1.0;
            let mut reduction = 0.0;
            if tried > 1.0 {
                reduction =
                    self.p(8) * rough_ln(depth.max(1.0)) * rough_ln(tried) + self.p(9) * shortfall;
                reduction += if window.expects_cut { self.p(10) } else { 0.0 };
                reduction *= if is_principal { 0.7 + self.p(23) } else { 1.0 };
            }
            let is_four = self.board.shapes.threat(self.board.mover, cell)
                >= crate::games::row::shapes::Threat::Four;
            let cost = if is_four { 1.0 + self.p(24) } else { cost };
            self.table.prefetch(self.board.key_after(cell));
            self.board.play(cell);
            let score = self.after_move(window, depth - cost, reduction, tried == 1.0)?;
            self.board.undo();
            top = top.max(score);
            if score > window.alpha {
                best = Some(cell);
                window.alpha = score.min(window.beta - 1);
                if ply == 0 {
                    self.best = Some((cell, score));
                }
            }
        }
        if let Some(best) = best {
            self.ordering.reward(&picker, &self.board, pressure, best, depth);
        }
        self.ordering.close(picker);
        let score = match pressure {
            _ if tried > 0.0 => top,
            Pressure::None => self.board.evaluate(),
            Pressure::Fork => -win_at(ply + 6),
            Pressure::Three => -win_at(ply + 4),
        };
        let is_upper_bound = top < window.beta;
        Ok(Finding { score, is_lower_bound: best.is_some(), is_upper_bound, depth, best })
    }

    /// The score of the move just made. Any but the first must earn its full depth and window.
    #[inline(always)]
    fn after_move(
        &mut self,
        window: Window,
        depth: f32,
        reduction: f32,
        is_first: bool,
    ) -> Result<Score, Stopped> {
        if !is_first {
            let reduced = (depth - reduction).max(self.p(25));
            if reduced < depth {
                let score = -search(self, window.scout(true), reduced)?;
                if score <= window.alpha {
                    return Ok(score);
                }
            }
            if window.is_open() {
                let score = -search(self, window.scout(true), depth)?;
                if score <= window.alpha {
                    return Ok(score);
                }
            }
        }
        Ok(-search(self, window.reversed(), depth)?)
    }
}

/// The natural logarithm to within 0.06, read off a float's bits.
#[inline(always)]
fn rough_ln(number: f32) -> f32 {
    (number.to_bits() - 1f32.to_bits()) as f32 * (std::f32::consts::LN_2 / (1 << 23) as f32)
}
