//! Which move to try first. Nothing here can change a verdict.

use arrayvec::ArrayVec;

use super::policy::Policy;
use super::state::{Side, State};
use crate::board::Bits;

const MAX_POINTS: usize = 256;

/// By mover, a point's score for each of the attacker's lines through it that lacks 2, 3, 4 or
/// more stones.
const LINE_SCORES: [[i32; 4]; 2] = [[64, 32, 16, 8], [96, 64, 40, 24]];

/// The score for one unit of the policy's log-odds.
const POLICY_SCALE: f32 = 64.0;

/// Moves waiting their turn, sorted only as far as they are asked for.
#[derive(Default)]
pub struct MoveList {
    /// Each is `score << 8 | point`, so that the largest number is the best move.
    moves: ArrayVec<i32, MAX_POINTS>,
    sorted: usize,
}

impl MoveList {
    /// The points, quickly scored by the attacker's lines through them.
    #[inline(always)]
    pub fn by_lines<const P: usize, const L: usize>(
        state: &State<P, L>,
        mover: Side,
        points: Bits<P>,
    ) -> Self {
        let classes = state.sizes.classes(state.live(Side::Attacker));
        let mut moves = Self::default();
        for point in points {
            let (through, mut score) = (state.lines.through(point), 0);
            for (class, each) in classes.into_iter().zip(LINE_SCORES[mover as usize]) {
                score += each * (through & class).len() as i32;
            }
            moves.push(point, score);
        }
        moves
    }

    /// The points, which lie on live lines, scored by the policy where it has an opinion.
    #[inline(always)]
    pub fn by_policy<const P: usize, const L: usize>(
        state: &State<P, L>,
        mover: Side,
        points: Bits<P>,
        policy: &mut Policy,
    ) -> Self {
        let Some(network) = policy.network_for(state, mover) else {
            return Self::by_lines(state, mover, points);
        };
        let mut moves = Self::default();
        for (point, odds) in policy.scores(state, network) {
            if points.contains(point) {
                moves.push(point, ((POLICY_SCALE * odds) as i16).into());
            }
        }
        moves
    }

    #[inline(always)]
    fn push(&mut self, point: usize, score: i32) {
        self.moves.push(score << 8 | point as i32);
    }

    /// The point of the given rank.
    #[inline(always)]
    pub fn ranked(&mut self, rank: usize) -> Option<usize> {
        while self.sorted <= rank {
            let rest = &mut self.moves[self.sorted..];
            let best = rest.iter().copied().reduce(i32::max)?;
            rest.swap(0, rest.iter().position(|&mv| mv == best)?);
            self.sorted += 1;
        }
        Some(usize::from(self.moves[rank] as u8))
    }
}
