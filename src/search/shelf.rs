//! Where tables wait between the searches of one engine.

use std::any::Any;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

/// Tables that may outlive the search that made them.
pub trait Lasting: Any + Send + Sync {
    /// The most that they may grow to.
    fn bytes(&self) -> usize;
}

/// It holds the tables of one game at a time.
#[derive(Default)]
pub struct Shelf(Mutex<Option<Arc<dyn Any + Send + Sync>>>);

impl Shelf {
    /// The tables that are here if they still `serve`, or else `new` ones in their place.
    pub fn get_or_replace<T: Lasting>(
        &self,
        serve: impl FnOnce(&T) -> bool,
        new: impl FnOnce() -> T,
    ) -> Arc<T> {
        let mut kept = self.kept();
        let old = kept.take().and_then(|old| old.downcast().ok()).filter(|old| serve(old));
        let tables = old.unwrap_or_else(|| Arc::new(new()));
        *kept = Some(tables.clone());
        tables
    }

    pub fn empty(&self) {
        *self.kept() = None;
    }

    fn kept(&self) -> MutexGuard<'_, Option<Arc<dyn Any + Send + Sync>>> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }
}
