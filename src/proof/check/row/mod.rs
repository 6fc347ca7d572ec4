//! Proofs of k in a row.
//!
//! A lemma is proved on its own board, and the checker works out what it [`Needs`]. It then
//! applies to every position that meets those needs: the prover plays as if on the lemma's board,
//! and ignores the stones that are not there.

mod draft;
mod renju;
mod rules;

pub use draft::Draft;
use rules::{Rules, Window};

use super::{Coverage, Flaw, Lemmas, by_side, require, stones_set_up};
use crate::board::{Bits, Color, FastMap, Move};
use crate::proof::format::{
    Claim, GameRules, Goal, Grid, Header, LemmaText, Next, Reply, RowKind, Stones,
};

/// The margin of a window that the opponent can never complete.
const UNLIMITED: u8 = u8::MAX;

#[derive(Clone)]
pub struct Position<const W: usize> {
    /// The prover's stones.
    pub own: Bits<W>,
    pub theirs: Bits<W>,
    /// The prover answers either point of a pair with the other. That stops each window that
    /// holds both; in any other window, both count as the opponent's.
    pub pairs: Vec<Bits<W>>,
    /// A lemma that is not strict argues as in freestyle, where no stone hurts its owner.
    pub is_strict: bool,
    /// Such a lemma may imagine stones, so only these count as the ends of overlines. The windows
    /// that they spoil must be dead wherever it is applied, like any others that are dead here.
    pub anchors: Bits<W>,
}

impl<const W: usize> Position<W> {
    /// The points that count as the opponent's.
    pub fn conceded(&self) -> Bits<W> {
        self.pairs.iter().fold(self.theirs, |all, &pair| all | pair)
    }

    /// The same position with its points moved.
    pub fn map(&self, image: impl Fn(Bits<W>) -> Bits<W>) -> Self {
        let pairs = self.pairs.iter().map(|&pair| image(pair)).collect();
        let [own, theirs, anchors] = [self.own, self.theirs, self.anchors].map(image);
        Self { own, theirs, pairs, anchors, ..*self }
    }
}

/// What a strategy asks of a position, which may have *extra* stones of the opponent's.
#[derive(Clone)]
pub struct Needs<const W: usize> {
    /// No extra stone may be here, and none of the prover's stones here may be missing.
    points: Bits<W>,
    /// The points of the prover's winning rows, all among `points`.
    rows: Bits<W>,
    /// Where a stone can hurt its owner: these points must have the same stones of the prover's, all
    /// of the opponent's, and no pair.
    fixed: Bits<W>,
    /// Each window must be dead, or have fewer extra stones than its margin.
    margins: Box<[u8]>,
    /// The most points on which the position may differ from the lemma's board.
    spare: usize,
}

#[derive(Clone)]
pub struct Lemma<const W: usize> {
    pub position: Position<W>,
    needs: Needs<W>,
}

pub struct Checker<const W: usize> {
    pub rules: Rules<W>,
    pub claim: Claim,
    pub root: Position<W>,
    /// One that has been dropped leaves its place.
    lemmas: Vec<Option<Box<Lemma<W>>>>,
    to_move: Color,
    /// The number of the window that each symmetry takes each window to.
    window_images: Vec<Vec<usize>>,
    bytes: usize,
}

impl<const W: usize> Checker<W> {
    pub fn new(header: &Header, claim: Claim) -> Result<Self, Flaw> {
        let GameRules::Row { kind, connect } = header.rules else { return Err("not k in a row") };
        let rules = Rules::new(Grid::new(header.size), kind, connect);
        let mut stones = stones_set_up(header, &rules.grid)?;
        for &(color, mv) in &header.moves {
            let cell = rules.grid.cell(mv.point().ok_or("the header has a pass")?);
            let is_over = Color::BOTH.iter().any(|&c| rules.has_row(c, stones[c.index()]));
            let is_allowed = rules.moves(color, by_side(color, stones)).any(|open| open == cell);
            require(is_allowed && !is_over, "the header has an illegal move")?;
            stones[color.index()].insert(cell);
        }
        let [own, theirs] = by_side(claim.prover, stones);
        let is_strict = kind != RowKind::Freestyle;
        let root = Position { own, theirs, pairs: Vec::new(), is_strict, anchors: Bits::EMPTY };

        let windows = || rules.windows.iter().map(|window| window.points);
        let numbers: FastMap<_, _> = windows().zip(0..).collect();
        let images = |s| windows().map(|points| numbers[&rules.grid.image(s, points)]).collect();
        let window_images = rules.grid.symmetries().map(images).collect();
        let to_move = header.to_move;
        Ok(Self { rules, claim, root, lemmas: Vec::new(), to_move, window_images, bytes: 0 })
    }

