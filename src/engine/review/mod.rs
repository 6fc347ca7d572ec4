//! Judging each move of a game: by proofs where they are in reach, and otherwise by estimates.

mod report;

use super::main_line::extend;
use super::{Engine, Wanted, Worth, candidates};
use crate::board::{Color, Move};
use crate::game::Outcome;
use crate::games::go::strong::StrongPlayer;
use crate::play::{Game, Loaded};
use crate::search::{Budget, Solution};

/// A move is an estimated mistake if it costs this much of its player's win rate.
const COSTLY: f32 = 0.2;

/// The parts of the time left for a position that go to solving it, and then to its other moves.
const SOLVING_SHARE: f64 = 0.5;
const OTHER_MOVES_SHARE: f64 = 0.5;

#[derive(Debug)]
pub struct Review<'a> {
    record: &'a Loaded,
    /// In the order of the game.
    pub moves: Vec<Judged>,
}

/// A move, with the worth of the position on each side of it.
#[derive(Clone, Debug)]
pub struct Judged {
    /// As the record numbers it.
    pub number: usize,
    pub color: Color,
    pub played: Move,
    pub before: Finding,
    pub after: Option<Worth>,
    /// Whether the game was in play, and the rules allow the move. A record may break a ko rule.
    is_regular: bool,
}

/// What is known of a position.
#[derive(Clone, Debug, Default)]
pub struct Finding {
    pub worth: Option<Worth>,
    /// The best line that was found. It may be empty.
    pub line: Vec<Move>,
    /// Whether it is proved that no move is better than the one that was played.
    had_no_choice: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Verdict {
    ProvedSound,
    ProvedMistake,
    SeemsSound,
    SeemsMistake,
    /// The review was stopped, or had no time at all.
    Unjudged,
}

impl<'a> Review<'a> {
    /// Works from the last move back, where proofs are easiest, with the engine's limits for each.
    /// `on_move` is called as each move is done.
    pub fn of(record: &'a Loaded, engine: &mut Engine, mut on_move: impl FnMut()) -> Self {
        let (mut game, mut moves) = (record.game.clone(), Vec::<Judged>::new());
        if let Some(foul) = record.foul {
            let lost = Some(Worth::Proved(Outcome::Win(Color::White)));
            moves.push(engine.judge(&game, foul, lost));
        }
        while let Some(&(color, played)) = game.moves().last() {
            // What was found for the next move holds here only if the turn did change hands.
            let next = moves.last().filter(|next| next.color == color.opponent());
            game.set_to_move(color.opponent());
            let after = next.map_or_else(|| engine.study(&game, None).worth, |it| it.before.worth);
            game.undo();
            moves.push(engine.judge(
                &game,
                (record.move_numbers[game.moves().len()], played),
                after,
            ));
            on_move();
        }
        moves.reverse();
        carry_proofs_forward(&mut moves);
        Self { record, moves }
    }
}

/// A proved result still holds after any move of the loser's, and after the proof's own move.
fn carry_proofs_forward(moves: &mut [Judged]) {
    for index in 0..moves.len() {
        let Judged { color, played, ref before, is_regular, .. } = moves[index];
        let is_kept = |&outcome: &Outcome| {
            outcome == Outcome::Win(color.opponent()) || before.line.first() == Some(&played)
        };
        let kept = before.worth.and_then(Worth::outcome).filter(is_kept).filter(|_| is_regular);
        let Some(worth) = kept.map(Worth::Proved) else { continue };
        moves[index].after = Some(worth);
        if let Some(next) = moves.get_mut(index + 1)
            && next.color != color
            && next.before.worth != Some(worth)
        {
            next.before = Finding { worth: Some(worth), line: Vec::new(), ..next.before };
        }
    }
}

impl Engine {
    /// `game` stands before the move.
    fn judge(
        &mut self,
        game: &Game,
        (number, played): (usize, Move),
        after: Option<Worth>,
    ) -> Judged {
        let color = game.to_move();
        let is_regular = game.outcome().is_none() && game.allows(color, played);
        let before = self.study(game, after.filter(|_| is_regular).map(|after| (played, after)));
        let mut judged = Judged { number, color, played, before, after, is_regular };
        if let (Verdict::ProvedMistake, Some(Worth::Proved(outcome))) =
            (judged.verdict(), judged.before.worth)
        {
            self.search(|budget| extend(&mut judged.before.line, game, outcome, budget));
        }
        judged
    }

