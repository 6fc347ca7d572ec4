//! Choosing among a problem's targets and regions by solving it in them.

use std::sync::Arc;

use super::frame::{Frame, Outside};
use super::lines::LifeLine;
use super::problem::Problem;
use super::question::{DEFENDER, Life};
use super::reader::{Reader, Steering};
use super::reading::Reading;
use super::region::NARROW_REGIONS;
use super::survey::Survey;
use crate::board::Move;
use crate::search::Budget;

/// How many groups are tried in the hope of finding one whose fate is open.
const MOST_SUBJECTS: usize = 4;

/// A second opinion, from another region or about another group, may take so many times the nodes
/// spent so far, and never gets fewer than the least.
const PATIENCE: u64 = 20;
const LEAST_NODES: u64 = 30_000;

impl Problem {
    pub fn read(&self, budget: &Budget) -> Reading {
        self.without_crawling(self.confirmed(self.read_any_subject(budget), budget), budget)
    }

    /// Solves the likeliest subject, or another if that one is settled and the other is not.
    fn read_any_subject(&self, budget: &Budget) -> Reading {
        let (likeliest, others) = self.subjects().split_first().expect("a subject");
        let first = self.read_subject(likeliest, budget);
        if others.is_empty() || first.result.is_none() || first.is_urgent(budget) {
            return first;
        }
        let budget = budget.share(0.5);
        let part = second_opinion(&budget, first.reader.nodes());
        let others = others.iter().take(MOST_SUBJECTS - 1).take_while(|_| !part.is_spent());
        let mut readings = others.map(|subject| self.read_subject(subject, &part.share(0.7)));
        readings.find(|reading| reading.is_urgent(&part)).unwrap_or(first)
    }

    /// Whether the likeliest subject can be captured before it gets away, with play anywhere.
    /// The result is at most [`Life::Seki`].
    pub fn chase(&self, budget: &Budget) -> Reading {
        let frame = Frame { is_chase: true, ..self.subjects()[0] };
        let reader = Reader::new(frame, Steering::default(), budget.memory());
        let root = reader.root(frame.swap(self.mover), self.ko);
        let result = reader.result_up_to(Life::Seki, &root, budget).ok();
        Reading { reader: reader.into(), root, result, is_certain: true, stricter: None }
    }

    /// Best play after some moves, in the likeliest subject's first region. `None` if one is illegal.
    pub fn line_after(&self, moves: &[Move], budget: &Budget) -> Option<LifeLine> {
        let frame = self.frames(&self.subjects()[0])[0];
        let reader = new_reader(frame, budget);
        let (&last, earlier) = moves.split_last()?;
        let root = reader.root(frame.swap(self.mover), self.ko);
        let node = earlier.iter().try_fold(root, |node, &mv| reader.after(&node, mv))?;
        reader.after(&node, last).map(|_| reader.line_after(&node, last, budget))
    }

    /// Widens the region until the outside no longer matters, or the search grows too long.
    pub fn read_subject(&self, subject: &Frame, budget: &Budget) -> Reading {
        let frames = self.frames(subject);
        let mut best = self.read_frame(frames[0], budget);
        let mut is_narrowest = frames.len() > 1;
        for &frame in &frames[1..] {
            best.is_certain &= !best.may_gain_in(&frame);
            if best.result.is_none() {
                break;
            } else if best.is_certain {
                continue;
            }
            // The narrowest region is worth nothing unless it is certain, so the next gets all it needs.
            let is_needed = is_narrowest || self.is_thorough;
            let half = budget.share(if is_needed { 0.8 } else { 0.5 });
            let nodes = if is_needed { u64::MAX } else { best.reader.nodes() };
            let wider = self.read_frame(frame, &second_opinion(&half, nodes));
            if wider.result.is_none() {
                break;
            }
            (best, is_narrowest) = (wider, false);
        }
        // The books' wall stands for stones that are nearly one. It must leave the group some room, and
        // is no excuse for a group in the open.
        let leans_on_wall = !best.is_certain && best.result != Some(Life::Alive);
        let is_too_narrow =
            is_narrowest || self.is_thorough && frames.last() != Some(&best.reader.frame);
        let is_open = || !self.has_region && has_open_ground(&best.reader.frame);
        if leans_on_wall && (is_too_narrow || is_open()) {
            best.result = None;
        }
        best
    }

