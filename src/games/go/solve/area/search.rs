//! Depth-first proof-number search for Go.
//!
//! Captures make some lines of Go almost endless, and alpha-beta would lose itself in them. This
//! search always works where a proof looks cheapest, and leaves a line once it has grown dear.

use multiversion::multiversion;

use super::guess;
use super::memo::{Effort, Memo, Names, Status};
use super::path::{Path, Terms, line_key};
use super::state::{Question, State, Step};
use crate::board::{Key, mix};
use crate::games::go::solve::images::Images;
use crate::search::{Meter, Stopped};

/// No line is followed further than this from the root, for the sake of the stack.
const MAX_DEPTH: usize = 250;
const HOPELESS: u32 = u32::MAX / 4;

#[derive(Clone, Copy)]
pub struct Child {
    step: Step,
    names: Names,
    /// What the mover needs in order to take the step.
    terms: Terms,
    status: Status,
}

/// One thread's search.
pub struct Worker<'a, const W: usize> {
    pub question: Question,
    pub memo: &'a Memo,
    pub images: &'a Images,
    pub meter: Meter<'a>,
    pub path: Path<W>,
    /// The children of every node on the path.
    pub children: Vec<Child>,
    /// Makes each thread's guesses a little different.
    pub thread: usize,
}

impl<const W: usize> Worker<'_, W> {
    /// One of `steps` by which the mover wins, or `None` if it is proved that they all lose.
    /// `played` leads to `root` from the position that the table is about.
    pub fn winning_step(
        &mut self,
        root: &State<W>,
        played: &[Step],
        steps: &[Step],
    ) -> Result<Option<Step>, Stopped> {
        let line = played.iter().copied().fold(Key::of([self.question.code()]), line_key);
        let unlimited = Effort { win: u32::MAX, loss: u32::MAX };
        Ok(search(self, root, Some(steps), line, unlimited, 0)?.1)
    }

    /// Lists the children, and returns what is needed to rule out the steps that are not listed.
    #[inline(always)]
    fn expand(
        &mut self,
        state: &State<W>,
        only: Option<&[Step]>,
        line: Key,
    ) -> Result<Terms, Stopped> {
        let (first, mut barred) = (self.children.len(), Terms::NONE);
        for step in [Step::PASS].into_iter().chain(state.board.empty().into_iter().map(Step)) {
            self.meter.tick()?;
            if only.is_some_and(|steps| !steps.contains(&step)) {
                continue;
            }
            let Some(next) = state.after(step) else { continue };
            let mut names = Names { state: Key::default(), line: line_key(line, step) };
            let status = match (self.path.repeated_by(&next), self.question.endless_winner) {
                (Some(place), None) => {
                    barred = barred.and(Terms::leaning_on(place));
                    continue;
                }
                (Some(place), Some(winner)) => Status::Proved {
                    mover_wins: winner == next.mover,
                    terms: Terms::leaning_on(place),
                },
                (None, _) => match next.verdict(self.question) {
                    Some(mover_wins) => Status::Proved { mover_wins, terms: Terms::NONE },
                    None => {
                        names.state = next.key(self.images, self.question);
                        self.memo.prefetch(names);
                        Status::Open(self.first_guess(&next, names.state))
                    }
                },
            };
            self.children.push(Child {
                step,
                names,
                terms: self.path.terms_of(step, &next),
                status,
            });
            if matches!(status, Status::Proved { mover_wins: false, .. }) {
                break;
            }
        }
        for child in &mut self.children[first..] {
            if let Status::Open(_) = child.status {
                child.status =
                    self.memo.recall(child.names, self.path.footprint()).unwrap_or(child.status);
            }
        }
        Ok(barred)
    }

    #[inline(always)]
    fn first_guess(&self, state: &State<W>, key: Key) -> Effort {
        let mut effort = guess::effort(state, self.question);
        if self.thread > 0 {
            effort.loss += effort.loss / 8 * (mix(key.low ^ self.thread as u64) % 8) as u32;
        }
        effort
    }
}

/// What the children of a node add up to.
enum Summary {
    Won(Step, Terms),
    Lost(Terms),
    /// `best` is the child that looks easiest to beat, and `runner_up` the effort for the next.
    Open {
        effort: Effort,
        best: usize,
        best_effort: Effort,
        runner_up: u32,
    },
}

#[inline(always)]
fn summarise(children: &[Child], mut refutations: Terms) -> Summary {
    let (mut best, mut runner_up, mut loss) = (None::<(usize, Effort)>, u32::MAX, 0_u64);
    for (index, child) in children.iter().enumerate() {
        match child.status {
            Status::Proved { mover_wins: false, terms } => {
                return Summary::Won(child.step, terms.and(child.terms));
            }
            Status::Proved { mover_wins: true, terms } => refutations = refutations.and(terms),
            Status::Open(effort) => {
                loss += u64::from(effort.win);
                let least = best.map_or(u32::MAX, |(_, least)| least.loss);
                runner_up = runner_up.min(least.max(effort.loss));
                if effort.loss < least {
                    best = Some((index, effort));
                }
            }
        }
    }
    let Some((best, best_effort)) = best else { return Summary::Lost(refutations) };
    let effort = Effort { win: best_effort.loss, loss: loss.min(HOPELESS.into()) as u32 };
    Summary::Open { effort, best, best_effort, runner_up }
}

/// Works on a node until it is proved or one of its efforts reaches `limit`. Also returns the
/// winning step, if it has found one. At the root, `only` lists the steps to consider.
#[multiversion(targets("x86_64+avx2+bmi1+bmi2+popcnt"))]
fn search<const W: usize>(
    worker: &mut Worker<W>,
    state: &State<W>,
    only: Option<&[Step]>,
    line: Key,
    limit: Effort,
    depth: usize,
) -> Result<(Status, Option<Step>), Stopped> {
    worker.meter.tick()?;
    if depth == MAX_DEPTH {
        return Ok((Status::Open(Effort { win: HOPELESS, loss: HOPELESS }), None));
    }
    worker.path.push(state);
    let first = worker.children.len();
    let barred = worker.expand(state, only, line)?;
    let result = loop {
        let (effort, best, best_effort, runner_up) =
            match summarise(&worker.children[first..], barred) {
                Summary::Won(step, terms) => {
                    break (Status::Proved { mover_wins: true, terms }, Some(step));
                }
                Summary::Lost(terms) => break (Status::Proved { mover_wins: false, terms }, None),
                Summary::Open { effort, best, best_effort, runner_up } => {
                    (effort, best, best_effort, runner_up)
                }
            };
        if effort.win >= limit.win || effort.loss >= limit.loss {
            break (Status::Open(effort), None);
        }
        let Child { step, names, .. } = worker.children[first + best];
        let (place, footprint) = (worker.path.len(), worker.path.footprint());
        // A transposition or another thread may have settled the child since it was listed.
        let mut status = worker.memo.recall(names, footprint);
        if !matches!(status, Some(Status::Proved { .. })) {
            // Staying until the child looks twice as dear as the next saves much going to and fro.
            let limit = Effort {
                win: (limit.loss - effort.loss).saturating_add(best_effort.win),
                loss: limit.win.min(runner_up.saturating_mul(2)),
            };
            let (next, start) = (state.after(step).expect("a listed step"), worker.meter.nodes());
            let (found, _) = search(worker, &next, None, names.line, limit, depth + 1)?;
            worker.memo.remember(names, place, footprint, found, worker.meter.nodes() - start);
            status = Some(found);
        }
        worker.children[first + best].status = status.expect("recalled or found");
    };
    worker.children.truncate(first);
    worker.path.pop();
    Ok(result)
}
