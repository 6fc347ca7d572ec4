//! Relevance zones: what a proof relies on, and so which other positions it proves too.
//!
//! Add stones of either colour to a proved position, and let the attacker follow the proof as if
//! they were not there. That still wins if
//!
//! 1. no added defending stone is on a point that the proof needs, and
//! 2. each window gets fewer added defending stones than its *margin*: the number with which it
//!    would hold a four at one of the defender's turns, in some branch.
//!
//! For then each of the attacker's fours and fives is still one, and the defender has no four
//! that the proof has not met. Where an added attacking stone has done a move's work already, the
//! attacker goes on as if the defender had passed, which every proof allows for.
//!
//! Under exactly five and Renju an added stone can also hurt its owner. Hurting the defender is
//! harmless: the attacker blocks a four that has become an overline all the same. For the rest:
//!
//! 3. Where the attacker's overline does not win, both ends of each five stay *clear* of added
//!    attacking stones.
//! 4. A three or a four has at most one gap. So a black move that is allowed in Renju stays so if
//!    the first two empty points in each of the eight ways from it stay clear.
//! 5. An added white stone can only make a point forbidden by making a false three true. A proof
//!    in which Black plays a false double three is therefore *rigid*: it tolerates nothing.
//! 6. Where White relies on a point being forbidden, the lines that make it so stay as they are.
//!    By rule 2 it cannot become a five.
//! 7. Black draws by having no allowed point, so White's proofs keep one for Black at every turn.

use super::windows::{Span, all_ways, ray};
use crate::board::{Bits, Color};
use crate::games::row::RowRule;
use crate::games::row::shapes::{Shape, ShapeBoard, Threat};

/// The summary of a proof that the rules above are checked against.
#[derive(Clone, Copy)]
pub struct RelevanceZone<const WORDS: usize> {
    /// The points, empty or the attacker's, that the defender must not have.
    needed: Bits<WORDS>,
    /// `dangers[n]` has all the empty points of each window whose margin is at most `n + 1`, and
    /// may have more. Every other window counts as having a margin of four.
    dangers: [Bits<WORDS>; 3],
    /// The points on which the attacker must have no added stone.
    clear: Bits<WORDS>,
}

impl<const WORDS: usize> RelevanceZone<WORDS> {
    pub const SETS: usize = 5;
    pub const EMPTY: Self = Self::from_sets([Bits::EMPTY; 5]);
    const EVERYWHERE: Bits<WORDS> = Bits([u64::MAX; WORDS]);

    #[inline(always)]
    pub const fn from_sets([needed, one, two, three, clear]: [Bits<WORDS>; 5]) -> Self {
        Self { needed, dangers: [one, two, three], clear }
    }

    #[inline(always)]
    pub fn sets(&self) -> [Bits<WORDS>; 5] {
        [self.needed, self.dangers[0], self.dangers[1], self.dangers[2], self.clear]
    }

    #[inline(always)]
    pub fn needed(&self) -> Bits<WORDS> {
        self.needed
    }

    /// The points on which one more defending stone may break the proof.
    #[inline(always)]
    pub fn points_that_matter(&self) -> Bits<WORDS> {
        self.needed | self.dangers[0]
    }

    /// Takes in the proof of one more branch.
    #[inline(always)]
    pub fn merge(&mut self, branch: &Self) {
        self.needed |= branch.needed;
        self.clear |= branch.clear;
        for level in 0..3 {
            self.dangers[level] |= branch.dangers[level];
        }
    }

    /// Turns the proof after a pass into one for every move that does not matter to it. That
    /// move takes one from each margin.
    #[inline(always)]
    pub fn allow_spare_move(&mut self) {
        self.dangers = [self.dangers[1], self.dangers[2], Self::EVERYWHERE];
    }

    /// Notes that the proof counts defending stones on these points, which are empty now.
    #[inline(always)]
    pub fn count_stones_on(&mut self, points: Bits<WORDS>) {
        self.dangers.iter_mut().for_each(|dangers| *dangers |= points);
    }

    /// Puts an attacking move, not yet on the board, in front of the proof.
    #[inline(always)]
    pub fn add_attack(&mut self, board: &ShapeBoard<WORDS>, attacker: Color, cell: usize) {
        self.needed.insert(cell);
        self.keep_allowed(board, attacker, cell);
    }

