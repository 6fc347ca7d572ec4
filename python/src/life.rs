//! What is proved of life and death in Go.

use std::path::PathBuf;

use pyo3::prelude::*;
use stoneproof::{LifeAnswer, Limits, Move, Notation, Point, Prospect};

use crate::engine::call;
use crate::errors::{proof_error, value_error};
use crate::game::Game;
use crate::rules::{Words, letter};

/// What becomes of some stones, with play kept to a region.
#[pyclass(frozen, module = "stoneproof")]
pub struct Life {
    pub answer: LifeAnswer,
    pub notation: Notation,
}

#[pymethods]
impl Life {
    /// "alive", "seki", "ko" or "dead": the best that the side to move can get. None if not proved.
    #[getter]
    fn result(&self) -> Option<String> {
        word(&self.answer.first)
    }

    /// The first moves that are proved to get it. There are none if nothing helps.
    #[getter]
    fn moves(&self) -> Vec<String> {
        names(&self.answer.first.moves, self.notation)
    }

    /// Whether every first move was settled.
    #[getter]
    fn complete(&self) -> bool {
        self.answer.first.is_complete
    }

    /// The result and the moves if the other side moves first.
    #[getter]
    fn otherwise(&self) -> (Option<String>, Vec<String>) {
        (word(&self.answer.otherwise), names(&self.answer.otherwise.moves, self.notation))
    }

    /// The target's colour: "b" or "w".
    #[getter]
    fn defender(&self) -> &'static str {
        letter(self.answer.defender)
    }

    #[getter]
    fn target(&self) -> Vec<String> {
        names(self.answer.problem.get_target(), self.notation)
    }

    #[getter]
    fn region(&self) -> Vec<String> {
        names(self.answer.problem.get_region(), self.notation)
    }

    /// Whether the result is the same if the empty points outside the region are the defender's.
    #[getter]
    fn certain(&self) -> bool {
        self.answer.first.is_certain
    }

    /// Best play by both sides, as far as the result is plain.
    #[getter]
    fn line(&self) -> Vec<String> {
        names(&self.answer.line, self.notation)
    }

    /// With `explain`: for each first move that gets less, its result and the play from that move on.
    #[getter]
    fn mistakes(&self) -> Vec<(Option<String>, Vec<String>)> {
        let lines = self.answer.mistakes.iter();
        lines
            .map(|line| (line.result.map(|it| it.to_string()), names(&line.moves, self.notation)))
            .collect()
    }

    #[getter]
    fn nodes(&self) -> u64 {
        self.answer.nodes
    }

    /// Writes a proof of the result, for `verify_life`.
    #[pyo3(signature = (path, seconds = 300.0))]
    fn write_proof(&self, py: Python, path: PathBuf, seconds: f64) -> PyResult<()> {
        let limits = crate::engine::limits(Some(seconds), None)?;
        call(py, &limits, |engine| engine.write_life_proof(&self.answer, path))?
            .map_err(proof_error)
    }

    fn __repr__(&self) -> String {
        let result = self.result().map_or("None".into(), |result| format!("'{result}'"));
        format!("Life(result={result}, moves={:?})", self.moves()).replace('"', "'")
    }
}

/// Checks a proof of life and death. Returns its result, game, target and region.
#[pyfunction]
pub fn verify_life(
    py: Python,
    path: PathBuf,
) -> PyResult<(String, Game, Vec<String>, Vec<String>)> {
    let (problem, result) = call(py, &Limits::default(), |engine| engine.verify_life_proof(path))?
        .map_err(proof_error)?;
    let (inner, notation) = (problem.get_game().clone(), Notation::Gtp);
    Ok((
        result.to_string(),
        Game { inner, notation },
        names(problem.get_target(), notation),
        names(problem.get_region(), notation),
    ))
}

pub fn points(words: Option<Words>, notation: Notation) -> PyResult<Vec<Point>> {
    let moves = notation.parse_moves(&Words::joined(words)).map_err(value_error)?;
    moves
        .into_iter()
        .map(|mv| mv.point().ok_or_else(|| value_error("a pass is not a point")))
        .collect()
}

fn names(moves: &[impl Into<Move> + Copy], notation: Notation) -> Vec<String> {
    moves.iter().map(|&mv| notation.name(mv)).collect()
}

fn word(prospect: &Prospect) -> Option<String> {
    prospect.result.map(|result| result.to_string())
}
