//! Go as the tree search plays it: with simple ko, and every game played to the last capture.

use rand::rngs::SmallRng;

use super::patterns::Surroundings;
use super::seki::Sekis;
use super::tactics::Tactics;
use super::territory::TerritoryCount;
use super::{move_of, position_key};
use crate::board::{Bits, Color, Key, Move, Size};
use crate::game::Position;
use crate::games::go::GoPosition;
use crate::search::mcts::{Action, PASS, Prior, Reward, Simulation};

#[derive(Clone)]
pub struct GoGame<const W: usize> {
    pub size: Size,
    pub tactics: Tactics<W>,
    pub surroundings: Surroundings,
    /// The stone just played, if any, and the one before it.
    pub recent: [Bits<W>; 2],
    /// Makes playouts better at judging a finished game, though not at choosing moves.
    pub spares_false_eyes: bool,
    /// The sekis that reading has found, which the moves to come leave alone.
    pub sekis: Sekis<W>,
    /// `None` if area counts.
    pub territory: Option<TerritoryCount<W>>,
    /// The first move may be any that spoils no seki, such as one that gains a point in it.
    is_root: bool,
    /// The captures that ko bars.
    ko: Bits<W>,
    /// Passes in a row since the search's root, where the player itself judges an earlier one.
    passes: u8,
    komi: f64,
}

impl<const W: usize> GoGame<W> {
    /// Of the game's history only a barred capture is kept. The caller checks the first move.
    pub fn new(position: &GoPosition) -> Self {
        let (size, board) = (position.size(), position.board::<W>());
        let mut surroundings = Surroundings::new(size);
        for color in Color::BOTH {
            board.of(color).into_iter().for_each(|bit| surroundings.toggle(color, bit));
        }
        let mut turns = position.history().iter().rev();
        let mut stones = board.stones[0] | board.stones[1];
        let recent = [(); 2].map(|()| {
            let Some(turn) = turns.next() else { return Bits::EMPTY };
            let before: Bits<W> = (turn.before[0] | turn.before[1]).into_iter().collect();
            std::mem::replace(&mut stones, before) - before
        });
        let tactics = Tactics::new(board, position.to_move());
        let is_barred =
            |&bit: &usize| position.check(position.to_move(), size.point_at(bit).into()).is_err();
        let ko = tactics.captures(tactics.to_move).into_iter().filter(is_barred).collect();
        Self {
            size,
            tactics,
            surroundings,
            recent,
            spares_false_eyes: false,
            sekis: Sekis::default(),
            territory: None,
            is_root: true,
            ko,
            passes: 0,
            komi: position.komi(),
        }
    }

    #[inline(always)]
    pub fn legal_points(&self) -> Bits<W> {
        let color = self.tactics.to_move;
        (self.tactics.breathing_points(color) | self.tactics.captures(color)) - self.ko
    }

    /// The legal points, but for those that the sekis bar.
    #[inline(always)]
    pub fn playable_points(&self) -> Bits<W> {
        if self.sekis.stones.is_empty() {
            self.legal_points()
        } else if self.is_root {
            self.legal_points() - self.sekis.spoilers[self.tactics.to_move.index()]
        } else {
            self.legal_points() - self.sekis.barred(&self.tactics)
        }
    }

    #[inline(always)]
    fn advance(&mut self, action: Action) {
        self.ko = Bits::EMPTY;
        if action == PASS {
            self.tactics.pass();
            self.passes += 1;
            self.recent = [Bits::EMPTY, self.recent[0]];
            return;
        }
        let (color, bit) = (self.tactics.to_move, usize::from(action));
        let stone = Bits::single(bit);
        let is_enclosed = self.tactics.around(stone).is_subset(self.tactics.theirs());
        let captured = self.tactics.place(bit);
        self.surroundings.toggle(color, bit);
        for bit in captured {
            self.surroundings.toggle(color.opponent(), bit);
        }
        self.sekis.note_capture(self.tactics.board.grid, captured);
        if is_enclosed && captured.len() == 1 {
            self.ko = captured;
        }
        self.passes = 0;
        self.recent = [stone, self.recent[0]];
    }
}

/// Plays on even if the tree's line ended in two passes, so that dead stones are not counted.
#[cfg_attr(
    not(debug_assertions),
    multiversion::multiversion(targets("x86_64+avx2+bmi1+bmi2+popcnt"))
)]
fn finish<const W: usize>(game: &mut GoGame<W>, rng: &mut SmallRng, moves: &mut Vec<Action>) {
    (game.passes, game.is_root) = (0, false);
    // Simple ko allows endless games.
    for _ in 0..3 * game.size.area() {
        let action = game.playout_move(rng).map_or(PASS, |bit| bit as Action);
        game.advance(action);
        moves.push(action);
        if game.passes == 2 {
            break;
        }
    }
}

impl<const W: usize> Simulation for GoGame<W> {
    fn candidates(&self, offer: impl FnMut(Action, Prior)) {
        if self.passes < 2 {
            self.offer_moves(offer);
        }
    }

    fn play(&mut self, action: Action) {
        if let Some(territory) = self.territory.as_mut().filter(|_| action != PASS) {
            territory.note_stone(self.tactics.to_move);
        }
        self.is_root = false;
        self.advance(action);
    }

    fn play_out(&mut self, rng: &mut SmallRng, moves: &mut Vec<Action>) -> Reward {
        let color = self.tactics.to_move;
        if let Some(territory) = &mut self.territory {
            territory.begin_playout(&self.tactics.board, color);
        }
        finish(self, rng, moves);
        let board = &self.tactics.board;
        let lead = self.territory.map_or_else(|| board.lead(Color::Black), |it| it.lead(board));
        let margin = f64::from(lead) - self.komi;
        let for_black = Reward::by_margin((2.0 * margin / self.size.area() as f64) as f32);
        if color == Color::Black { for_black } else { for_black.for_opponent() }
    }

    fn key(&self) -> Key {
        let ko = self.ko.first().map_or(PASS.into(), |bit| bit as u64);
        let key = position_key(self.size, &self.tactics);
        let key = key.with(self.komi.to_bits()).with(ko).with(self.passes.into());
        let key = self.territory.map_or(key, |territory| key.with(territory.surplus as u64));
        // Beside a seki a root has more moves than any other node, so it cannot take one's place.
        let stones = self.sekis.stones.len() as u64;
        if stones == 0 { key } else { key.with(stones).with(self.is_root.into()) }
    }

    fn move_of(&self, action: Action) -> Move {
        move_of(self.size, action)
    }
}
