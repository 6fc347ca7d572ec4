//! Writing a proof of Go, NoGo or capture Go.

use super::{Desk, Unfinished};
use crate::board::{FastMap, Key, Move};
use crate::game::Position;
use crate::games::go::{GoPosition, Query, Solver, solver};
use crate::proof::check::go::{Board, Checker, Debts, OPPONENT, PROVER, Turn};
use crate::proof::check::{Lemmas, by_side};
use crate::proof::format::{Answer, Header, LemmaText, Next, Reply};
use crate::search::{Budget, Stopped};

/// No line of play is followed further than this, for the sake of the stack.
const MAX_DEPTH: usize = 1000;
/// How many of the latest lemmas about one board are tried against a new history.
const LEMMAS_TRIED: usize = 4;

/// The format has no lemma for a komi beyond the board. So either the winner always passes, and
/// the proof lists each way to fill at most so many points, or it soon makes a safe group.
const MOST_POINTS_TO_FILL: usize = 16;
const NODES_TO_FIND_SAFETY: u64 = 500_000;
const KOMI_BEYOND_BOARD: &str = "the komi alone decides this game, which a proof file cannot \
    state: it would have to list every way to fill the board";

pub(super) fn prove<const W: usize>(
    start: &GoPosition,
    header: &Header,
    desk: &mut Desk,
) -> Result<Reply, Unfinished> {
    if let Some(outcome) = start.outcome() {
        return desk.finished(outcome);
    }
    let checker = Checker::<W>::new(header, desk.claim)?;
    let solver = solver(start, desk.budget).ok_or("the solver cannot take this position")?;
    let (past, passes, to_decide) = (checker.history.clone(), checker.passes, desk.to_decide);
    let (played, choices, known) = Default::default();
    let size = start.size();
    let loser = Some(desk.claim.prover.opponent());
    let to_fill = size.points().filter(|&point| start.stone_at(point) != loser).count();
    let only_passes = start.winner_by_komi().is_some() && to_fill <= MOST_POINTS_TO_FILL;
    let mut writer = Writer { desk, checker, solver, only_passes, past, played, choices, known };

    let is_provers_turn = start.to_move() == writer.desk.claim.prover;
    let moves: Vec<_> = writer.legal_moves().into_iter().map(|(mv, _)| mv).collect();
    let is_true = match start.winner_by_komi() {
        None => writer.advise(&moves, to_decide)?.is_some() == is_provers_turn,
        Some(winner) if winner != writer.desk.claim.prover => false,
        Some(_) if only_passes => true,
        Some(_) => {
            let soon = to_decide.at_most(NODES_TO_FIND_SAFETY);
            writer
                .advise(&moves, &soon)
                .map(|_| true)
                .map_err(|Stopped| Unfinished::Unsupported(KOMI_BEYOND_BOARD))?
        }
    };
    writer.desk.begin(is_true)?;
    let reply = if is_provers_turn {
        writer.reply(passes)?
    } else {
        writer.lemma(passes == 1)?.map(|next| Reply { mv: None, next })
    };
    let reply = reply.ok_or("the solver finds no reply")?;
    writer.checker.conclude(reply)?;
    Ok(reply)
}

struct Writer<'a, 'd, 'o, const W: usize> {
    desk: &'a mut Desk<'d, 'o>,
    checker: Checker<W>,
    solver: Box<dyn Solver + 'a>,
    /// Whether the prover wins on the komi alone, and needs no solver.
    only_passes: bool,
    /// Every turn of the game, up to the one in hand.
    past: Vec<Turn<W>>,
    /// The moves since the root.
    played: Vec<Move>,
    /// The boards before and after each of the prover's among them.
    choices: Vec<[Board<W>; 2]>,
    known: FastMap<Key, Vec<usize>>,
}

