//! Proofs found after the same attacking moves, which may settle a position or suggest a move.
//!
//! Most defences change little: a four that is blocked, a stone at a distance. The position that
//! follows is then one already proved, with a few stones added.

use super::zone::RelevanceZone;
use crate::board::{Bits, Color};
use crate::games::row::RowRule;
use crate::games::row::shapes::ShapeBoard;

/// What earlier proofs say of a position.
pub enum Advice<const WORDS: usize> {
    Won(RelevanceZone<WORDS>),
    /// This move won the most similar position.
    Try(usize),
    None,
}

struct Precedent<const WORDS: usize> {
    plan: u64,
    /// The place of the one before this in its chain, plus one.
    earlier: u32,
    attacking: Bits<WORDS>,
    defending: Bits<WORDS>,
    zone: RelevanceZone<WORDS>,
}

/// One thread's proofs with the attacker to move, filed by *plan*: a hash of the moves that the
/// attacker chose freely on the way to them.
pub struct Precedents<const WORDS: usize> {
    /// The place of the latest in each chain, plus one.
    latest: Vec<u32>,
    all: Vec<Precedent<WORDS>>,
    capacity: usize,
}

impl<const WORDS: usize> Precedents<WORDS> {
    const MOST: usize = 1 << 17;
    const LONGEST_CHAIN: usize = 64;
    /// With this many defending stones added, a position is no longer similar.
    const TOO_MANY_STONES: usize = 8;

    pub fn new(bytes: usize) -> Self {
        let capacity = (bytes / size_of::<Precedent<WORDS>>()).clamp(16, Self::MOST);
        let latest = vec![0; (capacity / 4).next_power_of_two()];
        Self { latest, all: Vec::with_capacity(capacity), capacity }
    }

    #[inline(always)]
    pub fn add(
        &mut self,
        plan: u64,
        board: &ShapeBoard<WORDS>,
        attacker: Color,
        zone: RelevanceZone<WORDS>,
    ) {
        if self.all.len() == self.capacity {
            self.all.clear();
            self.latest.fill(0);
        }
        let chain = self.chain(plan);
        let (attacking, defending) = (board.stones(attacker), board.stones(attacker.opponent()));
        self.all.push(Precedent { plan, earlier: self.latest[chain], attacking, defending, zone });
        self.latest[chain] = self.all.len() as u32;
    }

    #[inline(always)]
    pub fn advise(&self, plan: u64, board: &ShapeBoard<WORDS>, attacker: Color) -> Advice<WORDS> {
        let (attacking, defending) = (board.stones(attacker), board.stones(attacker.opponent()));
        let (mut advice, mut fewest_added) = (Advice::None, Self::TOO_MANY_STONES);
        let mut next = self.latest[self.chain(plan)];
        for _ in 0..Self::LONGEST_CHAIN {
            let Some(old) = self.all.get((next as usize).wrapping_sub(1)) else { break };
            next = old.earlier;
            if old.plan != plan || !board.empty().contains(old.zone.first.into()) {
                continue;
            }
            let (added, removed) = (defending - old.defending, old.defending - defending);
            if old.zone.needed.intersects(added | (old.attacking - attacking)) {
                continue;
            }
            // The precedent may have a defending stone that this position lacks. In freestyle that
            // only helped the defender, so the attacker can play as if it were still there.
            let may_hold = removed.is_empty() || board.rule() == RowRule::Freestyle;
            if may_hold && old.attacking.is_subset(attacking) {
                let zone = RelevanceZone { defences: old.zone.defences | removed, ..old.zone };
                if zone.tolerates(board, attacker, attacking - old.attacking, added) {
                    return Advice::Won(zone);
                }
            }
            if added.len() < fewest_added {
                (advice, fewest_added) = (Advice::Try(old.zone.first.into()), added.len());
            }
        }
        advice
    }

    #[inline(always)]
    fn chain(&self, plan: u64) -> usize {
        plan as usize & (self.latest.len() - 1)
    }
}
