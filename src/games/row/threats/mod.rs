//! The threat prover: victory by continuous fours (VCF) or by continuous threats (VCT), on boards
//! of any size. `docs/threats.md` explains the method.

mod attack;
mod costs;
mod defend;
mod fastest;
mod guide;
mod memory;
mod precedents;
mod prover;
mod search;
#[cfg(test)]
mod tests;
mod vcf;
mod windows;
mod zone;

pub use fastest::fastest_win;
pub use prover::ThreatProver;
