//! `solve --batch`: a position to a line, each answered before the next is read.

use std::fs::File;
use std::io::{self, BufRead, BufReader, Read, Write};
use std::mem;
use std::path::Path;

use encoding_rs_io::DecodeReaderBytesBuilder;
use serde_json::json;

use super::answer::{Answer, Style};
use crate::engine::{Engine, Questions};
use crate::formats::{CLUB_HINT, FileError, Notation, uncommented};
use crate::front::input::{MAX_LINE_BYTES, try_read_line};
use crate::front::start::{after_moves, is_in_doubt, size_hint};
use crate::front::{Error, Options};
use crate::play::Game;

pub fn run(
    path: &Path,
    options: &Options,
    (questions, style): (Questions, Style),
    input: impl BufRead,
    output: &mut impl Write,
) -> Result<(), Error> {
    let mut engine = Engine::new(options.limits());
    let unreadable = |cause| FileError::Unreadable { path: path.into(), cause };
    let mut input = open(path, input, options).map_err(unreadable)?;
    let (mut number, mut bad_lines, mut first_fault) = (0_u64, 0_u64, None);
    let (mut is_empty, mut has_warned) = (true, false);
    while let Some(bytes) = try_read_line(&mut input).map_err(unreadable)? {
        // Some programs end a line with a carriage return alone.
        let is_whole = bytes.len() <= MAX_LINE_BYTES;
        for line in bytes.split(|&byte| byte == b'\r' && is_whole) {
            number += 1;
            let Some(position) = position(line, options, &mut has_warned).transpose() else {
                continue;
            };
            is_empty = false;
            let text = match position {
                Ok((game, notation)) => {
                    let analysis = engine.analyze(&game, questions);
                    Answer { game: &game, analysis: &analysis, limits: engine.limits(), notation }
                        .text(style)
                }
                Err(BadLine { cause, hint }) => {
                    bad_lines += 1;
                    first_fault.get_or_insert_with(|| format!("line {number}: {cause}{hint}"));
                    match style {
                        Style::Json => json!({ "error": cause, "line": number }).to_string(),
                        _ => format!("error: line {number}: {cause}"),
                    }
                }
            };
            writeln!(output, "{text}")?;
            output.flush()?;
        }
    }
    if is_empty {
        log::warn!("{} holds no list of moves", path.display());
    }
    let Some(fault) = first_fault else { return Ok(()) };
    let others =
        if bad_lines > 1 { format!(" (and {} more)", bad_lines - 1) } else { String::new() };
    Err(Error::Failed(format!("{}, {fault}{others}", path.display())))
}

struct BadLine {
    cause: String,
    /// For the person who reads standard error.
    hint: String,
}

impl BadLine {
    fn new(cause: impl ToString) -> Self {
        Self { cause: cause.to_string(), hint: String::new() }
    }
}

/// The file, or standard input for `-`, as UTF-8 without a byte-order mark.
fn open<'a>(
    path: &Path,
    input: impl Read + 'a,
    options: &Options,
) -> io::Result<impl BufRead + 'a> {
    let bytes: Box<dyn Read> =
        if path == Path::new("-") { Box::new(input) } else { Box::new(File::open(path)?) };
    Ok(BufReader::new(
        DecodeReaderBytesBuilder::new().encoding(options.encoding).bom_override(true).build(bytes),
    ))
}

/// A line without a move holds no position: it is blank, a comment, or a spreadsheet's empty row.
fn position(
    line: &[u8],
    options: &Options,
    has_warned: &mut bool,
) -> Result<Option<(Game, Notation)>, BadLine> {
    if line.len() > MAX_LINE_BYTES {
        return Err(BadLine::new("the line is longer than 1 MiB"));
    }
    let line = String::from_utf8_lossy(line);
    let text = uncommented(&line);
    let notation = options.notation.unwrap_or_else(|| Notation::of(text));
    let moves = notation.parse_moves(text).map_err(BadLine::new)?;
    if moves.is_empty() {
        return Ok(None);
    }
    let rules = options.rules_in(notation).map_err(BadLine::new)?;
    if is_in_doubt(text, rules, notation, options) && !mem::replace(has_warned, true) {
        log::warn!("{CLUB_HINT}");
    }
    let game = after_moves(Game::new(rules), &moves, notation)
        .map_err(|(cause, why)| BadLine { cause, hint: size_hint(why, rules) })?;
    Ok(Some((game, notation)))
}
