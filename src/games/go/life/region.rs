//! Guessing the region in which a target's fate is decided.
//!
//! Think of the target as a source of warmth, which flows through all but the attacker's outer
//! stones and is slowly lost, most of all beside those. The region is what stays warm: the whole
//! of an enclosure, and a little beyond each gap.

use super::frame::Frame;
use super::question::{ATTACKER, DEFENDER};
use super::survey::{Survey, union};
use crate::board::BoardBits;

/// A margin around the target. Each is wider than the last.
#[derive(Clone, Copy)]
struct Margin {
    warmth: f32,
    /// A chain of the wall that has no more liberties than this may be captured.
    weak_liberties: usize,
    /// So may one that has no more than this away from the target's room.
    weak_outer_liberties: usize,
    /// Whether a stone on any liberty of such a chain has room to breathe, and not just one that cuts.
    has_room_outside: bool,
}

const MARGINS: [Margin; 4] = [
    Margin { warmth: 0.3, weak_liberties: 2, weak_outer_liberties: 0, has_room_outside: false },
    Margin { warmth: 0.12, weak_liberties: 3, weak_outer_liberties: 1, has_room_outside: false },
    Margin { warmth: 0.08, weak_liberties: 3, weak_outer_liberties: 3, has_room_outside: true },
    Margin { warmth: 0.025, weak_liberties: 3, weak_outer_liberties: 3, has_room_outside: true },
];

/// How many of the margins leave the stones behind the wall no room to breathe.
pub const NARROW_REGIONS: usize = 2;

const SWEEPS: usize = 24;
/// What is cut off from the rest of the board is in the region, if it has at most so many points.
const LARGEST_POCKET: usize = 6;
/// The same for the space that the target itself is in, counting only empty points.
const LARGEST_ENCLOSURE: usize = 24;

/// The regions to try, from the narrowest. The frame's own is ignored.
pub fn regions(frame: &Frame) -> Vec<BoardBits> {
    let (board, grid) = (&frame.board, frame.board.grid);
    let survey = Survey::new(board);
    let group = survey.group_of(DEFENDER, frame.target).stones;
    let friends = survey.havens(DEFENDER) - group;
    let room = grid.flood(group, grid.points - board.of(ATTACKER));
    // A yard that the defender borders, and that is not large, holds only the liberties of a race.
    let is_shelter = |yard: &BoardBits| {
        let most = if grid.around(*yard).intersects(board.of(DEFENDER)) {
            LARGEST_ENCLOSURE
        } else {
            LARGEST_POCKET
        };
        yard.len() > most
    };
    let yards = board.empty() - room;
    let shelters = union(grid.parts(yards).filter(is_shelter));
    let seeds = survey.outer[ATTACKER.index()] | grid.around(shelters);
    let fence = grid.flood(seeds & board.of(ATTACKER), board.of(ATTACKER));
    let warmth = warmth(frame, group, fence, friends);
    // The attacker's chains that are shut in beside the group may lose a capturing race with it.
    let loose = board.of(ATTACKER) - fence - board.safety(ATTACKER).chains;
    let rivals =
        grid.flood(loose & grid.around(group | board.liberties(group)), loose | (yards - shelters));
    let race = rivals | board.liberties(rivals);

    let region_for = |margin: Margin| {
        let mut region: BoardBits =
            grid.points.into_iter().filter(|&bit| warmth[bit] >= margin.warmth).collect();
        region |= race;
        if (room & board.empty()).len() <= LARGEST_ENCLOSURE && !room.intersects(friends) {
            region |= room;
        }
        let narrow = region & room;
        for chain in grid.parts_meeting(board.of(ATTACKER), grid.around(narrow) | region) {
            let liberties = board.liberties(chain);
            if liberties.len() <= margin.weak_liberties
                || (liberties - narrow).len() <= margin.weak_outer_liberties
            {
                let breathing = if margin.has_room_outside { liberties } else { liberties & room };
                region |= chain | liberties | board.liberties(breathing);
            }
        }
        let near =
            grid.flood(grid.around(region) & (board.of(DEFENDER) - friends), board.of(DEFENDER));
        region |= near | board.liberties(near);
        let pockets =
            grid.parts_meeting(grid.points - region - fence - friends, grid.around(region));
        region |= union(pockets.filter(|pocket| pocket.len() <= LARGEST_POCKET));
        tidied(frame, region, friends)
    };
    let mut regions: Vec<_> = MARGINS.into_iter().map(region_for).collect();
    regions.dedup();
    regions
}

/// The region with whole chains, and without the stones that are safe anyway or what they cut off.
fn tidied(frame: &Frame, mut region: BoardBits, friends: BoardBits) -> BoardBits {
    let (board, grid) = (&frame.board, frame.board.grid);
    // Only outer stones of the defender's are left outside, where they would count as safe.
    let (attackers, defenders) = (board.of(ATTACKER), board.of(DEFENDER) - friends);
    loop {
        let chains = grid.flood(grid.around(region) & defenders, defenders);
        let grown = region | chains | board.liberties(chains);
        let grown = grown | grid.flood(grid.around(grown) & attackers, attackers);
        let wall = Frame { region: grown, ..*frame }.wall();
        let grown = grid.flood(frame.target, (grown | frame.target) - wall - friends);
        if grown == region {
            return region;
        }
        region = grown;
    }
}

fn warmth(frame: &Frame, source: BoardBits, fence: BoardBits, friends: BoardBits) -> Vec<f32> {
    let (grid, stride) = (frame.board.grid, frame.size.stride());
    let open = grid.points - fence - friends;
    let within_reach = (0..8).fold(source, |near, _| near | (grid.around(near) & open)) - source;
    let cell = |bit: usize| {
        let neighbours = grid.around(BoardBits::single(bit));
        let (ways, walls) = ((neighbours & open).len(), (neighbours & fence).len());
        (bit, 1.0 / (ways as f32 + 0.5 * walls as f32 + 0.1))
    };
    let cells: Vec<_> = within_reach.into_iter().map(cell).collect();
    let mut warmth = vec![0.0; BoardBits::CAPACITY];
    source.into_iter().for_each(|bit| warmth[bit] = 1.0);
    for _ in 0..SWEEPS {
        for &(bit, share) in &cells {
            let around = [bit + 1, bit + stride, bit.wrapping_sub(1), bit.wrapping_sub(stride)];
            warmth[bit] = share * around.iter().filter_map(|&other| warmth.get(other)).sum::<f32>();
        }
    }
    warmth
}
