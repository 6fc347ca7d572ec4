//! A state as the network sees it: points, linked to the tracks that they lie on.
//!
//! A *track* is all of one side's live lines along one row, column or diagonal. They belong
//! together because one stone or one pair can often block them all.

use crate::board::Bits;
use crate::games::row::exact::state::State;

/// By the track's owner (2), the length of its shortest lines through the point (4), how many
/// those are (3) and whether there are longer ones (2). One more kind is for [`WHOLE_BOARD`].
pub const KINDS: usize = 2 * 4 * 3 * 2 + 1;

/// The track that every point is linked to.
const WHOLE_BOARD: u16 = 0;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Link {
    /// A place in [`Graph::points`].
    pub point: u8,
    pub kind: u8,
    pub track: u16,
}

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Graph {
    /// The points on live lines.
    pub points: Vec<u8>,
    pub tracks: usize,
    pub links: Vec<Link>,
}

impl Graph {
    #[inline(always)]
    pub fn redraw<const P: usize, const L: usize>(&mut self, state: &State<P, L>) {
        self.points.clear();
        self.links.clear();
        self.tracks = 1;
        let mut places = [0; 256];
        for (place, point) in state.gaps_of_any(state.all_live()).into_iter().enumerate() {
            places[point] = place as u8;
            self.points.push(point as u8);
            self.links.push(Link { point: place as u8, kind: KINDS as u8 - 1, track: WHOLE_BOARD });
        }
        for owner in state.sides_with_lines() {
            let mut lines = state.live(owner);
            let classes = state.sizes.classes(lines);
            while let Some(line) = lines.first() {
                let track = lines & state.lines.alongside(line);
                lines -= track;
                for point in state.gaps_of_any(track) {
                    let kind = owner as u8 * 24 + kind(track & state.lines.through(point), classes);
                    self.links.push(Link { point: places[point], kind, track: self.tracks as u16 });
                }
                self.tracks += 1;
            }
        }
    }
}

/// The kind of a link, below 24, from the one to eight `lines` of its track through its point.
/// Two lines that lack three stones and one that lacks four give `(1 * 3 + 1) * 2 + 1`.
#[inline(always)]
fn kind<const L: usize>(lines: Bits<L>, classes: [Bits<L>; 4]) -> u8 {
    // Four bits for each class, so that finding the first needs no branch.
    let mut counts = 0;
    for class in classes.into_iter().rev() {
        counts = counts << 4 | (lines & class).len() as u32;
    }
    let shortest = counts.trailing_zeros() / 4;
    let (count, longer) = (counts >> (4 * shortest) & 15, counts >> (4 * shortest + 4));
    ((shortest * 3 + count.min(3) - 1) * 2 + longer.min(1)) as u8
}
