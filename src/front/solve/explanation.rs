//! Explanations as JSON.

use serde_json::{Value, json};

use crate::board::Move;
use crate::engine::explain::{Defence, Explanation, Length, Method, Pairs, SolutionTree};
use crate::formats::Notation;

pub fn add_to_json(object: &mut Value, explanation: &Explanation, notation: Notation) {
    let Explanation { main_line, length, method, tree, pairing, .. } = explanation;
    add_line(object, main_line, notation);
    add_defences(object, tree.as_ref(), notation);
    object["length"] = json!(match length {
        Length::Unfinished => "unfinished",
        Length::Found => "found",
        Length::AtMost => "at_most",
        Length::Shortest => "shortest",
    });
    object["by"] = json!(method.map(|it| if it == Method::Fours { "fours" } else { "threats" }));
    object["pairs"] = Value::Null;
    if let Some(pairing) = pairing {
        let list = |pairs: &Pairs| {
            pairs.iter().map(|pair| pair.map(|point| notation.name(point))).collect::<Vec<_>>()
        };
        let mut pairs = json!({ "b": list(&pairing.pairs[0]), "w": list(&pairing.pairs[1]) });
        if pairing.after.is_empty() {
            object["pairs"] = pairs;
        } else {
            pairs["after"] = names(&pairing.after, notation);
            object["later_pairs"] = pairs;
        }
    }
}

/// `main_line` and `plies`.
pub fn add_line(object: &mut Value, line: &[Move], notation: Notation) {
    object["main_line"] = names(line, notation);
    object["plies"] = line.len().into();
}

/// `defences`, `other`, and `unanswered` if there are such moves.
pub fn add_defences(object: &mut Value, tree: Option<&SolutionTree>, notation: Notation) {
    let turn = tree.and_then(SolutionTree::turn);
    let name = |mv: Move| notation.name(mv);
    let entry = |defence: &Defence| {
        let plies = tree.and_then(|tree| tree.plies_of(defence));
        json!({ "move": name(defence.mv), "answer": defence.answer.map(name), "plies": plies })
    };
    object["defences"] = turn.iter().flat_map(|turn| &turn.defences).map(entry).collect();
    object["other"] = json!(turn.and_then(|turn| turn.other.as_ref()?.answer).map(name));
    if let Some(turn) = turn.filter(|turn| !turn.unanswered.is_empty()) {
        object["unanswered"] = names(&turn.unanswered, notation);
    }
}

pub fn names(moves: &[Move], notation: Notation) -> Value {
    moves.iter().map(|&mv| notation.name(mv)).collect()
}
