//! Where handicap stones go.

use crate::board::{Point, Size};

/// The points that GTP fixes for a handicap of `stones`, if the board has room for so many.
///
/// Sides from 7 take two to four stones, and odd sides from 9 take up to nine.
pub fn fixed_handicap(size: Size, stones: usize) -> Option<Vec<Point>> {
    let sides = [size.width(), size.height()];
    let has_middle = sides.iter().all(|&side| side >= 9 && side % 2 == 1);
    let most = if has_middle { 9 } else { 4 };
    if sides.iter().any(|&side| side < 7) || !(2..=most).contains(&stones) {
        return None;
    }
    let [columns, rows] = sides.map(|side| {
        let inset = if side < 13 { 2 } else { 3 };
        [inset, side / 2, side - 1 - inset]
    });
    let ring = [(0, 0), (2, 2), (0, 2), (2, 0), (0, 1), (2, 1), (1, 0), (1, 2)];
    let centre = (stones > 4 && stones % 2 == 1).then_some((1, 1));
    let chosen = ring.into_iter().take(stones - usize::from(centre.is_some())).chain(centre);
    Some(chosen.map(|(column, row)| Point::new(columns[column], rows[row])).collect())
}

/// The usual points as far as they go, and then each time the point with the most room around it.
pub fn free_handicap(size: Size, count: usize) -> Vec<Point> {
    let usual = (2..=count).rev().find_map(|stones| fixed_handicap(size, stones));
    let mut points = usual.unwrap_or_default();
    while points.len() < count {
        let room = |point: &Point| {
            let (column, row) = (point.column(), point.row());
            let line =
                (column + 1).min(row + 1).min(size.width() - column).min(size.height() - row);
            let distance =
                |other: &Point| column.abs_diff(other.column()) + row.abs_diff(other.row());
            (points.iter().map(distance).fold(line, usize::min), line)
        };
        points.extend(size.points().max_by_key(room));
    }
    points
}

#[cfg(test)]
mod tests {
    use super::*;

    fn points(side: usize, stones: usize) -> Option<String> {
        let points = fixed_handicap(Size::square(side), stones)?;
        Some(points.iter().map(Point::to_string).collect::<Vec<_>>().join(" "))
    }

    #[test]
    fn stones_go_where_gtp_says() {
        assert_eq!(points(19, 3).unwrap(), "D4 Q16 D16");
        assert_eq!(points(19, 7).unwrap(), "D4 Q16 D16 Q4 D10 Q10 K10");
        assert_eq!(points(9, 8).unwrap(), "C3 G7 C7 G3 C5 G5 E3 E7");
        for (side, stones) in [(19, 1), (19, 10), (10, 5), (7, 5), (6, 2)] {
            assert_eq!(points(side, stones), None);
        }
    }
}