    /// Whether the opponent could yet win by filling the window.
    pub fn is_live(&self, position: &Position<W>, window: usize) -> bool {
        let (window, opponent) = (&self.rules.windows[window], self.claim.prover.opponent());
        let ends = if position.is_strict { position.theirs } else { position.anchors };
        !(window.points.intersects(position.own)
            || position.pairs.iter().any(|pair| pair.is_subset(window.points))
            || self.rules.is_overline(window, opponent, ends))
    }

    /// Sets the margin of each window that is not [live](Self::is_live).
    fn mark_dead(&self, position: &Position<W>, margins: &mut [u8]) {
        let (rules, conceded) = (&self.rules, position.conceded());
        rules.windows_through(position.own).for_each(|at| margins[at] = UNLIMITED);
        // Any other holds a pair, or ends next to a stone that makes it an overline.
        let is_exact = rules.needs_exact_row(self.claim.prover.opponent());
        let ends = if is_exact { position.theirs | position.anchors } else { Bits::EMPTY };
        let beside = ends.into_iter().flat_map(|cell| &rules.beside[cell]).copied();
        let others = rules.windows_through(conceded - position.theirs).chain(beside);
        others.filter(|&at| !self.is_live(position, at)).for_each(|at| margins[at] = UNLIMITED);
    }

    /// Checks the prover's reply in a position. Returns what it needs of that position, and the
    /// points that it counts as the opponent's already.
    pub fn reply(&self, before: &Position<W>, reply: Reply) -> Result<(Needs<W>, Bits<W>), Flaw> {
        let (rules, prover) = (&self.rules, self.claim.prover);
        let Some(Move::Place(point)) = reply.mv else {
            require(reply == Reply::OVER && before.is_strict, "the prover must place a stone")?;
            self.check_is_stuck(before, prover)?;
            return Ok((
                Needs { spare: 0, fixed: rules.all, ..self.game_over(before)? },
                before.theirs,
            ));
        };
        let (cell, mut after) = (rules.grid.cell(point), before.clone());
        require(!(before.own | before.conceded()).contains(cell), "the reply's point is taken")?;
        let judgement = rules.judge(cell, prover, [before.own, before.theirs]);
        require(!judgement.is_forbidden, "the reply is forbidden")?;
        after.own.insert(cell);
        let (mut needs, conceded) = match reply.next {
            Next::Lemma { index, symmetry } => self.apply(index, symmetry, &after)?,
            Next::End => {
                let counts = before.is_strict || rules.kind == RowKind::Freestyle;
                require(counts, "under these rules only a strict lemma may make a row")?;
                let row = rules.row_through(cell, prover, after.own);
                let &Window { points, ends } = row.ok_or("the reply makes no winning row")?;
                let fixed = if rules.needs_exact_row(prover) { ends } else { Bits::EMPTY };
                (Needs { points, rows: points, fixed, ..self.game_over(&after)? }, after.conceded())
            }
            Next::Ko | Next::Cycle => return Err("this game has no repetition"),
        };
        needs.points |= Bits::single(cell) | judgement.rests_on;
        needs.fixed |= judgement.read;
        Ok((needs, conceded))
    }

    /// What it takes for the opponent not to have won by now: a gap in each live window.
    fn game_over(&self, position: &Position<W>) -> Result<Needs<W>, Flaw> {
        let mut margins = self.rules.gaps(position.conceded());
        self.mark_dead(position, &mut margins);
        require(!margins.contains(&0), "the opponent has won")?;
        let (points, rows, fixed) = Default::default();
        Ok(Needs { points, rows, fixed, margins, spare: usize::MAX })
    }

    /// A side that has nowhere to play has drawn.
    fn check_is_stuck(&self, position: &Position<W>, mover: Color) -> Result<(), Flaw> {
        let stones = by_side(mover, by_side(self.claim.prover, [position.own, position.theirs]));
        require(self.rules.moves(mover, stones).next().is_none(), "the game is not over")?;
        require(self.claim.goal == Goal::Hold, "the game is drawn")
    }

