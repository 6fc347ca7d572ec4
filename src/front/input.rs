//! Reading lines from a controller or a person.

use std::io::{self, BufRead, Read};

pub const MAX_LINE_BYTES: usize = 1 << 20;

/// The next line without its ending, until the input ends. Of a line that is too long, only enough
/// is kept to tell so.
pub fn try_read_line(input: &mut impl BufRead) -> io::Result<Option<Vec<u8>>> {
    let mut line = Vec::new();
    let length = input.take(MAX_LINE_BYTES as u64 + 2).read_until(b'\n', &mut line)?;
    if line.pop_if(|last| *last == b'\n').is_some() {
        line.pop_if(|last| *last == b'\r');
    } else if length > MAX_LINE_BYTES {
        input.skip_until(b'\n')?;
    }
    Ok((length > 0).then_some(line))
}

/// The same, where input that breaks has ended.
pub fn read_line(input: &mut impl BufRead) -> Option<Vec<u8>> {
    try_read_line(input).ok()?
}

/// The next line as text, without a byte-order mark or space around it.
pub fn read_trimmed(input: &mut impl BufRead) -> Option<String> {
    let line = read_line(input)?;
    Some(String::from_utf8_lossy(&line).trim_start_matches('\u{feff}').trim().to_owned())
}

/// The first word of a line in lower case, and the rest of the line.
pub fn split_command(line: &str) -> (String, &str) {
    let (command, rest) = line.split_once(char::is_whitespace).unwrap_or((line, ""));
    (command.to_lowercase(), rest.trim_start())
}
