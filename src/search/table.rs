//! The transposition table: a cache of search results that threads share without locks.
//!
//! A slot is two words and a payload:
//!
//! ```text
//! seal      key.low ^ a checksum of the other words
//! header    32 bits of key.high | 8 bits of work | 24 bits of value
//! payload   any number of words
//! ```
//!
//! **Collisions.** A hit matches 96 bits of key. At most 30 of them chose the bucket (in a table
//! of 64 GiB), which has four slots, so a probe is fooled with odds below 2^-64. A day's run of
//! 10^12 probes then has about one chance in 20 million of a single false hit, and at the default
//! size one in 5 billion. A slot torn by two writers fails its seal, and reads as a miss.
//!
//! **Growth.** The table starts small and splits a few buckets whenever one overflows (linear
//! hashing). So a short search touches little memory, and a long one never stops to rehash.

use std::array;
use std::sync::Mutex;
use std::sync::atomic::{AtomicU64, AtomicUsize, Ordering::Relaxed};

use super::memory::ZeroedWords;
use crate::board::{Key, mix};

/// What the table holds for one position.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Entry<const PAYLOAD: usize> {
    /// 24 bits, which mean whatever the search likes.
    pub value: u32,
    /// How dear the entry was to find. A full bucket drops its cheapest.
    pub work: u8,
    pub payload: [u64; PAYLOAD],
}

impl<const PAYLOAD: usize> Entry<PAYLOAD> {
    /// An entry that took `nodes` to find.
    #[inline(always)]
    pub fn new(value: u32, nodes: u64, payload: [u64; PAYLOAD]) -> Self {
        Self { value, work: (nodes | 1).ilog2() as u8 + 1, payload }
    }
}

/// A map from keys to entries of `PAYLOAD` extra words. It may forget, but is never wrong.
pub struct Table<const PAYLOAD: usize> {
    words: ZeroedWords,
    buckets_in_use: AtomicUsize,
    buckets_per_split: usize,
    growing: Mutex<()>,
}

const SLOTS_PER_BUCKET: usize = 4;
const FIRST_BUCKETS: usize = 256;

impl<const PAYLOAD: usize> Table<PAYLOAD> {
    const SLOT_WORDS: usize = 2 + PAYLOAD;
    const BUCKET_WORDS: usize = SLOTS_PER_BUCKET * Self::SLOT_WORDS;

    /// An empty table that may grow to `bytes`. Even zero gives a few buckets.
    pub fn new(bytes: usize) -> Self {
        let words = ZeroedWords::new((bytes / 8).max(16 * Self::BUCKET_WORDS));
        let buckets = (words.len() / Self::BUCKET_WORDS).min(FIRST_BUCKETS);
        let buckets_in_use = AtomicUsize::new(buckets);
        Self { words, buckets_in_use, buckets_per_split: 128, growing: Mutex::new(()) }
    }

    /// A table that grows more slowly, and so forgets more of its cheapest entries. It suits a
    /// search that finds those again in less time than it takes to clear and fetch more memory.
    pub fn dense(bytes: usize) -> Self {
        let mut table = Self::new(bytes);
        table.buckets_per_split = 4;
        table
    }

    #[inline(always)]
    pub fn get(&self, key: Key) -> Option<Entry<PAYLOAD>> {
        self.bucket_of(key).find_map(|slot| slot.entry_for(key))
    }

    /// Starts to fetch the key's bucket, so that several look-ups wait for memory together.
    /// That takes a fifth off the time of a NoGo solve.
    #[inline(always)]
    #[allow(unsafe_code)]
    pub fn prefetch(&self, key: Key) {
        let bucket = bucket_index(key, self.buckets_in_use.load(Relaxed));
        for _line in self.words[bucket * Self::BUCKET_WORDS..][..Self::BUCKET_WORDS].chunks(8) {
            #[cfg(target_arch = "x86_64")]
            // SAFETY: every x86-64 processor has SSE, and a prefetch changes no memory.
            unsafe {
                use std::arch::x86_64::{_MM_HINT_T0, _mm_prefetch};
                _mm_prefetch::<_MM_HINT_T0>(_line.as_ptr().cast());
            }
        }
    }

    /// Stores an entry, in place of any with the same key.
    #[inline(always)]
    pub fn put(&self, key: Key, entry: Entry<PAYLOAD>) {
        let same = self.bucket_of(key).find(|slot| slot.entry_for(key).is_some());
        let slot = same.unwrap_or_else(|| self.make_room(key));
        slot.write(key, entry);
    }

    #[inline(always)]
    fn make_room(&self, key: Key) -> Slot<'_, PAYLOAD> {
        if self.bucket_of(key).all(|slot| !slot.is_free()) {
            self.grow();
        }
        self.bucket_of(key).min_by_key(Slot::work).expect("a bucket has slots")
    }

    #[inline(always)]
    fn bucket_of(&self, key: Key) -> impl Iterator<Item = Slot<'_, PAYLOAD>> {
        self.bucket(bucket_index(key, self.buckets_in_use.load(Relaxed)))
    }

    #[inline(always)]
    fn bucket(&self, index: usize) -> impl Iterator<Item = Slot<'_, PAYLOAD>> {
        let words = &self.words[index * Self::BUCKET_WORDS..][..Self::BUCKET_WORDS];
        words.chunks_exact(Self::SLOT_WORDS).map(Slot)
    }

    /// Opens more buckets, each taking its share of an older one. A store that races with this
    /// may be lost, which costs only time.
    #[inline(never)]
    fn grow(&self) {
        let capacity = self.words.len() / Self::BUCKET_WORDS;
        if self.buckets_in_use.load(Relaxed) == capacity {
            return;
        }
        let Ok(_alone) = self.growing.try_lock() else { return };
        let before = self.buckets_in_use.load(Relaxed);
        let after = (before + self.buckets_per_split).min(capacity);
        for new in before..after {
            let old = new - (1 << new.ilog2());
            for (from, to) in self.bucket(old).zip(self.bucket(new)) {
                let (key, entry) = from.read();
                if !from.is_free() && bucket_index(key, after) == new {
                    to.write(key, entry);
                    from.clear();
                }
            }
        }
        self.buckets_in_use.store(after, Relaxed);
    }
}

