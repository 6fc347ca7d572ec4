//! A small graph network that scores points.
//!
//! Each point and each track holds a [`Row`] of numbers. In one step the points add theirs to their
//! tracks', each through the gate of its link's kind, and the tracks mix what they then hold. In
//! the next step the tracks do the same for the points.
//!
//! No sum is reordered or fused, so the scores are the same on every processor.

use multiversion::multiversion;

use super::graph::{Graph, KINDS, Link};

pub const CHANNELS: usize = 16;
pub const STEPS: usize = 6;

#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[repr(align(64))]
pub struct Row(pub [f32; CHANNELS]);

impl Row {
    #[inline(always)]
    pub fn splat(number: f32) -> Self {
        Self([number; CHANNELS])
    }

    #[inline(always)]
    pub fn add_product(&mut self, a: Self, b: Self) {
        for channel in 0..CHANNELS {
            self.0[channel] += a.0[channel] * b.0[channel];
        }
    }
}

#[derive(Clone, Debug, PartialEq)]
pub struct Step {
    pub gates: [Row; KINDS],
    /// What each channel adds to every channel.
    pub mixing: [Row; CHANNELS],
    pub bias: Row,
}

impl Step {
    /// `ends` gives the places of a link's sender and receiver.
    #[inline(always)]
    pub fn send(
        &self,
        graph: &Graph,
        ends: impl Fn(Link) -> [usize; 2],
        from: &[Row],
        to: &mut [Row],
    ) {
        for &link in &graph.links {
            let [sender, receiver] = ends(link);
            to[receiver].add_product(self.gates[usize::from(link.kind)], from[sender]);
        }
    }

    #[inline(always)]
    pub fn mix(&self, rows: &mut [Row]) {
        for row in rows {
            let mut mixed = self.bias;
            for channel in 0..CHANNELS {
                mixed.add_product(self.mixing[channel], Row::splat(row.0[channel]));
            }
            for number in &mut mixed.0 {
                *number = if *number > 0.0 { *number } else { 0.0 };
            }
            *row = mixed;
        }
    }
}

#[inline(always)]
pub fn to_track(link: Link) -> [usize; 2] {
    [link.point.into(), link.track.into()]
}

#[inline(always)]
pub fn to_point(link: Link) -> [usize; 2] {
    [link.track.into(), link.point.into()]
}

#[derive(Clone, Debug, PartialEq)]
pub struct Network {
    pub steps: [Step; STEPS],
    pub output: Row,
}

impl Network {
    pub fn zero() -> Self {
        let zero = Row::default();
        let step = || Step { gates: [zero; KINDS], mixing: [zero; CHANNELS], bias: zero };
        Self { steps: std::array::from_fn(|_| step()), output: zero }
    }

    /// Every weight, in the order of the file.
    pub fn rows(&mut self) -> impl Iterator<Item = &mut Row> {
        let steps = self.steps.iter_mut();
        let rows = steps.flat_map(|s| s.gates.iter_mut().chain(&mut s.mixing).chain([&mut s.bias]));
        rows.chain([&mut self.output])
    }

    /// The log-odds, up to a constant, that a point with this last row is the best move.
    #[inline(always)]
    pub fn score(&self, point: &Row) -> f32 {
        self.output.0.iter().zip(point.0).map(|(weight, number)| weight * number).sum()
    }
}

/// What each point and track holds.
#[derive(Default)]
pub struct Rows {
    pub points: Vec<Row>,
    pub tracks: Vec<Row>,
}

impl Rows {
    #[inline(always)]
    pub fn reset(&mut self, graph: &Graph) {
        self.points.clear();
        self.points.resize(graph.points.len(), Row::splat(1.0));
        self.tracks.clear();
        self.tracks.resize(graph.tracks, Row::default());
    }
}

/// Takes `rows` through all the steps.
#[multiversion(targets("x86_64+avx2"))]
pub fn run(network: &Network, graph: &Graph, rows: &mut Rows) {
    rows.reset(graph);
    for [inward, outward] in network.steps.as_chunks().0 {
        inward.send(graph, to_track, &rows.points, &mut rows.tracks);
        inward.mix(&mut rows.tracks);
        outward.send(graph, to_point, &rows.tracks, &mut rows.points);
        outward.mix(&mut rows.points);
    }
}
