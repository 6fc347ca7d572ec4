//! What a move promises, by what it leaves for its own side and for the opponent. The weights only
//! order moves, so they cannot change a verdict.

use std::fmt;

/// Each line of the file is a name and a whole number. These are the first line's.
const HEADER: &str = "stoneproof NoGo move-order weights";
const VERSION: i16 = 1;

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

    /// They are read while compiling, so that the search multiplies by constants.
    pub const BUILT_IN: Self =
        Self::parse(include_str!("weights.txt")).expect("the built-in weights are well formed");

    /// The weights, unless the text is of another kind or version, or is damaged. Each must fit 16
    /// bits, so that no promise overflows.
    pub const fn parse(text: &str) -> Option<Self> {
        let Some((VERSION, mut rest)) = named_number(text, HEADER) else { return None };
        let (mut weights, mut index) = ([0; Self::COUNT], 0);
        while index < Self::COUNT {
            let Some((weight, later)) = named_number(rest, NAMES[index]) else { return None };
            (weights[index], rest) = (weight as i32, later);
            index += 1;
        }
        if rest.trim_ascii().is_empty() { Some(Self(weights)) } else { None }
    }
}

/// The number on a first line such as `own_mortal -2`, and the text after that line.
const fn named_number<'a>(text: &'a str, name: &str) -> Option<(i16, &'a str)> {
    let (bytes, mut end) = (text.as_bytes(), 0);
    while end < bytes.len() && bytes[end] != b'\n' {
        if end < name.len() && bytes[end] != name.as_bytes()[end] {
            return None;
        }
        end += 1;
    }
    let (line, rest) = text.split_at(end);
    let Some((_, number)) = line.split_at_checked(name.len()) else { return None };
    match i16::from_str_radix(number.trim_ascii(), 10) {
        Ok(number) => Some((number, rest.trim_ascii_start())),
        Err(_) => None,
    }
}

/// The text of the file.
impl fmt::Display for Weights {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        writeln!(f, "{HEADER} {VERSION}")?;
        NAMES.iter().zip(self.0).try_for_each(|(name, weight)| writeln!(f, "{name} {weight}"))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_a_whole_file_of_this_version_reads_back() {
        let text = Weights::BUILT_IN.to_string();
        assert_eq!(Weights::parse(&text), Some(Weights::BUILT_IN));
        for (from, to) in
            [("weights 1", "weights 2"), ("own_mortal", "mortal"), ("\nshared", "0000\nshared")]
        {
            assert_eq!(Weights::parse(&text.replacen(from, to, 1)), None, "{to}");
        }
    }
}
