//! Reading whether one enclosed chain can be killed, by trying every move in its zone.
//!
//! The result is exact but for three assumptions, so it is no proof: the wall is safe, nobody has
//! a ko threat, and nothing lives under a capture of more than six stones.

use std::cmp::Reverse;

use super::reading::LARGEST_EYE;
use super::zone::Zone;
use crate::board::{Bits, Color, FastMap, Key};
use crate::games::go::board::Board;
use crate::games::go::grid::Grid;
use crate::search::{Budget, Meter, Stopped};

/// Each round of iterative deepening reads this many more moves, up to the last.
const DEPTH_STEP: u8 = 6;
const DEEPEST: u8 = 60;

/// So many positions take about as long as a playout, and count as one node of the budget.
const POSITIONS_PER_NODE: u32 = 32;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Fate {
    /// With two eyes, by a connection, in seki or by repetition.
    Lives,
    Dies,
    Unknown,
}

#[derive(Clone, Copy)]
struct Turn<const W: usize> {
    /// Only the zone and its wall.
    board: Board<W>,
    /// The stones that cannot be captured.
    wall: Bits<W>,
    mover: Color,
    /// Where the mover may not retake a ko.
    ko: Bits<W>,
}

impl<const W: usize> Turn<W> {
    /// The next turn and the captured stones, unless the move is suicide. The place of a capture
    /// too large for a nakade is filled with the captor's stones, and becomes wall.
    fn place(&self, bit: usize) -> Option<(Self, Bits<W>)> {
        let Self { mut board, mut wall, mover, .. } = *self;
        let (grid, stone, theirs) = (board.grid, Bits::single(bit), board.of(mover.opponent()));
        board.stones[mover.index()] |= stone;
        let breathing = grid.around(board.empty()) | wall;
        let smothered = |bit, stones| board.smothered(Bits::single(bit), stones, breathing);
        let neighbours = ((grid.around(stone) & theirs) - breathing).into_iter();
        let captured = neighbours.fold(Bits::EMPTY, |all, bit| all | smothered(bit, theirs));
        if captured.is_empty() && !smothered(bit, board.of(mover)).is_empty() {
            return None;
        }
        board.stones[mover.opponent().index()] -= captured;
        if captured.len() > LARGEST_EYE {
            board.stones[mover.index()] |= captured;
            wall |= captured;
        }
        let is_ko = captured.len() == 1 && grid.around(stone).is_subset(theirs);
        let ko = if is_ko { captured } else { Bits::EMPTY };
        Some((Self { board, wall, mover: mover.opponent(), ko }, captured))
    }

    /// Those that are joined to the wall, or pass Benson's test.
    fn safe_stones(&self, color: Color) -> Bits<W> {
        let own = self.board.of(color);
        self.board.grid.flood(self.wall & own, own)
            | self.board.safety_apart_from(color, self.wall - own).chains
    }
}

#[derive(Clone, Copy)]
enum Note {
    /// The turn is on the line being read. The flag says that the line has come back to it.
    Open(bool),
    /// The fate, as read to this depth.
    Read(Fate, u8),
}

pub struct Fight<'a, const W: usize> {
    /// The defender is to move.
    start: Turn<W>,
    defender: Color,
    /// What the attacker must own in the end: the target's points, and those of its own
    /// neighbouring chains that are as large. So it is no kill to take three stones out of a
    /// seki, if the capturing group then dies by nakade.
    stake: Bits<W>,
    notes: FastMap<Key, Note>,
    /// Whether a repetition was counted as life, for a turn that then did not live.
    is_misled: bool,
    positions: u32,
    budget: &'a Budget<'a>,
    meter: Meter<'a>,
}

impl<'a, const W: usize> Fight<'a, W> {
    pub fn new(board: &Board<W>, target: Bits<W>, zone: Zone<W>, budget: &'a Budget<'a>) -> Self {
        let is_black = target.intersects(board.of(Color::Black));
        let defender = if is_black { Color::Black } else { Color::White };
        let grid = Grid { points: zone.points | zone.wall, ..board.grid };
        let board = Board { grid, stones: board.stones.map(|stones| stones & grid.points) };
        let start = Turn { board, wall: zone.wall, mover: defender, ko: Bits::EMPTY };
        let attackers = board.of(defender.opponent()) & zone.points;
        let stake = grid
            .parts_meeting(attackers, grid.around(target))
            .filter(|chain| chain.len() >= target.len())
            .fold(target, |stake, chain| stake | chain);
        let (notes, is_misled, positions) = Default::default();
        let meter = budget.meter();
        Self { start, defender, stake, notes, is_misled, positions, budget, meter }
    }

    pub fn if_attacked(&mut self) -> Fate {
        self.fate(Turn { mover: self.defender.opponent(), ..self.start })
    }

    pub fn if_defended(&mut self) -> Fate {
        self.fate(self.start)
    }

    /// The fate after the defender's own stone on `bit`.
    pub fn after_own_stone(&mut self, bit: usize) -> Fate {
        let Some((next, _)) = self.start.place(bit) else { return Fate::Unknown };
        self.plain_fate(&next).unwrap_or_else(|| self.fate(next))
    }

