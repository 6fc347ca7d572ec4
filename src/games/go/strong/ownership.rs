//! Who is likely to own each point when a game of Go is played out, and so which stones are dead.

use rand::SeedableRng;
use rand::rngs::SmallRng;

use super::go_game::GoGame;
use crate::board::{BoardBits, Color, Point, Size};
use crate::game::Position;
use crate::games::go::board::Board;
use crate::games::go::grid::{WIDEST, at_narrowest_width};
use crate::games::go::{GoPosition, Score};
use crate::search::Budget;
use crate::search::mcts::Simulation;

/// The share of playouts in which a point must end the same way to count as settled.
const SETTLED: f32 = 0.8;

/// With fewer playouts than this, no point is settled.
const FEWEST_PLAYOUTS: u32 = 16;

/// A chain is dead if it belongs this much to the opponent: twice as often as to its owner.
const DEAD: f32 = 1.0 / 3.0;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Status {
    Alive,
    Dead,
    /// Alive by sharing liberties that neither player can fill.
    Seki,
}

/// An estimate from playouts of how a position of Go ends. It proves nothing.
#[derive(Clone, Debug)]
pub struct Ownership {
    size: Size,
    komi: f64,
    board: Board<WIDEST>,
    playouts: u32,
    /// By bit, the playouts in which the point ended as Black's and as White's.
    owned: Vec<[u32; 2]>,
    dead: BoardBits,
}

impl Ownership {
    /// Enough playouts to judge a finished game.
    pub const PLAYOUTS: u64 = 1000;

    /// Plays the position out [`Self::PLAYOUTS`] times, or as often as the budget allows.
    pub fn estimate(position: &GoPosition, budget: &Budget, seed: u64) -> Self {
        let (size, board) = (position.size(), position.board());
        let owned = vec![[0; 2]; size.stride() * size.height()];
        let (komi, dead) = (position.komi(), BoardBits::EMPTY);
        let mut ownership = Self { size, komi, board, playouts: 0, owned, dead };
        let budget = budget.at_most(Self::PLAYOUTS);
        at_narrowest_width!(size, W => ownership.sample(GoGame::<W>::new(position), &budget, seed));
        ownership.dead = ownership.find_dead();
        ownership
    }

    /// From 1 for a point that is surely Black's to -1 for one that is surely White's.
    pub fn at(&self, point: Point) -> f32 {
        self.share(Color::Black, self.size.bit(point))
            - self.share(Color::White, self.size.bit(point))
    }

    /// The chains that have this status.
    pub fn chains(&self, status: Status) -> Vec<Vec<Point>> {
        let seki = self.find_seki();
        let stones = match status {
            Status::Alive => self.board.grid.points - self.dead - seki,
            Status::Dead => self.dead,
            Status::Seki => seki,
        };
        let chains =
            self.board.stones.into_iter().flat_map(|own| self.board.grid.parts(own & stones));
        chains.map(|chain| chain.into_iter().map(|bit| self.size.point_at(bit)).collect()).collect()
    }

    /// The score by area once the dead stones are taken off.
    pub fn score(&self) -> Score {
        Score { lead: self.without_dead().lead(Color::Black), komi: self.komi }
    }

    pub(super) fn has_dead_stones(&self, color: Color) -> bool {
        self.dead.intersects(self.board.of(color))
    }

    /// The score if every point that is still in doubt goes against `color`.
    pub(super) fn worst_score(&self, color: Color) -> Score {
        let [own, theirs] = [color, color.opponent()].map(|color| self.settled_area(color).len());
        let lead = own as i32 - (theirs + self.unsettled().len()) as i32;
        Score { lead: if color == Color::Black { lead } else { -lead }, komi: self.komi }
    }

    pub(super) fn is_settled(&self) -> bool {
        self.unsettled().is_empty()
    }

    /// The points where playing on may give another result than counting now.
    fn unsettled(&self) -> BoardBits {
        let settled = self.settled_area(Color::Black) | self.settled_area(Color::White);
        self.board.grid.points - settled - self.neutral()
    }

    fn sample<const W: usize>(&mut self, mut start: GoGame<W>, budget: &Budget, seed: u64) {
        start.spares_false_eyes = true;
        let (mut rng, mut moves) = (SmallRng::seed_from_u64(seed), Vec::new());
        let mut meter = budget.meter();
        while !budget.is_spent() && meter.tick().is_ok() {
            let mut game = start.clone();
            moves.clear();
            game.play_out(&mut rng, &mut moves);
            for (owner, area) in game.tactics.board.areas().into_iter().enumerate() {
                area.into_iter().for_each(|bit| self.owned[bit][owner] += 1);
            }
            self.playouts += 1;
        }
    }

    fn share(&self, color: Color, bit: usize) -> f32 {
        self.owned[bit][color.index()] as f32 / self.playouts.max(1) as f32
    }

    /// Benson's test overrules the playouts, which can throw away a group by filling its eyes.
    fn find_dead(&self) -> BoardBits {
        let mut dead = BoardBits::EMPTY;
        for color in Color::BOTH {
            let loss = |bit| self.share(color.opponent(), bit) - self.share(color, bit);
            for chain in self.board.chains(color) {
                if chain.into_iter().map(loss).sum::<f32>() > DEAD * chain.len() as f32 {
                    dead |= chain;
                }
            }
        }
        for color in Color::BOTH {
            let safety = self.board.safety(color);
            dead = (dead - safety.chains) | (safety.regions & self.board.of(color.opponent()));
        }
        dead
    }

    /// The living chains beside a neutral point, and those that share an eye with them.
    fn find_seki(&self) -> BoardBits {
        let (grid, areas) = (self.board.grid, self.without_dead().areas());
        let shared = grid.around(self.neutral());
        let [black, white] = areas.map(|area| grid.flood(shared & area, area));
        (black | white) - self.dead
    }

    /// The empty points that neither player comes to own.
    fn neutral(&self) -> BoardBits {
        let is_neutral = |&bit: &usize| {
            self.share(Color::Black, bit) + self.share(Color::White, bit) < 1.0 - SETTLED
        };
        self.board
            .empty()
            .into_iter()
            .filter(|_| self.playouts >= FEWEST_PLAYOUTS)
            .filter(is_neutral)
            .collect()
    }

    fn settled_area(&self, color: Color) -> BoardBits {
        let area = self.without_dead().areas()[color.index()];
        let is_owned = |&bit: &usize| self.share(color, bit) >= SETTLED;
        area.into_iter().filter(|_| self.playouts >= FEWEST_PLAYOUTS).filter(is_owned).collect()
    }

    fn without_dead(&self) -> Board<WIDEST> {
        Board { stones: self.board.stones.map(|stones| stones - self.dead), ..self.board }
    }
}
