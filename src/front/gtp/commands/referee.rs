//! The commands by which a copy of the engine referees a game for GoGui.

use super::{Command, point_list};
use crate::board::{Color, Move, Point};
use crate::formats::stone_symbol;
use crate::front::gtp::gfx::Drawing;
use crate::front::gtp::{Reply, Session};
use crate::game::Outcome;

pub const COMMANDS: &[Command] = &[
    Command::new("gogui-rules_game_id", "The name of the game", game_id),
    Command::new("gogui-rules_board_size", "The side, or the width and height", board_size),
    Command::new("gogui-rules_board", "The stones, top row first", board),
    Command::new(
        "gogui-rules_board_gfx",
        "Marks on the winning row or forbidden points",
        board_gfx,
    ),
    Command::new("gogui-rules_legal_moves", "The moves of the side to move", legal_moves),
    Command::new("gogui-rules_side_to_move", "black or white", side_to_move),
    Command::new("gogui-rules_final_result", "black, white, draw or unknown", final_result),
    Command::new("gogui-rules_captured_count", "Stones captured by Black and by White", captured),
];

fn game_id(session: &mut Session, _: &[&str]) -> Reply {
    Ok(session.kind().title())
}

fn board_size(session: &mut Session, _: &[&str]) -> Reply {
    let size = session.rules().size;
    let (width, height) = (size.width(), size.height());
    Ok(if width == height { width.to_string() } else { format!("{width} {height}") })
}

/// No coordinates are printed: GoGui would read the letters O and X as stones.
fn board(session: &mut Session, _: &[&str]) -> Reply {
    let game = &session.seat.game;
    let size = game.rules().size;
    let symbol = |column, row| stone_symbol(game.stone_at(Point::new(column, row)));
    let row_text = |row| (0..size.width()).map(|column| symbol(column, row)).collect();
    Ok((0..size.height()).rev().map(row_text).collect::<Vec<String>>().join("\n"))
}

fn board_gfx(session: &mut Session, _: &[&str]) -> Reply {
    let game = &session.seat.game;
    let drawing = match game.outcome() {
        None => Drawing::default().with("MARK", game.forbidden_points()),
        Some(_) => Drawing::default().with("CIRCLE", game.winning_stones()),
    };
    Ok(drawing.finish())
}

fn legal_moves(session: &mut Session, _: &[&str]) -> Reply {
    Ok(point_list(session.seat.game.legal_moves().into_iter().filter_map(Move::point)))
}

fn side_to_move(session: &mut Session, _: &[&str]) -> Reply {
    Ok(session.seat.game.to_move().to_string())
}

fn final_result(session: &mut Session, _: &[&str]) -> Reply {
    Ok(match session.seat.game.outcome() {
        Some(Outcome::Win(winner)) => winner.to_string(),
        Some(Outcome::Draw) => "draw".into(),
        None => "unknown".into(),
    })
}

fn captured(session: &mut Session, _: &[&str]) -> Reply {
    Ok(Color::BOTH.map(|color| session.seat.game.captures(color).to_string()).join(" "))
}
