//! What Go knowledge says of each move before the search has tried it.

use super::go_game::GoGame;
use super::reading::starts_ladder;
use crate::board::Bits;
use crate::search::mcts::{Action, PASS, Prior};

// Each weight is a number of games won or lost.
const CAPTURE_ONE: u8 = 15;
const CAPTURE_MORE: u8 = 30;
const ANSWER_ATARI: u8 = 20;
const ESCAPE: u8 = 12;
const FUTILE_ESCAPE: u8 = 20;
const LADDER: u8 = 20;
const ATARI: u8 = 4;
const LIBERTY_RACE: u8 = 8;
const VITAL_POINT: u8 = 20;
const SHAPE: u8 = 10;
const SACRIFICE: u8 = 10;
const SELF_ATARI: u8 = 40;
/// By the distance from the last stone, where a whole chain is one step.
const NEARNESS: [u8; 3] = [12, 10, 4];
/// With no stone near, by the distance from the edge.
const LONELY_AND_LOW: [u8; 2] = [30, 14];
const OPEN_GROUND: u8 = 8;
const FIRST_LINE: u8 = 5;
const EARLY_PASS: u8 = 30;

impl<const W: usize> GoGame<W> {
    /// Offers a pass, and every playable point but the mover's eyes.
    pub fn offer_moves(&self, mut offer: impl FnMut(Action, Prior)) {
        let tactics = &self.tactics;
        let [near, nearby, in_reach] = self.rings_around_last_stone();
        let stones = tactics.own() | tactics.theirs();
        let lonely = tactics.board.empty() - tactics.around(tactics.vicinity(stones));
        let favoured = [
            (self.atari_answers(), ANSWER_ATARI),
            (self.liberty_race_moves(), LIBERTY_RACE),
            (self.vital_points(), VITAL_POINT),
            (near, NEARNESS[0]),
            (nearby, NEARNESS[1]),
            (in_reach, NEARNESS[2]),
        ];
        for bit in self.playable_points() - self.own_eyes() {
            let mut prior = Prior::EVEN;
            if let Some(chain) = tactics.self_atari(tactics.to_move, bit) {
                let is_useful = self.is_useful_sacrifice(chain, bit);
                prior.doubt(if is_useful { SACRIFICE } else { SELF_ATARI });
            } else {
                self.weigh_fights(bit, &mut prior);
                if self.surroundings.is_urgent(bit) {
                    prior.favour(SHAPE);
                }
            }
            for (points, wins) in favoured {
                if points.contains(bit) {
                    prior.favour(wins);
                }
            }
            match (self.distance_from_edge(bit), lonely.contains(bit)) {
                (line @ 0..2, true) => prior.doubt(LONELY_AND_LOW[line]),
                (2..4, true) => prior.favour(OPEN_GROUND),
                (0, false) => prior.doubt(FIRST_LINE),
                _ => {}
            }
            offer(bit as Action, prior);
        }
        offer(PASS, Prior { wins: 1, losses: EARLY_PASS });
    }

    /// Weighs what a stone on `bit` does to the chains beside it that are short of liberties.
    fn weigh_fights(&self, bit: usize, prior: &mut Prior) {
        let (tactics, stone) = (&self.tactics, Bits::single(bit));
        let around = tactics.around(stone);
        if !around.intersects(tactics.in_atari | tactics.pressed) {
            return;
        }
        match tactics.touching(stone, tactics.in_atari & tactics.theirs()).len() {
            0 => {}
            1 => prior.favour(CAPTURE_ONE),
            _ => prior.favour(CAPTURE_MORE),
        }
        if around.intersects(tactics.in_atari & tactics.own()) {
            if self.escapes_at(bit) { prior.favour(ESCAPE) } else { prior.doubt(FUTILE_ESCAPE) }
        }
        let targets = around & tactics.pressed & tactics.theirs();
        let is_caught = |it| starts_ladder(&tactics.board, tactics.to_move, Bits::single(it), bit);
        if !targets.is_empty() {
            prior.favour(if targets.into_iter().any(is_caught) { LADDER } else { ATARI });
        }
    }

    /// The points one, two and three steps from the last stone.
    fn rings_around_last_stone(&self) -> [Bits<W>; 3] {
        let (tactics, board) = (&self.tactics, &self.tactics.board);
        let mut reached = self.recent[0];
        [(); 3].map(|()| {
            for stones in board.stones {
                reached |= board.grid.flood(reached & stones, stones);
            }
            let ring = tactics.around(reached) - reached;
            reached |= ring;
            ring
        })
    }

    fn distance_from_edge(&self, bit: usize) -> usize {
        let point = self.size.point_at(bit);
        let (right, top) = (self.size.width() - 1, self.size.height() - 1);
        point.column().min(point.row()).min(right - point.column()).min(top - point.row())
    }
}
