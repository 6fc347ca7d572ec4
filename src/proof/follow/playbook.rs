//! The moves of a proof, without the boards and margins that only the checker needs.

use crate::board::{Bits, Move, Point};
use crate::proof::check::{Coverage, Onlooker};
use crate::proof::format::{Claim, GameRules, Goal, Grid, Header, LemmaText, Next, Reply};

/// One for each claim of a proof.
#[derive(Default)]
pub struct Playbooks(pub Vec<Playbook>);

pub struct Playbook {
    pub claim: Claim,
    pub grid: Grid,
    pub is_row: bool,
    pub root: Step,
    entries: Vec<Entry>,
    /// Those of the lemmas that the file may still name.
    pages: Vec<Page>,
}

/// Where a lemma's entries are.
#[derive(Clone, Copy)]
pub struct Page {
    start: u32,
    length: u16,
    /// The most lemmas that play can pass through from here.
    pub depth: u16,
}

/// The prover's move, and the lemma that then applies after a symmetry.
#[derive(Clone, Copy, Default)]
pub struct Step {
    pub mv: Option<Move>,
    pub next: Option<Page>,
    pub symmetry: u8,
}

#[derive(Clone, Copy)]
pub enum Entry {
    Answer(Move, Step),
    /// The answer to a pass, and to any move without an entry.
    Others(Step),
    /// Either point is the answer to the other.
    Pair([Point; 2]),
    /// The first point is answered as the second, and the two change places.
    Swap([Point; 2]),
    /// The opponent can make no row, so any move holds.
    Harmless,
}

impl Playbook {
    pub fn entries(&self, page: Page) -> &[Entry] {
        &self.entries[page.start as usize..][..page.length.into()]
    }

    fn step(&self, Reply { mv, next }: Reply) -> Step {
        match next {
            Next::Lemma { index, symmetry } => {
                Step { mv, next: Some(self.pages[index]), symmetry: symmetry as u8 }
            }
            Next::End | Next::Ko | Next::Cycle => Step { mv, ..Step::default() },
        }
    }

    fn row_entries<const W: usize>(
        &self,
        text: &LemmaText<W>,
        coverage: &Coverage<W>,
    ) -> Vec<Entry> {
        let point = |cell| self.grid.point(cell);
        let ends = |pair: &Bits<W>| Some([pair.first()?, pair.into_iter().last()?].map(point));
        let mut entries: Vec<_> = text.pairs.iter().filter_map(ends).map(Entry::Pair).collect();
        entries.extend(coverage.swaps.iter().map(|swap| Entry::Swap(swap.map(point))));
        // In a strict lemma, the answer to a move counts on that move's stone.
        let answers = || coverage.answers.iter().enumerate();
        let meet_a_pass =
            answers().filter(|(_, (answer, _))| !text.is_strict || answer.to == Move::Pass);
        let widest = meet_a_pass.max_by_key(|(_, (_, moves))| moves.len()).map(|(place, _)| place);
        for (place, &(answer, moves)) in answers() {
            let step = self.step(answer.reply);
            if Some(place) == widest {
                entries.push(Entry::Others(step));
            } else {
                entries
                    .extend(moves.into_iter().map(|cell| Entry::Answer(point(cell).into(), step)));
            }
        }
        if coverage.answers.is_empty() && self.claim.goal == Goal::Hold {
            entries.push(Entry::Harmless);
        }
        entries
    }
}

impl Playbooks {
    fn latest(&mut self) -> &mut Playbook {
        self.0.last_mut().expect("a claim has begun")
    }
}

impl Onlooker for Playbooks {
    fn claim(&mut self, header: &Header, claim: Claim) {
        let (grid, is_row) =
            (Grid::new(header.size), matches!(header.rules, GameRules::Row { .. }));
        let (root, entries, pages) = Default::default();
        self.0.push(Playbook { claim, grid, is_row, root, entries, pages });
    }

    fn lemma<const W: usize>(&mut self, text: &LemmaText<W>, coverage: &Coverage<W>) {
        let book = self.latest();
        let entries = match book.is_row {
            true => book.row_entries(text, coverage),
            false => {
                text.answers.iter().map(|it| Entry::Answer(it.to, book.step(it.reply))).collect()
            }
        };
        let below = text.answers.iter().filter_map(|answer| book.step(answer.reply).next);
        let depth = below.map(|page| page.depth).max().unwrap_or(0).saturating_add(1);
        book.pages.push(Page {
            start: book.entries.len() as u32,
            length: entries.len() as u16,
            depth,
        });
        book.entries.extend(entries);
    }

    fn forget(&mut self, count: usize) {
        let pages = &mut self.latest().pages;
        pages.drain(pages.len() - 1 - count..pages.len() - 1);
    }

    fn root(&mut self, reply: Reply) {
        let book = self.latest();
        (book.root, book.pages) = (book.step(reply), Vec::new());
    }

    fn bytes(&self) -> usize {
        // More entries than a page can point to count as more than any memory.
        let bytes = |book: &Playbook| match u32::try_from(book.entries.len()) {
            Ok(_) => size_of_val(&book.entries[..]) + size_of_val(&book.pages[..]),
            Err(_) => usize::MAX / 4,
        };
        self.0.iter().map(bytes).sum()
    }
}
