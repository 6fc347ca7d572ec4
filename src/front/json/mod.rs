//! Go over JSON: the rule checker and the player of Northwestern's Software Construction course.

mod history;
mod stream;
mod values;

use std::io::{BufRead, Write};
use std::time::Duration;

use serde_json::{Value, json};

use super::{Error, Options};
use crate::board::{Color, Move};
use crate::engine::{Decision, PlayerKind, Seat};
use crate::games::KoRule;
use crate::games::{GameKind, Rules};
use crate::play::Game;

#[derive(Clone, Copy, clap::ValueEnum)]
pub enum Role {
    /// Score boards and judge moves.
    Rules,
    /// Register, receive stones and make moves.
    Player,
}

/// A message of the wrong shape, or out of order.
struct Crazy;

/// What a message is answered with, if anything.
type Reply = Result<Option<Value>, Crazy>;

pub fn run(
    role: Role,
    options: &Options,
    input: impl BufRead,
    output: &mut impl Write,
) -> Result<(), Error> {
    if let Some(game) = options.game.filter(|&game| game != GameKind::Go) {
        return Err(Error::Usage(format!("the JSON protocol is for go, not {game}")));
    }
    let komi = options.komi.unwrap_or(0.0);
    let rules = Rules { komi, ..Rules::new(GameKind::Go) }.ko(KoRule::Simple);
    let mut seat = options.seat(Game::new(rules), PlayerKind::FirstLegal)?;
    // The protocol has no clock, and wants the capture player's exact answer.
    if options.player() == Some(PlayerKind::Capture) && options.timelimit.is_none() {
        seat.set_time_limit(Duration::MAX);
    }
    let mut player = RemotePlayer { seat, is_registered: false };
    stream::answer_each(input, output, |message| match role {
        Role::Rules => check(rules, message).map(Some),
        Role::Player => player.answer(message),
    })
}

fn check(rules: Rules, request: &Value) -> Result<Value, Crazy> {
    let [stone @ Value::String(_), action] = values::array(request)? else {
        let game = values::board(rules, request)?;
        let (_, [black, white]) = game.count().ok_or(Crazy)?;
        return Ok(json!({ "B": black, "W": white }));
    };
    let color = values::stone(stone)?;
    if action == "pass" {
        return Ok(true.into());
    }
    let [point, boards] = values::array(action)? else { return Err(Crazy) };
    let boards = values::boards(rules, boards)?;
    let point = values::point(boards[0].rules().size, point)?;
    let game = history::replay(&boards, color);
    Ok(game.is_some_and(|mut game| game.play(point.into()).is_ok()).into())
}

struct RemotePlayer {
    seat: Seat,
    is_registered: bool,
}

impl RemotePlayer {
    fn answer(&mut self, message: &Value) -> Reply {
        let (name, arguments) = values::array(message)?.split_first().ok_or(Crazy)?;
        match (name.as_str(), arguments, self.is_registered, self.seat.color) {
            (Some("register"), [], false, _) => {
                self.is_registered = true;
                Ok(Some("no name".into()))
            }
            (Some("receive-stones"), [stone], true, None) => {
                self.seat.color = Some(values::stone(stone)?);
                Ok(None)
            }
            (Some("make-a-move"), [boards], _, Some(color)) => self.make_a_move(color, boards),
            (Some("end-game"), [], _, Some(_)) => {
                self.seat.end_game();
                Ok(Some("OK".into()))
            }
            _ => Err(Crazy),
        }
    }

    fn make_a_move(&mut self, color: Color, boards: &Value) -> Reply {
        let boards = values::boards(self.seat.game.rules(), boards)?;
        let Some(game) = history::replay(&boards, color) else {
            return Ok(Some("This history makes no sense!".into()));
        };
        self.seat.game = game;
        Ok(Some(match self.seat.take_turn(color) {
            Decision::Play(Move::Place(point)) => values::write_point(point),
            Decision::Play(Move::Pass) | Decision::Resign => "pass".into(),
        }))
    }
}
