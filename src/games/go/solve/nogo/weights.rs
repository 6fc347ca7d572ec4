//! What a move promises, by what it leaves for its own side and for the opponent. The weights only
//! order moves, so they cannot change a verdict.

use std::fmt;
use std::sync::LazyLock;

/// The first line of the file. Each later line is a name and a whole number.
const HEADER: &str = "stoneproof NoGo move-order weights 1";

/// A *private* point is legal for one side alone, and a *shared* point for both. A *shared liberty*
/// is beside a mortal chain, and a point *at risk* may become suicide with one more stone beside
/// it.
const NAMES: [&str; Weights::COUNT] = [
    "spare_move",
    "shared_point",
    "own_private",
    "own_private_anchored",
    "own_shared_anchored",
    "own_shared_liberty",
    "own_at_risk",
    "own_mortal",
    "their_private",
    "their_private_anchored",
    "their_shared_anchored",
    "their_shared_liberty",
    "their_at_risk",
    "their_mortal",
];

/// What one of each thing in [`NAMES`] adds to a move's promise.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Weights(pub [i32; Self::COUNT]);

impl Weights {
    pub const COUNT: usize = 14;

    pub fn built_in() -> Self {
        static BUILT_IN: LazyLock<Weights> = LazyLock::new(|| {
            Weights::parse(include_str!("weights.txt"))
                .expect("the built-in weights are well formed")
        });
        *BUILT_IN
    }

    /// The weights, unless the text is of another kind or version, or is damaged. Each must fit 16
    /// bits, so that no promise overflows.
    pub fn parse(text: &str) -> Option<Self> {
        let (mut lines, mut weights) = (text.lines(), [0; Self::COUNT]);
        lines.next().filter(|&header| header == HEADER)?;
        for (weight, name) in weights.iter_mut().zip(NAMES) {
            *weight = lines.next()?.strip_prefix(name)?.trim().parse::<i16>().ok()?.into();
        }
        lines.all(|line| line.trim().is_empty()).then_some(Self(weights))
    }
}

/// The text of the file.
impl fmt::Display for Weights {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        writeln!(f, "{HEADER}")?;
        NAMES.iter().zip(self.0).try_for_each(|(name, weight)| writeln!(f, "{name} {weight}"))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_a_whole_file_of_this_version_reads_back() {
        let text = Weights::built_in().to_string();
        assert_eq!(Weights::parse(&text), Some(Weights::built_in()));
        for (from, to) in
            [("weights 1", "weights 2"), ("own_mortal", "mortal"), ("\nshared", "0000\nshared")]
        {
            assert_eq!(Weights::parse(&text.replacen(from, to, 1)), None, "{to}");
        }
    }
}
