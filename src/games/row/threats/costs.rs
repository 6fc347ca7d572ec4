//! Guesses that steer the search. No proof depends on them.

use super::search::{Branch, Path};
use crate::board::{Bits, Color};
use crate::games::row::shapes::{ShapeBoard, Threat};

/// How far off a proof looks.
pub type Cost = i32;

/// The cost of a position in which the attacker's threats have run out.
pub const HOPELESS: Cost = 1 << 20;

pub static P: [std::sync::atomic::AtomicI32; 100] = {
    let mut d = [0; 100];
    let v = [
        (1, 110),
        (2, 100),
        (3, 80),
        (4, 50),
        (5, 70),
        (6, 36),
        (7, 36),
        (8, 14),
        (9, 4),
        (10, 40),
        (11, 16),
        (12, 6),
        (13, 1),
        (20, 10),
        (21, 5),
        (22, 30),
        (23, 2),
        (24, 3),
        (25, 2),
        (26, 20),
        (27, 8),
        (40, 64),
        (41, 16),
        (42, 20),
        (43, 16),
        (44, 8),
        (45, 20),
        (46, 16),
        (47, 2),
        (48, 4),
        (49, 3),
    ];
    let mut i = 0;
    while i < v.len() {
        d[v[i].0] = v[i].1;
        i += 1;
    }
    let mut a = [const { std::sync::atomic::AtomicI32::new(0) }; 100];
    let mut i = 0;
    while i < 100 {
        a[i] = std::sync::atomic::AtomicI32::new(d[i]);
        i += 1;
    }
    a
};
#[inline(always)]
pub fn p(i: usize) -> i32 {
    P[i].load(std::sync::atomic::Ordering::Relaxed)
}

const WORTH: [i32; 14] = [0, 0, 0, 1, 2, 4, 5, 5, 8, 9, 8, 0, 20, 20];

#[inline(always)]
fn worth<const WORDS: usize>(board: &ShapeBoard<WORDS>, color: Color, cell: usize) -> i32 {
    board.shapes(color, cell).each().iter().map(|&shape| WORTH[shape as usize]).sum()
}

#[inline(always)]
pub fn list_attacks<const WORDS: usize>(
    board: &ShapeBoard<WORDS>,
    attacker: Color,
    path: Path,
    hint: Option<usize>,
    branches: &mut Vec<Branch>,
) {
    let defender = attacker.opponent();
    let mut moves = board.at_least(attacker, Threat::OpenTwo);
    let mut must = Bits::EMPTY;
    if board
        .at_least(defender, Threat::OpenFour)
        .into_iter()
        .any(|cell| !board.is_forbidden(defender, cell))
    {
        must = board.at_least(defender, Threat::Four);
        moves = board.at_least(attacker, Threat::Four) | must;
    }
    let resources = board.at_least(attacker, Threat::OpenThree).len() as i32
        + 2 * board.at_least(attacker, Threat::OpenThreePlus).len() as i32;
    let base = (p(22) * 2 - resources * p(23)).max(1);
    for cell in moves {
        let near = |last: Option<u16>| {
            last.is_some_and(|last| {
                let (a, b) = (board.point(cell), board.point(last.into()));
                let (x, y) = (a.column().abs_diff(b.column()), a.row().abs_diff(b.row()));
                (x == 0 || y == 0 || x == y) && x.max(y) < board.connect()
            })
        };
        let mut toll = p(board.threat(attacker, cell) as usize);
        if must.contains(cell) {
            toll /= 2;
        }
        toll += p(27)
            - (worth(board, attacker, cell) * p(24) + worth(board, defender, cell) * p(25)) / 8;
        if path.recent[0].is_some() && !near(path.recent[0]) {
            toll += if near(path.recent[1]) { p(21) } else { p(20) };
            if path.after_pass {
                toll += p(26);
            }
        }
        let (toll, cost) = if hint == Some(cell) { (0, 1) } else { (toll.max(1), base) };
        branches.push(Branch { cell: cell as u16, is_visited: false, toll, cost });
    }
}

#[inline(always)]
pub fn defence_merit<const WORDS: usize>(
    board: &ShapeBoard<WORDS>,
    defender: Color,
    cell: usize,
    is_needed: bool,
) -> i32 {
    worth(board, defender, cell)
        + worth(board, defender.opponent(), cell)
        + 10 * i32::from(is_needed)
}
