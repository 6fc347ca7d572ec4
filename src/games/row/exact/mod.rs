//! The exact prover: it answers "can this player force a win?" with yes or no.
//!
//! It searches sets of live lines rather than boards. Wins come from [`vcf`] and search, and
//! "cannot win" from [`pairing`]s; [`zone`]s carry each proof over to other moves.
//!
//! Its pruning is argued for the rules under which overlines win and every empty point may be
//! played. Under other rules it offers only the *relaxed game*, in which the defender does nothing
//! but block: a Maker-Breaker game. A defender who can put a stone in every line stops the attacker
//! under any rules.

mod guide;
mod lines;
mod main_line;
mod memo;
mod ordering;
mod pairing;
mod policy;
mod refutations;
mod search;
mod sizes;
mod state;
#[cfg(test)]
mod tests;
mod twins;
mod vcf;
mod verdict;
mod windows;
mod zone;

/// What the trainer of the move order needs, to run the search and to look inside it.
#[cfg(feature = "tune")]
pub mod for_tuning {
    pub use super::lines::LineIndex;
    pub use super::memo::{Address, Memo};
    pub use super::ordering::MoveList;
    pub use super::pairing::after_block as pairing_after_block;
    pub use super::policy::{Networks, Policy, Role, graph, network};
    pub use super::search::prove_with;
    pub use super::state::{Side, State};
    pub use super::twins::pair_off as pair_off_twins;
    pub use super::windows::Windows;
    pub use super::zone::LEVELS;
}

use guide::ExactGuide;
pub use guide::Query;
use lines::LineIndex;
use memo::Memo;
use state::{Side, State};
use windows::Windows;
use zone::LEVELS;

use super::{RowPosition, RowRule};
use crate::board::{Color, Point};
use crate::game::Position;
use crate::search::{Budget, Stopped};

/// Whether the attacker can force a win.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Answer {
    /// With a line of play, which holds at least the first move if the attacker is to move.
    Wins(Vec<Point>),
    /// With the point that holds, if the defender is to move and not just any point will do.
    CannotWin(Option<Point>),
    /// The relaxed game proves nothing here, and the rules allow no more.
    OutOfReach,
}

/// A prover for one position. It keeps what it has proved, so a stopped question can be asked
/// again.
pub trait ExactProver: ExactGuide {
    /// Asks about the position itself, or the one after `played`, a move that does not end the
    /// game.
    fn can_win(
        &self,
        attacker: Color,
        played: Option<Point>,
        budget: &Budget,
    ) -> Result<Answer, Stopped>;
}

/// The narrowest prover that fits the position, if it has at most 256 live points and 512 lines.
pub fn prover(position: &RowPosition, bytes: usize) -> Option<Box<dyn ExactProver>> {
    let windows = Windows::of(position);
    Prover::<1, 1, LEVELS>::boxed(position, &windows, bytes)
        .or_else(|| Prover::<1, 2, LEVELS>::boxed(position, &windows, bytes))
        .or_else(|| Prover::<2, 3, { 2 * LEVELS }>::boxed(position, &windows, bytes))
        .or_else(|| Prover::<4, 8, { 4 * LEVELS }>::boxed(position, &windows, bytes))
}

/// Pairs of empty points such that every live line of the attacker holds one, if a quick search
/// finds them. By answering each point of a pair with the other, the defender cannot lose.
pub fn find_pairing(position: &RowPosition, attacker: Color) -> Option<Vec<[Point; 2]>> {
    let lines = LineIndex::<4, 8>::new(&Windows::of(position))?;
    let state = State::root(&lines, attacker);
    let pairs = pairing::listed(&state)?.into_iter().map(|pair| pair.map(|at| lines.name(at)));
    Some(pairs.collect()).filter(|_| !position.rule().restricts(attacker.opponent()))
}

/// For `P` words of points, `L` words of lines and `Z` words of zone.
struct Prover<const P: usize, const L: usize, const Z: usize> {
    lines: LineIndex<P, L>,
    memo: Memo<Z>,
    rule: RowRule,
    to_move: Color,
}

impl<const P: usize, const L: usize, const Z: usize> Prover<P, L, Z> {
    fn boxed(
        position: &RowPosition,
        windows: &Windows,
        bytes: usize,
    ) -> Option<Box<dyn ExactProver>> {
        let (lines, rule, to_move) =
            (LineIndex::new(windows)?, position.rule(), position.to_move());
        Some(Box::new(Self { lines, memo: Memo::new(bytes), rule, to_move }))
    }
}

impl<const P: usize, const L: usize, const Z: usize> ExactProver for Prover<P, L, Z> {
    fn can_win(
        &self,
        attacker: Color,
        played: Option<Point>,
        budget: &Budget,
    ) -> Result<Answer, Stopped> {
        let is_freestyle = self.rule == RowRule::Freestyle;
        let mut real = State::root(&self.lines, attacker);
        let mut mover = if attacker == self.to_move { Side::Attacker } else { Side::Defender };
        if let Some(name) = played {
            real = self.lines.number(name).map_or(real, |point| real.after(mover, point));
            mover = mover.other();
        }
        let state = if is_freestyle { real } else { real.relaxed() };
        // Renju may forbid the very block that Black's strategy calls for.
        if self.rule.restricts(attacker.opponent()) && !state.live(Side::Attacker).is_empty() {
            return Ok(Answer::OutOfReach);
        }
        let verdict = search::prove(&state, mover, &self.memo, budget)?;
        let name = |point| self.lines.name(point);
        Ok(match verdict.winner {
            Side::Defender => Answer::CannotWin(verdict.point.map(name)),
            Side::Attacker if is_freestyle => {
                let line = main_line::follow(state, verdict.point, &self.memo, budget);
                Answer::Wins(line.into_iter().map(name).collect())
            }
            Side::Attacker => Answer::OutOfReach,
        })
    }
}
