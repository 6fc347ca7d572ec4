//! What searches and the checker return.

use pyo3::prelude::*;
use stoneproof::Notation;

use crate::game::Game;

/// What was proved of a position. It is never a guess.
#[pyclass(frozen, module = "stoneproof")]
pub struct Solution {
    pub inner: stoneproof::Solution,
    pub notation: Notation,
}

#[pymethods]
impl Solution {
    /// "b", "w" or "draw", or None if the limits were reached first.
    #[getter]
    fn winner(&self) -> Option<String> {
        self.inner.outcome().map(|outcome| outcome.to_string())
    }

    /// A move that achieves the result, if the side to move wins or draws an unfinished game.
    #[getter(r#move)]
    fn best_move(&self) -> Option<String> {
        self.inner.best_move().map(|mv| self.notation.name(mv))
    }

    /// Moves that keep the result, from the side to move.
    #[getter]
    fn line(&self) -> Vec<String> {
        self.inner.line().iter().map(|&mv| self.notation.name(mv)).collect()
    }

    /// How many positions the search visited.
    #[getter]
    fn nodes(&self) -> u64 {
        self.inner.nodes()
    }

    fn __repr__(&self) -> String {
        let [winner, mv] = [self.winner(), self.best_move()]
            .map(|text| text.map_or("None".into(), |text| format!("'{text}'")));
        format!("Solution(winner={winner}, move={mv}, nodes={})", self.nodes())
    }
}

/// What a proof file has been checked to prove.
#[pyclass(frozen, module = "stoneproof")]
pub struct Proof(pub stoneproof::VerifiedProof);

#[pymethods]
impl Proof {
    /// The position and the rules, as the file states them.
    #[getter]
    fn game(&self) -> Game {
        Game { inner: self.0.game(), notation: Notation::Gtp }
    }

    /// "b", "w" or "draw".
    #[getter]
    fn winner(&self) -> String {
        self.0.outcome().to_string()
    }

    /// How many steps were checked.
    #[getter]
    fn lemmas(&self) -> u64 {
        self.0.lemmas()
    }

    fn __repr__(&self) -> String {
        format!("Proof(winner='{}', lemmas={})", self.winner(), self.lemmas())
    }
}
