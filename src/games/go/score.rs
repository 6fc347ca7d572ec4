//! The result of counting a board.

use std::cmp::Ordering;
use std::fmt;

use crate::board::Color;
use crate::game::Outcome;

/// Black's lead in points, set against the komi. Written `B+0.5`, `W+14` or `0`.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Score {
    /// Black's area less White's, before komi.
    pub(crate) lead: i32,
    pub(crate) komi: f64,
}

impl Score {
    /// Black's lead after komi.
    pub fn margin(self) -> f64 {
        f64::from(self.lead) - self.komi
    }

    /// Who wins by it.
    pub fn outcome(self) -> Outcome {
        match self.margin().partial_cmp(&0.0) {
            Some(Ordering::Greater) => Outcome::Win(Color::Black),
            Some(Ordering::Less) => Outcome::Win(Color::White),
            _ => Outcome::Draw,
        }
    }

    /// `points` with as many decimals as the komi has, so that 7 less 6.9 prints as 0.1.
    pub(crate) fn format_points(self, points: f64) -> String {
        let decimals = self.komi.to_string().split_once('.').map_or(0, |(_, digits)| digits.len());
        format!("{points:.decimals$}")
    }
}

impl fmt::Display for Score {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Outcome::Win(winner) = self.outcome() else { return f.write_str("0") };
        let margin = self.format_points(self.margin().abs());
        write!(f, "{}+{margin}", winner.letter().to_ascii_uppercase())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_margin_has_the_decimals_of_the_komi() {
        let cases = [(7, 6.9, "B+0.1"), (-7, 7.5, "W+14.5"), (3, 3.0, "0"), (0, -2.0, "B+2")];
        for (lead, komi, text) in cases {
            assert_eq!(Score { lead, komi }.to_string(), text);
        }
    }
}
