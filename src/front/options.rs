//! The options that all subcommands share.

use std::time::Duration;

use clap::builder::RangedU64ValueParser;

use super::Error;
use super::gtp::Dialect;
use crate::board::Size;
use crate::engine::{Engine, PlayerKind};
use crate::games::{GameKind, Rules, parse_komi};
use crate::search::Limits;

#[derive(clap::Args)]
pub struct Options {
    /// The game
    #[arg(long, global = true, ignore_case = true, default_value = "gomoku")]
    game: GameKind,

    /// The board: N or WxH, from 1 to 25 [default: by game]
    #[arg(long, global = true)]
    size: Option<Size>,

    /// Stones in a row that win, from 3 to 8 [default: by game]
    #[arg(long, global = true, value_name = "K")]
    connect: Option<usize>,

    /// White's bonus, which only Go counts [default: 7.5]
    #[arg(long, global = true, allow_negative_numbers = true, value_parser = parse_komi)]
    komi: Option<f64>,

    /// Who chooses the engine's moves
    #[arg(long, global = true, ignore_case = true, default_value = "solver")]
    player: PlayerKind,

    /// Seconds for each move or solve
    #[arg(long, global = true, value_name = "SECONDS", default_value = "1")]
    #[arg(allow_negative_numbers = true, value_parser = parse_seconds)]
    timelimit: Duration,

    /// Search threads [default: all cores]
    #[arg(long, global = true, value_name = "N", value_parser = positive())]
    threads: Option<usize>,

    /// Mebibytes for search tables
    #[arg(long, global = true, value_name = "MIB", default_value = "256", value_parser = positive())]
    memory: usize,

    /// Makes random choices repeatable [default: from the system]
    #[arg(long, global = true, value_name = "N")]
    seed: Option<u64>,

    /// How GTP replies are worded
    #[arg(long, global = true, ignore_case = true, default_value = "gtp")]
    pub dialect: Dialect,
}

impl Options {
    pub fn rules(&self) -> Result<Rules, Error> {
        let usual = Rules::new(self.game);
        let rules = Rules { komi: self.komi.unwrap_or(usual.komi), ..usual }
            .size(self.size.unwrap_or(usual.size))
            .connect(self.connect.unwrap_or(usual.connect));
        rules.map_err(|error| Error::Usage(format!("--connect: {error}")))
    }

    pub fn limits(&self) -> Limits {
        let limits = Limits::default().time(self.timelimit).memory_mib(self.memory);
        self.threads.into_iter().fold(limits, Limits::threads)
    }

    pub fn engine(&self) -> Result<Engine, Error> {
        let seed = self.seed.unwrap_or_else(rand::random);
        Ok(Engine::new(self.rules()?, self.player.create(), self.limits(), seed))
    }
}

fn positive() -> RangedU64ValueParser<usize> {
    (1..=u64::from(u32::MAX)).into()
}

fn parse_seconds(text: &str) -> Result<Duration, &'static str> {
    let seconds = text.parse().ok().filter(|&seconds: &f64| seconds > 0.0 && seconds.is_finite());
    let seconds = seconds.ok_or("expected a positive decimal, such as 0.5")?;
    Ok(Duration::try_from_secs_f64(seconds).unwrap_or(Duration::MAX))
}
