//! Pairing off the opponent's fours, where they change nothing.
//!
//! A four and its block only add two stones and return the turn. Answered one by one, every
//! subset of them needs a lemma. As pairs they need none.

use crate::board::Bits;
use crate::proof::check::row::{Checker, Draft};
use crate::proof::format::Answer;

/// The two gaps of each live window that lacks only two.
pub fn fours<const W: usize>(checker: &Checker<W>, draft: &Draft<W>) -> Vec<Bits<W>> {
    let conceded = draft.position.conceded();
    let windows = checker.rules.windows.iter().enumerate();
    let gaps = windows.map(|(at, window)| (at, window.points - conceded));
    let is_four = |&(at, gaps): &(usize, Bits<W>)| {
        gaps.len() == 2 && gaps.intersects(draft.open) && checker.is_live(&draft.position, at)
    };
    gaps.filter(is_four).map(|(_, gaps)| gaps).collect()
}

/// The draft with as many fours paired as its answers tolerate, and the answers that it keeps.
pub fn pair_off<const W: usize>(
    checker: &Checker<W>,
    draft: &Draft<W>,
    answers: &[Answer],
) -> (Draft<W>, Vec<Answer>) {
    let mut best = (draft.clone(), answers.to_vec());
    for pair in fours(checker, draft) {
        let mut position = best.0.position.clone();
        position.pairs.push(pair);
        let Ok(mut paired) = Draft::new(checker, position) else { continue };
        let mut kept = best.1.clone();
        kept.retain(|&answer| paired.add(checker, answer).is_ok());
        if !kept.is_empty() && paired.open.is_subset(best.0.open) {
            best = (paired, kept);
        }
    }
    best
}
