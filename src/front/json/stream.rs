//! The protocol's framing: a stream of JSON values in, and one array of replies out.

use std::cell::Cell;
use std::io::{self, BufRead, Read, Write};

use serde_json::{Deserializer, Value};

use super::{Crazy, Reply};
use crate::front::Error;

/// Three of the largest boards, generously indented, take a twentieth of this.
const MAX_VALUE_BYTES: usize = 1 << 20;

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
    let left = Cell::new(MAX_VALUE_BYTES);
    let messages = Deserializer::from_reader(Rationed { input, left: &left }).into_iter();
    let (mut separator, mut result) = ("", Ok(()));
    write!(output, "[")?;
    for (number, message) in (1..).zip(messages) {
        left.set(MAX_VALUE_BYTES);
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

/// A reader that fails once it has given the bytes that are `left`.
struct Rationed<'a, R> {
    input: R,
    left: &'a Cell<usize>,
}

impl<R: Read> Read for Rationed<'_, R> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let length = self.input.read(buffer)?;
        let left = self.left.get().checked_sub(length);
        self.left.set(left.ok_or_else(|| io::Error::other("it is larger than 1 MiB"))?);
        Ok(length)
    }
}
