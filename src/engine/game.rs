//! The game in play.

use std::any::Any;
use std::fmt;

use crate::board::{Color, Move, Point};
use crate::formats::{Notation, diagram, stone_symbol};
use crate::game::{Illegal, Outcome};
use crate::games::go::GoPosition;
use crate::games::row::RowPosition;
use crate::games::{GameKind, Rules};
use crate::search::{Budget, Limits, Solution, Solvable};

/// A game in progress: its rules, its position and the moves that led there.
///
/// It prints as a diagram of the board. A call that fails changes nothing.
pub struct Game {
    rules: Rules,
    position: Box<dyn Solvable>,
    /// The stones that were there before the first move.
    set_up: Vec<(Color, Point)>,
    moves: Vec<(Color, Move)>,
    /// How many stones Black was given.
    handicap: usize,
}

impl Game {
    /// An empty board, with Black to move.
    pub fn new(rules: Rules) -> Self {
        Self { rules, position: rules.start(), set_up: Vec::new(), moves: Vec::new(), handicap: 0 }
    }

    /// Whose turn it is.
    pub fn to_move(&self) -> Color {
        self.position.to_move()
    }

    /// The stone on a point, if the point is on the board and holds one.
    pub fn stone_at(&self, point: Point) -> Option<Color> {
        self.rules.size.contains(point).then(|| self.position.stone_at(point))?
    }

    /// The result, once the game is over.
    pub fn outcome(&self) -> Option<Outcome> {
        self.position.outcome()
    }

    /// Every move that the side to move may make: none once the game is over.
    pub fn legal_moves(&self) -> Vec<Move> {
        if self.outcome().is_some() {
            return Vec::new();
        }
        let moves = self.rules.size.points().map(Move::Place).chain([Move::Pass]);
        moves.filter(|&mv| self.position.check(self.to_move(), mv).is_ok()).collect()
    }

    /// Makes a move for the side to move.
    ///
    /// # Errors
    /// If the rules refuse the move.
    pub fn play(&mut self, mv: Move) -> Result<(), Illegal> {
        self.play_as(self.to_move(), mv)
    }

    /// Takes back the last move and returns it, if there is one.
    pub fn undo(&mut self) -> Option<Move> {
        let (_, mv) = self.moves.pop()?;
        self.position.undo();
        Some(mv)
    }

    /// Proves who wins with perfect play, if that can be done within the limits.
    pub fn solve(&self, limits: &Limits) -> Solution {
        Budget::run(limits, |budget| Solution::find(self.position(), budget))
    }

    pub(crate) fn rules(&self) -> Rules {
        self.rules
    }

    pub(crate) fn position(&self) -> &dyn Solvable {
        &*self.position
    }

    /// The position, if the game is of the Go family.
    pub(crate) fn go(&self) -> Option<&GoPosition> {
        (self.position() as &dyn Any).downcast_ref()
    }

    /// The position, if the game is won by a row.
    pub(crate) fn row(&self) -> Option<&RowPosition> {
        (self.position() as &dyn Any).downcast_ref()
    }

    pub(crate) fn set_up_stones(&self) -> &[(Color, Point)] {
        &self.set_up
    }

    pub(crate) fn moves(&self) -> &[(Color, Move)] {
        &self.moves
    }

    pub(crate) fn stones(&self, color: Color) -> impl Iterator<Item = Point> {
        self.rules.size.points().filter(move |&point| self.stone_at(point) == Some(color))
    }

    pub(crate) fn stone_count(&self) -> usize {
        Color::BOTH.into_iter().flat_map(|color| self.stones(color)).count()
    }

    pub(crate) fn play_as(&mut self, color: Color, mv: Move) -> Result<(), Illegal> {
        self.position.play(color, mv)?;
        self.moves.push((color, mv));
        Ok(())
    }

    /// As [`Self::play_as`], but with no ko rule: real records break them.
    pub(crate) fn play_recorded(&mut self, color: Color, mv: Move) -> Result<(), Illegal> {
        let Some(position) = self.go_mut() else { return self.play_as(color, mv) };
        position.play_recorded(color, mv)?;
        self.moves.push((color, mv));
        Ok(())
    }

    /// Starts afresh from these stones, which `undo` does not take back.
    pub(crate) fn set_up(&mut self, stones: &[(Color, Point)]) -> Result<(), Illegal> {
        let mut game = Self::new(self.rules);
        game.position.set_up(stones)?;
        game.set_up = stones.to_vec();
        *self = game;
        Ok(())
    }

