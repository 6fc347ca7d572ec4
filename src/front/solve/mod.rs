//! `stoneproof solve`: its arguments, and what it does for one position.

mod answer;
mod batch;

use std::io::{BufRead, Write};
use std::path::PathBuf;

use answer::{Answer, Style};

use super::proof::{self, ProofTime};
use super::screen::{Screen, stopped_by_ctrl_c, with_progress};
use super::{Error, Options};
use crate::board::Move;
use crate::engine::{Game, Questions};
use crate::formats::{parse_move_list, write_text};
use crate::games::GameKind;

#[derive(clap::Args)]
pub struct Start {
    /// The moves so far, Black first, separated by spaces or commas
    #[arg(value_name = "MOVE")]
    moves: Vec<String>,

    /// Start from an SGF, .psq or board file; any moves follow its last
    #[arg(long)]
    file: Option<PathBuf>,
}

#[derive(clap::Args)]
pub struct Arguments {
    #[command(flatten)]
    start: Start,

    /// Solve each line of this file, a list of moves; - is standard input
    #[arg(long, value_name = "FILE", conflicts_with_all = ["moves", "file", "svg"])]
    batch: Option<PathBuf>,

    /// Also find the value of every legal move
    #[arg(long)]
    values: bool,

    /// Go: also find the final margin, or bounds on it
    #[arg(long)]
    margin: bool,

    /// Print one JSON object for each position
    #[arg(long)]
    json: bool,

    /// Draw the board with the main line or, with --values, the value of each move
    #[arg(long, value_name = "FILE")]
    svg: Option<PathBuf>,

    /// Write a proof of the verdict, which `verify` checks
    #[arg(long, value_name = "FILE", conflicts_with = "batch")]
    proof: Option<PathBuf>,

    #[command(flatten)]
    proof_time: ProofTime,
}

pub fn run(
    arguments: &Arguments,
    options: &Options,
    input: impl BufRead,
    output: &mut impl Write,
) -> Result<(), Error> {
    if arguments.margin && options.kind() != GameKind::Go {
        return Err(Error::Usage("--margin needs --game go".into()));
    }
    let (questions, style) = (arguments.questions(), arguments.style());
    if let Some(path) = &arguments.batch {
        return batch::run(path, options, (questions, style), input, output);
    }
    let game = arguments.start.game(options)?;
    let limits = stopped_by_ctrl_c(options.limits());
    let analysis = with_progress(&limits, |limits| game.analyze(questions, limits));
    let answer = Answer { game: &game, analysis: &analysis, limits: &limits };

    // Neither a closed pipe nor a file that cannot be written costs the other its result.
    let printed = writeln!(output, "{}", answer.text(style));
    if let Some(path) = &arguments.svg {
        write_text(path, &answer.svg())?;
    }
    if let Some(path) = &arguments.proof {
        let (outcome, limits) = (analysis.solution.outcome(), arguments.proof_time.limits(&limits));
        proof::write(path, &game, outcome, &limits)?;
    }
    Ok(printed?)
}

impl Arguments {
    fn questions(&self) -> Questions {
        let line = self.svg.is_some() || (self.batch.is_none() && !self.json);
        Questions { line, values: self.values, margin: self.margin }
    }

    fn style(&self) -> Style {
        match Screen::of_output() {
            _ if self.json => Style::Json,
            _ if self.batch.is_some() => Style::OneLine,
            screen if screen.is_terminal => Style::Terminal(screen),
            _ => Style::Plain,
        }
    }
}

impl Start {
    pub fn game(&self, options: &Options) -> Result<Game, Error> {
        let moves = parse_move_list(&self.moves.join(" "));
        let moves = moves.map_err(|error| Error::Usage(error.to_string()))?;
        let start = match &self.file {
            Some(file) => options.load(file)?,
            None => Game::new(options.rules()?),
        };
        after_moves(start, &moves).map_err(Error::Failed)
    }
}

fn after_moves(mut game: Game, moves: &[Move]) -> Result<Game, String> {
    for (number, &mv) in (1..).zip(moves) {
        game.play(mv).map_err(|why| format!("move {number}, {mv}: {why}"))?;
    }
    Ok(game)
}
