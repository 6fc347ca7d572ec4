//! Loading a game from a file: which rules it is read by, and what its reader should be told.

use std::path::Path;

use encoding_rs::{Encoding, UTF_8};

use super::replay::{Replay, replay};
use super::{Game, Settings};
use crate::board::Move;
use crate::formats::{
    CLUB_HINT, Fault, FileError, Identity, Notation, Record, declared_encoding, decode,
    parse_record, read_bytes,
};
use crate::games::{GameKind, Rules};

/// How to read a record.
#[derive(Clone, Copy, Debug, Default)]
pub struct Loader {
    pub(crate) settings: Settings,
    /// The game that every file is read as, and the rules for whatever it leaves unsaid.
    pub(crate) usual: Option<Rules>,
    pub(crate) encoding: Option<&'static Encoding>,
    pub(crate) notation: Option<Notation>,
    /// The number of the first move that is not played.
    pub(crate) stop: Option<usize>,
}

/// A game from a file.
#[derive(Clone, Debug)]
pub struct Loaded {
    pub game: Game,
    /// All that was guessed or left out, a sentence each. Any of it may change a verdict.
    pub warnings: Vec<String>,
    pub(crate) notation: Notation,
    /// The number that each move of the game has in the record.
    pub(crate) move_numbers: Vec<usize>,
    /// The move that Renju forbids with which the record ends, and its number.
    pub(crate) foul: Option<(usize, Move)>,
    pub(crate) text: String,
}

impl Loader {
    pub fn load(&self, path: &Path) -> Result<Loaded, FileError> {
        let bytes = read_bytes(path)?;
        let declared = declared_encoding(&bytes);
        let text = decode(&bytes, declared.or(self.encoding).unwrap_or(UTF_8), path)?;
        drop(bytes);
        let damage = text.is_damaged.then(|| damage_warning(text.encoding, declared.is_some()));
        let mut loaded = self.read(text.text).map_err(|mut fault| {
            fault.cause.extend(damage.iter().map(|damage| format!("; {damage}")));
            fault.in_file(path)
        })?;
        loaded.warnings.splice(..0, damage);
        Ok(loaded)
    }

    fn read(&self, text: String) -> Result<Loaded, Fault> {
        let usual = |kind| self.usual.unwrap_or(Rules::new(kind));
        let size_for = |kind, notation| self.settings.size_for(usual(kind), notation);
        let size = size_for(self.settings.kind(), self.notation.unwrap_or_default());
        let record = parse_record(&text, size, self.notation)?;

        let named = match record.game {
            Some(Identity::Saved(kind) | Identity::Named(kind)) => Some(kind),
            Some(Identity::Resembles(_)) | None => None,
        };
        let chosen = self.usual.map(|rules| rules.kind).or(self.settings.game);
        let kind = chosen.or(named).unwrap_or(self.settings.kind());
        let notation = self.notation.or(record.notation).unwrap_or_default();
        let rules = usual(kind).size(record.size.unwrap_or(size_for(kind, notation)));
        let rules = self.rules_for(&record, rules)?;

        let Replay { game, move_numbers, foul, warnings } =
            replay(rules, &record, self.stop, notation)?;
        let warnings = [self.doubts(&record, &game), warnings].concat();
        Ok(Loaded { game, warnings, notation, move_numbers, foul, text })
    }

    /// The record's rules go over the usual ones, and the user's settings over both.
    fn rules_for(&self, record: &Record, mut rules: Rules) -> Result<Rules, Fault> {
        rules.komi = record.komi.unwrap_or(rules.komi);
        rules = record.rule_set.into_iter().fold(rules, Rules::rule_set);
        rules = record.ko.into_iter().fold(rules, Rules::ko);
        let has_rows = !rules.kind.is_go_family() && rules.kind != GameKind::Renju;
        let rules = record.connect.filter(|_| has_rows).into_iter().try_fold(rules, Rules::connect);
        rules
            .and_then(|rules| self.settings.applied_to(rules))
            .map_err(|error| Fault::new(1, error))
    }

    fn doubts(&self, record: &Record, game: &Game) -> Vec<String> {
        let Rules { kind, komi, ko, scoring, .. } = game.rules();
        let other_game = match record.game {
            Some(Identity::Saved(saved)) if saved != kind => {
                Some(format!("it was saved with --game {saved}, and is read as {kind}"))
            }
            Some(Identity::Named(named)) if named != kind => {
                Some(format!("it has the rules of --game {named}, and is read as {kind}"))
            }
            Some(Identity::Resembles(like)) if like != kind && self.settings.game.is_none() => {
                Some(format!(
                    "it looks like {}, but is read as {kind}: try --game {like}",
                    like.title()
                ))
            }
            _ => None,
        };
        let is_go = kind == GameKind::Go;
        let komi_remark =
            record.komi_remark.as_ref().filter(|_| is_go && self.settings.komi.is_none());
        let unknown_rules = record.unknown_rules.as_ref().filter(|_| is_go);
        let doubts = [
            other_game,
            record.has_more_games.then(|| "it holds several games, and the first is read".into()),
            (record.could_be_club && !kind.is_go_family()).then(|| CLUB_HINT.into()),
            komi_remark.map(|remark| match record.komi {
                Some(_) => remark.clone(),
                None => format!("{remark}, so it is {komi}"),
            }),
            unknown_rules.map(|name| {
                format!("the rules \"{name}\" are not known: the scoring is by {scoring}, and ko is {ko}")
            }),
            game.has_chain_without_liberty().then(|| "the board has a chain without liberties".into()),
        ];
        doubts.into_iter().flatten().collect()
    }
}

fn damage_warning(encoding: &'static Encoding, is_declared: bool) -> String {
    let remedy = if is_declared {
        "correct the character set that it declares, or remove that and use --encoding"
    } else {
        "name its character set with --encoding, such as shift_jis, gbk or euc-kr"
    };
    format!("some bytes are not {}, and may hide a move: {remedy}", encoding.name())
}
