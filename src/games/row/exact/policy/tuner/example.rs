//! One thing for the networks to learn, and its line in a file.

use std::fmt;

use crate::games::row::exact::policy::Role;
use crate::games::row::exact::policy::graph::{Graph, Link};

/// What came of searching one move.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Trial {
    pub point: usize,
    pub nodes: usize,
    pub has_succeeded: bool,
}

/// A state in which the mover gets its way.
#[derive(Debug, PartialEq, Eq)]
pub struct Example {
    pub role: Role,
    pub graph: Graph,
    pub trials: Vec<Trial>,
}

impl Example {
    pub fn parse(line: &str) -> Self {
        let numbers = |field: &str| field.split(' ').map(|n| n.parse().unwrap()).collect();
        let fields: Vec<Vec<usize>> = line.split('\t').map(numbers).collect();
        let link = |&[point, kind, track]: &[usize; 3]| Link {
            point: point as u8,
            kind: kind as u8,
            track: track as u16,
        };
        let trial = |&[point, nodes, success]: &[usize; 3]| Trial {
            point,
            nodes,
            has_succeeded: success == 1,
        };
        Self {
            role: super::ROLES[fields[0][0]],
            graph: Graph {
                tracks: fields[0][1],
                points: fields[1].iter().map(|&point| point as u8).collect(),
                links: fields[2].as_chunks().0.iter().map(link).collect(),
            },
            trials: fields[3].as_chunks().0.iter().map(trial).collect(),
        }
    }
}

impl fmt::Display for Example {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let Graph { points, tracks, links } = &self.graph;
        let fields: [Vec<usize>; 4] = [
            vec![self.role as usize, *tracks],
            points.iter().map(|&point| point.into()).collect(),
            links.iter().flat_map(|l| [l.point.into(), l.kind.into(), l.track.into()]).collect(),
            self.trials.iter().flat_map(|t| [t.point, t.nodes, t.has_succeeded.into()]).collect(),
        ];
        let text = |field: Vec<usize>| field.iter().map(usize::to_string).collect::<Vec<_>>();
        write!(f, "{}", fields.map(|field| text(field).join(" ")).join("\t"))
    }
}
