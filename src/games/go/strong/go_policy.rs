//! How a playout of Go chooses its moves: an answer to the last move if one is called for, and
//! otherwise a random move that does no plain harm.

use rand::RngExt;
use rand::rngs::SmallRng;

use super::go_game::GoGame;
use super::reading::{LARGEST_EYE, is_caught, is_killing_shape, vital_point};
use crate::board::Bits;
use crate::games::go::playout::{draw, eyes};

#[derive(Clone, Copy)]
enum Reason {
    Atari,
    Nakade,
    LibertyRace,
    Shape,
    Capture,
}

/// The reasons for a move, most pressing first, and how often in 256 each is heeded. A policy
/// that always obeyed would repeat its mistakes in every playout.
const REASONS: [(Reason, u8); 5] = [
    (Reason::Atari, 240),
    (Reason::Nakade, 230),
    (Reason::LibertyRace, 200),
    (Reason::Shape, 240),
    (Reason::Capture, 230),
];

impl<const W: usize> GoGame<W> {
    /// `None` is a pass.
    #[inline(always)]
    pub fn playout_move(&self, rng: &mut SmallRng) -> Option<usize> {
        let (tactics, legal) = (&self.tactics, self.playable_points());
        let dice = rng.random::<u64>().to_le_bytes();
        for ((reason, chance), die) in REASONS.into_iter().zip(dice) {
            if die >= chance {
                continue;
            }
            let mut moves = legal
                & match reason {
                    Reason::Atari => self.atari_answers(),
                    Reason::Nakade => self.vital_points(),
                    Reason::LibertyRace => self.liberty_race_moves(),
                    Reason::Shape => self.shape_moves(),
                    Reason::Capture => tactics.captures(tactics.to_move),
                };
            while let Some(bit) = draw(&mut moves, rng) {
                if matches!(reason, Reason::Nakade)
                    || tactics.self_atari(tactics.to_move, bit).is_none()
                {
                    return Some(bit);
                }
            }
        }
        let mut moves = legal - self.own_eyes();
        while let Some(bit) = draw(&mut moves, rng) {
            match tactics.self_atari(tactics.to_move, bit) {
                Some(chain) if !self.is_useful_sacrifice(chain, bit) => {}
                None if self.spares_false_eyes && self.is_needless_connection(bit) => {}
                self_atari => return Some(self.improved(bit, self_atari.is_some(), legal)),
            }
        }
        None
    }

    /// The mover's eyes, but for any that must be filled to connect a chain in atari.
    #[inline(always)]
    pub fn own_eyes(&self) -> Bits<W> {
        let tactics = &self.tactics;
        eyes(&tactics.board, tactics.to_move) - tactics.around(tactics.in_atari)
    }

    /// Capturing the last stone, and saving the chains that it put in atari.
    #[inline(always)]
    pub fn atari_answers(&self) -> Bits<W> {
        let (tactics, last) = (&self.tactics, self.recent[0]);
        let (board, prey) = (&tactics.board, tactics.in_atari & tactics.theirs());
        if !(tactics.around(last) | last).intersects(tactics.in_atari) {
            return Bits::EMPTY;
        }
        let threatened = tactics.touching(last, tactics.in_atari & tactics.own());
        let captured = board.grid.flood((last | tactics.around(threatened)) & prey, prey);
        let mut answers = board.liberties(captured);
        if !last.intersects(prey) {
            for bit in board.liberties(threatened) {
                if self.escapes_at(bit) {
                    answers.insert(bit);
                }
            }
        }
        answers
    }

    /// Whether the chain that a stone on `bit` makes is safe from a ladder.
    pub fn escapes_at(&self, bit: usize) -> bool {
        let (mut after, color) = (self.tactics.board, self.tactics.to_move);
        self.tactics.chain_after(color, bit, 3).1 >= 3
            || after.place(color, bit).is_ok()
                && !is_caught(&after, color.opponent(), Bits::single(bit))
    }

