//! Finding the moves of a game that provably made its result worse.

use super::Game;
use super::main_line::extend;
use crate::board::{Color, Move};
use crate::formats::{Note, outcome_words, player_name};
use crate::game::Outcome;
use crate::search::{Budget, Limits, Proved};

/// A move with a proof on each side of it, the second worse for its player than the first.
#[derive(Clone, Debug, PartialEq, Eq)]
struct Mistake {
    /// Its place among the game's moves, from zero.
    index: usize,
    color: Color,
    played: Move,
    before: Outcome,
    after: Outcome,
    /// Keeps `before`, from the right move on.
    line: Vec<Move>,
}

#[derive(Debug, Default)]
pub struct Review {
    /// In the order of the game.
    mistakes: Vec<Mistake>,
    /// For each move, the result of perfect play after it, if that was proved.
    outcomes: Vec<Option<Outcome>>,
    /// The places of the moves that were proved neither right nor wrong, in order.
    unjudged: Vec<usize>,
}

type BeforeAndAfter = (Option<Proved>, Option<Outcome>);

impl Review {
    /// Works from the last move back, where proofs are easiest, with `limits` for each position.
    /// `on_move` is called as each move is done.
    pub fn of(game: &Game, limits: &Limits, mut on_move: impl FnMut()) -> Self {
        let (mut game, mut review) = (game.clone(), Self::default());
        let solve = |game: &Game| {
            let solution = game.solve(limits);
            Some(Proved { outcome: solution.outcome?, line: solution.line })
        };
        let mut after = None;
        while let Some(&(color, played)) = game.moves().last() {
            // What was found for the next move holds here only if the turn did change hands.
            let known = after.filter(|&(mover, _)| mover == color.opponent());
            game.set_to_move(color.opponent());
            let outcome = known.map_or_else(|| game.solve(limits).outcome, |(_, outcome)| outcome);
            game.undo();

            // A move that wins proves the position before it, unless the record broke a ko rule.
            let is_win = outcome == Some(Outcome::Win(color))
                && game.outcome().is_none()
                && game.position().check(color, played).is_ok();
            let win = is_win.then(|| Proved { outcome: Outcome::Win(color), line: vec![played] });
            let before = win.or_else(|| solve(&game));
            after = Some((color, before.as_ref().map(|proved| proved.outcome)));
            review.judge(&game, played, (before, outcome), limits);
            on_move();
        }
        review.mistakes.reverse();
        review.outcomes.reverse();
        review.unjudged.reverse();
        review
    }

    /// `game` stands before the move.
    fn judge(&mut self, game: &Game, played: Move, proofs: BeforeAndAfter, limits: &Limits) {
        let (index, color) = (game.moves().len(), game.to_move());
        self.outcomes.push(proofs.1);
        match proofs {
            _ if game.outcome().is_some() => {}
            (Some(before), _) if before.outcome == Outcome::Win(color.opponent()) => {}
            (_, Some(after)) if after == Outcome::Win(color) => {}
            (Some(before), Some(after)) if before.outcome == after => {}
            (Some(Proved { outcome: before, mut line }), Some(after)) => {
                Budget::run(limits, |budget| extend(&mut line, game, before, budget));
                self.mistakes.push(Mistake { index, color, played, before, after, line });
            }
            _ => self.unjudged.push(index),
        }
    }

    /// The findings, a sentence to a line.
    pub fn summary(&self) -> String {
        let mut lines: Vec<_> = self.mistakes.iter().map(Mistake::describe).collect();
        match lines.first_mut() {
            Some(first) => first.insert_str(0, "First proved mistake: "),
            None => lines.push("No move was proved to throw away a win or a draw.".into()),
        }
        if !self.unjudged.is_empty() {
            lines.push(format!("Not judged, for lack of time: {}.", ranges(&self.unjudged)));
        }
        lines.join("\n")
    }

    /// A comment on each move with a proved result, and a variation beside each mistake.
    pub fn notes(&self) -> Vec<Note> {
        let note = |&outcome: &Option<Outcome>| Note {
            comment: outcome.map_or(String::new(), perfect_play),
            ..Note::default()
        };
        let mut notes: Vec<_> = self.outcomes.iter().map(note).collect();
        for (number, mistake) in self.mistakes.iter().enumerate() {
            let label = if number == 0 { "First proved mistake" } else { "Mistake" };
            notes[mistake.index] = Note {
                comment: format!(
                    "{label}: {}\n{}",
                    mistake.describe(),
                    perfect_play(mistake.after)
                ),
                is_mistake: true,
                variation: mistake.line.clone(),
                variation_comment: format!("The right move. {}", perfect_play(mistake.before)),
            };
        }
        notes
    }
}

impl Mistake {
    fn describe(&self) -> String {
        let Self { index, color, played, before, after, line } = self;
        let harm = match (before, after) {
            (Outcome::Draw, _) => "turns a draw into a loss",
            (_, Outcome::Draw) => "turns a win into a draw",
            _ => "turns a win into a loss",
        };
        let verb = if *before == Outcome::Draw { "draws" } else { "wins" };
        let right = line.first().map_or(String::new(), |mv| format!(" {mv} {verb}."));
        format!("Move {}, {} {played}, {harm}.{right}", index + 1, player_name(*color))
    }
}

fn perfect_play(outcome: Outcome) -> String {
    format!("With perfect play: {}.", outcome_words(outcome))
}

/// Rising places as move numbers: `moves 1-4, 7`.
fn ranges(indices: &[usize]) -> String {
    let range = |run: &[usize]| match (run[0] + 1, run[run.len() - 1] + 1) {
        (first, last) if first == last => first.to_string(),
        (first, last) => format!("{first}-{last}"),
    };
    let runs: Vec<_> = indices.chunk_by(|a, b| a + 1 == *b).map(range).collect();
    format!("{} {}", if indices.len() == 1 { "move" } else { "moves" }, runs.join(", "))
}
