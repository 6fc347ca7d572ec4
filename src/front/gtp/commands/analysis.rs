//! The commands behind GoGui's Analyze menu. None of them changes the position.

use indicatif::HumanCount;

use super::arguments::{exactly, only_color};
use super::{Command, DONE};
use crate::board::Color;
use crate::engine::explain::{Explanation, TURNS_TO_BROWSE, TURNS_TO_TELL};
use crate::engine::{Report, USUAL_COUNT, Wanted};
use crate::formats::{Notation, margin_words, player_name, verdict_words, write_text};
use crate::front::gtp::gfx::Drawing;
use crate::front::gtp::{Failure, Reply, Session};

pub const COMMANDS: &[Command] = &[
    Command::new("stoneproof-move_values", "Draw the proved value of each move", move_values),
    Command::new("stoneproof-main_line", "Draw a line that keeps the proved result", main_line),
    Command::new("stoneproof-explain", "Why the result holds, in words", explain),
    Command::new("stoneproof-defences", "Draw each real defence, with its length", defences),
    Command::new("stoneproof-tree FILE", "Save the solution as SGF variations", tree),
    Command::new("stoneproof-candidates", "Draw the best moves, proved or estimated", candidates),
    Command::new("stoneproof-statistics", "What the last search cost", statistics),
];

pub const ROW_COMMANDS: &[Command] =
    &[Command::new("stoneproof-pairing COLOUR", "Draw pairs that stop that colour", pairing)];

pub const GO_COMMANDS: &[Command] = &[
    Command::new("stoneproof-margin", "The proved final margin, or bounds on it", margin),
    Command::new("stoneproof-safe_points", "Draw the points that can never be lost", safe_points),
    Command::new("stoneproof-ownership", "Draw an estimate of who gets each point", ownership),
];

const UNPROVED: &str = "The result is not proved.";

fn move_values(session: &mut Session, arguments: &[&str]) -> Reply {
    let game = &session.seat.game;
    if game.outcome().is_some() {
        return main_line(session, arguments);
    }
    let values = session.seat.engine.move_values(game);
    Ok(Drawing::default().values(&values, game.to_move()).finish())
}

fn main_line(session: &mut Session, _: &[&str]) -> Reply {
    let game = &session.seat.game;
    let solution = session.seat.engine.main_line(game);
    let verdict = verdict_words(&solution, game.to_move(), game.outcome().is_some(), Notation::Gtp);
    Ok(Drawing::default().line(&solution.line, game.to_move()).saying(verdict).finish())
}

fn explanation(session: &mut Session, turns: usize) -> Option<Explanation> {
    session.seat.engine.explain(&session.seat.game, turns)
}

fn explain(session: &mut Session, _: &[&str]) -> Reply {
    let Some(explanation) = explanation(session, TURNS_TO_TELL) else { return Ok(UNPROVED.into()) };
    let words = explanation.words(&session.seat.game, Notation::Gtp);
    Ok(format!("{words}\nline: {}", Notation::Gtp.list(&explanation.main_line)).trim_end().into())
}

fn defences(session: &mut Session, _: &[&str]) -> Reply {
    let (explanation, game) = (explanation(session, TURNS_TO_TELL), &session.seat.game);
    let drawing = match &explanation {
        Some(Explanation { tree: Some(tree), .. }) => Drawing::default().defences(tree),
        Some(draw) => Drawing::default().line(&draw.main_line, game.to_move()),
        None => Drawing::default(),
    };
    Ok(drawing.saying(explanation.map_or(UNPROVED.into(), |it| it.headline(game))).finish())
}

fn tree(session: &mut Session, arguments: &[&str]) -> Reply {
    let [name] = exactly(arguments)?;
    let explanation = explanation(session, TURNS_TO_BROWSE)
        .ok_or_else(|| Failure::CannotSave("no tree was written: there is no verdict".into()))?;
    let sgf = explanation.sgf(&session.seat.game, Notation::Gtp) + "\n";
    write_text(&session.folder.join(name), &sgf)
        .map_err(|error| Failure::CannotSave(error.to_string()))?;
    DONE
}

fn pairing(session: &mut Session, arguments: &[&str]) -> Reply {
    let (game, attacker) = (&session.seat.game, only_color(arguments)?);
    let name = player_name(attacker);
    let Some((line, pairs)) = session.seat.engine.first_pairing(game, attacker) else {
        return Ok(Drawing::default()
            .saying(format!("No pairing was found to stop {name}."))
            .finish());
    };
    let when = if line.is_empty() { "" } else { "After the line " };
    let why = if pairs.is_empty() { "has no row left" } else { "cannot win" };
    let drawing = Drawing::default().line(&line, game.to_move()).pairs(&pairs);
    Ok(drawing.saying(format!("{when}{name} {why}.")).finish())
}

fn candidates(session: &mut Session, _: &[&str]) -> Reply {
    let seat = &mut session.seat;
    let candidates = seat.engine.candidates(&seat.game, Wanted::new(USUAL_COUNT, seat.player.seed));
    Ok(Drawing::default().candidates(&candidates).finish())
}

fn margin(session: &mut Session, _: &[&str]) -> Reply {
    Ok(margin_words(session.seat.engine.margin(&session.seat.game).ok_or(Failure::CannotScore)?))
}

fn safe_points(session: &mut Session, _: &[&str]) -> Reply {
    let [black, white] = Color::BOTH.map(|color| session.seat.game.safe_points(color));
    let counts = format!("Proved: {} for Black, {} for White.", black.len(), white.len());
    Ok(Drawing::default().with("BLACK", black).with("WHITE", white).saying(counts).finish())
}

fn ownership(session: &mut Session, _: &[&str]) -> Reply {
    let ownership = session.seat.ownership().ok_or(Failure::CannotScore)?;
    let (points, lead) = (session.rules().size.points(), ownership.expected_margin());
    let leader = player_name(if lead > 0.0 { Color::Black } else { Color::White });
    Ok(Drawing::default()
        .with("INFLUENCE", points.map(|point| format!("{point} {:.2}", ownership.at(point))))
        .saying(format!("{leader} by about {:.0}, not a proof.", lead.abs().round()))
        .finish())
}

fn statistics(session: &mut Session, _: &[&str]) -> Reply {
    let Some(Report { nodes, elapsed, .. }) = session.monitor.last_search() else {
        return Ok("No search has run yet".into());
    };
    let seconds = elapsed.as_secs_f64();
    let [nodes, speed] = [nodes, (nodes as f64 / seconds) as u64].map(HumanCount);
    Ok(format!("Nodes: {nodes}\nSeconds: {seconds:.3}\nNodes a second: {speed}"))
}
