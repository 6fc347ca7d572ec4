//! The protocol's framing: a stream of JSON values in, and one array of replies out.

use std::cell::Cell;
use std::io::{self, BufRead, Read, Write};

use serde_json::{Deserializer, Value};

use super::{Crazy, Reply};
use crate::front::Error;

/// Three of the largest boards, generously indented, take a twentieth of this.
const MAX_VALUE_BYTES: usize = 1 << 20;

/// An array or object of a few bytes takes hundreds once it is read. Three boards have 78.
const MAX_BRACKETS: usize = 10_000;

const BYTE_ORDER_MARK: &[u8] = "\u{feff}".as_bytes();

/// Writes each reply as soon as it is known, and closes the array however the input ends.
pub fn answer_each(
    mut input: impl BufRead,
    output: &mut impl Write,
    mut answer: impl FnMut(&Value) -> Reply,
) -> Result<(), Error> {
    if input.fill_buf().is_ok_and(|start| start.starts_with(BYTE_ORDER_MARK)) {
        input.consume(BYTE_ORDER_MARK.len());
    }
    let used = Cell::default();
    let messages = Deserializer::from_reader(Rationed { input, used: &used }).into_iter();
    let (mut separator, mut result) = ("", Ok(()));
    write!(output, "[")?;
    for (number, message) in (1..).zip(messages) {
        used.take();
        let reply = match message {
            Ok(message) => answer(&message),
            Err(error) => {
                result = Err(Error::Failed(format!("cannot read message {number}: {error}")));
                break;
            }
        };
        match reply {
            Ok(None) => continue,
            Ok(Some(reply)) => write!(output, "{separator}{reply}")?,
            Err(Crazy) => {
                log::warn!("message {number} has the wrong shape or comes out of order");
                write!(output, "{separator}\"GO has gone crazy!\"")?;
                break;
            }
        }
        output.flush()?;
        separator = ",";
    }
    writeln!(output, "]")?;
    result
}

/// What has been read of one message.
#[derive(Clone, Copy, Default)]
struct Used {
    bytes: usize,
    brackets: usize,
}

/// A reader that fails once a message is too large.
struct Rationed<'a, R> {
    input: R,
    used: &'a Cell<Used>,
}

impl<R: Read> Read for Rationed<'_, R> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let length = self.input.read(buffer)?;
        let mut used = self.used.get();
        used.bytes += length;
        used.brackets += buffer[..length].iter().filter(|byte| b"[{".contains(byte)).count();
        self.used.set(used);
        if used.bytes > MAX_VALUE_BYTES {
            Err(io::Error::other("it is larger than 1 MiB"))
        } else if used.brackets > MAX_BRACKETS {
            Err(io::Error::other(format!("it opens more than {MAX_BRACKETS} brackets")))
        } else {
            Ok(length)
        }
    }
}
