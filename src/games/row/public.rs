//! Reads the published Renju positions in the folder that STONEPROOF_PUBLIC names.

use std::path::Path;
use std::{env, fs};

use super::{RowPosition, RowRule};
use crate::board::{Color, Point, Size};
use crate::game::Position;

/// The fields of each row after the header.
pub fn rows(name: &str) -> Vec<Vec<String>> {
    let folder = env::var("STONEPROOF_PUBLIC").unwrap();
    let text = fs::read_to_string(Path::new(&folder).join("renju").join(name)).unwrap();
    text.lines().skip(1).map(|row| row.split('\t').map(String::from).collect()).collect()
}

/// Points written as `h8i9j10`, where the column letters include i.
pub fn points(text: &str) -> impl Iterator<Item = Point> {
    let columns = text.bytes().filter(u8::is_ascii_lowercase).map(|letter| letter - b'a');
    let rows = text.split(char::is_alphabetic).skip(1).map(|row| row.parse::<usize>().unwrap());
    columns.zip(rows).map(|(column, row)| Point::new(column.into(), row - 1))
}

pub fn renju(black: &str, white: &str) -> RowPosition {
    let black = points(black).map(|point| (Color::Black, point));
    let stones: Vec<_> = black.chain(points(white).map(|point| (Color::White, point))).collect();
    let mut position = RowPosition::with_rule(Size::square(15), 5, RowRule::Renju);
    position.set_up(&stones).unwrap();
    position
}
