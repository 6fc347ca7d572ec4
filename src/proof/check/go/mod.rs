//! Proofs of Go, NoGo and capture Go.
//!
//! A lemma applies to its own board and the symmetric ones. In Go it also depends on the boards
//! that came before: see `history`.

mod history;
mod rules;

pub use history::{Debts, Turn};
pub use rules::Board;
use rules::Rules;

use super::{Coverage, Flaw, Lemmas, by_side, require, stones_set_up};
use crate::board::{Bits, Color, Move};
use crate::proof::format::{
    Answer, Claim, GameRules, Goal, Grid, Header, Ko, LemmaText, Next, Reply, Stones,
};

/// The two sides, as they index a [`Board`].
pub const PROVER: usize = 0;
pub const OPPONENT: usize = 1;

pub struct Lemma<const W: usize> {
    board: Board<W>,
    has_passed: bool,
    /// The safe stones that it rests on, if it has no answers for that reason.
    safe: Bits<W>,
    debts: Debts<W>,
}

pub struct Checker<const W: usize> {
    pub rules: Rules<W>,
    pub game: GameRules,
    pub claim: Claim,
    /// The game so far. The last turn is the one to be played.
    pub history: Vec<Turn<W>>,
    /// How many passes in a row have just been made.
    pub passes: usize,
    /// The side that has won capture Go by a capture.
    captor: Option<usize>,
    lemmas: Vec<Lemma<W>>,
    bytes: usize,
}

impl<const W: usize> Checker<W> {
    pub fn new(header: &Header, claim: Claim) -> Result<Self, Flaw> {
        let (rules, game) = (Rules::new(Grid::new(header.size)), header.rules);
        let side = |color| if color == claim.prover { PROVER } else { OPPONENT };
        let mut board = by_side(claim.prover, stones_set_up(header, &rules.grid)?);
        let (history, lemmas) = (Vec::new(), Vec::new());
        let mut checker =
            Self { rules, game, claim, history, passes: 0, captor: None, lemmas, bytes: 0 };
        // As in a game record, the moves so far may have broken the ko rule.
        for &(color, mv) in &header.moves {
            let after = checker.after(board, side(color), mv).filter(|_| checker.captor.is_none());
            let after = after.ok_or("the header has an illegal move")?;
            checker.history.push(Turn { board, mover: side(color) });
            checker.passes = if mv == Move::Pass { checker.passes + 1 } else { 0 };
            checker.captor = checker.wins_by_capture(board, after).then_some(side(color));
            board = after;
        }
        checker.history.push(Turn { board, mover: side(header.to_move) });
        Ok(checker)
    }

    /// The ko rule, if the game is Go.
    pub fn ko(&self) -> Option<Ko> {
        if let GameRules::Go { ko, .. } = self.game { Some(ko) } else { None }
    }

    /// The board after a move, if no rule but ko could bar it.
    pub fn after(&self, board: Board<W>, side: usize, mv: Move) -> Option<Board<W>> {
        let Move::Place(point) = mv else { return self.ko().map(|_| board) };
        let after = self.rules.place(board, side, self.rules.grid.cell(point))?;
        (self.game != GameRules::NoGo || after[1 - side] == board[1 - side]).then_some(after)
    }

    /// Those moves, each with the board that it makes.
    pub fn moves(&self, board: Board<W>, side: usize) -> impl Iterator<Item = (Move, Board<W>)> {
        let points = self.rules.empty(board).into_iter().map(|cell| self.rules.grid.point(cell));
        let moves = [Move::Pass].into_iter().chain(points.map(Move::Place));
        moves.filter_map(move |mv| Some((mv, self.after(board, side, mv)?)))
    }

    fn wins_by_capture(&self, before: Board<W>, after: Board<W>) -> bool {
        self.game == GameRules::CaptureGo && (0..2).any(|side| !before[side].is_subset(after[side]))
    }

    /// Whether a game of Go that ends with this lead for the prover meets the goal.
    pub fn is_enough(&self, lead: i32) -> bool {
        let GameRules::Go { komi, .. } = self.game else { return false };
        let par = if self.claim.prover == Color::Black { komi } else { -komi };
        f64::from(lead) > par || f64::from(lead) == par && self.claim.goal == Goal::Hold
    }

    /// Checks the prover's reply after the turns of `past`, of which the last is the prover's.
    pub fn reply(
        &self,
        past: &[Turn<W>],
        passes: usize,
        Reply { mv, next }: Reply,
        debts: &mut Debts<W>,
    ) -> Result<(), Flaw> {
        let board = past[past.len() - 1].board;
        let Some(mv) = mv.filter(|_| passes < 2) else {
            require(mv.is_none() && next == Next::End && passes >= 2, "expected the game to end")?;
            return require(self.is_enough(self.rules.lead(board)), "the score is not enough");
        };
        let after = self.after(board, PROVER, mv).ok_or("the reply is illegal")?;
        let (turn, is_pass) = (Turn { board: after, mover: OPPONENT }, mv == Move::Pass);
        if is_pass && passes == 1 {
            return self.reply(past, 2, Reply { mv: None, next }, debts);
        }
        require(is_pass || !self.is_barred(past, turn), "the ko rule bars the reply")?;
        match next {
            Next::End => require(self.wins_by_capture(board, after), "the game is not over"),
            Next::Lemma { index, symmetry } => {
                self.check_board(index, symmetry, after, is_pass)?;
                self.follow(past, index, symmetry, debts)
            }
            Next::Cycle => {
                let is_draw = self.ko() == Some(Ko::Simple) && self.claim.goal == Goal::Hold;
                debts.owe_cycle(board, after);
                require(is_draw, "an endless game is not enough")
            }
            Next::Ko => Err("only the opponent's move can be barred"),
        }
    }

