//! Fits the weights to the player's own games. `docs/strong-player.md` says how to run it.

mod fit;
mod games;
mod samples;

use std::fs;
use std::io::Write;

use rand::prelude::*;

use self::games::Game;
use super::model::Model;
use super::weights::{UNITS, Weights};
use crate::board::Point;
use crate::games::row::naive::cases;
use crate::games::row::tuning::{file, open_log};

const GAMES: &str = "games-1.txt";
/// The fit reads only so many of the newest games, which are the best played.
const GAMES_TO_FIT: usize = 6000;
const NODES_A_MOVE: u64 = 3000;

/// The weights of the last fit, or else the built-in ones.
fn latest_weights() -> Weights {
    let text = fs::read_to_string(file("weights.txt"));
    text.map_or_else(|_| Weights::built_in(), |text| Weights::parse(&text).unwrap())
}

fn weights_text(weights: &Weights) -> String {
    let number = |weight: &f32| ((weight * Weights::FILE_SCALE).round() as i32).to_string();
    let line = |row: &[f32]| row.iter().map(number).collect::<Vec<_>>().join(" ") + "\n";
    format!("{}\n{}", Weights::HEADER, weights.0.chunks(UNITS).map(line).collect::<String>())
}

#[test]
#[ignore = "tunes the player, for minutes"]
fn tune_one_generation() {
    let (mut log, mut rng) = open_log(GAMES);
    let model = Model::new(&latest_weights(), 5);
    for _ in 0..cases(2000) {
        writeln!(log, "{}", Game::play(&model, NODES_A_MOVE, &mut rng)).unwrap();
    }
    let played = fs::read_to_string(file(GAMES)).unwrap();
    let games: Vec<_> = played.lines().rev().take(GAMES_TO_FIT).map(Game::parse).collect();
    let weights = fit::fit(&games, &model, &mut rng);
    fs::write(file("weights.txt"), weights_text(&weights)).unwrap();
}

#[test]
#[ignore = "writes the openings for a match"]
fn draw_even_openings() {
    let mut rng = StdRng::seed_from_u64(15);
    let model = Model::new(&latest_weights(), 5);
    let mut suite = String::from("size\twinner\tbest\tmoves\n");
    for _ in 0..cases(100) {
        let moves: Vec<_> =
            games::even_opening(&model, &mut rng).iter().map(Point::to_string).collect();
        suite += &format!("15\t?\t*\t{}\n", moves.join(" "));
    }
    fs::write(file("openings.tsv"), suite).unwrap();
}

#[test]
fn weights_read_back_as_written() {
    let weights = Weights::built_in();
    assert_eq!(Weights::parse(&weights_text(&weights)), Some(weights));
}
