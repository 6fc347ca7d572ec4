//! Victory by continuous fours (VCF): each move threatens to complete a line, so the reply is
//! forced. This search reads the live lines, where the other two read a board of shapes.

use super::state::{Side, State};
use super::verdict::Verdict;
use crate::board::Bits;

/// This is only a short cut: the full search finds the longer wins.
const MAX_FOURS_TRIED: u32 = 30;

/// A VCF for `side`, who is to move and has no winning point yet. `None` proves nothing.
#[inline(always)]
pub fn find_vcf<const P: usize, const L: usize>(
    state: &State<P, L>,
    side: Side,
) -> Option<Verdict<P>> {
    let mut tries = MAX_FOURS_TRIED;
    if state.lacking(side, 2).is_empty() {
        None
    } else {
        search(state, side, state.empty, &mut tries)
    }
}

/// Tries the fours at `allowed` points: after the first, those that build on the one before.
#[cfg_attr(
    not(debug_assertions),
    multiversion::multiversion(targets("x86_64+avx2+bmi1+bmi2+popcnt"))
)]
fn search<const P: usize, const L: usize>(
    state: &State<P, L>,
    side: Side,
    mut allowed: Bits<P>,
    tries: &mut u32,
) -> Option<Verdict<P>> {
    let threats = state.winning_points(side.other());
    match threats.len() {
        0 => {}
        1 => allowed = threats,
        _ => return None,
    }
    let (twos, threes) = (state.lacking(side, 2), state.lacking(side, 3));
    let fours = state.gaps_of_any(twos) & allowed;
    for point in fours {
        let wins = state.gaps_of_any(twos & state.lines.through(point)) - Bits::single(point);
        if wins.len() >= 2 {
            let verdict = Verdict::new(side, Bits::EMPTY);
            return Some(verdict.by_forcing(wins, &state.after(side, point)).by_playing(point));
        }
    }
    for point in fours {
        let through = state.lines.through(point);
        if *tries == 0 || !threes.intersects(through) {
            continue;
        }
        *tries -= 1;
        let threatening = state.after(side, point);
        let block = threatening.winning_points(side);
        let blocked = threatening.after(side.other(), block.first()?);
        let follow_ups = state.gaps_of_any(threes & through);
        if let Some(verdict) = search(&blocked, side, follow_ups, tries) {
            return Some(verdict.by_forcing(block, &threatening).by_playing(point));
        }
    }
    None
}