impl<const W: usize> Writer<'_, '_, '_, W> {
    /// Finds the prover's move, and writes the lemmas that justify it. There may be none, where
    /// the solver's earlier advice has led in a circle.
    fn reply(&mut self, passes: usize) -> Result<Option<Reply>, Unfinished> {
        if passes >= 2 {
            return Ok(self.holds(passes, Reply::OVER).then_some(Reply::OVER));
        }
        let mut moves = self.legal_moves();
        for &(mv, after) in &moves {
            if let Some(reply) = self.ready_reply(passes, mv, after)? {
                return Ok(Some(reply));
            }
        }
        moves.retain(|&(mv, _)| mv != Move::Pass || passes == 0);
        while self.played.len() < MAX_DEPTH {
            let among: Vec<_> = moves.iter().map(|&(mv, _)| mv).collect();
            let advice = self.desk.ask(|budget| self.advise(&among, budget))?;
            let Some(at) = among.iter().position(|&mv| Some(mv) == advice) else { break };
            let (mv, after) = moves.remove(at);
            self.choices.push([self.now().board, after]);
            let next = self.after(mv, after, |writer| writer.lemma(mv == Move::Pass))?;
            self.choices.pop();
            if let Some(next) = next {
                return Ok(Some(Reply { mv: Some(mv), next }));
            }
        }
        Ok(None)
    }

    /// The reply with this move, if it needs no search.
    fn ready_reply(
        &mut self,
        passes: usize,
        mv: Move,
        after: Board<W>,
    ) -> Result<Option<Reply>, Unfinished> {
        let has_passed = mv == Move::Pass;
        if self.lemmas_about(after, has_passed).next().is_none()
            && self.checker.safe_stones(after, has_passed).is_some()
        {
            self.write(after, LemmaText { has_passed, is_safe: true, ..LemmaText::default() })?;
        }
        let reasons =
            [Next::End, Next::Cycle].into_iter().chain(self.lemmas_about(after, has_passed));
        let mut replies = reasons.map(|next| Reply { mv: Some(mv), next });
        Ok(replies.find(|&reply| self.holds(passes, reply)))
    }

    fn lemmas_about(&self, board: Board<W>, has_passed: bool) -> impl Iterator<Item = Next> {
        self.checker.rules.grid.symmetries().flat_map(move |symmetry| {
            let known = self.known.get(&key(self.checker.image(symmetry, board), has_passed));
            let latest = known.into_iter().flatten().rev().take(LEMMAS_TRIED);
            latest.map(move |&index| Next::Lemma { index, symmetry })
        })
    }

    fn holds(&self, passes: usize, reply: Reply) -> bool {
        let mut debts = Debts::default();
        self.checker.reply(&self.past, passes, reply, &mut debts).is_ok()
            && debts.are_paid(&self.choices)
    }

    /// Writes a lemma for the turn in hand, which is the opponent's.
    fn lemma(&mut self, has_passed: bool) -> Result<Option<Next>, Unfinished> {
        let (board, mut answers) = (self.now().board, Vec::new());
        for (to, after) in self.checker.moves(board, OPPONENT).collect::<Vec<_>>() {
            let passes = if to == Move::Pass { 1 + usize::from(has_passed) } else { 0 };
            let reply = if self.is_barred(to, after) {
                Some(Reply { mv: None, next: Next::Ko })
            } else {
                self.after(to, after, |writer| writer.reply(passes))?
            };
            let Some(reply) = reply else { return Ok(None) };
            answers.push(Answer { to, reply });
        }
        self.write(board, LemmaText { has_passed, answers, ..LemmaText::default() }).map(Some)
    }

    fn write(&mut self, board: Board<W>, text: LemmaText<W>) -> Result<Next, Unfinished> {
        let text = LemmaText { stones: by_side(self.desk.claim.prover, board), ..text };
        let index = self.checker.count();
        self.checker.add(&text).map_err(Unfinished::Step)?;
        self.desk.write(&text, self.checker.bytes())?;
        self.known.entry(key(board, text.has_passed)).or_default().push(index);
        Ok(Next::Lemma { index, symmetry: 0 })
    }

    /// Does some work on the turn after a move.
    fn after<T>(&mut self, mv: Move, board: Board<W>, work: impl FnOnce(&mut Self) -> T) -> T {
        self.past.push(Turn { board, mover: PROVER + OPPONENT - self.now().mover });
        self.played.push(mv);
        let result = work(self);
        self.past.pop();
        self.played.pop();
        result
    }

    fn advise(&self, among: &[Move], budget: &Budget) -> Result<Option<Move>, Stopped> {
        if self.only_passes {
            return Ok(Some(Move::Pass));
        }
        let query = Query { played: &self.played, among, must_win: self.desk.attacker() };
        self.solver.advise(query, budget)
    }

    fn legal_moves(&self) -> Vec<(Move, Board<W>)> {
        let moves = self.checker.moves(self.now().board, self.now().mover);
        moves.filter(|&(mv, after)| !self.is_barred(mv, after)).collect()
    }

    fn is_barred(&self, mv: Move, board: Board<W>) -> bool {
        let turn = Turn { board, mover: PROVER + OPPONENT - self.now().mover };
        mv != Move::Pass && self.checker.is_barred(&self.past, turn)
    }

    fn now(&self) -> Turn<W> {
        self.past[self.past.len() - 1]
    }
}

fn key<const W: usize>(board: Board<W>, has_passed: bool) -> Key {
    Key::of(board.into_iter().flat_map(|stones| stones.0)).with(has_passed.into())
}
