//! The search at the horizon, which looks only for a victory by continuous fours (VCF).
//!
//! The threat prover has a VCF search on the same board. That one must be sound, and this one may
//! stop at a fork that merely looks won. With the prover's in its place the player was no stronger:
//! it scored 47.5% ± 3.4 in 200 games at 5,000 nodes a move, in 6% less time.

use super::board::Board;
use super::tactics::Urgency;
use crate::board::Bits;
use crate::games::row::shapes::{Shape, Threat};
use crate::search::{Meter, Stopped};

const MOST_FOURS: usize = 10;

/// The ply of the five that ends the mover's VCF, if that is easy to see. The caller has checked
/// that neither side has a four, and that the mover has no [`Board::quick_win`].
#[inline(always)]
pub fn find_vcf<const WORDS: usize>(
    board: &mut Board<WORDS>,
    meter: &mut Meter,
) -> Result<Option<usize>, Stopped> {
    let fours = promising_fours(board);
    if fours.is_empty() {
        return Ok(None);
    }
    try_fours(board, meter, fours, MOST_FOURS)
}

/// A four that makes nothing else leads nowhere, unless its block may be forbidden.
#[inline(always)]
fn promising_fours<const WORDS: usize>(board: &Board<WORDS>) -> Bits<WORDS> {
    let may_trap = board.shapes.rule().restricts(board.waiter());
    if may_trap { board.own(Threat::Four) } else { board.own(Threat::FourPlus) }
}

/// Tries each of `fours`, and after it only the fours in line with it.
#[cfg_attr(
    not(debug_assertions),
    multiversion::multiversion(targets("x86_64+avx2+bmi1+bmi2+popcnt"))
)]
fn try_fours<const WORDS: usize>(
    board: &mut Board<WORDS>,
    meter: &mut Meter,
    fours: Bits<WORDS>,
    most: usize,
) -> Result<Option<usize>, Stopped> {
    for four in fours {
        if !board.is_allowed(four) || !may_lead_on(board, four) {
            continue;
        }
        meter.tick()?;
        board.sketch(four);
        let mut win = Some(board.ply() + 2);
        if let Urgency::Block(block) = board.urgency() {
            board.sketch(block);
            let next;
            (win, next) = match board.urgency() {
                Urgency::None => (
                    board.quick_win().map(|plies| board.ply() + plies),
                    promising_fours(board) & board.star(four),
                ),
                Urgency::Block(cell) => (None, board.own(Threat::Four) & Bits::single(cell)),
                Urgency::Five(_) | Urgency::Lost => (None, Bits::EMPTY),
            };
            if win.is_none() && most > 1 && !next.is_empty() {
                win = try_fours(board, meter, next, most - 1)?;
            }
            board.erase();
        }
        board.erase();
        if win.is_some() {
            return Ok(win);
        }
    }
    Ok(None)
}

/// Whether a four also makes a three for the next four to grow from, or may need no sequel.
#[inline(always)]
fn may_lead_on<const WORDS: usize>(board: &Board<WORDS>, four: usize) -> bool {
    let shapes = board.shapes.shapes(board.mover, four).each();
    shapes.iter().filter(|&&shape| shape >= Shape::Three).count() > 1
        || board.shapes.threat(board.mover, four) == Threat::OpenFour
        || board.shapes.rule().restricts(board.waiter())
}
