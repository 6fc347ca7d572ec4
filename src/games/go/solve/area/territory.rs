//! Safe territory: spaces inside safe chains where the opponent cannot live, each read on its own.
//!
//! A space is *held* if its owner can fill it with safe stones, although the opponent moves first, may
//! pass, and may repeat any board. The owner answers in the space where the opponent has played, so
//! all held spaces are won together.
//!
//! No ko rule bars the owner's quickest way to do so. Each turn brings the end nearer, and a board is
//! nearer the end with the owner to move than with the opponent, who could pass. So the owner never makes
//! a board that has stood since the reading began. Nor does it make an earlier one, if the reading
//! begins just when its safe stones have become more than ever before.

use super::memo::Memo;
use super::state::{Question, State};
use crate::board::{Bits, Color, Key};
use crate::games::go::board::Board;
use crate::games::go::grid::Grid;
use crate::search::{Meter, Stopped};

/// Larger spaces are seldom held, and slow to read. An inner point is one that no safe chain touches.
const MOST_POINTS: usize = 15;
const MOST_INNER_POINTS: usize = 6;

/// A line that is longer than this counts as a failure.
const MOST_TURNS: usize = 20;

/// The owner's stones are Black's here, and none of them touches the safe chains around it.
type Space<const W: usize> = Board<W>;
const OWNER: Color = Color::Black;

pub struct Territory<'a, 'm, const W: usize> {
    /// The whole board.
    pub grid: Grid<W>,
    pub memo: &'a Memo,
    pub meter: &'a mut Meter<'m>,
}

impl<const W: usize> Territory<'_, '_, W> {
    /// The held spaces, if the move from `before` to `state` has made sure of enough to win.
    #[inline(always)]
    pub fn winning_spaces(
        &mut self,
        before: &State<W>,
        state: &State<W>,
        question: Question,
    ) -> Result<Option<Bits<W>>, Stopped> {
        let (board, owner) = (&state.board, before.mover);
        let safety = state.safety[owner.index()];
        let has_grown = safety.chains != before.safety[owner.index()].chains;
        if !question.reads_locally || !has_grown || state.has_lapsed[owner.index()] {
            return Ok(None);
        }
        let stones = [board.of(owner), board.of(owner.opponent())];
        let spaces = self.grid.parts(self.grid.points - safety.points());
        let mut held =
            spaces.filter(|&points| self.is_small(points)).fold(Bits::EMPTY, |all, it| all | it);
        let least_area = question.least_area(owner, self.grid.points.len());
        let is_enough = |held| board.sure_area(safety, held, false) >= least_area;
        for points in self.grid.parts(held) {
            if !is_enough(held) {
                break;
            } else if !self.holds(&self.space(points, stones), 0)? {
                held -= points;
            }
        }
        Ok(is_enough(held).then_some(held))
    }

    #[inline(always)]
    fn is_small(&self, points: Bits<W>) -> bool {
        points.len() <= MOST_POINTS && (points - self.border(points)).len() <= MOST_INNER_POINTS
    }

    /// Where a stone of the owner's would join the safe chains.
    #[inline(always)]
    fn border(&self, points: Bits<W>) -> Bits<W> {
        points & self.grid.around(self.grid.points - points)
    }

    fn space(&self, points: Bits<W>, stones: [Bits<W>; 2]) -> Space<W> {
        Board { grid: Grid { points, ..self.grid }, stones: stones.map(|stones| stones & points) }
    }

    /// With the opponent to move. `false` proves nothing, so it may be kept whatever line led to it.
    fn holds(&mut self, space: &Space<W>, turn: usize) -> Result<bool, Stopped> {
        let points = space.grid.points;
        if points == self.border(points) {
            return Ok(true);
        }
        let key =
            Key::of([points, space.stones[0], space.stones[1]].into_iter().flat_map(|set| set.0));
        if let Some(known) = self.memo.recall_fact(key) {
            return Ok(known);
        } else if turn == MOST_TURNS {
            return Ok(false);
        }
        // A line that comes back here has failed.
        self.memo.remember_fact(key, false, 1);
        let start = self.meter.nodes();
        let mut is_held = self.has_answer(space, turn)?;
        for bit in space.empty() {
            let mut next = *space;
            is_held = is_held
                && (next.place(OWNER.opponent(), bit).is_err() || self.has_answer(&next, turn)?);
        }
        self.memo.remember_fact(key, is_held, self.meter.nodes() - start);
        Ok(is_held)
    }

    /// Whether the owner has a stone that leaves only held spaces. Those that join the safe chains go first.
    fn has_answer(&mut self, space: &Space<W>, turn: usize) -> Result<bool, Stopped> {
        let (points, empty) = (space.grid.points, space.empty());
        let border = self.border(points);
        let deep = border & self.grid.around(points - border);
        'moves: for bit in
            [empty & deep, empty - border, (empty & border) - deep].into_iter().flatten()
        {
            self.meter.tick()?;
            let mut next = *space;
            if border.contains(bit) {
                next = self.after_joining(space, bit);
            } else if next.place(OWNER, bit).is_err() {
                continue;
            }
            for part in self.grid.parts(next.grid.points) {
                if !self.holds(&self.space(part, next.stones), turn + 1)? {
                    continue 'moves;
                }
            }
            return Ok(true);
        }
        Ok(false)
    }

    /// What is left after a stone on the border, which makes its whole chain safe.
    fn after_joining(&self, space: &Space<W>, bit: usize) -> Space<W> {
        let (stone, [own, theirs]) = (Bits::single(bit), space.stones);
        let breathing = self.grid.flood(theirs & self.grid.around(space.empty() - stone), theirs);
        self.space(space.grid.points - self.grid.flood(stone, own | stone), [own, breathing])
    }
}
