//! A problem's result in one frame, and how much of it depends on the outside.

use std::sync::Arc;

use super::frame::{Frame, Outside};
use super::question::{ATTACKER, DEFENDER, Life};
use super::reader::{Node, Reader, Steering};
use super::study::Moves;
use super::survey::Survey;
use crate::board::{Color, Move};
use crate::search::Budget;

/// A problem in one frame, with its solver and what that has proved.
pub struct Reading {
    pub reader: Arc<Reader<'static>>,
    pub root: Node,
    /// The best that the mover can get, if the outside is the attacker's wall.
    pub result: Option<Life>,
    /// Whether the result is the same if the outside is the defender's wall.
    pub is_certain: bool,
    /// A solver that gives the attacker less of the outside, and has proved the same result.
    pub(super) stricter: Option<Reader<'static>>,
}

impl Reading {
    pub(super) fn new(reader: Arc<Reader<'static>>, root: Node, budget: &Budget) -> Self {
        let (frame, result) = (reader.frame, reader.result(&root, budget).ok());
        let part = budget.share(0.25);
        let part = part.at_most(2 * reader.nodes() + 1000);
        let mut reading = Self { reader, root, result, is_certain: false, stricter: None };
        // The defender's wall can only help the defender, so one question shows that it changes nothing.
        reading.is_certain = result.is_some()
            && has_only_outer_friends(&frame)
            && (result == Some(Life::Alive)
                || frame.is_enclosed()
                || reading.retry(Outside::Open, &part) == Some(ATTACKER));
        reading
    }

    /// Who wins, in another view of the outside, if the defender tries for more than the result.
    pub(super) fn retry(&mut self, outside: Outside, budget: &Budget) -> Option<Color> {
        let question = self.result?.question_for(ATTACKER)?;
        let frame = Some(Frame { outside, ..self.reader.frame }).filter(Frame::is_legal)?;
        // Up to four of these share the quarter that the first solvers leave.
        let reader = Reader::new(frame, Steering::default(), budget.memory() / 16);
        let winner = reader.prove(&self.root, question, budget).ok()?.winner;
        if winner == ATTACKER {
            self.stricter = Some(reader);
        }
        Some(winner)
    }

    /// The first moves that get the result. An attacker's must pass every test that the result has.
    pub fn moves(&self, budget: &Budget) -> Moves {
        let Some(result) = self.result else { return Moves::default() };
        let Some(stricter) = self.attackers_judge() else {
            return self.reader.moves_for(&self.root, result, budget);
        };
        let strict = stricter.moves_for(&self.root, result, &budget.share(0.7));
        let Moves { good, is_complete } = self.reader.moves_for(&self.root, result, budget);
        Moves {
            is_complete: is_complete && good.iter().all(|mv| strict.good.contains(mv)),
            ..strict
        }
    }

    /// Whether a first move that gets the result by the attacker's wall passes those tests too.
    pub fn confirms(&self, mv: Move, budget: &Budget) -> bool {
        self.attackers_judge().is_none_or(|stricter| {
            let question = self.result.and_then(|result| result.question_for(ATTACKER));
            stricter.after(&self.root, mv).zip(question).is_some_and(|(next, question)| {
                stricter.prove(&next, question, budget).is_ok_and(|proof| proof.winner == ATTACKER)
            })
        })
    }

    /// The solver whose lines show the result best: a kill should lean on the outside least.
    pub fn line_reader(&self) -> &Reader<'static> {
        self.stricter.as_ref().filter(|_| self.result == Some(Life::Dead)).unwrap_or(&self.reader)
    }

    fn attackers_judge(&self) -> Option<&Reader<'static>> {
        self.stricter.as_ref().filter(|_| self.root.mover == ATTACKER)
    }

    /// Whether a wider frame doubts some of the wall, which can only help the defender.
    pub(super) fn may_gain_in(&self, wider: &Frame) -> bool {
        let frame = &self.reader.frame;
        let wall = frame.wall() & frame.board.grid.around(frame.region);
        self.result != Some(Life::Alive) && !wall.is_subset(wider.wall())
    }

    pub(super) fn is_urgent(&self, budget: &Budget) -> bool {
        let part = budget.share(0.25);
        let part = part.at_most(self.reader.nodes() + 1000);
        self.result.is_some_and(|result| self.reader.is_urgent(&self.root, result, &part))
    }
}

/// A region that was given may end beside a stone of the defender's that is shut in itself.
fn has_only_outer_friends(frame: &Frame) -> bool {
    let friends = frame.friends();
    friends.is_empty() || friends.is_subset(Survey::new(&frame.board).havens(DEFENDER))
}
