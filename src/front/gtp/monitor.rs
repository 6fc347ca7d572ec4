//! Watching a session's searches, for live graphics and statistics.

use std::io::{self, Write};
use std::sync::{Arc, Mutex, PoisonError};

use super::gfx::Drawing;
use crate::engine::Report;

#[derive(Default)]
pub struct Monitor {
    /// Whether a long search is drawn on standard error, where GoGui looks for it.
    pub is_live: bool,
    last_search: Arc<Mutex<Option<Report>>>,
}

impl Monitor {
    pub fn watcher(&self) -> impl Fn(&Report) + Send + Sync + use<> {
        let (is_live, last_search) = (self.is_live, Arc::clone(&self.last_search));
        move |report| {
            if report.has_ended {
                *last_search.lock().unwrap_or_else(PoisonError::into_inner) = Some(report.clone());
            } else if is_live {
                let block =
                    format!("gogui-gfx:\n{}\n\n", Drawing::default().report(report).finish());
                // A controller that has closed standard error still wants its reply.
                let _ = io::stderr().write_all(block.as_bytes());
            }
        }
    }

    pub fn last_search(&self) -> Option<Report> {
        self.last_search.lock().unwrap_or_else(PoisonError::into_inner).clone()
    }
}
