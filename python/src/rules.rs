//! Rules, colours and stones from the words that Python passes.

use std::str::FromStr;

use pyo3::prelude::*;
use stoneproof::{Color, GameKind, Notation, ParseError, Point, Rules, Size};

use crate::errors::value_error;

#[derive(FromPyObject)]
pub enum BoardSize {
    #[pyo3(annotation = "int")]
    Side(i64),
    #[pyo3(annotation = "str")]
    Text(String),
    #[pyo3(annotation = "tuple[int, int]")]
    Sides(i64, i64),
}

/// Moves or points, in one string or in several.
#[derive(FromPyObject)]
pub enum Words {
    #[pyo3(annotation = "str")]
    One(String),
    #[pyo3(annotation = "Sequence[str]")]
    Many(Vec<String>),
}

impl Words {
    pub fn joined(words: Option<Self>) -> String {
        match words {
            Some(Self::One(text)) => text,
            Some(Self::Many(words)) => words.join(" "),
            None => String::new(),
        }
    }
}

/// What differs from a game's usual rules.
pub struct Choices<'a> {
    pub size: Option<BoardSize>,
    pub connect: Option<usize>,
    pub komi: Option<f64>,
    pub rules: Option<&'a str>,
    pub ko: Option<&'a str>,
}

impl Choices<'_> {
    pub fn rules_of(self, game: &str, notation: Notation) -> PyResult<Rules> {
        let kind = GameKind::named(game).map_err(value_error)?;
        let size: Option<Size> = match self.size {
            Some(BoardSize::Side(side)) => Some(parse(&side.to_string())?),
            Some(BoardSize::Text(text)) => Some(parse(&text)?),
            Some(BoardSize::Sides(width, height)) => Some(parse(&format!("{width}x{height}"))?),
            None if kind == GameKind::Gomoku && notation == Notation::Club => Size::new(15, 15),
            None => None,
        };
        let mut rules = size.into_iter().fold(Rules::new(kind), Rules::size);
        rules = self.rules.map(parse).transpose()?.into_iter().fold(rules, Rules::rule_set);
        rules = self.ko.map(parse).transpose()?.into_iter().fold(rules, Rules::ko);
        rules = self.komi.into_iter().try_fold(rules, Rules::komi).map_err(value_error)?;
        self.connect.into_iter().try_fold(rules, Rules::connect).map_err(value_error)
    }
}

pub fn parse<T: FromStr<Err = ParseError>>(text: &str) -> PyResult<T> {
    text.parse().map_err(value_error)
}

pub fn stones(color: Color, text: &str, notation: Notation) -> PyResult<Vec<(Color, Point)>> {
    let moves = notation.parse_moves(text).map_err(value_error)?;
    let stones = moves.into_iter().map(|mv| Some((color, mv.point()?)));
    stones.collect::<Option<_>>().ok_or_else(|| value_error("a pass is not a stone"))
}

pub fn letter(color: Color) -> &'static str {
    match color {
        Color::Black => "b",
        Color::White => "w",
    }
}
