//! Victory by continuous fours (VCF). Every reply is forced, so a win is a single line.

use arrayvec::ArrayVec;

use crate::board::{Bits, BoardBits, Color, Key};
use crate::games::row::shapes::{ShapeBoard, Threat};
use crate::search::{Entry, Meter, Stopped, Table};

/// The attacker's moves in a VCF, last first. They end with the move after which no block is
/// possible, or with the five if that can be made at once.
pub type VcfLine = ArrayVec<u16, { BoardBits::CAPACITY / 2 }>;

/// How much of the tree of fours a search looks at.
pub trait Scope {
    /// Whether to try only fours that make something else too, and build on the one before.
    const IS_NARROW: bool;

    /// Whether to search the position with this key.
    fn enter(&mut self, key: Key) -> bool;

    /// No win was found from the position.
    fn leave(&mut self, _: Key) {}
}

/// A few fours, in the hope of an easy win.
pub struct Quick {
    pub tries: u32,
}

impl Scope for Quick {
    const IS_NARROW: bool = true;

    #[inline(always)]
    fn enter(&mut self, _: Key) -> bool {
        self.tries.checked_sub(1).map(|left| self.tries = left).is_some()
    }
}

/// Every sequence of fours, for as long as the budget lasts.
pub struct Thorough<'a, 'b> {
    pub dead_ends: &'a Table<0>,
    /// What the attacker adds to a position's key.
    pub role: Key,
    pub meter: Meter<'b>,
    pub status: Result<(), Stopped>,
}

impl Scope for Thorough<'_, '_> {
    const IS_NARROW: bool = false;

    #[inline(always)]
    fn enter(&mut self, key: Key) -> bool {
        self.status = self.status.and_then(|()| self.meter.tick());
        self.status.is_ok() && self.dead_ends.get(key ^ self.role).is_none()
    }

    #[inline(always)]
    fn leave(&mut self, key: Key) {
        if self.status.is_ok() {
            self.dead_ends.put(key ^ self.role, Entry::new(0, 1, []));
        }
    }
}

/// Looks for a VCF for `attacker`, who is to move, and leaves it in `fours`.
#[inline(always)]
pub fn find<const WORDS: usize>(
    board: &mut ShapeBoard<WORDS>,
    attacker: Color,
    scope: &mut impl Scope,
    fours: &mut VcfLine,
) -> bool {
    fours.clear();
    if let Some(five) = board.at_least(attacker, Threat::Five).first() {
        fours.push(five as u16);
        return true;
    }
    extend(board, attacker, Bits::EMPTY, scope, fours)
}

/// Tries each four with its block, and goes on from there. The attacker has no five to make.
///
/// `stale` are the fours that were there before the attacker's last move and that it did not
/// improve, such as one across the board. They go last, or not at all in a narrow search.
fn extend<const WORDS: usize, S: Scope>(
    board: &mut ShapeBoard<WORDS>,
    attacker: Color,
    stale: Bits<WORDS>,
    scope: &mut S,
    fours: &mut VcfLine,
) -> bool {
    let defender = attacker.opponent();
    let all = board.at_least(attacker, Threat::Four);
    let mut to_block = board.at_least(defender, Threat::Five).into_iter();
    let (open, is_forced) = match (to_block.next(), to_block.next()) {
        (None, _) => (all, false),
        (Some(cell), None) if all.contains(cell) => (Bits::single(cell), true),
        _ => return false,
    };
    let doubles = open & board.at_least(attacker, Threat::OpenFour);
    let winner = doubles.into_iter().find(|&cell| is_unstoppable(board, attacker, cell));
    if let Some(cell) = winner {
        fours.push(cell as u16);
        return true;
    }
    let best = board.at_least(attacker, Threat::FourThree);
    let good = board.at_least(attacker, Threat::FourPlus);
    let rounds = [best - doubles, good - best - stale, all - good - stale, (all - best) & stale];
    for (round, cells) in rounds.into_iter().enumerate() {
        // In Renju any four may win for White, because its block may be forbidden.
        let is_wanted = !S::IS_NARROW || is_forced || round < 2;
        if !is_wanted && !board.rule().restricts(defender) {
            break;
        }
        for cell in cells & open {
            let Some(block) = board.block_of(attacker, cell) else { continue };
            let key =
                board.key_after(attacker, cell) ^ board.key_after(defender, block) ^ board.key();
            if !(is_wanted || board.looks_forbidden(defender, block))
                || board.is_forbidden(attacker, cell)
                || !scope.enter(key)
            {
                continue;
            }
            board.place(attacker, cell);
            let wins = if board.is_forbidden(defender, block) {
                can_move(board, defender)
            } else {
                board.place(defender, block);
                let improved = board.at_least(attacker, Threat::FourPlus) - good;
                let wins = extend(board, attacker, all - improved, scope, fours);
                board.undo();
                wins
            };
            board.undo();
            if wins {
                fours.push(cell as u16);
                return true;
            }
            scope.leave(key);
        }
    }
    false
}

/// Whether an open four or a double four on `cell` wins.
#[inline(always)]
fn is_unstoppable<const WORDS: usize>(
    board: &mut ShapeBoard<WORDS>,
    attacker: Color,
    cell: usize,
) -> bool {
    if !board.rule().restricts(attacker.opponent()) {
        return !board.is_forbidden(attacker, cell);
    }
    board.place(attacker, cell);
    let is_unstoppable = can_move(board, attacker.opponent());
    board.undo();
    is_unstoppable
}

/// A player with nowhere to play has drawn, even against an open four.
#[inline]
pub fn can_move<const WORDS: usize>(board: &ShapeBoard<WORDS>, color: Color) -> bool {
    board.empty().into_iter().any(|cell| !board.is_forbidden(color, cell))
}
