//! Putting questions about one position to the search.

use super::Scale;
use super::memo::Memo;
use super::path::Path;
use super::search::Worker;
use super::state::{Question, State, Step, review_safety};
use crate::board::{Move, Size};
use crate::game::{Outcome, Position};
use crate::games::go::board::Board;
use crate::games::go::playout::eyes;
use crate::games::go::solve::images::Images;
use crate::games::go::solve::{Query, Solver};
use crate::games::go::{GoPosition, KoRule};
use crate::search::{Budget, Proved, Stopped};

/// A position of Go that is not over, and what has been proved about it.
pub struct Prover<const W: usize> {
    size: Size,
    root: State<W>,
    history: Path<W>,
    /// The legal steps.
    steps: Vec<Step>,
    scale: Scale,
    goals: Vec<(Question, Outcome)>,
    memo: Memo,
    images: Images,
}

impl<const W: usize> Prover<W> {
    pub fn new(position: &GoPosition, budget: &Budget) -> Result<Self, Stopped> {
        let (size, board, mover) = (position.size(), position.board::<W>(), position.to_move());
        let (mut history, mut meter) =
            (Path::new(position.ko_rule(), board.stones), budget.meter());
        // Simple ko looks back one move, and that is settled by the list of legal steps.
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
        let mut steps = vec![Step::PASS];
        for bit in board.empty() {
            meter.tick()?;
            if position.check(mover, size.point_at(bit).into()).is_ok() {
                steps.push(Step(bit));
            }
        }
        let (memo, images) = (Memo::new(budget.memory()), Images::new(size));
        let scale = Scale::new(position);
        let goals = scale.goals(mover);
        Ok(Self { size, root, history, steps, scale, goals, memo, images })
    }

    /// A move by which the mover wins the question, or `None` if it is proved to lose.
    pub fn winning_move(
        &self,
        question: Question,
        budget: &Budget,
    ) -> Result<Option<Move>, Stopped> {
        self.winning_move_among(&self.steps, question, budget)
    }

    /// A winning move that a person would expect, if one is found soon, and otherwise `known`.
    /// Best is a stone that fills no own eye, and next a pass.
    pub fn natural_move(&self, known: Move, question: Question, budget: &Budget) -> Move {
        let eyes = eyes(&self.root.board, self.root.mover);
        let is_plain = |step: &Step| *step != Step::PASS && !eyes.contains(step.0);
        for steps in [self.steps.iter().copied().filter(is_plain).collect(), vec![Step::PASS]] {
            if steps.iter().any(|step| step.to_move(self.size) == known) {
                break;
            }
            let share = budget.share(0.25);
            let soon = share.at_most(budget.nodes().max(200_000));
            if let Ok(Some(mv)) = self.winning_move_among(&steps, question, &soon) {
                return mv;
            }
        }
        known
    }

    fn winning_move_among(
        &self,
        steps: &[Step],
        question: Question,
        budget: &Budget,
    ) -> Result<Option<Move>, Stopped> {
        self.winning_move_later(&[], steps, question, budget)
    }

    /// The same question about the position after `played`, which are legal steps.
    fn winning_move_later(
        &self,
        played: &[Step],
        steps: &[Step],
        question: Question,
        budget: &Budget,
    ) -> Result<Option<Move>, Stopped> {
        let (mut state, mut path) = (self.root, self.history.clone());
        for &step in played {
            path.push(&state);
            state = state.after(step).expect("a legal step");
        }
        let step = budget.race(|thread, budget| {
            let (memo, images, path) = (&self.memo, &self.images, path.clone());
            let (meter, children) = (budget.meter(), Vec::new());
            Worker { question, memo, images, meter, path, children, thread }
                .winning_step(&state, played, steps)
        })?;
        Ok(step.map(|step| step.to_move(self.size)))
    }

    fn step(&self, mv: Move) -> Step {
        mv.point().map_or(Step::PASS, |point| Step(self.size.bit(point)))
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
        let step = self.step(mv);
        for &(question, outcome) in &self.goals {
            if self.winning_move_among(&[step], question, budget)?.is_some() {
                return Ok(outcome);
            }
        }
        Ok(Outcome::Win(self.root.mover.opponent()))
    }

    fn advise(&self, query: Query, budget: &Budget) -> Result<Option<Move>, Stopped> {
        let goals = self.scale.goals(query.must_win);
        let steps = |moves: &[Move]| moves.iter().map(|&mv| self.step(mv)).collect::<Vec<_>>();
        self.winning_move_later(&steps(query.played), &steps(query.among), goals[0].0, budget)
    }
}
