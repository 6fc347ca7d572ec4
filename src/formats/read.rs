//! Telling the formats of records apart, by their content.

use encoding_rs::Encoding;

use super::{Fault, Notation, Record, board_file, move_list, piskvork, renjunet, sgf};
use crate::board::Size;

/// The character set that SGF's `CA` or an XML declaration names. It is read from the bytes, since
/// in Shift JIS, GBK and Big5 the second byte of a character can be a `]` or a `\`.
pub fn declared_encoding(bytes: &[u8]) -> Option<&'static Encoding> {
    let after = |mark: &[u8]| {
        let start = bytes.windows(mark.len()).position(|window| window == mark)?;
        bytes[start + mark.len()..].split(|byte| b"]\"'".contains(byte)).find(|it| !it.is_empty())
    };
    let is_xml = bytes.trim_ascii_start().starts_with(b"<?xml");
    let label = if is_xml { after(b"encoding=") } else { after(b"CA[") };
    Encoding::for_label(label?).map(Encoding::output_encoding)
}

/// Reads any of the formats. Only an opening file needs `size`, and only a move list `notation`.
pub fn parse_record(text: &str, size: Size, notation: Option<Notation>) -> Result<Record, Fault> {
    let lines = (1..).zip(text.lines().map(str::trim)).filter(|(_, line)| !line.is_empty());
    let mut rest = lines.clone();
    let first = rest.next().ok_or_else(|| Fault::new(1, "the file is empty"))?;
    let uncommented = lines.clone().map(|(_, line)| line).find(|line| !line.starts_with('#'));
    if piskvork::is_header(first.1) {
        piskvork::parse_game(first, rest)
    } else if first.1.starts_with('<') && text.contains("<move") {
        renjunet::parse(text)
    } else if let Some(start) = sgf::find_start(text) {
        sgf::parse(text, start)
    } else if uncommented.is_some_and(move_list::is_start) {
        move_list::parse(lines, notation)
    } else if first.1.contains(',') {
        piskvork::parse_opening(first, size)
    } else if first.1.starts_with(|c: char| c.is_ascii_digit()) {
        board_file::parse(first, rest)
    } else {
        let cause = "expected SGF, .psq, RenjuNet's XML, a list of moves, or a board file";
        Err(Fault::new(first.0, cause))
    }
}
