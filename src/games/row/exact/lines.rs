//! The lines of a position, numbered so that any set of them fits a few words.
//!
//! Points on no live line get no number, so a late position on a large board is as small as an
//! early one on a small board.

use super::windows::{Place, Windows};
use crate::board::{Bits, Color, FastMap, Point, Symmetry};
use crate::game::Position;
use crate::games::row::RowPosition;

/// Which points lie on which lines, in sets of `P` words of points and `L` words of lines.
pub struct LineIndex<const P: usize, const L: usize> {
    points_on: [[Bits<P>; 64]; L],
    lines_through: [[Bits<L>; 64]; P],
    alongside: [[Bits<L>; 64]; L],
    live: [Bits<L>; 2],
    names: Vec<Point>,
    places: Vec<Place>,
    /// The board's symmetries that map these lines onto themselves, but for the identity.
    pub symmetries: Vec<Renumbering>,
}

impl<const P: usize, const L: usize> LineIndex<P, L> {
    /// Numbers the windows, if there are few enough.
    pub fn new(found: &Windows) -> Option<Self> {
        if found.points.len() > Bits::<P>::CAPACITY || found.windows.len() > Bits::<L>::CAPACITY {
            return None;
        }
        let mut lines = Self {
            points_on: [[Bits::EMPTY; 64]; L],
            lines_through: [[Bits::EMPTY; 64]; P],
            alongside: [[Bits::EMPTY; 64]; L],
            live: [Bits::EMPTY; 2],
            names: found.points.clone(),
            places: found.windows.iter().map(|window| window.place).collect(),
            symmetries: Vec::new(),
        };
        let mut tracks = FastMap::<_, Bits<L>>::default();
        for (line, window) in found.windows.iter().enumerate() {
            tracks.entry(window.place.track()).or_default().insert(line);
        }
        for (line, window) in found.windows.iter().enumerate() {
            lines.alongside.as_flattened_mut()[line] = tracks[&window.place.track()];
            for &name in &window.empty_points {
                let point = lines.number(name)?;
                lines.points_on.as_flattened_mut()[line].insert(point);
                lines.lines_through.as_flattened_mut()[point].insert(line);
            }
            for (live, _) in lines.live.iter_mut().zip(window.is_live).filter(|(_, is)| *is) {
                live.insert(line);
            }
        }
        lines.symmetries =
            Symmetry::all(found.size).skip(1).filter_map(|s| lines.renumbering(s)).collect();
        Some(lines)
    }

    /// The points of a line that were empty at the root.
    #[inline(always)]
    pub fn points_on(&self, line: usize) -> Bits<P> {
        self.points_on.as_flattened()[line % Bits::<L>::CAPACITY]
    }

    #[inline(always)]
    pub fn through(&self, point: usize) -> Bits<L> {
        self.lines_through.as_flattened()[point % Bits::<P>::CAPACITY]
    }

    /// The lines along the same row, column or diagonal of the board, this one included.
    #[inline(always)]
    pub fn alongside(&self, line: usize) -> Bits<L> {
        self.alongside.as_flattened()[line % Bits::<L>::CAPACITY]
    }

    /// The lines that were live for a player at the root.
    pub fn live_for(&self, color: Color) -> Bits<L> {
        self.live[color.index()]
    }

    /// The lines that are live for each colour in a position with all of the root's stones.
    pub fn live_in(&self, later: &RowPosition) -> [Bits<L>; 2] {
        let mut live = [Bits::EMPTY; 2];
        for (line, place) in self.places.iter().enumerate() {
            for (live, _) in live.iter_mut().zip(place.is_live(later)).filter(|(_, is)| *is) {
                live.insert(line);
            }
        }
        live
    }

    /// The points that were empty at the root.
    pub fn points(&self) -> Bits<P> {
        (0..self.names.len()).collect()
    }

    /// The points that have taken a stone since the root.
    pub fn filled_in(&self, later: &RowPosition) -> Bits<P> {
        self.points().into_iter().filter(|&at| later.stone_at(self.name(at)).is_some()).collect()
    }

    pub fn name(&self, point: usize) -> Point {
        self.names[point]
    }

    pub fn number(&self, name: Point) -> Option<usize> {
        self.names.binary_search(&name).ok()
    }

    fn renumbering(&self, symmetry: Symmetry) -> Option<Renumbering> {
        let points = self.names.iter().map(|&name| self.number(symmetry.apply(name)));
        let points: Vec<_> = points.collect::<Option<_>>()?;
        let all = (self.live[0] | self.live[1]).into_iter();
        let by_points: FastMap<_, _> = all.clone().map(|l| (self.points_on(l), l)).collect();
        let image = |line| by_points.get(&renumber(self.points_on(line), &points)).copied();
        let lines = all.map(image).collect::<Option<_>>()?;
        let mut points_back = points.clone();
        points.iter().enumerate().for_each(|(point, &image)| points_back[image] = point);
        Some(Renumbering { points, points_back, lines })
    }
}

/// What a symmetry does to the numbers of points and lines.
pub struct Renumbering {
    pub points: Vec<usize>,
    pub points_back: Vec<usize>,
    pub lines: Vec<usize>,
}

pub fn renumber<const WORDS: usize>(set: Bits<WORDS>, images: &[usize]) -> Bits<WORDS> {
    set.into_iter().map(|member| images[member]).collect()
}
