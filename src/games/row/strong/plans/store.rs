//! The plans that have been made, which share their branches.

use std::ops::Range;

use super::zone::Zone;
use crate::board::{Color, FastMap, Key};

/// A place in [`Plans::turns`].
pub type TurnId = u32;

/// A move of the winner's, and the turn that follows unless it makes five.
#[derive(Clone, Copy)]
pub struct Reply {
    cell: u16,
    pub next: Option<TurnId>,
}

impl Reply {
    pub fn new(cell: usize, next: Option<TurnId>) -> Self {
        Self { cell: cell as u16, next }
    }

    pub fn cell(self) -> usize {
        self.cell.into()
    }
}

/// A defence, and the reply to it.
pub type Branch = (u16, Reply);

/// A position with the loser to move, and a reply to each move.
pub struct Turn<const WORDS: usize> {
    /// The most plies until the five, that included.
    pub plies: usize,
    pub zone: Zone<WORDS>,
    /// The winner's threat, which meets every move that has no branch.
    other: Option<Reply>,
    branches: Range<u32>,
}

pub struct Plans<const WORDS: usize> {
    pub winner: Color,
    pub turns: Vec<Turn<WORDS>>,
    branches: Vec<Branch>,
    /// By board, with the winner to move: the shortest plan so far.
    pub wins: FastMap<Key, Reply>,
    /// The most plies in which no win was found, by fours and by threats.
    pub failures: FastMap<Key, [u8; 2]>,
    /// The solver's move.
    pub hints: FastMap<Key, u16>,
    /// By board, with the loser to move: the turn that play has reached. Such a board may have
    /// stones that the turn tolerates, so it has another zone, and no plan is built on it.
    pub in_use: FastMap<Key, TurnId>,
    most_bytes: usize,
}

impl<const WORDS: usize> Plans<WORDS> {
    pub fn new(winner: Color, most_bytes: usize) -> Self {
        let (turns, branches, wins, failures, hints, in_use) = Default::default();
        Self { winner, turns, branches, wins, failures, hints, in_use, most_bytes }
    }

    pub fn is_full(&self) -> bool {
        /// With the room that a map keeps free.
        const ENTRY_BYTES: usize = 64;
        let lists = size_of_val(&self.turns[..]) + size_of_val(&self.branches[..]);
        lists + (self.wins.len() + self.failures.len()) * ENTRY_BYTES > self.most_bytes
    }

    pub fn add(
        &mut self,
        (other, branches): (Option<Reply>, &[Branch]),
        plies: usize,
        zone: Zone<WORDS>,
    ) -> TurnId {
        let start = self.branches.len() as u32;
        self.branches.extend(branches);
        self.turns.push(Turn { plies, zone, other, branches: start..self.branches.len() as u32 });
        self.turns.len() as TurnId - 1
    }

    /// The most plies from the reply to the five, both counted.
    pub fn plies(&self, reply: Reply) -> usize {
        1 + reply.next.map_or(0, |turn| self.turns[turn as usize].plies)
    }

    /// The reply to a defence, or to a pass.
    pub fn reply_to(&self, turn: TurnId, defence: Option<usize>) -> Option<Reply> {
        let Turn { other, branches, .. } = &self.turns[turn as usize];
        let mut branches = self.branches[branches.start as usize..branches.end as usize].iter();
        branches.find(|branch| Some(branch.0.into()) == defence).map(|branch| branch.1).or(*other)
    }
}
