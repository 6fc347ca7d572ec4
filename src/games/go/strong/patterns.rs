//! Shapes of 3x3 points in which the centre is usually an urgent move.

use std::sync::LazyLock;

use crate::board::{Color, Size};

/// Each shape holds in every rotation and reflection, and for either player to move at its centre.
///
/// `X` and `O` are the two colours and `.` is empty. `x` is `X` or empty, `o` is `O` or empty,
/// `?` is any of the three, and `#` is off the board.
const SHAPES: [[&str; 3]; 13] = [
    // Bending round a stone that is already touched on both sides, on one, or with support.
    ["XOX", "...", "???"],
    ["XO.", "...", "?.?"],
    ["XO?", "X..", "?.?"],
    ["XOO", "...", "?.?"],
    // Touching a stone diagonally from one's own.
    [".O.", "X..", "..."],
    // Cutting a diagonal that has no guard, or has been peeped at.
    ["XO?", "O.x", "?x?"],
    ["XO?", "O.O", "?X?"],
    // Pushing through a one-point jump.
    ["?X?", "O.O", "xxx"],
    // On the edge: following a crawl, blocking it, descending, and cutting underneath.
    ["X.?", "O.?", "###"],
    ["?XO", "?.o", "###"],
    ["?X?", "o.O", "###"],
    ["OX?", "X.O", "###"],
    ["?OX", "X.O", "###"],
];

/// The eight points around the centre, in the order of their bits in a code.
const RING: [(isize, isize); 8] =
    [(-1, -1), (0, -1), (1, -1), (1, 0), (1, 1), (0, 1), (-1, 1), (-1, 0)];

/// The two bits that describe a point. Black's and White's are those of [`stone_code`].
const EMPTY: u16 = 0;
const OFF_BOARD: u16 = 3;

fn stone_code(color: Color) -> u16 {
    1 + color.index() as u16
}

/// A bit for each code.
static URGENT: LazyLock<[u64; 1024]> = LazyLock::new(|| {
    let mut urgent = [0; 1024];
    for shape in SHAPES {
        let ring = RING.map(|(x, y)| shape[(y + 1) as usize].as_bytes()[(x + 1) as usize]);
        let mirrored = [2, 1, 0, 7, 6, 5, 4, 3].map(|place| ring[place]);
        for (ring, color) in [ring, mirrored].iter().flat_map(|it| Color::BOTH.map(|c| (it, c))) {
            for code in codes_matching(ring, color) {
                for turned in [0, 4, 8, 12].map(|bits| usize::from(code.rotate_left(bits))) {
                    urgent[turned / 64] |= 1 << (turned % 64);
                }
            }
        }
    }
    urgent
});

fn codes_matching(ring: &[u8; 8], color: Color) -> Vec<u16> {
    let (x, o) = (stone_code(color), stone_code(color.opponent()));
    ring.iter().rev().fold(vec![0], |codes, symbol| {
        let choices: &[u16] = match symbol {
            b'X' => &[x],
            b'O' => &[o],
            b'x' => &[x, EMPTY],
            b'o' => &[o, EMPTY],
            b'?' => &[x, o, EMPTY],
            b'#' => &[OFF_BOARD],
            _ => &[EMPTY],
        };
        codes.iter().flat_map(|code| choices.iter().map(move |next| code << 2 | next)).collect()
    })
}

/// For every point, a code for the eight points around it.
#[derive(Clone)]
pub struct Surroundings {
    /// By bit, after a margin that spares the edges a test.
    codes: [u16; Self::MARGIN + (Size::MAX_SIDE + 1) * Size::MAX_SIDE + Self::MARGIN],
    stride: isize,
    urgent: &'static [u64; 1024],
}

impl Surroundings {
    const MARGIN: usize = Size::MAX_SIDE + 2;

    /// Those of an empty board.
    pub fn new(size: Size) -> Self {
        let mut codes = std::array::from_fn(|_| EMPTY);
        for point in size.points() {
            for (place, &(x, y)) in RING.iter().enumerate() {
                if size.offset(point, x, y).is_none() {
                    codes[Self::MARGIN + size.bit(point)] |= OFF_BOARD << (2 * place);
                }
            }
        }
        Self { codes, stride: size.stride() as isize, urgent: &URGENT }
    }

    /// Notes that a stone has come or gone.
    #[inline(always)]
    pub fn toggle(&mut self, color: Color, bit: usize) {
        for (place, (x, y)) in RING.into_iter().enumerate() {
            let centre = (Self::MARGIN + bit).wrapping_add_signed(-x - y * self.stride);
            self.codes[centre] ^= stone_code(color) << (2 * place);
        }
    }

    #[inline(always)]
    pub fn is_urgent(&self, bit: usize) -> bool {
        let code = usize::from(self.codes[Self::MARGIN + bit]);
        self.urgent[code / 64] >> (code % 64) & 1 == 1
    }
}
