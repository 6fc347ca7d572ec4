//! What the search asks of a game.

use rand::rngs::SmallRng;

use crate::board::{Key, Move};

/// A game's own number for a move, at most [`PASS`].
pub type Action = u16;

pub const PASS: Action = 1023;

/// A position that is cheap to copy and to play on. The players take turns.
pub trait Simulation: Clone + Sync {
    /// Offers each move that is worth searching, and none if the game is over.
    fn candidates(&self, offer: impl FnMut(Action, Prior));

    /// Makes one of the candidate moves.
    fn play(&mut self, action: Action);

    /// Finishes the game and appends its moves. The reward is for the side that was to move.
    fn play_out(&mut self, rng: &mut SmallRng, moves: &mut Vec<Action>) -> Reward;

    /// Equal for two positions only if a tree for one is a tree for the other.
    fn key(&self) -> Key;

    fn move_of(&self, action: Action) -> Move;
}

/// What is believed of a move before it is tried, as games already won and lost with it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Prior {
    pub wins: u8,
    pub losses: u8,
}

impl Prior {
    /// No opinion, held firmly enough that one playout does not settle a move's fate.
    pub const EVEN: Self = Self { wins: 6, losses: 6 };

    pub fn favour(&mut self, wins: u8) {
        self.wins = self.wins.saturating_add(wins);
    }

    pub fn doubt(&mut self, losses: u8) {
        self.losses = self.losses.saturating_add(losses);
    }
}

/// What a finished game is worth to one player.
///
/// A wide margin adds a little to a win and takes a little from a loss, so that the moves of a
/// decided game still make sense.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Reward(pub(super) u8);

impl Reward {
    const WIDEST_MARGIN: u8 = 12;
    pub const LOSS: Self = Self(Self::WIDEST_MARGIN);
    pub const DRAW: Self = Self(127);
    pub const WIN: Self = Self::LOSS.for_opponent();

    /// The reward for winning by `margin`, which is negative for a loss and counts up to 1.
    pub fn by_margin(margin: f32) -> Self {
        let extra = (margin.abs().min(1.0) * f32::from(Self::WIDEST_MARGIN)).round() as u8;
        match margin {
            0.0 => Self::DRAW,
            ..0.0 => Self(Self::LOSS.0 - extra),
            _ => Self(Self::WIN.0 + extra),
        }
    }

    pub const fn for_opponent(self) -> Self {
        Self(2 * Self::DRAW.0 - self.0)
    }

    /// A mean of rewards, on the scale where a loss is 0 and a win is 1.
    pub(super) fn win_rate(mean: f32) -> f32 {
        let [loss, win] = [Self::LOSS.0, Self::WIN.0].map(f32::from);
        ((mean - loss) / (win - loss)).clamp(0.0, 1.0)
    }
}