    pub(crate) fn set_to_move(&mut self, color: Color) {
        self.position.set_to_move(color);
    }

    /// Lets `color` move out of turn. A finished game is left alone, since it may have ended
    /// only because the side to move has nowhere to play.
    pub(crate) fn give_turn(&mut self, color: Color) {
        if self.outcome().is_none() {
            self.set_to_move(color);
        }
    }

    pub(crate) fn set_komi(&mut self, komi: f64) {
        self.amend_rules(Rules { komi, ..self.rules });
    }

    /// Takes the komi, the ko rule and the scoring of `rules`, in the middle of the game.
    pub(crate) fn amend_rules(&mut self, rules: Rules) {
        let Rules { kind, size, connect, .. } = self.rules;
        self.rules = Rules { kind, size, connect, ..rules };
        let komi = self.komi_with_compensation();
        if let Some(position) = self.go_mut() {
            position.set_komi(komi);
            position.set_ko_rule(rules.ko);
            position.set_scoring(rules.scoring);
        }
    }

    pub(crate) fn handicap(&self) -> usize {
        self.handicap
    }

    /// Starts afresh from Black's handicap stones, with White to move.
    pub(crate) fn place_handicap(&mut self, points: &[Point]) -> Result<(), Illegal> {
        self.set_up(&points.iter().map(|&point| (Color::Black, point)).collect::<Vec<_>>())?;
        self.set_handicap(points.len());
        self.set_to_move(Color::White);
        Ok(())
    }

    /// Only a set-up can leave one, and no solver takes such a position.
    pub(crate) fn has_chain_without_liberty(&self) -> bool {
        self.go().is_some_and(GoPosition::has_chain_without_liberty)
    }

    /// Whether Black is to move, though the stones of a row game say that it has just moved.
    pub(crate) fn looks_like_whites_turn(&self) -> bool {
        let [black, white] = Color::BOTH.map(|color| self.stones(color).count());
        let is_open = self.row().is_some() && self.outcome().is_none();
        is_open && self.to_move() == Color::Black && black == white + 1
    }

    /// Says that so many of Black's stones were a handicap. It places none.
    pub(crate) fn set_handicap(&mut self, stones: usize) {
        self.handicap = stones;
        self.amend_rules(self.rules);
    }

    /// All that White gets besides its points on the board.
    pub(crate) fn komi_with_compensation(&self) -> f64 {
        let points = self.rules.rule_set.map_or(0, |rules| rules.compensation(self.handicap));
        // Rounding keeps 0.1 + 2 from gaining decimals that a score would then print.
        let decimals = self.rules.komi.to_string().split_once('.').map_or(0, |it| it.1.len());
        format!("{:.decimals$}", self.rules.komi + points as f64).parse().expect("a decimal")
    }

    /// How many stones `color` has captured.
    pub(crate) fn captures(&self, color: Color) -> usize {
        self.go().map_or(0, |position| position.captures(color))
    }

    /// How GTP and SGF write the result of a finished game that is not counted.
    pub(crate) fn result(&self) -> Option<&'static str> {
        self.outcome().filter(|_| self.counted().is_none()).map(|outcome| match outcome {
            Outcome::Win(Color::Black) => "B+",
            Outcome::Win(Color::White) => "W+",
            Outcome::Draw => "0",
        })
    }

    /// The position, if the game is decided by counting it.
    pub(crate) fn counted(&self) -> Option<&GoPosition> {
        self.go().filter(|_| self.rules.kind == GameKind::Go)
    }

    fn go_mut(&mut self) -> Option<&mut GoPosition> {
        (&mut *self.position as &mut dyn Any).downcast_mut()
    }
}

impl Clone for Game {
    fn clone(&self) -> Self {
        let (set_up, moves) = (self.set_up.clone(), self.moves.clone());
        Self { position: self.position.boxed_clone(), set_up, moves, ..*self }
    }
}

impl fmt::Display for Game {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&diagram(self.rules.size, Notation::Gtp, None, |point| {
            stone_symbol(self.stone_at(point))
        }))
    }
}

impl fmt::Debug for Game {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{:?}, {} to move\n{self}", self.rules, self.to_move())
    }
}
