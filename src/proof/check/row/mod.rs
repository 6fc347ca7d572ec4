//! Proofs of k in a row.
//!
//! A lemma is proved on its own board, and the checker works out what it [`Needs`]. It then
//! applies to every position that meets those needs: the prover plays as if on the lemma's board,
//! and ignores the stones that are not there.

mod draft;
mod renju;
mod rules;

pub use draft::Draft;
use rules::Rules;

use super::{Flaw, Lemmas, by_side, require, stones_set_up};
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
    /// Each window must be dead, or have fewer extra stones than its margin.
    margins: Box<[u8]>,
    /// The most extra stones in all.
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
    pub lemmas: Vec<Lemma<W>>,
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

    /// Checks the prover's reply in a position. Returns what it needs of that position, and the
    /// points that it counts as the opponent's already.
    pub fn reply(&self, before: &Position<W>, reply: Reply) -> Result<(Needs<W>, Bits<W>), Flaw> {
        let (rules, prover) = (&self.rules, self.claim.prover);
        let Some(Move::Place(point)) = reply.mv else {
            require(reply == Reply::OVER && before.is_strict, "the prover must place a stone")?;
            self.check_is_stuck(before, prover)?;
            return Ok((Needs { spare: 0, ..self.game_over(before)? }, before.theirs));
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
                let rows = row.ok_or("the reply makes no winning row")?;
                (Needs { points: rows, rows, ..self.game_over(&after)? }, after.conceded())
            }
            Next::Ko | Next::Cycle => return Err("this game has no repetition"),
        };
        needs.points |= Bits::single(cell) | judgement.rests_on;
        Ok((needs, conceded))
    }

    /// What it takes for the opponent not to have won by now: a gap in each live window.
    fn game_over(&self, position: &Position<W>) -> Result<Needs<W>, Flaw> {
        let (mut needs, conceded) = (self.no_needs(), position.conceded());
        for (at, window) in self.rules.windows.iter().enumerate() {
            if self.is_live(position, at) {
                needs.margins[at] = (window.points - conceded).len() as u8;
            }
        }
        require(!needs.margins.contains(&0), "the opponent has won")?;
        Ok(needs)
    }

    fn no_needs(&self) -> Needs<W> {
        let margins = vec![UNLIMITED; self.rules.windows.len()].into();
        Needs { points: Bits::EMPTY, rows: Bits::EMPTY, margins, spare: usize::MAX }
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
        let turned = (symmetry != 0).then(|| self.preimage(&self.lemmas[index], symmetry));
        let Lemma { position: old, needs } = turned.as_ref().unwrap_or(&self.lemmas[index]);
        let (conceded, counted) = (position.conceded(), old.conceded());
        let extra = conceded - counted;
        // Where a stone can hurt its owner, none may be imagined, and the prover may have no more.
        let is_exact = position.own == old.own && old.theirs.is_subset(position.theirs);
        require(!old.is_strict || position.is_strict && is_exact, "a strict lemma does not fit")?;
        require((needs.points & old.own).is_subset(position.own), "a needed stone is missing")?;
        require(!needs.points.intersects(extra), "the opponent has a point that is needed")?;
        let spare = needs.spare.checked_sub(extra.len()).ok_or("there are too many stones")?;
        let mut needs = Needs { spare, ..needs.clone() };
        for (at, (margin, window)) in needs.margins.iter_mut().zip(&self.rules.windows).enumerate()
        {
            if *margin == UNLIMITED || !self.is_live(position, at) {
                *margin = UNLIMITED;
            } else if let Some(&pair) =
                old.pairs.iter().find(|pair| pair.is_subset(window.points - conceded))
            {
                // The lemma took this pair as given, so it is made here.
                needs.points |= pair;
                *margin = UNLIMITED;
            } else {
                *margin = margin.saturating_sub((window.points & extra).len() as u8);
                require(*margin > 0, "the lemma does not stop one of the opponent's windows")?;
            }
        }
        Ok((needs, counted))
    }

    fn preimage(&self, Lemma { position, needs }: &Lemma<W>, symmetry: usize) -> Lemma<W> {
        let back = |cells| self.rules.grid.preimage(symmetry, cells);
        let margins = self.window_images[symmetry].iter().map(|&at| needs.margins[at]).collect();
        Lemma {
            position: position.map(back),
            needs: Needs { points: back(needs.points), rows: back(needs.rows), margins, ..*needs },
        }
    }

    /// Keeps a lemma that a [`Draft`] has finished, and returns its index.
    pub fn keep(&mut self, lemma: Lemma<W>) -> usize {
        self.bytes += lemma.bytes();
        self.lemmas.push(lemma);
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
        self.bytes
    }

    fn add(&mut self, text: &LemmaText<W>) -> Result<(), String> {
        require(!text.has_passed && !text.is_safe, "that word belongs to Go")?;
        let [own, theirs] = by_side(self.claim.prover, text.stones);
        let (pairs, is_strict, anchors) = (text.pairs.clone(), text.is_strict, text.anchors);
        let mut draft = Draft::new(self, Position { own, theirs, pairs, is_strict, anchors })?;
        for &answer in &text.answers {
            // An answer to a move that needs none is left unread.
            if answer.to.point().is_none_or(|to| draft.open.contains(self.rules.grid.cell(to))) {
                draft.add(self, answer).map_err(|flaw| format!("after {}, {flaw}", answer.to))?;
            }
        }
        self.keep(draft.finish(self)?);
        Ok(())
    }

    fn forget(&mut self, count: usize) -> Result<(), Flaw> {
        let last = self.lemmas.len() - 1;
        self.bytes -= self.lemmas.drain(last - count..last).map(|old| old.bytes()).sum::<usize>();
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
