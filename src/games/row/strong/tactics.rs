//! What the shapes say without a search: quick wins, forced moves, and the moves worth trying.
//!
//! These rules steer an estimate and prove nothing, so they may overlook a rare resource.

use super::board::Board;
use crate::board::Bits;
use crate::games::row::shapes::{Shape, Threat};

/// What fives on the next two plies leave to the side to move.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Urgency {
    /// This point makes a five.
    Five(usize),
    /// This point stops the only five.
    Block(usize),
    /// The other side's five cannot be stopped.
    Lost,
    None,
}

/// What the other side would do if it could move again.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Pressure {
    None,
    /// Make a four and a three, or two threes.
    Fork,
    /// Make an open four, or two fours.
    Three,
}

impl Pressure {
    pub const ALL: [Self; 3] = [Self::None, Self::Fork, Self::Three];
}

impl<const WORDS: usize> Board<'_, WORDS> {
    #[inline(always)]
    pub fn urgency(&self) -> Urgency {
        if let Some(five) = self.own(Threat::Five).first() {
            return Urgency::Five(five);
        }
        let fives = self.opposing(Threat::Five);
        match fives.first() {
            None => Urgency::None,
            Some(five) if fives.len() == 1 && self.is_allowed(five) => Urgency::Block(five),
            Some(_) => Urgency::Lost,
        }
    }

    /// The plies to the mover's five, if one move forces it. Nothing is urgent.
    #[inline(always)]
    pub fn quick_win(&self) -> Option<usize> {
        if self.own(Threat::DoubleThree).is_empty() {
            return None;
        }
        if self.own(Threat::OpenFour).into_iter().any(|cell| self.is_allowed(cell)) {
            return Some(3);
        }
        let forks =
            self.own(Threat::FourThree) | (self.own(Threat::DoubleThree) - self.own(Threat::Four));
        let is_free = !self.shapes.rule().restricts(self.mover);
        (is_free && !forks.is_empty() && self.opposing(Threat::Four).is_empty()).then_some(5)
    }

    /// The pressure on the mover, and the moves that may meet it. Some may be forbidden.
    #[inline(always)]
    pub fn choices(&self) -> (Pressure, Bits<WORDS>) {
        let lively = self.own(Threat::OpenTwo) | self.opposing(Threat::OpenTwo);
        if !self.opposing(Threat::DoubleThree).is_empty() {
            if let Some(defences) = self.defences_to_threes() {
                return (Pressure::Three, defences | self.own(Threat::Four));
            }
            if let Some(defences) = self.defences_to_forks() {
                return (Pressure::Fork, defences | self.own(Threat::Four));
            }
        }
        match lively.is_empty() {
            true => (Pressure::None, self.own(Threat::One) | self.opposing(Threat::One)),
            false => (Pressure::None, lively),
        }
    }

    #[inline(always)]
    pub fn is_allowed(&self, cell: usize) -> bool {
        !self.shapes.is_forbidden(self.mover, cell)
    }

    /// Where the mover makes at least this threat.
    #[inline(always)]
    pub fn own(&self, threat: Threat) -> Bits<WORDS> {
        self.shapes.at_least(self.mover, threat)
    }

    #[inline(always)]
    pub fn opposing(&self, threat: Threat) -> Bits<WORDS> {
        self.shapes.at_least(self.waiter(), threat)
    }

    /// Each open four must be spoilt, on its own point or on one that would complete it.
    #[inline(always)]
    fn defences_to_threes(&self) -> Option<Bits<WORDS>> {
        let mut common = None;
        for cell in self.opposing(Threat::OpenFour) {
            if !self.shapes.is_forbidden(self.waiter(), cell) {
                let defences = Bits::single(cell) | self.sequels(cell, Shape::Four, Shape::Four);
                common = Some(common.unwrap_or(defences) & defences);
            }
        }
        common
    }

    /// Each fork must be spoilt on one of its lines, unless a new three gives the mover a four to
    /// answer it with. A fork that the mover's fours may already meet is left to the search.
    #[inline(always)]
    fn defences_to_forks(&self) -> Option<Bits<WORDS>> {
        if self.shapes.rule().restricts(self.waiter()) {
            return None;
        }
        let own_fours = self.own(Threat::Four);
        let mut forks = self.opposing(Threat::FourThree);
        if own_fours.is_empty() {
            forks |= self.opposing(Threat::DoubleThree) - self.opposing(Threat::Four);
        }
        let mut common = None;
        for cell in forks {
            let blocks = self.sequels(cell, Shape::Four, Shape::Four);
            if blocks.intersects(own_fours) {
                continue;
            }
            let mut counters = self.own(Threat::Three);
            if let Some(block) = blocks.first() {
                counters &= self.star(block);
            }
            let threes = self.sequels(cell, Shape::OpenThree, Shape::Three);
            let defences = Bits::single(cell) | blocks | threes | counters;
            common = Some(common.unwrap_or(defences) & defences);
        }
        common
    }

    /// On the lines where the waiter makes at least `made` at a cell, the other points nearby
    /// where it makes at least `sequel`.
    #[inline(always)]
    fn sequels(&self, cell: usize, made: Shape, sequel: Shape) -> Bits<WORDS> {
        let shape = |cell, direction| self.shapes.shapes(self.waiter(), cell).along(direction);
        let mut sequels = Bits::EMPTY;
        for direction in (0..4).filter(|&direction| shape(cell, direction) >= made) {
            for other in self.ray(cell, direction) & self.shapes.empty() {
                if shape(other, direction) >= sequel {
                    sequels.insert(other);
                }
            }
        }
        sequels
    }
}