    /// The vital points of the small spaces that the last stone has closed off.
    #[inline(always)]
    pub fn vital_points(&self) -> Bits<W> {
        let tactics = &self.tactics;
        let (empty, open) = (tactics.board.empty(), tactics.around(tactics.own()));
        let mut vital = Bits::EMPTY;
        for seed in tactics.board.liberties(self.recent[0]) - open {
            let mut space = Bits::single(seed);
            while space.len() <= LARGEST_EYE && !space.intersects(open) {
                let new = (tactics.around(space) & empty) - space;
                if new.is_empty() {
                    if space.len() >= 3
                        && let Some(bit) = vital_point(tactics.board.grid, space)
                    {
                        vital.insert(bit);
                    }
                    break;
                }
                space |= new;
            }
        }
        vital
    }

    /// Among the chains with two liberties at the last stone: the liberties on which their owner
    /// would gain more, and ataris on the neighbours of the mover's.
    #[inline(always)]
    pub fn liberty_race_moves(&self) -> Bits<W> {
        let (tactics, last) = (&self.tactics, self.recent[0]);
        let (board, mover) = (&tactics.board, tactics.to_move);
        let mut moves = Bits::EMPTY;
        if !(tactics.around(last) | last).intersects(tactics.pressed) {
            return moves;
        }
        let own = tactics.touching(last, tactics.pressed & tactics.own());
        let weak = tactics.pressed & tactics.theirs();
        let seeds = last | tactics.around(own);
        let theirs = board.grid.flood(seeds & weak, weak);
        for (owner, chains) in [(mover, own), (mover.opponent(), theirs)] {
            for bit in board.liberties(chains) {
                if tactics.chain_after(owner, bit, 3).1 >= 3 {
                    moves.insert(bit);
                }
            }
        }
        moves
    }

    /// The urgent shapes around the last stone, or else around the one before.
    #[inline(always)]
    fn shape_moves(&self) -> Bits<W> {
        let mut moves = Bits::EMPTY;
        for bit in self.tactics.vicinity(self.recent[0]) & self.tactics.board.empty() {
            if self.surroundings.is_urgent(bit) {
                moves.insert(bit);
            }
        }
        moves
    }

    /// Whether putting `chain` in atari by a stone on `bit` may kill something: it is a single
    /// stone, or fills an eye with a killing shape. Declining all others is what keeps a seki.
    #[inline(always)]
    pub fn is_useful_sacrifice(&self, chain: Bits<W>, bit: usize) -> bool {
        let tactics = &self.tactics;
        let gives_atari =
            tactics.around(Bits::single(bit)).intersects(tactics.pressed & tactics.theirs());
        chain.len() == 1 || gives_atari && is_killing_shape(tactics.board.grid, chain)
    }

    /// Whether `bit` is a false eye that nothing threatens yet, and filling it leaves only two
    /// liberties. A seki may depend on its staying open.
    #[inline(always)]
    fn is_needless_connection(&self, bit: usize) -> bool {
        let tactics = &self.tactics;
        tactics.around(Bits::single(bit)).is_subset(tactics.own() - tactics.in_atari)
            && tactics.chain_after(tactics.to_move, bit, 3).1 < 3
    }

    /// Moves a stone from a dead end to its one empty neighbour, if there is more room there.
    /// That makes an eye instead of filling it, and attacks an eye space in the middle.
    #[inline(always)]
    fn improved(&self, bit: usize, is_self_atari: bool, legal: Bits<W>) -> usize {
        let tactics = &self.tactics;
        let around = tactics.around(Bits::single(bit));
        let exits = around & tactics.board.empty();
        let is_alone = !around.intersects(tactics.own());
        let is_wasted = !around.intersects(tactics.theirs()) || is_self_atari && is_alone;
        if is_wasted
            && exits.len() == 1
            && let Some(exit) = (exits & legal).first()
            && tactics.chain_after(tactics.to_move, exit, 2).1 >= 2
        {
            return exit;
        }
        bit
    }
}
