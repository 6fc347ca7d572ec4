//! The functions of the module.

use std::path::PathBuf;

use pyo3::prelude::*;

use crate::engine::{Keywords, call, limits};
use crate::errors::proof_error;
use crate::game::Game;
use crate::results::{Proof, Solution};

/// Solves each game on one core, with all cores at work. Each has the whole limit on time and nodes.
#[pyfunction]
#[pyo3(signature = (games, seconds = None, **more))]
pub fn solve_many(
    games: &Bound<PyAny>,
    seconds: Option<f64>,
    more: Option<&Keywords>,
) -> PyResult<Vec<Solution>> {
    /// So many games are copied at a time: little memory, and enough to keep every core busy.
    const BATCH: usize = 16_384;
    let (py, limits) = (games.py(), limits(seconds, more)?);
    let (mut games, mut solutions) = (games.try_iter()?, Vec::new());
    loop {
        let (mut batch, mut notations) = (Vec::new(), Vec::new());
        for game in games.by_ref().take(BATCH) {
            let Game { inner, notation } = game?.cast::<Game>()?.try_borrow()?.clone();
            batch.push(inner);
            notations.push(notation);
        }
        if batch.is_empty() {
            return Ok(solutions);
        }
        let solved = call(py, &limits, |engine| engine.solve_many(&batch))?;
        solutions.extend(
            solved
                .into_iter()
                .zip(notations)
                .map(|(inner, notation)| Solution::of(&inner, notation)),
        );
        py.check_signals()?;
    }
}

/// Checks a proof file against the rules alone. A file that proves nothing raises `ValueError`.
#[pyfunction]
#[pyo3(signature = (path, **more))]
pub fn verify(py: Python, path: PathBuf, more: Option<&Keywords>) -> PyResult<Proof> {
    call(py, &limits(None, more)?, |engine| engine.verify_proof(path))?
        .map(Proof)
        .map_err(proof_error)
}
