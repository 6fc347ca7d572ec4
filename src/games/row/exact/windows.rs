//! Finding the lines of a position.
//!
//! A *line* is a window of `connect` points. It is *live* for a player while filling it would win
//! for that player, and then only its empty points matter.

use crate::board::{Color, Point, Size};
use crate::game::Position;
use crate::games::row::shapes::DIRECTIONS;
use crate::games::row::{RowPosition, RowRule};

/// A line that is live for at least one player.
pub struct Window {
    pub place: Place,
    pub empty_points: Vec<Point>,
    pub is_live: [bool; 2],
}

pub struct Windows {
    pub size: Size,
    pub windows: Vec<Window>,
    /// The empty points on any of the windows, sorted.
    pub points: Vec<Point>,
}

impl Windows {
    pub fn of(position: &RowPosition) -> Self {
        let size = position.size();
        let windows: Vec<_> = DIRECTIONS
            .into_iter()
            .flat_map(|way| size.points().map(move |start| Place { start, way }))
            .filter_map(|place| window(position, place))
            .collect();
        let mut points: Vec<_> = windows.iter().flat_map(|w| &w.empty_points).copied().collect();
        points.sort_unstable();
        points.dedup();
        Self { size, windows, points }
    }
}

fn window(position: &RowPosition, place: Place) -> Option<Window> {
    let length = position.connect() as isize;
    place.at(position, length - 1)?;
    let is_live = place.is_live(position);
    let points = (0..length).filter_map(|step| place.at(position, step));
    is_live.contains(&true).then(|| {
        let empty_points = points.filter(|&point| position.stone_at(point).is_none()).collect();
        Window { place, empty_points, is_live }
    })
}

/// Where a window lies on the board.
#[derive(Clone, Copy)]
pub struct Place {
    start: Point,
    way: (isize, isize),
}

impl Place {
    /// The same for all windows along one row, column or diagonal.
    pub fn track(self) -> [isize; 3] {
        let (columns, rows) = self.way;
        [columns, rows, self.start.column() as isize * rows - self.start.row() as isize * columns]
    }

    /// Whether the window is live for each colour. A further stone never brings one back to life.
    pub fn is_live(self, position: &RowPosition) -> [bool; 2] {
        let stone = |step| position.stone_at(self.at(position, step)?);
        let (length, mut is_live) = (position.connect() as isize, [true; 2]);
        for color in (0..length).filter_map(stone) {
            is_live[color.opponent().index()] = false;
        }
        // Next to a stone of its own colour, the row would be an overline.
        for color in [-1, length].into_iter().filter_map(stone) {
            is_live[color.index()] &= overline_wins(position.rule(), color);
        }
        is_live
    }

    fn at(self, position: &RowPosition, step: isize) -> Option<Point> {
        position.size().offset(self.start, step * self.way.0, step * self.way.1)
    }
}

fn overline_wins(rule: RowRule, color: Color) -> bool {
    rule != RowRule::Standard && !rule.restricts(color)
}
