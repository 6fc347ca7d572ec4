//! `stoneproof make-tests`: a regression file of fresh positions.

use std::io::Write;
use std::time::Duration;

use clap::ValueEnum;
use rand::prelude::*;

use super::options::positive;
use super::screen::progress_bar;
use super::{Error, Options};
use crate::engine::{Difficulty, Engine, Exercise, Setter};
use crate::games::{Ability, Rules};

/// For each search, unless `--nodes` says otherwise.
const USUAL_NODES: u64 = 2_000_000;

#[derive(clap::Args)]
pub struct Arguments {
    /// How many tests
    #[arg(long, value_name = "N", value_parser = positive())]
    count: usize,

    /// How many moves are open in each position
    #[arg(long, ignore_case = true, default_value = "medium")]
    difficulty: Level,

    /// What the engine is asked
    #[arg(long, ignore_case = true, default_value = "solve")]
    command: Question,
}

#[derive(Clone, Copy, ValueEnum)]
enum Level {
    Easy,
    Medium,
    Hard,
}

#[derive(Clone, Copy, PartialEq, Eq, ValueEnum)]
enum Question {
    /// The winner, and a best move
    Solve,
    /// A best move, where some move is wrong
    Genmove,
}

pub fn run(arguments: &Arguments, options: &Options, output: &mut impl Write) -> Result<(), Error> {
    let &Arguments { count, difficulty, command } = arguments;
    let (rules, seed) = (options.rules()?, options.seed.unwrap_or_else(rand::random));
    if rules.counts_territory() {
        return Err(Error::Usage("tests are proved by area, so --scoring must be area".into()));
    }
    // Without a clock and on one thread, a seed gives the same file on any machine.
    let limits = options.limits().time(Duration::MAX).threads(1);
    let mut engine = Engine::new(limits.nodes(options.nodes.unwrap_or(USUAL_NODES)));
    let level = [Difficulty::Easy, Difficulty::Medium, Difficulty::Hard][difficulty as usize];
    let mut setter = Setter::new(rules, level, command == Question::Genmove, seed);

    let (version, [difficulty, question]) =
        (env!("CARGO_PKG_VERSION"), [name(difficulty), name(command)]);
    let mut file = format!(
        "# Made by stoneproof {version}: make-tests {} --count {count} --difficulty {difficulty} \
         --command {question} --seed {seed}\n\n{}\n",
        rule_options(rules),
        set_up(rules)
    );
    let bar = progress_bar(count as u64, "{bar:30} {pos} of {len} tests");
    let mut exercises = Vec::new();
    for number in 1..=count {
        let exercise = setter.next(&mut engine);
        exercises.push(exercise.map_err(|why| Error::Failed(format!("test {number}: {why}")))?);
        bar.inc(1);
    }
    bar.finish_and_clear();
    // The setter takes the results in turn, so a test's number would give its answer away.
    exercises.shuffle(&mut StdRng::seed_from_u64(seed));
    file.extend((1..).zip(&exercises).map(|(number, it)| test(number, it, command)));
    Ok(output.write_all(file.as_bytes())?)
}

fn name(value: impl ValueEnum) -> String {
    value.to_possible_value().map(|value| value.get_name().into()).unwrap_or_default()
}

fn rule_options(Rules { kind, size, connect, komi, ko, .. }: Rules) -> String {
    let mut options = format!("--game {kind} --size {size}");
    if connect != Rules::new(kind).connect {
        options += &format!(" --connect {connect}");
    }
    if kind.has(Ability::Counting) {
        options += &format!(" --komi {komi} --ko {ko}");
    }
    options
}

fn set_up(Rules { kind, size, komi, .. }: Rules) -> String {
    let board = match (size.width(), size.height()) {
        (width, height) if width == height => format!("boardsize {width}"),
        (width, height) => format!("rectangular_boardsize {width} {height}"),
    };
    if kind.has(Ability::Counting) { format!("{board}\nkomi {komi}") } else { board }
}

fn test(number: usize, Exercise { game, outcome, best }: &Exercise, question: Question) -> String {
    let plays = game.moves().iter().map(|(color, mv)| format!("play {} {mv}\n", color.letter()));
    let moves = best.iter().map(ToString::to_string).collect::<Vec<_>>().join("|");
    let (command, pattern) = match question {
        Question::Genmove => (format!("genmove {}", game.to_move().letter()), format!("({moves})")),
        Question::Solve if best.is_empty() => ("solve".into(), outcome.to_string()),
        Question::Solve => ("solve".into(), format!("{outcome} ({moves})")),
    };
    format!("\nclear_board\n{}{number} {command}\n#? [(?i){pattern}]\n", plays.collect::<String>())
}
