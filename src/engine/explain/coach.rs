//! What a tree asks of the searches behind it.

use super::tree::Defence;
use crate::board::Move;
use crate::play::Game;
use crate::search::Budget;

/// No line is followed further: under simple ko it need never end.
pub const LONGEST_LINE: usize = 200;

/// The searches behind a tree. Each game that it is given is proved to be the winner's.
pub trait Coach {
    /// A move that keeps the win for the winner, who is to move.
    fn winning_move(&mut self, game: &Game, budget: &Budget) -> Option<Move>;

    /// Whether it is proved that the winner's last move, which was only a try, keeps the win.
    fn is_still_won(&mut self, game: &Game, budget: &Budget) -> bool;

    /// The loser's moves, the most testing first if that is known.
    fn defences(&self, game: &Game) -> Vec<Move> {
        game.legal_moves()
    }

    /// Whether there is nothing more to show.
    fn is_decided(&self, game: &Game) -> bool {
        game.outcome().is_some()
    }

    /// Answers as many defences as time allows.
    fn answers(&mut self, game: &Game, budget: &Budget) -> Vec<Defence> {
        answer_each(self, game, budget)
    }

    /// One way for play to go on, with the loser to move.
    fn line(&mut self, game: &Game, budget: &Budget) -> Vec<Move> {
        let (mut game, mut line) = (game.clone(), Vec::new());
        while !self.is_decided(&game) && line.len() < LONGEST_LINE {
            let next = match line.len() % 2 {
                0 => self.defences(&game).first().copied(),
                _ => self.winning_move(&game, budget),
            };
            let Some(mv) = next.filter(|&mv| game.play(mv).is_ok()) else { break };
            line.push(mv);
        }
        line
    }
}

/// Solves each defence. The commonest answer so far is tried first, so that it comes to meet many.
pub fn answer_each(
    coach: &mut (impl Coach + ?Sized),
    game: &Game,
    budget: &Budget,
) -> Vec<Defence> {
    let mut answers: Vec<Defence> = Vec::new();
    for mv in coach.defences(game).into_iter().take_while(|_| !budget.is_spent()) {
        let Some(defended) = after(game, [mv]) else { continue };
        if coach.is_decided(&defended) {
            answers.push(Defence::new(mv, None, Some(1)));
            continue;
        }
        let usual = commonest(&answers).and_then(|usual| usual.answer).filter(|&answer| {
            let tried = after(&defended, [answer]);
            tried.is_some_and(|tried| coach.is_still_won(&tried, &budget.share(0.1)))
        });
        let ends = |coach: &_, answer| {
            after(&defended, [answer]).is_some_and(|game| Coach::is_decided(coach, &game))
        };
        if let Some(answer) = usual.or_else(|| coach.winning_move(&defended, &budget.share(0.5))) {
            answers.push(Defence::new(mv, Some(answer), ends(&*coach, answer).then_some(2)));
        }
    }
    answers
}

/// A defence with the answer and bound that most share.
pub fn commonest(defences: &[Defence]) -> Option<&Defence> {
    let mut counts: Vec<(&Defence, usize)> = Vec::new();
    for defence in defences.iter().filter(|defence| defence.answer.is_some()) {
        let is_same = |it: &Defence| (it.answer, it.bound) == (defence.answer, defence.bound);
        match counts.iter_mut().find(|(it, _)| is_same(it)) {
            // The least testing of them serves best as an example.
            Some(count) => *count = (defence, count.1 + 1),
            None => counts.push((defence, 1)),
        }
    }
    counts.into_iter().max_by_key(|&(_, count)| count).map(|(defence, _)| defence)
}

/// The game after some moves, if they are legal.
pub fn after(game: &Game, moves: impl IntoIterator<Item = Move>) -> Option<Game> {
    let mut game = game.clone();
    moves.into_iter().try_for_each(|mv| game.play(mv)).ok()?;
    Some(game)
}
