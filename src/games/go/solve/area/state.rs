//! A position of Go as the solver sees it, apart from the boards that came before.

use crate::board::{Bits, Color, Key, Move, Size};
use crate::games::go::board::Board;
use crate::games::go::safety::Safety;
use crate::games::go::solve::images::Images;

/// What a search is to decide. Black wins it by a large enough lead, and White otherwise.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Question {
    pub black_needs: i32,
    /// Who wins a game that never ends. Only simple ko allows one.
    pub endless_winner: Option<Color>,
    /// Whether safe territory and zones may be used. A written proof has no step for them.
    pub reads_locally: bool,
}

impl Question {
    /// The least lead by which `color` wins.
    #[inline(always)]
    pub fn target(self, color: Color) -> i32 {
        if color == Color::Black { self.black_needs } else { 1 - self.black_needs }
    }

    /// The fewest points by which `color` wins, if the opponent has the rest of the `area`.
    #[inline(always)]
    pub fn least_area(self, color: Color, area: usize) -> usize {
        area.saturating_add_signed(self.target(color) as isize).div_ceil(2)
    }

    /// The side that wins even if it loses all `area` points, as White does at komi 25.5 on 5x5.
    ///
    /// It needs only an end to the game, and gets one under any ko rule by always passing. The
    /// opponent's stones are then never captured, so it runs out of points and must pass too.
    pub fn foregone_winner(self, area: usize) -> Option<Color> {
        Color::BOTH.into_iter().find(|&color| self.target(color) <= -(area as i32))
    }

    #[inline(always)]
    pub fn code(self) -> u64 {
        let endless = self.endless_winner.map_or(2, Color::index);
        u64::from(self.black_needs as u16) << 3
            | u64::from(self.reads_locally) << 2
            | endless as u64
    }
}

/// One side's move, as a point's bit or [`Ply::PASS`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Ply(pub usize);

impl Ply {
    pub const PASS: Self = Self(usize::MAX);

    #[inline(always)]
    pub fn is_in<const W: usize>(self, set: Bits<W>) -> bool {
        self != Self::PASS && set.contains(self.0)
    }

    pub fn to_move(self, size: Size) -> Move {
        if self == Self::PASS { Move::Pass } else { size.point_at(self.0).into() }
    }
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub struct State<const W: usize> {
    pub board: Board<W>,
    pub mover: Color,
    /// How many passes in a row led here.
    pub passes: u8,
    /// The point, if any, where a stone would bring back the previous board.
    pub ko: Bits<W>,
    pub safety: [Safety<W>; 2],
    /// Whether each colour has ever made a safe stone of its own unsafe, by filling an eye.
    pub has_lapsed: [bool; 2],
}

impl<const W: usize> State<W> {
    pub fn new(board: Board<W>) -> Self {
        let safety = Color::BOTH.map(|color| board.safety(color));
        Self {
            board,
            mover: Color::Black,
            passes: 0,
            ko: Bits::EMPTY,
            safety,
            has_lapsed: [false; 2],
        }
    }

    /// The pass, and then the empty points.
    #[inline(always)]
    pub fn plies(&self) -> impl Iterator<Item = Ply> {
        [Ply::PASS].into_iter().chain(self.board.empty().into_iter().map(Ply))
    }

    /// The state after a ply on an empty point, unless it is suicide or retakes a ko.
    #[inline(always)]
    pub fn after(&self, ply: Ply) -> Option<Self> {
        let (mover, opponent) = (self.mover, self.mover.opponent());
        let mut next = Self { mover: opponent, passes: 0, ko: Bits::EMPTY, ..*self };
        if ply == Ply::PASS {
            return Some(Self { passes: self.passes + 1, ..next });
        }
        if self.ko.contains(ply.0) {
            return None;
        }
        let captured = next.board.place(mover, ply.0).ok()?;
        let neighbours = self.board.grid.around(Bits::single(ply.0));
        if captured.len() == 1 && neighbours.is_subset(self.board.of(opponent)) {
            next.ko = captured;
        }
        review_safety(&mut next);
        Some(next)
    }

    /// Whether the mover wins, if that is plain without search. It then holds after any history.
    ///
    /// The stones that [`Board::sure_area`] needs are safe as soon as they are placed. While a
    /// colour has never lapsed, its safe stones have only grown in number, so each of those makes
    /// a board that has not been seen, and no ko rule can bar it.
    #[inline(always)]
    pub fn verdict(&self, question: Question) -> Option<bool> {
        if self.passes > 0 {
            let wins_as_it_stands = self.board.lead(self.mover) >= question.target(self.mover);
            if wins_as_it_stands || self.passes > 1 {
                return Some(wins_as_it_stands);
            }
        }
        for color in Color::BOTH {
            let safety = self.safety[color.index()];
            let may_be_barred = question.endless_winner.is_none() && self.has_lapsed[color.index()];
            if !safety.chains.is_empty() && !may_be_barred {
                let area = self.board.sure_area(safety, Bits::EMPTY, color == self.mover);
                if area >= question.least_area(color, self.board.grid.points.len()) {
                    return Some(color == self.mover);
                }
            }
        }
        None
    }

    #[inline(always)]
    pub fn key(&self, images: &Images, question: Question) -> Key {
        let [black, white] = self.board.stones;
        let flags =
            [self.mover == Color::Black, self.passes > 0, self.has_lapsed[0], self.has_lapsed[1]];
        let code =
            flags.into_iter().fold(question.code(), |code, flag| code << 1 | u64::from(flag));
        images.key([black | self.ko, white | self.ko]).with(code)
    }
}

/// Brings both colours' safety up to date with the board.
#[cfg_attr(
    not(debug_assertions),
    multiversion::multiversion(targets("x86_64+avx2+bmi1+bmi2+popcnt"))
)]
pub fn review_safety<const W: usize>(state: &mut State<W>) {
    for color in Color::BOTH {
        let (before, now) = (state.safety[color.index()], state.board.safety(color));
        state.has_lapsed[color.index()] |= !before.chains.is_subset(now.chains);
        state.safety[color.index()] = now;
    }
}
