//! A line of a batch that is a JSON object.

use serde_json::{Map, Value};

use crate::board::Color;
use crate::formats::excerpt;

/// A position as text, with its moves and stones not yet read.
#[derive(Default)]
pub struct Request {
    pub moves: String,
    /// Black's and White's.
    pub stones: [String; 2],
    pub turn: Option<Color>,
    /// An object without a move asks about the empty board.
    pub is_object: bool,
}

impl Request {
    /// The line's id, which even a faulty line may have, and its position.
    pub fn parse(line: &str) -> (Option<Value>, Result<Self, String>) {
        match serde_json::from_str::<Map<_, _>>(line) {
            Ok(mut object) => (object.remove("id"), Self::of(object)),
            Err(error) => {
                (None, Err(format!("it is not a JSON object: see column {}", error.column())))
            }
        }
    }

    fn of(object: Map<String, Value>) -> Result<Self, String> {
        let mut request = Self { is_object: true, ..Self::default() };
        for (key, value) in object.into_iter().filter(|(_, value)| !value.is_null()) {
            let text =
                || words(&value).ok_or(format!("{key} is neither a string nor a list of strings"));
            match &*key {
                "moves" => request.moves = text()?,
                "black" => request.stones[0] = text()?,
                "white" => request.stones[1] = text()?,
                "turn" => {
                    request.turn = Some(text()?.parse().map_err(|why| format!("turn: {why}"))?)
                }
                // A misspelt key would otherwise get the answer to another position.
                _ => {
                    return Err(format!(
                        "\"{}\" is not id, moves, black, white or turn",
                        excerpt(&key)
                    ));
                }
            }
        }
        Ok(request)
    }
}

fn words(value: &Value) -> Option<String> {
    match value {
        Value::Array(items) => {
            Some(items.iter().map(Value::as_str).collect::<Option<Vec<_>>>()?.join(" "))
        }
        _ => value.as_str().map(String::from),
    }
}
