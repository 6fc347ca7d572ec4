//! Proofs that can be checked without trusting the search: their format, a checker, a writer and
//! a player.
//! `docs/proofs.md` explains them.

pub mod check;
pub mod follow;
pub mod format;
#[cfg(test)]
pub mod tests;
pub mod write;

use crate::search::Limits;

/// The most that the lemmas of one claim may take, while it is written or checked.
pub fn lemma_memory(limits: &Limits) -> usize {
    limits.memory_mib.max(1024).saturating_mul(1 << 20)
}
