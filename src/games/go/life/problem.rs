//! A problem as people give it: a position, and perhaps a target and a region.

use super::frame::Frame;
use super::question::DEFENDER;
use super::region::regions;
use super::survey::{Group, Survey};
use crate::board::{BoardBits, Color, Point, Size};
use crate::game::Position;
use crate::games::go::board::Board;
use crate::games::go::grid::WIDEST;
use crate::games::go::{GoPosition, Variant};

/// Why a question about life and death cannot be asked.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum LifeError {
    /// The game is another.
    #[error("life and death is for Go")]
    NotGo,
    /// A set-up has left a chain with no liberty.
    #[error("the board has a chain without liberties")]
    IllegalBoard,
    /// A point of the target or the region is not on the board.
    #[error("{0} is outside the board")]
    OffBoard(Point),
    /// A point of the target is empty.
    #[error("the target {0} holds no stone")]
    EmptyTarget(Point),
    /// The target has both black and white stones.
    #[error("the target has stones of both colours")]
    MixedTarget,
    /// The board, or the region, holds no whole chain.
    #[error("there are no stones to ask about, or the region holds no whole chain")]
    NoStones,
    /// The region leaves out a part of the target's chains, or all liberties of a defending chain.
    #[error("the region is too small for the chain at {0}")]
    RegionTooSmall(Point),
}

#[derive(Clone, Debug)]
pub struct Problem {
    pub mover: Color,
    /// Where the mover may not retake a ko.
    pub ko: Option<Point>,
    /// A frame for each group that the problem may be about, the likeliest first.
    subjects: Vec<Frame>,
    pub(super) has_region: bool,
    /// Whether only the widest region may lean on the books' wall, however long that takes to solve.
    pub is_thorough: bool,
}

impl Problem {
    /// An empty target or region is guessed.
    pub fn new(
        position: &GoPosition,
        target: &[Point],
        region: &[Point],
    ) -> Result<Self, LifeError> {
        let (size, board) = (position.size(), position.board::<WIDEST>());
        if position.variant() != Variant::Go {
            return Err(LifeError::NotGo);
        } else if !board.is_legal() {
            return Err(LifeError::IllegalBoard);
        }
        let (target, given) = (set_of(size, target)?, set_of(size, region)?);
        let (has_region, region) =
            (!given.is_empty(), if given.is_empty() { board.grid.points } else { given });
        let mut groups = if target.is_empty() {
            groups_within(&board, region)
        } else {
            vec![named_group(size, &board, target)?]
        };
        groups.retain(|group| !group.stones.is_empty());
        let frame =
            |group: Group| Frame { region, ..Frame::new(size, &board, group.owner, group.stones) };
        let mut subjects: Vec<_> = groups.into_iter().map(frame).collect();
        let likeliest = *subjects.first().ok_or(LifeError::NoStones)?;
        subjects.retain(|frame| cramped_stone(frame).is_none());
        match cramped_stone(&likeliest) {
            Some(stone) => Err(LifeError::RegionTooSmall(stone)),
            None => Ok(Self {
                mover: position.to_move(),
                ko: position.ko_point(),
                subjects,
                has_region,
                is_thorough: false,
            }),
        }
    }

    /// The same with either side to move. A ko binds only the side whose turn it was.
    pub fn with_mover(&self, mover: Color) -> Self {
        Self { mover, ko: self.ko.filter(|_| mover == self.mover), ..self.clone() }
    }

    /// The groups that the problem may be about, the likeliest first. There is at least one.
    pub fn subjects(&self) -> &[Frame] {
        &self.subjects
    }

    /// A subject in each of the regions to try, from the narrowest.
    pub fn frames(&self, subject: &Frame) -> Vec<Frame> {
        let regions = if self.has_region { vec![subject.region] } else { regions(subject) };
        regions.into_iter().map(|region| Frame { region, ..*subject }).collect()
    }
}

fn set_of(size: Size, points: &[Point]) -> Result<BoardBits, LifeError> {
    let bit = |&point: &Point| {
        size.contains(point).then(|| size.bit(point)).ok_or(LifeError::OffBoard(point))
    };
    points.iter().map(bit).collect()
}

fn named_group(size: Size, board: &Board<WIDEST>, target: BoardBits) -> Result<Group, LifeError> {
    if let Some(bit) = (target & board.empty()).first() {
        return Err(LifeError::EmptyTarget(size.point_at(bit)));
    }
    let owner = Color::BOTH.into_iter().find(|&color| target.is_subset(board.of(color)));
    let owner = owner.ok_or(LifeError::MixedTarget)?;
    Ok(Group { owner, stones: board.grid.flood(target, board.of(owner)) })
}

/// The likely subjects, without their chains that reach out of the region.
fn groups_within(board: &Board<WIDEST>, region: BoardBits) -> Vec<Group> {
    let within = |Group { owner, stones }| Group {
        owner,
        stones: stones - board.grid.flood(stones - region, stones),
    };
    Survey::new(board).groups().into_iter().map(within).collect()
}

/// A stone that would count as safe, or as captured, only because of where the region ends.
fn cramped_stone(frame: &Frame) -> Option<Point> {
    let (board, stones) = (&frame.board, frame.board.of(DEFENDER));
    let breathing =
        board.grid.around(board.empty() & frame.region) | (board.grid.points - frame.region);
    let smothered = stones - board.grid.flood(stones & breathing, stones);
    Some(frame.size.point_at(((frame.target - frame.region) | smothered).first()?))
}
