//! GoGui's extensions. Through `gogui-rules_*`, a copy of the engine referees the game.

use super::arguments::{colored, only_color};
use super::{Command, DONE, point_list};
use crate::board::{Move, Point};
use crate::formats::stone_symbol;
use crate::front::gtp::{Failure, Reply, Session};
use crate::game::Outcome;

pub const COMMANDS: &[Command] = &[
    Command::new("gogui-analyze_commands", "The entries of the Analyze menu", analyze_commands),
    Command::new("gogui-interrupt", "Announce that `# interrupt` ends a search", |_, _| DONE),
    Command::new("gogui-play_sequence COLOUR VERTEX...", "Make all the moves, or none", sequence),
    Command::new("gogui-setup COLOUR VERTEX...", "Put stones on an empty board", setup),
    Command::new("gogui-setup_player COLOUR", "Set the side to move", setup_player),
    Command::new("gogui-rules_game_id", "The name of the game", game_id),
    Command::new("gogui-rules_board_size", "The side, or the width and height", board_size),
    Command::new("gogui-rules_board", "The stones, top row first", board),
    Command::new("gogui-rules_legal_moves", "The moves of the side to move", legal_moves),
    Command::new("gogui-rules_side_to_move", "black or white", side_to_move),
    Command::new("gogui-rules_final_result", "black, white, draw or unknown", final_result),
];

fn analyze_commands(_: &mut Session, _: &[&str]) -> Reply {
    let entries = [
        "pstring/Solve/solve",
        "none/Set Time Limit/timelimit %s",
        "plist/Legal Moves/legal_moves %m",
        "string/Show Board/showboard",
        "string/Final Result/gogui-rules_final_result",
    ];
    Ok(entries.join("\n"))
}

fn sequence(session: &mut Session, arguments: &[&str]) -> Reply {
    let mut game = session.engine.game.clone();
    for (color, mv) in colored(arguments)? {
        game.play_as(color, mv)?;
    }
    session.engine.game = game;
    DONE
}

fn setup(session: &mut Session, arguments: &[&str]) -> Reply {
    let stones = colored(arguments)?;
    if session.engine.game.stone_count() > 0 {
        return Err(Failure::BoardNotEmpty);
    }
    session.engine.game.set_up(&stones)?;
    DONE
}

fn setup_player(session: &mut Session, arguments: &[&str]) -> Reply {
    session.engine.game.set_to_move(only_color(arguments)?);
    DONE
}

fn game_id(session: &mut Session, _: &[&str]) -> Reply {
    Ok(format!("{:?}", session.engine.game.rules().kind))
}

fn board_size(session: &mut Session, _: &[&str]) -> Reply {
    let size = session.engine.game.rules().size;
    let (width, height) = (size.width(), size.height());
    Ok(if width == height { width.to_string() } else { format!("{width} {height}") })
}

/// No coordinates are printed: GoGui would read the letters O and X as stones.
fn board(session: &mut Session, _: &[&str]) -> Reply {
    let game = &session.engine.game;
    let size = game.rules().size;
    let symbol = |column, row| stone_symbol(game.stone_at(Point::new(column, row)));
    let row_text = |row| (0..size.width()).map(|column| symbol(column, row)).collect();
    Ok((0..size.height()).rev().map(row_text).collect::<Vec<String>>().join("\n"))
}

fn legal_moves(session: &mut Session, _: &[&str]) -> Reply {
    Ok(point_list(session.engine.game.legal_moves().into_iter().filter_map(Move::point)))
}

fn side_to_move(session: &mut Session, _: &[&str]) -> Reply {
    Ok(session.engine.game.to_move().to_string())
}

fn final_result(session: &mut Session, _: &[&str]) -> Reply {
    Ok(match session.engine.game.outcome() {
        Some(Outcome::Win(winner)) => winner.to_string(),
        Some(Outcome::Draw) => "draw".into(),
        None => "unknown".into(),
    })
}
