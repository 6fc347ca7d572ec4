//! Checking a winner's move against every defence, and the searches for short wins.

use super::store::{Branch, Plans, Reply, TurnId};
use super::zone::Zone;
use crate::board::{Bits, Color, Key};
use crate::games::row::RowPosition;
use crate::games::row::shapes::{ShapeBoard, Threat};
use crate::search::{Budget, Meter, Stopped};

/// `None` proves nothing: only that no plan was found.
pub type Found<T> = Result<Option<T>, Stopped>;

/// Where the winner's moves come from.
#[derive(Clone, Copy)]
pub enum Guide {
    /// A search of some forcing moves, within so many plies.
    Search(Forcing, usize),
    /// The plan of a position that is much the same: Kawano's simulation.
    Like(TurnId),
    /// Whatever works, and the solver at last. There may be a plan to try first.
    Solver(Option<TurnId>),
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Forcing {
    Fours,
    /// Also threes, and moves that threaten a short VCF.
    Threats,
}

/// The longest VCF that a search takes for a threat.
const LONGEST_THREAT: usize = 7;

pub struct Search<'a, const WORDS: usize> {
    pub plans: &'a mut Plans<WORDS>,
    pub board: ShapeBoard<WORDS>,
    pub root: &'a RowPosition,
    /// The stones that have been added to the root.
    pub path: Vec<(Color, usize)>,
    pub budget: &'a Budget<'a>,
    meter: Meter<'a>,
    last_node: u64,
}

impl<'a, const WORDS: usize> Search<'a, WORDS> {
    pub fn new(plans: &'a mut Plans<WORDS>, root: &'a RowPosition, budget: &'a Budget) -> Self {
        let (board, meter) = (ShapeBoard::new(root), budget.meter());
        Self { plans, board, root, path: Vec::new(), budget, meter, last_node: u64::MAX }
    }

    /// Answers every move of the loser's.
    pub fn defend(&mut self, guide: Guide) -> Found<TurnId> {
        let loser = self.loser();
        let is_allowed = |search: &Self, cell| !search.board.is_forbidden(loser, cell);
        let can_move = |search: &Self, cells: Bits<WORDS>| {
            cells.into_iter().any(|cell| is_allowed(search, cell))
        };
        if !self.board.at_least(loser, Threat::Five).is_empty()
            || !can_move(self, self.board.empty())
        {
            return Ok(None);
        }
        let mut model = if let Guide::Solver(model) = guide { model } else { None };
        let other = self.threat(guide, model)?;
        let (mut zone, mut plies, mut tries) = (Zone::WHOLE_BOARD, 0, self.board.empty());
        if let Some(other) = other {
            let needs = self.zone_of(other);
            (zone, tries) = (needs.after_spare_move(), tries & needs.first());
            if can_move(self, self.board.empty() - tries) {
                plies = 1 + self.plans.plies(other);
            }
        } else if !matches!(guide, Guide::Solver(_)) {
            return Ok(None);
        }

        let mut branches: Vec<Branch> = Vec::new();
        let mut fours = self.board.at_least(loser, Threat::Four) & tries;
        for cell in self.most_testing_first(tries) {
            if !is_allowed(self, cell) {
                // Renju: another black stone, near or far, might lift the ban.
                zone = Zone::WHOLE_BOARD;
                continue;
            }
            if matches!(guide, Guide::Solver(_)) && fours.contains(cell) {
                // The fours come last. Once one is blocked, the replies so far will often do again.
                model = Some(self.plans.add((other, &branches), plies, zone));
                fours = Bits::EMPTY;
            }
            self.tick()?;
            self.place(loser, cell);
            let reply = match guide {
                Guide::Search(Forcing::Fours, plies) => self.attack(Forcing::Fours, plies - 1),
                Guide::Search(moves, plies) => self.shortest(moves, plies - 1),
                Guide::Like(turn) => self.imitate(turn, Some(cell)),
                Guide::Solver(_) => {
                    self.win_by_any_means(model.map(|turn| (turn, Some(cell))), other, &branches)
                }
            };
            let found = reply.map(|reply| reply.map(|reply| (reply, self.zone_of(reply))));
            self.undo();
            let Some((reply, needs)) = found? else { return Ok(None) };
            (zone, plies) = (zone.with(needs), plies.max(1 + self.plans.plies(reply)));
            branches.push((cell as u16, reply));
        }
        Ok(Some(self.plans.add((other, &branches), plies, zone)))
    }

    /// How the winner would win if the loser passed.
    pub fn threat(&mut self, guide: Guide, model: Option<TurnId>) -> Found<Reply> {
        match guide {
            Guide::Search(Forcing::Fours, _) => Ok(self.five()),
            Guide::Search(_, plies) => self.shortest(Forcing::Fours, LONGEST_THREAT.min(plies - 1)),
            Guide::Like(turn) => self.imitate(turn, None),
            Guide::Solver(_) => self.win_after_pass(model),
        }
    }

    /// The shortest win by such moves, within so many plies.
    pub fn shortest(&mut self, moves: Forcing, plies: usize) -> Found<Reply> {
        let mut tries = (1..=plies).step_by(2).map(|plies| self.attack(moves, plies));
        tries.find_map(Result::transpose).transpose()
    }

