//! Why a group lives or dies: the lines, and their tree as SGF.

use super::{LifeAnswer, LifeLine};
use crate::board::{Color, Move};
use crate::formats::{Notation, Variation, with_marks, with_variations};
use crate::games::go::life::{DEFENDER, Reading};
use crate::play::Game;
use crate::search::Budget;

impl LifeAnswer {
    pub(super) fn explain(&mut self, reading: &Reading, most: usize, budget: &Budget) {
        let Reading { reader, root, .. } = reading;
        let Some(result) = self.first.result else { return };
        let Some(&best) = self.first.moves.first() else {
            self.defences = reading.line_reader().defences(root, result, most, budget);
            return;
        };
        let next = reader.after(root, best).expect("a legal move");
        self.defences = reading.line_reader().defences(&next, result, most, &budget.share(0.5));
        self.defences.iter_mut().for_each(|line| line.moves.insert(0, best));
        let others: Vec<_> =
            reader.tries(root).into_iter().filter(|mv| !self.first.moves.contains(mv)).collect();
        for (place, &mv) in others.iter().enumerate() {
            // Each may take twice its share, since most take much less.
            let share = (2.0 / (others.len() - place) as f64).min(1.0);
            let line = reader.line_after(root, mv, &budget.share(share));
            if line.result != Some(result) {
                self.mistakes.push(line);
            } else if reading.confirms(mv, &budget.share(share)) {
                self.first.moves.push(mv);
            }
        }
        self.mistakes_lean_on_wall =
            root.mover == DEFENDER && !self.mistakes.is_empty() && !reader.frame.is_enclosed();
    }

    /// Ends each line before its first move that the real board would not allow.
    pub(super) fn keep_lines_legal(&mut self) {
        let lines = self.defences.iter_mut().chain(&mut self.mistakes).map(|line| &mut line.moves);
        for moves in lines.chain([&mut self.line]) {
            moves.truncate(legal_moves(&self.problem.game, moves));
        }
        let before = usize::from(!self.first.moves.is_empty());
        self.defences.retain(|line| line.moves.len() > before);
        self.mistakes.retain(|line| !line.moves.is_empty());
    }

    /// The defences at the first turn of the side that is denied, without any move before them.
    pub(crate) fn first_defences(&self) -> Vec<LifeLine> {
        let before = usize::from(!self.first.moves.is_empty());
        let mut lines: Vec<LifeLine> = Vec::new();
        for LifeLine { moves, result } in &self.defences {
            if lines.iter().all(|earlier| earlier.moves[0] != moves[before]) {
                lines.push(LifeLine { moves: moves[before..].to_vec(), result: *result });
            }
        }
        lines
    }

    /// The position with its target marked, and the solution as variations. The main line comes first.
    pub(crate) fn sgf(&self, notation: Notation) -> String {
        let (game, mut tree) = (&self.problem.game, Vec::new());
        let (rules, mover) = (game.rules(), game.to_move());
        for &mv in &self.first.moves {
            graft(&mut tree, mover, &[mv], format!("Right. {}", self.fate(self.first.result)));
        }
        graft(&mut tree, mover, &self.line, self.fate(self.first.result));
        for LifeLine { moves, result } in &self.mistakes {
            let verdict = if result.is_some() { "Wrong. " } else { "" };
            graft(&mut tree, mover, &moves[..1], format!("{verdict}{}", self.fate(*result)));
        }
        for LifeLine { moves, result } in self.defences.iter().chain(&self.mistakes) {
            graft(&mut tree, mover, moves, self.fate(*result));
        }
        let stones: Vec<_> =
            rules.size.points().filter_map(|at| Some((game.stone_at(at)?, at))).collect();
        let position = Game::with_stones(rules, &stones, mover).expect("the stones of a game");
        let root = position.annotated_sgf(&self.sentences(notation).join("\n"), &[]);
        with_variations(&with_marks(&root, rules.size, &self.problem.target), rules.size, &tree)
    }
}

/// How many of the moves can be played in turn. The solver takes an empty point outside the region
/// for the attacker's wall, so it may capture a chain that really has a liberty there.
pub(super) fn legal_moves(game: &Game, moves: &[Move]) -> usize {
    let mut game = game.clone();
    moves.iter().take_while(|&&mv| game.play(mv).is_ok()).count()
}

/// Adds the moves that the tree lacks, and puts the comment on the last unless it has one.
fn graft(tree: &mut Vec<Variation>, color: Color, moves: &[Move], comment: String) {
    let Some((&mv, rest)) = moves.split_first() else { return };
    let place = tree.iter().position(|node| node.mv == mv).unwrap_or_else(|| {
        tree.push(Variation::new(color, mv));
        tree.len() - 1
    });
    if !rest.is_empty() {
        graft(&mut tree[place].next, color.opponent(), rest, comment);
    } else if tree[place].comment.is_empty() {
        tree[place].comment = comment;
    }
}
