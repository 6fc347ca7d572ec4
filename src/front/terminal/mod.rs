//! `stoneproof play`: a person against the engine, in a terminal.

mod keyboard;
mod words;

use std::io::{self, BufRead, Write};
use std::path::Path;

use keyboard::Keyboard;

use super::input::split_command;
use super::screen::Screen;
use super::start::Start;
use super::{Error, Options};
use crate::board::{Color, Move, ParseError};
use crate::engine::{Decision, PlayerKind, Seat};
use crate::formats::{Notation, diagram, escaped};
use crate::game::Illegal;
use crate::games::Rules;
use crate::play::{Game, Loader};

#[derive(clap::Args)]
pub struct Arguments {
    #[command(flatten)]
    start: Start,

    /// Your colour: black (X), who moves first, or white (O)
    #[arg(long, value_name = "COLOUR", default_value = "black", value_parser = parse_side)]
    human: Color,
}

fn parse_side(text: &str) -> Result<Color, ParseError> {
    match text {
        "x" | "X" => Ok(Color::Black),
        "o" | "O" => Ok(Color::White),
        _ => text.parse(),
    }
}

pub fn run(
    arguments: &Arguments,
    options: &Options,
    input: impl BufRead,
    output: &mut impl Write,
) -> Result<(), Error> {
    let (game, notation) = arguments.start.read(options)?;
    let (rules, human, screen) = (game.rules(), arguments.human, Screen::of_output());
    let seat = options.seat(game, PlayerKind::Strong)?;
    // A file may name another game, unless the command line has chosen this one.
    let mut loader = options.loader();
    if rules.kind != options.kind() {
        loader.settings.game = Some(rules.kind);
    }
    let keyboard = Keyboard::new(input, screen);
    Ok(Table { seat, rules, loader, human, notation, screen, keyboard, output }.play()?)
}

/// The two players and the board between them.
struct Table<R, W> {
    seat: Seat,
    /// Those of a new game, whatever has been loaded since.
    rules: Rules,
    loader: Loader,
    human: Color,
    /// The same for the board, for what is typed and for what is said.
    notation: Notation,
    screen: Screen,
    keyboard: Keyboard<R>,
    output: W,
}

/// What follows a command.
#[derive(PartialEq, Eq)]
enum Next {
    Prompt,
    /// The position is new: the computer moves if it is its turn, and the board is shown.
    Board,
    Quit,
    Resign,
}

impl<R: BufRead, W: Write> Table<R, W> {
    fn play(mut self) -> io::Result<()> {
        self.say(&words::greeting(&self.seat, self.human, self.notation))?;
        let mut next = Next::Board;
        loop {
            next = match next {
                Next::Prompt => self.obey()?,
                Next::Board => self.answer_and_show()?,
                Next::Resign if self.seat.game.outcome().is_none() => {
                    return self.say(&words::resignation(self.human));
                }
                Next::Quit | Next::Resign => return self.say_standing(),
            };
        }
    }

    fn obey(&mut self) -> io::Result<Next> {
        let Some(line) = self.ask("> ")? else { return Ok(Next::Quit) };
        let (command, rest) = split_command(&line);
        match (command.as_str(), rest) {
            ("", _) => Ok(Next::Prompt),
            ("quit" | "exit" | "q", "") => Ok(Next::Quit),
            ("resign", "") => Ok(Next::Resign),
            ("score", "") => self.tell(&words::standing(&self.seat.game)),
            ("help" | "?", _) => self.tell(&words::help(self.notation)),
            ("board", "") => Ok(Next::Board),
            ("new", "") => self.start(Game::new(self.rules), &[]),
            ("load", name) => self.with_file(name, Self::load),
            ("save", name) => self.with_file(name, Self::save),
            ("undo", "") => self.undo(),
            ("hint", "") => self.hint(),
            _ => match words::parse_move(&line, self.notation) {
                Ok(mv) => self.make_move(mv),
                Err(message) => self.tell(&message),
            },
        }
    }

    fn make_move(&mut self, mv: Move) -> io::Result<Next> {
        if !self.seat.game.is_counted() {
            if self.seat.game.outcome().is_some() {
                return self.tell(&words::refusal(Illegal::GameOver));
            }
            if mv == Move::Pass {
                return self.tell(&words::refusal(Illegal::Pass));
            }
        }
        let captures = self.seat.game.captures(self.human);
        match self.seat.game.play_as(self.human, mv) {
            Ok(()) => self.announce(self.human, mv, captures),
            Err(why) => self.tell(&words::refusal(why)),
        }
    }

