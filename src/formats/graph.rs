//! The course of a game, drawn as SVG.

use std::fmt::{self, Display, Formatter};

use super::svg::text;
use super::worth_words;
use crate::board::Color;
use crate::search::Worth;

const LEFT: usize = 60;
const TOP: usize = 44;
const WIDTH: usize = 720;
const HEIGHT: usize = 240;
const RED: &str = "#d02f1f";
const BLUE: &str = "#1f5fbf";

/// What a position is worth after a move.
pub struct Reading {
    pub number: usize,
    pub worth: Worth,
    pub remark: Remark,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Remark {
    None,
    ProvedMistake,
    EstimatedMistake,
}

/// Black's win rate by move. Proofs are squares on a solid line, and estimates rings on a dashed one.
pub struct Graph<'a>(pub &'a [Reading]);

impl Display for Graph<'_> {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        let (width, height) = (LEFT + WIDTH + 30, TOP + HEIGHT + 96);
        writeln!(
            f,
            r#"<svg xmlns="http://www.w3.org/2000/svg" width="{width}" height="{height}" viewBox="0 0 {width} {height}" font-family="sans-serif" font-size="13" text-anchor="middle">"#
        )?;
        writeln!(f, r#"<rect width="{width}" height="{height}" fill="white"/>"#)?;
        text(f, (width / 2, 16), "black", "Black's win rate after each move")?;
        self.draw_axes(f)?;
        for pair in self.0.windows(2) {
            let [(x1, y1), (x2, y2)] = [&pair[0], &pair[1]].map(|reading| self.spot(reading));
            let is_proved = pair.iter().all(|reading| reading.worth.outcome().is_some());
            let (color, dashes) = if is_proved { ("black", "none") } else { (BLUE, "4 3") };
            writeln!(
                f,
                r#"<path d="M{x1} {y1}L{x2} {y2}" stroke="{color}" stroke-dasharray="{dashes}"/>"#
            )?;
        }
        self.0.iter().try_for_each(|reading| self.draw_reading(f, reading))?;
        text(f, (width / 2, height - 44), "black", "A square is proved. A ring is an estimate.")?;
        text(f, (width / 2, height - 22), RED, "?? is a proved mistake, and ? an estimated one.")?;
        writeln!(f, "</svg>")
    }
}

impl Graph<'_> {
    fn last_number(&self) -> usize {
        self.0.last().map_or(1, |reading| reading.number.max(1))
    }

    fn x(&self, number: usize) -> usize {
        LEFT + WIDTH * number / self.last_number()
    }

    fn spot(&self, reading: &Reading) -> (usize, usize) {
        (
            self.x(reading.number),
            TOP + (HEIGHT as f32 * reading.worth.win_rate(Color::White)) as usize,
        )
    }

    fn draw_axes(&self, f: &mut Formatter<'_>) -> fmt::Result {
        for quarter in 0..=4 {
            let y = TOP + HEIGHT * quarter / 4;
            writeln!(f, r##"<path d="M{LEFT} {y}h{WIDTH}" stroke="#d8d8d8"/>"##)?;
            text(f, (LEFT / 2, y), "#555555", format!("{}%", 100 - 25 * quarter))?;
        }
        let last = self.last_number();
        let step = if last <= 20 { 1 } else { 5 * last.div_ceil(100) };
        let mut numbers = (0..=last).step_by(step);
        numbers.try_for_each(|at| text(f, (self.x(at), TOP + HEIGHT + 22), "#555555", at))
    }

    fn draw_reading(&self, f: &mut Formatter<'_>, reading: &Reading) -> fmt::Result {
        let ((x, y), worth) = (self.spot(reading), worth_words(reading.worth, Color::Black));
        writeln!(f, "<g><title>Move {}: {worth} for Black</title>", reading.number)?;
        match reading.worth {
            Worth::Proved(_) => {
                writeln!(f, r#"<rect x="{}" y="{}" width="6" height="6"/>"#, x - 3, y - 3)?;
            }
            Worth::Estimated(_) => {
                writeln!(f, r#"<circle cx="{x}" cy="{y}" r="3" fill="white" stroke="{BLUE}"/>"#)?;
            }
        }
        match reading.remark {
            Remark::None => {}
            Remark::ProvedMistake => text(f, (x, y - 13), RED, "??")?,
            Remark::EstimatedMistake => text(f, (x, y - 13), RED, "?")?,
        }
        writeln!(f, "</g>")
    }
}
