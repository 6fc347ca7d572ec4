//! The komi as servers write it.

use crate::formats::excerpt;
use crate::games::parse_komi;

/// Who wrote a komi, which decides its unit.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Source {
    Stoneproof,
    Fox,
    Other,
}

/// The komi in points, and a remark if it was guessed or cannot be read.
pub fn read_komi(text: &str, source: Source) -> (Option<f64>, Option<String>) {
    let quoted = format!("the komi \"{}\"", excerpt(text));
    let Some(written) = number(text) else {
        return (None, Some(format!("{quoted} cannot be read")));
    };
    let is_in_stones = text.ends_with('子');
    let points = match source {
        Source::Stoneproof => written,
        _ if is_in_stones => 2.0 * written,
        _ => written.signum() * in_points(written.abs(), source),
    };
    let is_guess = points != written && source != Source::Fox && !is_in_stones;
    (Some(points), is_guess.then(|| format!("{quoted} is taken to mean {points} points")))
}

/// Some servers write hundredths, and Chinese ones count in stones, of two points each.
fn in_points(written: f64, source: Source) -> f64 {
    let is_multiple_of = |step: f64| written % step == 0.0;
    match (written, source) {
        (25.0 | 100.0..500.0, Source::Fox) => written / 50.0,
        (50.0 | 500.0.., Source::Fox) => written / 100.0,
        (275.0 | 325.0 | 375.0, _) => written / 50.0,
        (400.0..=1000.0, _) if is_multiple_of(50.0) => written / 100.0,
        (2.75 | 3.25 | 3.75, _) => 2.0 * written,
        _ => written,
    }
}

/// Reads `6.5`, `6,5`, `6½`, and the Japanese, Chinese and Korean `黒6目半`, `贴7.5目` and `6집반`.
fn number(text: &str) -> Option<f64> {
    let narrow = |c: char| match c {
        '０'..='９' | '．' => char::from((c as u32 - 0xfee0) as u8),
        _ => c,
    };
    let text: String = text.chars().filter(|c| !c.is_whitespace()).map(narrow).collect();
    let text = text.trim_start_matches(|c| "黒黑先番貼贴コミ込흑덤".contains(c));
    let text = text.trim_end_matches(|c| "コミ込出し공제".contains(c));
    let whole = text.strip_suffix(['半', '반', '½']);
    let digits = whole.unwrap_or(text).trim_end_matches(['目', '点', '子', '집', '호']);
    let digits = digits.trim_end_matches("points");
    match whole {
        Some(_) if digits.is_empty() => Some(0.5),
        Some(_) => parse_komi(digits).ok().map(|whole| whole + 0.5_f64.copysign(whole)),
        None => parse_komi(digits).ok(),
    }
}

#[cfg(test)]
mod tests {
    use super::Source::{Fox, Other, Stoneproof};
    use super::*;

    #[test]
    fn each_spelling_gives_its_points_and_only_a_guess_a_remark() {
        for (text, source, points, is_remarked) in [
            ("50", Fox, 0.5, false),
            ("375", Fox, 7.5, false),
            ("650", Fox, 6.5, false),
            ("3.75", Fox, 7.5, false),
            ("0", Fox, 0.0, false),
            ("7.5", Fox, 7.5, false),
            ("750", Other, 7.5, true),
            ("-650", Other, -6.5, true),
            ("375", Other, 7.5, true),
            ("3.75", Other, 7.5, true),
            ("50", Other, 50.0, false),
            ("375", Stoneproof, 375.0, false),
            ("6,5", Other, 6.5, false),
            ("6½", Other, 6.5, false),
            ("黒６目半", Other, 6.5, false),
            ("黑贴3.75子", Other, 7.5, false),
            ("6집반 공제", Other, 6.5, false),
        ] {
            let (komi, remark) = read_komi(text, source);
            assert_eq!((komi, remark.is_some()), (Some(points), is_remarked), "{text}");
        }
        assert_eq!(read_komi("nan", Other), (None, Some("the komi \"nan\" cannot be read".into())));
    }
}
