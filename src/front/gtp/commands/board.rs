//! Commands that change or show the game.

use std::num::IntErrorKind;

use super::arguments::{exactly, number, only_color};
use super::{Command, DONE, point_list};
use crate::board::Size;
use crate::front::gtp::{Failure, Reply, Session};
use crate::games::{Rules, parse_komi};

pub const COMMANDS: &[Command] = &[
    Command::new("boardsize N [H]", "Start a game on a square board, or a rectangle", boardsize),
    Command::new("rectangular_boardsize W H", "Start a game on any board", rectangular_boardsize),
    Command::new("clear_board", "Start a game on the same board", clear_board),
    Command::new("komi POINTS", "Set White's bonus, which only Go counts", komi),
    Command::new("play COLOUR VERTEX", "Make a move", play),
    Command::new("undo", "Take back a move", undo),
    Command::new("gg-undo [N]", "Take back N moves, or none", gg_undo),
    Command::new("showboard", "Draw the board", showboard),
    Command::new("legal_moves COLOUR", "Where that colour may put a stone", legal_moves),
    Command::new("is_legal COLOUR VERTEX", "1 if play would accept the move, else 0", is_legal),
    Command::new("list_stones COLOUR", "Where that colour's stones are", list_stones),
    Command::new("captures COLOUR", "How many stones that colour has captured", captures),
    Command::new("final_score", "The result of the game", final_score),
    Command::new("kgs-game_over", "Tell the player that the game has ended", game_over),
];

fn boardsize(session: &mut Session, arguments: &[&str]) -> Reply {
    let &[size] = arguments else { return rectangular_boardsize(session, arguments) };
    let (width, height) = size.split_once(['x', 'X']).unwrap_or((size, size));
    rectangular_boardsize(session, &[width, height])
}

fn rectangular_boardsize(session: &mut Session, arguments: &[&str]) -> Reply {
    let [width, height] = exactly(arguments)?;
    let size = Size::new(side(width)?, side(height)?).ok_or(Failure::UnacceptableSize)?;
    session.new_game(size);
    DONE
}

/// Any integer is a size, though perhaps not an acceptable one.
fn side(text: &str) -> Result<usize, Failure> {
    use IntErrorKind::{NegOverflow, PosOverflow};
    match text.parse::<isize>() {
        Ok(side) => usize::try_from(side).map_err(|_| Failure::UnacceptableSize),
        Err(error) if matches!(error.kind(), PosOverflow | NegOverflow) => {
            Err(Failure::UnacceptableSize)
        }
        Err(error) => Err(Failure::Syntax(error.to_string())),
    }
}

fn clear_board(session: &mut Session, arguments: &[&str]) -> Reply {
    let [] = exactly(arguments)?;
    session.new_game(session.rules().size);
    DONE
}

fn komi(session: &mut Session, arguments: &[&str]) -> Reply {
    let [points] = exactly(arguments)?;
    session.seat.game.amend_rules(Rules { komi: parse_komi(points)?, ..session.rules() });
    DONE
}

fn play(session: &mut Session, arguments: &[&str]) -> Reply {
    let [color, vertex] = exactly(arguments)?;
    session.make_room_for(1)?;
    session.seat.game.play_as(color.parse()?, vertex.parse()?)?;
    DONE
}

fn undo(session: &mut Session, arguments: &[&str]) -> Reply {
    let [] = exactly(arguments)?;
    gg_undo(session, &[])
}

fn gg_undo(session: &mut Session, arguments: &[&str]) -> Reply {
    let [count] = if arguments.is_empty() { ["1"] } else { exactly(arguments)? };
    let count: usize = number(count)?;
    if count > session.seat.game.moves().len() {
        return Err(Failure::CannotUndo);
    }
    for _ in 0..count {
        session.seat.game.undo();
    }
    DONE
}

fn showboard(session: &mut Session, _: &[&str]) -> Reply {
    Ok(format!("\n{}", session.seat.game))
}

fn legal_moves(session: &mut Session, arguments: &[&str]) -> Reply {
    let (game, color) = (&session.seat.game, only_color(arguments)?);
    Ok(point_list(game.rules().size.points().filter(|&point| game.allows(color, point.into()))))
}

fn is_legal(session: &mut Session, arguments: &[&str]) -> Reply {
    let [color, vertex] = exactly(arguments)?;
    Ok(u8::from(session.seat.game.allows(color.parse()?, vertex.parse()?)).to_string())
}

fn list_stones(session: &mut Session, arguments: &[&str]) -> Reply {
    Ok(point_list(session.seat.game.stones(only_color(arguments)?)))
}

fn captures(session: &mut Session, arguments: &[&str]) -> Reply {
    Ok(session.seat.game.captures(only_color(arguments)?).to_string())
}

fn final_score(session: &mut Session, _: &[&str]) -> Reply {
    match session.seat.ownership() {
        Some(ownership) => Ok(ownership.score().to_string()),
        None => Ok(session.seat.game.result().ok_or(Failure::CannotScore)?.into()),
    }
}

fn game_over(session: &mut Session, _: &[&str]) -> Reply {
    session.seat.end_game();
    DONE
}