    /// Relies on the five that the attacker can make on `cell`.
    #[inline(always)]
    pub fn add_five(&mut self, board: &ShapeBoard<WORDS>, attacker: Color, cell: usize) {
        let shapes = board.shapes(attacker, cell).each();
        let direction = shapes.iter().position(|&shape| shape == Shape::Five).expect("a five");
        let row = line_through(board, &board.stones(attacker), cell, direction);
        self.needed |= row;
        if board.rule() == RowRule::Standard || board.rule().restricts(attacker) {
            self.clear |= (row << board.step(direction) | row >> board.step(direction)) - row;
        }
    }

    /// Relies on the attacker's four, with the defender to move. Gives the block, if there is one.
    #[inline(always)]
    pub fn add_four(&mut self, board: &ShapeBoard<WORDS>, attacker: Color) -> Option<usize> {
        self.add_turn(board, attacker.opponent());
        let mut fives = board.at_least(attacker, Threat::Five).into_iter();
        let block = fives.next().expect("a four");
        self.add_five(board, attacker, block);
        if let Some(other) = fives.next() {
            self.add_five(board, attacker, other);
            None
        } else if board.is_forbidden(attacker.opponent(), block) {
            self.add_foul(board, block);
            None
        } else {
            self.count_stones_on(Bits::single(block));
            Some(block)
        }
    }

    /// Relies on the defender, who is to move, having no five to make (rule 2) but some move.
    #[inline(always)]
    pub fn add_turn(&mut self, board: &ShapeBoard<WORDS>, defender: Color) {
        for (dangers, threat) in
            self.dangers.iter_mut().zip([Threat::Four, Threat::Three, Threat::Two])
        {
            *dangers |= board.at_least(defender, threat);
        }
        if board.rule().restricts(defender) {
            self.keep_a_point_for_black(board);
        }
    }

    /// Relies on `cell` being forbidden to Black (rule 6).
    pub fn add_foul(&mut self, board: &ShapeBoard<WORDS>, cell: usize) {
        let Some(straight_fours) = board.plain_foul(cell) else { return self.make_rigid() };
        let open = board.empty() | board.stones(Color::Black);
        for (direction, shape) in board.shapes(Color::Black, cell).each().into_iter().enumerate() {
            if shape >= Shape::OpenThree || shape == Shape::Overline {
                self.freeze(line_through(board, &open, cell, direction));
            }
        }
        // The points that make the threes true must stay allowed, so their lines stay as well.
        for gap in straight_fours {
            (0..4).for_each(|direction| self.freeze(line_through(board, &open, gap, direction)));
        }
    }

    /// The zone of the same proof on `board`, if it survives there. The proof's own board lacks
    /// some of these attacking stones, and has the `defending` stones in place of this board's.
    #[inline(always)]
    pub fn moved_to(
        mut self,
        board: &ShapeBoard<WORDS>,
        attacker: Color,
        [attacking, defending]: [Bits<WORDS>; 2],
    ) -> Option<Self> {
        let (own, theirs) = (board.stones(attacker), board.stones(attacker.opponent()));
        // Only in freestyle is a defending stone sure to have helped the defender. There the
        // attacker can play as if it were still on the board.
        let imagined = defending - theirs;
        if !attacking.is_subset(own)
            || self.clear.intersects(own - attacking)
            || !imagined.is_empty() && board.rule() != RowRule::Freestyle
        {
            return None;
        }
        let open = theirs | board.empty();
        for cell in theirs - defending {
            self.add_defending_stone(board, &open, defending, cell)?;
        }
        self.count_stones_on(imagined);
        Some(self)
    }

