//! The value of a small game of Go, found with no bounds, no symmetry and no shared results.

use crate::board::{Bits, Color, FastMap, Size};
use crate::game::Position;
use crate::games::go::board::Board;
use crate::games::go::{GoPosition, KoRule};

/// Gives Black's margin after komi.
#[derive(Default)]
pub struct Reference {
    simple_ko: FastMap<Size, FastMap<Situation, [i32; 2]>>,
}

impl Reference {
    /// `None` if the game is too large for minimax.
    pub fn margin(&mut self, position: &GoPosition) -> Option<f64> {
        let (board, mover, passes) = (position.board(), position.to_move(), position.passes());
        let history: Vec<_> = position.earlier_boards().collect();
        if position.ko_rule() == KoRule::Simple {
            let situation = Situation::new(board, history.last().map(|turn| turn.0), mover, passes);
            let size = position.size();
            let bounds = self.simple_ko.entry(size).or_insert_with(|| iterate_values(size));
            let [least, most] = bounds.get(&situation)?.map(f64::from);
            return Some(position.komi().clamp(least, most) - position.komi());
        }
        let mut game = Superko { rule: position.ko_rule(), history, nodes_left: 300_000 };
        let area = position.size().area() as i32;
        let (mut least, mut most) = (-area, area);
        while least < most {
            let needs = (least + most + 1).div_euclid(2);
            let mut depths = (1..60).map(|step| 2 * step);
            match depths.find_map(|depth| game.black_gets(needs, board, mover, passes, depth))? {
                true => least = needs,
                false => most = needs - 1,
            }
        }
        Some(f64::from(least) - position.komi())
    }
}

/// Minimax that carries the whole history.
struct Superko {
    rule: KoRule,
    history: Vec<(Board<1>, Color)>,
    nodes_left: u64,
}

impl Superko {
    /// `None` if the depth or the nodes run out first.
    fn black_gets(
        &mut self,
        needs: i32,
        board: Board<1>,
        mover: Color,
        passes: usize,
        depth: usize,
    ) -> Option<bool> {
        if passes == 2 {
            return Some(board.lead(Color::Black) >= needs);
        }
        let (depth, wanted) = (depth.checked_sub(1)?, mover == Color::Black);
        self.nodes_left = self.nodes_left.checked_sub(1)?;
        self.history.push((board, mover));
        let mut result = Some(!wanted);
        for next in successors(board, mover) {
            let repeats = |&(earlier, color): &(Board<1>, Color)| {
                earlier == next && (self.rule == KoRule::Positional || color != mover)
            };
            if result != Some(wanted) && (next == board || !self.history.iter().any(repeats)) {
                let passes = if next == board { passes + 1 } else { 0 };
                let answer = self.black_gets(needs, next, mover.opponent(), passes, depth);
                result = if answer == Some(!wanted) { result } else { answer };
            }
        }
        self.history.pop();
        result
    }
}

/// The boards after a pass and after each stone, ko aside.
fn successors(board: Board<1>, mover: Color) -> impl Iterator<Item = Board<1>> {
    let place = move |bit| {
        let mut next = board;
        next.place(mover, bit).ok().map(|_| next)
    };
    [board].into_iter().chain(board.empty().into_iter().filter_map(place))
}

/// All that matters under simple ko.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
struct Situation {
    stones: [Bits<1>; 2],
    barred: Option<[Bits<1>; 2]>,
    mover: Color,
    passes: usize,
}

impl Situation {
    fn new(board: Board<1>, before: Option<Board<1>>, mover: Color, passes: usize) -> Self {
        let barred =
            before.filter(|&before| successors(board, mover).skip(1).any(|next| next == before));
        Self { stones: board.stones, barred: barred.map(|board| board.stones), mover, passes }
    }
}

/// For every situation, the lead that Black can force the game to end with, and the lead that
/// White can. Between the two, one side would rather play for ever.
fn iterate_values(size: Size) -> FastMap<Situation, [i32; 2]> {
    let empty = Board::new(size);
    let mut situations = vec![Situation::new(empty, None, Color::Black, 0)];
    let mut numbers = FastMap::from_iter([(situations[0], 0)]);
    let (mut moves, mut values) = (Vec::<Vec<usize>>::new(), Vec::new());
    while let Some(&Situation { stones, barred, mover, passes }) = situations.get(moves.len()) {
        let board = Board { stones, ..empty };
        let legal =
            successors(board, mover).filter(|next| passes < 2 && Some(next.stones) != barred);
        let number = |next| {
            let passes = if next == board { passes + 1 } else { 0 };
            let situation = Situation::new(next, Some(board), mover.opponent(), passes);
            *numbers.entry(situation).or_insert_with(|| {
                situations.push(situation);
                situations.len() - 1
            })
        };
        moves.push(legal.map(number).collect());
        values.push(if passes == 2 { [board.lead(Color::Black); 2] } else { [-999, 999] });
    }
    loop {
        let before = values.clone();
        for (index, situation) in situations.iter().enumerate().filter(|(_, s)| s.passes < 2) {
            let better = if situation.mover == Color::Black { i32::max } else { i32::min };
            let best =
                |end: usize| moves[index].iter().map(|&next| values[next][end]).reduce(better);
            values[index] = [0, 1].map(|end| best(end).unwrap());
        }
        if values == before {
            return situations.into_iter().zip(values).collect();
        }
    }
}
