//! Commands about the engine and the protocol itself.

use cpu_time::ProcessTime;

use super::arguments::exactly;
use super::{Command, DONE, all, find};
use crate::front::gtp::{Failure, Reply, Session};

pub const COMMANDS: &[Command] = &[
    Command::new("protocol_version", "The version of GTP", |_, _| Ok("2".into())),
    Command::new("name", "The engine's name", |_, _| Ok(env!("CARGO_PKG_NAME").into())),
    Command::new("version", "The engine's version", |_, _| Ok(env!("CARGO_PKG_VERSION").into())),
    Command::new("known_command NAME", "Whether there is such a command", known_command),
    Command::new("list_commands", "The names of all commands", list_commands),
    Command::new("help [NAME]", "What one command does, or each of them", help),
    Command::new("cputime", "Processor seconds used so far", cputime),
    Command::new("cpu_time", "The same as cputime", cputime),
    Command::new("quit", "End the engine", quit),
];

fn known_command(session: &mut Session, arguments: &[&str]) -> Reply {
    let [name] = exactly(arguments)?;
    Ok(find(session.kind(), name).is_some().to_string())
}

fn list_commands(session: &mut Session, _: &[&str]) -> Reply {
    let mut names: Vec<_> = all(session.kind()).map(Command::name).collect();
    names.sort_unstable();
    Ok(names.join("\n"))
}

fn help(session: &mut Session, arguments: &[&str]) -> Reply {
    let lines: Vec<_> = all(session.kind())
        .filter(|command| arguments.is_empty() || arguments.contains(&command.name()))
        .map(|command| format!("{}: {}", command.usage, command.help))
        .collect();
    if lines.is_empty() { Err(Failure::UnknownCommand) } else { Ok(lines.join("\n")) }
}

fn cputime(_: &mut Session, _: &[&str]) -> Reply {
    Ok(format!("{:.3}", ProcessTime::now().as_duration().as_secs_f64()))
}

fn quit(session: &mut Session, _: &[&str]) -> Reply {
    session.has_quit = true;
    DONE
}
