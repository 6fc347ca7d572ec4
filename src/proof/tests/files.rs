//! Files that are no proofs get a clear refusal.

use std::io::{self, BufReader};

use flate2::Compression;
use flate2::read::GzEncoder;

use super::*;

fn tictactoe() -> String {
    proof_of(&game(Rules::new(GameKind::Tictactoe), ""))
}

fn cause(file: impl Read, memory: usize) -> String {
    check::verify(file, memory).unwrap_err().cause
}

#[test]
fn a_file_that_is_cut_off_anywhere_is_refused() {
    let (proof, file) = (tictactoe(), gzip(&tictactoe()));
    for length in 0..file.len() {
        assert!(check::verify(&file[..length], 1 << 20).is_err(), "{length}");
    }
    assert_eq!(cause(&file[..file.len() - 1], 1 << 20), "the file is cut off");
    for (length, _) in proof.trim_end().match_indices('\n') {
        assert_eq!(verify(&proof[..length]).unwrap_err().cause, "the file is cut off");
    }
}

#[test]
fn foreign_files_are_refused() {
    for file in [Vec::new(), b"(;GM[4])".to_vec(), gzip("(;GM[4])"), gzip("")] {
        assert_eq!(cause(&file[..], 1 << 20), "this is not a stoneproof proof file");
    }
    let later = verify(&tictactoe().replace("proof 2", "proof 3")).unwrap_err();
    assert_eq!(later.to_string(), "line 1: this release reads versions 1 to 2, not 3");
    let longer = verify(&(tictactoe() + "root -:end")).unwrap_err();
    assert_eq!(longer.cause, "the file goes on after its end");
}

#[test]
fn line_ends_and_blank_lines_do_not_matter() {
    assert_eq!(verify(&tictactoe().replace('\n', "\r\n\r\n")).unwrap().outcome, Outcome::Draw);
}

/// A compressed file that starts so, and then repeats a text for ever.
fn endless(start: &'static str, repeated: &'static str) -> impl Read {
    struct Repeat(&'static [u8], &'static [u8]);
    impl Read for Repeat {
        fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
            if self.0.is_empty() {
                self.0 = self.1;
            }
            self.0.read(buffer)
        }
    }
    let text = BufReader::new(Repeat(start.as_bytes(), repeated.as_bytes()));
    GzEncoder::new(text, Compression::fast())
}

#[test]
fn endless_files_are_refused_in_bounded_memory() {
    let start = "stoneproof proof 1\ngame go komi 0 ko simple\nsize 3\n";
    assert_eq!(cause(endless(start, "x"), 1 << 20), "a line is longer than 65536 bytes");
    assert_eq!(cause(endless(start, "\n"), 1 << 20), "a line is longer than 65536 bytes");
    assert_eq!(cause(endless(start, "move b pass\n"), 1 << 20), "more than 20000 stones and moves");
    let start = "stoneproof proof 1\ngame gomoku connect 5\nsize 2\nturn b\nverdict draw\n\
                 claim b holds\n";
    let too_many = cause(endless(start, "../..\n"), 1 << 20);
    assert_eq!(too_many, "the proof needs more than 1 MiB: raise --memory");
}

#[test]
fn forgotten_lemmas_take_no_memory() {
    let proof = |lemma: &str| {
        let claim = |color| format!("claim {color} holds\nX./..\n{}", lemma.repeat(20_000));
        let start = "stoneproof proof 1\ngame gomoku connect 5\nsize 2\nturn b\nverdict draw\n";
        gzip(&format!("{start}{}root A2:1\n{}root -:1\n", claim("b"), claim("w")))
    };
    assert!(cause(&proof("../..\n")[..], 1 << 20).ends_with("raise --memory"));
    assert_eq!(check::verify(&proof("../..\nforget 1\n")[..], 1 << 20).unwrap().lemmas, 40_002);
}

#[test]
fn a_dropped_lemma_takes_no_memory_and_proves_nothing() {
    let proof = |lemmas: &str| {
        let claim = |color| format!("claim {color} holds\n{lemmas}");
        let start = "stoneproof proof 2\ngame gomoku connect 5\nsize 2\nturn b\nverdict draw\n";
        gzip(&format!("{start}{}root A2:1\n{}root -:1\n", claim("b"), claim("w")))
    };
    let many = "../..\ndrop 1\n".repeat(20_000) + "../..\n";
    assert_eq!(check::verify(&proof(&many)[..], 1 << 20).unwrap().lemmas, 40_002);
    assert_eq!(cause(&proof("../..\ndrop 1\n")[..], 1 << 20), "that lemma has been dropped");
    assert_eq!(cause(&proof("../..\ndrop 2\n")[..], 1 << 20), "there is no such lemma to drop");
}
