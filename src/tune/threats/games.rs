//! The games whose searches give the lessons.

use rand::prelude::*;

use super::harvest::{Harvest, Lessons};
use crate::board::{Color, FastMap, Size};
use crate::game::Position;
use crate::games::row::threat_parts::{BIT, Cost, Model, Prover, Status};
use crate::games::row::{RowPosition, RowRule};
use crate::search::Budget;
use crate::tune::repeatable;

const SIDES: [usize; 8] = [9, 11, 12, 13, 14, 15, 15, 15];
const RULES: [(RowRule, u32); 3] =
    [(RowRule::Freestyle, 5), (RowRule::Standard, 2), (RowRule::Renju, 3)];
/// A game is given up when the attack looks dearer than this.
pub const LOST_CAUSE: Cost = 38 * BIT;

/// A few stones, most of them near each other.
pub fn opening(size: Size, rule: RowRule, stones: usize, rng: &mut StdRng) -> RowPosition {
    let mut position = RowPosition::with_rule(size, 5, rule);
    let (middle, drift) = (
        size.point(size.width() / 2, size.height() / 2),
        *[0, 1, 1, 2, 3].choose(rng).expect("some"),
    );
    let mut near = |from, most: i32| {
        let most = if most > 0 {
            most
        } else {
            *[0, 1, 1, 1, 2, 2, 2, 3, 3, 6].choose(rng).expect("some")
        };
        let [columns, rows] = [(); 2].map(|()| rng.random_range::<i32, _>(-most..=most) as isize);
        size.offset(from, columns, rows)
    };
    let middle = middle.expect("a board");
    let centre = if drift > 0 { near(middle, drift).unwrap_or(middle) } else { middle };
    for _ in 0..stones {
        while near(centre, 0).is_none_or(|at| position.play(position.to_move(), at.into()).is_err())
        {
        }
    }
    position
}

/// Searches each position of a game for so many nodes, and plays the move that the search likes,
/// or at times another. Returns the nodes spent.
pub fn play(model: &Model, nodes: u64, lessons: &mut Lessons, rng: &mut StdRng) -> u64 {
    let size = Size::square(*SIDES.choose(rng).expect("some"));
    let rule = RULES.choose_weighted(rng, |it| it.1).expect("positive odds").0;
    let stones = *[1, 2, 2, 2, 3, 3, 4, 4, 4, 5, 6, 7, 8, 9].choose(rng).expect("some");
    let mut position = opening(size, rule, stones, rng);
    let (prover, mut spent) = (Prover::<4, 21>::new(&position, 128 << 20, model), 0);
    let limits = repeatable(nodes);
    let cost = |color| {
        prover.search(&position, color, &Budget::start(&limits)).opinion(position.to_move()).cost
    };
    let [likely, other] = if cost(Color::Black) <= cost(Color::White) {
        Color::BOTH
    } else {
        [Color::White, Color::Black]
    };
    let attacker = if rng.random_bool(0.85) { likely } else { other };
    while position.outcome().is_none() {
        let (mover, budget) = (position.to_move(), Budget::start(&limits));
        let mut search = prover.search(&position, attacker, &budget);
        let status = search.deepen(mover);
        spent += search.meter.nodes();
        let liked = search.opinion(mover).moves;
        let mut harvest = Harvest { search: &mut search, lessons, rng, seen: FastMap::default() };
        let (cost, tried) = (harvest.read(mover), harvest.tried(mover));
        let best = harvest.best(mover);
        let is_stray = tried.is_empty() || tried.len() > 1 && rng.random_bool(0.2);
        let stray = liked.choose(rng).map(|rated| usize::from(rated.cell));
        let cell = if is_stray { stray } else { best };
        match (status, cell) {
            (Err(_), Some(cell))
                if cost.is_none_or(|cost| cost < LOST_CAUSE) && spent < 16 * nodes =>
            {
                position.play(mover, size.point_at(cell).into()).expect("a legal move");
            }
            (Ok(Status::Won(_) | Status::Open(_)) | Err(_), _) => break,
        }
    }
    spent
}
