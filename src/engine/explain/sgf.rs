//! Explanations as SGF variations.

use super::tree::{Defence, Sequel, Turn};
use super::words::{counted, labels};
use super::{Explanation, SolutionTree};
use crate::board::{Color, Move};
use crate::formats::{Notation, Variation, player_name, with_variations};
use crate::play::Game;

impl Explanation {
    /// The game, and after its last move the solution.
    pub fn sgf(&self, game: &Game, notation: Notation) -> String {
        let headline = self.headline(game);
        if let Some(tree) = &self.tree {
            return tree.sgf(game, &headline, notation);
        }
        let mut line = Variation::line(game.to_move(), &self.main_line);
        let mut comment = headline.clone();
        if let Some(pairing) = &self.pairing {
            let list = |color: Color| {
                let pairs = pairing.pairs[color.index()].iter();
                let names =
                    pairs.map(|&[a, b]| format!(" {}-{}", notation.name(a), notation.name(b)));
                format!(
                    "\n{} blocks by the pairs:{}",
                    player_name(color),
                    names.collect::<String>()
                )
            };
            let blockers =
                Color::BOTH.into_iter().filter(|it| !pairing.pairs[it.index()].is_empty());
            comment.extend(blockers.map(list));
            let node = pairing.after.len().checked_sub(1).and_then(|at| line.first_mut()?.nth(at));
            if let Some(node) = node {
                let waiter = node.color;
                node.labels = labels(&pairing.pairs[waiter.index()]);
                node.comment = format!("The letters are {}'s pairs.", player_name(waiter));
            }
        }
        with_variations(&game.annotated_sgf(&comment, &[]), game.rules().size, &line)
    }
}

impl SolutionTree {
    /// The game with a comment, and after its last move the tree. The main line comes first.
    pub fn sgf(&self, game: &Game, comment: &str, notation: Notation) -> String {
        let writer = Writer { winner: self.winner, notation };
        let (remark, mut variations) = writer.sequel(&self.sequel);
        let remarked = format!("{comment} {remark}").trim_end().to_string();
        let mut root = remarked.as_str();
        if let Some(first) = self.first {
            // The remark is about the loser's moves, so it belongs after the winner's.
            root = comment;
            let (comment, next) = (remarked.clone(), variations);
            variations = vec![Variation { comment, next, ..Variation::new(self.winner, first) }];
        }
        with_variations(&game.annotated_sgf(root, &[]), game.rules().size, &variations)
    }
}

struct Writer {
    winner: Color,
    notation: Notation,
}

impl Writer {
    /// A remark for the move before, and the variations after it.
    fn sequel(&self, sequel: &Sequel) -> (String, Vec<Variation>) {
        match sequel {
            Sequel::End => (format!("{} has won.", player_name(self.winner)), Vec::new()),
            Sequel::Cut { line, .. } => {
                let rest = if line.is_empty() { "" } else { " One line follows." };
                let remark = format!("The tree was cut here: solve this position for more.{rest}");
                (remark, Variation::line(self.winner.opponent(), line))
            }
            Sequel::Turn(turn) => (self.remark(turn), self.turn(turn)),
        }
    }

    fn remark(&self, turn: &Turn) -> String {
        let answer = turn.other.as_ref().and_then(|other| other.answer);
        match (answer, turn.unanswered.len()) {
            (Some(mv), _) => format!("Any move not shown is met by {}.", self.notation.name(mv)),
            (None, 0) => String::new(),
            (None, count) => {
                format!("The tree was cut here: of the losing moves, it lacks {count}.")
            }
        }
    }

    fn turn(&self, turn: &Turn) -> Vec<Variation> {
        let mut branches: Vec<_> = turn.branches().collect();
        let longest = turn.longest().mv;
        branches.sort_by_key(|defence| defence.mv != longest);
        let example: Option<Move> = turn.other.as_ref().map(|other| other.mv);
        branches.into_iter().map(|it| self.defence(it, Some(it.mv) == example)).collect()
    }

    fn defence(&self, defence: &Defence, is_example: bool) -> Variation {
        let mut comment = String::from(if is_example { "One of the other moves. " } else { "" });
        comment += &match defence.most_plies() {
            Some(plies) => format!("It loses within {}, itself included.", counted(plies)),
            None => "It loses.".into(),
        };
        let answer = defence.answer.map(|answer| {
            let (comment, next) = self.sequel(&defence.sequel);
            Variation { comment, next, ..Variation::new(self.winner, answer) }
        });
        let next = Vec::from_iter(answer);
        Variation { comment, next, ..Variation::new(self.winner.opponent(), defence.mv) }
    }
}
