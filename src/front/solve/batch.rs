//! `solve --batch`: a position to a line, each answered before the next is read.

use std::fs::File;
use std::io::{self, BufRead, BufReader, Read, Write};
use std::path::Path;

use encoding_rs_io::DecodeReaderBytesBuilder;
use serde_json::json;

use super::after_moves;
use super::answer::{Answer, Style};
use crate::engine::{Game, Questions};
use crate::formats::{FileError, parse_move_list};
use crate::front::input::{MAX_LINE_BYTES, try_read_line};
use crate::front::{Error, Options};
use crate::games::Rules;

pub fn run(
    path: &Path,
    options: &Options,
    (questions, style): (Questions, Style),
    input: impl BufRead,
    output: &mut impl Write,
) -> Result<(), Error> {
    let (rules, limits) = (options.rules()?, options.limits());
    let unreadable = |cause| FileError::Unreadable { path: path.into(), cause };
    let mut input = open(path, input).map_err(unreadable)?;
    let (mut number, mut bad_lines, mut first_fault) = (0_u64, 0_u64, None);
    let mut is_empty = true;
    while let Some(bytes) = try_read_line(&mut input).map_err(unreadable)? {
        // Some programs end a line with a carriage return alone.
        let is_whole = bytes.len() <= MAX_LINE_BYTES;
        for line in bytes.split(|&byte| byte == b'\r' && is_whole) {
            number += 1;
            let Some(position) = position(line, rules).transpose() else { continue };
            is_empty = false;
            let text = match position {
                Ok(game) => {
                    let analysis = game.analyze(questions, &limits);
                    Answer { game: &game, analysis: &analysis, limits: &limits }.text(style)
                }
                Err(cause) => {
                    bad_lines += 1;
                    first_fault.get_or_insert_with(|| format!("line {number}: {cause}"));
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

/// The file, or standard input for `-`, as UTF-8 without a byte-order mark.
fn open<'a>(path: &Path, input: impl Read + 'a) -> io::Result<impl BufRead + 'a> {
    let bytes: Box<dyn Read> =
        if path == Path::new("-") { Box::new(input) } else { Box::new(File::open(path)?) };
    Ok(BufReader::new(DecodeReaderBytesBuilder::new().build(bytes)))
}

/// A line without a move holds no position: it is blank, a comment, or a spreadsheet's empty row.
fn position(line: &[u8], rules: Rules) -> Result<Option<Game>, String> {
    if line.len() > MAX_LINE_BYTES {
        return Err("the line is longer than 1 MiB".into());
    }
    let line = String::from_utf8_lossy(line);
    let text = line.split('#').next().unwrap_or_default();
    let moves = parse_move_list(text).map_err(|error| error.to_string())?;
    if moves.is_empty() {
        return Ok(None);
    }
    after_moves(Game::new(rules), &moves).map(Some)
}
