//! Depth-first proof-number search (df-pn) for Go.
//!
//! Captures make some lines of Go almost endless, and alpha-beta would lose itself in them. This
//! search always works where a proof looks cheapest, and leaves a line once its proof or disproof
//! number passes a threshold.

use super::children::{Child, HOPELESS, Summary, refute_likewise, summarise};
use super::memo::{Keys, Memo, ProofNumbers, Status};
use super::path::{Path, Terms, line_key};
use super::state::{Ply, Question, State};
use super::territory::Territory;
use super::zone::{Zone, Zones};
use super::{guess, practice};
use crate::board::{Bits, Color, Key, mix};
use crate::games::go::solve::images::Images;
use crate::games::go::solve::learning::Judge;
use crate::search::{Claims, Meter, Stopped};

/// No line is followed further than this from the root, for the sake of the stack.
const MAX_DEPTH: usize = 250;
/// No limit, or the numbers of a child that has yet to be judged.
const UNLIMITED: ProofNumbers = ProofNumbers { proof: u64::MAX, disproof: u64::MAX };

/// What a visit to a node has found.
struct Finding<const W: usize> {
    status: Status,
    winning_ply: Option<Ply>,
    zone: Zone<W>,
}

impl<const W: usize> Finding<W> {
    fn open(numbers: ProofNumbers) -> Self {
        Self { status: Status::Open(numbers), winning_ply: None, zone: None }
    }

    /// A proof with a zone suits every path.
    #[inline(always)]
    fn proved(winning_ply: Option<Ply>, terms: Terms, zone: Zone<W>) -> Self {
        let terms = if zone.is_some() { Terms::NONE } else { terms };
        Self {
            status: Status::Proved { mover_wins: winning_ply.is_some(), terms },
            winning_ply,
            zone,
        }
    }
}

/// One thread's search.
pub struct Worker<'a, const W: usize> {
    pub question: Question,
    pub memo: &'a Memo,
    pub zones: &'a Zones<W>,
    pub images: &'a Images,
    /// With a judge, threads keep out of each other's way by claims. Without, they differ in their guesses.
    pub judge: Option<(&'a Judge, &'a Claims)>,
    pub meter: Meter<'a>,
    pub path: Path<W>,
    /// The children of every node on the path.
    pub children: Vec<Child<W>>,
    /// The open children of the node being expanded, each with its place among them.
    pub unjudged: Vec<(usize, State<W>)>,
    /// Makes each thread's guesses a little different.
    pub thread: usize,
}

impl<const W: usize> Worker<'_, W> {
    /// One of `plies` by which the mover wins, or `None` if it is proved that they all lose.
    /// `played` leads to `root` from the position that the table is about.
    pub fn winning_ply(
        &mut self,
        root: &State<W>,
        played: &[Ply],
        plies: &[Ply],
    ) -> Result<Option<Ply>, Stopped> {
        let line = played.iter().copied().fold(Key::of([self.question.code()]), line_key);
        Ok(search(self, root, Some(plies), line, UNLIMITED, 0)?.winning_ply)
    }

    /// Lists the children, leaving out the plies that superko bars. Returns the terms on which
    /// they are barred: the earliest board on the path that one of them would repeat.
    #[inline(always)]
    fn expand(
        &mut self,
        state: &State<W>,
        only: Option<&[Ply]>,
        line: Key,
    ) -> Result<Terms, Stopped> {
        let (first, mut barred) = (self.children.len(), Terms::NONE);
        self.unjudged.clear();
        for ply in state.plies() {
            self.meter.tick()?;
            if only.is_some_and(|plies| !plies.contains(&ply)) {
                continue;
            }
            let Some(next) = state.after(ply) else { continue };
            let mut keys = Keys { state: Key::default(), line: line_key(line, ply) };
            let (status, zone) = match (self.path.repeated_by(&next), self.question.endless_winner)
            {
                (Some(place), None) => {
                    barred = barred.and(Terms::leaning_on(place));
                    continue;
                }
                (Some(place), Some(winner)) => {
                    let terms = Terms::leaning_on(place);
                    (Status::Proved { mover_wins: winner == next.mover, terms }, None)
                }
                (None, _) => match self.plain_winner(state, &next)? {
                    Some((winner, held)) => {
                        let zone = next.zone_of_sure_area(winner, held, self.question);
                        let mover_wins = winner == next.mover;
                        let status = Status::Proved { mover_wins, terms: Terms::NONE };
                        (status, state.zone_before(ply, &next, winner, zone))
                    }
                    None => {
                        keys.state = next.key(self.images, self.question);
                        self.memo.prefetch(keys);
                        self.unjudged.push((self.children.len(), next));
                        (Status::Open(UNLIMITED), None)
                    }
                },
            };
            let child = Child { ply, keys, terms: self.path.terms_of(ply, &next), status, zone };
            self.children.push(child);
            if child.wins() {
                return Ok(barred);
            }
        }
        self.judge_children(state, first);
        Ok(barred)
    }

    /// Looks the open children up, and guesses at the new ones unless a ply is known to win.
    #[inline(always)]
    fn judge_children(&mut self, state: &State<W>, first: usize) {
        for (index, next) in &self.unjudged {
            let child = self.children[*index];
            if let Some((status, zone)) = self.recall(next, child.keys) {
                self.children[*index] = child.updated(state, next, status, zone);
                if self.children[*index].wins() {
                    return;
                }
            }
        }
        let children = &mut self.children[first..];
        (0..children.len()).for_each(|index| refute_likewise(children, index));
        for (index, next) in &self.unjudged {
            let Child { keys, status, .. } = self.children[*index];
            if status == Status::Open(UNLIMITED) {
                self.children[*index].status = Status::Open(self.first_guess(next, keys.state));
            }
        }
    }

    /// What is known of a state that is one ply from the end of the path.
    #[inline(always)]
    fn recall(&self, state: &State<W>, keys: Keys) -> Option<(Status, Zone<W>)> {
        let status = self.memo.recall(keys, self.path.footprint())?;
        let may_have_zone = matches!(status, Status::Proved { terms: Terms::NONE, .. });
        Some((status, if may_have_zone { self.zones.recall(state, keys.state) } else { None }))
    }

    #[inline(always)]
    fn remember(&self, state: &State<W>, keys: Keys, status: Status, zone: Zone<W>, nodes: u64) {
        if let Some(zone) = zone {
            self.zones.remember(state, keys.state, zone, nodes);
        }
        self.memo.remember(keys, self.path.len(), self.path.footprint(), status, nodes);
    }

    /// Who wins after the move from `before` to `state`, and with what safe territory, if that is plain.
    #[inline(always)]
    fn plain_winner(
        &mut self,
        before: &State<W>,
        state: &State<W>,
    ) -> Result<Option<(Color, Bits<W>)>, Stopped> {
        if let Some(mover_wins) = state.verdict(self.question) {
            return Ok(Some((if mover_wins { state.mover } else { before.mover }, Bits::EMPTY)));
        }
        let mut territory =
            Territory { grid: state.board.grid, memo: self.memo, meter: &mut self.meter };
        Ok(territory.winning_spaces(before, state, self.question)?.map(|held| (before.mover, held)))
    }

    #[inline(always)]
    fn first_guess(&self, state: &State<W>, key: Key) -> ProofNumbers {
        let mut numbers = match self.judge {
            Some((judge, _)) if W == 1 => {
                let [proof, disproof] = judge.cost(&practice::sight(state)).proof_numbers();
                ProofNumbers { proof: proof as u64, disproof: disproof as u64 }
            }
            _ => guess::proof_numbers(state, self.question),
        };
        if self.thread > 0 && self.judge.is_none() {
            numbers.disproof += numbers.disproof / 8 * (mix(key.low ^ self.thread as u64) % 8);
        }
        numbers
    }
}

