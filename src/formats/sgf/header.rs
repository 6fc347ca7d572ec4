//! The properties that describe a whole game.

use super::komi::{Source, read_komi};
use super::syntax::Value;
use super::write::{CONNECT_PROPERTY, GAME_PROPERTY, KO_PROPERTY};
use crate::board::{ParseError, Size};
use crate::formats::record::row_game_named;
use crate::formats::{Identity, Record, excerpt};
use crate::games::{GameKind, KoRule, RuleSet};

/// No real value of these properties is longer.
const LONGEST_VALUE: usize = 200;

#[derive(Default)]
pub struct Header<'a> {
    /// What someone else's record was reviewed as.
    reviewed_as: Option<GameKind>,
    size: Option<Size>,
    connect: Option<usize>,
    ko: Option<KoRule>,
    komi: Option<&'a str>,
    /// Cyberoro and the Nihon Ki-in put the komi in `KO`, where the standard has no value.
    other_komi: Option<&'a str>,
    handicap: Option<usize>,
    rules: Option<&'a str>,
    name: &'a str,
    is_not_go: bool,
    is_from_fox: bool,
    is_from_renju_editor: bool,
    is_ours: bool,
}

impl<'a> Header<'a> {
    pub fn read(&mut self, value: &Value<'a>) -> Result<(), ParseError> {
        let end = value.text.char_indices().nth(LONGEST_VALUE);
        let text = end.map_or(value.text, |(end, _)| &value.text[..end]);
        match value.name() {
            _ if text.is_empty() => {}
            b"SZ" => self.size = Some(text.replace(':', "x").parse()?),
            b"KM" => self.komi = Some(text),
            b"KO" => self.other_komi = Some(text),
            // `HD` is Cyberoro's.
            b"HA" | b"HD" => self.handicap = text.parse().ok().filter(|&stones| stones >= 2),
            b"RU" => self.rules = Some(text),
            b"GN" => self.name = text,
            b"GM" => self.is_not_go = text != "1",
            b"AP" => {
                self.is_from_fox |= text.starts_with("foxwq");
                self.is_from_renju_editor |= text.to_lowercase().contains("renju");
                self.is_ours |= text.starts_with("stoneproof:");
            }
            _ if value.long_name == GAME_PROPERTY => {
                self.reviewed_as = Some(GameKind::named(text)?)
            }
            _ if value.long_name == KO_PROPERTY => self.ko = Some(text.parse()?),
            _ if value.long_name == CONNECT_PROPERTY => {
                self.connect = Some(text.parse().map_err(|_| ParseError::new(text, "a number"))?);
            }
            _ => {}
        }
        Ok(())
    }

    pub fn size(&self) -> Size {
        self.size.unwrap_or(Size::square(if self.is_not_go { 15 } else { 19 }))
    }

    /// A record with no actions yet.
    pub fn record(&self) -> Record {
        let rule_set = self.rules.and_then(|name| name.parse().ok());
        let source = match (self.is_ours, self.is_from_fox) {
            (true, _) => Source::Stoneproof,
            (false, true) => Source::Fox,
            (false, false) => Source::Other,
        };
        let komi = self.komi.or(self.other_komi);
        let (komi, komi_remark) = komi.map_or((None, None), |text| read_komi(text, source));
        Record {
            game: self.identity(rule_set),
            connect: self.connect,
            komi,
            komi_remark,
            rule_set,
            unknown_rules: self.rules.filter(|_| rule_set.is_none()).map(excerpt),
            ko: self.ko,
            handicap: self.handicap,
            ..Record::new(self.size())
        }
    }

    fn identity(&self, rule_set: Option<RuleSet>) -> Option<Identity> {
        let saved = GameKind::ALL.iter().find(|game| self.is_ours && game.title() == self.name);
        let is_standard = |name: &str| self.is_not_go && name.eq_ignore_ascii_case("standard");
        let named = |name| row_game_named(name).or(is_standard(name).then_some(GameKind::Standard));
        // Editors made for Go give a Gomoku game their usual komi and rules, but on 15x15.
        let side = self.size().width();
        let has_go_properties = rule_set.is_some()
            || self.handicap.is_some()
            || self.komi.or(self.other_komi).is_some();
        let resembles = if self.is_from_renju_editor {
            Some(GameKind::Renju)
        } else {
            let is_go = [9, 13, 19].contains(&side) || has_go_properties && side != 15;
            (is_go && !self.is_not_go).then_some(GameKind::Go)
        };
        let reviewed_as = self.reviewed_as.filter(|game| saved != Some(game));
        (reviewed_as.map(Identity::Named))
            .or(saved.copied().map(Identity::Saved))
            .or(self.rules.and_then(named).map(Identity::Named))
            .or(resembles.map(Identity::Resembles))
    }
}
