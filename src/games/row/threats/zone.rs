//! Relevance zones: what a proof relies on, and so which other positions it proves too.
//!
//! Add stones of either colour to a proved position, and let the attacker follow the proof as if
//! they were not there. That still wins if
//!
//! 1. no added defending stone is on a point that the proof needs, and
//! 2. no window that holds an added defending stone can ever hold a four. To be safe, count in it
//!    every stone that the defender plays in any branch, and one for each spare move.
//!
//! For then each of the attacker's fours and fives is still one, and the defender has no four
//! that the proof has not met. Where an added attacking stone has done a move's work already, the
//! attacker goes on as if the defender had passed, which every proof allows for.
//!
//! Under exactly five and Renju an added stone can also hurt its owner. Hurting the defender is
//! harmless: the attacker blocks a four that has become an overline all the same. For the rest:
//!
//! 3. No added attacking stone is on a needed point, and every attacking move is needed.
//! 4. Where the attacker's overline does not win, an added attacking stone is in no window that
//!    the attacker may fill, so it lengthens no five. For Black in Renju it is in none that may
//!    hold a three, so it makes no move forbidden and is itself allowed.
//! 5. An added white stone can only make a point forbidden by making a false three true. A proof
//!    in which Black plays a false double three is therefore *rigid*: it needs every point.
//! 6. Where White relies on a point being forbidden, the lines that make it so are needed. By
//!    rule 2 it cannot become a five.
//! 7. Black draws by having no allowed point, so White's proofs keep one for Black at every turn.

use super::windows::{Crowded, ray};
use crate::board::{Bits, Color};
use crate::games::row::RowRule;
use crate::games::row::shapes::{Shape, ShapeBoard, Threat};

/// The summary of a proof that the rules above are checked against.
#[derive(Clone, Copy)]
pub struct RelevanceZone<const WORDS: usize> {
    /// The points, empty or the attacker's, that the defender must not have.
    pub needed: Bits<WORDS>,
    /// Where the defender plays, in any branch.
    pub defences: Bits<WORDS>,
    /// Where the attacker plays, in any branch.
    pub attacks: Bits<WORDS>,
    /// The most moves in one branch that the defender may play elsewhere, to no effect.
    pub spare_moves: u8,
    /// The winning move, if the attacker is to move.
    pub first: u16,
}

impl<const WORDS: usize> RelevanceZone<WORDS> {
    pub const EMPTY: Self = Self {
        needed: Bits::EMPTY,
        defences: Bits::EMPTY,
        attacks: Bits::EMPTY,
        spare_moves: 0,
        first: 0,
    };

    /// As many spare moves as fill any window.
    const MOST_SPARE_MOVES: u8 = 8;

    /// Takes in the proof of one more branch.
    #[inline(always)]
    pub fn merge(&mut self, branch: &Self) {
        self.needed |= branch.needed;
        self.defences |= branch.defences;
        self.attacks |= branch.attacks;
        self.spare_moves = self.spare_moves.max(branch.spare_moves);
    }

    /// Turns the proof after a pass into one for every move that does not matter to it.
    #[inline(always)]
    pub fn allow_spare_move(&mut self) {
        self.spare_moves = (self.spare_moves + 1).min(Self::MOST_SPARE_MOVES);
    }

    /// Puts an attacking move, not yet on the board, in front of the proof.
    #[inline(always)]
    pub fn add_attack(&mut self, board: &ShapeBoard<WORDS>, attacker: Color, cell: usize) {
        // In freestyle a forced block need not be kept empty. A defending stone there would fill
        // the window of the defender's four, which rule 2 already refuses.
        let is_block = board.threat(attacker.opponent(), cell) == Threat::Five;
        if !is_block || board.rule() != RowRule::Freestyle {
            self.needed.insert(cell);
        }
        if board.looks_forbidden(attacker, cell) {
            self.make_rigid();
        }
        self.attacks.insert(cell);
        self.first = cell as u16;
    }

    /// Relies on the five that the attacker can make on `cell`.
    #[inline(always)]
    pub fn add_five(&mut self, board: &ShapeBoard<WORDS>, attacker: Color, cell: usize) {
        let shapes = board.shapes(attacker, cell).each();
        let direction = shapes.iter().position(|&shape| shape == Shape::Five).expect("a five");
        self.need_line(board, &board.stones(attacker), cell, direction);
        self.attacks.insert(cell);
    }

