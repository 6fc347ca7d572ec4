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
    pub empty_points: Vec<Point>,
    pub is_live: [bool; 2],
    /// The same for all windows along one row, column or diagonal.
    pub track: [isize; 3],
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
            .flat_map(|way| size.points().filter_map(move |start| window(position, start, way)))
            .collect();
        let mut points: Vec<_> = windows.iter().flat_map(|w| &w.empty_points).copied().collect();
        points.sort_unstable();
        points.dedup();
        Self { size, windows, points }
    }
}

fn window(position: &RowPosition, start: Point, (columns, rows): (isize, isize)) -> Option<Window> {
    let at = |step: isize| position.size().offset(start, step * columns, step * rows);
    let length = position.connect() as isize;
    let track = [columns, rows, start.column() as isize * rows - start.row() as isize * columns];
    let mut window = Window { empty_points: Vec::new(), is_live: [true; 2], track };
    for step in 0..length {
        let point = at(step)?;
        match position.stone_at(point) {
            Some(color) => window.is_live[color.opponent().index()] = false,
            None => window.empty_points.push(point),
        }
    }
    // Next to a stone of its own colour, the row would be an overline.
    for color in [at(-1), at(length)].into_iter().filter_map(|end| position.stone_at(end?)) {
        window.is_live[color.index()] &= overline_wins(position.rule(), color);
    }
    window.is_live.contains(&true).then_some(window)
}

fn overline_wins(rule: RowRule, color: Color) -> bool {
    rule != RowRule::Standard && !rule.restricts(color)
}
