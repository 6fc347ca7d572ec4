//! How far a folder has come.

use std::fmt;

use super::Finding;

/// A count of jobs. Those with a result are all counted, even if the proof no longer needs them.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Status {
    pub proved: usize,
    pub refuted: usize,
    pub big: usize,
    /// The jobs that can be done now. Their results may lead to more.
    pub open: usize,
}

impl Status {
    pub fn count(&mut self, finding: Finding) {
        match finding {
            Finding::Proved => self.proved += 1,
            Finding::Refuted => self.refuted += 1,
            Finding::Big => self.big += 1,
        }
    }
}

impl fmt::Display for Status {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { proved, refuted, big, open } = self;
        let done = proved + refuted;
        write!(f, "{done} done ({proved} proved, {refuted} refuted), {open} open, {big} too big")
    }
}
