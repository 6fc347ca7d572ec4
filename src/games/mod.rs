//! The games, a folder to a family.

pub mod row;