    fn check_board(
        &self,
        index: usize,
        symmetry: usize,
        board: Board<W>,
        has_passed: bool,
    ) -> Result<(), Flaw> {
        let lemma = &self.lemmas[index];
        let is_same = lemma.board == self.image(symmetry, board) && lemma.has_passed == has_passed;
        require(is_same, "the lemma is about another position")
    }

    pub fn image(&self, symmetry: usize, board: Board<W>) -> Board<W> {
        board.map(|stones| self.rules.grid.image(symmetry, stones))
    }

    /// The stones of a `safe` lemma on this board, if they are enough.
    pub fn safe_stones(&self, board: Board<W>, has_passed: bool) -> Option<Bits<W>> {
        let (safe, lead) = self.ko().map(|_| self.rules.safety(board))?;
        // After the prover's pass, the opponent's would end the game as it stands.
        let may_end = !has_passed || self.is_enough(self.rules.lead(board));
        (!safe.is_empty() && self.is_enough(lead) && may_end).then_some(safe)
    }

    fn answer(&self, lemma: &mut Lemma<W>, after: Board<W>, answer: Answer) -> Result<(), Flaw> {
        require(!self.wins_by_capture(lemma.board, after), "the opponent has won")?;
        let past =
            [Turn { board: lemma.board, mover: OPPONENT }, Turn { board: after, mover: PROVER }];
        let passes = if answer.to == Move::Pass { 1 + usize::from(lemma.has_passed) } else { 0 };
        if answer.reply == (Reply { mv: None, next: Next::Ko }) {
            lemma.debts.owe_turn(past[1]);
            return require(self.ko().is_some() && passes == 0, "no ko rule bars that");
        }
        self.reply(&past, passes, answer.reply, &mut lemma.debts)
    }
}

impl<const W: usize> Lemmas<W> for Checker<W> {
    fn stones(&self) -> Stones<W> {
        by_side(self.claim.prover, self.history[self.history.len() - 1].board)
    }

    fn count(&self) -> usize {
        self.lemmas.len()
    }

    fn bytes(&self) -> usize {
        self.bytes
    }

    fn add(&mut self, text: &LemmaText<W>) -> Result<Coverage<W>, String> {
        let is_plain = !text.is_strict && text.pairs.is_empty() && text.anchors.is_empty();
        require(is_plain, "that belongs to k in a row")?;
        let (board, has_passed) = (by_side(self.claim.prover, text.stones), text.has_passed);
        require(self.rules.is_legal(board), "a chain has no liberty")?;
        let mut lemma = Lemma { board, has_passed, safe: Bits::EMPTY, debts: Debts::default() };
        let mut answers = text.answers.iter();
        if text.is_safe {
            lemma.safe = self.safe_stones(board, has_passed).ok_or("too little is safe")?;
        } else {
            for (mv, after) in self.moves(board, OPPONENT) {
                let answer = answers.next().filter(|answer| answer.to == mv);
                let answer = answer.ok_or_else(|| format!("{mv} has no answer in its place"))?;
                self.answer(&mut lemma, after, *answer)
                    .map_err(|flaw| format!("after {mv}, {flaw}"))?;
            }
        }
        require(answers.next().is_none(), "there are more answers than moves")?;
        lemma.settle();
        self.bytes += size_of::<Lemma<W>>() + lemma.debts.bytes();
        self.lemmas.push(lemma);
        Ok(Coverage::default())
    }

    fn forget(&mut self, count: usize) -> Result<(), Flaw> {
        require(self.ko().is_none(), "in Go a lemma needs those that follow it in play")?;
        let last = self.lemmas.len() - 1;
        self.bytes -= self.lemmas.drain(last - count..last).len() * size_of::<Lemma<W>>();
        Ok(())
    }

    fn conclude(&self, reply: Reply) -> Result<(), Flaw> {
        let (now, earlier) = self.history.split_last().expect("a turn to play");
        let is_stuck = self.moves(now.board, now.mover).next().is_none();
        if let Some(winner) = self.captor.or(is_stuck.then_some(1 - now.mover)) {
            return require(winner == PROVER && reply == Reply::OVER, "the game is over");
        }
        let mut debts = Debts::default();
        match (reply.mv, reply.next) {
            _ if now.mover == PROVER || self.passes >= 2 => {
                self.reply(&self.history, self.passes, reply, &mut debts)?;
            }
            (None, Next::Lemma { index, symmetry }) => {
                self.check_board(index, symmetry, now.board, self.passes == 1)?;
                self.follow(earlier, index, symmetry, &mut debts)?;
            }
            _ => return Err("the opponent is to move"),
        }
        require(debts.are_paid(&[]), "the proof counts on a repetition that is none")
    }
}