    /// Any win by such moves, within so many plies.
    pub fn attack(&mut self, moves: Forcing, plies: usize) -> Found<Reply> {
        let (key, known) = (self.board.key(), self.known_win());
        if let Some(win) = known.filter(|&win| self.plans.plies(win) <= plies) {
            return Ok(Some(win));
        }
        let failed = self.plans.failures.get(&key).map_or(0, |failed| failed[moves as usize]);
        if plies < 3 || plies <= failed.into() {
            return Ok(None);
        }
        let candidates = self.candidates(moves, plies);
        for cell in candidates.into_iter().flatten() {
            if let Some(win) = self.try_move(cell, Guide::Search(moves, plies - 1))? {
                return Ok(Some(win));
            }
        }
        if candidates.iter().any(|cells| !cells.is_empty()) {
            self.plans.failures.entry(key).or_default()[moves as usize] = plies as u8;
        }
        Ok(None)
    }

    /// The moves that may win in time, the strongest first.
    fn candidates(&self, moves: Forcing, plies: usize) -> [Bits<WORDS>; 4] {
        let at_least = |threat| self.board.at_least(self.plans.winner, threat);
        // In Renju any four may win for White, because its block may be forbidden.
        let may_trap = self.board.rule().restricts(self.loser());
        let fours = if may_trap || plies > 5 { Threat::Four } else { Threat::FourPlus };
        let all = match (self.forced_block(), moves, plies) {
            (Some(block), ..) => Bits::single(block),
            (_, _, 3) if !may_trap => at_least(Threat::OpenFour),
            (_, Forcing::Fours, _) | (_, _, 3) => at_least(fours),
            (_, _, 5) => at_least(Threat::DoubleThree),
            _ => at_least(Threat::ThreePlus),
        };
        let [best, good, fair] = [Threat::OpenFour, Threat::FourThree, Threat::OpenThreePlus]
            .map(|is| at_least(is) & all);
        [best, good - best, fair - good, all - fair]
    }

    /// The plan that begins with this move of the winner's, who has no five to make.
    pub fn try_move(&mut self, cell: usize, guide: Guide) -> Found<Reply> {
        let winner = self.plans.winner;
        if !self.board.empty().contains(cell) || self.board.is_forbidden(winner, cell) {
            return Ok(None);
        }
        self.tick()?;
        self.place(winner, cell);
        let turn = self.defend(guide);
        self.undo();
        let reply = turn?.map(|turn| Reply::new(cell, Some(turn)));
        self.plans.wins.extend(reply.map(|reply| (self.board.key(), reply)));
        Ok(reply)
    }

    /// The zone of a reply to the present position.
    pub fn zone_of(&self, reply: Reply) -> Zone<WORDS> {
        let zone = match reply.next {
            None => Zone::of_five(&self.board, self.loser()),
            // Renju: a white stone might make a false three of Black's a true one.
            Some(_) if self.board.looks_forbidden(self.plans.winner, reply.cell()) => {
                Zone::WHOLE_BOARD
            }
            Some(turn) => self.plans.turns[turn as usize].zone,
        };
        zone.with_point(reply.cell())
    }

    /// The loser's moves: blocks, then the rest, then the loser's own fours.
    pub fn most_testing_first(
        &self,
        cells: Bits<WORDS>,
    ) -> impl Iterator<Item = usize> + use<WORDS> {
        let fours = self.board.at_least(self.loser(), Threat::Four) & cells;
        let [best, good] = [Threat::Four, Threat::OpenThree]
            .map(|is| self.board.at_least(self.plans.winner, is) & (cells - fours));
        [best, good - best, cells - good - fours, fours].into_iter().flatten()
    }

    /// Runs a search that gives up after so many nodes.
    pub fn briefly(
        &mut self,
        nodes: u64,
        search: impl FnOnce(&mut Self) -> Found<Reply>,
    ) -> Option<Reply> {
        self.last_node = self.meter.nodes() + nodes;
        let found = search(self);
        self.last_node = u64::MAX;
        found.ok()?
    }

    pub fn known_win(&self) -> Option<Reply> {
        self.five().or_else(|| self.plans.wins.get(&self.board.key()).copied())
    }

    fn five(&self) -> Option<Reply> {
        Some(Reply::new(self.board.at_least(self.plans.winner, Threat::Five).first()?, None))
    }

    pub fn forced_block(&self) -> Option<usize> {
        self.board.at_least(self.loser(), Threat::Five).first()
    }

    /// Notes that play goes on with this reply from the board with that key.
    pub fn put_to_use(&mut self, key: Key, reply: Reply) {
        let key = key ^ self.stone_key(self.plans.winner, reply.cell());
        self.plans.in_use.extend(reply.next.map(|turn| (key, turn)));
    }

    pub fn stone_key(&self, color: Color, cell: usize) -> Key {
        self.board.key_after(color, cell) ^ self.board.key()
    }

    pub fn loser(&self) -> Color {
        self.plans.winner.opponent()
    }

    pub fn place(&mut self, color: Color, cell: usize) {
        self.board.place(color, cell);
        self.path.push((color, cell));
    }

    pub fn undo(&mut self) {
        self.board.undo();
        self.path.pop();
    }

    fn tick(&mut self) -> Result<(), Stopped> {
        if self.meter.nodes() >= self.last_node || self.plans.is_full() {
            return Err(Stopped);
        }
        self.meter.tick()
    }
}