impl<const PAYLOAD: usize> Drop for Table<PAYLOAD> {
    fn drop(&mut self) {
        self.words.recycle(*self.buckets_in_use.get_mut() * Self::BUCKET_WORDS);
    }
}

/// The key's low bits, with one fewer of them where that bucket is not open yet.
#[inline(always)]
fn bucket_index(key: Key, buckets: usize) -> usize {
    let mask = buckets.next_power_of_two() - 1;
    let index = key.low as usize & mask;
    if index < buckets { index } else { index & mask >> 1 }
}

struct Slot<'a, const PAYLOAD: usize>(&'a [AtomicU64]);

impl<const PAYLOAD: usize> Slot<'_, PAYLOAD> {
    const KEY_BITS: u64 = !0 << 32;
    const VALUE_BITS: u32 = (1 << 24) - 1;

    #[inline(always)]
    fn header(&self) -> u64 {
        self.0[1].load(Relaxed)
    }

    #[inline(always)]
    fn work(&self) -> u8 {
        (self.header() >> 24) as u8
    }

    #[inline(always)]
    fn is_free(&self) -> bool {
        self.work() == 0
    }

    fn clear(&self) {
        self.0[1].store(0, Relaxed);
    }

    #[inline(always)]
    fn entry_for(&self, key: Key) -> Option<Entry<PAYLOAD>> {
        let high = key.high & Self::KEY_BITS;
        if self.header() & Self::KEY_BITS != high {
            return None;
        }
        let (stored, entry) = self.read();
        (stored == Key { high, ..key } && entry.work != 0).then_some(entry)
    }

    /// The entry, and as much of its key as is kept.
    #[inline(always)]
    fn read(&self) -> (Key, Entry<PAYLOAD>) {
        let header = self.header();
        let payload = array::from_fn(|word| self.0[2 + word].load(Relaxed));
        let low = self.0[0].load(Relaxed) ^ checksum(header, payload);
        let (value, work) = (header as u32 & Self::VALUE_BITS, (header >> 24) as u8);
        (Key { low, high: header & Self::KEY_BITS }, Entry { value, work, payload })
    }

    #[inline(always)]
    fn write(&self, key: Key, entry: Entry<PAYLOAD>) {
        debug_assert!(entry.value <= Self::VALUE_BITS);
        let work = u64::from(entry.work.max(1));
        let header = key.high & Self::KEY_BITS | work << 24 | u64::from(entry.value);
        self.0[0].store(key.low ^ checksum(header, entry.payload), Relaxed);
        self.0[1].store(header, Relaxed);
        for (word, value) in self.0[2..].iter().zip(entry.payload) {
            word.store(value, Relaxed);
        }
    }
}

#[inline(always)]
fn checksum<const PAYLOAD: usize>(header: u64, payload: [u64; PAYLOAD]) -> u64 {
    payload.into_iter().fold(header, |sum, word| mix(sum) ^ word)
}

#[cfg(test)]
mod tests {
    use super::*;

    fn entry(number: u64) -> Entry<2> {
        Entry::new(number as u32, number % 100, [mix(number), !number])
    }

    /// Stores the numbered entries, and counts those that are still there, whole.
    fn fill_and_count(table: &Table<2>, count: u64) -> usize {
        (0..count).for_each(|number| table.put(Key::of([number]), entry(number)));
        let found = (0..count).filter_map(|n| table.get(Key::of([n])).map(|found| (n, found)));
        found.inspect(|&(number, found)| assert_eq!(found, entry(number))).count()
    }

    #[test]
    fn a_growing_table_keeps_nearly_everything() {
        assert!(fill_and_count(&Table::new(64 << 20), 100_000) > 98_000);
    }

    #[test]
    fn a_dense_table_keeps_most_entries_in_under_half_the_memory() {
        let tables = [Table::new(64 << 20), Table::dense(64 << 20)];
        let [_, kept] = tables.each_ref().map(|table| fill_and_count(table, 100_000));
        let [usual, dense] = tables.map(|table| table.buckets_in_use.load(Relaxed));
        assert!(kept > 80_000 && 2 * dense < usual, "{kept} kept in {dense} of {usual} buckets");
    }

    #[test]
    fn a_table_in_recycled_memory_starts_empty() {
        for count in [10, 1500, 50_000, 10] {
            let table = Table::new(8 << 20);
            assert!(table.words.iter().all(|word| word.load(Relaxed) == 0));
            assert!(fill_and_count(&table, count) > 0);
        }
    }

    #[test]
    fn a_full_table_stays_within_its_bytes() {
        assert_eq!(fill_and_count(&Table::new(100 << 10), 100_000), (100 << 10) / 32);
    }

    #[test]
    fn racing_threads_never_read_a_torn_entry() {
        let table = Table::new(0);
        std::thread::scope(|scope| {
            for _ in 0..4 {
                scope.spawn(|| (0..2000).for_each(|_| assert!(fill_and_count(&table, 100) <= 100)));
            }
        });
    }
}