    fn fate(&mut self, turn: Turn<W>) -> Fate {
        for depth in (DEPTH_STEP..=DEEPEST).step_by(DEPTH_STEP.into()) {
            let fate = self.read(&turn, depth);
            // A kill never rests on a repetition, so kills are always worth keeping.
            let is_misled = std::mem::take(&mut self.is_misled);
            if is_misled || fate.is_err() {
                self.notes.retain(|_, note| matches!(note, Note::Read(Fate::Dies, _)));
            }
            match fate {
                Ok(Fate::Dies) => return Fate::Dies,
                Ok(Fate::Lives) if !is_misled => return Fate::Lives,
                Ok(_) => {}
                Err(Stopped) => break,
            }
        }
        Fate::Unknown
    }

    fn read(&mut self, turn: &Turn<W>, depth: u8) -> Result<Fate, Stopped> {
        let ko = turn.ko.first().map_or(0, |bit| bit + 1);
        let parts = [ko, turn.mover.index(), turn.wall.len()];
        let key = parts.into_iter().fold(turn.board.key(), |key, part| key.with(part as u64));
        match self.notes.get_mut(&key) {
            // It is for the attacker to make progress.
            Some(Note::Open(is_repeated)) => {
                *is_repeated = true;
                return Ok(Fate::Lives);
            }
            Some(&mut Note::Read(fate, read)) if fate != Fate::Unknown || read >= depth => {
                return Ok(fate);
            }
            _ if depth == 0 => return Ok(Fate::Unknown),
            _ => {}
        }
        self.count_position()?;
        self.notes.insert(key, Note::Open(false));
        let fate = self.best_fate(turn, depth)?;
        let note = self.notes.insert(key, Note::Read(fate, depth));
        self.is_misled |= matches!(note, Some(Note::Open(true))) && fate != Fate::Lives;
        Ok(fate)
    }

    fn best_fate(&mut self, turn: &Turn<W>, depth: u8) -> Result<Fate, Stopped> {
        let defends = turn.mover == self.defender;
        let (goal, mut fate) =
            if defends { (Fate::Lives, Fate::Dies) } else { (Fate::Dies, Fate::Lives) };
        let mut choices = Vec::new();
        // Only the side that is content with the board passes, since the other could then end it.
        if defends != self.is_taken(&turn.board) {
            let passed = Turn { mover: turn.mover.opponent(), ko: Bits::EMPTY, ..*turn };
            choices.push((self.promise(&passed, Bits::EMPTY), passed));
        }
        for bit in turn.board.empty() - turn.ko {
            let Some((next, captured)) = turn.place(bit) else { continue };
            match self.plain_fate(&next) {
                Some(plain) if plain == goal => return Ok(goal),
                Some(_) => {}
                None => choices.push((self.promise(&next, Bits::single(bit) | captured), next)),
            }
        }
        choices.sort_by_key(|&(promise, _)| Reverse(promise));
        for (_, next) in &choices {
            match self.read(next, depth - 1)? {
                Fate::Unknown => fate = Fate::Unknown,
                found if found == goal => return Ok(goal),
                _ => {}
            }
        }
        Ok(fate)
    }

    /// Whether the attacker would own the stake if the game ended now.
    fn is_taken(&self, board: &Board<W>) -> bool {
        !self.stake.intersects(board.of(self.defender))
            && self.stake.is_subset(board.areas()[self.defender.opponent().index()])
    }

    /// The fate after a stone, if it needs no more reading.
    fn plain_fate(&self, next: &Turn<W>) -> Option<Fate> {
        let (board, color) = (&next.board, next.mover.opponent());
        if color == self.defender {
            let held = self.stake & board.of(color);
            (!held.is_empty() && held.intersects(next.safe_stones(color))).then_some(Fate::Lives)
        } else if self.is_taken(board) {
            let room = board.grid.flood(self.stake & board.empty(), board.empty());
            let fence = (self.stake | board.grid.around(room)) - room;
            fence.is_subset(next.safe_stones(color)).then_some(Fate::Dies)
        } else {
            None
        }
    }

    /// A guess at the worth of the move that led to `next`, where it `changed` some points.
    fn promise(&self, next: &Turn<W>, changed: Bits<W>) -> i32 {
        let (board, color) = (&next.board, next.mover.opponent());
        let liberties = |color: Color, seeds: Bits<W>| {
            let chains = board.grid.flood(seeds & board.of(color), board.of(color));
            board.liberties(chains).len() as i32
        };
        let race = liberties(color, self.stake) - liberties(next.mover, self.stake);
        let is_self_atari = liberties(color, changed) == 1;
        let openness = board.liberties(changed).len() as i32;
        2 * race + 3 * changed.len() as i32 + openness - 2 * i32::from(is_self_atari)
    }

    fn count_position(&mut self) -> Result<(), Stopped> {
        self.positions += 1;
        match self.positions % POSITIONS_PER_NODE {
            // Reading is too slow to leave the clock to the meter.
            1 if self.budget.is_spent() => Err(Stopped),
            0 => self.meter.tick(),
            _ => Ok(()),
        }
    }
}
