//! The board that searches play on.

use super::forbidden::Foul;
use super::{DIRECTIONS, LineBoard, Shape, Shapes, Threat};
use crate::board::{Bits, BoardBits, Color, Key, Point, Size};
use crate::game::Position;
use crate::games::row::{RowPosition, RowRule};

/// Is told of every change to a point's shapes, by a move or by taking one back.
pub trait Observer {
    /// A point that is taken has [`Shapes::DEAD`], as all have before the board is set up.
    /// `old` and `new` may be equal.
    fn changed(&mut self, cell: usize, color: Color, old: Shapes, new: Shapes);
}

impl Observer for () {
    #[inline(always)]
    fn changed(&mut self, _: usize, _: Color, _: Shapes, _: Shapes) {}
}

/// Stones, with what each colour would make on every empty point kept up to date.
///
/// Points go by their *cell*, which is their [`Size::bit`]. Four words hold a board of 15x15,
/// and eleven hold any. The board knows nothing of whose turn it is, or of the game's end.
#[derive(Clone)]
pub struct ShapeBoard<const WORDS: usize, O = ()> {
    pub observer: O,
    size: Size,
    connect: usize,
    rule: RowRule,
    threat_table: &'static [Threat; 1 << 16],
    points: [[Point; 64]; WORDS],
    lines: LineBoard,
    stones: [Bits<WORDS>; 2],
    empty: Bits<WORDS>,
    key: Key,
    cells: [[Cell; 64]; WORDS],
    by_threat: [[Bits<WORDS>; Threat::COUNT]; 2],
    /// The cells that the moves have changed, as they were before.
    changes: Vec<(u16, Cell)>,
    /// Each move, and the number of changes before it.
    moves: Vec<(Color, u16, u32)>,
}

#[derive(Clone, Copy)]
#[repr(align(8))]
struct Cell {
    shapes: [Shapes; 2],
    threats: [Threat; 2],
}

impl Cell {
    const TAKEN: Self = Self { shapes: [Shapes::DEAD; 2], threats: [Threat::Dead; 2] };
}

static STONE_KEYS: [[Key; 2]; BoardBits::CAPACITY] = {
    let mut keys = [[Key { low: 0x9e37_79b9, high: 0x7f4a_7c15 }; 2]; BoardBits::CAPACITY];
    let mut number = 0;
    while number < 2 * keys.len() {
        keys[number / 2][number % 2] = keys[number / 2][number % 2].with(number as u64);
        number += 1;
    }
    keys
};

/// What [`ShapeBoard::key`] is with these black and white stones.
pub fn key_of_stones(stones: [BoardBits; 2]) -> Key {
    let keys = |color: usize| stones[color].into_iter().map(move |cell| STONE_KEYS[cell][color]);
    keys(0).chain(keys(1)).fold(Key::default(), |all, key| all ^ key)
}

impl<const WORDS: usize> ShapeBoard<WORDS> {
    /// Whether a board of this size has room in `WORDS` words.
    pub fn fits(size: Size) -> bool {
        size.stride() * size.height() <= Bits::<WORDS>::CAPACITY
    }

    pub fn new(position: &RowPosition) -> Self {
        Self::with_observer(position, ())
    }
}

impl<const WORDS: usize, O: Observer> ShapeBoard<WORDS, O> {
    pub fn with_observer(position: &RowPosition, observer: O) -> Self {
        let size = position.size();
        let mut board = Self {
            observer,
            size,
            connect: position.connect(),
            rule: position.rule(),
            threat_table: Threat::table(),
            points: [[Point::new(0, 0); 64]; WORDS],
            lines: position.lines().clone(),
            stones: [Bits::EMPTY; 2],
            empty: Bits::EMPTY,
            key: Key::default(),
            cells: [[Cell::TAKEN; 64]; WORDS],
            by_threat: [[Bits::EMPTY; Threat::COUNT]; 2],
            changes: Vec::with_capacity(size.area() * 8 * position.connect()),
            moves: Vec::with_capacity(size.area()),
        };
        for point in size.points() {
            let cell = size.bit(point);
            board.points.as_flattened_mut()[cell] = point;
            if let Some(color) = position.stone_at(point) {
                board.stones[color.index()].insert(cell);
                board.key ^= STONE_KEYS[cell][color.index()];
            } else {
                board.empty.insert(cell);
                let shapes = Color::BOTH.map(|color| board.lines.shapes(color, point));
                board.replace(cell, board.cell_with(shapes));
            }
        }
        board
    }