    /// The `first` reading's subject, with the other side to move. The region may have to be wider for that.
    pub fn read_otherwise(&self, first: &Reading, budget: &Budget) -> Reading {
        let (frame, root) = (first.reader.frame, first.root.passed());
        let same = Reading::new(Arc::clone(&first.reader), root, &budget.share(0.7));
        let frames = self.frames(&frame);
        let is_final = same.result.is_none()
            || frames.last() == Some(&frame) && (self.has_region || !has_open_ground(&frame))
            || same.is_certain
                && !frames.iter().skip_while(|&it| *it != frame).any(|it| same.may_gain_in(it));
        let reading = if is_final {
            same
        } else {
            let other = self.with_mover(self.mover.opponent());
            other.confirmed(other.read_subject(&frame, budget), budget)
        };
        self.without_crawling(reading, budget)
    }

    /// A defender that moves first often lives by a weakness of the wall, such as a cut behind it. So if
    /// it falls short, a wide region gets all the time, and no narrow one may call it dead.
    fn confirmed(&self, mut reading: Reading, budget: &Budget) -> Reading {
        let frame = reading.reader.frame;
        let frames = self.frames(&frame);
        let (narrow, wide) = frames.split_at(NARROW_REGIONS.min(frames.len() - 1));
        let falls_short = matches!(reading.result, Some(Life::Dead | Life::Ko));
        if reading.root.mover != DEFENDER
            || !falls_short
            || reading.is_certain
            || !narrow.contains(&frame)
        {
            return reading;
        }
        let wider = self.read_frame(wide[0], &budget.share(0.8));
        if wider.result.is_some() {
            return wider;
        }
        reading.result.take_if(|result| *result == Life::Dead);
        reading
    }

    /// Withdraws a result that needs the books' wall on the first line. An attacker that crawls there in
    /// atari reaches the wall of any region, however wide, and is captured on the real board.
    fn without_crawling(&self, mut reading: Reading, budget: &Budget) -> Reading {
        let frame = reading.reader.frame;
        let inland = Frame { outside: Outside::InlandWall, ..frame };
        if !reading.is_certain && !self.has_region && inland.anchors() != frame.anchors() {
            let part = budget.share(0.5);
            let part = second_opinion(&part, reading.reader.nodes());
            if reading.retry(Outside::InlandWall, &part) == Some(DEFENDER) {
                reading.result = None;
            }
        }
        reading
    }

    fn read_frame(&self, frame: Frame, budget: &Budget) -> Reading {
        let reader = new_reader(frame, budget);
        let root = reader.root(frame.swap(self.mover), self.ko);
        Reading::new(reader.into(), root, budget)
    }
}

/// Up to three are alive at once: another subject's, the last region's and this one's.
fn new_reader(frame: Frame, budget: &Budget) -> Reader<'static> {
    Reader::new(frame, Steering::default(), budget.memory() / 4)
}

fn second_opinion<'a>(budget: &'a Budget, nodes_so_far: u64) -> Budget<'a> {
    budget.at_most(nodes_so_far.saturating_mul(PATIENCE).max(LEAST_NODES))
}

/// Whether the target borders open ground, or shares its region with the chain that stands for that.
fn has_open_ground(frame: &Frame) -> bool {
    let survey = Survey::new(&frame.board);
    let others = survey.outer[DEFENDER.index()] - survey.group_of(DEFENDER, frame.target).stones;
    frame.board.grid.around(frame.target).intersects(survey.ground[DEFENDER.index()])
        || others.intersects(frame.region)
}
