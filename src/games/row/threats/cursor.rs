//! Following a strategy on a real board, which may have stones that its proof never saw.

use super::strategy::{Answer, Node, Reply, Strategies};
use crate::board::{Point, Size, Symmetry};

/// A place in a winning strategy, with the defender to move.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Cursor {
    pub node: Node,
    /// The number of the symmetry that takes the strategy's points to the real ones.
    pub symmetry: usize,
}

/// The attacker's move, and where the strategy goes on.
#[derive(Clone, Copy, Debug)]
pub struct Attack {
    pub point: Point,
    pub next: Cursor,
}

impl Attack {
    /// A reply that was found on the real board.
    pub fn of(reply: Reply, size: Size) -> Self {
        Self { point: size.point_at(reply.attack.into()), next: Cursor::at(reply.next) }
    }
}

impl Cursor {
    pub fn at(node: Node) -> Self {
        Self { node, symmetry: 0 }
    }

    /// Whether there are moves to follow. If not, a five is next or the strategy was too large to keep.
    pub fn is_kept(self) -> bool {
        self.node != Node::NONE
    }

    /// The defences that have answers of their own, each with its block if it is an idle four.
    pub fn defences(self, strategies: &Strategies) -> Vec<(Point, Option<Point>)> {
        let symmetry = Symmetry::all(strategies.size).nth(self.symmetry).expect("a symmetry");
        let point = |cell| symmetry.apply(strategies.size.point_at(cell));
        let defence = |answer: Answer| {
            let Reply { attack, next } = answer.reply();
            Some((point(answer.defence()?), (next == Node::SAME).then(|| point(attack.into()))))
        };
        strategies.answers(self.node).filter_map(defence).collect()
    }

    /// The answer to a defence or a pass, unless it was not kept. The attacker has no five to make.
    pub fn answer(
        mut self,
        strategies: &Strategies,
        mut defence: Option<Point>,
        is_empty: &dyn Fn(Point) -> bool,
    ) -> Option<Attack> {
        let size = strategies.size;
        let image = |symmetry, point| Symmetry::all(size).nth(symmetry).map(|it| it.apply(point));
        loop {
            let is_played = |cell| image(self.symmetry, size.point_at(cell)) == defence;
            let answer =
                strategies.answers(self.node).find(|it| it.defence().is_none_or(is_played))?;
            let both = |point| image(self.symmetry, image(answer.symmetry(), point)?);
            let symmetry = match answer.symmetry() {
                0 => self.symmetry,
                _ => (0..8).find(|&one| size.points().all(|at| image(one, at) == both(at)))?,
            };
            let Reply { attack, next: node } = answer.reply();
            let point = image(symmetry, size.point_at(attack.into()))?;
            let next = if node == Node::SAME { self } else { Self { node, symmetry } };
            if is_empty(point) {
                return Some(Attack { point, next });
            }
            // An added stone has done this move's work, so the attacker has a move in hand.
            (self, defence) = (next, None);
        }
    }
}