    #[inline(always)]
    pub fn size(&self) -> Size {
        self.size
    }

    #[inline(always)]
    pub fn connect(&self) -> usize {
        self.connect
    }

    #[inline(always)]
    pub fn rule(&self) -> RowRule {
        self.rule
    }

    #[inline(always)]
    pub fn point(&self, cell: usize) -> Point {
        self.points.as_flattened()[cell]
    }

    /// The distance between neighbouring cells along a direction.
    #[inline(always)]
    pub fn step(&self, direction: usize) -> usize {
        let (columns, rows) = DIRECTIONS[direction];
        (rows * self.size.stride() as isize + columns) as usize
    }

    #[inline(always)]
    pub fn stones(&self, color: Color) -> Bits<WORDS> {
        self.stones[color.index()]
    }

    #[inline(always)]
    pub fn empty(&self) -> Bits<WORDS> {
        self.empty
    }

    /// The key of the stones alone.
    #[inline(always)]
    pub fn key(&self) -> Key {
        self.key
    }

    /// What [`Self::key`] would be with one more stone.
    #[inline(always)]
    pub fn key_after(&self, color: Color, cell: usize) -> Key {
        self.key ^ STONE_KEYS[cell][color.index()]
    }

    #[inline(always)]
    pub fn shapes(&self, color: Color, cell: usize) -> Shapes {
        self.cells.as_flattened()[cell].shapes[color.index()]
    }

    #[inline(always)]
    pub fn threat(&self, color: Color, cell: usize) -> Threat {
        self.cells.as_flattened()[cell].threats[color.index()]
    }

    /// The empty points where a stone would make `threat` or better. It is not [`Threat::Dead`].
    #[inline(always)]
    pub fn at_least(&self, color: Color, threat: Threat) -> Bits<WORDS> {
        debug_assert!(threat != Threat::Dead);
        let sets = &self.by_threat[color.index()][threat as usize..];
        sets.iter().fold(Bits::EMPTY, |all, &set| all | set)
    }

    /// The point that must be blocked after a stone on `cell` makes a single four. The colour has
    /// no five to make already.
    #[inline(always)]
    pub fn block_of(&self, color: Color, cell: usize) -> Option<usize> {
        let direction = self.shapes(color, cell).each().iter().position(|&is| is == Shape::Four)?;
        let steps = self.lines.steps_to_five(color, self.point(cell), direction)?;
        Some(cell.wrapping_add_signed(steps * self.step(direction) as isize))
    }

    /// Whether Black's shapes on an empty point look forbidden, rightly or not.
    #[inline(always)]
    pub fn looks_forbidden(&self, color: Color, cell: usize) -> bool {
        self.rule.restricts(color) && self.shapes(color, cell).foul() != Foul::None
    }

    /// See [`LineBoard::plain_foul`].
    pub fn plain_foul(&self, cell: usize) -> Option<impl Iterator<Item = usize>> {
        let points = self.lines.plain_foul(self.point(cell))?;
        Some(points.into_iter().map(|point| self.size.bit(point)))
    }

    /// Whether the rules keep this colour off an empty point.
    #[inline(always)]
    pub fn is_forbidden(&self, color: Color, cell: usize) -> bool {
        self.looks_forbidden(color, cell) && self.lines.is_forbidden(self.point(cell))
    }

    /// Puts a stone on an empty point.
    #[inline(always)]
    pub fn place(&mut self, color: Color, cell: usize) {
        debug_assert!(self.empty.contains(cell));
        self.moves.push((color, cell as u16, self.changes.len() as u32));
        self.toggle(color, cell);
        self.change(cell, Cell::TAKEN);
        self.update_line(cell, 0);
        self.update_line(cell, 1);
        self.update_line(cell, 2);
        self.update_line(cell, 3);
    }

