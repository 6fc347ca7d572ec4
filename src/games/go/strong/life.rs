//! What reading says of the enclosed chains on a board. Playouts misjudge them where the right
//! move is to wait, as in a seki, or is one exact sacrifice, as in a nakade.

use super::fight::{Fate, Fight};
use super::seki::Sekis;
use super::zone::Zone;
use crate::board::{Bits, BoardBits, Color};
use crate::games::go::board::Board;
use crate::games::go::grid::WIDEST;
use crate::search::Budget;

/// How much room of its own a neighbour may have and still be in the fight. A narrow zone is read
/// first. It makes more of the attacker's stones safe, so only a kill must be read again.
const EXTRA_ROOM: [usize; 2] = [2, 6];

/// The nodes for one question about one chain. Every chain gets a few before any gets many.
const NODES: [u64; 2] = [8, 160];

/// The part of the budget for finding which chains can be killed. The rest is for the sekis.
const ATTACK_SHARE: f64 = 0.6;

/// A chain whose fate is the same whoever moves first, provided that `support` lives.
#[derive(Clone, Copy, Debug)]
pub struct Finding {
    pub chain: BoardBits,
    /// The stones of the wall that have the winner's colour.
    pub support: BoardBits,
}

#[derive(Clone, Debug, Default)]
pub struct Life {
    pub living: Vec<Finding>,
    pub doomed: Vec<Finding>,
    pub sekis: Sekis<WIDEST>,
}

/// A chain, and the zone in which it has this fate if the attacker moves first.
#[derive(Clone, Copy)]
struct Reading<const W: usize> {
    color: Color,
    chain: Bits<W>,
    zone: Zone<W>,
    fate: Fate,
}

impl Life {
    /// Reads as many chains as the budget allows.
    pub fn read<const W: usize>(board: &Board<W>, budget: &Budget) -> Self {
        if !board.is_legal() {
            return Self::default();
        }
        let readings = attack_all(board, &budget.share(ATTACK_SHARE));
        let with_fate = |fate| readings.iter().filter(move |reading| reading.fate == fate);
        let living = union(with_fate(Fate::Lives).map(|reading| reading.chain));
        let in_seki = in_seki(board, with_fate(Fate::Lives), living, budget);
        let spoilers = spoilers(board, &in_seki, budget);
        let is_doomed = |it: &&Reading<W>| {
            it.zone.is_whole && it.ask(board, budget, |fight| fight.if_defended()) == Fate::Dies
        };
        let doomed: Vec<_> = with_fate(Fate::Dies).filter(is_doomed).collect();

        let stones = union(in_seki.iter().map(|it| it.chain));
        let zones = union(in_seki.iter().map(|it| it.zone.points));
        let weak = union(with_fate(Fate::Dies).map(|it| it.chain));
        let dead = union(doomed.iter().map(|it| it.chain));
        Self {
            living: with_fate(Fate::Lives).map(|it| it.finding(board, it.color)).collect(),
            doomed: doomed.iter().map(|it| it.finding(board, it.color.opponent())).collect(),
            sekis: Sekis::new(board, stones, zones, weak, dead, spoilers).at_width(),
        }
    }
}

impl<const W: usize> Reading<W> {
    fn ask<T>(&self, board: &Board<W>, budget: &Budget, ask: impl FnOnce(&mut Fight<W>) -> T) -> T {
        ask(&mut Fight::new(board, self.chain, self.zone, &budget.at_most(NODES[1])))
    }

    fn finding(&self, board: &Board<W>, winner: Color) -> Finding {
        let [chain, support] = [self.chain, self.zone.wall & board.of(winner)];
        Finding { chain: chain.into_iter().collect(), support: support.into_iter().collect() }
    }
}

/// Attacks each enclosed chain that does not pass Benson's test, those with the least room first.
fn attack_all<const W: usize>(board: &Board<W>, budget: &Budget) -> Vec<Reading<W>> {
    let safe = union(Color::BOTH.map(|color| board.safety(color).chains));
    let chains = Color::BOTH.into_iter().flat_map(|color| {
        board.grid.parts(board.of(color) - safe).map(move |chain| (color, chain))
    });
    let unread = |(color, chain)| {
        let zone = Zone::around(board, chain, safe, EXTRA_ROOM[0])?;
        Some(Reading { color, chain, zone, fate: Fate::Unknown })
    };
    let mut readings: Vec<_> =
        chains.take_while(|_| !budget.is_spent()).filter_map(unread).collect();
    readings.sort_by_key(|reading| (reading.zone.points & board.empty()).len());
    for nodes in NODES {
        for reading in readings.iter_mut().filter(|reading| reading.fate == Fate::Unknown) {
            if budget.is_spent() {
                break;
            }
            let chain = reading.chain;
            let attack =
                |zone| Fight::new(board, chain, zone, &budget.at_most(nodes)).if_attacked();
            reading.fate = attack(reading.zone);
            if reading.fate == Fate::Dies
                && let Some(wide) = Zone::around(board, chain, safe, EXTRA_ROOM[1])
                && wide != reading.zone
            {
                (reading.zone, reading.fate) = (wide, attack(wide));
            }
        }
    }
    readings
}

/// A living chain *depends* on the opponent's living chains if it would die were they safe from
/// capture. A seki is made of such chains, of both colours.
fn in_seki<'a, const W: usize>(
    board: &Board<W>,
    readings: impl Iterator<Item = &'a Reading<W>>,
    living: Bits<W>,
    budget: &Budget,
) -> Vec<Reading<W>> {
    let rivals = |it: &Reading<W>| it.zone.points & board.of(it.color.opponent());
    let depends = |it: &Reading<W>| {
        let zone = it.zone.with_safe(rivals(it) & living);
        zone != it.zone
            && Reading { zone, ..*it }.ask(board, budget, |fight| fight.if_attacked()) == Fate::Dies
    };
    let mut dependent: Vec<_> = readings.copied().filter(depends).collect();
    let stones = union(dependent.iter().map(|it| it.chain));
    dependent.retain(|it| rivals(it).intersects(stones));
    dependent
}

/// For each colour, the points where its own stone may kill one of its chains in seki.
fn spoilers<const W: usize>(
    board: &Board<W>,
    in_seki: &[Reading<W>],
    budget: &Budget,
) -> [Bits<W>; 2] {
    let mut spoilers = [Bits::EMPTY; 2];
    for reading in in_seki {
        let liberties = board.liberties(reading.chain);
        reading.ask(board, budget, |fight| {
            for bit in reading.zone.points & board.empty() {
                let fate = fight.after_own_stone(bit);
                if fate == Fate::Dies || fate == Fate::Unknown && liberties.contains(bit) {
                    spoilers[reading.color.index()].insert(bit);
                }
            }
        });
    }
    spoilers
}

fn union<const W: usize>(sets: impl IntoIterator<Item = Bits<W>>) -> Bits<W> {
    sets.into_iter().fold(Bits::EMPTY, |all, set| all | set)
}
