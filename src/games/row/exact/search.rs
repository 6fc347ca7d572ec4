//! The depth-first proof search: can the attacker force a win?
//!
//! It is alpha-beta with two values. Each node returns a [`Verdict`], whose zone lets the parent
//! skip moves. That is relevance-zone search.

use super::memo::{Address, Memo};
use super::ordering::MoveList;
use super::policy::{Networks, Policy};
use super::refutations::Refutations;
use super::state::{Side, State};
use super::vcf::find_vcf;
use super::verdict::Verdict;
use super::{pairing, twins};
use crate::board::{Bits, Key};
use crate::search::{Budget, Claims, Meter, Stopped};

/// How many of the defender's best moves are tested for a pairing before any is searched.
const PAIRING_LOOK_AHEAD: usize = 4;

/// How often a thread looks whether another has settled a node that it is still under.
const NODES_BETWEEN_LOOKS: u64 = 16;

/// Why a search was left without a verdict.
enum Halt {
    Stopped,
    /// Another thread has settled a node on this one's path.
    Overtaken,
}

impl From<Stopped> for Halt {
    fn from(_: Stopped) -> Self {
        Self::Stopped
    }
}

/// One thread's part in a proof.
struct Worker<'a, const Z: usize> {
    memo: &'a Memo<Z>,
    claims: &'a Claims,
    meter: Meter<'a>,
    path: Vec<Key>,
    next_look: u64,
    policy: Policy<'a>,
}

/// Which side gets its way, on all threads.
pub fn prove<const P: usize, const L: usize, const Z: usize>(
    state: &State<P, L>,
    mover: Side,
    memo: &Memo<Z>,
    budget: &Budget,
) -> Result<Verdict<P>, Stopped> {
    prove_with(Some(Networks::built_in()), state, mover, memo, budget)
}

/// As [`prove`], with other networks to order the moves, or with none.
pub fn prove_with<const P: usize, const L: usize, const Z: usize>(
    networks: Option<&Networks>,
    state: &State<P, L>,
    mover: Side,
    memo: &Memo<Z>,
    budget: &Budget,
) -> Result<Verdict<P>, Stopped> {
    if let Some(point) = state.winning_points(mover).first() {
        // Nothing reads the zone of a root, so it may as well hold every empty point.
        return Ok(Verdict::new(mover, state.empty).by_playing(point));
    }
    let claims = &Claims::default();
    budget.race(|_, budget| {
        let meter = budget.meter();
        let mut worker = Worker {
            memo,
            claims,
            meter,
            path: Vec::new(),
            next_look: 0,
            policy: Policy::new(networks),
        };
        loop {
            match decide(&mut worker, state, mover) {
                Ok(verdict) => return Ok(verdict),
                Err(Halt::Stopped) => return Err(Stopped),
                // The other thread's verdict left the table before it could be read.
                Err(Halt::Overtaken) => {}
            }
        }
    })
}

/// The mover never has a winning point here: the parent has blocked it, or knew that it had lost.
#[cfg_attr(
    not(debug_assertions),
    multiversion::multiversion(targets("x86_64+avx2+bmi1+bmi2+popcnt"))
)]
fn decide<const P: usize, const L: usize, const Z: usize>(
    worker: &mut Worker<Z>,
    state: &State<P, L>,
    mover: Side,
) -> Result<Verdict<P>, Halt> {
    worker.tick()?;
    let threats = state.winning_points(mover.other());
    if let Some(block) = threats.first() {
        if threats.len() > 1 {
            return Ok(Verdict::new(mover.other(), Bits::EMPTY).by_forcing(threats, state));
        }
        if mover == Side::Defender
            && let Some(pairs) = pairing::after_block(state, block)
        {
            return Ok(Verdict::new(mover, pairs).by_playing(block));
        }
        let verdict = decide(worker, &state.after(mover, block), mover.other())?;
        let has_won = verdict.winner == mover;
        return Ok(if has_won {
            verdict.by_playing(block)
        } else {
            verdict.by_forcing(threats, state)
        });
    }
    if let Some(verdict) = find_vcf(state, mover) {
        return Ok(verdict);
    }
    let mut state = *state;
    let has_free_pairs = mover == Side::Attacker && state.is_relaxed();
    let pairs = if has_free_pairs { twins::pair_off(&mut state) } else { Bits::EMPTY };
    if state.live(Side::Attacker).is_empty() {
        return Ok(Verdict::new(Side::Defender, pairs));
    }
    let verdict = worker.recall_or_search(&state, mover)?;
    Ok(if verdict.winner == Side::Defender { verdict.relying_on(pairs) } else { verdict })
}

