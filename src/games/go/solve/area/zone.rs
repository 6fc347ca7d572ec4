//! [Relevance zones](crate::games::go::zone) on the whole board.
//!
//! A proof has a zone if it ends in enough sure area, and each stone that the winner plays on the way
//! is safe at once. The zone holds that area and what makes those stones safe.
//!
//! This is sound under every ko rule, whatever the loser does outside the zone. If one of the winner's
//! stones brought back an earlier board, it would have stood on that board, safe by the points of the
//! zone alone. A winner that has never lapsed loses no safe stone, so its point could not be empty now.
//! The proof counts on no ko rule against the loser either, and so holds after any history.

use super::state::{Ply, Question, State};
use crate::board::{Bits, Color, Key};
use crate::games::go::zone::Zoning;
use crate::search::{Entry, Table};

/// `None` for a proof that may depend on the whole board.
pub type Zone<const W: usize> = Option<Bits<W>>;

impl<const W: usize> State<W> {
    /// The least of the winner's sure area that still wins, if `held` is its safe territory.
    #[inline(always)]
    pub fn zone_of_sure_area(&self, winner: Color, held: Bits<W>, question: Question) -> Zone<W> {
        let (board, safety) = (&self.board, self.safety[winner.index()]);
        let may_have_zone = question.reads_locally && !self.has_lapsed[winner.index()];
        if !may_have_zone || self.passes > 1 || safety.chains.is_empty() {
            return None;
        }
        let area = board.sure_area(safety, held, winner == self.mover);
        let spare = area.checked_sub(question.least_area(winner, board.grid.points.len()))?;
        // It is sure of every other one of these liberties.
        let inside = safety.points() | held;
        let outside = board.liberties(safety.chains) - inside;
        let zone = inside | outside.into_iter().skip(2 * spare).collect();
        (zone != board.grid.points).then_some(zone)
    }

    /// The zone of the proof that `ply`, which leads to `next`, wins or loses. It holds the ply's point,
    /// unless the ply loses and leaves the zone as it was, like a pass.
    #[inline(always)]
    pub fn zone_before(&self, ply: Ply, next: &Self, winner: Color, after: Zone<W>) -> Zone<W> {
        let (mut zone, stones) = (after?, self.board.stones);
        if winner == self.mover {
            let safety = next.safety[winner.index()];
            if !ply.is_in(safety.chains) {
                return None;
            }
            zone |= safety.points();
        } else if stones.map(|stones| stones & zone)
            == next.board.stones.map(|stones| stones & zone)
        {
            return after;
        }
        Some(Zoning::without_anchors(self.board.grid).before(
            stones,
            ply.0,
            next.board.stones,
            zone,
        ))
    }

    /// The zone of a lost state, from those of its plies. One of them must be as good as a pass.
    #[inline(always)]
    pub fn zone_of_loss(&self, plies: impl Iterator<Item = (Ply, Zone<W>)> + Clone) -> Zone<W> {
        let (board, empty) = (self.board, self.board.empty());
        let idle = plies.clone().filter_map(|(ply, zone)| zone.filter(|&zone| !ply.is_in(zone)));
        let mut whole = idle.min_by_key(|&zone| (zone & empty).len())?;
        let mut must_play = whole & empty;
        for (ply, zone) in plies {
            if ply.is_in(must_play) {
                must_play.remove(ply.0);
                whole |= zone?;
            }
        }
        for bit in must_play {
            // A stone that only a ko rule bars has no refutation.
            { board }.place(self.mover, bit).err()?;
            whole |= Zoning::without_anchors(board.grid).of_suicide(board.stones, self.mover, bit);
        }
        (whole != board.grid.points).then_some(whole)
    }
}

/// The zones of proved states. Symmetric states share a proof in the memo, but not a zone.
pub struct Zones<const W: usize>(Table<W>);

impl<const W: usize> Zones<W> {
    pub fn new(bytes: usize) -> Self {
        Self(Table::new(bytes))
    }

    #[inline(always)]
    pub fn recall(&self, state: &State<W>, key: Key) -> Zone<W> {
        Some(Bits(self.0.get(as_it_lies(state, key))?.payload))
    }

    #[inline(always)]
    pub fn remember(&self, state: &State<W>, key: Key, zone: Bits<W>, nodes: u64) {
        self.0.put(as_it_lies(state, key), Entry::new(0, nodes, zone.0));
    }
}

#[inline(always)]
fn as_it_lies<const W: usize>(state: &State<W>, key: Key) -> Key {
    key.with(state.board.key().low)
}
