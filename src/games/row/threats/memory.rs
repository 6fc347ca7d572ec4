//! What all threads remember, from one search to the next.
//!
//! A key covers every stone, the side to move and the attacker. So one memory serves any positions
//! of one size under one rule.

use std::array;

use super::costs::{self, Cost};
use super::model::Opinion;
use super::precedents::Precedents;
use super::search::Win;
use super::strategy::{Node, Reply, Strategies};
use super::zone::RelevanceZone;
use crate::board::{Bits, Key, Size};
use crate::search::{Claims, Entry, Table};

/// `PAYLOAD` is the words of a [`Win`]: the sets of its zone, and one more.
pub struct Memory<const WORDS: usize, const PAYLOAD: usize> {
    /// Under keys of their own, it also holds the positions that have no VCF.
    pub costs: Table<0>,
    /// If this has lost a position that `costs` calls proved, it must be proved again.
    wins: Table<PAYLOAD>,
    opinions: Table<{ Opinion::WORDS }>,
    pub precedents: Precedents<WORDS>,
    pub strategies: Strategies,
    /// The positions that threads are in now, which other threads steer away from.
    pub claims: Claims,
}

/// What the search has made of a position.
#[derive(Clone, Copy)]
pub struct Known {
    pub is_proved: bool,
    /// That of the proof, if there is one.
    pub cost: Cost,
    /// One more than the logarithm of the nodes of its longest visit.
    pub work: u8,
}

impl Known {
    const PROVED: u32 = 1 << 23;

    /// The cost of what is left to do.
    #[inline(always)]
    pub fn cost_left(self) -> Cost {
        if self.is_proved { 0 } else { self.cost }
    }
}

impl<const WORDS: usize, const PAYLOAD: usize> Memory<WORDS, PAYLOAD> {
    pub fn new(size: Size, bytes: usize) -> Self {
        const { assert!(PAYLOAD == RelevanceZone::<WORDS>::SETS * WORDS + 1) };
        // The search loses little in small tables, but a strategy is of use only if it is whole.
        let share = |sixty_fourths: usize| bytes / 64 * sixty_fourths;
        Self {
            costs: Table::new(share(11)),
            wins: Table::dense(share(10)),
            opinions: Table::dense(share(2).min(16 << 20)),
            precedents: Precedents::new(share(5)),
            strategies: Strategies::new(size, share(36)),
            claims: Claims::default(),
        }
    }

    #[inline(always)]
    pub fn known(&self, key: Key) -> Option<Known> {
        let Entry { value, work, .. } = self.costs.get(key)?;
        let (is_proved, cost) = (value & Known::PROVED != 0, (value & !Known::PROVED) as Cost);
        Some(Known { is_proved, cost, work })
    }

    #[inline(always)]
    pub fn prefetch(&self, key: Key) {
        self.costs.prefetch(key);
    }

    #[inline(always)]
    pub fn put_cost(&self, key: Key, cost: Cost, work: u8) {
        self.costs.put(key, Entry { value: cost as u32, work, payload: [] });
    }

    #[inline(always)]
    pub fn put_proved(&self, key: Key, size: u32, work: u8) {
        self.put_cost(key, costs::of_size(size) | Known::PROVED as Cost, work);
    }

    #[inline(always)]
    pub fn win(&self, key: Key) -> Option<Win<WORDS>> {
        let Entry { value, payload, .. } = self.wins.get(key)?;
        let sets = array::from_fn(|set| Bits(array::from_fn(|word| payload[set * WORDS + word])));
        let (size, next) = ((payload[PAYLOAD - 1] >> 32) as u32, Node(payload[PAYLOAD - 1] as u32));
        Some(Win {
            zone: RelevanceZone::from_sets(sets),
            reply: Reply { attack: value as u16, next },
            size,
        })
    }

    #[inline(always)]
    pub fn put_win(&self, key: Key, win: &Win<WORDS>, work: u8) {
        let (sets, last) =
            (win.zone.sets(), u64::from(win.size) << 32 | u64::from(win.reply.next.0));
        let payload =
            array::from_fn(|at| sets.get(at / WORDS).map_or(last, |set| set.0[at % WORDS]));
        self.wins.put(key, Entry { value: win.reply.attack.into(), work, payload });
    }

    #[inline(always)]
    pub fn opinion(&self, key: Key) -> Option<Opinion> {
        self.opinions.get(key).map(|entry| Opinion::unpack(entry.value, entry.payload))
    }

    #[inline(always)]
    pub fn put_opinion(&self, key: Key, opinion: &Opinion) {
        let (value, payload) = opinion.pack();
        self.opinions.put(key, Entry::new(value, 1, payload));
    }
}
