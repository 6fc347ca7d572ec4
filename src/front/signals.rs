//! What the program does when it is told to end.

/// Called once, at start-up.
pub fn install() {}
