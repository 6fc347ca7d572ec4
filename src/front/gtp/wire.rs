//! GTP's framing: lines in, replies out. Nothing here knows a game.

use std::io::{self, BufRead, Write};
use std::sync::mpsc;
use std::{iter, mem, thread};

use super::failure::{Failure, Reply};
use crate::engine::{Interrupt, Shortage};
use crate::front::input::{MAX_LINE_BYTES, read_line};

/// How far the reader may run ahead of the replies. A request takes one place, and one more for
/// each [`BYTES_PER_PLACE`] of its line, which keeps the queue within about 4 MiB.
const PLACES_IN_QUEUE: usize = 32;
const BYTES_PER_PLACE: usize = 128 << 10;

/// One line that is owed a reply.
#[derive(Debug, PartialEq)]
pub struct Request {
    /// Empty if there is none.
    pub id: String,
    /// The command and its arguments, or why they cannot be read.
    pub command: Result<String, Failure>,
}

impl Request {
    /// Reads a line without its ending. A blank line or a comment is no request.
    pub fn parse(line: &[u8]) -> Option<Self> {
        let uncommented = line.split(|&byte| byte == b'#').next().unwrap_or_default();
        let text: String = String::from_utf8_lossy(uncommented)
            .chars()
            .map(|c| if c == '\t' { ' ' } else { c })
            .filter(|&c| !c.is_control() && c != '\u{feff}')
            .collect();
        let text = text.trim();
        let (first, rest) = text.split_once(' ').unwrap_or((text, ""));
        let has_id = first.bytes().all(|byte| byte.is_ascii_digit());
        let (id, command) = if has_id { (first, rest) } else { ("", text) };
        let command = if line.len() > MAX_LINE_BYTES {
            Err(Failure::LineTooLong)
        } else if str::from_utf8(uncommented).is_err() {
            Err(Failure::NotUtf8)
        } else if text.is_empty() {
            return None;
        } else {
            Ok(command.to_owned())
        };
        Some(Self { id: id.to_owned(), command })
    }
}

/// Splits at spaces, except within double quotes, which GoGui puts around file names.
pub fn words(command: &str) -> Vec<&str> {
    let parts = command.split('"').enumerate();
    let words_of = |(index, part)| match index % 2 {
        0 => str::split_whitespace(part).collect(),
        _ => vec![part],
    };
    parts.flat_map(words_of).collect()
}

/// A request, with the flags by which later input ends its search.
pub struct Incoming {
    pub request: Request,
    /// Raised by `# interrupt`.
    pub interrupt: Interrupt,
    /// Raised by the next line, whatever it holds, and by the end of the input.
    pub more_input: Interrupt,
}

/// Reads requests on a thread of their own, so that input is seen during a search.
///
/// An interrupt raises the flag of the requests before it, and never of one that follows.
pub fn read_requests(mut input: impl BufRead + Send + 'static) -> impl Iterator<Item = Incoming> {
    let (sender, receiver) = mpsc::sync_channel(PLACES_IN_QUEUE);
    let reader = thread::Builder::new().spawn(move || {
        let [mut interrupt, mut more_input] = [(); 2].map(|()| Interrupt::default());
        while let Some(line) = read_line(&mut input) {
            mem::take(&mut more_input).raise();
            if line.trim_ascii() == b"# interrupt" {
                mem::take(&mut interrupt).raise();
            } else if let Some(request) = Request::parse(&line) {
                let (interrupt, more_input) = (interrupt.clone(), more_input.clone());
                let incoming = Some(Incoming { request, interrupt, more_input });
                let fillers = iter::repeat_with(|| None).take(line.len() / BYTES_PER_PLACE);
                if iter::once(incoming).chain(fillers).any(|place| sender.send(place).is_err()) {
                    break;
                }
            }
        }
        more_input.raise();
    });
    if reader.is_err() {
        Shortage::Thread.raise();
    }
    receiver.into_iter().flatten()
}

/// A success whose first line goes out at once. `body` writes the others, none of them empty.
pub fn write_stream<W: Write>(
    output: &mut W,
    id: &str,
    body: impl FnOnce(&mut W) -> io::Result<()>,
) -> io::Result<()> {
    writeln!(output, "={id}")?;
    output.flush()?;
    body(output)?;
    writeln!(output)?;
    output.flush()
}

pub fn write_reply(output: &mut impl Write, id: &str, reply: &Reply) -> io::Result<()> {
    let text = match reply {
        Ok(text) => format!("={id} {text}\n\n"),
        Err(failure) => format!("?{id} {failure}\n\n"),
    };
    output.write_all(text.as_bytes())?;
    output.flush()
}

#[cfg(test)]
mod tests {
    use super::*;

    fn request(id: &str, command: Result<&str, Failure>) -> Option<Request> {
        Some(Request { id: id.into(), command: command.map(String::from) })
    }

    #[test]
    fn lines_are_cleaned_before_they_are_read() {
        assert_eq!(Request::parse(b" 0\tna\x01me # why\r"), request("0", Ok("name")));
        assert_eq!(Request::parse("\u{feff}name".as_bytes()), request("", Ok("name")));
        assert_eq!(Request::parse(b"7 play b \xff"), request("7", Err(Failure::NotUtf8)));
        assert_eq!(Request::parse(b" \t# caf\xe9"), None);
    }

    #[test]
    fn quotes_keep_a_file_name_whole() {
        assert_eq!(words(r#"loadsgf  "My Games/a.sgf" 3"#), ["loadsgf", "My Games/a.sgf", "3"]);
    }

    #[test]
    fn an_interrupt_reaches_back_and_never_forward() {
        let requests: Vec<_> = read_requests(&b"solve\n# interrupt\r\nsolve"[..]).collect();
        let raised: Vec<_> = requests.iter().map(|it| it.interrupt.is_raised()).collect();
        assert_eq!(raised, [true, false]);
    }
}
