//! Proofs of a win by threats, on boards of any size. `docs/threats.md` explains the method.

mod attack;
mod costs;
mod defend;
mod fastest;
mod fours;
mod guide;
mod memory;
mod precedents;
mod prover;
mod search;
#[cfg(test)]
mod tests;
mod windows;
mod zone;

pub use fastest::fastest_win;
pub use prover::ThreatProver;
