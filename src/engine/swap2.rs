//! The Swap2 opening of k in a row.
//!
//! One player puts down three stones: black, white and black. The other takes a colour, or puts
//! down two more and lets the first choose. So whoever places stones wants an even position.

use std::time::Instant;

use rand::prelude::*;

use super::{Candidates, Decision, Seat, Wanted, candidates};
use crate::board::{Color, Point, mix};
use crate::games::go::strong::StrongPlayer;
use crate::play::Game;
use crate::search::Budget;

/// What a player does at a step of the opening.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Swap2 {
    /// Puts these down, in alternating colours, and lets the other choose.
    Place(Vec<Point>),
    TakeBlack,
    /// With White's next move.
    TakeWhite(Point),
}

/// How many ways to place the stones are still compared in each round.
const SHORTLISTS: [usize; 3] = [24, 6, 2];

/// Stones are placed within so many points of the centre.
const REACH: usize = 4;

/// Three stones that are this near to even give no reason to take either colour.
const EVEN: f32 = 0.03;

const WEIGHING_SHARE: f64 = 0.5;

impl Seat {
    /// Decides on its clock, and plays nothing. `None` unless the board has no, three or five
    /// stones, the right side to move, and room to go on.
    pub fn swap2(&mut self) -> Option<Swap2> {
        let (started, color) = (Instant::now(), self.game.to_move());
        let is_step =
            matches!((self.game.stone_count(), color), (0, Color::Black) | (3 | 5, Color::White));
        if !is_step || self.game.outcome().is_some() || self.game.position().with_rows().is_none() {
            return None;
        }
        let limits = self.engine.limits.clone().time(self.time_for(color));
        let (game, player) = (&self.game, &mut self.player);
        player.seed = mix(player.seed.wrapping_add(1));
        let choice = self.engine.call(limits, |limits, tree_search| {
            Budget::run(limits, |budget| {
                let stones = game.stone_count();
                if stones == 0 {
                    return evenest(game, 3, player.seed, budget).map(Swap2::Place);
                }
                let worth = weigh(game, &budget.share(WEIGHING_SHARE)).worth();
                let lead = worth.map_or(0.0, |worth| worth.win_rate(Color::White) - 0.5);
                let two_more = (stones == 3 && lead.abs() < EVEN)
                    .then(|| evenest(game, 2, player.seed, budget));
                if let Some(points) = two_more.flatten() {
                    return Some(Swap2::Place(points));
                } else if lead < 0.0 {
                    return Some(Swap2::TakeBlack);
                }
                match player.choose(game, tree_search, None, budget) {
                    Decision::Play(mv) => mv.point().map(Swap2::TakeWhite),
                    Decision::Resign => None,
                }
            })
        });
        self.clock.charge(color, started.elapsed());
        choice
    }
}

fn weigh(game: &Game, budget: &Budget) -> Candidates {
    candidates::find(game, None, Wanted::new(1, 0), &mut StrongPlayer::default(), budget)
}

/// Of some random ways to add stones, the one whose estimate stays nearest to even as it deepens.
fn evenest(game: &Game, stones: usize, seed: u64, budget: &Budget) -> Option<Vec<Point>> {
    let (size, rng) = (game.rules().size, &mut StdRng::seed_from_u64(seed));
    let is_central = |point: &Point| {
        point.column().abs_diff(size.width() / 2).max(point.row().abs_diff(size.height() / 2))
            <= REACH
    };
    let mut free: Vec<_> =
        size.points().filter(is_central).filter(|&at| game.stone_at(at).is_none()).collect();
    let draw = |_| {
        free.shuffle(rng);
        let (points, mut game) = (free.get(..stones)?.to_vec(), game.clone());
        points.iter().try_for_each(|&point| game.play(point.into())).ok()?;
        game.outcome().is_none().then_some((f32::MAX, points, game))
    };
    let mut ways: Vec<_> = (0..SHORTLISTS[0]).filter_map(draw).collect();
    for (round, count) in SHORTLISTS.into_iter().enumerate() {
        ways.truncate(count);
        let budget = budget.share(1.0 / (SHORTLISTS.len() - round) as f64);
        for (index, (unevenness, _, game)) in ways.iter_mut().enumerate() {
            let share = budget.share(1.0 / (count - index) as f64);
            if let Some(worth) = (!share.is_spent()).then(|| weigh(game, &share).worth()).flatten()
            {
                *unevenness = (worth.win_rate(Color::Black) - 0.5).abs();
            }
        }
        ways.sort_by(|a, b| a.0.total_cmp(&b.0));
    }
    ways.into_iter().next().map(|(_, points, _)| points)
}
