//! NoGo and capture Go as the tree search plays them.
//!
//! In both, a player who runs out of moves loses. So a point that only one player can use is a
//! move in hand, and is best kept while there are points that both can use.

use rand::rngs::SmallRng;

use super::reading::starts_ladder;
use super::tactics::Tactics;
use super::{move_of, position_key};
use crate::board::{Bits, Color, Key, Move, Size};
use crate::game::Position;
use crate::games::go::playout::draw;
use crate::games::go::{GoPosition, Variant};
use crate::search::mcts::{Action, Prior, Reward, Simulation};

// Each weight is a number of games won or lost.
const MOVE_GAINED: u8 = 6;
const LADDER: u8 = 60;
const CONTACT: u8 = 4;
const FEW_LIBERTIES: u8 = 8;

#[derive(Clone)]
pub struct LastMoveGame<const W: usize> {
    size: Size,
    tactics: Tactics<W>,
    /// True in capture Go, and false in NoGo.
    capture_wins: bool,
    has_captured: bool,
}

impl<const W: usize> LastMoveGame<W> {
    pub fn new(position: &GoPosition) -> Self {
        Self {
            size: position.size(),
            tactics: Tactics::new(position.board(), position.to_move()),
            capture_wins: position.variant() == Variant::CaptureGo,
            has_captured: position.outcome().is_some(),
        }
    }

    /// Where `color` may play without capturing.
    #[inline(always)]
    pub fn quiet_points(&self, color: Color) -> Bits<W> {
        self.tactics.breathing_points(color) - self.tactics.captures(color)
    }

    /// The legal moves, narrowed in capture Go to a capture or else to an escape from one.
    #[inline(always)]
    fn moves(&self) -> Bits<W> {
        let (tactics, mover) = (&self.tactics, self.tactics.to_move);
        let quiet = self.quiet_points(mover);
        if self.has_captured {
            return Bits::EMPTY;
        }
        let forced = [tactics.captures(mover), tactics.captures(mover.opponent()) & quiet];
        forced.into_iter().find(|moves| self.capture_wins && !moves.is_empty()).unwrap_or(quiet)
    }

    /// Whether a stone of `color` on `bit` can be captured at once, where that loses.
    #[inline(always)]
    fn is_fatal(&self, color: Color, bit: usize) -> bool {
        self.capture_wins && self.tactics.self_atari(color, bit).is_some()
    }

    /// A random move that is not fatal, and if possible one that the opponent could also make.
    #[inline(always)]
    fn playout_move(&self, rng: &mut SmallRng) -> Option<usize> {
        let (mover, moves) = (self.tactics.to_move, self.moves());
        let mut shared = moves & self.quiet_points(mover.opponent());
        let mut in_hand = moves - shared;
        while let Some(bit) = draw(&mut shared, rng) {
            if self.is_fatal(mover.opponent(), bit) {
                in_hand.insert(bit);
            } else if !self.is_fatal(mover, bit) {
                return Some(bit);
            }
        }
        while let Some(bit) = draw(&mut in_hand, rng) {
            if !self.is_fatal(mover, bit) {
                return Some(bit);
            }
        }
        moves.first()
    }

    #[inline(always)]
    fn advance(&mut self, bit: usize) {
        self.has_captured = !self.tactics.place(bit).is_empty();
    }

    fn lead_in_points(&self, color: Color) -> i32 {
        self.quiet_points(color).len() as i32 - self.quiet_points(color.opponent()).len() as i32
    }

    fn prior(&self, bit: usize) -> Prior {
        let (tactics, mover, mut prior) = (&self.tactics, self.tactics.to_move, Prior::EVEN);
        if self.capture_wins {
            let touched = tactics.around(Bits::single(bit)) & tactics.theirs();
            let is_caught = |it| starts_ladder(&tactics.board, mover, Bits::single(it), bit);
            if (touched & tactics.pressed).into_iter().any(is_caught) {
                prior.favour(LADDER);
            } else if tactics.chain_after(mover, bit, 3).1 < 3 {
                prior.doubt(FEW_LIBERTIES);
            } else if !touched.is_empty() {
                prior.favour(CONTACT);
            }
        } else {
            let mut after = self.clone();
            after.play(bit as Action);
            let gain = after.lead_in_points(mover) - self.lead_in_points(mover);
            let weight = MOVE_GAINED.saturating_mul(gain.unsigned_abs() as u8);
            if gain > 0 { prior.favour(weight) } else { prior.doubt(weight) }
        }
        prior
    }
}

#[cfg_attr(
    not(debug_assertions),
    multiversion::multiversion(targets("x86_64+avx2+bmi1+bmi2+popcnt"))
)]
fn finish<const W: usize>(game: &mut LastMoveGame<W>, rng: &mut SmallRng, moves: &mut Vec<Action>) {
    while let Some(bit) = game.playout_move(rng) {
        game.advance(bit);
        moves.push(bit as Action);
    }
}

impl<const W: usize> Simulation for LastMoveGame<W> {
    fn candidates(&self, mut offer: impl FnMut(Action, Prior)) {
        let moves = self.moves();
        let is_safe = |&bit: &usize| !self.is_fatal(self.tactics.to_move, bit);
        let safe: Bits<W> = moves.into_iter().filter(is_safe).collect();
        for bit in if safe.is_empty() { moves } else { safe } {
            offer(bit as Action, self.prior(bit));
        }
    }

    fn play(&mut self, action: Action) {
        self.advance(action.into());
    }

    fn play_out(&mut self, rng: &mut SmallRng, moves: &mut Vec<Action>) -> Reward {
        let color = self.tactics.to_move;
        finish(self, rng, moves);
        // A short game counts as a wide margin: the winner hurries, and the loser resists.
        let margin = 1.0 - moves.len() as f32 / (self.size.area() + 1) as f32;
        Reward::by_margin(if self.tactics.to_move == color { -margin } else { margin })
    }

    fn key(&self) -> Key {
        position_key(self.size, &self.tactics).with(self.capture_wins.into())
    }

    fn move_of(&self, action: Action) -> Move {
        move_of(self.size, action)
    }
}
