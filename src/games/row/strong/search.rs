//! A principal variation search that spends its depth on the moves that the policy likes.
//!
//! Every cut here but alpha-beta's own is a bet, which is why the result is only an estimate.

use super::bets::{self, NodeType};
use super::board::Board;
use super::ordering::Ordering;
use super::score::{Finding, INFINITE, Score, is_loss, is_win, win_at};
use super::tactics::{Pressure, Urgency};
use super::vcf::find_vcf;
use super::weights::Side;
use crate::board::Bits;
use crate::games::row::shapes::Threat;
use crate::search::{Meter, Stopped, Table};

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
    pub node: NodeType,
}

impl Window {
    /// The window as the other side sees it.
    #[inline(always)]
    fn reversed(self) -> Self {
        let node = match self.node {
            NodeType::Principal => NodeType::Principal,
            NodeType::Cut => NodeType::All,
            NodeType::All => NodeType::Cut,
        };
        Self { alpha: -self.beta, beta: -self.alpha, node }
    }

    /// The other side's test of whether a move fails to raise alpha.
    #[inline(always)]
    fn scout(self) -> Self {
        Self { alpha: -self.alpha - 1, beta: -self.alpha, node: NodeType::Cut }
    }
}

/// The score, or a bound on it that lies outside the window.
#[cfg_attr(
    not(debug_assertions),
    multiversion::multiversion(targets("x86_64+avx2+bmi1+bmi2+popcnt"))
)]
pub fn search<const WORDS: usize>(
    searcher: &mut Searcher<WORDS>,
    window: Window,
    depth: f32,
) -> Result<Score, Stopped> {
    searcher.meter.tick()?;
    let (ply, board) = (searcher.board.ply(), &mut searcher.board);
    if ply == 0 {
        let (pressure, hint) = (board.choices().0, searcher.best.map(|best| best.0));
        let moves = searcher.root_moves;
        return Ok(searcher.try_moves(window, depth, pressure, moves, hint)?.score);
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
    // No win from here is sooner than this.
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
    fn at_horizon(&mut self, window: Window) -> Result<Score, Stopped> {
        let estimate = self.board.evaluate();
        if estimate >= window.beta {
            return Ok(estimate);
        }
        Ok(find_vcf(&mut self.board, &mut self.meter)?.map_or(estimate, win_at))
    }

    #[inline(always)]
    fn expand(&mut self, window: Window, depth: f32) -> Result<Score, Stopped> {
        let (key, ply) = (self.board.key(), self.board.ply());
        let may_cut = window.node != NodeType::Principal;
        let known = self.table.get(key).map(|entry| Finding::unpack(entry, ply));
        if let Some(known) = known
            && may_cut
            && known.settles(window.beta)
            && (known.depth >= depth || known.is_decisive())
        {
            return Ok(known.score);
        }
        let (pressure, moves) = self.board.choices();
        if moves.is_empty() && pressure == Pressure::None {
            // Neither side has room for a five.
            return Ok(0);
        }
        if may_cut && !is_win(window.beta.abs()) {
            let plain = self.board.evaluate();
            let estimate = known.filter(|known| known.settles(plain)).map_or(plain, |it| it.score);
            if let Some(score) = self.cut_early(window, depth, pressure, estimate)? {
                return Ok(score);
            }
        }
        if known.is_none()
            && let Some(five) = find_vcf(&mut self.board, &mut self.meter)?
        {
            return Ok(win_at(five));
        }
        let hint = known.and_then(|known| known.best).filter(|&cell| moves.contains(cell));
        let depth = if hint.is_some() { depth } else { bets::depth_without_hint(depth) };
        let finding = self.try_moves(window, depth, pressure, moves, hint)?;
        self.table.put(key, Finding { best: finding.best.or(hint), ..finding }.pack(ply));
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
        let lead = estimate - window.beta;
        if bets::is_hopeless(lead, depth) {
            let five = find_vcf(&mut self.board, &mut self.meter)?;
            return Ok(Some(five.map_or(estimate, win_at)));
        }
        if pressure != Pressure::None {
            return Ok(None);
        }
        if bets::is_safe(lead, depth) {
            return Ok(Some(if is_win(estimate) { window.beta } else { window.beta + lead / 2 }));
        }
        if let Some(depth) = bets::depth_after_pass(lead, depth)
            && self.board.last_move(Side::Waiter).is_some()
        {
            self.board.pass();
            let score = -search(self, window.reversed(), depth)?;
            self.board.erase();
            return Ok((score >= window.beta).then_some(window.beta));
        }
        Ok(None)
    }

    /// Searches `moves`, the hint first.
    #[inline(always)]
    fn try_moves(
        &mut self,
        mut window: Window,
        depth: f32,
        pressure: Pressure,
        moves: Bits<WORDS>,
        hint: Option<usize>,
    ) -> Result<Finding, Stopped> {
        let ply = self.board.ply();
        let mut picker = self.ordering.open(pressure, moves, hint);
        let (mut top, mut best, mut tried) = (-INFINITE, None, 0);
        while top < window.beta
            && let Some((cell, shortfall)) = self.ordering.pick(&mut picker, &self.board)
        {
            // A node is lost only when every move has been seen to lose.
            if ply > 0 && !is_loss(top) && bets::is_too_late(tried, shortfall, depth) {
                break;
            }
            if !self.board.is_allowed(cell) {
                continue;
            }
            let reduction =
                (tried > 0).then(|| bets::reduction(tried, shortfall, depth, window.node));
            let is_four = self.board.shapes.threat(self.board.mover, cell) >= Threat::Four;
            self.table.prefetch(self.board.key_after(cell));
            self.board.play(cell);
            let score =
                self.after_move(window, depth - bets::cost(pressure, is_four), reduction)?;
            self.board.undo();
            (top, tried) = (top.max(score), tried + 1);
            if score > window.alpha {
                (window.alpha, best) = (score, Some(cell));
                if ply == 0 {
                    self.best = Some((cell, score));
                }
            }
        }
        self.ordering.close(picker, &self.board, best, depth);
        let score = match pressure {
            _ if tried > 0 => top,
            Pressure::None => self.board.evaluate(),
            Pressure::Fork => -win_at(ply + 6),
            Pressure::Three => -win_at(ply + 4),
        };
        let is_upper_bound = top < window.beta;
        Ok(Finding { score, is_lower_bound: best.is_some(), is_upper_bound, depth, best })
    }

    /// The score of the move just made. One with a reduction must earn its full depth and window.
    #[inline(always)]
    fn after_move(
        &mut self,
        window: Window,
        depth: f32,
        reduction: Option<f32>,
    ) -> Result<Score, Stopped> {
        if let Some(reduction) = reduction {
            let trials = [
                (depth > 0.0).then_some(depth - reduction),
                (window.node == NodeType::Principal).then_some(depth),
            ];
            for trial in trials.into_iter().flatten() {
                let score = -search(self, window.scout(), trial)?;
                if score <= window.alpha {
                    return Ok(score);
                }
            }
        }
        Ok(-search(self, window.reversed(), depth)?)
    }
}
