use crate::board::{Move, ParseError};

/// Reads moves in either letter case, separated by spaces or commas.
pub fn parse_move_list(text: &str) -> Result<Vec<Move>, ParseError> {
    let words = text.split(|c: char| c.is_whitespace() || c == ',');
    words.filter(|word| !word.is_empty()).map(str::parse).collect()
}
