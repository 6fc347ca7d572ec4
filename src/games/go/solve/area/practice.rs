//! A question of Go as a game to practise. Practice knows no history but the last move.

use super::memo::Memo;
use super::state::{Question, State};
use super::territory::Territory;
use crate::board::Size;
use crate::games::go::solve::learning::{Sight, Subject};
use crate::search::{Meter, Stopped};

pub struct Practice<'a, const W: usize> {
    pub size: Size,
    pub question: Question,
    pub memo: &'a Memo,
}

#[inline(always)]
pub fn sight<const W: usize>(state: &State<W>) -> Sight {
    let marks = [state.safety[0].points(), state.safety[1].points(), state.ko];
    let flags = [state.passes > 0, state.has_lapsed[0], state.has_lapsed[1]];
    let flags = flags.into_iter().fold(0, |word, flag| word << 1 | u64::from(flag));
    Sight::new(&state.board, state.mover, marks, flags)
}

impl<const W: usize> Subject for Practice<'_, W> {
    type State = State<W>;

    fn size(&self) -> Size {
        self.size
    }

    #[inline(always)]
    fn sight(&self, state: &State<W>) -> Sight {
        sight(state)
    }

    #[inline(always)]
    fn expand(
        &self,
        state: &State<W>,
        children: &mut Vec<State<W>>,
        meter: &mut Meter,
    ) -> Result<bool, Stopped> {
        for ply in state.plies() {
            meter.tick()?;
            let Some(next) = state.after(ply) else { continue };
            let mut territory = Territory { grid: next.board.grid, memo: self.memo, meter };
            match next.verdict(self.question) {
                Some(false) => return Ok(true),
                Some(true) => {}
                None if territory.winning_spaces(state, &next, self.question)?.is_some() => {
                    return Ok(true);
                }
                None => children.push(next),
            }
        }
        Ok(false)
    }
}
