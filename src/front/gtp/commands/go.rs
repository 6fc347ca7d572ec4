//! Commands that only the Go family has.

use super::arguments::exactly;
use super::{Command, DONE, point_list};
use crate::board::Color;
use crate::front::gtp::{Failure, Reply, Session};
use crate::games::KoRule;

pub const COMMANDS: &[Command] = &[
    Command::new("score", "The count of the board as it stands, with komi", score),
    Command::new("go_safe benson [COLOUR]", "The points that can never be lost", go_safe),
    Command::new("go_param_rules [ko_rule RULE]", "Show or set the ko rule", go_param_rules),
    Command::new("kgs-rules NAME", "Play by chinese, aga, japanese or korean rules", kgs_rules),
];

fn score(session: &mut Session, _: &[&str]) -> Reply {
    Ok(session.seat.game.count().ok_or(Failure::CannotScore)?.0.to_string())
}

fn go_safe(session: &mut Session, arguments: &[&str]) -> Reply {
    let colors = match arguments {
        ["benson"] => Color::BOTH.to_vec(),
        ["benson", color] => vec![color.parse()?],
        _ => return Err(Failure::Syntax("the only test of safety is benson".into())),
    };
    let safe: Vec<_> =
        colors.iter().flat_map(|&color| session.seat.game.safe_points(color)).collect();
    Ok(format!("{} {}", safe.len(), point_list(safe)).trim_end().into())
}

fn fuego_name(rule: KoRule) -> &'static str {
    match rule {
        KoRule::Simple => "simple",
        KoRule::Situational => "superko",
        KoRule::Positional => "pos_superko",
    }
}

fn go_param_rules(session: &mut Session, arguments: &[&str]) -> Reply {
    if arguments.is_empty() {
        let choices = KoRule::ALL.map(fuego_name).join("/");
        return Ok(format!("[list/{choices}] ko_rule {}", fuego_name(session.rules().ko)));
    }
    let rule = KoRule::ALL.into_iter().find(|&rule| arguments == ["ko_rule", fuego_name(rule)]);
    let unknown = || Failure::Syntax("expected ko_rule, and simple, superko or pos_superko".into());
    let rule = rule.ok_or_else(unknown)?;
    session.amend_rules(|rules| rules.ko(rule));
    session.loader.settings.ko = Some(rule);
    DONE
}

/// KGS's other rules, New Zealand's, allow suicide.
fn kgs_rules(session: &mut Session, arguments: &[&str]) -> Reply {
    let [name] = exactly(arguments)?;
    let rule_set = name.parse().map_err(|_| Failure::UnsupportedRules)?;
    session.amend_rules(|rules| rules.rule_set(rule_set));
    (session.loader.settings.ko, session.loader.settings.scoring) = (None, None);
    DONE
}
