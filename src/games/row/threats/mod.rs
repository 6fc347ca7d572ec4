//! The threat prover: victory by continuous fours (VCF) or by continuous threats (VCT), on boards
//! of any size. `docs/threats.md` explains the method.

mod attack;
mod costs;
mod cursor;
mod defend;
mod fastest;
mod line;
mod memory;
mod mirrors;
mod model;
mod precedents;
mod prover;
mod search;
mod strategy;
#[cfg(test)]
mod tests;
mod vcf;
mod windows;
mod zone;

/// What the trainer of the model needs, to run searches and to read what they found.
#[cfg(feature = "tune")]
pub mod for_tuning {
    pub use super::costs::*;
    pub use super::memory::Known;
    pub use super::model::{COST_UNIT, MIDDLING_COST, Model, candidates, graph, network};
    pub use super::prover::{Prover, ThreatProver};
    pub use super::search::{Search, Status};
    pub use crate::games::row::shapes::Threat;
}

pub use cursor::{Attack, Cursor};
pub use fastest::fastest_win;
pub use prover::{ThreatProver, new_prover};
