//! Reading a regression file in gogui-regress's format.

use fancy_regex::Regex;

use crate::formats::Fault;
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

pub fn parse(text: &str) -> Result<Vec<Step>, Fault> {
    let mut steps: Vec<Step> = Vec::new();
    for (line, content) in (1..).zip(text.lines()) {
        if let Some(check) = content.trim().strip_prefix("#?") {
            let step = steps.last_mut().filter(|step| step.line + 1 == line);
            let step =
                step.ok_or_else(|| Fault::new(line, "`#?` must be directly below a command"))?;
            let check = Some(check.trim()).filter(|check| !check.is_empty());
            step.check =
                check.map(Check::parse).transpose().map_err(|cause| Fault::new(line, cause))?;
        } else if let Some(request) = Request::parse(content.as_bytes()) {
            steps.push(Step { line, request, check: None });
        }
    }
    if steps.is_empty() { Err(Fault::new(1, "the file has no commands")) } else { Ok(steps) }
}

impl Check {
    fn parse(text: &str) -> Result<Self, String> {
        let unmarked = text.strip_suffix('*');
        let text = unmarked.unwrap_or(text);
        let inside = text.strip_prefix('[').and_then(|rest| rest.strip_suffix(']'));
        let inside = inside.ok_or("a check is `#? [PATTERN]`, and only `*` may follow it")?.trim();
        let negated = inside.strip_prefix('!');
        let pattern = Regex::new(&format!(r"(?ms)\A(?:{})\z", negated.unwrap_or(inside)))
            .map_err(|error| format!("bad pattern {text}: {error}"))?;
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
            assert_eq!(parse(text).err().map(|fault| fault.line), Some(3), "{text}");
        }
    }
}
