//! The questions that GNU Go's commands ask: can these stones be captured, or saved, and how?

use super::{Life, LifeError, LifeProblem};
use crate::board::{Move, Point};
use crate::engine::Engine;
use crate::games::go::life::{Problem, Question, Reader};
use crate::play::Game;
use crate::search::Budget;

/// What is asked of a stone's chain.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Aim {
    /// It must live.
    Life,
    /// It must get away. Play may go anywhere on the board.
    Escape,
}

/// What one side achieves by moving first.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Fight {
    Fails,
    /// With a pass if no move is needed. A seki saves the stones.
    Wins(Move),
    /// A ko for which the opponent must find the first threat.
    GoodKo(Move),
    BadKo(Move),
}

impl Engine {
    /// For each entry of `is_attack`, what the attacker or else the defender achieves, if that is proved.
    pub(crate) fn fights<const N: usize>(
        &mut self,
        game: &Game,
        (stone, aim): (Point, Aim),
        is_attack: [bool; N],
    ) -> Result<[Option<Fight>; N], LifeError> {
        let problem = LifeProblem::new(game.clone()).target(&[stone]);
        let (mut posed, owner) = (problem.posed()?, game.stone_at(stone).expect("a target"));
        // These answers have no room for an assumption, so it gets the hardest test.
        posed.is_thorough = true;
        Ok(self.search(|budget| {
            std::array::from_fn(|place| {
                let posed =
                    posed.with_mover(if is_attack[place] { owner.opponent() } else { owner });
                fight(&posed, aim, &budget.share(if place + 1 == N { 1.0 } else { 0.6 }))
            })
        }))
    }
}

fn fight(problem: &Problem, aim: Aim, budget: &Budget) -> Option<Fight> {
    let reading = match aim {
        Aim::Life => problem.read(budget),
        Aim::Escape => problem.chase(budget),
    };
    let (result, reader, root) = (reading.result?, &*reading.reader, reading.root);
    if !reading.is_certain {
        // GNU Go's replies have no room for an assumption.
        log::warn!("this takes the empty points around the group's region for the attacker's wall");
    }
    let is_attack = problem.mover != reader.frame.defender;
    if is_attack && result >= Life::Seki || !is_attack && result == Life::Dead {
        return Some(Fight::Fails);
    } else if result == Life::Ko {
        let without_threats = reader.prove(&root, Question::WithoutThreats, budget).ok()?;
        let moves = reading.moves(&choosing(reader, budget)).good;
        let keeps_the_lead = |&mv: &Move| {
            let next = reader.after(&root, mv).expect("a legal move");
            reader
                .prove(&next, Question::WithoutThreats, budget)
                .is_ok_and(|proof| proof.winner == root.mover)
        };
        return match without_threats.winner == root.mover {
            true => moves
                .iter()
                .copied()
                .find(keeps_the_lead)
                .map(Fight::GoodKo)
                .or(moves.first().copied().map(Fight::BadKo)),
            false => moves.first().copied().map(Fight::BadKo),
        };
    }
    let moves = reading.moves(&choosing(reader, budget)).good;
    moves.last().filter(|&&mv| mv == Move::Pass).or(moves.first()).copied().map(Fight::Wins)
}

/// Any proved move will do, so the search for the simplest gets little.
fn choosing<'a>(reader: &Reader, budget: &'a Budget) -> Budget<'a> {
    budget.at_most(4 * reader.nodes() + 20_000)
}
