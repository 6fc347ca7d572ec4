//! What all threads remember, from one call to the next.

use std::array;

use super::costs::Cost;
use super::zone::RelevanceZone;
use crate::board::{Bits, Key};
use crate::search::{Claims, Entry, Table};

/// `PAYLOAD` is the three sets of a zone: `3 * WORDS`.
pub struct Memory<const WORDS: usize, const PAYLOAD: usize> {
    /// A cost of zero means "look in `zones`". If that table has lost the entry, the position
    /// must be proved again.
    costs: Table<0>,
    zones: Table<PAYLOAD>,
    /// The positions that have no VCF.
    pub dead_ends: Table<0>,
    /// The positions that threads are in now, which other threads steer away from.
    pub claims: Claims,
}

impl<const WORDS: usize, const PAYLOAD: usize> Memory<WORDS, PAYLOAD> {
    pub fn new(bytes: usize) -> Self {
        const { assert!(PAYLOAD == 3 * WORDS) };
        let [costs, dead_ends] = [bytes / 2, bytes / 8].map(Table::new);
        Self { costs, zones: Table::new(bytes / 8 * 3), dead_ends, claims: Claims::default() }
    }

    #[inline(always)]
    pub fn cost(&self, key: Key) -> Option<Cost> {
        self.costs.get(key).map(|entry| entry.value as Cost)
    }

    /// The logarithm of the nodes that the position took, or zero.
    pub fn work(&self, key: Key) -> u8 {
        self.costs.get(key).map_or(0, |entry| entry.work)
    }

    #[inline(always)]
    pub fn put_cost(&self, key: Key, cost: Cost, nodes: u64) {
        self.costs.put(key, Entry::new(cost as u32, nodes, []));
    }

    #[inline(always)]
    pub fn zone(&self, key: Key) -> Option<RelevanceZone<WORDS>> {
        let Entry { value, payload, .. } = self.zones.get(key)?;
        let [needed, defences, attacks] =
            array::from_fn(|set| Bits(array::from_fn(|word| payload[set * WORDS + word])));
        let (spare_moves, first) = ((value >> 16) as u8, value as u16);
        Some(RelevanceZone { needed, defences, attacks, spare_moves, first })
    }

    #[inline(always)]
    pub fn put_zone(&self, key: Key, zone: &RelevanceZone<WORDS>, nodes: u64) {
        let sets = [zone.needed, zone.defences, zone.attacks];
        let payload = array::from_fn(|word| sets[word / WORDS].0[word % WORDS]);
        let value = u32::from(zone.spare_moves) << 16 | u32::from(zone.first);
        self.zones.put(key, Entry::new(value, nodes, payload));
        self.put_cost(key, 0, nodes);
    }
}
