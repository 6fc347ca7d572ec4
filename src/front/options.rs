//! The options that all subcommands share.

use std::path::Path;
use std::time::Duration;

use clap::builder::RangedU64ValueParser;

use super::Error;
use super::gtp::Dialect;
use crate::board::Size;
use crate::engine::{Engine, Game, Player, PlayerKind};
use crate::games::go::{KoRule, Scoring};
use crate::games::{GameKind, RuleSet, Rules, parse_komi};
use crate::search::Limits;

#[derive(clap::Args)]
pub struct Options {
    /// The game [default: gomoku]
    #[arg(long, global = true, ignore_case = true)]
    pub game: Option<GameKind>,

    /// The board: N or WxH, from 1 to 25 [default: by game]
    #[arg(long, global = true)]
    size: Option<Size>,

    /// Stones in a row that win, from 3 to 8 [default: by game]
    #[arg(long, global = true, value_name = "K")]
    connect: Option<usize>,

    /// White's bonus, which only Go counts [default: 7.5]
    #[arg(long, global = true, allow_negative_numbers = true, value_parser = parse_komi)]
    pub komi: Option<f64>,

    /// Go's ko rule: simple, positional or situational [default: positional; simple for territory]
    #[arg(long, global = true, value_name = "RULE")]
    ko: Option<KoRule>,

    /// How Go's players and final score count: area or territory [default: area]
    #[arg(long, global = true)]
    scoring: Option<Scoring>,

    /// Who chooses the engine's moves [default: solver for gomoku over GTP, else strong]
    #[arg(long, global = true, ignore_case = true)]
    player: Option<PlayerKind>,

    /// How many of its own moves the capture player looks ahead [default: 1]
    #[arg(long, global = true, value_name = "N", value_parser = positive())]
    capture_depth: Option<usize>,

    /// Seconds for each move or solve [default: 1]
    #[arg(long, global = true, value_name = "SECONDS")]
    #[arg(allow_negative_numbers = true, value_parser = parse_seconds)]
    pub timelimit: Option<Duration>,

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
    pub fn kind(&self) -> GameKind {
        self.game.unwrap_or(GameKind::Gomoku)
    }

    pub fn rules(&self) -> Result<Rules, Error> {
        let mut usual = Rules::new(self.kind());
        if self.scoring == Some(Scoring::Territory) {
            usual = usual.rule_set(RuleSet::Japanese);
        }
        let usual = self.ko.into_iter().fold(usual, Rules::ko);
        let rules = self.size.into_iter().fold(usual, Rules::size);
        let rules = self.komi.into_iter().try_fold(rules, Rules::komi);
        let rules =
            rules.and_then(|rules| self.connect.into_iter().try_fold(rules, Rules::connect));
        rules.map_err(|error| Error::Usage(error.to_string()))
    }

    /// The game at the end of a file.
    pub fn load(&self, path: &Path) -> Result<Game, Error> {
        let mut game = Game::load(self.rules()?, path, usize::MAX)?;
        game.warning().inspect(|warning| log::warn!("{warning}"));
        // What the user asks for now outranks what the file says.
        if let Some(komi) = self.komi {
            game.set_komi(komi);
        }
        Ok(game)
    }

    pub fn limits(&self) -> Limits {
        let limits = Limits::default().memory_mib(self.memory);
        let limits = self.timelimit.into_iter().fold(limits, Limits::time);
        self.threads.into_iter().fold(limits, Limits::threads)
    }

    /// The player that the options ask for, by name or by giving a capture depth.
    pub fn player(&self) -> Option<PlayerKind> {
        self.player.or(self.capture_depth.map(|_| PlayerKind::Capture))
    }

    /// An engine for the chosen game, by default with the strong player.
    pub fn engine(&self) -> Result<Engine, Error> {
        self.engine_with(self.rules()?, PlayerKind::Strong)
    }

    pub fn engine_with(&self, rules: Rules, usual_player: PlayerKind) -> Result<Engine, Error> {
        let kind = self.player().unwrap_or(usual_player);
        if !kind.plays(rules.kind) {
            return Err(Error::Usage(format!("the {kind} player does not play {}", rules.kind)));
        }
        let seed = self.seed.unwrap_or_else(rand::random);
        let player = Player::new(kind, self.capture_depth.unwrap_or(1), seed);
        let mut engine = Engine::new(Game::new(rules), player, self.limits());
        if let Some(time) = self.timelimit {
            engine.set_time_limit(time);
        }
        Ok(engine)
    }
}

fn positive() -> RangedU64ValueParser<usize> {
    (1..=u64::from(u32::MAX)).into()
}

pub fn parse_seconds(text: &str) -> Result<Duration, &'static str> {
    let seconds = text.parse().ok().filter(|&seconds: &f64| seconds > 0.0 && seconds.is_finite());
    let seconds = seconds.ok_or("expected a positive decimal, such as 0.5")?;
    Ok(Duration::try_from_secs_f64(seconds).unwrap_or(Duration::MAX))
}
