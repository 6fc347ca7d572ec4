//! The games, a folder to a family.

pub mod go;
pub mod row;
mod rules;

pub use rules::{GameKind, Rules, RulesError, parse_komi};
