//! A board file: the size, and then the rows from the top, with `O` for Black and `@` for White.

use super::record::Line;
use super::{Action, Fault, Record};
use crate::board::{Color, Point, Size};

pub fn parse<'a>(
    (mut line, size): Line,
    mut rows: impl Iterator<Item = Line<'a>>,
) -> Result<Record, Fault> {
    let size: Size = size.parse().map_err(|error| Fault::new(line, error))?;
    let (width, height) = (size.width(), size.height());
    let mut record = Record::new(size);
    for (found, row) in (0..height).rev().enumerate() {
        let missing =
            || Fault::new(line + 1, format!("the file ends after {found} of {height} rows"));
        let text;
        (line, text) = rows.next().ok_or_else(missing)?;
        let symbols = text.chars().filter(|symbol| !symbol.is_whitespace());
        let length = symbols.clone().count();
        if length != width {
            return Err(Fault::new(line, format!("the row has {length} points, not {width}")));
        }
        for (column, symbol) in symbols.enumerate() {
            let color = match symbol {
                '.' => continue,
                'O' | 'o' => Color::Black,
                '@' => Color::White,
                _ => {
                    let cause = format!("{symbol:?} is not . (empty), O (Black) or @ (White)");
                    return Err(Fault::new(line, cause));
                }
            };
            record.push(line, Action::Put(Some(color), Point::new(column, row)))?;
        }
    }
    record.push(line, Action::GiveTurn(Color::Black))?;
    match rows.next() {
        Some((line, _)) => Err(Fault::new(line, format!("there are more than {height} rows"))),
        None => Ok(record),
    }
}
