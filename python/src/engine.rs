//! Calling an engine from Python: without the GIL, and stopping on Ctrl-C.

use std::cell::Cell;
use std::sync::{Arc, Mutex};
use std::time::Duration;
use std::{mem, process};

use pyo3::exceptions::PyTypeError;
use pyo3::prelude::*;
use pyo3::types::PyDict;
use stoneproof::{Engine, Limits};

use crate::errors::value_error;

/// The keyword arguments that every search takes besides `seconds`.
pub type Keywords<'py> = Bound<'py, PyDict>;

pub fn limits(seconds: Option<f64>, more: Option<&Keywords>) -> PyResult<Limits> {
    let mut limits = Limits::default();
    for (name, value) in more.into_iter().flatten().filter(|(_, value)| !value.is_none()) {
        let count = || match value.extract::<i64>()? {
            count @ 1.. => Ok(count as u64),
            _ => Err(value_error(format!("{name} must be positive"))),
        };
        limits = match name.extract::<&str>()? {
            "nodes" => limits.nodes(count()?).time(Duration::MAX),
            "threads" => limits.threads(count()? as usize),
            "memory" => limits.memory_mib(count()? as usize),
            _ => return Err(PyTypeError::new_err(format!("unexpected keyword argument '{name}'"))),
        };
    }
    match seconds {
        Some(seconds) if seconds > 0.0 => {
            Ok(limits.time(Duration::try_from_secs_f64(seconds).unwrap_or(Duration::MAX)))
        }
        Some(_) => Err(value_error("seconds must be positive")),
        None => Ok(limits),
    }
}

/// Runs `work` on this thread's engine, while other Python threads go on.
pub fn call<T: Send>(
    py: Python,
    limits: &Limits,
    work: impl FnOnce(&mut Engine) -> T + Send,
) -> PyResult<T> {
    thread_local! {
        /// Empty during a call, since a signal handler may make a call of its own.
        static KEPT: Cell<Option<Box<Kept>>> = const { Cell::new(None) };
    }
    let mut kept = KEPT.take().unwrap_or_else(Kept::new);
    if kept.process != process::id() {
        // A fork has none of its parent's threads, so that engine can neither work nor be dropped.
        mem::forget(mem::replace(&mut kept, Kept::new()));
    }
    kept.engine.set_limits(limits.clone());
    let result = py.detach(|| work(&mut kept.engine));
    let raised = kept.raised.lock().expect("the callback does not panic").take();
    KEPT.set(Some(kept));
    raised.map_or(Ok(result), Err)
}

/// An engine, whose threads and memory serve call after call.
struct Kept {
    engine: Engine,
    process: u32,
    /// What a signal handler raised during the call, such as `KeyboardInterrupt`.
    raised: Arc<Mutex<Option<PyErr>>>,
}

impl Kept {
    fn new() -> Box<Self> {
        let (mut engine, raised) = (Engine::default(), Arc::new(Mutex::new(None)));
        let (stop, slot) = (engine.stop_handle(), Arc::clone(&raised));
        engine.on_progress(move |report| {
            if !report.has_ended()
                && let Some(Err(error)) = Python::try_attach(|py| py.check_signals())
            {
                *slot.lock().expect("the callback does not panic") = Some(error);
                stop.stop();
            }
        });
        Box::new(Self { engine, process: process::id(), raised })
    }
}
