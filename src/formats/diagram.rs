//! A board drawn in characters.

use crate::board::{Color, Point};
use crate::game::Position;

pub fn stone_symbol(stone: Option<Color>) -> char {
    match stone {
        Some(Color::Black) => 'X',
        Some(Color::White) => 'O',
        None => '.',
    }
}

/// The board, top row first, with column letters above it and row numbers at its left.
pub fn diagram(position: &dyn Position) -> String {
    let size = position.size();
    let row_of = |row, symbol: &dyn Fn(Point) -> char| -> String {
        (0..size.width()).flat_map(|column| [' ', symbol(Point::new(column, row))]).collect()
    };
    let mut text = format!("  {}", row_of(0, &Point::column_letter));
    for row in (0..size.height()).rev() {
        let stones = row_of(row, &|point| stone_symbol(position.stone_at(point)));
        text += &format!("\n{:2}{stones}", row + 1);
    }
    text
}
