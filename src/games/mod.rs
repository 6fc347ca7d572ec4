//! The games, a folder to a family.

pub mod go;
pub mod row;
mod rule_set;
mod rules;

pub use rule_set::RuleSet;
pub use rules::{GameKind, Rules, RulesError, parse_komi};
