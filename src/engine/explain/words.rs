//! Explanations as text.

use super::coach::after;
use super::{Defence, Explanation, Length, Method, Pairing, SolutionTree};
use crate::board::{Color, Point};
use crate::formats::{Notation, diagram, outcome_words, pair_name, player_name, stone_symbol};
use crate::game::Outcome;
use crate::play::Game;

impl Explanation {
    /// The result, how it comes about and how soon, on one line.
    pub fn headline(&self, game: &Game) -> String {
        let result = outcome_words(self.outcome);
        if game.outcome().is_some() {
            return format!("The game is over: {result}.");
        } else if self.outcome == Outcome::Draw {
            let plies = self.pairing.as_ref().map(|pairing| pairing.after.len());
            return match plies {
                Some(0) => "A draw by pairing.".into(),
                Some(plies) => format!("A draw; after {} of the line, by pairing.", counted(plies)),
                None => "A draw.".into(),
            };
        }
        let method = match self.method {
            Some(Method::Fours) => " by fours",
            Some(Method::Threats) => " by threats",
            None => "",
        };
        let plies = counted(self.main_line.len());
        match self.length {
            Length::Shortest => format!("{result}{method} in {plies}, and no win is shorter."),
            Length::AtMost => format!("{result}{method} in at most {plies}."),
            Length::Found => format!("{result}{method}. The longest defence found lasts {plies}."),
            Length::Unfinished => format!("{result}{method}. No line was played out in time."),
        }
    }

    /// The headline, and then the defences or the pairs. No line is empty.
    pub fn words(&self, game: &Game, notation: Notation) -> String {
        let mut lines = vec![self.headline(game)];
        lines.extend(self.tree.iter().flat_map(|tree| tree.words(notation)));
        lines.extend(self.pairing.iter().flat_map(|pairing| pairing.words(game, notation)));
        lines.join("\n")
    }
}

impl SolutionTree {
    /// A heading, and a line for each defence at the loser's next turn.
    pub fn words(&self, notation: Notation) -> Vec<String> {
        let Some(turn) = self.turn() else { return Vec::new() };
        let row = |name: String, defence: &Defence| {
            let answer = defence.answer.map(|mv| format!("is met by {}", notation.name(mv)));
            let length = self.plies_of(defence).map_or(String::new(), |plies| {
                let is_proved = defence.most_plies().is_some();
                format!(
                    " ({}{})",
                    counted(plies),
                    if is_proved { "" } else { " in the line found" }
                )
            });
            format!("  {name:4} {}{length}", answer.unwrap_or_else(|| "loses at once".into()))
        };
        let first = self.first.map_or(String::new(), |mv| format!(" after {}", notation.name(mv)));
        let mut lines = vec![format!("{}'s defences{first}:", player_name(self.winner.opponent()))];
        lines.extend(turn.defences.iter().map(|defence| row(notation.name(defence.mv), defence)));
        let rest = if turn.defences.is_empty() { "every move" } else { "any other move" };
        // The length of one line would say nothing of the other moves.
        let unlisted = |other: &Defence| Defence::new(other.mv, other.answer, other.bound);
        lines.extend(turn.other.iter().map(|other| row(rest.into(), &unlisted(other))));
        if !turn.unanswered.is_empty() {
            let count = turn.unanswered.len();
            lines.push(format!("  Not answered in time, though they lose too: {count} more"));
        }
        lines
    }
}

impl Pairing {
    fn words(&self, game: &Game, notation: Notation) -> Vec<String> {
        let Some(game) = after(game, self.after.iter().copied()) else { return Vec::new() };
        let side = |color: Color| {
            let (pairs, other) = (&self.pairs[color.index()], player_name(color.opponent()));
            if pairs.is_empty() {
                return format!("{other} has no row left to make.");
            }
            let symbol = |point| match pairs.iter().position(|pair| pair.contains(&point)) {
                Some(index) => letter(index),
                None => stone_symbol(game.stone_at(point)),
            };
            let board = diagram(game.rules().size, notation, None, symbol);
            let how = match color == Color::White && self.pairs[0] == self.pairs[1] {
                true => "the same pairs.".into(),
                false => format!("answering each letter with its twin:\n{board}"),
            };
            format!("{} stops {other} by {how}", player_name(color))
        };
        Color::BOTH.map(side).into()
    }
}

/// One character for a pair, unlike the stones' `X` and `O`.
fn letter(index: usize) -> char {
    let letters = ('a'..='z').chain('A'..='Z').filter(|letter| !"oxOX".contains(*letter));
    letters.chain('0'..='9').chain('α'..).nth(index).unwrap_or('?')
}

/// Each pair's two points, with its name.
pub fn labels(pairs: &[[Point; 2]]) -> Vec<(Point, String)> {
    (0..).zip(pairs).flat_map(|(index, pair)| pair.map(|point| (point, pair_name(index)))).collect()
}

pub fn counted(plies: usize) -> String {
    format!("{plies} {}", if plies == 1 { "ply" } else { "plies" })
}