    fn study(&mut self, game: &Game, known: Option<(Move, Worth)>) -> Finding {
        if let Some(Solution { outcome, line, .. }) = self.followed.recall(game) {
            return Finding { worth: outcome.map(Worth::Proved), line, had_no_choice: false };
        }
        self.call(self.limits.clone(), |limits, tree_search| {
            Budget::run(limits, |budget| study(game, known, tree_search, budget))
        })
    }
}

/// `known` is a legal move, and the worth of the position after it.
fn study(
    game: &Game,
    known: Option<(Move, Worth)>,
    tree_search: &mut StrongPlayer,
    budget: &Budget,
) -> Finding {
    let win = Worth::Proved(Outcome::Win(game.to_move()));
    let inherit = |(mv, worth)| Finding { worth: Some(worth), line: vec![mv], had_no_choice: true };
    let is_plain = |&(mv, worth): &(Move, Worth)| {
        worth == win || other_moves_lose(game, mv, |next| Solution::at_sight(&**next.position()))
    };
    if let Some(known) = known.filter(is_plain) {
        return inherit(known);
    }
    let solution = Solution::find(&**game.position(), &budget.share(SOLVING_SHARE));
    if let Some(outcome) = solution.outcome {
        let had_no_choice = game.outcome().is_some();
        return Finding { worth: Some(Worth::Proved(outcome)), line: solution.line, had_no_choice };
    }
    // The move that was played is often the hardest to solve, and that is done already.
    let share = budget.share(OTHER_MOVES_SHARE);
    let solve =
        |next: &Game| (!share.is_spent()).then(|| Solution::find(&**next.position(), &share));
    let proved = known.filter(|(_, worth)| worth.outcome().is_some());
    if let Some(known) = proved.filter(|&(mv, _)| other_moves_lose(game, mv, solve)) {
        return inherit(known);
    }
    let found = candidates::find(game, None, Wanted::new(1, 0), tree_search, budget);
    let line = found.searched().next().map_or(Vec::new(), |best| best.line.clone());
    Finding { worth: found.worth(), line, had_no_choice: false }
}

fn other_moves_lose(game: &Game, played: Move, solve: impl Fn(&Game) -> Option<Solution>) -> bool {
    let loss = Some(Outcome::Win(game.to_move().opponent()));
    game.legal_moves().into_iter().filter(|&mv| mv != played).all(|mv| {
        let mut next = game.clone();
        next.play(mv).is_ok() && solve(&next).is_some_and(|solution| solution.outcome == loss)
    })
}

impl Judged {
    pub fn verdict(&self) -> Verdict {
        let [win, loss] = [self.color, self.color.opponent()].map(Outcome::Win).map(Worth::Proved);
        let cost =
            |before: Worth, after: Worth| before.win_rate(self.color) - after.win_rate(self.color);
        match (self.before.worth, self.after) {
            (before, after)
                if self.before.had_no_choice || before == Some(loss) || after == Some(win) =>
            {
                Verdict::ProvedSound
            }
            (Some(before @ Worth::Proved(_)), Some(after @ Worth::Proved(_))) => {
                if before == after { Verdict::ProvedSound } else { Verdict::ProvedMistake }
            }
            // If it was the search's own choice, the two searches only disagree.
            (Some(before), Some(after)) => match self.before.line.first() {
                Some(&best) if best == self.played => Verdict::SeemsSound,
                _ if cost(before, after) >= COSTLY => Verdict::SeemsMistake,
                _ => Verdict::SeemsSound,
            },
            _ => Verdict::Unjudged,
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::board::Size;
    use crate::games::{GameKind, Rules};
    use crate::search::Limits;

    #[test]
    fn a_forced_block_takes_the_proof_of_the_position_after_it_without_a_search() {
        let mut game = Game::new(Rules::new(GameKind::Gomoku).size(Size::square(15)));
        for mv in ["A8", "P1", "B8", "P15", "C8", "A15", "D8"] {
            game.play(mv.parse().unwrap()).unwrap();
        }
        let mut engine = Engine::new(Limits::repeatable(0).memory_mib(1));
        let lost = Worth::Proved(Outcome::Win(Color::Black));
        let mut study = |mv: &str| engine.study(&game, Some((mv.parse().unwrap(), lost))).worth;
        assert_eq!((study("E8"), study("F8")), (Some(lost), None));
    }
}