    /// Lets the defender, who is to move, first play any of `fours`, each of which is then blocked.
    /// Gives those that the proof may not survive; unless there are none, the zone is spoilt.
    ///
    /// A four and its block only add two stones and return the turn. If the proofs of all other
    /// moves tolerate all of them together, the defender may play them in any order and still loses.
    /// Any new four that they lead to is a move of the proof, or its spare move, and was counted.
    #[inline(always)]
    pub fn allow_idle_fours(
        &mut self,
        board: &ShapeBoard<WORDS>,
        attacker: Color,
        fours: Bits<WORDS>,
    ) -> Bits<WORDS> {
        let (defending, mut busy) = (board.stones(attacker.opponent()), Bits::EMPTY);
        let block_of = |four| board.block_of(attacker.opponent(), four).expect("a four");
        let (blocks, clear): (Bits<WORDS>, _) =
            (fours.into_iter().map(block_of).collect(), self.clear);
        for four in fours {
            let block = block_of(four);
            let mut for_block = Self::EMPTY;
            for_block.keep_allowed(board, attacker, block);
            let open = (defending | board.empty()) - Bits::single(block);
            if clear.contains(block)
                || board.looks_forbidden(attacker, block)
                || for_block.clear.intersects(blocks - Bits::single(four))
                || self.add_defending_stone(board, &open, defending, four).is_none()
            {
                busy.insert(four);
            }
            self.clear |= for_block.clear;
        }
        busy
    }

    /// Takes one from the margin of each window in `open` through `cell`, or fails.
    #[inline(always)]
    fn add_defending_stone(
        &mut self,
        board: &ShapeBoard<WORDS>,
        open: &Bits<WORDS>,
        defending: Bits<WORDS>,
        cell: usize,
    ) -> Option<()> {
        if self.needed.contains(cell) {
            return None;
        }
        // A window that is not wholly within one of these has a larger margin than that set's.
        let [one, two, three] = self.dangers.map(|dangers| dangers | defending);
        for direction in 0..4 {
            let span = Span::around(board, open, cell, direction);
            if one.contains(cell) && span.windows_within(&one) != 0 {
                return None;
            }
            for (dangers, wider) in self.dangers.iter_mut().zip([&two, &three, open]) {
                if wider.contains(cell) {
                    span.add_to(dangers, span.windows_within(wider));
                }
            }
        }
        Some(())
    }

    /// Relies on a move being allowed (rules 4 and 5).
    #[inline(always)]
    fn keep_allowed(&mut self, board: &ShapeBoard<WORDS>, attacker: Color, cell: usize) {
        if board.looks_forbidden(attacker, cell) {
            self.make_rigid();
        } else if board.rule().restricts(attacker) {
            let (empty, open) = (board.empty(), board.empty() | board.stones(attacker));
            for step in all_ways(board) {
                let gaps = ray(&open, cell, step, board.connect()).filter(|&at| empty.contains(at));
                gaps.take(2).for_each(|gap| self.clear.insert(gap));
            }
        }
    }

    /// Rule 7. On the edge only one line can hold an open three. So an edge point with no black
    /// stone in reach stays allowed, if no window through it gets three of them.
    fn keep_a_point_for_black(&mut self, board: &ShapeBoard<WORDS>) {
        let (black, size) = (board.stones(Color::Black), board.size());
        let open = black | board.empty();
        for cell in board.empty() {
            let point = board.point(cell);
            if [0, size.height() - 1].contains(&point.row())
                || [0, size.width() - 1].contains(&point.column())
            {
                let reach =
                    all_ways(board).flat_map(|step| ray(&open, cell, step, board.connect()));
                let reach: Bits<WORDS> = reach.chain([cell]).collect();
                if !reach.intersects(black) {
                    self.dangers[2] |= reach;
                    return self.freeze(Bits::single(cell));
                }
            }
        }
        self.make_rigid();
    }

    /// Tolerates no stone of either colour on these points.
    fn freeze(&mut self, points: Bits<WORDS>) {
        self.needed |= points;
        self.clear |= points;
    }

    fn make_rigid(&mut self) {
        self.freeze(Self::EVERYWHERE);
    }
}

/// `cell`, and the points of `within` that run on from it along a direction.
#[inline(always)]
fn line_through<const WORDS: usize>(
    board: &ShapeBoard<WORDS>,
    within: &Bits<WORDS>,
    cell: usize,
    direction: usize,
) -> Bits<WORDS> {
    let (step, mut line) = (board.step(direction) as isize, Bits::single(cell));
    for step in [-step, step] {
        for cell in ray(within, cell, step, board.connect()) {
            line.0[cell / 64] |= 1 << (cell % 64);
        }
    }
    line
}
