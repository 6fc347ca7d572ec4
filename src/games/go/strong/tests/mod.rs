//! The strong player: its knowledge against the rules and known shapes, and its judgement.

mod knowledge;
mod player;
mod proofs;