/// Works on a node until it is proved or one of its numbers reaches that in `limit`. At the root,
/// `only` lists the plies to consider.
#[cfg_attr(
    not(debug_assertions),
    multiversion::multiversion(targets("x86_64+avx2+bmi1+bmi2+popcnt"))
)]
fn search<const W: usize>(
    worker: &mut Worker<W>,
    state: &State<W>,
    only: Option<&[Ply]>,
    line: Key,
    limit: ProofNumbers,
    depth: usize,
) -> Result<Finding<W>, Stopped> {
    worker.meter.tick()?;
    if depth == MAX_DEPTH {
        return Ok(Finding::open(ProofNumbers { proof: HOPELESS, disproof: HOPELESS }));
    }
    worker.path.push(state);
    let first = worker.children.len();
    let barred = worker.expand(state, only, line)?;
    let claims = worker.judge.map(|(_, claims)| claims);
    let finding = loop {
        let children = &worker.children[first..];
        let (numbers, best, best_numbers, runner_up) = match summarise(children, barred, claims) {
            Summary::Won(index, terms) => {
                break Finding::proved(Some(children[index].ply), terms, children[index].zone);
            }
            Summary::Lost(terms) => {
                let zones = children.iter().map(|child| (child.ply, child.zone));
                break Finding::proved(None, terms, state.zone_of_loss(zones));
            }
            Summary::Open { numbers, best, best_numbers, runner_up } => {
                (numbers, best, best_numbers, runner_up)
            }
        };
        if numbers.proof >= limit.proof || numbers.disproof >= limit.disproof {
            break Finding::open(numbers);
        }
        let child @ Child { ply, keys, .. } = children[best];
        let next = state.after(ply).expect("a listed ply");
        let (status, zone) = match worker.recall(&next, keys) {
            // A transposition or another thread has settled the child since it was listed.
            Some(known @ (Status::Proved { .. }, _)) => known,
            _ => {
                // The 1 + epsilon trick: stay until the child's disproof number is twice the runner-up's,
                // not just above it, so that the search seldom switches between the two.
                let least_rise = 1 + if claims.is_some() { best_numbers.disproof / 4 } else { 0 };
                let limit = ProofNumbers {
                    proof: (limit.disproof - numbers.disproof).saturating_add(best_numbers.proof),
                    disproof: limit
                        .proof
                        .min(runner_up.saturating_mul(2))
                        .max(best_numbers.disproof + least_rise),
                };
                let start = worker.meter.nodes();
                claims.inspect(|claims| claims.claim(keys.state));
                let Finding { status, zone, .. } =
                    search(worker, &next, None, keys.line, limit, depth + 1)?;
                claims.inspect(|claims| claims.release(keys.state));
                worker.remember(&next, keys, status, zone, worker.meter.nodes() - start);
                (status, zone)
            }
        };
        worker.children[first + best] = child.updated(state, &next, status, zone);
        refute_likewise(&mut worker.children[first..], best);
    };
    worker.children.truncate(first);
    worker.path.pop();
    Ok(finding)
}