impl<const Z: usize> Worker<'_, Z> {
    #[inline(always)]
    fn tick(&mut self) -> Result<(), Halt> {
        self.meter.tick()?;
        if self.meter.nodes() >= self.next_look {
            self.next_look = self.meter.nodes() + NODES_BETWEEN_LOOKS;
            if self.path.iter().any(|&key| self.memo.holds(key)) {
                return Err(Halt::Overtaken);
            }
        }
        Ok(())
    }

    #[inline(always)]
    fn recall_or_search<const P: usize, const L: usize>(
        &mut self,
        state: &State<P, L>,
        mover: Side,
    ) -> Result<Verdict<P>, Halt> {
        let address = Address::of(state, mover);
        if let Some(verdict) = self.memo.get(address) {
            return Ok(verdict);
        }
        let start = self.meter.nodes();
        self.path.push(address.key);
        let result = self.search(state, mover, address.key);
        self.path.pop();
        match result {
            Ok(verdict) => self.memo.put(address, verdict, self.meter.nodes() - start),
            Err(Halt::Overtaken) => return self.memo.get(address).ok_or(Halt::Overtaken),
            Err(Halt::Stopped) => {}
        }
        result
    }

    /// Neither side has a winning point.
    #[inline(always)]
    fn search<const P: usize, const L: usize>(
        &mut self,
        state: &State<P, L>,
        mover: Side,
        key: Key,
    ) -> Result<Verdict<P>, Halt> {
        // A defender who holds without using any line of their own holds in the real game too.
        // The converse is false, so a win for the attacker there is ignored.
        if mover == Side::Defender && !state.is_relaxed() {
            let relaxed = decide(self, &state.relaxed(), mover)?;
            if relaxed.winner == mover {
                return Ok(relaxed);
            }
        }
        let mut refutations = Refutations::none_yet(state);
        if let Some(after_a_pass) = find_vcf(state, mover.other()) {
            refutations.add(None, after_a_pass.zone);
        }
        // Most of the relaxed defender's nodes end in a pairing after the obvious move, and so are
        // not worth the policy's time.
        let may_pair = mover == Side::Defender && state.is_relaxed();
        let mut tried = Bits::EMPTY;
        if may_pair {
            let mut moves = MoveList::by_lines(state, mover, refutations.open);
            if let Some(verdict) = self.pair_after(state, &mut moves, 1, &mut tried)? {
                return Ok(verdict);
            }
        }
        let mut moves = MoveList::by_policy(state, mover, refutations.open, &mut self.policy);
        if may_pair
            && let Some(verdict) =
                self.pair_after(state, &mut moves, PAIRING_LOOK_AHEAD, &mut tried)?
        {
            return Ok(verdict);
        }
        while let Some(point) = self.claim_move(state, key, &mut moves, &mut refutations) {
            let verdict = decide(self, &state.after(mover, point), mover.other());
            self.claims.release(key.with(point as u64));
            let verdict = verdict?;
            if verdict.winner == mover {
                return Ok(verdict.by_playing(point));
            }
            refutations.add(Some(point), verdict.zone);
        }
        Ok(refutations.into_verdict(mover.other()))
    }

    /// The best open move that no other thread is on, or else the best open move.
    ///
    /// Each call starts again from the top. So a move that another thread has just finished is
    /// read from the table, and its zone can spare the next search.
    #[inline(always)]
    fn claim_move<const P: usize, const L: usize>(
        &self,
        state: &State<P, L>,
        key: Key,
        moves: &mut MoveList,
        refutations: &mut Refutations<P>,
    ) -> Option<usize> {
        let (mut rank, mut best_claimed) = (0, None);
        while !refutations.open.is_empty()
            && let Some(point) = moves.ranked(rank)
        {
            rank += 1;
            if refutations.needs_search(state, point) {
                if self.claims.try_claim(key.with(point as u64)) {
                    return Some(point);
                }
                best_claimed = best_claimed.or(Some(point));
            }
        }
        best_claimed
    }

    /// Tests the defender's `count` best moves for a pairing. It skips those that have been
    /// `tried`, and those that one of them dominates.
    #[inline(always)]
    fn pair_after<const P: usize, const L: usize>(
        &mut self,
        state: &State<P, L>,
        moves: &mut MoveList,
        count: usize,
        tried: &mut Bits<P>,
    ) -> Result<Option<Verdict<P>>, Halt> {
        for rank in 0..count {
            let Some(point) = moves.ranked(rank) else { break };
            if tried.is_empty() || !tried.intersects(state.dominators(point) | Bits::single(point))
            {
                self.meter.tick()?;
                tried.insert(point);
                if let Some(pairs) = pairing::after_block(state, point) {
                    return Ok(Some(Verdict::new(Side::Defender, pairs).by_playing(point)));
                }
            }
        }
        Ok(None)
    }
}
