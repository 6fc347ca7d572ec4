//! Guesses that steer the search. No proof depends on them.
//!
//! The weights are round numbers that follow how often each kind of move won in the prover's own
//! searches, and were then adjusted to prove the most positions in the fewest nodes.

use crate::board::Color;
use crate::games::row::shapes::{Shape, ShapeBoard, Threat};

/// How far off a proof looks.
pub type Cost = i32;

/// The cost of a position in which the attacker's threats have run out.
pub const HOPELESS: Cost = 1 << 20;

/// What every move that the attacker chooses adds to the cost of a line.
pub const MOVE_TOLL: Cost = 10;

/// What a move adds for as long as it is not known to threaten a win. This is what puts fours
/// and threes before quiet moves, and one quiet move before two.
pub const PASS_TOLL: Cost = 85;

/// The merit of each [`Shape`].
const SHAPE_MERITS: [Cost; Shape::ALL.len()] = [0, 0, 2, 4, 6, 18, 22, 11, 50, 64, 49, 0, 99, 99];

/// What an attack gains or loses by the [`Threat`] that its shapes make together.
const THREAT_MERITS: [Cost; Threat::COUNT] =
    [-40, -40, -40, -40, 0, -17, 14, -9, 33, 27, 7, 39, 15, 99, 99];

/// What an attack gains by taking a point where the defender would make each [`Threat`].
const BLOCK_MERITS: [Cost; Threat::COUNT] = [0, 0, 1, 2, 2, 4, 4, 9, 9, 13, 23, 27, 48, 60, 60];

/// The merit of an attack that could hardly be better.
const FULL_MERIT: Cost = 150;

/// What each point where the attacker can make at least this threat takes off the cost, in
/// sixteenths. They add up: a point that makes an open three gets the first four.
const ATTACKING_POINTS: [(Threat, Cost); 7] = [
    (Threat::DoubleTwo, 8),
    (Threat::Three, -11),
    (Threat::ThreePlus, 18),
    (Threat::OpenThree, 17),
    (Threat::OpenThreePlus, 50),
    (Threat::Four, -45),
    (Threat::FourPlus, 65),
];

/// The same for the defender's points, which add to it.
const DEFENDING_POINTS: [(Threat, Cost); 4] =
    [(Threat::ThreePlus, 10), (Threat::Four, 25), (Threat::FourPlus, 35), (Threat::FourThree, 70)];

/// The limit that is left after a toll. [`HOPELESS`] stands for no limit.
#[inline(always)]
pub fn less(limit: Cost, toll: Cost) -> Cost {
    if limit == HOPELESS { limit } else { (limit - toll).max(1) }
}

/// The cost of a position with the attacker to move, before any move is tried.
#[inline(always)]
pub fn estimate<const WORDS: usize>(board: &ShapeBoard<WORDS>, attacker: Color) -> Cost {
    let worth = |color, (threat, worth)| worth * board.at_least(color, threat).len() as Cost;
    let own: Cost = ATTACKING_POINTS.into_iter().map(|kind| worth(attacker, kind)).sum();
    let other: Cost =
        DEFENDING_POINTS.into_iter().map(|kind| worth(attacker.opponent(), kind)).sum();
    (40 + (other - own) / 16).max(1)
}

/// How promising an attack is. `recent` are the attacker's last two choices, latest first.
#[inline(always)]
pub fn attack_merit<const WORDS: usize>(
    board: &ShapeBoard<WORDS>,
    attacker: Color,
    cell: usize,
    recent: [Option<u16>; 2],
    after_pass: bool,
) -> Cost {
    let [last, before] =
        recent.map(|other| other.map_or(0, |other| bond(board, attacker, cell, other.into())));
    shape_merit(board, attacker, cell)
        + THREAT_MERITS[board.threat(attacker, cell) as usize]
        + BLOCK_MERITS[board.threat(attacker.opponent(), cell) as usize]
        + [0, 6, 9, 24][last] * (1 + Cost::from(after_pass))
        + [0, 7, 10, 10][before]
}

/// The toll of an attack, and what it adds to the estimate until it is tried.
#[inline(always)]
pub fn attack_costs(merit: Cost, best_merit: Cost) -> (Cost, Cost) {
    let shortfall = best_merit.max((best_merit + FULL_MERIT) / 2) - merit;
    (MOVE_TOLL + shortfall * 3 / 8, shortfall / 4)
}

/// How likely a defence is to hold.
#[inline(always)]
pub fn defence_merit<const WORDS: usize>(
    board: &ShapeBoard<WORDS>,
    defender: Color,
    cell: usize,
) -> Cost {
    2 * shape_merit(board, defender, cell) + shape_merit(board, defender.opponent(), cell)
}

/// What the other defences add to the cost of the dearest.
#[inline(always)]
pub fn other_defences(costs: Cost, untried: usize) -> Cost {
    costs / 6 + 2 * untried.min(4) as Cost
}

#[inline(always)]
fn shape_merit<const WORDS: usize>(board: &ShapeBoard<WORDS>, color: Color, cell: usize) -> Cost {
    board.shapes(color, cell).each().into_iter().map(|shape| SHAPE_MERITS[shape as usize]).sum()
}

/// How closely an attack follows up a stone: from 0, far away, to 3, in a line with it.
#[inline(always)]
fn bond<const WORDS: usize>(
    board: &ShapeBoard<WORDS>,
    attacker: Color,
    cell: usize,
    stone: usize,
) -> usize {
    let (from, to) = (board.point(stone), board.point(cell));
    let columns = to.column() as isize - from.column() as isize;
    let rows = to.row() as isize - from.row() as isize;
    let distance = columns.unsigned_abs().max(rows.unsigned_abs());
    if distance >= board.connect() {
        return 0;
    }
    let direction =
        [rows == 0, columns == 0, columns == rows, columns == -rows].iter().position(|&is| is);
    match direction {
        Some(direction) if board.shapes(attacker, cell).along(direction) >= Shape::Two => 3,
        _ if distance <= 2 => 2,
        _ => 1,
    }
}
