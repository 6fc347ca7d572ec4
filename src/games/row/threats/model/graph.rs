//! What the network sees of a position: its lively points, and the lines that join them.

use crate::board::{Bits, Color, Size};
use crate::games::row::RowRule;
use crate::games::row::shapes::{Shape, ShapeBoard, Threat};

/// The kinds of a link between a point and a line: the shape that each side would make there.
pub const KINDS: usize = Shape::ALL.len() * Shape::ALL.len();
/// The pairs of threats that the sides could make on a point.
pub const THREATS: usize = Threat::COUNT * Threat::COUNT;
/// Points further from the edge than this are simply far from it.
const FAR: usize = 6;
/// The distances from the edge, under each rule and for each of Renju's attackers.
pub const SETTINGS: usize = 4 * (FAR + 1);

const LINES_PER_DIRECTION: usize = 2 * Size::MAX_SIDE - 1;

#[derive(Clone, Copy)]
pub struct Spot {
    pub cell: u16,
    pub threats: u8,
    pub setting: u8,
    /// For each direction.
    pub kinds: [u8; 4],
    pub lines: [u8; 4],
}

#[derive(Clone, Default)]
pub struct Graph {
    pub spots: Vec<Spot>,
    /// How many lines pass through the spots. They are numbered from 1, and 0 is the whole board.
    pub lines: usize,
    /// 0 if the attacker is to move, and 1 if the defender is.
    pub turn: usize,
}

impl Graph {
    /// The spots are the lively points and the mover's `moves`.
    #[inline(always)]
    pub fn read<const WORDS: usize>(
        &mut self,
        board: &ShapeBoard<WORDS>,
        attacker: Color,
        mover: Color,
        moves: Bits<WORDS>,
    ) {
        let (size, defender) = (board.size(), attacker.opponent());
        let rule = match board.rule() {
            RowRule::Renju => 2 + attacker.index(),
            rule => rule as usize,
        };
        let mut numbers = [[0; LINES_PER_DIRECTION]; 4];
        self.spots.clear();
        (self.lines, self.turn) = (0, usize::from(mover != attacker));
        for cell in lively_points(board, attacker) | moves {
            let (column, row) = (board.point(cell).column(), board.point(cell).row());
            let to_edge =
                column.min(row).min(size.width() - 1 - column).min(size.height() - 1 - row);
            let threat = |color| match board.looks_forbidden(color, cell) {
                true => Threat::Dead as usize,
                false => board.threat(color, cell) as usize,
            };
            let [own, theirs] = [attacker, defender].map(|color| board.shapes(color, cell).code());
            let (mut kinds, mut lines) = ([0; 4], [0; 4]);
            let places = [row, column, column + Size::MAX_SIDE - 1 - row, column + row];
            for direction in 0..4 {
                let shape = |code: u16| (code >> (4 * direction) & 15) as u8;
                kinds[direction] = shape(own) * Shape::ALL.len() as u8 + shape(theirs);
                let number = &mut numbers[direction][places[direction]];
                self.lines += usize::from(*number == 0);
                *number = if *number == 0 { self.lines as u8 } else { *number };
                lines[direction] = *number;
            }
            self.spots.push(Spot {
                cell: cell as u16,
                threats: (threat(attacker) * Threat::COUNT + threat(defender)) as u8,
                setting: (rule * (FAR + 1) + to_edge.min(FAR)) as u8,
                kinds,
                lines,
            });
        }
    }
}

/// Where the attacker makes an open two, or the defender more than that.
#[inline(always)]
pub fn lively_points<const WORDS: usize>(
    board: &ShapeBoard<WORDS>,
    attacker: Color,
) -> Bits<WORDS> {
    board.at_least(attacker, Threat::OpenTwo)
        | board.at_least(attacker.opponent(), Threat::DoubleTwo)
}
