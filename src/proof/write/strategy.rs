//! Writing out a strategy that the threat prover has kept, with no further search.

use super::row::Writer;
use super::{Unfinished, library};
use crate::board::{Bits, Move, Point};
use crate::games::row::Cursor;
use crate::proof::check::row::{Draft, Position};
use crate::proof::format::{Answer, Next, Reply, RowKind};

impl<const W: usize> Writer<'_, '_, '_, W> {
    /// Plays on `cell`, and finds or writes the lemma from which the strategy goes on.
    pub(super) fn follow(
        &mut self,
        before: &Position<W>,
        cell: usize,
        cursor: Cursor,
    ) -> Result<Reply, Unfinished> {
        let mv = Some(self.checker.rules.grid.point(cell).into());
        let is_strict = self.checker.rules.kind != RowKind::Freestyle;
        let after = Position { own: before.own | Bits::single(cell), is_strict, ..before.clone() };
        let key = library::key_of_stones(&after);
        if let Some(next) = self.library.after_attack(&self.checker, &after, key, (cell, cursor)) {
            return Ok(Reply { mv, next });
        }
        let index = self.follow_from(after, cursor)?;
        self.library.file_attack::<W>(&self.checker.rules.grid, key, (cell, cursor), index);
        Ok(Reply { mv, next: Next::Lemma { index, symmetry: 0 } })
    }

    /// Writes the lemma for a position with the opponent to move, and returns its index.
    pub(super) fn follow_from(
        &mut self,
        position: Position<W>,
        cursor: Cursor,
    ) -> Result<usize, Unfinished> {
        let defences = self.guide.defences(cursor);
        let pairs = self.pairs_of_idle_fours(&position, &defences);
        // Outside freestyle the checker may refuse a pair, here or further on, though the strategy
        // holds. Then each four gets an answer of its own.
        if !pairs.is_empty() {
            let paired = Position { pairs: [&position.pairs[..], &pairs].concat(), ..position };
            match self.answer_all(paired, &defences, cursor) {
                Ok(index) if self.checker.apply(index, 0, &position).is_ok() => return Ok(index),
                Ok(_) | Err(Unfinished::Step(_)) => {}
                Err(other) => return Err(other),
            }
        }
        self.answer_all(position, &defences, cursor)
    }

    fn answer_all(
        &mut self,
        position: Position<W>,
        defences: &[(Point, Option<Point>)],
        cursor: Cursor,
    ) -> Result<usize, Unfinished> {
        let idle_fours = defences.iter().filter(|(_, block)| block.is_some());
        let idle_fours = idle_fours.map(|it| self.checker.rules.grid.cell(it.0)).collect();
        let (mut draft, mut answers) = (Draft::new(&self.checker, position)?, Vec::new());
        let order: Vec<_> = defences.iter().map(|it| self.checker.rules.grid.cell(it.0)).collect();
        let (mut defence, pending) = (None, self.pending.len());
        loop {
            let point = defence.map(|cell| self.checker.rules.grid.point(cell));
            let reply = self.reply_from(&draft.position, defence, cursor)?;
            let answer = Answer { to: point.map_or(Move::Pass, Move::Place), reply };
            // On a crowded board, the answer to a pass may answer no real move.
            match draft.add(&self.checker, answer) {
                Ok(()) => self.hold(answer, &mut answers),
                Err(flaw) if defence.is_some() => return Err(flaw.into()),
                Err(_) => {}
            }
            defence = self.unanswered(&draft, &order, idle_fours);
            if defence.is_none() {
                self.pending.truncate(pending);
                return self.write(draft, answers);
            }
        }
    }

    /// The strategy's reply to a defence or a pass.
    fn reply_from(
        &mut self,
        position: &Position<W>,
        defence: Option<usize>,
        cursor: Cursor,
    ) -> Result<Reply, Unfinished> {
        let theirs = position.theirs | defence.into_iter().collect();
        let (position, grid) = (Position { theirs, ..position.clone() }, &self.checker.rules.grid);
        if let Some(five) = self.five(self.prover, &position) {
            return Ok(Reply { mv: Some(grid.point(five).into()), next: Next::End });
        }
        let is_free = |point| !position.own.contains(grid.cell(point));
        let attack = self.guide.answer(cursor, defence.map(|cell| grid.point(cell)), &is_free);
        let attack = attack.ok_or("the strategy has a gap")?;
        self.follow(&position, grid.cell(attack.point), attack.next)
    }

    /// A pair for each four that the strategy only blocks, where it would also block the other point.
    fn pairs_of_idle_fours(
        &self,
        position: &Position<W>,
        defences: &[(Point, Option<Point>)],
    ) -> Vec<Bits<W>> {
        let (mut pairs, mut taken) = (Vec::new(), position.own | position.conceded());
        for (four, block) in defences.iter().filter_map(|&(four, block)| Some((four, block?))) {
            let pair: Bits<W> = self.cells(&[four, block]).collect();
            if defences.contains(&(block, Some(four)))
                && !pair.intersects(taken)
                && !self.checker.rules.restricts(self.prover)
            {
                pairs.push(pair);
                taken |= pair;
            }
        }
        pairs
    }
}
