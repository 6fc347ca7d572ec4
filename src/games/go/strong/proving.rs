//! When the player asks the solver, and how it keeps what the solver has proved.

use super::ending::{Count, after_pass};
use super::last_move_game::LastMoveGame;
use crate::board::{Color, Move};
use crate::game::{Outcome, Position};
use crate::games::go::grid::WIDEST;
use crate::games::go::playout::eyes;
use crate::games::go::{GoPosition, Query, Scoring, Solver, Variant, solver};
use crate::search::{Budget, Proved, Stopped};

/// The part of the time left that may go into finding a better move with the same proved result.
const SECOND_CHOICE_SHARE: f64 = 0.25;

/// The chance that the solver finishes in the time for a move.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Prospect {
    None,
    Slim,
    Fair,
    Good,
    /// It proved the result one move ago.
    Proved,
}

impl Prospect {
    /// Judges by how many points are still in play.
    pub fn of(position: &GoPosition) -> Self {
        let most_playable = match position.variant() {
            Variant::Go => return Self::of_go(position),
            Variant::NoGo => 20,
            Variant::CaptureGo => 24,
        };
        let game = LastMoveGame::<WIDEST>::new(position);
        let playable = game.quiet_points(Color::Black) | game.quiet_points(Color::White);
        if playable.len() <= most_playable { Self::Fair } else { Self::None }
    }

    fn of_go(position: &GoPosition) -> Self {
        let board = position.board::<WIDEST>();
        let [black, white] = Color::BOTH.map(|color| board.safety(color).points());
        let unsafe_points = board.grid.points - black - white;
        match (unsafe_points.len(), (unsafe_points & board.empty()).len()) {
            (..=16, _) => Self::Good,
            (..=25, _) | (_, ..=16) => Self::Fair,
            (_, ..=40) => Self::Slim,
            _ if unsafe_points != board.grid.points => Self::Slim,
            _ => Self::None,
        }
    }

    /// The part of the time left that the solver gets.
    fn share(self) -> f64 {
        match self {
            Self::None => 0.0,
            Self::Slim => 0.08,
            Self::Fair => 0.4,
            Self::Good => 0.8,
            Self::Proved => 0.9,
        }
    }
}

/// Whether a proof, which is always by area, is about the game being played.
pub fn proofs_apply(position: &GoPosition) -> bool {
    position.outcome().is_none()
        && (position.variant() != Variant::Go || position.scoring() == Scoring::Area)
}

/// The result of perfect play. Unless the mover loses, its line starts with a move that keeps it.
pub fn prove(
    position: &GoPosition,
    prospect: Prospect,
    count: &Count,
    budget: &Budget,
) -> Option<Proved> {
    let share = budget.share(prospect.share());
    let solver = (prospect > Prospect::None).then(|| solver(position, &share)).flatten();
    let by_search = solver.as_ref().and_then(|solver| solver.solve(&share).ok());
    let mut proved = by_search.or_else(|| without_search(position))?;
    if position.variant() != Variant::Go {
        return Some(proved);
    }
    let better =
        |solver: Box<dyn Solver + '_>| better_move(position, &*solver, &proved, count, budget);
    match solver.ok_or(Stopped).and_then(better) {
        Ok(Some(mv)) => proved.line = vec![mv],
        // The order to clean up rules a pass out, unless it is proved to be the only way.
        Err(Stopped) if proved.line == [Move::Pass] && count.can_afford_clean_up() => return None,
        _ => {}
    }
    Some(proved)
}

/// The results that need no time: the komi is beyond the board, or a pass ends the game with a win.
fn without_search(position: &GoPosition) -> Option<Proved> {
    let win = Outcome::Win(position.to_move());
    let by_pass = || after_pass(position)?.outcome().filter(|&outcome| outcome == win);
    let outcome = position.winner_by_komi().map(Outcome::Win).or_else(by_pass)?;
    Some(Proved { outcome, line: Vec::from_iter((outcome == win).then_some(Move::Pass)) })
}

/// Another move that is proved to keep the result, if there is something against the solver's own:
/// it draws out a finished game, gives up a seki, repeats a board, or passes with dead stones
/// that would change the count.
fn better_move(
    position: &GoPosition,
    solver: &dyn Solver,
    proved: &Proved,
    count: &Count,
    budget: &Budget,
) -> Result<Option<Move>, Stopped> {
    let Some(&known) = proved.line.first() else { return Ok(None) };
    let (color, size) = (position.to_move(), position.size());
    let board = position.board::<WIDEST>();
    let is_sensible = |mv: Move| {
        let Move::Place(point) = mv else { return count.agrees_with_pass() };
        let mut after = board;
        after.place(color, size.bit(point)).is_ok()
            && !count.spoils_seki(point)
            && position.history().iter().all(|turn| turn.before != after.stones)
    };
    let must_win = if proved.outcome == Outcome::Draw { color.opponent() } else { color };
    let winning = |among: &[Move]| {
        let query = Query { played: &[], among, must_win };
        solver.advise(query, &budget.share(SECOND_CHOICE_SHARE))
    };
    if count.wins_by_passing() && winning(&[Move::Pass]) == Ok(Some(Move::Pass)) {
        return Ok(Some(Move::Pass));
    } else if is_sensible(known) {
        return Ok(None);
    }
    let own_eyes = eyes(&board, color);
    let points = position.legal_points(color).into_iter();
    let stones = points.filter(|&point| !own_eyes.contains(size.bit(point))).map(Move::Place);
    winning(&stones.chain([Move::Pass]).filter(|&mv| is_sensible(mv)).collect::<Vec<_>>())
}
