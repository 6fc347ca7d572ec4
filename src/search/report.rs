//! What a running search tells those who watch it.

use std::fmt;
use std::sync::Arc;
use std::time::Duration;

use super::MoveValue;
use super::mcts::Estimate;
use crate::board::Color;

/// How far a search has come.
#[derive(Clone, Debug)]
pub struct Report {
    pub nodes: u64,
    pub elapsed: Duration,
    pub interim: Interim,
    /// Every search ends with one such report.
    pub has_ended: bool,
}

/// What a search has to show before it ends, about the moves of one colour.
#[derive(Clone, Debug, Default)]
pub enum Interim {
    #[default]
    Nothing,
    /// Proofs, for those moves that have a value.
    Values(Color, Vec<MoveValue>),
    Estimate(Color, Estimate),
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
