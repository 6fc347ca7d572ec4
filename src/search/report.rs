//! What a running search tells those who watch it.

use std::fmt;
use std::sync::Arc;
use std::time::Duration;

use super::{Candidates, MoveValue};
use crate::board::Color;

/// How far a search has come.
#[derive(Clone, Debug)]
pub struct Report {
    pub(crate) nodes: u64,
    pub(crate) elapsed: Duration,
    pub(crate) interim: Interim,
    pub(crate) has_ended: bool,
}

impl Report {
    /// How many positions the search has visited.
    pub fn nodes(&self) -> u64 {
        self.nodes
    }

    /// The time since it began.
    pub fn elapsed(&self) -> Duration {
        self.elapsed
    }

    /// The move values so far, if the search is for those.
    pub fn move_values(&self) -> Option<&[MoveValue]> {
        if let Interim::Values(_, values) = &self.interim { Some(values) } else { None }
    }

    /// Whether this is its last report. Every search has one.
    pub fn has_ended(&self) -> bool {
        self.has_ended
    }
}

/// What a search has to show before it ends. The colour is that of the moves.
#[derive(Clone, Debug, Default)]
pub enum Interim {
    #[default]
    Nothing,
    /// Proofs, for those moves that have a value.
    Values(Color, Vec<MoveValue>),
    /// The part of a proof file that has been checked.
    Checked(f64),
    Candidates(Candidates),
}

/// Is told how each search is going, on the thread that waits for it.
#[derive(Clone)]
pub struct Observer(pub Arc<dyn Fn(&Report) + Send + Sync>);

impl Observer {
    /// The time between two reports.
    pub const INTERVAL: Duration = Duration::from_millis(300);

    pub fn new(tell: impl Fn(&Report) + Send + Sync + 'static) -> Self {
        Self(Arc::new(tell))
    }
}

impl fmt::Debug for Observer {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("Observer")
    }
}
