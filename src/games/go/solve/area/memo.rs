//! What is known of each node, and on which paths it may be used.

use super::path::{FOOTPRINT_WORDS, Footprint, Terms};
use crate::board::{Bits, Key};
use crate::search::{Entry, Table};

/// Estimates of the work to prove that the mover wins, and that it loses. Neither is zero.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Effort {
    pub win: u32,
    pub loss: u32,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Status {
    Open(Effort),
    Proved { mover_wins: bool, terms: Terms },
}

/// The two names of a node.
#[derive(Clone, Copy)]
pub struct Names {
    /// The same on every path, and for symmetric states.
    pub state: Key,
    /// For this path alone.
    pub line: Key,
}

/// A table in which a proof that does not suit every path is also filed under its own line.
pub struct Memo(Table<FOOTPRINT_WORDS>);

impl Memo {
    pub fn new(bytes: usize) -> Self {
        Self(Table::new(bytes))
    }

    #[inline(always)]
    pub fn prefetch(&self, names: Names) {
        self.0.prefetch(names.state);
    }

    /// The status of a node, after a path with this footprint.
    #[inline(always)]
    pub fn recall(&self, names: Names, path: Footprint) -> Option<Status> {
        match self.get(names.state)? {
            Status::Proved { mover_wins, terms } if terms.footprint.intersects(path) => {
                // The proof must be gone over again on this path, and will probably hold.
                let (easy, hard) = (4, 1000);
                let (win, loss) = if mover_wins { (easy, hard) } else { (hard, easy) };
                self.get(names.line).or(Some(Status::Open(Effort { win, loss })))
            }
            status => Some(status),
        }
    }

    /// Stores the status of a node that is at `place` on a path with this footprint.
    #[inline(always)]
    pub fn remember(
        &self,
        names: Names,
        place: usize,
        path: Footprint,
        status: Status,
        nodes: u64,
    ) {
        let has_proof = matches!(self.get(names.state), Some(Status::Proved { .. }));
        let (general, suits_path) = match status {
            Status::Open(_) => ((!has_proof).then_some(status), !has_proof),
            Status::Proved { mover_wins, terms } if terms.leans_on as usize >= place => {
                let terms = Terms { footprint: terms.footprint, ..Terms::NONE };
                (Some(Status::Proved { mover_wins, terms }), !terms.footprint.intersects(path))
            }
            Status::Proved { mover_wins, .. } => {
                // No path is empty, so this suits none: it only sends readers to their own line.
                let terms = Terms { footprint: Bits([!0; FOOTPRINT_WORDS]), ..Terms::NONE };
                ((!has_proof).then_some(Status::Proved { mover_wins, terms }), false)
            }
        };
        if let Some(general) = general {
            self.put(names.state, general, nodes);
        }
        if !suits_path {
            self.put(names.line, status, nodes);
        }
    }

    #[inline(always)]
    fn get(&self, key: Key) -> Option<Status> {
        let Entry { value, payload, .. } = self.0.get(key)?;
        Some(if value & 1 == 0 {
            Status::Open(Effort { win: payload[0] as u32, loss: payload[1] as u32 })
        } else {
            let terms = Terms { footprint: Bits(payload), leans_on: value >> 2 };
            Status::Proved { mover_wins: value & 2 != 0, terms }
        })
    }

    #[inline(always)]
    fn put(&self, key: Key, status: Status, nodes: u64) {
        let (value, payload) = match status {
            Status::Open(effort) => (0, [effort.win.into(), effort.loss.into()]),
            Status::Proved { mover_wins, terms } => {
                (terms.leans_on << 2 | u32::from(mover_wins) << 1 | 1, terms.footprint.0)
            }
        };
        self.0.put(key, Entry::new(value, nodes, payload));
    }
}
