//! An answer about life and death, in sentences.

use super::{Life, LifeAnswer, LifeLine, Prospect};
use crate::board::{Color, Move, Point};
use crate::formats::{Notation, player_name};
use crate::game::Illegal;

impl LifeAnswer {
    /// What each side gets by moving first, and what that assumes.
    pub(crate) fn sentences(&self, notation: Notation) -> Vec<String> {
        let mover = self.problem.game.to_move();
        let otherwise = self.prospect_words(&self.otherwise, mover.opponent(), notation);
        let is_elsewhere =
            self.otherwise.result.is_some() && self.otherwise.region != self.first.region;
        let place = if is_elsewhere { ", in a region of its own" } else { "" };
        vec![
            self.headline(notation),
            format!("If {} moves first{place}: {otherwise}", player_name(mover.opponent())),
            self.assumption(),
        ]
    }

    pub(crate) fn headline(&self, notation: Notation) -> String {
        let mover = self.problem.game.to_move();
        format!(
            "{} to move: {}",
            player_name(mover),
            self.prospect_words(&self.first, mover, notation)
        )
    }

    pub(crate) fn assumption(&self) -> String {
        let [defender, attacker] = [self.defender, self.defender.opponent()].map(player_name);
        let always = "Assumed: play stays in the region, and the stones outside it are safe.";
        if !self.leans_on_wall() {
            return always.into();
        }
        format!(
            "{always} As in the books, the empty points outside are {attacker}'s wall, so {defender} cannot run out."
        )
    }

    /// Whether either result, or the refutation of a mistake, needs the books' convention.
    pub(crate) fn leans_on_wall(&self) -> bool {
        self.mistakes_lean_on_wall
            || [&self.first, &self.otherwise].iter().any(|it| it.result.is_some() && !it.is_certain)
    }

    /// The result as a sentence.
    pub(crate) fn fate(&self, result: Option<Life>) -> String {
        fate_of(self.defender, result) + "."
    }

    /// A line for each defence and each mistake.
    pub(crate) fn reasons(&self, notation: Notation) -> Vec<String> {
        let row = |LifeLine { moves, result }: &LifeLine, pass: &str| {
            let name = if moves[0] == Move::Pass { pass.into() } else { notation.name(moves[0]) };
            let result = result.map_or("unknown".into(), |result| result.to_string());
            format!("  {name:5} {result:7} {}", notation.list(&moves[1..])).trim_end().to_owned()
        };
        let table = |title: String, lines: &[LifeLine], pass| {
            let (stones, passes): (Vec<_>, Vec<_>) =
                lines.iter().partition(|line| line.moves[0] != Move::Pass);
            (!lines.is_empty())
                .then_some(title)
                .into_iter()
                .chain(stones.into_iter().chain(passes).map(|line| row(line, pass)))
                .collect::<Vec<_>>()
        };
        let [mover, other] =
            [self.problem.game.to_move(), self.problem.game.to_move().opponent()].map(player_name);
        let title = match self.first.moves.first() {
            Some(&best) => format!(
                "After {}, {other}'s tries, their results and the answers:",
                notation.name(best)
            ),
            None => format!("{mover}'s tries, their results and the answers:"),
        };
        let mistakes = format!("{mover}'s other first moves, their results and the refutations:");
        let mut lines = table(title, &self.first_defences(), "other");
        lines.extend(self.retaking(notation));
        lines.extend(table(mistakes, &self.mistakes, "pass"));
        lines
    }

    /// If the best move takes the ko, the reply that matters is barred, and so is not among the tries.
    fn retaking(&self, notation: Notation) -> Option<String> {
        let mut game = self.problem.game.clone();
        game.play(*self.first.moves.first().filter(|_| self.first.result == Some(Life::Ko))?)
            .ok()?;
        let is_barred = |point: &&Point| game.clone().play((**point).into()) == Err(Illegal::Ko);
        let point = notation.name(*self.problem.region.iter().find(is_barred)?);
        Some(format!("{} needs a ko threat, to retake at {point}.", player_name(game.to_move())))
    }

    fn prospect_words(
        &self,
        Prospect { result, moves, is_complete, .. }: &Prospect,
        mover: Color,
        notation: Notation,
    ) -> String {
        let (fate, name) = (fate_of(self.defender, *result), player_name(mover));
        let names: Vec<_> = moves.iter().map(|&mv| notation.name(mv)).collect();
        match (result, names.split_last()) {
            (None, _) => format!("{fate}."),
            _ if moves.contains(&Move::Pass) => format!("{fate}, even if {name} passes."),
            (_, None) => format!("{fate}, whatever {name} plays."),
            (_, Some((last, others))) => {
                let others =
                    if others.is_empty() { String::new() } else { others.join(", ") + " or " };
                let doubt = if *is_complete { "" } else { " Other moves may do too." };
                format!("{fate}, by {others}{last}.{doubt}")
            }
        }
    }
}

/// A result as a clause about the side whose stones are at stake.
pub fn fate_of(defender: Color, result: Option<Life>) -> String {
    let name = player_name(defender);
    match result {
        Some(Life::Dead) => format!("{name} dies"),
        Some(Life::Ko) => format!("{name}'s life depends on a ko"),
        Some(Life::Seki) => format!("{name} lives in seki"),
        Some(Life::Alive) => format!("{name} lives"),
        None => format!("{name}'s fate is not proved"),
    }
}
