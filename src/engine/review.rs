//! Finding the moves of a game that provably made its result worse.

use super::Engine;
use super::main_line::extend;
use crate::board::{Color, FastMap, Move};
use crate::formats::{
    CONNECT_PROPERTY, GAME_PROPERTY, KO_PROPERTY, Notation, Note, annotate, outcome_words,
    player_name,
};
use crate::game::Outcome;
use crate::play::{Game, Loaded};
use crate::search::Proved;

/// A move with a proof on each side of it, the second worse for its player than the first.
#[derive(Clone, Debug, PartialEq, Eq)]
struct Mistake {
    number: usize,
    color: Color,
    played: Move,
    before: Outcome,
    after: Outcome,
    /// Keeps `before`, from the right move on.
    line: Vec<Move>,
}

/// Moves are known by their numbers in the record.
#[derive(Debug)]
pub struct Review<'a> {
    record: &'a Loaded,
    /// In the order of the game.
    mistakes: Vec<Mistake>,
    /// The result of perfect play after a move, where that was proved.
    outcomes: FastMap<usize, Outcome>,
    /// The moves that were proved neither right nor wrong, in order.
    unjudged: Vec<usize>,
}

type BeforeAndAfter = (Option<Proved>, Option<Outcome>);

impl<'a> Review<'a> {
    /// Works from the last move back, where proofs are easiest, with the engine's limits for each.
    /// `on_move` is called as each move is done.
    pub fn of(record: &'a Loaded, engine: &mut Engine, mut on_move: impl FnMut()) -> Self {
        let (mistakes, outcomes, unjudged) = Default::default();
        let (mut game, mut review) =
            (record.game.clone(), Self { record, mistakes, outcomes, unjudged });
        let solve = |engine: &mut Engine, game: &Game| {
            let solution = engine.solve(game);
            Some(Proved { outcome: solution.outcome?, line: solution.line })
        };
        let mut after = None;
        if let Some(foul) = record.foul {
            let before = solve(engine, &game);
            after = Some((Color::Black, before.as_ref().map(|proved| proved.outcome)));
            review.judge(&game, foul, (before, Some(Outcome::Win(Color::White))), engine);
        }
        while let Some(&(color, played)) = game.moves().last() {
            // What was found for the next move holds here only if the turn did change hands.
            let known = after.filter(|&(mover, _)| mover == color.opponent());
            game.set_to_move(color.opponent());
            let outcome = known.map_or_else(|| engine.solve(&game).outcome, |(_, outcome)| outcome);
            game.undo();

            // A move that wins proves the position before it, unless the record broke a ko rule.
            let is_win = outcome == Some(Outcome::Win(color))
                && game.outcome().is_none()
                && game.allows(color, played);
            let win = is_win.then(|| Proved { outcome: Outcome::Win(color), line: vec![played] });
            let before = win.or_else(|| solve(engine, &game));
            after = Some((color, before.as_ref().map(|proved| proved.outcome)));
            let number = record.move_numbers[game.moves().len()];
            review.judge(&game, (number, played), (before, outcome), engine);
            on_move();
        }
        review.mistakes.reverse();
        review.unjudged.reverse();
        review
    }

    /// `game` stands before the move.
    fn judge(
        &mut self,
        game: &Game,
        (number, played): (usize, Move),
        proofs: BeforeAndAfter,
        engine: &mut Engine,
    ) {
        let color = game.to_move();
        self.outcomes.extend(proofs.1.map(|outcome| (number, outcome)));
        match proofs {
            _ if game.outcome().is_some() => {}
            (Some(before), _) if before.outcome == Outcome::Win(color.opponent()) => {}
            (_, Some(after)) if after == Outcome::Win(color) => {}
            (Some(before), Some(after)) if before.outcome == after => {}
            (Some(Proved { outcome: before, mut line }), Some(after)) => {
                engine.search(|budget| extend(&mut line, game, before, budget));
                self.mistakes.push(Mistake { number, color, played, before, after, line });
            }
            _ => self.unjudged.push(number),
        }
    }

