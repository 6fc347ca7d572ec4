//! The game in play.

use std::fmt;

use crate::board::{Color, Move, Point};
use crate::formats::Notation;
use crate::game::{Illegal, Outcome};
use crate::games::{Ability, AnyPosition, Rules, Score};

/// A game in progress: its rules, its position and the moves that led there.
///
/// It prints as a diagram of the board. A call that fails changes nothing.
///
/// ```
/// use stoneproof::{Color, Game, GameKind, Point, Rules};
///
/// let corner = Point::at(0, 0).unwrap();
/// let stones = [(Color::White, corner), (Color::Black, "A2".parse()?)];
/// let mut game = Game::with_stones(Rules::new(GameKind::Go), &stones, Color::Black)?;
/// game.play("B1".parse()?)?;
/// assert_eq!((game.stone_at(corner), game.captures(Color::Black)), (None, 1));
/// assert_eq!(game.score().unwrap().to_string(), "B+353.5");
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone)]
pub struct Game {
    rules: Rules,
    position: AnyPosition,
    set_up: Vec<(Color, Point)>,
    moves: Vec<(Color, Move)>,
    handicap: usize,
}

impl Game {
    /// An empty board, with Black to move.
    pub fn new(rules: Rules) -> Self {
        let (set_up, moves) = Default::default();
        Self { rules, position: AnyPosition::new(rules), set_up, moves, handicap: 0 }
    }

    /// A game that starts from these stones. None is captured, and [`Self::undo`] takes none back.
    ///
    /// # Errors
    /// If a point is outside the board or given twice, or both players have a winning row.
    pub fn with_stones(
        rules: Rules,
        stones: &[(Color, Point)],
        to_move: Color,
    ) -> Result<Self, Illegal> {
        let mut game = Self { set_up: stones.to_vec(), ..Self::new(rules) };
        game.position.set_up(stones)?;
        game.set_to_move(to_move);
        Ok(game)
    }

    /// A game that starts from Black's handicap stones, with White to move. In Go, White gets
    /// whatever the rules' [`crate::RuleSet`] gives for them.
    ///
    /// # Errors
    /// As [`Self::with_stones`].
    pub fn with_handicap(rules: Rules, points: &[Point]) -> Result<Self, Illegal> {
        let stones: Vec<_> = points.iter().map(|&point| (Color::Black, point)).collect();
        let mut game = Self::with_stones(rules, &stones, Color::White)?;
        // A single stone is only Black's first move.
        game.set_handicap(if points.len() > 1 { points.len() } else { 0 });
        Ok(game)
    }

    /// The rules that it is played by.
    pub fn rules(&self) -> Rules {
        self.rules
    }

    /// The stones that were there before the first move.
    pub fn set_up_stones(&self) -> &[(Color, Point)] {
        &self.set_up
    }

    /// How many of Black's stones were a handicap.
    pub fn handicap(&self) -> usize {
        self.handicap
    }

    /// The moves so far, each with its player.
    pub fn moves(&self) -> &[(Color, Move)] {
        &self.moves
    }

    /// Whose turn it is.
    pub fn to_move(&self) -> Color {
        self.position.to_move()
    }

    /// The stone on a point, if the point is on the board and holds one.
    pub fn stone_at(&self, point: Point) -> Option<Color> {
        self.rules.size.contains(point).then(|| self.position.stone_at(point))?
    }

    /// The result, once the game is over. In Go it is by area, with every stone counted as alive.
    pub fn outcome(&self) -> Option<Outcome> {
        self.position.outcome()
    }

    /// In Go, the count of the board as it stands, by the rules' scoring. No stone is judged dead.
    pub fn score(&self) -> Option<Score> {
        Some(self.count().filter(|_| self.is_counted())?.0)
    }

    /// How many stones `color` has captured.
    pub fn captures(&self, color: Color) -> usize {
        self.position.captures(color)
    }

    /// Whether a set-up has left a chain with no liberty. No solver takes such a position.
    pub fn has_chain_without_liberty(&self) -> bool {
        self.position.has_chain_without_liberty()
    }

    /// Every move that the side to move may make: none once the game is over.
    pub fn legal_moves(&self) -> Vec<Move> {
        if self.outcome().is_some() {
            return Vec::new();
        }
        let moves = self.rules.size.points().map(Move::Place).chain([Move::Pass]);
        moves.filter(|&mv| self.allows(self.to_move(), mv)).collect()
    }

