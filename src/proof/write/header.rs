//! A game in play as the header of a file, and back.

use super::Unfinished;
use crate::board::Move;
use crate::game::Illegal;
use crate::games::{Ability, GameKind, KoRule, Rules};
use crate::play::Game;
use crate::proof::format::{GameRules, Header, Ko, RowKind};

/// Everything else here is only for the games that pass this.
pub fn check_has_proofs(game: &Game) -> Result<(), Unfinished> {
    let has_proofs = game.rules().kind.has(Ability::Proofs);
    has_proofs.then_some(()).ok_or(Unfinished::Unsupported("this game has no proofs"))
}

pub fn header_of(game: &Game) -> Header {
    let (Rules { kind, size, connect, ko, .. }, komi) =
        (game.rules(), game.komi_with_compensation());
    let ko = match ko {
        KoRule::Simple => Ko::Simple,
        KoRule::Positional => Ko::Positional,
        KoRule::Situational => Ko::Situational,
    };
    let row = |kind| GameRules::Row { kind, connect };
    let rules = match kind {
        GameKind::Gomoku | GameKind::Tictactoe => row(RowKind::Freestyle),
        GameKind::Standard => row(RowKind::Standard),
        GameKind::Renju => row(RowKind::Renju),
        GameKind::Go => GameRules::Go { komi, ko },
        GameKind::NoGo => GameRules::NoGo,
        GameKind::CaptureGo => GameRules::CaptureGo,
    };
    let (mut moves, mut to_move) = (game.moves().to_vec(), game.to_move());
    // The other games take a pass only once they are over, and it changes nothing.
    while let Some((color, _)) = moves.pop_if(|(_, mv)| *mv == Move::Pass && !game.is_counted()) {
        to_move = color;
    }
    Header { rules, size, set_up: game.set_up_stones().to_vec(), moves, to_move }
}

pub fn game_of(header: &Header) -> Result<Game, Illegal> {
    let row = |kind, connect| Rules { connect, ..Rules::new(kind) };
    let rules = match header.rules {
        GameRules::Row { kind: RowKind::Freestyle, connect } => row(GameKind::Gomoku, connect),
        GameRules::Row { kind: RowKind::Standard, connect } => row(GameKind::Standard, connect),
        GameRules::Row { kind: RowKind::Renju, connect } => row(GameKind::Renju, connect),
        GameRules::Go { komi, ko } => {
            Rules { komi, ko: KoRule::ALL[ko as usize], ..Rules::new(GameKind::Go) }
        }
        GameRules::NoGo => Rules::new(GameKind::NoGo),
        GameRules::CaptureGo => Rules::new(GameKind::CaptureGo),
    };
    let mut game = Game::with_stones(rules.size(header.size), &header.set_up, header.to_move)?;
    for &(color, mv) in &header.moves {
        game.set_to_move(color);
        game.play_recorded(color, mv)?;
    }
    game.set_to_move(header.to_move);
    Ok(game)
}

/// Whether a stone can hurt its owner, so that a lemma about every move must be `strict`.
pub fn needs_strict_lemmas(game: &Game) -> bool {
    matches!(header_of(game).rules, GameRules::Row { kind, .. } if kind != RowKind::Freestyle)
}

/// Whether the checker can drop lemmas. Go's stay, since it looks back through them for repetition.
pub fn may_forget(game: &Game) -> bool {
    !matches!(header_of(game).rules, GameRules::Go { .. })
}
