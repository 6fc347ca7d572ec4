//! What SGF's properties mean.

use clap::ValueEnum;

use super::syntax::{Value, visit_main_line};
use crate::board::{Color, Move, ParseError, Point, Size};
use crate::formats::{Action, Fault, Record, point_from_top};
use crate::games::{GameKind, parse_komi};

/// Reads the game that begins at `start`.
pub fn parse(text: &str, start: usize) -> Result<Record, Fault> {
    // The size may come after the points that depend on it, so it takes two passes.
    let mut header = Header::default();
    visit_main_line(text, start, |value| {
        header.read(&value).map_err(|error| Fault::new(value.line, error))
    })?;
    let usual_size = Size::square(if header.is_not_go { 15 } else { 19 });
    let game = header.named_game.filter(|_| header.is_ours);
    let mut record =
        Record { komi: header.komi(), game, ..Record::new(header.size.unwrap_or(usual_size)) };
    if let Some(line) = header.handicap_line.filter(|_| header.has_black_set_up) {
        record.push(line, Action::GiveTurn(Color::White))?;
    }
    visit_main_line(text, start, |value| {
        let actions =
            actions(&value, record.size).map_err(|error| Fault::new(value.line, error))?;
        actions.into_iter().try_for_each(|action| record.push(value.line, action))
    })?;
    Ok(record)
}

#[derive(Default)]
struct Header {
    size: Option<Size>,
    komi: Option<f64>,
    handicap_line: Option<usize>,
    has_black_set_up: bool,
    is_not_go: bool,
    is_from_fox: bool,
    is_ours: bool,
    named_game: Option<GameKind>,
}

impl Header {
    fn read(&mut self, value: &Value) -> Result<(), ParseError> {
        match (value.name(), value.text) {
            (_, "") => {}
            (b"SZ", text) => self.size = Some(text.replace(':', "x").parse()?),
            (b"KM", text) => self.komi = Some(parse_komi(&text.replace(',', "."))?),
            (b"HA", text) if text.parse().is_ok_and(|stones: u32| stones >= 2) => {
                self.handicap_line = Some(value.line);
            }
            (b"AB", _) => self.has_black_set_up = true,
            (b"GM", text) => self.is_not_go = text != "1",
            (b"AP", text) => {
                self.is_from_fox |= text.starts_with("foxwq");
                self.is_ours |= text.starts_with("stoneproof:");
            }
            (b"GN", text) => {
                let mut games = GameKind::value_variants().iter().copied();
                self.named_game = games.find(|game| game.title() == text);
            }
            _ => {}
        }
        Ok(())
    }

    /// The Fox server writes hundredths: of a stone, worth two points, or else of a point.
    fn komi(&self) -> Option<f64> {
        self.komi.map(|komi| match komi {
            100.0..500.0 if self.is_from_fox => komi / 50.0,
            500.0.. if self.is_from_fox => komi / 100.0,
            _ => komi,
        })
    }
}

fn actions(value: &Value, size: Size) -> Result<Vec<Action>, ParseError> {
    let play = |color| Ok(vec![Action::Play(color, parse_move(value.text, size)?)]);
    let put =
        |stone| Ok(points(value.text, size)?.map(|point| Action::Put(stone, point)).collect());
    match (value.name(), value.text) {
        (b"B", _) => play(Color::Black),
        (b"W", _) => play(Color::White),
        (_, "") => Ok(Vec::new()),
        (b"AB", _) => put(Some(Color::Black)),
        (b"AW", _) => put(Some(Color::White)),
        (b"AE", _) => put(None),
        (b"PL", "1") => Ok(vec![Action::GiveTurn(Color::Black)]),
        (b"PL", "2") => Ok(vec![Action::GiveTurn(Color::White)]),
        (b"PL", color) => Ok(vec![Action::GiveTurn(color.parse()?)]),
        _ => Ok(Vec::new()),
    }
}

fn parse_move(text: &str, size: Size) -> Result<Move, ParseError> {
    let tt_is_pass = size.width() <= 19 && size.height() <= 19;
    if text.is_empty() || (tt_is_pass && text.eq_ignore_ascii_case("tt")) {
        return Ok(Move::Pass);
    }
    parse_point(text, size).map(Move::Place)
}

/// One point, or the rectangle between two: `aa:cd`.
fn points(text: &str, size: Size) -> Result<impl Iterator<Item = Point>, ParseError> {
    let (from, to) = text.split_once(':').unwrap_or((text, text));
    let (from, to) = (parse_point(from, size)?, parse_point(to, size)?);
    let span = |a: usize, b: usize| a.min(b)..=a.max(b);
    Ok(span(from.column(), to.column())
        .flat_map(move |column| span(from.row(), to.row()).map(move |row| Point::new(column, row))))
}

/// Capitals would be columns 27 to 52, which no board of ours has, so they count as lower case.
fn parse_point(text: &str, size: Size) -> Result<Point, ParseError> {
    let index = |letter: u8| i64::from(letter.to_ascii_lowercase()) - i64::from(b'a');
    let point = match *text.as_bytes() {
        [x, y] => point_from_top(size, index(x), index(y)),
        _ => None,
    };
    point.ok_or_else(|| ParseError::new(text, "a point of this board"))
}
