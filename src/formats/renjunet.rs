//! RenjuNet's XML (`.rif`). A game names a rule that the file has listed before it:
//!
//! ```text
//! <database>
//!   <rules><rule id="1" name="RIF"/></rules>
//!   <games><game rule="1"><move>h8 i9 j7</move></game></games>
//! </database>
//! ```

use quick_xml::events::{BytesStart, Event};
use quick_xml::{Error, Reader};

use super::record::row_game_named;
use super::{Action, Fault, Identity, Notation, Record};
use crate::board::{Color, FastMap, Size};
use crate::games::GameKind;

/// Real files nest four deep, and list a few dozen rules.
const DEEPEST: usize = 100;
const MOST_RULES: usize = 1000;

/// Reads the first game.
pub fn parse(text: &str) -> Result<Record, Fault> {
    let mut reader = Reader::from_str(text);
    let (mut rules, mut game, mut depth) = (FastMap::default(), None, 0);
    let line_at =
        |offset: u64| 1 + text.bytes().take(offset as usize).filter(|&it| it == b'\n').count();
    loop {
        let offset = reader.buffer_position();
        let fault = |cause: &dyn ToString| Fault::new(line_at(offset), cause.to_string());
        let faulty_xml = |error: Error| fault(&super::excerpt(&error.to_string()));
        let event = reader.read_event().map_err(faulty_xml)?;
        depth += usize::from(matches!(event, Event::Start(_)));
        match &event {
            _ if depth > DEEPEST => {
                return Err(fault(&format!("elements nest over {DEEPEST} deep")));
            }
            Event::Eof => return Err(fault(&"the file has no game with a <move>")),
            Event::End(_) => depth -= 1,
            Event::Start(element) | Event::Empty(element) => match element.name().0 {
                "rule" if rules.len() < MOST_RULES => {
                    rules.extend(number(element, "id").zip(game_of_rule(element)));
                }
                "game" => game = number(element, "rule").and_then(|id| rules.get(&id).copied()),
                "move" => {
                    let rest = &text[reader.buffer_position() as usize..];
                    let end = rest.find('<').ok_or_else(|| fault(&"a <move> has no end"))?;
                    let moves =
                        Notation::Club.parse_moves(&rest[..end]).map_err(|it| fault(&it))?;
                    let (mut record, line) = (Record::new(Size::square(15)), line_at(offset));
                    for (&color, mv) in Color::BOTH.iter().cycle().zip(moves) {
                        record.push(line, Action::Play(color, mv))?;
                    }
                    let game = game.map_or(Identity::Resembles(GameKind::Renju), Identity::Named);
                    let (game, notation) = (Some(game), Some(Notation::Club));
                    let has_more_games = rest.contains("<move");
                    return Ok(Record { game, notation, has_more_games, ..record });
                }
                _ => {}
            },
            _ => {}
        }
    }
}

/// RenjuNet's Gomoku is played to exactly five.
fn game_of_rule(rule: &BytesStart) -> Option<GameKind> {
    let name = rule.try_get_attribute("name").ok()??.value;
    let name = name.get(..100).unwrap_or(&name).to_lowercase();
    row_game_named(&name).or(name.contains("gomoku").then_some(GameKind::Standard))
}

fn number(element: &BytesStart, attribute: &str) -> Option<u32> {
    element.try_get_attribute(attribute).ok()??.value.trim().parse().ok()
}
