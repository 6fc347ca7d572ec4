//! SGF's syntax: from text to the property values of the main line.
//!
//! The main line takes the first branch of every fork, so it is all that stands before the first
//! `)`. No tree is built, and so no nesting is too deep.

use encoding_rs::{Encoding, UTF_8};

use crate::formats::Fault;

/// In Shift JIS, GBK and Big5 the second byte of a character can be a `]` or a `\`.
pub fn declared_encoding(bytes: &[u8]) -> &'static Encoding {
    let start = bytes.windows(3).position(|window| window == b"CA[");
    let label = start.and_then(|start| bytes[start + 3..].split(|&byte| byte == b']').next());
    label.and_then(Encoding::for_label).map_or(UTF_8, Encoding::output_encoding)
}

/// Where the first game starts. Any text may come before it.
pub fn find_start(text: &str) -> Option<usize> {
    let mut openings = text.match_indices('(').map(|(index, _)| index);
    openings.find(|&index| text[index + 1..].trim_start().starts_with(';'))
}

/// One value of a property: `AB[aa][bb]` has two.
pub struct Value<'a> {
    pub line: usize,
    /// The property's short name, if it has one of one or two letters.
    name: Option<[u8; 2]>,
    pub text: &'a str,
}

impl Value<'_> {
    pub fn name(&self) -> &[u8] {
        self.name.as_ref().map_or(&[], |name| name.trim_ascii_end())
    }
}

/// Calls `visit` with each value on the main line of the game that begins at `start`.
pub fn visit_main_line<'a>(
    text: &'a str,
    start: usize,
    mut visit: impl FnMut(Value<'a>) -> Result<(), Fault>,
) -> Result<(), Fault> {
    let line_breaks = |text: &str| text.bytes().filter(|&byte| byte == b'\n').count();
    let mut line = 1 + line_breaks(&text[..start]);
    let mut rest = &text[start..];
    let mut property = None;
    while let Some(next) = rest.chars().next() {
        let length = match next {
            ')' => return Ok(()),
            '(' | ';' => {
                property = None;
                1
            }
            '[' => {
                let name = property.ok_or_else(|| Fault::new(line, "a value has no property"))?;
                let end = closing_bracket(rest).ok_or_else(|| Fault::new(line, "a [ has no ]"))?;
                visit(Value { line, name, text: rest[1..end].trim() })?;
                end + 1
            }
            'A'..='Z' | 'a'..='z' => {
                let length = rest.bytes().take_while(u8::is_ascii_alphanumeric).count();
                if !rest[length..].trim_start().starts_with('[') {
                    return Err(Fault::new(line, "a property has no value"));
                }
                property = Some(short_name(&rest.as_bytes()[..length]));
                length
            }
            _ if next.is_whitespace() => next.len_utf8(),
            _ => return Err(Fault::new(line, format!("{next:?} has no place outside a value"))),
        };
        line += line_breaks(&rest[..length]);
        rest = &rest[length..];
    }
    Err(Fault::new(line, "the file ends before the game's closing )"))
}

fn closing_bracket(text: &str) -> Option<usize> {
    let mut is_escaped = false;
    text.bytes().position(|byte| {
        let closes = byte == b']' && !is_escaped;
        is_escaped = byte == b'\\' && !is_escaped;
        closes
    })
}

/// Old files spell `AB` as `AddBlack`, where only the capitals count. Some have no capitals.
fn short_name(name: &[u8]) -> Option<[u8; 2]> {
    let has_capitals = name.iter().any(u8::is_ascii_uppercase);
    let mut letters = name.iter().filter(|letter| !has_capitals || !letter.is_ascii_lowercase());
    let short = [*letters.next()?, *letters.next().unwrap_or(&b' ')];
    letters.next().is_none().then(|| short.map(|letter| letter.to_ascii_uppercase()))
}