    /// Makes a move for the side to move. A finished game still takes a pass, and in Go a stone
    /// resumes it.
    ///
    /// # Errors
    /// If the rules refuse the move.
    pub fn play(&mut self, mv: Move) -> Result<(), Illegal> {
        self.play_as(self.to_move(), mv)
    }

    /// Makes a move for either colour, whoever's turn it is. Then it is the other's turn.
    ///
    /// # Errors
    /// If the rules refuse the move.
    pub fn play_as(&mut self, color: Color, mv: Move) -> Result<(), Illegal> {
        self.position.play(color, mv)?;
        self.moves.push((color, mv));
        Ok(())
    }

    /// Takes back the last move and returns it, if there is one.
    pub fn undo(&mut self) -> Option<Move> {
        let (_, mv) = self.moves.pop()?;
        self.position.undo();
        Some(mv)
    }
}

/// What the other layers need besides. [`AnyPosition`] describes the methods that it answers.
impl Game {
    pub(crate) fn position(&self) -> &AnyPosition {
        &self.position
    }

    pub(crate) fn is_counted(&self) -> bool {
        self.rules.kind.has(Ability::Counting)
    }

    pub(crate) fn allows(&self, color: Color, mv: Move) -> bool {
        self.position.check(color, mv).is_ok()
    }

    pub(crate) fn stones(&self, color: Color) -> impl Iterator<Item = Point> {
        self.rules.size.points().filter(move |&point| self.stone_at(point) == Some(color))
    }

    pub(crate) fn stone_count(&self) -> usize {
        Color::BOTH.into_iter().flat_map(|color| self.stones(color)).count()
    }

    pub(crate) fn count(&self) -> Option<(Score, [usize; 2])> {
        self.position.count()
    }

    pub(crate) fn move_leading_to(&self, next: &Self) -> Option<Move> {
        self.position.move_leading_to(&next.position)
    }

    pub(crate) fn safe_points(&self, color: Color) -> Vec<Point> {
        self.position.safe_points(color)
    }

    pub(crate) fn forbidden_points(&self) -> Vec<Point> {
        self.position.forbidden_points()
    }

    pub(crate) fn winning_stones(&self) -> Vec<Point> {
        self.position.winning_stones()
    }

    /// Whether Black is to move, though the stones of a row game say that it has just moved.
    pub(crate) fn looks_like_whites_turn(&self) -> bool {
        let [black, white] = Color::BOTH.map(|color| self.stones(color).count());
        let is_open = self.rules.kind.has(Ability::Rows) && self.outcome().is_none();
        is_open && self.to_move() == Color::Black && black == white + 1
    }

    /// How GTP and SGF write the result of a finished game that is not counted.
    pub(crate) fn result(&self) -> Option<&'static str> {
        self.outcome().filter(|_| !self.is_counted()).map(|outcome| match outcome {
            Outcome::Win(Color::Black) => "B+",
            Outcome::Win(Color::White) => "W+",
            Outcome::Draw => "0",
        })
    }

    /// All that White gets besides its points on the board.
    pub(crate) fn komi_with_compensation(&self) -> f64 {
        let points = self.rules.rule_set.map_or(0, |rules| rules.compensation(self.handicap));
        // Rounding keeps 0.1 + 2 from gaining decimals that a score would then print.
        let decimals = self.rules.komi.to_string().split_once('.').map_or(0, |it| it.1.len());
        format!("{:.decimals$}", self.rules.komi + points as f64).parse().expect("a decimal")
    }

    /// As [`Self::play_as`], but with no ko rule: real records break them.
    pub(crate) fn play_recorded(&mut self, color: Color, mv: Move) -> Result<(), Illegal> {
        self.position.play_recorded(color, mv)?;
        self.moves.push((color, mv));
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

    /// Takes the komi, the ko rule and the scoring of `rules`, in the middle of the game.
    pub(crate) fn amend_rules(&mut self, rules: Rules) {
        let Rules { kind, size, connect, .. } = self.rules;
        self.rules = Rules { kind, size, connect, ..rules };
        self.position.amend_rules(Rules { komi: self.komi_with_compensation(), ..self.rules });
    }

    /// Says that so many of Black's stones were a handicap. It places none.
    pub(crate) fn set_handicap(&mut self, stones: usize) {
        self.handicap = stones;
        self.amend_rules(self.rules);
    }
}

impl fmt::Display for Game {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.diagram(Notation::Gtp))
    }
}

impl fmt::Debug for Game {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{:?}, {} to move\n{self}", self.rules, self.to_move())
    }
}
