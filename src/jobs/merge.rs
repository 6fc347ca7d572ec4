//! Joining the proofs of the jobs into one.

use std::fmt::Display;
use std::fs::File;
use std::io::{self, BufRead, BufReader, Seek};
use std::ops::Range;
use std::path::{Path, PathBuf};

use flate2::read::MultiGzDecoder;

use super::job::{Finding, Job, open};
use super::plan::{Link, Plan, PlanNode};
use super::{Error, Folder};
use crate::board::{Bits, FastMap, Move};
use crate::formats::{FileError, replace_file};
use crate::proof::check::{self, Verified, WIDEST};
use crate::proof::format::{Answer, Grid, LemmaText, Next, Reader, Refusal, RefusalKind, Reply};
use crate::proof::write::{Output, compressed, may_forget, needs_strict_lemmas, opening};

#[derive(Debug, thiserror::Error)]
enum Failure {
    #[error(transparent)]
    Output(#[from] io::Error),
    #[error(transparent)]
    Other(#[from] Error),
    /// What is wrong with the file that is being copied.
    #[error("{0}")]
    Part(String),
}

/// The plan has no open job.
pub fn merge(folder: &Folder, plan: &Plan, path: &Path, memory: usize) -> Result<Verified, Error> {
    let mut verified = None;
    let written = replace_file(path, |file| {
        let parts = write(folder, plan, file)?;
        file.rewind()?;
        let blame = |Refusal { line, cause, kind }| match parts.iter().find(|p| p.0.contains(&line))
        {
            Some((_, part)) if kind == RefusalKind::Faulty => damaged(part, cause),
            _ => Error::at(&folder.path, format!("line {line} of the merged proof: {cause}")),
        };
        verified = Some(check::verify(file, memory).map_err(blame)?);
        Ok(())
    });
    match written {
        Ok(()) => Ok(verified.expect("it was verified before it was kept")),
        Err(Failure::Output(cause)) => {
            Err(FileError::Unwritable { path: path.into(), cause }.into())
        }
        Err(Failure::Other(error)) => Err(error),
        Err(Failure::Part(cause)) => Err(Error::at(&folder.path, cause)),
    }
}

fn damaged(part: &Path, cause: impl Display) -> Error {
    Error::at(part, format!("{cause}; delete this file, and its job is open again"))
}

/// The lines of the merged proof that each job's file became.
type Parts = Vec<(Range<u64>, PathBuf)>;

fn write(folder: &Folder, plan: &Plan, file: &mut File) -> Result<Parts, Failure> {
    let mut parts = Vec::new();
    compressed(file, |output| {
        let (grid, replies) = (Grid::new(folder.game.rules().size), FastMap::default());
        let parts = &mut parts;
        let mut merger = Merger { folder, plan, grid, output, line: 1, lemmas: 0, replies, parts };
        opening(&folder.game, plan.outcome).lines().try_for_each(|line| merger.write(line))?;
        for &(claim, root) in &plan.roots {
            merger.lemmas = 0;
            merger.write(format!("claim {claim}"))?;
            let reply = merger.reply(root)?;
            merger.write(format!("root {}", reply.text(merger.lemmas)))?;
        }
        Ok::<_, Failure>(())
    })?;
    Ok(parts)
}

struct Merger<'a, 'o> {
    folder: &'a Folder,
    plan: &'a Plan,
    grid: Grid,
    output: &'a mut Output<'o>,
    /// The number of the next line.
    line: u64,
    /// How many of the claim's lemmas have been written and not forgotten.
    lemmas: usize,
    /// For each node that has been written.
    replies: FastMap<usize, Reply>,
    parts: &'a mut Parts,
}

impl Merger<'_, '_> {
    /// The reply that proves the claim in the position that links to a node.
    fn reply(&mut self, Link { node, symmetry }: Link) -> Result<Reply, Failure> {
        if !self.replies.contains_key(&node) {
            let reply = self.write_node(&self.plan.nodes[node])?;
            self.replies.insert(node, reply);
        }
        let mut reply = self.replies[&node];
        if symmetry != 0 {
            if let Some(Move::Place(point)) = &mut reply.mv {
                let cell = Bits::<WIDEST>::single(self.grid.cell(*point));
                let cell = self.grid.preimage(symmetry, cell).first().expect("one cell");
                *point = self.grid.point(cell);
            }
            if let Next::Lemma { index, .. } = reply.next {
                reply.next = Next::Lemma { index, symmetry };
            }
        }
        Ok(reply)
    }

    fn write_node(&mut self, node: &PlanNode) -> Result<Reply, Failure> {
        match *node {
            PlanNode::Over => Ok(Reply::OVER),
            PlanNode::Barred => Ok(Reply { mv: None, next: Next::Ko }),
            PlanNode::Open(_) => unreachable!("only a finished plan is merged"),
            PlanNode::Proved(ref job) => self.copy(job),
            PlanNode::ProverMove(mv, link) => Ok(Reply { mv: Some(mv), ..self.reply(link)? }),
            PlanNode::OpponentTurn { stones, has_passed, ref moves } => {
                let answer = |&(to, link)| self.reply(link).map(|reply| Answer { to, reply });
                let answers = moves.iter().map(answer).collect::<Result<_, _>>()?;
                let is_strict = needs_strict_lemmas(&self.folder.game);
                let lemma =
                    LemmaText { stones, is_strict, has_passed, answers, ..LemmaText::default() };
                self.write(lemma.line(&self.grid, self.lemmas))?;
                self.lemmas += 1;
                Ok(Reply { mv: None, next: Next::Lemma { index: self.lemmas - 1, symmetry: 0 } })
            }
        }
    }

    fn copy(&mut self, job: &Job) -> Result<Reply, Failure> {
        let path = self.folder.file(&job.name(), Finding::Proved.extension());
        let file = MultiGzDecoder::new(open(&path).map_err(Error::from)?);
        let (mut reader, first_line) = (Reader::new(BufReader::new(file)), self.line);
        let reply = self.copy_lemmas(job, &mut reader).map_err(|failure| match failure {
            Failure::Part(cause) => damaged(&path, reader.refusal(cause)).into(),
            other => other,
        })?;
        self.parts.push((first_line..self.line, path));
        Ok(reply)
    }

    /// References count backwards, so the lemmas need no change.
    fn copy_lemmas(
        &mut self,
        job: &Job,
        reader: &mut Reader<impl BufRead>,
    ) -> Result<Reply, Failure> {
        job.expect(reader).map_err(Failure::Part)?;
        let earlier = self.lemmas;
        let mut reply = loop {
            let line = reader.line().map_err(Failure::Part)?;
            if let Some(root) = line.strip_prefix("root ") {
                break Reply::parse(root, &self.grid, self.lemmas).map_err(Failure::Part)?;
            }
            self.lemmas += usize::from(!line.starts_with("drop "));
            self.write(line)?;
        };
        reader.expect_end().map_err(Failure::Part)?;
        // The rest of the proof needs only the job's last lemma, so the checker holds one job at a time.
        if let Next::Lemma { index, .. } = &mut reply.next
            && *index == self.lemmas - 1
            && *index > earlier
            && may_forget(&self.folder.game)
        {
            self.write(format!("forget {}", *index - earlier))?;
            (*index, self.lemmas) = (earlier, earlier + 1);
        }
        Ok(reply)
    }

    fn write(&mut self, line: impl Display) -> io::Result<()> {
        self.line += 1;
        writeln!(self.output, "{line}")
    }
}
