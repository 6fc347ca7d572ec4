//! The rules and the position that a proof is about.

use std::fmt;
use std::io::BufRead;

use super::{Grid, Reader, parse};
use crate::board::{Color, Move, Point, Size};

/// Twice as many as a game record may hold.
const MAX_MOVES: usize = 20_000;

#[derive(Clone, Debug, PartialEq)]
pub struct Header {
    pub rules: GameRules,
    pub size: Size,
    /// The stones that were there before the first move.
    pub set_up: Vec<(Color, Point)>,
    pub moves: Vec<(Color, Move)>,
    pub to_move: Color,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum GameRules {
    Row { kind: RowKind, connect: usize },
    Go { komi: f64, ko: Ko },
    NoGo,
    CaptureGo,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum RowKind {
    Freestyle,
    Standard,
    Renju,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Ko {
    Simple,
    Positional,
    Situational,
}

const KO_NAMES: [(Ko, &str); 3] =
    [(Ko::Simple, "simple"), (Ko::Positional, "positional"), (Ko::Situational, "situational")];

impl Header {
    pub fn read(reader: &mut Reader<impl BufRead>) -> Result<Self, String> {
        let rules = GameRules::parse(reader.field("game")?)?;
        let grid = Grid::new(parse(reader.field("size")?)?);
        let (mut set_up, mut moves) = (Vec::new(), Vec::new());
        while set_up.len() + moves.len() <= MAX_MOVES {
            match reader.line()?.split(' ').collect::<Vec<_>>()[..] {
                ["stone", color, point] if moves.is_empty() => {
                    set_up.push((parse(color)?, grid.parse_point(point)?));
                }
                ["move", color, mv] => moves.push((parse(color)?, grid.parse_move(mv)?)),
                ["turn", color] => {
                    let (size, to_move) = (grid.size, parse(color)?);
                    return Ok(Self { rules, size, set_up, moves, to_move });
                }
                _ => return Err("expected `stone`, `move` or `turn`".into()),
            }
        }
        Err(format!("more than {MAX_MOVES} stones and moves"))
    }
}

impl fmt::Display for Header {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        writeln!(f, "game {}\nsize {}", self.rules, self.size)?;
        self.set_up.iter().try_for_each(|(color, point)| writeln!(f, "stone {color} {point}"))?;
        self.moves.iter().try_for_each(|(color, mv)| writeln!(f, "move {color} {mv}"))?;
        write!(f, "turn {}", self.to_move)
    }
}

impl GameRules {
    fn parse(text: &str) -> Result<Self, String> {
        let row = |kind, connect: &str| match connect.parse() {
            Ok(connect @ 3..=8) => Some(Self::Row { kind, connect }),
            _ => None,
        };
        let go = |komi: &str, ko: &str| {
            let komi = komi.parse().ok().filter(|komi: &f64| komi.is_finite())?;
            Some(Self::Go { komi, ko: KO_NAMES.iter().find(|(_, name)| *name == ko)?.0 })
        };
        let rules = match text.split(' ').collect::<Vec<_>>()[..] {
            ["gomoku", "connect", connect] => row(RowKind::Freestyle, connect),
            ["standard", "connect", connect] => row(RowKind::Standard, connect),
            ["renju"] => row(RowKind::Renju, "5"),
            ["go", "komi", komi, "ko", ko] => go(komi, ko),
            ["nogo"] => Some(Self::NoGo),
            ["capture-go"] => Some(Self::CaptureGo),
            _ => None,
        };
        rules.ok_or("these are not the rules of a known game".into())
    }
}

impl fmt::Display for GameRules {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match *self {
            Self::Row { kind: RowKind::Freestyle, connect } => {
                write!(f, "gomoku connect {connect}")
            }
            Self::Row { kind: RowKind::Standard, connect } => {
                write!(f, "standard connect {connect}")
            }
            Self::Row { kind: RowKind::Renju, .. } => f.write_str("renju"),
            Self::Go { komi, ko } => write!(f, "go komi {komi} ko {}", KO_NAMES[ko as usize].1),
            Self::NoGo => f.write_str("nogo"),
            Self::CaptureGo => f.write_str("capture-go"),
        }
    }
}
