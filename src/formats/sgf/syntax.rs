//! SGF's syntax: from text to the property values of the main line.
//!
//! The main line takes the first branch of every fork, so it is all that stands before the first
//! `)`. No tree is built, and so no nesting is too deep.

use std::ops::Range;

use crate::formats::Fault;

/// Where the first game starts. Any text may come before it, and some servers leave out the
/// semicolon of its first node.
pub fn find_start(text: &str) -> Option<usize> {
    let starts_node = |text: &str| {
        let after_name = text.trim_start_matches(|c: char| c.is_ascii_uppercase());
        text.starts_with(';')
            || after_name.len() == text.len().wrapping_sub(2) && after_name.starts_with('[')
    };
    let mut openings = text.match_indices('(').map(|(index, _)| index);
    openings.find(|&index| starts_node(text[index + 1..].trim_start()))
}

/// One value of a property: `AB[aa][bb]` has two.
pub struct Value<'a> {
    pub line: usize,
    /// The property's name as it is written.
    pub long_name: &'a str,
    /// Its short name, if it has one of one or two letters.
    name: Option<[u8; 2]>,
    pub text: &'a str,
    /// Where it stands in the file, with its brackets.
    pub span: Range<usize>,
    pub node: NodePlace,
}

impl Value<'_> {
    pub fn name(&self) -> &[u8] {
        self.name.as_ref().map_or(&[], |name| name.trim_ascii_end())
    }
}

/// Where a node of the main line stands.
#[derive(Clone, Copy, PartialEq, Eq)]
pub struct NodePlace {
    /// The offset of its semicolon.
    pub start: usize,
    /// How many parentheses are open.
    pub depth: usize,
    /// Whether it comes straight after one of them.
    pub starts_branch: bool,
}

/// Calls `visit` with each value on the main line of the game that begins at `start`. Returns
/// where the main line ends, and how many parentheses are open there.
pub fn visit_main_line<'a>(
    text: &'a str,
    start: usize,
    mut visit: impl FnMut(Value<'a>) -> Result<(), Fault>,
) -> Result<(usize, usize), Fault> {
    let line_breaks = |text: &str| text.bytes().filter(|&byte| byte == b'\n').count();
    let mut line = 1 + line_breaks(&text[..start]);
    let mut rest = &text[start..];
    let (mut property, mut is_after_opening) = (None, false);
    let mut node = NodePlace { start, depth: 0, starts_branch: true };
    while let Some(next) = rest.chars().next() {
        let offset = text.len() - rest.len();
        let length = match next {
            ')' => return Ok((offset, node.depth)),
            '(' | ';' => {
                let depth = node.depth + usize::from(next == '(');
                node = NodePlace { start: offset, depth, starts_branch: is_after_opening };
                property = None;
                1
            }
            '[' => {
                let (long_name, name) =
                    property.ok_or_else(|| Fault::new(line, "a value has no property"))?;
                let end = closing_bracket(rest).ok_or_else(|| Fault::new(line, "a [ has no ]"))?;
                let span = offset..offset + end + 1;
                visit(Value { line, long_name, name, text: rest[1..end].trim(), span, node })?;
                end + 1
            }
            'A'..='Z' | 'a'..='z' => {
                let length = rest.bytes().take_while(u8::is_ascii_alphanumeric).count();
                if !rest[length..].trim_start().starts_with('[') {
                    return Err(Fault::new(line, "a property has no value"));
                }
                property = Some((&rest[..length], short_name(&rest.as_bytes()[..length])));
                length
            }
            _ if next.is_whitespace() => next.len_utf8(),
            _ => return Err(Fault::new(line, format!("{next:?} has no place outside a value"))),
        };
        is_after_opening = next == '(' || is_after_opening && next.is_whitespace();
        line += line_breaks(&rest[..length]);
        rest = &rest[length..];
    }
    Err(Fault::new(line, "the file ends before the game's closing )"))
}

/// Each parenthesis from `start` on that is outside a value, with its offset.
pub fn parentheses(text: &str, mut start: usize) -> impl Iterator<Item = (usize, u8)> {
    std::iter::from_fn(move || {
        loop {
            let offset = start + text[start..].find(['(', ')', '['])?;
            match text.as_bytes()[offset] {
                b'[' => start = offset + closing_bracket(&text[offset..])?,
                parenthesis => {
                    start = offset + 1;
                    return Some((offset, parenthesis));
                }
            }
        }
    })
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
