//! What a running search tells those who watch it.

use std::fmt;
use std::sync::Arc;
use std::time::Duration;

use super::MoveValue;
use super::mcts::Estimate;

/// How far a search has come.
#[derive(Clone, Debug, Default)]
pub struct Report {
    pub nodes: u64,
    pub elapsed: Duration,
    pub interim: Interim,
}

/// What a search has to show before it ends.
#[derive(Clone, Debug, Default)]
pub enum Interim {
    #[default]
    Nothing,
    /// Proofs, for those moves that have a value.
    Values(Vec<MoveValue>),
    Estimate(Estimate),
}

/// Is told how each search is going, on the thread that waits for it.
#[derive(Clone)]
pub struct Observer(pub Arc<dyn Fn(&Report) + Send + Sync>);

impl Observer {
    /// A search that is shorter than this is never reported.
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
