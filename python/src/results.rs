//! What searches and the checker return.

use pyo3::prelude::*;
use stoneproof::Notation;

use crate::game::Game;

/// What was proved of a position. It is never a guess.
#[pyclass(frozen, eq, module = "stoneproof")]
#[derive(PartialEq)]
pub struct Solution {
    /// "b", "w" or "draw", or None if the limits were reached first.
    #[pyo3(get)]
    winner: Option<String>,
    /// A move that achieves the result, if the side to move wins or draws an unfinished game.
    #[pyo3(get, name = "move")]
    best_move: Option<String>,
    /// Moves that keep the result, from the side to move.
    #[pyo3(get)]
    line: Vec<String>,
    /// How many positions the search visited.
    #[pyo3(get)]
    nodes: u64,
}

type SolutionFields = (Option<String>, Option<String>, Vec<String>, u64);

impl Solution {
    pub fn of(solution: &stoneproof::Solution, notation: Notation) -> Self {
        Self {
            winner: solution.outcome().map(|outcome| outcome.to_string()),
            best_move: solution.best_move().map(|mv| notation.name(mv)),
            line: solution.line().iter().map(|&mv| notation.name(mv)).collect(),
            nodes: solution.nodes(),
        }
    }
}

#[pymethods]
impl Solution {
    /// Only pickling needs this.
    #[new]
    #[pyo3(signature = (fields, /))]
    fn new(fields: SolutionFields) -> Self {
        let (winner, best_move, line, nodes) = fields;
        Self { winner, best_move, line, nodes }
    }

    fn __getnewargs__(&self) -> (SolutionFields,) {
        ((self.winner.clone(), self.best_move.clone(), self.line.clone(), self.nodes),)
    }

    fn __repr__(&self) -> String {
        let [winner, mv] = [&self.winner, &self.best_move]
            .map(|text| text.as_ref().map_or("None".into(), |text| format!("'{text}'")));
        format!("Solution(winner={winner}, move={mv}, nodes={})", self.nodes)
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
