//! Playing out a proved win, to show how it goes.

use super::memo::Memo;
use super::ordering::MoveList;
use super::search::prove;
use super::state::{Side, State};
use crate::search::Budget;

/// Most of the line is in the table already. Where it is not, it is not worth a long search.
const MAX_NODES: u64 = 5_000;

/// The attacker's win against the likeliest defence, as far as it is cheap to follow.
/// `first` is the attacker's winning move, or `None` if the defender is to move.
pub fn follow<const P: usize, const L: usize, const Z: usize>(
    mut state: State<P, L>,
    first: Option<usize>,
    memo: &Memo<Z>,
    budget: &Budget,
) -> Vec<usize> {
    let budget = budget.at_most(MAX_NODES);
    let mut line = Vec::new();
    let mut attack = first;
    loop {
        if let Some(point) = attack {
            line.push(point);
            if state.winning_points(Side::Attacker).contains(point) {
                return line;
            }
            state = state.after(Side::Attacker, point);
        }
        let Some(reply) = likeliest_defence(&state) else { return line };
        state = state.after(Side::Defender, reply);
        attack = prove(&state, Side::Attacker, memo, &budget).ok().and_then(|won| won.point);
        if attack.is_none() {
            return line;
        }
        line.push(reply);
    }
}

fn likeliest_defence<const P: usize, const L: usize>(state: &State<P, L>) -> Option<usize> {
    let points = state.gaps_of_any(state.live(Side::Attacker));
    let block = state.winning_points(Side::Attacker).first();
    block.or_else(|| MoveList::by_lines(state, Side::Defender, points).ranked(0))
}
