//! What the person may ask about the position.

use std::io::{self, BufRead, Write};

use super::{Next, Table, words};
use crate::engine::explain::TURNS_TO_TELL;
use crate::engine::{Questions, USUAL_COUNT, Wanted};
use crate::formats::Value;
use crate::front::solve::Answer;
use crate::game::Illegal;

impl<R: BufRead, W: Write> Table<R, W> {
    pub(super) fn hint(&mut self) -> io::Result<Next> {
        if self.seat.game.outcome().is_some() {
            return self.tell(&words::refusal(Illegal::GameOver));
        }
        let color = self.own_color();
        let (decision, outcome) = self.seat.hint(color);
        let remark = match Value::of(outcome, color) {
            Value::Win => " (proved to win)",
            Value::Draw => " (proved to draw, and nothing wins)",
            Value::Loss => " (but every move is proved to lose)",
            Value::Unknown => "",
        };
        self.tell(&format!("Hint: {}{remark}", words::decision(decision, self.notation)))
    }

    /// The verdict with its line, and the best moves as far as they can be told.
    pub(super) fn solve(&mut self) -> io::Result<Next> {
        let estimate = Some(Wanted::new(USUAL_COUNT, 0));
        self.analyze(Questions { line: true, estimate, ..Questions::default() })
    }

    pub(super) fn explain(&mut self) -> io::Result<Next> {
        self.analyze(Questions { explanation: Some(TURNS_TO_TELL), ..Questions::default() })
    }

    fn analyze(&mut self, questions: Questions) -> io::Result<Next> {
        let (engine, game) = (&mut self.seat.engine, &self.seat.game);
        let analysis = &engine.analyze(game, questions);
        let answer = Answer { game, analysis, limits: engine.limits(), notation: self.notation };
        let text = answer.sentences();
        self.tell(&text)
    }
}
