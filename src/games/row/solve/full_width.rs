//! Alpha-beta over every legal move. It assumes nothing about the rules but that a row of the
//! right length ends the game, so it settles what the other searches cannot.

use crate::board::{BoardBits, Color, Key, Size};
use crate::game::{Outcome, Position};
use crate::games::row::shapes::{LineBoard, Shape};
use crate::games::row::{RowPosition, RowRule};
use crate::search::{AlphaBeta, Budget, Proved, Stopped, Tree};

/// The targets of the side to move.
const WIN: i32 = 1;
const AT_LEAST_A_DRAW: i32 = 0;

pub struct FullWidth {
    search: AlphaBeta<Rows>,
    root: RowState,
    size: Size,
}

impl FullWidth {
    pub fn new(position: &RowPosition, budget: &Budget) -> Self {
        let size = position.size();
        let empty = size.points().filter(|&point| position.stone_at(point).is_none());
        let root = RowState {
            lines: position.lines().clone(),
            empty: empty.map(|point| size.bit(point)).collect(),
            key: Key::default(),
            mover: position.to_move(),
            target: WIN,
            last_shapes: [[Shape::Dead; 4]; 2],
        };
        Self { search: AlphaBeta::new(Rows { size, rule: position.rule() }, budget), root, size }
    }

    pub fn solve(&self, budget: &Budget) -> Result<Proved, Stopped> {
        let mover = self.root.mover;
        for (target, outcome) in [(WIN, Outcome::Win(mover)), (AT_LEAST_A_DRAW, Outcome::Draw)] {
            if let Some(bit) =
                self.search.best_move(&RowState { target, ..self.root.clone() }, budget)?
            {
                return Ok(Proved { outcome, line: vec![self.size.point_at(bit).into()] });
            }
        }
        Ok(Proved { outcome: Outcome::Win(mover.opponent()), line: Vec::new() })
    }
}

struct Rows {
    size: Size,
    rule: RowRule,
}

#[derive(Clone)]
struct RowState {
    lines: LineBoard,
    empty: BoardBits,
    /// A hash of the stones played since the root. Their number tells whose turn it is.
    key: Key,
    mover: Color,
    target: i32,
    /// What the last stone made, and what it kept the other side from making.
    last_shapes: [[Shape; 4]; 2],
}

impl Tree for Rows {
    type Node = RowState;

    fn moves(&self, node: &RowState) -> impl Iterator<Item = usize> {
        let is_restricted = self.rule.restricts(node.mover);
        let is_forbidden =
            move |bit| is_restricted && node.lines.is_forbidden(self.size.point_at(bit));
        node.empty.into_iter().filter(move |&bit| !is_forbidden(bit))
    }

    fn after(&self, node: &RowState, bit: usize) -> RowState {
        let (point, mover) = (self.size.point_at(bit), node.mover);
        let mut lines = node.lines.clone();
        let last_shapes = [mover, mover.opponent()].map(|color| lines.shapes(color, point).each());
        lines.toggle(mover, point);
        RowState {
            lines,
            empty: node.empty - BoardBits::single(bit),
            key: node.key ^ Key::of([bit as u64, mover as u64]),
            mover: mover.opponent(),
            target: WIN - node.target,
            last_shapes,
        }
    }

    fn verdict(&self, node: &RowState) -> Option<bool> {
        if node.last_shapes[0].contains(&Shape::Five) {
            return Some(false);
        }
        self.moves(node).next().is_none().then_some(node.target == AT_LEAST_A_DRAW)
    }

    fn key(&self, node: &RowState) -> Key {
        node.key
    }

    fn target(&self, node: &RowState) -> i32 {
        node.target
    }

    fn promise(&self, node: &RowState) -> i32 {
        node.last_shapes.as_flattened().iter().map(|&shape| 4 << shape as i32).sum()
    }
}
