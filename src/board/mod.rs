//! What every game is made of: colours, points, sets of points, symmetries and keys.

mod bits;
mod color;
mod hash;
mod point;
mod size;
mod symmetry;

pub use bits::{Bits, BoardBits};
pub use color::Color;
pub use hash::{FastMap, Key, mix};
pub use point::{Move, Point};
pub use size::Size;
pub use symmetry::Symmetry;

/// Text that does not spell the value that was asked for.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{text:?} is not {expected}")]
pub struct ParseError {
    text: String,
    expected: &'static str,
}

impl ParseError {
    /// The most characters of the text that a message repeats.
    const QUOTED: usize = 40;

    pub(crate) fn new(text: &str, expected: &'static str) -> Self {
        let text = text.chars().take(Self::QUOTED).collect();
        Self { text, expected }
    }

    /// The choice that prints as `text`, in either letter case.
    pub(crate) fn one_of<T: Copy + ToString>(
        choices: &[T],
        text: &str,
        expected: &'static str,
    ) -> Result<T, Self> {
        let named = choices.iter().find(|choice| text.eq_ignore_ascii_case(&choice.to_string()));
        named.copied().ok_or_else(|| Self::new(text, expected))
    }

    /// The same complaint about a longer text, of which this one is a part.
    pub(crate) fn about(self, text: &str) -> Self {
        Self::new(text, self.expected)
    }
}
