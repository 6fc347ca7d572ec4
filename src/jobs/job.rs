//! A job, and the files that say what became of it.

use std::fmt;
use std::fs::File;
use std::io::{BufRead, BufReader};
use std::path::Path;

use super::Error;
use crate::board::{Bits, Color, Move};
use crate::formats::{FileError, write_text};
use crate::play::Game;
use crate::proof::check::WIDEST;
use crate::proof::format::{Claim, GameRules, Grid, Header, Reader, Stones};
use crate::proof::write::{game_of, header_of};

const MAGIC: &str = "stoneproof job";
pub const VERSION: u32 = 1;
/// That of a job's proof, whose lemmas are those of a proof file of this version.
const PROVED_VERSION: u32 = crate::proof::format::VERSION;
const NAME_DIGITS: usize = 20;

/// A claim about a position in which its prover is to move.
#[derive(Clone, PartialEq)]
pub struct Job {
    pub header: Header,
    pub claim: Claim,
}

/// What became of a job. It prints as the extension of the file that says so.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Finding {
    Proved,
    Refuted,
    Big,
}

impl Finding {
    /// Where a job has several files, the first counts.
    pub const ALL: [Self; 3] = [Self::Proved, Self::Refuted, Self::Big];

    pub fn extension(self) -> &'static str {
        ["proved", "refuted", "big"][self as usize]
    }
}

impl fmt::Display for Finding {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.extension())
    }
}

impl Job {
    /// The job for a position, and the symmetry that takes the position to the job's.
    ///
    /// Only in Go do the earlier moves matter. In the other games, all ways to a board and to its
    /// images share one job.
    pub fn about(game: &Game, claim: Claim, grid: &Grid) -> (Self, usize) {
        let header = header_of(game);
        if matches!(header.rules, GameRules::Go { .. }) {
            return (Self { header, claim }, 0);
        }
        let stones = stones_of(game, grid);
        let image = |symmetry| stones.map(|cells| grid.image(symmetry, cells));
        let symmetry = grid.symmetries().min_by_key(|&s| image(s).map(|cells| cells.0));
        let symmetry = symmetry.expect("the identity");
        let set_up = Color::BOTH.into_iter().zip(image(symmetry)).flat_map(|(color, cells)| {
            cells.into_iter().map(move |cell| (color, grid.point(cell)))
        });
        let header = Header { set_up: set_up.collect(), moves: Vec::new(), ..header };
        (Self { header, claim }, symmetry)
    }

    /// The start of a hash of its text.
    pub fn name(&self) -> String {
        sha1_smol::Sha1::from(self.to_string()).digest().to_string()[..NAME_DIGITS].into()
    }

    pub fn is_name(text: &str) -> bool {
        text.len() == NAME_DIGITS && text.bytes().all(|byte| byte.is_ascii_hexdigit())
    }

    pub fn game(&self) -> Result<Game, String> {
        let game = game_of(&self.header).map_err(|why| why.to_string())?;
        let is_job = game.outcome().is_none() && game.to_move() == self.claim.prover;
        is_job.then_some(game).ok_or("the prover is not to move".into())
    }

    /// How its proof starts. The writer of the proof begins with the claim.
    pub fn opening(&self) -> String {
        format!("{MAGIC} {PROVED_VERSION}\n{}\n", self.header)
    }

    pub fn read(reader: &mut Reader<impl BufRead>) -> Result<Self, String> {
        reader.expect_version(MAGIC, PROVED_VERSION)?;
        Ok(Self { header: Header::read(reader)?, claim: Claim::parse(reader.field("claim")?)? })
    }

    /// Reads the start of one of this job's files.
    pub fn expect(&self, reader: &mut Reader<impl BufRead>) -> Result<(), String> {
        (Self::read(reader)? == *self).then_some(()).ok_or("it belongs to another job".into())
    }

    /// Says that the job is too big, and in which order the prover's moves are to be tried.
    pub fn write_big(&self, path: &Path, moves: &[Move]) -> Result<(), FileError> {
        let moves: Vec<_> = moves.iter().map(Move::to_string).collect();
        write_text(path, &format!("{self}try {}\n", moves.join(" ")))
    }

    /// The moves of such a file, followed by any legal ones that it leaves out.
    pub fn read_big(&self, path: &Path, grid: &Grid) -> Result<(Game, Vec<Move>), Error> {
        read_file(path, |reader| {
            self.expect(reader)?;
            let words = reader.field("try")?.split([' ', ',']).filter(|word| !word.is_empty());
            let listed = words.map(|word| grid.parse_move(word)).collect::<Result<Vec<_>, _>>()?;
            let game = self.game()?;
            let moves = legal_moves_starting_with(&game, &listed);
            Ok((game, moves))
        })
    }
}

impl fmt::Display for Job {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        writeln!(f, "{MAGIC} {VERSION}\n{}\nclaim {}", self.header, self.claim)
    }
}

pub fn legal_moves_starting_with(game: &Game, first: &[Move]) -> Vec<Move> {
    let mut moves = game.legal_moves();
    moves.sort_by_key(|mv| first.iter().position(|other| other == mv).unwrap_or(usize::MAX));
    moves
}

pub fn stones_of(game: &Game, grid: &Grid) -> Stones<WIDEST> {
    Color::BOTH.map(|color| game.stones(color).map(|at| grid.cell(at)).collect::<Bits<WIDEST>>())
}

pub fn open(path: &Path) -> Result<File, FileError> {
    File::open(path).map_err(|cause| FileError::Unreadable { path: path.into(), cause })
}

/// Reads a whole file of text.
pub fn read_file<T>(
    path: &Path,
    read: impl FnOnce(&mut Reader<BufReader<File>>) -> Result<T, String>,
) -> Result<T, Error> {
    let mut reader = Reader::new(BufReader::new(open(path)?));
    let value = read(&mut reader).and_then(|value| reader.expect_end().map(|()| value));
    value.map_err(|cause| Error::at(path, reader.refusal(cause)))
}
