//! What the terminal game says, and how it reads what is typed.

use std::env;
use std::path::PathBuf;

use crate::board::{Color, Move, Point};
use crate::engine::{Decision, FULL_STRENGTH, Seat};
use crate::formats::{Notation, player_name, stone_symbol};
use crate::front::screen::Screen;
use crate::game::{Illegal, Outcome};
use crate::games::{Rules, Score};
use crate::play::Game;

const COMMANDS: &str = "\
pass        play no stone (Go only)
undo        take back your last move, and the answer to it
redo        play again what undo took back
hint        ask what the computer would play in your place
solve       ask who wins, and for the best moves
explain     ask why: how long a win is, and how each defence fails
go          let the computer make the next move
human SIDE  play black, white or both from now on
board       show the board again
score       count the board as it stands (Go only)
save FILE   save the game as SGF
load FILE   go on from a record, a list of moves or a board file
new         start again
resign      give the game up and leave
quit        show the result and leave";

pub fn help(notation: Notation) -> String {
    format!("{}          put a stone on that point\n{COMMANDS}", example(notation))
}

fn example(notation: Notation) -> String {
    notation.name(Point::new(1, 1))
}

/// Who plays whom.
pub fn role(Seat { player, .. }: &Seat, human: Option<Color>, is_swap2: bool) -> String {
    let mut opponent = format!("the {} player", player.kind);
    if player.level < FULL_STRENGTH {
        opponent += &format!(" at level {}", player.level);
    }
    match human {
        None => "You move for both sides".into(),
        Some(_) if is_swap2 => format!("Swap2 decides your colour against {opponent}"),
        Some(color) => {
            format!("You are {} ({}), against {opponent}", player_name(color), stone_symbol(human))
        }
    }
}

pub fn decision(decision: Decision, notation: Notation) -> String {
    if let Decision::Play(mv) = decision { notation.name(mv) } else { decision.to_string() }
}

pub fn greeting(Seat { game, .. }: &Seat, role: String, notation: Notation) -> String {
    let Rules { kind, size, scoring, .. } = game.rules();
    let mut goal = game.rules().goal();
    if game.is_counted() {
        let komi = game.komi_with_compensation();
        goal = format!("The larger {scoring} wins, with komi {komi}. Two passes end the game");
    }
    format!(
        "Playing {kind} on {size}. {role}.\n\
         {goal}.\n\
         Type a point such as {}, or help.",
        example(notation),
    )
}

/// A move, also with a gap (`d 4`) or with the row first (`4D`). Otherwise, what to tell the user.
pub fn parse_move(line: &str, notation: Notation) -> Result<Move, String> {
    let text: String = line.chars().filter(|&c| !c.is_whitespace() && c != ',').collect();
    let letters = text.trim_matches(|c: char| c.is_ascii_digit());
    let digits = text.trim_matches(|c: char| c.is_ascii_alphabetic());
    let is_point = letters.len() == 1 && !digits.is_empty() && digits.len() + 1 == text.len();
    match (is_point, letters) {
        (true, "i" | "I") if notation == Notation::Gtp => {
            Err("There is no column I: J comes after H\nTo have one, start with --notation club"
                .into())
        }
        (true, _) => notation
            .parse_move(&format!("{letters}{digits}"))
            .map_err(|_| refusal(Illegal::OffBoard)),
        (false, _) => {
            text.parse().map_err(|_| format!("Type a point such as {}, or help", example(notation)))
        }
    }
}

/// No shell stands between the person and the game to do this.
pub fn expand_home(name: &str) -> PathBuf {
    let in_home = name.strip_prefix("~/").and_then(|rest| Some(env::home_dir()?.join(rest)));
    in_home.unwrap_or_else(|| name.into())
}

pub fn announcement(
    color: Color,
    mv: Move,
    captured: usize,
    notation: Notation,
    screen: Screen,
) -> String {
    let Move::Place(point) = mv else { return format!("{} passed", player_name(color)) };
    // A person sees points as they are typed. Programs that read a pipe rely on the longer form.
    let place = if screen.is_terminal || notation != Notation::Gtp {
        notation.name(point)
    } else {
        format!("row {}, column {}", point.row() + 1, point.column_letter())
    };
    let placed = format!("{} placed a stone at {place}", player_name(color));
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

/// How a finished game was won, unless a capture has just told that.
pub fn cause_of_win(game: &Game, notation: Notation) -> Option<String> {
    let Outcome::Win(winner) = game.outcome().filter(|_| !game.is_counted())? else {
        return None;
    };
    let stones: Vec<_> = game.winning_stones().into_iter().map(Move::Place).collect();
    if !stones.is_empty() {
        return Some(format!("In a row: {}", notation.list(&stones)));
    }
    let loser = player_name(winner.opponent());
    (game.captures(winner) == 0).then(|| format!("{loser} has no legal move"))
}

pub fn resignation(loser: Color) -> String {
    format!("{} resigned\n{} wins", player_name(loser), player_name(loser.opponent()))
}

/// The result or, in Go, the count of the board as it stands.
pub fn standing(game: &Game) -> String {
    match (game.count().filter(|_| game.is_counted()), game.outcome()) {
        (Some((score, points)), _) => count(score, points),
        (None, Some(Outcome::Win(winner))) => format!("{} wins", player_name(winner)),
        (None, Some(Outcome::Draw)) => "Draw".into(),
        (None, None) => "The game is unfinished".into(),
    }
}

fn count(score: Score, [black, white]: [usize; 2]) -> String {
    let white = score.format_points(white as f64 + score.komi);
    match score.outcome() {
        Outcome::Win(Color::Black) => format!("Black wins {black} to {white} (with komi)"),
        Outcome::Win(Color::White) => format!("White wins {white} to {black} (with komi)"),
        Outcome::Draw => format!("Draw, {black} to {white} (with komi)"),
    }
}
