//! The forms in which `solve` gives its answer.

use indicatif::HumanCount;
use serde_json::{Map, json};

use super::explanation;
use crate::board::{Color, Move, Point};
use crate::engine::Limits;
use crate::engine::{Analysis, Candidate, Candidates, Engine, USUAL_COUNT};
use crate::formats::{
    Notation, Overlay, Value, diagram, margin_words, player_name, value_list, verdict_words,
    worth_words,
};
use crate::front::screen::Screen;
use crate::games::Scoring;
use crate::play::Game;

#[derive(Clone, Copy)]
pub enum Style {
    /// The verdict, and then a line for each other finding.
    Plain,
    /// The same without the main line, and with tabs between the findings.
    OneLine,
    /// The verdict, the board and sentences.
    Terminal(Screen),
    Json,
}

pub struct Answer<'a> {
    pub game: &'a Game,
    pub analysis: &'a Analysis,
    pub limits: &'a Limits,
    pub notation: Notation,
}

impl Answer<'_> {
    pub fn text(&self, style: Style) -> String {
        let line = self.line();
        let (verdict, margin, values) = (Some(self.verdict()), self.margin(), self.values());
        let explanation = self.analysis.explanation.as_ref();
        let why = explanation.map(|it| it.words(self.game, self.notation));
        match style {
            Style::Plain => joined([verdict, line, margin, values, why, self.estimate()], "\n"),
            Style::OneLine => {
                let why = explanation.map(|it| it.headline(self.game));
                joined([verdict, margin, values, why, self.brief_estimate()], "\t")
            }
            Style::Terminal(screen) => {
                let board = Some(format!("\n{}\n", self.board(screen)));
                let parts = [verdict, board, Some(self.sentence()), line, margin, self.key(), why];
                let rest = [self.estimate(), Some(self.effort())];
                joined(parts.into_iter().chain(self.pairings()).chain(rest), "\n")
            }
            Style::Json => self.json().to_string(),
        }
    }

    /// The findings in words, for someone who has the board in view.
    pub fn sentences(&self) -> String {
        let why = self.analysis.explanation.as_ref().map(|it| it.words(self.game, self.notation));
        joined([Some(self.sentence()), self.line(), why, self.estimate()], "\n")
    }

    fn line(&self) -> Option<String> {
        let line = &self.analysis.solution.line;
        (!line.is_empty()).then(|| format!("line: {}", self.notation.list(line)))
    }

    pub fn svg(&self) -> String {
        let Analysis { solution, values, margin, explanation, .. } = self.analysis;
        let explanation = explanation.as_ref().filter(|_| values.is_none());
        let overlay = match explanation.and_then(|it| it.pairing.as_ref()) {
            Some(pairing) => Overlay::Pairs(&pairing.after, &pairing.pairs),
            None => values.as_deref().map_or(Overlay::Line(&solution.line), Overlay::Values),
        };
        let why = explanation.map(|it| it.headline(self.game));
        let margin = margin.map(|margin| format!("Margin:\u{a0}{}.", margin_words(margin)));
        // A headline tells the result itself, and the picture has the move.
        let caption = &joined([why.or_else(|| Some(self.sentence())), margin], " ");
        self.game.picture(overlay, caption, self.notation)
    }

    /// As GTP's `solve` answers.
    fn verdict(&self) -> String {
        match (self.analysis.solution.outcome(), self.analysis.solution.best_move()) {
            (Some(outcome), Some(mv)) => format!("{outcome} {}", self.notation.name(mv)),
            _ => self.analysis.solution.to_string(),
        }
    }

    pub fn json(&self) -> serde_json::Value {
        let Analysis { solution, values, margin, explanation, candidates, elapsed } = self.analysis;
        let name = |mv: Move| self.notation.name(mv);
        let mut object = json!({
            "winner": solution.outcome().map_or("unknown".into(), |outcome| outcome.to_string()),
            "move": solution.best_move().map(name),
            "nodes": solution.nodes(),
            "seconds": elapsed.as_micros() as f64 / 1e6,
        });
        if self.game.rules().counts_territory() {
            object["scoring"] = Scoring::Area.to_string().into();
        }
        if let Some(margin) = margin {
            // The text has the decimals of the komi, and no error of rounding.
            let [lower, upper] = [margin.lower, margin.upper]
                .map(|score| score.format_points(score.margin()).parse::<f64>().ok());
            object["margin"] =
                json!({ "lower": lower, "upper": upper, "move": margin.best_move.map(name) });
        }
        if let Some(values) = values {
            let value = |outcome| Value::of(outcome, self.game.to_move()).to_string().into();
            let pairs = values.iter().map(|&(mv, outcome)| (name(mv), value(outcome)));
            object["values"] = pairs.collect::<Map<_, _>>().into();
        }
        if candidates.is_some() {
            let mover = self.game.to_move();
            let entry = |Candidate { mv, worth, line, .. }: &Candidate| {
                let win_rate = (f64::from(worth.win_rate(mover)) * 1e3).round() / 1e3;
                let proved = worth.outcome().map(|it| Value::of(Some(it), mover).to_string());
                let line = explanation::names(line, self.notation);
                json!({ "move": name(*mv), "win_rate": win_rate, "line": line, "proved": proved })
            };
            object["estimate"] = self.candidates().map(entry).collect();
        }
        if let Some(explanation) = explanation {
            explanation::add_to_json(&mut object, explanation, self.notation);
        }
        object
    }

    fn candidates(&self) -> impl Iterator<Item = &Candidate> {
        self.analysis.candidates.iter().flat_map(Candidates::searched).take(USUAL_COUNT)
    }

    fn estimate(&self) -> Option<String> {
        let mover = self.analysis.candidates.as_ref().filter(|it| !it.moves.is_empty())?.mover;
        let row = |Candidate { mv, worth, line, .. }: &Candidate| {
            let (name, worth) = (self.notation.name(*mv), worth_words(*worth, mover));
            format!("\n  {name:4} {worth:11}  {}", self.notation.list(line))
        };
        let rows: String = self.candidates().map(row).collect();
        Some(format!("{}'s best moves (a percentage is an estimate):{rows}", player_name(mover)))
    }

    fn brief_estimate(&self) -> Option<String> {
        let mover = self.analysis.candidates.as_ref()?.mover;
        let entry = |it: &Candidate| {
            format!("{} {}", self.notation.name(it.mv), worth_words(it.worth, mover))
        };
        Some(format!("estimate: {}", self.candidates().map(entry).collect::<Vec<_>>().join(", ")))
    }

    fn margin(&self) -> Option<String> {
        let margin = self.analysis.margin?;
        let best_move = margin
            .best_move
            .map_or(String::new(), |mv| format!(" with {}", self.notation.name(mv)));
        Some(format!("margin: {}{best_move}", margin_words(margin)))
    }

    fn values(&self) -> Option<String> {
        let list = value_list(self.analysis.values.as_ref()?, self.game.to_move(), self.notation);
        Some(format!("values: {list}").trim_end().into())
    }

    fn value_of(&self, mv: Move) -> Option<Value> {
        let &(_, outcome) = self.analysis.values.as_ref()?.iter().find(|&&(it, _)| it == mv)?;
        Some(Value::of(outcome, self.game.to_move()))
    }

    fn board(&self, screen: Screen) -> String {
        let symbol = |point: Point| match self.value_of(point.into()) {
            Some(value) => screen.value(value),
            None => screen.stone(self.game.stone_at(point)),
        };
        let best_point = self.analysis.solution.best_move().and_then(Move::point);
        diagram(self.game.rules().size, self.notation, best_point, symbol)
    }

    /// What the letters on the board mean.
    fn key(&self) -> Option<String> {
        self.analysis.values.as_ref().filter(|values| !values.is_empty())?;
        let key = Value::ALL.map(|value| format!("{} {value}", value.letter())).join(", ");
        let pass = self.value_of(Move::Pass).map_or(String::new(), |it| format!("; pass: {it}"));
        Some(format!("values for {}: {key}{pass}", player_name(self.game.to_move())))
    }

    fn sentence(&self) -> String {
        let (game, solution) = (self.game, &self.analysis.solution);
        let words =
            verdict_words(solution, game.to_move(), game.outcome().is_some(), self.notation);
        if self.game.rules().counts_territory() { words + " That is by area." } else { words }
    }

    /// What is known of a position that was not solved.
    fn pairings(&self) -> [Option<String>; 2] {
        Color::BOTH.map(|color| {
            let is_open = self.analysis.solution.outcome().is_none();
            is_open.then(|| Engine::pairing(self.game, color))??;
            Some(format!("{} cannot win: a pairing blocks every row.", player_name(color)))
        })
    }

    fn effort(&self) -> String {
        let Analysis { solution, elapsed, .. } = self.analysis;
        let remark = match solution.outcome() {
            _ if self.limits.interrupt.is_raised() => ", stopped by Ctrl-C.",
            None => ". A larger --timelimit may prove more.",
            Some(_) => ".",
        };
        format!("{} nodes in {:.2} s{remark}", HumanCount(solution.nodes()), elapsed.as_secs_f64())
    }
}

fn joined(parts: impl IntoIterator<Item = Option<String>>, separator: &str) -> String {
    parts.into_iter().flatten().collect::<Vec<_>>().join(separator)
}
