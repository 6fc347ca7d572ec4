//! Adding notes to someone's SGF. All of its own text stays as it is, and ours is spliced in.

use std::mem;
use std::ops::Range;

use super::syntax::{NodePlace, find_start, parentheses, visit_main_line};
use super::write::{Note, as_value, comment_property};
use crate::board::{Color, FastMap, Size};

/// The first game of `text` as UTF-8, with a comment on the whole, and notes by the number of
/// their move. Each of `properties`, a name and a value, is set. `None` if the text is not SGF.
pub fn annotate(
    text: &str,
    size: Size,
    properties: &[(&str, String)],
    comment: &str,
    notes: &FastMap<usize, Note>,
) -> Option<String> {
    let start = find_start(text)?;
    let outline = Outline::of(text, start)?;
    let properties = [&[("CA", "UTF-8".into())], properties].concat();
    let mut edits = outline.root_edits(text, start, &properties);
    // The deepest variation comes first among those that go in at one place.
    for (index, node) in outline.nodes.iter().enumerate().rev() {
        let numbers = node.first_move..node.first_move + node.movers.len();
        let notes: Vec<_> = numbers.filter_map(|number| notes.get(&number)).collect();
        let own = (index == 0).then_some(comment);
        let comments = own.into_iter().chain(notes.iter().map(|note| note.comment.as_str()));
        let comments: Vec<_> = comments.filter(|comment| !comment.is_empty()).collect();
        edits.extend(node.comment_edit(&comments.join("\n")));
        if let Some(rating) = notes.iter().find_map(|note| note.rating()).filter(|_| !node.is_rated)
        {
            edits.push(insert(node.end, rating));
        }
        // No variation can stand beside the root, or beside one of several moves in a node.
        if let (&[note], &[color], 1..) = (&notes[..], &node.movers[..], index)
            && !note.variation.is_empty()
        {
            edits.extend(outline.variation_edits(node.place, &note.variation_tree(size, color)));
        }
    }
    // Where edits meet, a node's own properties come before the parentheses of a variation.
    edits.sort_by_key(|(span, text)| {
        (span.start, text.starts_with(['(', ')']) || text.starts_with("\n("))
    });
    let (mut result, mut copied) = (String::new(), start);
    for (span, replacement) in edits {
        result.extend([&text[copied..span.start], &replacement]);
        copied = span.end;
    }
    result.extend([&text[copied..outline.end], &")".repeat(outline.unclosed)]);
    Some(result)
}

/// A stretch of the text, and what takes its place.
type Edit = (Range<usize>, String);

fn insert(offset: usize, text: impl Into<String>) -> Edit {
    (offset..offset, text.into())
}

/// The places in a game's text where notes may go.
struct Outline {
    /// The root, and the nodes of the main line that have a move.
    nodes: Vec<MainNode>,
    /// Where the branch of the main line at a depth is closed.
    closings: FastMap<usize, usize>,
    /// Where the game ends, and how many parentheses a file that was cut short leaves open there.
    end: usize,
    unclosed: usize,
}

struct MainNode {
    place: NodePlace,
    /// The offset after its last value.
    end: usize,
    /// The offset of its comment's closing bracket.
    comment_end: Option<usize>,
    /// The number of its first move, if it has one.
    first_move: usize,
    movers: Vec<Color>,
    /// Whether the record already calls its move good or bad.
    is_rated: bool,
}

impl Outline {
    fn of(text: &str, start: usize) -> Option<Self> {
        let root = root_start(text, start).unwrap_or(start);
        let place = NodePlace { start: root, depth: 1, starts_branch: true };
        let (mut nodes, mut node) = (Vec::new(), MainNode::new(place, 1));
        let (line_end, line_depth) = visit_main_line(text, start, |value| {
            if value.node.start != node.place.start {
                let next = MainNode::new(value.node, node.first_move + node.movers.len());
                let done = mem::replace(&mut node, next);
                nodes.extend((nodes.is_empty() || !done.movers.is_empty()).then_some(done));
            }
            node.end = value.span.end;
            match value.name() {
                b"B" => node.movers.push(Color::Black),
                b"W" => node.movers.push(Color::White),
                b"C" => node.comment_end = Some(value.span.end - 1),
                b"BM" | b"DO" | b"IT" | b"TE" => node.is_rated = true,
                _ => {}
            }
            Ok(())
        })
        .ok()?;
        nodes.push(node);

        let depths = nodes.iter().flat_map(|node| [node.place.depth - 1, node.place.depth]);
        let mut closings: FastMap<_, _> = depths.map(|depth| (depth, usize::MAX)).collect();
        let (mut depth, mut end, mut unclosed) = (line_depth, line_end, line_depth);
        for (offset, parenthesis) in parentheses(text, line_end) {
            if parenthesis == b'(' {
                depth += 1;
                continue;
            }
            // Of a file that was cut short, only whole variations are kept.
            if depth <= unclosed + 1 {
                (end, unclosed) = (offset + 1, depth - 1);
            }
            closings.entry(depth).and_modify(|first| *first = offset.min(*first));
            depth -= 1;
            if depth == 0 {
                break;
            }
        }
        closings.retain(|&depth, _| depth > unclosed);
        Some(Self { nodes, closings, end, unclosed })
    }