    /// The findings, a sentence to a line.
    pub fn summary(&self) -> String {
        let mut lines: Vec<_> =
            self.mistakes.iter().map(|it| it.describe(self.record.notation)).collect();
        match lines.first_mut() {
            Some(first) => first.insert_str(0, "First proved mistake: "),
            None => lines.push("No move was proved to throw away a win or a draw.".into()),
        }
        lines.extend(self.foul());
        if !self.unjudged.is_empty() {
            lines.push(format!("Not judged, for lack of time: {}.", ranges(&self.unjudged)));
        }
        lines.join("\n")
    }

    /// The record with the findings. One that came as SGF keeps all of its own text.
    pub fn sgf(&self) -> String {
        let Loaded { game, move_numbers, text, .. } = self.record;
        let (rules, notes) = (game.rules(), self.notes());
        let mut comment = format!("{}\nReviewed by stoneproof as {}", self.summary(), rules.kind);
        if game.is_counted() {
            comment += &format!(
                ", by area with komi {} and {} ko",
                game.komi_with_compensation(),
                rules.ko
            );
        }
        comment.push('.');
        annotate(text, rules.size, &self.properties(), &comment, &notes).unwrap_or_else(|| {
            let note = |number| notes.get(number).cloned().unwrap_or_default();
            game.annotated_sgf(&comment, &move_numbers.iter().map(note).collect::<Vec<_>>())
        })
    }

    /// What a reader of the review needs besides the record's own header, to come to its verdicts.
    fn properties(&self) -> Vec<(&'static str, String)> {
        let Loaded { game, settings, .. } = self.record;
        let (rules, is_go) = (game.rules(), game.is_counted());
        let has_other_ko = settings.ko.is_some() || settings.scoring.is_some();
        let properties = [
            Some((GAME_PROPERTY, rules.kind.to_string())),
            settings.connect.map(|connect| (CONNECT_PROPERTY, connect.to_string())),
            settings.komi.filter(|_| is_go).map(|komi| ("KM", komi.to_string())),
            (is_go && has_other_ko).then(|| (KO_PROPERTY, rules.ko.to_string())),
        ];
        properties.into_iter().flatten().collect()
    }

    fn foul(&self) -> Option<String> {
        let (number, mv) = self.record.foul?;
        let name = self.record.notation.name(mv);
        Some(format!("Move {number}, Black {name}, is a foul, and loses: White wins."))
    }

    /// A comment on each move with a proved result, and a variation beside each mistake.
    fn notes(&self) -> FastMap<usize, Note> {
        let note = |(&number, &outcome)| {
            (number, Note { comment: perfect_play(outcome), ..Note::default() })
        };
        let mut notes: FastMap<_, _> = self.outcomes.iter().map(note).collect();
        for (earlier, mistake) in self.mistakes.iter().enumerate() {
            let label = if earlier == 0 { "First proved mistake" } else { "Mistake" };
            let description = mistake.describe(self.record.notation);
            let note = Note {
                comment: format!("{label}: {description}\n{}", perfect_play(mistake.after)),
                is_mistake: true,
                variation: mistake.line.clone(),
                variation_comment: format!("The right move. {}", perfect_play(mistake.before)),
            };
            notes.insert(mistake.number, note);
        }
        notes
    }
}

impl Mistake {
    fn describe(&self, notation: Notation) -> String {
        let Self { number, color, played, before, after, line } = self;
        let harm = match (before, after) {
            (Outcome::Draw, _) => "turns a draw into a loss",
            (_, Outcome::Draw) => "turns a win into a draw",
            _ => "turns a win into a loss",
        };
        let verb = if *before == Outcome::Draw { "draws" } else { "wins" };
        let right =
            line.first().map_or(String::new(), |&mv| format!(" {} {verb}.", notation.name(mv)));
        format!("Move {number}, {} {}, {harm}.{right}", player_name(*color), notation.name(*played))
    }
}

fn perfect_play(outcome: Outcome) -> String {
    format!("With perfect play: {}.", outcome_words(outcome))
}

/// Rising move numbers: `moves 1-4, 7`.
fn ranges(numbers: &[usize]) -> String {
    let range = |run: &[usize]| match (run[0], run[run.len() - 1]) {
        (first, last) if first == last => first.to_string(),
        (first, last) => format!("{first}-{last}"),
    };
    let runs: Vec<_> = numbers.chunk_by(|a, b| a + 1 == *b).map(range).collect();
    format!("{} {}", if numbers.len() == 1 { "move" } else { "moves" }, runs.join(", "))
}
