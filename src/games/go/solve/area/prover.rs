//! Putting questions about one position to the search.

use super::Scale;
use super::memo::Memo;
use super::path::Path;
use super::practice::Practice;
use super::search::Worker;
use super::state::{Ply, Question, State, review_safety};
use super::zone::Zones;
use crate::board::{Move, Size};
use crate::game::{Outcome, Position};
use crate::games::go::board::Board;
use crate::games::go::playout::eyes;
use crate::games::go::solve::images::Images;
use crate::games::go::solve::learning::{Judge, Schedule};
use crate::games::go::solve::{Query, Solver};
use crate::games::go::{GoPosition, KoRule};
use crate::search::{Budget, Claims, Proved, Stopped};

/// A position of Go that is not over, and what has been proved about it.
pub struct Prover<const W: usize> {
    size: Size,
    root: State<W>,
    history: Path<W>,
    /// The legal plies.
    plies: Vec<Ply>,
    scale: Scale,
    goals: Vec<(Question, Outcome)>,
    memo: Memo,
    zones: Zones<W>,
    images: Images,
    schedule: Schedule,
}

impl<const W: usize> Prover<W> {
    pub fn new(
        position: &GoPosition,
        schedule: Schedule,
        budget: &Budget,
    ) -> Result<Self, Stopped> {
        let (size, board, mover) = (position.size(), position.board::<W>(), position.to_move());
        let (mut history, mut meter) = (Path::new(position.ko_rule()), budget.meter());
        // Simple ko looks back one move, and that is settled by the list of legal plies.
        let has_memory = position.ko_rule() != KoRule::Simple;
        let earlier = position.earlier_boards().filter(|_| has_memory);
        let mut root = State::new(Board::new(size));
        for (index, (board, mover)) in earlier.chain([(board, mover)]).enumerate() {
            meter.tick()?;
            if index > 0 {
                history.push(&root);
            }
            (root.board, root.mover) = (board, mover);
            review_safety(&mut root);
        }
        root.passes = position.passes() as u8;
        let mut plies = vec![Ply::PASS];
        for bit in board.empty() {
            meter.tick()?;
            if position.check(mover, size.point_at(bit).into()).is_ok() {
                plies.push(Ply(bit));
            }
        }
        let zone_bytes = budget.memory() / 16;
        let (memo, zones) = (Memo::new(budget.memory() - zone_bytes), Zones::new(zone_bytes));
        let images = Images::new(size);
        let scale = Scale::new(position);
        let goals = scale.goals(mover);
        Ok(Self { size, root, history, plies, scale, goals, memo, zones, images, schedule })
    }

    /// A move by which the mover wins the question, or `None` if it is proved to lose.
    pub fn winning_move(
        &self,
        question: Question,
        budget: &Budget,
    ) -> Result<Option<Move>, Stopped> {
        self.winning_move_among(&self.plies, question, budget)
    }

    /// A winning move that a person would expect, if one is found soon, and otherwise `known`.
    /// Best is a stone that fills no own eye, and next a pass.
    pub fn natural_move(&self, known: Move, question: Question, budget: &Budget) -> Move {
        if question.foregone_winner(self.size.area()).is_some() {
            return known;
        }
        let eyes = eyes(&self.root.board, self.root.mover);
        let is_plain = |ply: &Ply| *ply != Ply::PASS && !eyes.contains(ply.0);
        for plies in [self.plies.iter().copied().filter(is_plain).collect(), vec![Ply::PASS]] {
            if plies.iter().any(|ply| ply.to_move(self.size) == known) {
                break;
            }
            let share = budget.share(0.25);
            let soon = share.at_most(budget.nodes().max(200_000));
            if let Ok(Some(mv)) = self.winning_move_among(&plies, question, &soon) {
                return mv;
            }
        }
        known
    }

    fn winning_move_among(
        &self,
        plies: &[Ply],
        question: Question,
        budget: &Budget,
    ) -> Result<Option<Move>, Stopped> {
        match question.foregone_winner(self.size.area()) {
            // Any move keeps such a win. A pass comes first, and brings the end nearer.
            Some(winner) => {
                let first = plies.first().filter(|_| winner == self.root.mover);
                Ok(first.map(|ply| ply.to_move(self.size)))
            }
            None => self.winning_move_later(&[], plies, question, budget),
        }
    }

    /// The same question about the position after `played`, which are legal plies. It is always
    /// searched, so that each line ends in something that a written proof can state.
    fn winning_move_later(
        &self,
        played: &[Ply],
        plies: &[Ply],
        question: Question,
        budget: &Budget,
    ) -> Result<Option<Move>, Stopped> {
        let (mut state, mut path) = (self.root, self.history.clone());
        for &ply in played {
            path.push(&state);
            state = state.after(ply).expect("a legal ply");
        }
        let (memo, zones, images) = (&self.memo, &self.zones, &self.images);
        let search = |judge: Option<&Judge>, budget: &Budget| {
            memo.begin_round(judge.map_or(0, |judge| judge.round));
            let claims = &Claims::default();
            budget.race(|thread, budget| {
                let (meter, path) = (budget.meter(), path.clone());
                let (children, unjudged) = Default::default();
                Worker {
                    question,
                    memo,
                    zones,
                    images,
                    judge: judge.map(|judge| (judge, claims)),
                    meter,
                    path,
                    children,
                    unjudged,
                    thread,
                }
                .winning_ply(&state, played, plies)
            })
        };
        let ply = if const { W == 1 } {
            let openings = || {
                let children = plies.iter().filter_map(|&ply| state.after(ply));
                children.filter(|next| next.verdict(question).is_none()).collect()
            };
            self.schedule.run(
                &Practice { size: self.size, question, memo },
                openings,
                budget,
                search,
            )?
        } else {
            search(None, budget)?
        };
        Ok(ply.map(|ply| ply.to_move(self.size)))
    }

    fn ply(&self, mv: Move) -> Ply {
        mv.point().map_or(Ply::PASS, |point| Ply(self.size.bit(point)))
    }
}

impl<const W: usize> Solver for Prover<W> {
    fn solve(&self, budget: &Budget) -> Result<Proved, Stopped> {
        for &(question, outcome) in &self.goals {
            if let Some(mv) = self.winning_move(question, budget)? {
                return Ok(Proved { outcome, line: vec![self.natural_move(mv, question, budget)] });
            }
        }
        Ok(Proved { outcome: Outcome::Win(self.root.mover.opponent()), line: Vec::new() })
    }

    fn outcome_after(&self, mv: Move, budget: &Budget) -> Result<Outcome, Stopped> {
        let ply = self.ply(mv);
        for &(question, outcome) in &self.goals {
            if self.winning_move_among(&[ply], question, budget)?.is_some() {
                return Ok(outcome);
            }
        }
        Ok(Outcome::Win(self.root.mover.opponent()))
    }

    fn advise(&self, query: Query, budget: &Budget) -> Result<Option<Move>, Stopped> {
        let question = Question { reads_locally: false, ..self.scale.goals(query.must_win)[0].0 };
        let plies = |moves: &[Move]| moves.iter().map(|&mv| self.ply(mv)).collect::<Vec<_>>();
        self.winning_move_later(&plies(query.played), &plies(query.among), question, budget)
    }
}