    /// Gives the root its semicolon, and each property its value.
    fn root_edits(&self, text: &str, start: usize, properties: &[(&str, String)]) -> Vec<Edit> {
        let mut spans = vec![None; properties.len()];
        let _ = visit_main_line(text, start, |value| {
            let is_named = |name: &str| name == value.long_name || name.as_bytes() == value.name();
            if let Some(index) = properties.iter().position(|(name, _)| is_named(name)) {
                spans[index] = Some(value.span);
            }
            Ok(())
        });
        let edit = |((name, value), span): (&(&str, String), Option<Range<usize>>)| match span {
            Some(span) => (span, format!("[{value}]")),
            None => insert(self.nodes[0].place.start + 1, format!("{name}[{value}]")),
        };
        let semicolon = root_start(text, start).is_none().then(|| insert(start + 1, ";"));
        semicolon.into_iter().chain(properties.iter().zip(spans).map(edit)).collect()
    }

    /// Makes `tree` the last alternative to a node.
    fn variation_edits(&self, node: NodePlace, tree: &str) -> Vec<Edit> {
        let closing = |depth| self.closings.get(&depth).copied();
        match (node.starts_branch, closing(node.depth - usize::from(node.starts_branch))) {
            (true, Some(end)) => vec![insert(end, format!("\n{tree}"))],
            (false, Some(end)) => vec![insert(node.start, "("), insert(end, format!(")\n{tree}"))],
            (_, None) => Vec::new(),
        }
    }
}

impl MainNode {
    fn new(place: NodePlace, first_move: usize) -> Self {
        let (end, movers) = (place.start + 1, Vec::new());
        Self { place, end, comment_end: None, first_move, movers, is_rated: false }
    }

    fn comment_edit(&self, comment: &str) -> Option<Edit> {
        (!comment.is_empty()).then(|| match self.comment_end {
            Some(end) => insert(end, format!("\n\n{}", as_value(comment))),
            None => insert(self.end, comment_property(comment)),
        })
    }
}

/// The offset of the root's semicolon, unless that is missing.
fn root_start(text: &str, start: usize) -> Option<usize> {
    let rest = text[start + 1..].trim_start();
    rest.starts_with(';').then(|| text.len() - rest.len())
}

#[cfg(test)]
mod tests {
    use super::*;

    /// With the comment `!`, and each of these moves called a mistake for A3.
    fn annotated(text: &str, mistakes: &[usize]) -> String {
        let variation = vec!["A3".parse().unwrap()];
        let note = Note { comment: "?]".into(), is_mistake: true, variation, ..Note::default() };
        let notes = mistakes.iter().map(|&number| (number, note.clone())).collect();
        annotate(text, Size::square(3), &[], "!", &notes).unwrap().replace('\n', "")
    }

    #[test]
    fn notes_join_the_records_own_comments_and_variations() {
        assert_eq!(
            annotated(
                "x(;CA[gbk]C[own];B[bb]C[(];W[ba](;B[cc]TE[1];W[ac])(;B[ca]))(;B[])",
                &[1, 2, 3, 4]
            ),
            concat!(
                r"(;CA[UTF-8]C[own!](;B[bb]C[(?\]]BM[1](;W[ba]C[?\]]BM[1]",
                r"(;B[cc]TE[1]C[?\]](;W[ac]C[?\]]BM[1])(;W[aa]))(;B[ca])(;B[aa]))(;W[aa]))(;B[aa]))"
            )
        );
    }

    #[test]
    fn odd_records_come_out_well_formed() {
        assert_eq!(annotated("(SZ[3];B[bb])", &[]), "(;CA[UTF-8]SZ[3]C[!];B[bb])");
        assert_eq!(annotated("(;;B[bb])", &[]), "(;CA[UTF-8]C[!];B[bb])");
        assert_eq!(annotated("(;B[bb])", &[1]), r"(;CA[UTF-8]B[bb]C[!?\]]BM[1])");
        assert_eq!(
            annotated("(;(;B[bb])(;B[ca])(;B[cc]C[", &[]),
            "(;CA[UTF-8]C[!](;B[bb])(;B[ca]))"
        );
    }
}
