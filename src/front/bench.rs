//! `stoneproof bench`.

pub use crate::engine::bench::run;
