//! `stoneproof play`: a person against the engine, in a terminal.

mod advice;
mod history;
mod keyboard;
mod swap2;
mod words;

use std::io::{self, BufRead, Write};
use std::path::Path;

use history::History;
use keyboard::Keyboard;
use swap2::Opener;

use super::input::split_command;
use super::screen::Screen;
use super::start::Start;
use super::{Error, Options};
use crate::board::{Color, Move, ParseError};
use crate::engine::{Decision, PlayerKind, Seat};
use crate::formats::{Notation, diagram, escaped};
use crate::game::Illegal;
use crate::games::{Ability, Rules};
use crate::play::{Game, Loader};

#[derive(clap::Args)]
pub struct Arguments {
    #[command(flatten)]
    start: Start,

    /// Your colour: black (X), who moves first, white (O), or both
    #[arg(long, value_name = "COLOUR", default_value = "black", value_parser = parse_sides)]
    human: Sides,

    /// Open by Swap2: with --human black you put down the first stones, and with white the computer
    #[arg(long, conflicts_with_all = ["moves", "file", "black", "white", "turn"])]
    swap2: bool,
}

/// The person's colour, or `None` for both.
type Sides = Option<Color>;

fn parse_sides(text: &str) -> Result<Sides, ParseError> {
    if text.eq_ignore_ascii_case("both") { Ok(None) } else { parse_side(text).map(Some) }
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
    let opener = match (arguments.swap2, human) {
        (false, _) => None,
        (true, Some(color)) if rules.kind.has(Ability::Rows) => {
            Some(if color == Color::Black { Opener::Person } else { Opener::Computer })
        }
        (true, _) => return Err(Error::Usage("--swap2 needs k in a row, and one colour".into())),
    };
    let seat = options.seat(game, PlayerKind::Strong)?;
    // A file may name another game, unless the command line has chosen this one.
    let mut loader = options.loader();
    if rules.kind != options.kind() {
        loader.settings.game = Some(rules.kind);
    }
    let keyboard = Keyboard::new(input, screen);
    let history = History::default();
    Ok(Table { seat, rules, loader, human, opener, history, notation, screen, keyboard, output }
        .play()?)
}

/// The two players and the board between them.
struct Table<R, W> {
    seat: Seat,
    /// Those of a new game, whatever has been loaded since.
    rules: Rules,
    loader: Loader,
    human: Sides,
    /// If new games open by Swap2.
    opener: Option<Opener>,
    history: History,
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
        self.say(&words::greeting(&self.seat, self.role(), self.notation))?;
        let mut next = self.begin()?;
        loop {
            next = match next {
                Next::Prompt => self.obey()?,
                Next::Board => self.answer_and_show()?,
                Next::Resign if self.seat.game.outcome().is_none() => {
                    return self.say(&words::resignation(self.own_color()));
                }
                Next::Quit | Next::Resign => return self.say_standing(),
            };
        }
    }

    fn begin(&mut self) -> io::Result<Next> {
        self.opener.map_or(Ok(Next::Board), |opener| self.open(opener))
    }

    fn role(&self) -> String {
        words::role(&self.seat, self.human, self.opener.is_some())
    }

    fn own_color(&self) -> Color {
        self.human.unwrap_or(self.seat.game.to_move())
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
            ("new", "") => self.start(Game::new(self.rules), &[]).and_then(|_| self.begin()),
            ("load", name) => self.with_file(name, Self::load),
            ("save", name) => self.with_file(name, Self::save),
            ("undo", "") => self.undo(),
            ("redo", "") => self.redo(),
            ("hint", "") => self.hint(),
            ("solve", "") => self.solve(),
            ("explain", "") => self.explain(),
            ("go", "") if self.seat.game.outcome().is_none() => self.computer_moves(),
            ("go", "") => self.tell(&words::refusal(Illegal::GameOver)),
            ("human", sides) => match parse_sides(sides) {
                Ok(sides) => {
                    self.human = sides;
                    Ok(Next::Board)
                }
                Err(_) => self.tell("Type human black, human white or human both"),
            },
            _ => match words::parse_move(&line, self.notation) {
                Ok(mv) => self.make_move(self.own_color(), mv),
                Err(message) => self.tell(&message),
            },
        }
    }

    fn make_move(&mut self, color: Color, mv: Move) -> io::Result<Next> {
        if !self.seat.game.is_counted() {
            if self.seat.game.outcome().is_some() {
                return self.tell(&words::refusal(Illegal::GameOver));
            }
            if mv == Move::Pass {
                return self.tell(&words::refusal(Illegal::Pass));
            }
        }
        let captures = self.seat.game.captures(color);
        match self.seat.game.play_as(color, mv) {
            Ok(()) => self.announce(color, mv, captures),
            Err(why) => self.tell(&words::refusal(why)),
        }
    }

    fn computer_moves(&mut self) -> io::Result<Next> {
        let color = self.seat.game.to_move();
        let captures = self.seat.game.captures(color);
        match self.seat.take_turn(color) {
            Decision::Play(mv) => self.announce(color, mv, captures),
            Decision::Resign => Ok(Next::Board),
        }
    }

    fn show_board(&mut self) -> io::Result<()> {
        let game = &self.seat.game;
        let last = game.moves().last().and_then(|(_, mv)| mv.point());
        let symbol = |point| self.screen.stone(game.stone_at(point));
        self.say(&format!("\n{}\n", diagram(game.rules().size, self.notation, last, symbol)))
    }

    fn answer_and_show(&mut self) -> io::Result<Next> {
        let game = &self.seat.game;
        let is_its_turn = game.to_move() != self.own_color() && game.outcome().is_none();
        if is_its_turn && self.computer_moves()? == Next::Quit {
            return Ok(Next::Quit);
        }
        self.show_board()?;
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
        self.history.undone.clear();
        let captured = self.seat.game.captures(color) - earlier_captures;
        self.say(&words::announcement(color, mv, captured, self.notation, self.screen))?;
        let game = &self.seat.game;
        let is_counted_out = game.is_counted() && game.outcome().is_some();
        Ok(if is_counted_out { Next::Quit } else { Next::Board })
    }

    fn start(&mut self, game: Game, warnings: &[String]) -> io::Result<Next> {
        if self.seat.game.stone_count() > 0 {
            self.say_standing()?;
        }
        for warning in warnings {
            self.say(&format!("Warning: {}", escaped(warning)))?;
        }
        self.seat.start(game);
        self.history = History::default();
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
            self.say(&words::greeting(&self.seat, self.role(), self.notation))?;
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
