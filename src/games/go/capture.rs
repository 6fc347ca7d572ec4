//! Forcing a capture within a number of moves.

use std::iter;

use super::board::Board;
use super::grid::at_narrowest_width;
use super::{GoPosition, first_legal_move};
use crate::board::{Bits, Color, Move};
use crate::game::Position;
use crate::search::{Budget, Entry, Meter, Stopped, Table};

/// The first point, by column and then row, from which `color` captures within `depth` of its
/// own moves whatever the opponent does. Without one, the first legal move.
///
/// The point is legal in the game. The moves after it follow Go with simple ko, and only the
/// opponent may pass.
pub fn capture_move(
    position: &GoPosition,
    color: Color,
    depth: usize,
    budget: &Budget,
) -> Result<Move, Stopped> {
    at_narrowest_width!(position.size(), W => first_forcing::<W>(position, color, depth, budget))
}

fn first_forcing<const W: usize>(
    position: &GoPosition,
    attacker: Color,
    depth: usize,
    budget: &Budget,
) -> Result<Move, Stopped> {
    let (size, board) = (position.size(), position.board::<W>());
    // Until the capture, the defender's stones only grow in number, and between two of them the
    // attacker can at most fill the board. So no line is longer than this.
    let depth = depth.min(size.area().pow(2));
    let table = Table::new(budget.memory());
    let mut hunt = Hunt { attacker, table, meter: budget.meter(), escapes: [Bits::EMPTY; 8] };
    for point in position.legal_points(attacker) {
        // Shallow searches come first, since a quick capture is also one within `depth`.
        let depths = iter::successors(Some(1), |&last| (last < depth).then(|| depth.min(2 * last)));
        for moves in depths {
            if hunt.forces(&board, None, size.bit(point), moves)? {
                return Ok(point.into());
            }
        }
    }
    Ok(first_legal_move(position, attacker))
}

struct Hunt<'a, const W: usize> {
    attacker: Color,
    /// Whether the attacker, to move, succeeds.
    table: Table<0>,
    meter: Meter<'a>,
    /// The reply that last saved the defender, by the number of moves left.
    escapes: [Bits<W>; 8],
}

impl<const W: usize> Hunt<'_, W> {
    /// Whether a stone on `bit` is legal and leads to a capture within `moves`, itself included.
    /// `barred` is the board that ko forbids.
    fn forces(
        &mut self,
        board: &Board<W>,
        barred: Option<&Board<W>>,
        bit: usize,
        moves: usize,
    ) -> Result<bool, Stopped> {
        self.meter.tick()?;
        let mut after = *board;
        match after.place(self.attacker, bit) {
            Ok(captured) if !captured.is_empty() => Ok(Some(&after) != barred),
            Ok(_) if moves > 1 => self.no_reply_escapes(&after, moves - 1),
            _ => Ok(false),
        }
    }

    /// The attacker has just played without capturing, so ko bars no reply.
    fn no_reply_escapes(&mut self, board: &Board<W>, moves: usize) -> Result<bool, Stopped> {
        let (urgent, _) = self.weak_liberties(board, moves);
        if urgent.is_empty() {
            return Ok(false);
        }
        let slot = moves % self.escapes.len();
        let last = self.escapes[slot] & board.empty();
        for bit in [last, urgent - last, board.empty() - urgent - last].into_iter().flatten() {
            let mut after = *board;
            let Ok(captured) = after.place(self.attacker.opponent(), bit) else { continue };
            if !self.can_force(&after, (captured.len() == 1).then_some(board), moves)? {
                self.escapes[slot] = Bits::single(bit);
                return Ok(false);
            }
        }
        self.can_force(board, None, moves)
    }

    fn can_force(
        &mut self,
        board: &Board<W>,
        barred: Option<&Board<W>>,
        moves: usize,
    ) -> Result<bool, Stopped> {
        self.meter.tick()?;
        let key = board.key().with(moves as u64).with(barred.map_or(0, |board| board.key().low));
        if let Some(entry) = self.table.get(key) {
            return Ok(entry.value == 1);
        }
        let (urgent, has_spare_move) = self.weak_liberties(board, moves);
        let others = if has_spare_move { board.empty() - urgent } else { Bits::EMPTY };
        let start = self.meter.nodes();
        let mut succeeds = false;
        for bit in urgent.into_iter().chain(others) {
            succeeds = self.forces(board, barred, bit, moves)?;
            if succeeds {
                break;
            }
        }
        if moves > 1 {
            self.table.put(key, Entry::new(succeeds.into(), self.meter.nodes() - start, []));
        }
        Ok(succeeds)
    }

    /// The liberties of the defender's chains that have at most `moves`, and whether one of
    /// those chains has fewer.
    ///
    /// The defender may always pass, and then each move takes at most one liberty from a chain.
    /// So the attacker needs such a chain, and with no move to spare must play on its liberty.
    fn weak_liberties(&self, board: &Board<W>, moves: usize) -> (Bits<W>, bool) {
        let liberties = board.chains(self.attacker.opponent()).map(|chain| board.liberties(chain));
        let weak = liberties.filter(|liberties| (1..=moves).contains(&liberties.len()));
        weak.fold((Bits::EMPTY, false), |(all, has_spare_move), liberties| {
            (all | liberties, has_spare_move || liberties.len() < moves)
        })
    }
}
