//! Solving capture Go: by alpha-beta, and by df-pn with a learned guess where that takes long.

mod ladder;
mod search;
mod tree;

use std::sync::OnceLock;

use self::ladder::wins_by_ataris;
use self::search::DfPn;
use self::tree::{CaptureGo, CaptureState};
use super::learning::Schedule;
use crate::board::{Color, Size};
use crate::games::go::board::Board;
use crate::search::{AlphaBeta, Budget, Stopped, Table, Tree};

pub struct Prover<const W: usize> {
    schedule: Schedule,
    quick: AlphaBeta<CaptureGo<W>>,
    /// For df-pn. It is made when first needed, in the memory that the quick search leaves.
    table: OnceLock<Table<0>>,
    spare_bytes: usize,
}

impl<const W: usize> Prover<W> {
    pub fn new(size: Size, schedule: Schedule, budget: &Budget) -> Self {
        let spare_bytes = if W == 1 { budget.memory() / 8 * 7 } else { 0 };
        let rest = budget.with_memory(budget.memory() - spare_bytes);
        let quick = AlphaBeta::new(CaptureGo::new(size), &rest);
        Self { schedule, quick, table: OnceLock::new(), spare_bytes }
    }

    /// Where `mover` wins, or `None` if it is proved to lose.
    pub fn winning_bit(
        &self,
        board: &Board<W>,
        mover: Color,
        budget: &Budget,
    ) -> Result<Option<usize>, Stopped> {
        let (tree, root) = (self.quick.tree(), CaptureState::new(board, mover));
        if let Some(bit) = root.capture() {
            return Ok(Some(bit));
        } else if const { W > 1 } {
            return self.quick.best_move(&root, budget);
        }
        let children = tree.moves(&root).map(|bit| tree.after(&root, bit));
        let openings = || children.filter(|next| !wins_by_ataris(next)).collect();
        self.schedule.run(tree, openings, budget, |judge, budget| match judge {
            None => self.quick.best_move(&root, budget),
            Some(judge) => {
                let table = self.table.get_or_init(|| Table::new(self.spare_bytes));
                DfPn { tree, table }.winning_bit(&root, judge, budget)
            }
        })
    }
}