    /// Applies a lemma to a position in which the opponent is to move. Returns as [`Self::reply`].
    pub fn apply(
        &self,
        index: usize,
        symmetry: usize,
        position: &Position<W>,
    ) -> Result<(Needs<W>, Bits<W>), Flaw> {
        let lemma = self.lemmas[index].as_deref().ok_or("that lemma has been dropped")?;
        let turned = (symmetry != 0).then(|| self.preimage(lemma, symmetry));
        let Lemma { position: old, needs } = turned.as_ref().unwrap_or(lemma);
        let (conceded, counted) = (position.conceded(), old.conceded());
        let (extra, other_own) = (conceded - counted, position.own ^ old.own);
        let changed = other_own | (counted - position.theirs) | (conceded - position.theirs);
        let fits = position.is_strict && !needs.fixed.intersects(changed);
        require(fits || !old.is_strict, "a strict lemma does not fit")?;
        require((needs.points & old.own).is_subset(position.own), "a needed stone is missing")?;
        require(!needs.points.intersects(extra), "the opponent has a point that is needed")?;
        let differences = other_own | (conceded ^ counted) | (position.theirs ^ old.theirs);
        let spare = needs.spare.checked_sub(differences.len());
        let mut needs = Needs { spare: spare.ok_or("there are too many stones")?, ..needs.clone() };
        self.mark_dead(position, &mut needs.margins);
        // The lemma took its pairs as given, so those that stop a live window are made here.
        for &pair in old.pairs.iter().filter(|pair| !pair.intersects(conceded)) {
            for at in self.rules.windows_through(pair) {
                if needs.margins[at] != UNLIMITED && pair.is_subset(self.rules.windows[at].points) {
                    needs.points |= pair;
                    needs.margins[at] = UNLIMITED;
                }
            }
        }
        for at in self.rules.windows_through(extra) {
            let margin = &mut needs.margins[at];
            *margin = margin.saturating_sub(u8::from(*margin != UNLIMITED));
        }
        let is_stopped = !needs.margins.contains(&0);
        require(is_stopped, "the lemma does not stop one of the opponent's windows")?;
        Ok((needs, counted))
    }

    fn preimage(&self, Lemma { position, needs }: &Lemma<W>, symmetry: usize) -> Lemma<W> {
        let back = |cells| self.rules.grid.preimage(symmetry, cells);
        let margins = self.window_images[symmetry].iter().map(|&at| needs.margins[at]).collect();
        let [points, rows, fixed] = [needs.points, needs.rows, needs.fixed].map(back);
        Lemma {
            position: position.map(back),
            needs: Needs { points, rows, fixed, margins, ..*needs },
        }
    }

    /// Keeps a lemma that a [`Draft`] has finished, and returns its index.
    pub fn keep(&mut self, lemma: Lemma<W>) -> usize {
        self.bytes += lemma.bytes();
        self.lemmas.push(Some(Box::new(lemma)));
        self.lemmas.len() - 1
    }
}

impl<const W: usize> Lemma<W> {
    fn bytes(&self) -> usize {
        let pairs = self.position.pairs.capacity() * size_of::<Bits<W>>();
        size_of::<Self>() + pairs + self.needs.margins.len() + 32
    }
}

impl<const W: usize> Lemmas<W> for Checker<W> {
    fn stones(&self) -> Stones<W> {
        by_side(self.claim.prover, [self.root.own, self.root.theirs])
    }

    fn count(&self) -> usize {
        self.lemmas.len()
    }

    fn bytes(&self) -> usize {
        self.bytes + self.lemmas.len() * size_of::<usize>()
    }

    fn add(&mut self, text: &LemmaText<W>) -> Result<Coverage<W>, String> {
        require(!text.has_passed && !text.is_safe, "that word belongs to Go")?;
        let [own, theirs] = by_side(self.claim.prover, text.stones);
        let (pairs, is_strict, anchors) = (text.pairs.clone(), text.is_strict, text.anchors);
        let mut draft = Draft::new(self, Position { own, theirs, pairs, is_strict, anchors })?;
        let mut answers = Vec::new();
        for &answer in &text.answers {
            // An answer to a move that needs none is left unread.
            if answer.to.point().is_none_or(|to| draft.open.contains(self.rules.grid.cell(to))) {
                let open = draft.open;
                draft.add(self, answer).map_err(|flaw| format!("after {}, {flaw}", answer.to))?;
                answers.push((answer, open - draft.open));
            }
        }
        let (lemma, swaps) = draft.finish(self)?;
        self.keep(lemma);
        Ok(Coverage { answers, swaps })
    }

    fn forget(&mut self, count: usize) -> Result<(), Flaw> {
        let last = self.lemmas.len() - 1;
        let forgotten = self.lemmas.drain(last - count..last).flatten();
        self.bytes -= forgotten.map(|old| old.bytes()).sum::<usize>();
        Ok(())
    }

    fn drop(&mut self, index: usize) -> Result<(), Flaw> {
        self.bytes -= self.lemmas[index].take().ok_or("that lemma has been dropped")?.bytes();
        Ok(())
    }

    fn conclude(&self, reply: Reply) -> Result<(), Flaw> {
        let (root, prover) = (&self.root, self.claim.prover);
        require(!self.rules.has_row(prover.opponent(), root.theirs), "the opponent has won")?;
        match (reply.mv, reply.next) {
            (None, Next::End) if self.rules.has_row(prover, root.own) => Ok(()),
            (None, Next::End) => self.check_is_stuck(root, self.to_move),
            _ if self.to_move == prover => self.reply(root, reply).map(drop),
            (None, Next::Lemma { index, symmetry }) => self.apply(index, symmetry, root).map(drop),
            _ => Err("the opponent is to move"),
        }
    }
}
