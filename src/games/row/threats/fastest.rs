//! The shortest win, where a depth-limited search can find it.

use super::vcf::can_move;
use crate::board::{Bits, Color, Move};
use crate::game::Position;
use crate::games::row::RowPosition;
use crate::games::row::shapes::{ShapeBoard, Threat};
use crate::search::{Budget, Meter, Stopped};

/// Wins of up to this many of the attacker's moves are looked for among all moves.
const FULL_WIDTH_MOVES: usize = 3;

/// The first move of a shortest win for the side to move, if the budget is enough to find one.
///
/// A win in one, three or five plies is never missed, and on 15x15 takes a few thousand nodes.
/// Longer wins are looked for, up to `plies`, only among threes and fours.
pub fn fastest_win(position: &RowPosition, plies: usize, budget: &Budget) -> Option<Move> {
    if ShapeBoard::<4>::fits(position.size()) {
        deepen::<4>(position, plies, budget)
    } else {
        deepen::<11>(position, plies, budget)
    }
}

fn deepen<const WORDS: usize>(
    position: &RowPosition,
    plies: usize,
    budget: &Budget,
) -> Option<Move> {
    let board = ShapeBoard::<WORDS>::new(position);
    let most = plies.min(board.empty().len()).div_ceil(2);
    let attacker = position.to_move();
    let mut search = Limited { board, attacker, is_full_width: true, meter: budget.meter() };
    for moves in 1..=most {
        search.is_full_width = moves <= FULL_WIDTH_MOVES;
        if let Some(cell) = search.winning_move(moves).ok()? {
            return Some(search.board.point(cell).into());
        }
    }
    None
}

struct Limited<'a, const WORDS: usize> {
    board: ShapeBoard<WORDS>,
    attacker: Color,
    is_full_width: bool,
    meter: Meter<'a>,
}

impl<const WORDS: usize> Limited<'_, WORDS> {
    /// A move by which the attacker makes a five within `moves` moves.
    fn winning_move(&mut self, moves: usize) -> Result<Option<usize>, Stopped> {
        let (attacker, defender) = (self.attacker, self.attacker.opponent());
        let five = self.board.at_least(attacker, Threat::Five).first();
        if five.is_some() || moves == 1 {
            return Ok(five);
        }
        let blocks = self.board.at_least(defender, Threat::Five);
        let candidates = match moves {
            _ if !blocks.is_empty() => blocks,
            2 if self.board.rule().restricts(defender) => self.at_least(Threat::Four),
            2 => self.at_least(Threat::OpenFour),
            _ if self.is_full_width => self.board.empty(),
            _ => self.at_least(Threat::ThreePlus),
        };
        for cell in self.strongest_first(candidates) {
            if self.board.is_forbidden(attacker, cell) {
                continue;
            }
            self.meter.tick()?;
            self.board.place(attacker, cell);
            let wins = self.every_defence_loses(moves - 1);
            self.board.undo();
            if wins? {
                return Ok(Some(cell));
            }
        }
        Ok(None)
    }

    fn every_defence_loses(&mut self, moves: usize) -> Result<bool, Stopped> {
        let defender = self.attacker.opponent();
        if !self.board.at_least(defender, Threat::Five).is_empty()
            || !can_move(&self.board, defender)
        {
            return Ok(false);
        }
        // Against a four, any move but a block loses at once.
        let blocks = self.at_least(Threat::Five);
        let defences = if blocks.is_empty() { self.board.empty() } else { blocks };
        for cell in self.strongest_first(defences) {
            if self.board.is_forbidden(defender, cell) {
                continue;
            }
            self.meter.tick()?;
            self.board.place(defender, cell);
            let answer = self.winning_move(moves);
            self.board.undo();
            if answer?.is_none() {
                return Ok(false);
            }
        }
        Ok(true)
    }

    fn at_least(&self, threat: Threat) -> Bits<WORDS> {
        self.board.at_least(self.attacker, threat)
    }

    /// The cells, beginning with those where the attacker would make most.
    fn strongest_first(&self, cells: Bits<WORDS>) -> impl Iterator<Item = usize> + use<WORDS> {
        let [best, good] =
            [Threat::FourThree, Threat::OpenThree].map(|is| self.at_least(is) & cells);
        [best, good - best, cells - good].into_iter().flatten()
    }
}
