//! The board as the protocol sees it: stones have owners, and no colours.

use crate::board::{Color, Point, Size};
use crate::formats::{excerpt, integers, point_from_top};
use crate::games::Rules;
use crate::play::Game;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Owner {
    Engine,
    Opponent,
}

#[derive(Clone)]
pub struct Stones {
    size: Size,
    stones: Vec<(Owner, Point)>,
}

impl Stones {
    pub fn new(size: Size) -> Self {
        Self { size, stones: Vec::new() }
    }

    pub fn size(&self) -> Size {
        self.size
    }

    /// Adds a stone at `x,y`.
    pub fn add(&mut self, owner: Owner, text: &str) -> Result<(), String> {
        let point = self.point(text)?;
        if self.index_of(point).is_some() {
            return Err(format!("{} is not empty", excerpt(text)));
        }
        self.put(owner, point);
        Ok(())
    }

    /// Adds a stone on a point that is known to be empty.
    pub fn put(&mut self, owner: Owner, point: Point) {
        self.stones.push((owner, point));
    }

    pub fn len(&self) -> usize {
        self.stones.len()
    }

    /// Gives the last stone to this owner, and those before it to each in turn.
    pub fn alternate_back_from(&mut self, last: Owner) {
        let other = if last == Owner::Engine { Owner::Opponent } else { Owner::Engine };
        for (stone, owner) in self.stones.iter_mut().rev().zip([last, other].into_iter().cycle()) {
            stone.0 = owner;
        }
    }

    pub fn coordinates(&self, point: Point) -> (usize, usize) {
        (point.column(), self.size.height() - 1 - point.row())
    }

    /// `x,y`.
    pub fn name(&self, point: Point) -> String {
        let (x, y) = self.coordinates(point);
        format!("{x},{y}")
    }

    /// Adds a stone from a line `x,y,who`.
    pub fn add_listed(&mut self, line: &str) -> Result<(), String> {
        match line.rsplit_once(',').map(|(point, who)| (point, who.trim())) {
            Some((point, "1")) => self.add(Owner::Engine, point),
            Some((point, "2")) => self.add(Owner::Opponent, point),
            _ => Err("a line of BOARD is x,y,1 or x,y,2".into()),
        }
    }

    /// Adds a stone from a line of `SWAP2BOARD`. Some engines need an owner there, so their
    /// managers send one, though the order of the stones tells it.
    pub fn add_opening(&mut self, line: &str) -> Result<(), String> {
        match line.split(',').count() {
            3 => self.add_listed(line),
            _ => self.add(Owner::Opponent, line),
        }
    }

    pub fn remove(&mut self, text: &str) -> Result<(), String> {
        let index = self
            .index_of(self.point(text)?)
            .ok_or_else(|| format!("{} is empty", excerpt(text)))?;
        self.stones.remove(index);
        Ok(())
    }

    /// The position with the engine to move. It is White if the opponent has more stones.
    pub fn game(&self, rules: Rules) -> Result<Game, String> {
        let own = self.stones.iter().filter(|(owner, _)| *owner == Owner::Engine).count();
        let engine = if 2 * own < self.stones.len() { Color::White } else { Color::Black };
        let color_of = |owner| if owner == Owner::Engine { engine } else { engine.opponent() };
        let stones: Vec<_> = self.stones.iter().map(|&(owner, at)| (color_of(owner), at)).collect();
        Game::with_stones(rules.size(self.size), &stones, engine).map_err(|why| why.to_string())
    }

    fn point(&self, text: &str) -> Result<Point, String> {
        let Some(&[x, y]) = integers(text).as_deref() else { return Err("a point is x,y".into()) };
        point_from_top(self.size, x, y).ok_or_else(|| format!("{x},{y} is outside the board"))
    }

    fn index_of(&self, point: Point) -> Option<usize> {
        self.stones.iter().position(|&(_, other)| other == point)
    }
}
