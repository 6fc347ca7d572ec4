//! Other people's text, made safe to show in a message.

/// The most characters of a text that a message repeats.
const LONGEST: usize = 200;

/// The text with every character that could steer a terminal written as an escape, such as `\n`.
pub fn escaped(text: &str) -> String {
    // Quotes and backslashes are harmless, and common in patterns and paths.
    let escape = |c: char| match c {
        '"' | '\'' | '\\' => c.to_string(),
        _ => c.escape_debug().to_string(),
    };
    text.chars().map(escape).collect()
}

/// The start of the text, escaped, with `...` if there is more.
pub fn excerpt(text: &str) -> String {
    match text.char_indices().nth(LONGEST) {
        Some((end, _)) => escaped(&text[..end]) + "...",
        None => escaped(text),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn an_excerpt_is_short_and_cannot_steer_a_terminal() {
        assert_eq!(excerpt("a\x1b[2J\n\u{202e}\"é\\"), r#"a\u{1b}[2J\n\u{202e}"é\"#);
        assert_eq!(excerpt(&"碁".repeat(1000)), "碁".repeat(LONGEST) + "...");
    }
}
