//! Growing a tree within a budget: what matters most comes first.

use std::cmp::Reverse;

use super::coach::{Coach, LONGEST_LINE, after, commonest};
use super::tree::{Defence, Sequel, SolutionTree, Turn};
use crate::board::{Color, Move};
use crate::play::Game;
use crate::search::Budget;

/// The loser's turns that a tree may hold, if it is only to be told and if it is to be browsed.
pub const TURNS_TO_TELL: usize = 40;
pub const TURNS_TO_BROWSE: usize = 2_000;

impl SolutionTree {
    /// `first` is proved to win, and is given if the winner is to move. The tree gets at most so
    /// many of the loser's `turns`.
    pub fn grow(
        game: &Game,
        (winner, first): (Color, Option<Move>),
        turns: usize,
        coach: &mut dyn Coach,
        budget: &Budget,
    ) -> Self {
        let game = after(game, first).expect("a winning move is legal");
        let mut sequel = Sequel::at(&game, coach);
        // The first turn matters most, then a line for each of its defences, and then the rest.
        sequel.open(&game, coach, &budget.share(0.7));
        sequel.deepen(&game, (turns, 0), coach, &budget.share(0.4));
        sequel.finish_lines(&game, true, coach, budget);
        Self { winner, first, sequel }
    }
}

impl Sequel {
    fn at(game: &Game, coach: &dyn Coach) -> Self {
        if coach.is_decided(game) { Self::End } else { Self::UNEXPLORED }
    }

    /// Makes a turn of a cut, if any defence is answered in time.
    fn open(&mut self, game: &Game, coach: &mut dyn Coach, budget: &Budget) {
        if !matches!(self, Self::Cut { .. }) || budget.is_spent() {
            return;
        }
        let mut turn = Turn::of(coach.answers(game, budget), coach.defences(game));
        for defence in turn.branches_mut() {
            defence.sequel = Self::at(&defence.after(game), coach);
        }
        if turn.branches().next().is_some() {
            *self = Self::Turn(turn.into());
        }
    }

    /// Opens up to so many turns, shared among the branches. Returns how many it opened.
    fn deepen(
        &mut self,
        game: &Game,
        (turns, plies): (usize, usize),
        coach: &mut dyn Coach,
        budget: &Budget,
    ) -> usize {
        if turns > 0 && plies < LONGEST_LINE {
            self.open(game, coach, &budget.share(0.5));
        }
        let Self::Turn(turn) = self else { return 0 };
        let mut open: Vec<_> =
            turn.branches_mut().filter(|defence| !matches!(defence.sequel, Self::End)).collect();
        let mut used = 1;
        // The short branches go first, and leave to the long ones what they do not need.
        while let Some(defence) = open.pop() {
            let parts = open.len() + 1;
            let room = (turns.saturating_sub(used) / parts, plies + 2);
            let share = budget.share(1.0 / parts as f64);
            used += defence.sequel.deepen(&defence.after(game), room, coach, &share);
        }
        used
    }

    /// Gives a line to the cut at the end of the longest branch, or of each branch.
    fn finish_lines(&mut self, game: &Game, is_each: bool, coach: &mut dyn Coach, budget: &Budget) {
        match self {
            Self::End => {}
            Self::Cut { line, is_finished } => {
                *line = coach.line(game, budget);
                *is_finished =
                    after(game, line.iter().copied()).is_some_and(|end| coach.is_decided(&end));
            }
            Self::Turn(turn) => {
                // A branch of unknown length may be the longest, so one of those is followed too.
                let mut branches: Vec<_> = turn.branches_mut().collect();
                branches.retain(|defence| is_each || defence.most_plies().is_none());
                for defence in branches.into_iter().take(if is_each { usize::MAX } else { 1 }) {
                    let share = budget.share(if is_each { 0.5 } else { 1.0 });
                    defence.sequel.finish_lines(&defence.after(game), false, coach, &share);
                }
                let longest = turn.longest().mv;
                let is_short = |it: &&mut Defence| it.mv == longest && !it.sequel.is_finished();
                if let Some(defence) =
                    turn.branches_mut().find(|it| is_short(it) && it.bound.is_some())
                {
                    defence.sequel.finish_lines(&defence.after(game), false, coach, budget);
                }
                turn.defences.sort_by_cached_key(|defence| Reverse(defence.rank()));
            }
        }
    }
}

impl Turn {
    /// Folds the commonest answer into `other`, but for the defences that make it take longer.
    fn of(mut defences: Vec<Defence>, mut unanswered: Vec<Move>) -> Self {
        unanswered.retain(|&mv| defences.iter().all(|defence| defence.mv != mv));
        let mut other = commonest(&defences).cloned();
        let is_like = |defence: &Defence, other: &Defence| {
            let is_as_short =
                other.bound.is_none_or(|most| defence.bound.is_some_and(|it| it <= most));
            defence.answer == other.answer && is_as_short
        };
        other.take_if(|other| {
            !unanswered.is_empty() || defences.iter().filter(|it| is_like(it, other)).count() < 2
        });
        defences.retain(|defence| other.as_ref().is_none_or(|other| !is_like(defence, other)));
        defences.sort_by_key(|defence| Reverse(defence.bound.unwrap_or(usize::MAX)));
        Self { defences, other, unanswered }
    }

    fn branches_mut(&mut self) -> impl Iterator<Item = &mut Defence> {
        self.defences.iter_mut().chain(&mut self.other)
    }
}
