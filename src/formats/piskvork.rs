//! Piskvork's `.psq` records and opening files. Its points are `x,y`, from the top left.

use super::record::{Line, MAX_ACTIONS};
use super::{Action, Fault, Identity, Record};
use crate::board::{Color, Point, Size};
use crate::games::GameKind;

/// The integers of a text such as `7,8, -1`, if it holds nothing else. It stops once they are
/// too many for any record.
pub fn integers(text: &str) -> Option<Vec<i64>> {
    let words = text.split(|c: char| c == ',' || c.is_whitespace());
    let words = words.filter(|word| !word.is_empty()).take(2 * MAX_ACTIONS + 2);
    words.map(|word| word.parse().ok()).collect()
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
            (Some(&[x, y, _] | &[x, y]), None) => add_move(
                &mut record,
                line,
                point_from_top(size, x.saturating_sub(1), y.saturating_sub(1)),
            )?,
            (Some([_, _, _]), Some(end)) => return Err(Fault::new(end, MOVE_EXPECTED)),
            (_, None) if is_damaged_move(text) => return Err(Fault::new(line, MOVE_EXPECTED)),
            _ => {
                end = end.or(Some(line));
                record.game = game_named(text).map(Identity::Named).or(record.game);
            }
        }
    }
    Ok(record)
}

/// Newer managers end a record with the number and name of its rule: `4,Renju`.
fn game_named(text: &str) -> Option<GameKind> {
    let (number, name) = text.split_once(',')?;
    let rules = [
        ("0", "free", GameKind::Gomoku),
        ("1", "standard", GameKind::Standard),
        ("4", "renju", GameKind::Renju),
    ];
    let is_named = |start: &str| {
        name.trim().get(..start.len()).is_some_and(|it| it.eq_ignore_ascii_case(start))
    };
    rules.into_iter().find(|&(code, start, _)| code == number && is_named(start)).map(|it| it.2)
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
    for &[x, y] in offsets.as_chunks().0 {
        let point = point_from_top(size, x.saturating_add(centre[0]), y.saturating_add(centre[1]));
        let outside = || Fault::new(line, format!("{x},{y} is outside the {size} board"));
        add_move(&mut record, line, Some(point.ok_or_else(outside)?))?;
    }
    Ok(record)
}

fn add_move(record: &mut Record, line: usize, point: Option<Point>) -> Result<(), Fault> {
    let color = Color::BOTH[record.actions.len() % 2];
    record
        .push(line, point.map_or(Action::PlayOffBoard(color), |at| Action::Play(color, at.into())))
}
