//! A small graph network that scores points.
//!
//! Each point and each track holds a [`Row`] of numbers. In one hop the points add theirs to their
//! tracks', each through the gate of its link's kind, and the tracks mix what they then hold. In
//! the next hop the tracks do the same for the points.
//!
//! No sum is reordered or fused, so the scores are the same on every processor.

use std::array;

use super::graph::{Graph, KINDS, Link};

pub const CHANNELS: usize = 16;
pub const HOPS: usize = 6;

#[derive(Clone, Copy, Default)]
#[repr(align(64))]
pub struct Row([f32; CHANNELS]);

impl Row {
    #[inline(always)]
    fn splat(number: f32) -> Self {
        Self([number; CHANNELS])
    }

    #[inline(always)]
    fn add_product(&mut self, a: Self, b: Self) {
        for channel in 0..CHANNELS {
            self.0[channel] += a.0[channel] * b.0[channel];
        }
    }
}

pub struct Hop {
    gates: [Row; KINDS],
    /// What each channel adds to every channel.
    mixing: [Row; CHANNELS],
    bias: Row,
}

impl Hop {
    /// The rows of weights: the gates, the mixing and the bias.
    pub const ROWS: usize = KINDS + CHANNELS + 1;

    /// `ends` gives the places of a link's sender and receiver.
    #[inline(always)]
    fn send(&self, graph: &Graph, ends: impl Fn(Link) -> [usize; 2], from: &[Row], to: &mut [Row]) {
        for &link in &graph.links {
            let [sender, receiver] = ends(link);
            to[receiver].add_product(self.gates[usize::from(link.kind)], from[sender]);
        }
    }

    #[inline(always)]
    fn mix(&self, rows: &mut [Row]) {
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

pub struct Network {
    hops: [Hop; HOPS],
    output: Row,
}

impl Network {
    /// The rows of weights: those of each hop, and then the output.
    pub const ROWS: usize = HOPS * Hop::ROWS + 1;

    pub fn new(rows: &[[f32; CHANNELS]]) -> Self {
        let hop = |start: usize| Hop {
            gates: array::from_fn(|kind| Row(rows[start + kind])),
            mixing: array::from_fn(|channel| Row(rows[start + KINDS + channel])),
            bias: Row(rows[start + KINDS + CHANNELS]),
        };
        let hops = array::from_fn(|number| hop(number * Hop::ROWS));
        Self { hops, output: Row(rows[Self::ROWS - 1]) }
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
    tracks: Vec<Row>,
}

impl Rows {
    #[inline(always)]
    fn reset(&mut self, graph: &Graph) {
        self.points.clear();
        self.points.resize(graph.points.len(), Row::splat(1.0));
        self.tracks.clear();
        self.tracks.resize(graph.tracks, Row::default());
    }
}

/// Takes `rows` through all the hops.
#[cfg_attr(not(debug_assertions), multiversion::multiversion(targets("x86_64+avx2")))]
pub fn run(network: &Network, graph: &Graph, rows: &mut Rows) {
    rows.reset(graph);
    for [inward, outward] in network.hops.as_chunks().0 {
        inward.send(graph, to_track, &rows.points, &mut rows.tracks);
        inward.mix(&mut rows.tracks);
        outward.send(graph, to_point, &rows.tracks, &mut rows.points);
        outward.mix(&mut rows.points);
    }
}
