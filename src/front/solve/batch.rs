//! `solve --batch`: a position to a line, each answered before the next is read.

use std::fs::File;
use std::io::{self, BufRead, BufReader, Read, Write};
use std::mem;
use std::path::Path;

use encoding_rs_io::DecodeReaderBytesBuilder;
use serde_json::{Value, json};

use super::answer::{Answer, Style};
use super::request::Request;
use crate::engine::Questions;
use crate::formats::{CLUB_HINT, FileError, Notation, escaped, uncommented};
use crate::front::input::{MAX_LINE_BYTES, try_read_line};
use crate::front::start::{after_moves, is_in_doubt, set_up, size_hint};
use crate::front::{Error, Options};
use crate::play::Game;

pub fn run(
    path: &Path,
    options: &Options,
    (questions, style): (Questions, Style),
    input: impl BufRead,
    output: &mut impl Write,
) -> Result<(), Error> {
    let mut engine = options.engine(options.limits());
    let unreadable = |cause| FileError::Unreadable { path: path.into(), cause };
    let mut input = open(path, input, options).map_err(unreadable)?;
    let (mut number, mut bad_lines, mut first_fault) = (0_u64, 0_u64, None);
    let (mut is_empty, mut has_warned) = (true, false);
    while let Some(bytes) = try_read_line(&mut input).map_err(unreadable)? {
        // Some programs end a line with a carriage return alone.
        let is_whole = bytes.len() <= MAX_LINE_BYTES;
        for line in bytes.split(|&byte| byte == b'\r' && is_whole) {
            number += 1;
            let (id, request) = read(line);
            let position = request.and_then(|it| position(&it, options, &mut has_warned));
            let Some(position) = position.transpose() else { continue };
            is_empty = false;
            let (mut object, text) = match position {
                Ok((game, notation)) => {
                    let (game, analysis) = (&game, &engine.analyze(&game, questions));
                    let answer = Answer { game, analysis, limits: engine.limits(), notation };
                    (answer.json(), answer.text(Style::OneLine))
                }
                Err(BadLine { cause, hint }) => {
                    bad_lines += 1;
                    first_fault.get_or_insert_with(|| format!("line {number}: {cause}{hint}"));
                    (
                        json!({ "error": cause, "line": number }),
                        format!("error: line {number}: {cause}"),
                    )
                }
            };
            let text = match (style, id) {
                (Style::Json, id) => {
                    id.into_iter().for_each(|id| object["id"] = id);
                    object.to_string()
                }
                (_, Some(id)) => format!("{text}\tid: {}", escaped(&id.to_string())),
                (_, None) => text,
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

/// The id, if there is one, and the question.
fn read(line: &[u8]) -> (Option<Value>, Result<Request, BadLine>) {
    if line.len() > MAX_LINE_BYTES {
        return (None, Err(BadLine::new("the line is longer than 1 MiB")));
    }
    let line = String::from_utf8_lossy(line);
    if line.trim_start().starts_with('{') {
        let (id, request) = Request::parse(&line);
        return (id, request.map_err(BadLine::new));
    }
    (None, Ok(Request { moves: uncommented(&line).into(), ..Request::default() }))
}

/// A list without a move holds no position: it is blank, a comment, or a spreadsheet's empty row.
fn position(
    Request { moves, stones: [black, white], turn, is_object }: &Request,
    options: &Options,
    has_warned: &mut bool,
) -> Result<Option<(Game, Notation)>, BadLine> {
    let text = &format!("{black} {white} {moves}");
    let notation = options.notation.unwrap_or_else(|| Notation::of(text));
    let parse = |text| notation.parse_moves(text).map_err(BadLine::new);
    let (black, white, moves) = (parse(black)?, parse(white)?, parse(moves)?);
    if moves.is_empty() && !is_object {
        return Ok(None);
    }
    let rules = options.rules_in(notation).map_err(BadLine::new)?;
    if is_in_doubt(text, rules, notation, options) && !mem::replace(has_warned, true) {
        log::warn!("{CLUB_HINT}");
    }
    let mut game = set_up(rules, [&black, &white], notation)
        .map_err(|why| BadLine::new(why.to_string().trim_start_matches("--")))?;
    game.set_to_move(turn.unwrap_or(game.to_move()));
    let game = after_moves(game, &moves, notation)
        .map_err(|(cause, why)| BadLine { cause, hint: size_hint(why, rules) })?;
    Ok(Some((game, notation)))
}
