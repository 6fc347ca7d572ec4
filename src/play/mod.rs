//! A game in play: its moves and their history, and loading and saving it. Nothing here searches.

mod game;
mod loader;
mod replay;
mod saving;
mod settings;

pub use game::Game;
pub use loader::{Loaded, Loader};
pub use settings::Settings;
