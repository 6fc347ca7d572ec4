//! The main line of a proved win: its strategy, played against the defences that were hardest to
//! refute.

use super::cursor::Attack;
use super::memory::Memory;
use super::prover::Way;
use super::search::role_key;
use crate::board::{Color, Move};
use crate::games::row::RowPosition;
use crate::games::row::shapes::{ShapeBoard, Threat};

pub fn play_out<const WORDS: usize, const PAYLOAD: usize>(
    memory: &Memory<WORDS, PAYLOAD>,
    position: &RowPosition,
    attacker: Color,
    Way { mut point, mut next }: Way,
) -> Vec<Move> {
    let (mut board, mut line) = (ShapeBoard::<WORDS>::new(position), Vec::new());
    let size = board.size();
    loop {
        if let Some(point) = point {
            line.push(point.into());
            if board.threat(attacker, size.bit(point)) == Threat::Five {
                return line;
            }
            board.place(attacker, size.bit(point));
        }
        let Some(defence) = stubborn_defence(memory, &board, attacker) else { return line };
        line.push(board.point(defence).into());
        board.place(attacker.opponent(), defence);
        let five = board.at_least(attacker, Threat::Five).first();
        let five = five.map(|cell| Attack { point: board.point(cell), next });
        let is_empty = |point| board.empty().contains(size.bit(point));
        let answer = || next.answer(&memory.strategies, Some(board.point(defence)), &is_empty);
        let Some(attack) = five.or_else(answer) else { return line };
        (point, next) = (Some(attack.point), attack.next);
    }
}

/// The block of a four, or else the defence with the largest proof.
fn stubborn_defence<const WORDS: usize, const PAYLOAD: usize>(
    memory: &Memory<WORDS, PAYLOAD>,
    board: &ShapeBoard<WORDS>,
    attacker: Color,
) -> Option<usize> {
    let defender = attacker.opponent();
    let allowed = board.empty().into_iter().filter(|&cell| !board.is_forbidden(defender, cell));
    allowed.max_by_key(|&cell| {
        let threat = board.threat(attacker, cell);
        let is_delay = board.threat(defender, cell) >= Threat::Four;
        let known = memory.known(board.key_after(defender, cell) ^ role_key(attacker, attacker));
        let cost = known.filter(|known| known.is_proved).map_or(0, |known| known.cost);
        (threat == Threat::Five, cost > 0 && !is_delay, cost, threat)
    })
}
