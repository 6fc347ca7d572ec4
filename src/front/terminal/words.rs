//! What the terminal game says, and how it reads what is typed.

use std::env;
use std::path::PathBuf;

use crate::board::{Color, Move};
use crate::engine::{Engine, Game};
use crate::formats::{player_name, stone_symbol};
use crate::game::{Illegal, Outcome};
use crate::games::Rules;
use crate::games::go::GoPosition;

pub const HELP: &str = "\
B2          put a stone at column B, row 2
pass        play no stone (Go only)
undo        take back your last move, and the answer to it
hint        ask what the computer would play in your place
board       show the board again
save FILE   save the game as SGF
load FILE   go on from an SGF, .psq or board file
new         start again
quit        show the result and leave";

pub fn greeting(engine: &Engine, human: Color) -> String {
    let Rules { kind, size, connect, komi, .. } = engine.game.rules();
    let detail = match (engine.game.counted(), kind.is_go_family()) {
        (Some(_), _) => format!(", komi {komi}"),
        (None, false) => format!(", {connect} in a row"),
        (None, true) => String::new(),
    };
    format!(
        "Playing {kind} on {size}{detail}. You are {} ({}), against the {} player.\n\
         Type a point such as B2, or help.",
        player_name(human),
        stone_symbol(Some(human)),
        engine.player.name(),
    )
}

/// A move, also with a gap (`d 4`) or with the row first (`4D`). Otherwise, what to tell the user.
pub fn parse_move(line: &str) -> Result<Move, String> {
    let text: String = line.chars().filter(|&c| !c.is_whitespace() && c != ',').collect();
    let letters = text.trim_matches(|c: char| c.is_ascii_digit());
    let digits = text.trim_matches(|c: char| c.is_ascii_alphabetic());
    let is_point = letters.len() == 1 && !digits.is_empty() && digits.len() + 1 == text.len();
    match (is_point, letters) {
        (true, "i" | "I") => Err("There is no column I: J comes after H".into()),
        (true, _) => format!("{letters}{digits}").parse().map_err(|_| refusal(Illegal::OffBoard)),
        (false, _) => text.parse().map_err(|_| "Type a point such as B2, or help".into()),
    }
}

/// No shell stands between the person and the game to do this.
pub fn expand_home(name: &str) -> PathBuf {
    let in_home = name.strip_prefix("~/").and_then(|rest| Some(env::home_dir()?.join(rest)));
    in_home.unwrap_or_else(|| name.into())
}

pub fn announcement(color: Color, mv: Move, captured: usize) -> String {
    let Move::Place(point) = mv else { return format!("{} passed", player_name(color)) };
    let (row, column) = (point.row() + 1, point.column_letter());
    let placed = format!("{} placed a stone at row {row}, column {column}", player_name(color));
    match captured {
        0 => placed,
        1 => format!("{placed}\nCaptured 1 stone"),
        _ => format!("{placed}\nCaptured {captured} stones"),
    }
}

pub fn refusal(why: Illegal) -> String {
    let reason = match why {
        Illegal::OffBoard => "Point is outside board",
        Illegal::Occupied => "Point is not empty",
        Illegal::Suicide => "Suicide rule",
        Illegal::Ko => "Ko rule",
        Illegal::Superko => "Superko rule",
        Illegal::Capture => "No capturing in this game",
        Illegal::Pass => "No passing in this game",
        Illegal::Forbidden => "Black may not make an overline, two fours or two threes",
        Illegal::GameOver | Illegal::TwoWinners => "The game is over",
    };
    format!("Forbidden: {reason}")
}

/// The result or, in Go, the count of the board as it stands.
pub fn standing(game: &Game) -> String {
    match (game.counted(), game.outcome()) {
        (Some(position), _) => count(position),
        (None, Some(Outcome::Win(winner))) => format!("{} wins", player_name(winner)),
        (None, Some(Outcome::Draw)) => "Draw".into(),
        (None, None) => "The game is unfinished".into(),
    }
}

fn count(position: &GoPosition) -> String {
    let score = position.score();
    let black = position.area(Color::Black);
    let white = score.format_points(position.area(Color::White) as f64 + score.komi);
    match score.outcome() {
        Outcome::Win(Color::Black) => format!("Black wins {black} to {white} (with komi)"),
        Outcome::Win(Color::White) => format!("White wins {white} to {black} (with komi)"),
        Outcome::Draw => format!("Draw, {black} to {white} (with komi)"),
    }
}
