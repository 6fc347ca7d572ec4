use crate::board::{Move, ParseError};

/// Reads moves in either letter case, separated by spaces or commas. A spreadsheet's semicolons
/// and quotes separate them too.
pub fn parse_move_list(text: &str) -> Result<Vec<Move>, ParseError> {
    let words = text.split(|c: char| c.is_whitespace() || matches!(c, ',' | ';' | '"'));
    words.filter(|word| !word.is_empty()).map(str::parse).collect()
}

/// The moves, separated by spaces.
pub fn move_list(moves: &[Move]) -> String {
    moves.iter().map(Move::to_string).collect::<Vec<_>>().join(" ")
}
