//! Guessing which stones a problem is about. A guess only chooses the question.

use std::cmp::Reverse;

use crate::board::{BoardBits, Color};
use crate::games::go::board::Board;
use crate::games::go::grid::{Grid, WIDEST};

/// Open ground has at least so many points, and lies in an empty space of at least so many.
const LEAST_GROUND: usize = 5;
const LEAST_SPACE: usize = 20;

/// A group of stones that may be in danger.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Group {
    pub owner: Color,
    pub stones: BoardBits,
}

/// Which stones of a board have the run of open ground, and which are shut in.
pub struct Survey {
    board: Board<WIDEST>,
    /// For each colour: ground above the second line that it can cross without touching the other.
    pub ground: [BoardBits; 2],
    /// For each colour: the chains beside that ground.
    pub outer: [BoardBits; 2],
}

impl Survey {
    pub fn new(board: &Board<WIDEST>) -> Self {
        let (grid, empty) = (board.grid, board.empty());
        let high = Grid { points: grid.inland(), ..grid }.inland();
        let wide = union(grid.parts(empty).filter(|space| space.len() >= LEAST_SPACE));
        let ground = Color::BOTH.map(|color| {
            let free = (wide & high) - grid.around(board.of(color.opponent()));
            // Ground that is all beside one's own stones is eye space, not the open board.
            let is_open =
                |part: &BoardBits| (*part - grid.around(board.of(color))).len() >= LEAST_GROUND;
            union(grid.parts(free).filter(is_open))
        });
        let mut outer = Color::BOTH.map(|color| {
            let stones = board.of(color);
            grid.flood(grid.around(ground[color.index()]) & stones, stones)
        });
        // On a small or crowded board, the chain that breathes most freely stands for the outside.
        if outer.iter().all(|stones| stones.is_empty()) {
            let chains = Color::BOTH
                .into_iter()
                .flat_map(|color| board.chains(color).map(move |it| (color, it)));
            if let Some((color, chain)) =
                chains.max_by_key(|&(_, chain)| board.liberties(chain).len())
            {
                outer[color.index()] = chain;
            }
        }
        Self { board: *board, ground, outer }
    }

    /// The outer chains that a target may count on. One that only stands for the outside may be dead
    /// itself, so it must pass Benson's test.
    pub fn havens(&self, owner: Color) -> BoardBits {
        let outer = self.outer[owner.index()];
        let has_ground = !self.ground[owner.index()].is_empty();
        if has_ground { outer } else { outer & self.board.safety(owner).chains }
    }

    /// The groups that are shut in, the likeliest subject of a problem first.
    pub fn groups(&self) -> Vec<Group> {
        let of = |owner| self.shut_in(owner).into_iter().map(move |stones| Group { owner, stones });
        let mut groups: Vec<_> = Color::BOTH.into_iter().flat_map(of).collect();
        if groups.is_empty() {
            // Nothing is shut in, so each side's stones are taken together.
            let all = Color::BOTH.map(|owner| Group { owner, stones: self.board.of(owner) });
            groups.extend(all.into_iter().filter(|group| !group.stones.is_empty()));
        }
        groups.sort_by_cached_key(|group| Reverse(self.rating(group)));
        groups
    }

    /// The groups that some stones belong to, taken together. An outer chain stands alone.
    pub fn group_of(&self, owner: Color, stones: BoardBits) -> Group {
        let chains = self.board.grid.flood(stones, self.board.of(owner));
        let groups = self.shut_in(owner).into_iter().filter(|group| group.intersects(stones));
        Group { owner, stones: chains | union(groups) }
    }

    fn shut_in(&self, owner: Color) -> Vec<BoardBits> {
        let (board, grid) = (&self.board, self.board.grid);
        let (own, theirs) = (owner.index(), owner.opponent().index());
        let inner = board.of(owner) - self.outer[own];
        // Stones belong together if a step or two leads from one to the other.
        let between = grid.points - self.outer[own] - self.outer[theirs] - self.ground[theirs];
        let reach = (inner | grid.around(inner)) & between;
        let reach = grid.flood(reach, reach | (board.of(owner.opponent()) & between));
        grid.parts_meeting(reach, inner).map(|part| part & inner).collect()
    }

    /// A likely subject is large, and has the opponent's outer stones around it rather than its own.
    fn rating(&self, Group { owner, stones }: &Group) -> i32 {
        let grid = self.board.grid;
        let near = (0..3).fold(*stones, |near, _| near | grid.around(near));
        let count = |set: BoardBits| set.len() as i32;
        let [own, theirs] =
            [*owner, owner.opponent()].map(|color| count(near & self.outer[color.index()]));
        2 * count(*stones) + theirs - own
    }
}

pub fn union(sets: impl Iterator<Item = BoardBits>) -> BoardBits {
    sets.fold(BoardBits::EMPTY, |all, set| all | set)
}