    /// Takes back the last stone that was placed.
    #[inline(always)]
    pub fn undo(&mut self) {
        let (color, cell, changes) = self.moves.pop().expect("a stone to take back");
        self.toggle(color, cell.into());
        for index in changes as usize..self.changes.len() {
            let (cell, before) = self.changes[index];
            self.replace(cell.into(), before);
        }
        self.changes.truncate(changes as usize);
    }

    #[inline(always)]
    fn toggle(&mut self, color: Color, cell: usize) {
        self.lines.toggle(color, self.point(cell));
        self.key ^= STONE_KEYS[cell][color.index()];
        flip(&mut self.stones[color.index()], cell);
        flip(&mut self.empty, cell);
    }

    #[inline(always)]
    fn update_line(&mut self, centre: usize, direction: usize) {
        let step = self.step(direction) as isize;
        for (steps, [black, white]) in self.lines.gaps_near(self.point(centre), direction) {
            let cell = centre.wrapping_add_signed(steps * step);
            let old = self.cells.as_flattened()[cell].shapes;
            let new = [old[0].with(direction, black), old[1].with(direction, white)];
            self.change(cell, self.cell_with(new));
        }
    }

    #[inline(always)]
    fn cell_with(&self, shapes: [Shapes; 2]) -> Cell {
        let threat = |color: usize| self.threat_table[usize::from(shapes[color].code())];
        Cell { shapes, threats: [threat(0), threat(1)] }
    }

    #[inline(always)]
    fn change(&mut self, cell: usize, new: Cell) {
        let old = self.replace(cell, new);
        self.changes.push((cell as u16, old));
    }

    #[inline(always)]
    fn replace(&mut self, cell: usize, new: Cell) -> Cell {
        let old = std::mem::replace(&mut self.cells.as_flattened_mut()[cell], new);
        for color in Color::BOTH {
            let side = color.index();
            flip(&mut self.by_threat[side][old.threats[side] as usize], cell);
            flip(&mut self.by_threat[side][new.threats[side] as usize], cell);
            self.observer.changed(cell, color, old.shapes[side], new.shapes[side]);
        }
        old
    }
}

#[inline(always)]
fn flip<const WORDS: usize>(set: &mut Bits<WORDS>, cell: usize) {
    set.0[cell / 64] ^= 1 << (cell % 64);
}

#[cfg(test)]
mod tests {
    use rand::prelude::*;

    use super::*;
    use crate::games::row::naive;

    /// Sums the codes of all shapes.
    impl Observer for u64 {
        fn changed(&mut self, _: usize, _: Color, old: Shapes, new: Shapes) {
            *self = *self + u64::from(new.code()) - u64::from(old.code());
        }
    }

    fn assert_is_fresh(board: &ShapeBoard<11, u64>, position: &RowPosition) {
        let fresh = ShapeBoard::<11, u64>::with_observer(position, 0);
        assert_eq!((board.key, board.observer), (fresh.key, fresh.observer));
        assert_eq!((board.stones, board.empty), (fresh.stones, fresh.empty));
        for color in Color::BOTH {
            assert_eq!(board.by_threat[color.index()][1..], fresh.by_threat[color.index()][1..]);
            for cell in board.empty {
                assert_eq!(board.shapes(color, cell), fresh.shapes(color, cell));
            }
        }
    }

    #[test]
    fn moves_and_undos_leave_what_a_fresh_board_has() {
        let mut rng = StdRng::seed_from_u64(1);
        for _ in 0..60 {
            let mut position = naive::random_game(&mut rng, 1..=25);
            let mut board = ShapeBoard::with_observer(&position, 0);
            let mut played = 0;
            while let Some(&point) = position.legal_points(position.to_move()).choose(&mut rng) {
                board.place(position.to_move(), board.size.bit(point));
                position.play(position.to_move(), point.into()).unwrap();
                played += 1;
            }
            for _ in 0..played {
                assert_is_fresh(&board, &position);
                board.undo();
                position.undo();
            }
        }
    }
}