    fn answer_and_show(&mut self) -> io::Result<Next> {
        let (game, computer) = (&self.seat.game, self.human.opponent());
        if game.to_move() == computer && game.outcome().is_none() {
            let captures = game.captures(computer);
            if let Decision::Play(mv) = self.seat.take_turn(computer)
                && self.announce(computer, mv, captures)? == Next::Quit
            {
                return Ok(Next::Quit);
            }
        }
        let game = &self.seat.game;
        let last = game.moves().last().and_then(|(_, mv)| mv.point());
        let symbol = |point| self.screen.stone(game.stone_at(point));
        self.say(&format!("\n{}\n", diagram(game.rules().size, self.notation, last, symbol)))?;
        if self.seat.game.outcome().is_some() {
            if let Some(cause) = words::cause_of_win(&self.seat.game, self.notation) {
                self.say(&cause)?;
            }
            self.say(&words::standing(&self.seat.game))?;
            self.say("Type new, undo, save FILE or quit.")?;
        }
        Ok(Next::Prompt)
    }

    /// Tells of the move that was just made. The pass that ends a game of Go ends the program.
    fn announce(&mut self, color: Color, mv: Move, earlier_captures: usize) -> io::Result<Next> {
        let captured = self.seat.game.captures(color) - earlier_captures;
        self.say(&words::announcement(color, mv, captured, self.notation, self.screen))?;
        let game = &self.seat.game;
        let is_counted_out = game.is_counted() && game.outcome().is_some();
        Ok(if is_counted_out { Next::Quit } else { Next::Board })
    }

    /// Goes back to before the person's last move.
    fn undo(&mut self) -> io::Result<Next> {
        let game = &mut self.seat.game;
        let moves = game.moves().iter().rev().position(|&(color, _)| color == self.human);
        let Some(moves) = moves else { return self.tell("You have no move to take back") };
        let undone: Vec<_> =
            (0..=moves).filter_map(|_| game.undo()).map(|mv| self.notation.name(mv)).collect();
        self.say(&format!("Took back {}", undone.join(" and ")))?;
        Ok(Next::Board)
    }

    fn hint(&mut self) -> io::Result<Next> {
        if self.seat.game.outcome().is_some() {
            return self.tell(&words::refusal(Illegal::GameOver));
        }
        match self.seat.advise(self.human) {
            Decision::Play(mv) => self.tell(&format!("Hint: {}", self.notation.name(mv))),
            Decision::Resign => self.tell("Hint: resign"),
        }
    }

    fn start(&mut self, game: Game, warnings: &[String]) -> io::Result<Next> {
        if self.seat.game.stone_count() > 0 {
            self.say_standing()?;
        }
        for warning in warnings {
            self.say(&format!("Warning: {}", escaped(warning)))?;
        }
        self.seat.start(game);
        Ok(Next::Board)
    }

    fn load(&mut self, path: &Path) -> io::Result<Next> {
        let loaded = match self.loader.load(path) {
            Ok(loaded) => loaded,
            Err(error) => return self.tell(&format!("Error: {}", escaped(&error.to_string()))),
        };
        let is_another_game = loaded.game.rules().kind != self.seat.game.rules().kind;
        let next = self.start(loaded.game, &loaded.warnings)?;
        if is_another_game {
            self.say(&words::greeting(&self.seat, self.human, self.notation))?;
        }
        Ok(next)
    }

    fn save(&mut self, path: &Path) -> io::Result<Next> {
        match self.seat.game.save(path) {
            Ok(()) => self.tell(&escaped(&format!("Saved {}", path.display()))),
            Err(error) => self.tell(&format!("Error: {}", escaped(&error.to_string()))),
        }
    }

    /// Asks for the name if it is missing. An empty answer cancels.
    fn with_file(
        &mut self,
        name: &str,
        action: fn(&mut Self, &Path) -> io::Result<Next>,
    ) -> io::Result<Next> {
        let name = if name.is_empty() { self.ask("File name: ")? } else { Some(name.into()) };
        match name.as_deref().map(|name| name.trim_matches(['"', '\''])) {
            None => Ok(Next::Quit),
            Some("") => Ok(Next::Prompt),
            Some(name) => action(self, &words::expand_home(name)),
        }
    }

    /// A game that is not counted has had its result told already, or has none.
    fn say_standing(&mut self) -> io::Result<()> {
        let game = &self.seat.game;
        let was_told = !game.is_counted() && game.outcome().is_some();
        if was_told { Ok(()) } else { self.say(&words::standing(game)) }
    }

    fn ask(&mut self, prompt: &str) -> io::Result<Option<String>> {
        self.keyboard.ask(prompt, &mut self.output)
    }

    fn tell(&mut self, text: &str) -> io::Result<Next> {
        self.say(text).map(|()| Next::Prompt)
    }

    fn say(&mut self, text: &str) -> io::Result<()> {
        writeln!(self.output, "{text}")
    }
}
