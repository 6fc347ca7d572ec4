//! The protocol's stones, points and boards.

use serde_json::Value;

use super::Crazy;
use crate::board::{Color, Point, Size};
use crate::games::Rules;
use crate::play::Game;

pub fn array(value: &Value) -> Result<&[Value], Crazy> {
    value.as_array().map(Vec::as_slice).ok_or(Crazy)
}

pub fn stone(value: &Value) -> Result<Color, Crazy> {
    match value.as_str() {
        Some("B") => Ok(Color::Black),
        Some("W") => Ok(Color::White),
        _ => Err(Crazy),
    }
}

/// `"C-R"`, both counted from 1.
pub fn point(size: Size, value: &Value) -> Result<Point, Crazy> {
    let index = |text: &str| text.parse::<usize>().ok()?.checked_sub(1);
    let parse = || {
        let (column, row) = value.as_str()?.split_once('-')?;
        size.point(index(column)?, index(row)?)
    };
    parse().ok_or(Crazy)
}

pub fn write_point(point: Point) -> Value {
    format!("{}-{}", point.column() + 1, point.row() + 1).into()
}

/// N rows of N cells. The first row is row 1, so that points sort as the protocol wants.
pub fn board(rules: Rules, value: &Value) -> Result<Game, Crazy> {
    let rows = array(value)?;
    let size = Size::new(rows.len(), rows.len()).ok_or(Crazy)?;
    let mut stones = Vec::new();
    for (row, cells) in rows.iter().enumerate() {
        let cells = array(cells)?;
        if cells.len() != size.width() {
            return Err(Crazy);
        }
        for (column, cell) in cells.iter().enumerate().filter(|&(_, cell)| cell != " ") {
            stones.push((stone(cell)?, Point::new(column, row)));
        }
    }
    Game::with_stones(rules.size(size), &stones, Color::Black).map_err(|_| Crazy)
}

/// One to three boards, newest first.
pub fn boards(rules: Rules, value: &Value) -> Result<Vec<Game>, Crazy> {
    let values = array(value)?;
    if !(1..=3).contains(&values.len()) {
        return Err(Crazy);
    }
    values.iter().map(|value| board(rules, value)).collect()
}
