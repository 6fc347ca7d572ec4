//! A check's regular expression, compiled in bounded memory.
//!
//! The library's own size limit holds for each piece of a pattern and not for the whole, and it
//! leaves out what matching takes. So the cost is estimated from the syntax tree beforehand.

use fancy_regex::{Expr, Regex, RegexBuilder};

use crate::formats::excerpt;

/// A list of all the points of the largest board takes a seventh of this.
const MAX_PATTERN_BYTES: usize = 16 << 10;

const MAX_COMPILED_BYTES: usize = 24 << 20;

/// What a state of the automaton takes while it is built, and for each group while it matches.
const BYTES_PER_STATE: usize = 256;
const BYTES_PER_STATE_AND_GROUP: usize = 32;

/// Too small for any cache. One would serve a single reply, and each piece would have its own.
const CACHE_BYTES: usize = 0;

/// The expression that matches a whole reply by `pattern`, or why there is none.
pub fn compile(pattern: &str) -> Result<Regex, String> {
    if pattern.len() > MAX_PATTERN_BYTES {
        return Err(format!("it is longer than {} KiB", MAX_PATTERN_BYTES >> 10));
    }
    let whole = format!(r"(?ms)\A(?:{pattern})\z");
    let describe = |error: fancy_regex::Error| excerpt(&error.to_string());
    let tree = Expr::parse_tree(&whole).map_err(describe)?.expr;
    let bytes_per_state = BYTES_PER_STATE + groups(&tree) * BYTES_PER_STATE_AND_GROUP;
    if states(&tree).saturating_mul(bytes_per_state) > MAX_COMPILED_BYTES {
        return Err(format!("it may need more than {} MiB", MAX_COMPILED_BYTES >> 20));
    }
    RegexBuilder::new(&whole).delegate_dfa_size_limit(CACHE_BYTES).build().map_err(describe)
}

fn groups(expr: &Expr) -> usize {
    usize::from(matches!(expr, Expr::Group(_))) + expr.children_iter().map(groups).sum::<usize>()
}

/// Roughly how many states the automaton has, with counted repeats written out.
fn states(expr: &Expr) -> usize {
    let inside = expr.children_iter().map(states).fold(0, usize::saturating_add);
    match expr {
        Expr::Literal { val, casei } => val.len() * if *casei { 4 } else { 1 },
        Expr::Any { .. } => 10,
        Expr::Delegate { inner, .. } => class_states(inner),
        Expr::Repeat { lo, hi, .. } => {
            let copies = if *hi == usize::MAX { lo } else { hi };
            inside.saturating_add(1).saturating_mul(*copies.max(&1))
        }
        Expr::Empty | Expr::Concat(_) | Expr::Alt(_) | Expr::Group(_) => inside.saturating_add(2),
        // A group that calls itself is written out many times over.
        Expr::SubroutineCall(_) => usize::MAX,
        // Look-around, a back-reference and the like cut the pattern into separate automata.
        _ => inside.saturating_add(100),
    }
}

/// Classes such as `\w` cover all of Unicode, which takes many states to spell in UTF-8.
fn class_states(class: &str) -> usize {
    let class = class.to_ascii_lowercase();
    let weights = [(r"\w", 400), (r"\p", 400), (r"\d", 50)];
    let named = weights.map(|(name, states)| class.matches(name).count() * states);
    10 + class.len() + named.iter().sum::<usize>()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_patterns_of_real_files_are_far_within_the_limits() {
        let points: Vec<_> =
            ('A'..='Y').flat_map(|x| (1..=25).map(move |y| format!("{x}{y}"))).collect();
        let (list, any) = (points.join(" "), format!("b ({})", points.join("|")));
        for (pattern, reply) in [
            (&*list, &*list),
            (&any, "b Y25"),
            (r"([A-Z]\d+\s?){625}", &list),
            (r"(?=.*\bA1\b)(?!.*Z1).*", &list),
            (r"\w{1,100}", "stoneproof"),
            (r"(?i)(\w+) \1", "a1 A1"),
        ] {
            assert!(compile(pattern).unwrap().is_match(reply).unwrap(), "{pattern}");
        }
    }

    #[test]
    fn a_costly_pattern_is_refused_before_it_is_compiled() {
        let (pieces, groups) = (r"(?=\w{100})".repeat(100), "(a)".repeat(2000));
        for pattern in [r"\w{1000}", "((a{999}){999}){999}", r"(a\g<1>?\g<1>?)", &pieces, &groups] {
            assert_eq!(compile(pattern).unwrap_err(), "it may need more than 24 MiB", "{pattern}");
        }
    }
}
