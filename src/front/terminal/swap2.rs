//! The Swap2 opening, at the terminal.

use std::io::{self, BufRead, Write};

use super::{Next, Table, parse_side, words};
use crate::board::{Color, Move, Point};
use crate::engine::Swap2;
use crate::formats::player_name;
use crate::game::Illegal;

const HELP: &str = "\
In Swap2 one player puts down three stones. The other takes black or white, or puts down
two more and lets the first choose. White then moves. Until the colours are settled, only
points, those choices, help and quit can be typed, and undo for a stone just put down.";

impl<R: BufRead, W: Write> Table<R, W> {
    /// Plays the opening on an empty board, and leaves the person with a colour.
    pub(super) fn open(&mut self, opener: Opener) -> io::Result<Next> {
        if opener == Opener::Person && !self.place(3, "three stones (black, white, black)")? {
            return Ok(Next::Quit);
        }
        loop {
            let points = match self.seat.swap2() {
                Some(Swap2::Place(points)) => points,
                Some(Swap2::TakeBlack) => return self.settle(Color::White),
                Some(Swap2::TakeWhite(point)) => {
                    self.settle(Color::Black)?;
                    return self.make_move(Color::White, point.into());
                }
                None => return self.tell("There is no room for Swap2").map(|_| Next::Board),
            };
            self.put_down(&points).expect("the engine places legal stones");
            let moves: Vec<_> = points.into_iter().map(Move::Place).collect();
            self.say(&format!("The computer put down {}", self.notation.list(&moves)))?;
            self.show_board()?;
            let may_add = self.seat.game.stone_count() == 3;
            let choices =
                if may_add { "black, white or two (more stones)" } else { "black or white" };
            loop {
                let Some(word) = self.ask_in_opening(&format!("Choose {choices}: "))? else {
                    return Ok(Next::Quit);
                };
                match parse_side(&word) {
                    Ok(color) => return self.settle(color),
                    Err(_) if may_add && ["two", "2"].contains(&&*word) => break,
                    Err(_) => self.say(&format!("Type {choices}, or help"))?,
                }
            }
            if !self.place(2, "two stones (white, black)")? {
                return Ok(Next::Quit);
            }
        }
    }

    /// Has the person put stones down, on one line or several. False if they leave instead.
    fn place(&mut self, count: usize, what: &str) -> io::Result<bool> {
        self.show_board()?;
        self.say(&format!("Put down {what}. The computer then chooses."))?;
        let total = self.seat.game.stone_count() + count;
        while let left @ 1.. = total - self.seat.game.stone_count() {
            let color = player_name(self.seat.game.to_move());
            let Some(line) = self.ask_in_opening(&format!("{color}'s stone: "))? else {
                return Ok(false);
            };
            if line == "undo" {
                let taken = (left < count).then(|| self.seat.game.undo()).flatten();
                let took = taken.map(|mv| format!("Took back {}", self.notation.name(mv)));
                self.say(took.as_deref().unwrap_or("You have no stone to take back"))?;
                continue;
            }
            let one = || words::parse_move(&line, self.notation).map(|mv| vec![mv]);
            let placed = self.notation.parse_moves(&line).or_else(|_| one()).and_then(|moves| {
                let points: Option<Vec<_>> = moves.iter().map(|mv| mv.point()).collect();
                match points.ok_or(Illegal::Pass) {
                    Ok(points) if points.len() > left => Err(format!("Only {left} more")),
                    points => points.and_then(|it| self.put_down(&it)).map_err(words::refusal),
                }
            });
            placed.err().map(|message| self.say(&message)).transpose()?;
        }
        Ok(true)
    }

    /// All of the stones, or none.
    fn put_down(&mut self, points: &[Point]) -> Result<(), Illegal> {
        let mut game = self.seat.game.clone();
        points.iter().try_for_each(|&point| game.play(point.into()))?;
        self.seat.game = game;
        Ok(())
    }

    fn ask_in_opening(&mut self, prompt: &str) -> io::Result<Option<String>> {
        loop {
            let answer = self.ask(prompt)?.map(|line| line.to_lowercase());
            match answer.as_deref() {
                Some("help" | "?") => self.say(HELP)?,
                Some("quit" | "exit" | "q") => return Ok(None),
                _ => return Ok(answer),
            }
        }
    }

    fn settle(&mut self, color: Color) -> io::Result<Next> {
        self.human = Some(color);
        self.history.opening = self.seat.game.moves().len();
        let (own, other) = (player_name(color), player_name(color.opponent()));
        self.say(&format!("You are {own}, and the computer is {other}")).map(|()| Next::Board)
    }
}

/// Who puts down the first three stones.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Opener {
    Person,
    Computer,
}
