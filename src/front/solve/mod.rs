//! `stoneproof solve`: its arguments, and what it does for one position.

mod answer;
mod batch;
pub mod explanation;
mod request;

use std::io::{BufRead, Write};
use std::path::PathBuf;

pub use answer::Answer;
use answer::Style;

use super::proof::{self, ProofTime};
use super::screen::{Screen, stopped_by_ctrl_c, with_progress};
use super::start::{Start, warn_of_territory};
use super::{Error, Options};
use crate::engine::explain::{TURNS_TO_BROWSE, TURNS_TO_TELL};
use crate::engine::{Questions, USUAL_COUNT, Wanted};
use crate::formats::write_text;
use crate::games::{Ability, Rules};

#[derive(clap::Args)]
pub struct Arguments {
    #[command(flatten)]
    start: Start,

    /// Solve each line of this file, a list of moves or a JSON object; - is standard input
    #[arg(long, value_name = "FILE", conflicts_with_all = ["moves", "file", "black", "white", "turn", "svg", "tree"])]
    batch: Option<PathBuf>,

    /// Also find the value of every legal move
    #[arg(long)]
    values: bool,

    /// Go: also find the final margin, or bounds on it
    #[arg(long)]
    margin: bool,

    /// Show why: the length of a win and the answer to each defence, or a draw's pairing
    #[arg(long)]
    explain: bool,

    /// Also show the best few moves, with win rates where there is no proof
    #[arg(long)]
    estimate: bool,

    /// Write the solution as SGF variations with comments
    #[arg(long, value_name = "FILE")]
    tree: Option<PathBuf>,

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
    let (questions, style) = (arguments.questions(options), arguments.style());
    if let Some(path) = &arguments.batch {
        arguments.check(options.rules()?)?;
        return batch::run(path, options, (questions, style), input, output);
    }
    let (game, notation) = arguments.start.read(options)?;
    arguments.check(game.rules())?;
    let limits = stopped_by_ctrl_c(options.limits());
    let mut engine = options.engine(limits.clone());
    let analysis = with_progress(&mut engine, |engine| engine.analyze(&game, questions));
    let answer = Answer { game: &game, analysis: &analysis, limits: &limits, notation };

    // Neither a closed pipe nor a file that cannot be written costs the other its result.
    let printed = writeln!(output, "{}", answer.text(style));
    if let Some(path) = &arguments.svg {
        write_text(path, &answer.svg())?;
    }
    if let Some(path) = &arguments.tree {
        let no_verdict = || Error::Failed("no tree was written: there is no verdict".into());
        let explanation = analysis.explanation.as_ref().ok_or_else(no_verdict)?;
        write_text(path, &(explanation.sgf(&game, notation) + "\n"))?;
    }
    if let Some(path) = &arguments.proof {
        engine.set_limits(arguments.proof_time.limits(&limits));
        proof::write(path, &game, analysis.solution.outcome(), &mut engine)?;
    }
    Ok(printed?)
}

impl Arguments {
    fn check(&self, rules: Rules) -> Result<(), Error> {
        if self.margin && !rules.kind.has(Ability::Counting) {
            return Err(Error::Usage("--margin needs --game go".into()));
        }
        warn_of_territory(rules);
        Ok(())
    }

    fn questions(&self, options: &Options) -> Questions {
        let line = self.svg.is_some() || (self.batch.is_none() && !self.json);
        let explanation =
            self.tree.as_ref().map(|_| TURNS_TO_BROWSE).or(self.explain.then_some(TURNS_TO_TELL));
        let estimate = self.estimate.then(|| Wanted::new(USUAL_COUNT, options.seed.unwrap_or(0)));
        Questions { line, values: self.values, margin: self.margin, explanation, estimate }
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