    /// Relies on the attacker's four, with the defender to move. Gives the block, if there is one.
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
            self.defences.insert(block);
            Some(block)
        }
    }

    /// Relies on `cell` being forbidden to Black (rule 6).
    pub fn add_foul(&mut self, board: &ShapeBoard<WORDS>, cell: usize) {
        let Some(straight_fours) = board.plain_foul(cell) else { return self.make_rigid() };
        let open = board.empty() | board.stones(Color::Black);
        for (direction, shape) in board.shapes(Color::Black, cell).each().into_iter().enumerate() {
            if shape >= Shape::OpenThree || shape == Shape::Overline {
                self.need_line(board, &open, cell, direction);
            }
        }
        // The points that make the threes true must stay allowed, so their lines are needed too. A
        // line with no room for a five is not: it could only gain an overline, which rule 2
        // refuses.
        for gap in straight_fours {
            let shapes = board.shapes(Color::Black, gap);
            for direction in (0..4).filter(|&direction| shapes.along(direction) != Shape::Dead) {
                self.need_line(board, &open, gap, direction);
            }
        }
    }

    /// Relies on the defender, who is to move, having a move (rule 7).
    #[inline(always)]
    pub fn add_turn(&mut self, board: &ShapeBoard<WORDS>, defender: Color) {
        if !board.rule().restricts(defender) {
            return;
        }
        // On the edge only one line can hold an open three. Counted as a defence, the point can
        // gain no four without breaking rule 2.
        let is_safe = |&cell: &usize| {
            let (point, size) = (board.point(cell), board.size());
            let is_on_edge = [0, size.height() - 1].contains(&point.row())
                || [0, size.width() - 1].contains(&point.column());
            is_on_edge && !board.looks_forbidden(defender, cell)
        };
        let calm = board.empty() - board.at_least(defender, Threat::Three);
        if let Some(cell) = calm.into_iter().find(is_safe) {
            self.needed.insert(cell);
            self.defences.insert(cell);
        } else {
            self.make_rigid();
        }
    }

    /// The defender's moves that the proof after a pass may not survive.
    #[inline(always)]
    pub fn moves_that_matter(&self, board: &ShapeBoard<WORDS>, defender: Color) -> Bits<WORDS> {
        let mut dangers = self.dangers(board, defender);
        dangers.count = dangers.count.saturating_sub(1);
        (self.needed | dangers.points(board)) & board.empty()
    }

    /// Whether the proof survives these added stones, which are on the board or among the
    /// zone's own defences and attacks.
    pub fn tolerates(
        &self,
        board: &ShapeBoard<WORDS>,
        attacker: Color,
        attacking: Bits<WORDS>,
        defending: Bits<WORDS>,
    ) -> bool {
        let is_freestyle = board.rule() == RowRule::Freestyle;
        if self.needed.intersects(defending) || !is_freestyle && self.needed.intersects(attacking) {
            return false;
        }
        let mut dangers = self.dangers(board, attacker.opponent());
        dangers.open -= attacking;
        if defending.into_iter().any(|cell| dangers.holds(board, cell)) {
            return false;
        }
        let count = match (board.rule(), attacker) {
            (RowRule::Standard, _) => board.connect(),
            (RowRule::Renju, Color::Black) => 3,
            _ => return true,
        };
        let own = board.stones(attacker);
        let open = (own | board.empty()) - defending;
        let harms = Crowded { open, stones: own | self.attacks, count };
        !attacking.into_iter().any(|cell| harms.holds(board, cell))
    }

    /// The windows that may come to hold a four of the defender's.
    #[inline(always)]
    fn dangers(&self, board: &ShapeBoard<WORDS>, defender: Color) -> Crowded<WORDS> {
        let own = board.stones(defender);
        let count = (board.connect() - 1).saturating_sub(self.spare_moves.into());
        Crowded { open: own | board.empty(), stones: own | self.defences, count }
    }

    /// Needs `cell`, and the points of `within` that run on from it along a direction.
    fn need_line(
        &mut self,
        board: &ShapeBoard<WORDS>,
        within: &Bits<WORDS>,
        cell: usize,
        direction: usize,
    ) {
        let step = board.step(direction) as isize;
        self.needed.insert(cell);
        for step in [-step, step] {
            ray(within, cell, step, board.connect()).for_each(|cell| self.needed.insert(cell));
        }
    }

    fn make_rigid(&mut self) {
        self.needed = Bits([u64::MAX; WORDS]);
    }
}
