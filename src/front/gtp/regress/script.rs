//! Reading a regression file in gogui-regress's format.

use std::iter;

use fancy_regex::Regex;

use super::pattern;
use crate::formats::{Fault, excerpt};
use crate::front::gtp::Reply;
use crate::front::gtp::wire::Request;

/// A command, and the check on the line below it.
pub struct Step {
    pub line: usize,
    pub request: Request,
    pub check: Option<Check>,
}

/// A line `#? [PATTERN]`.
pub struct Check {
    /// As written, with the brackets.
    pub text: String,
    /// Marked by a `*` after the brackets.
    pub is_expected_to_fail: bool,
    is_negated: bool,
    pattern: Regex,
}

/// The lines of a text, counted from 1, whether they end in LF, CRLF or CR.
pub fn numbered_lines(text: &str) -> impl Iterator<Item = (usize, &str)> {
    (1..).zip(text.lines().flat_map(|line| line.split('\r')))
}

/// Reads one step at a time, since a compiled check is far larger than its text.
pub fn steps(text: &str) -> impl Iterator<Item = Result<Step, Fault>> {
    let mut lines = numbered_lines(text).peekable();
    iter::from_fn(move || {
        loop {
            let (line, content) = lines.next()?;
            if check_in(content).is_some() {
                return Some(Err(Fault::new(line, "`#?` must be directly below a command")));
            }
            let Some(request) = Request::parse(content.as_bytes()) else { continue };
            let below = lines.next_if(|&(_, below)| check_in(below).is_some());
            let check = below.and_then(|(_, below)| check_in(below)).filter(|it| !it.is_empty());
            return Some(match check.map(Check::parse).transpose() {
                Ok(check) => Ok(Step { line, request, check }),
                Err(cause) => Err(Fault::new(line + 1, cause)),
            });
        }
    })
}

pub fn validate(text: &str) -> Result<(), Fault> {
    match steps(text).try_fold(0, |count, step| step.map(|_| count + 1))? {
        0 => Err(Fault::new(1, "the file has no commands")),
        _ => Ok(()),
    }
}

/// What follows `#?`, if the line starts so.
fn check_in(line: &str) -> Option<&str> {
    line.trim().strip_prefix("#?").map(str::trim)
}

impl Check {
    fn parse(text: &str) -> Result<Self, String> {
        let unmarked = text.strip_suffix('*');
        let text = unmarked.unwrap_or(text);
        let inside = text.strip_prefix('[').and_then(|rest| rest.strip_suffix(']'));
        let inside = inside.ok_or("a check is `#? [PATTERN]`, and only `*` may follow it")?.trim();
        let negated = inside.strip_prefix('!');
        let pattern = pattern::compile(negated.unwrap_or(inside))
            .map_err(|cause| format!("bad pattern {}: {cause}", excerpt(text)))?;
        let (is_expected_to_fail, is_negated) = (unmarked.is_some(), negated.is_some());
        Ok(Self { text: text.into(), is_expected_to_fail, is_negated, pattern })
    }

    /// A `?` reply never passes, even a negated check.
    pub fn accepts(&self, reply: &Reply) -> bool {
        let matches = reply.as_ref().ok().and_then(|text| self.pattern.is_match(text.trim()).ok());
        matches == Some(!self.is_negated)
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::front::gtp::Failure;

    fn accepts(check: &str, reply: &str) -> bool {
        Check::parse(check).unwrap().accepts(&Ok(reply.into()))
    }

    #[test]
    fn a_pattern_must_match_the_whole_reply() {
        assert!(accepts("[ b A1|b A10 ]", "b A10"));
        assert!(accepts("[]", "") && accepts("[X.[OX]]", "\nX\nO") && accepts("[!w]", "b"));
        assert!(!accepts("[b]", "b A1") && !accepts("[a1]", "A1") && !accepts("[!b]", "b"));
        assert!(!Check::parse("[!b]").unwrap().accepts(&Err(Failure::CannotUndo)));
    }

    #[test]
    fn faults_are_reported_with_their_line() {
        for text in ["name\n\n#? [x]", "\nname\n#? [x] *", "\nname\n#? [(]", "name\n#?[]\n#?[]"] {
            assert_eq!(validate(text).err().map(|fault| fault.line), Some(3), "{text}");
        }
    }
}
