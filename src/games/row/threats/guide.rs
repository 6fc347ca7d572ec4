//! What the threat search can tell the writer of a proof about any later position.

use super::costs::HOPELESS;
use super::prover::Prover;
use super::search::{Path, Status};
use super::vcf::{self, Thorough};
use crate::board::Color;
use crate::games::row::advice::{Advice, Method, ProofStep};
use crate::search::{Budget, Stopped};

pub trait ThreatGuide {
    /// Looks for the attacker's win after `steps`, for about `nodes` nodes. `None` says that the
    /// threats have run out, which proves nothing.
    fn advise(
        &self,
        steps: &[ProofStep],
        mover: Color,
        nodes: u64,
        budget: &Budget,
    ) -> Result<Option<Advice>, Stopped>;
}

impl<const WORDS: usize, const PAYLOAD: usize> ThreatGuide for Prover<WORDS, PAYLOAD> {
    fn advise(
        &self,
        steps: &[ProofStep],
        mover: Color,
        nodes: u64,
        budget: &Budget,
    ) -> Result<Option<Advice>, Stopped> {
        self.race(budget, |precedents, budget| {
            let turn = budget.at_most(nodes);
            let (mut search, mut path) = (self.search(precedents, &turn), Path::default());
            for (color, point) in steps.iter().filter_map(|step| step.stone()) {
                path = search.play(color, search.board.size().bit(point), path);
            }
            let (size, is_attacker) = (search.board.size(), mover == search.attacker);
            let won = |first: u16| {
                let point = is_attacker.then(|| size.point_at(first.into()));
                Ok(Some(Advice { method: Method::Threats, point }))
            };
            // A VCF has the smallest proof.
            let for_vcf = budget.at_most(nodes.saturating_mul(Self::FOURS_PER_NODE));
            let (dead_ends, meter) = (&search.memory.dead_ends, for_vcf.meter());
            let mut scope = Thorough { dead_ends, meter, status: Ok(()) };
            if is_attacker
                && (search.has_quick_vcf(mover)
                    || vcf::find(&mut search.board, mover, &mut scope, &mut search.vcf))
            {
                return won(search.vcf[search.vcf.len() - 1]);
            }
            match search.visit(mover, HOPELESS, path)? {
                Status::Won(zone) => won(zone.first),
                Status::Open(_) => scope.status.map(|()| None),
            }
        })
    }
}
