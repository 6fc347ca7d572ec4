//! Piskvork's `.psq` records and opening files. Its points are `x,y`, from the top left.

use super::record::Line;
use super::{Action, Fault, Record};
use crate::board::{Color, Point, Size};

/// The integers of a text such as `7,8, -1`, if it holds nothing else.
pub fn integers(text: &str) -> Option<Vec<i64>> {
    let words = text.split(|c: char| c == ',' || c.is_whitespace());
    words.filter(|word| !word.is_empty()).map(|word| word.parse().ok()).collect()
}

/// The point `x` columns to the right of the top left corner and `y` rows below it.
pub fn point_from_top(size: Size, x: i64, y: i64) -> Option<Point> {
    let row = (size.height() - 1).checked_sub(y.try_into().ok()?)?;
    size.point(x.try_into().ok()?, row)
}

pub fn is_header(line: &str) -> bool {
    line.get(..9).is_some_and(|word| word.eq_ignore_ascii_case("Piskvorky"))
}

/// Reads `Piskvorky WxH, ...` and then `x,y,milliseconds` for each move, counted from 1.
pub fn parse_game<'a>(
    (line, header): Line,
    lines: impl Iterator<Item = Line<'a>>,
) -> Result<Record, Fault> {
    let size = header.split([' ', '\t', ',']).filter(|word| !word.is_empty()).nth(1);
    let size = size.unwrap_or_default().parse().map_err(|error| Fault::new(line, error))?;
    let mut record = Record::new(size);
    // The engines' names and some numbers follow the moves. None of them looks like a move.
    let mut end = None;
    for (line, text) in lines {
        match (integers(text).as_deref(), end) {
            (Some(&[x, y, _] | &[x, y]), None) => add_move(&mut record, line, [x, y], [-1, -1])?,
            (Some([_, _, _]), Some(end)) => return Err(Fault::new(end, MOVE_EXPECTED)),
            (_, None) if is_damaged_move(text) => return Err(Fault::new(line, MOVE_EXPECTED)),
            _ => end = end.or(Some(line)),
        }
    }
    Ok(record)
}

const MOVE_EXPECTED: &str = "expected a move, as x,y,milliseconds";

fn is_damaged_move(text: &str) -> bool {
    text.starts_with(|c: char| c.is_ascii_digit()) && text.contains([',', ';'])
}

/// Reads an opening: the moves as `x,y` offsets from the centre.
pub fn parse_opening((line, text): Line, size: Size) -> Result<Record, Fault> {
    let offsets = integers(text).filter(|offsets| offsets.len() % 2 == 0);
    let offsets = offsets.ok_or_else(|| Fault::new(line, "expected an opening, as pairs x,y"))?;
    let centre = [size.width(), size.height()].map(|side| side as i64 / 2);
    let mut record = Record::new(size);
    for &offset in offsets.as_chunks().0 {
        add_move(&mut record, line, offset, centre)?;
    }
    Ok(record)
}

fn add_move(record: &mut Record, line: usize, at: [i64; 2], shift: [i64; 2]) -> Result<(), Fault> {
    let ([x, y], size) = (at, record.size);
    let point = point_from_top(size, x.saturating_add(shift[0]), y.saturating_add(shift[1]))
        .ok_or_else(|| Fault::new(line, format!("{x},{y} is outside the {size} board")))?;
    record.push(line, Action::Play(Color::BOTH[record.actions.len() % 2], point.into()))
}
