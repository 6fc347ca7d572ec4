//! The geometry of a board: which points touch.

use std::iter;

use crate::board::{Bits, Size};

/// Evaluates `$body` with the constant `$words` set to the narrowest width that holds `$size`.
macro_rules! at_narrowest_width {
    ($size:expr, $words:ident => $body:expr) => {
        $crate::games::go::grid::at_narrowest_width!($size, $words => $body, among 1 2 6)
    };
    ($size:expr, $words:ident => $body:expr, among $($width:literal)*) => {
        match $size.stride() * $size.height() {
            $(bits if bits <= 64 * $width => {
                const $words: usize = $width;
                $body
            })*
            _ => {
                const $words: usize = $crate::games::go::grid::WIDEST;
                $body
            }
        }
    };
}
pub(super) use at_narrowest_width;

/// The words that the largest board takes.
pub const WIDEST: usize = 11;

/// The points of a board, laid out as [`Size::stride`] shows.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Grid<const W: usize> {
    pub points: Bits<W>,
    pub stride: usize,
}

impl<const W: usize> Grid<W> {
    pub fn new(size: Size) -> Self {
        Self { points: size.points().map(|point| size.bit(point)).collect(), stride: size.stride() }
    }

    /// The points next to a member of `set`, which may themselves be members.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub fn around(self, set: Bits<W>) -> Bits<W> {
        (set << 1 | set >> 1 | set << self.stride | set >> self.stride) & self.points
    }

    /// The points next to at least two members of `set`.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub fn twice_around(self, set: Bits<W>) -> Bits<W> {
        let (right, left, up, down) = (set << 1, set >> 1, set << self.stride, set >> self.stride);
        (right & left | up & down | (right | left) & (up | down)) & self.points
    }

    /// The points that are not on an edge.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub fn inland(self) -> Bits<W> {
        let all = self.points;
        all << 1 & all >> 1 & all << self.stride & all >> self.stride
    }

    /// The points of `within` that are connected to `seeds`, a subset of it.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub fn flood(self, seeds: Bits<W>, within: Bits<W>) -> Bits<W> {
        let mut reached = seeds;
        loop {
            let new = (self.around(reached) & within) - reached;
            if new.is_empty() {
                return reached;
            }
            reached |= new;
        }
    }

    /// The connected parts of `set`.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub fn parts(self, set: Bits<W>) -> impl Iterator<Item = Bits<W>> {
        self.parts_meeting(set, set)
    }

    /// The connected parts of `set` that hold a member of `seeds`.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub fn parts_meeting(self, set: Bits<W>, seeds: Bits<W>) -> impl Iterator<Item = Bits<W>> {
        let mut seeds = seeds & set;
        iter::from_fn(
            #[inline(always)]
            move || {
                let part = self.flood(Bits::single(seeds.first()?), set);
                seeds -= part;
                Some(part)
            },
        )
    }
}
