//! The manager's lines, read on a thread of their own so that `YXSTOP` is seen during a search.

use std::io::BufRead;
use std::sync::mpsc;
use std::{mem, thread};

use crate::engine::{Interrupt, Shortage};
use crate::front::input::read_trimmed;

/// How far the reader may run ahead of the replies.
const LINES_IN_QUEUE: usize = 8;

/// Each line that is not blank, with a flag that the next `YXSTOP` raises.
pub fn read(mut input: impl BufRead + Send + 'static) -> impl Iterator<Item = (String, Interrupt)> {
    let (sender, receiver) = mpsc::sync_channel(LINES_IN_QUEUE);
    let reader = thread::Builder::new().spawn(move || {
        let mut stop = Interrupt::default();
        while let Some(line) = read_trimmed(&mut input) {
            if line.eq_ignore_ascii_case("yxstop") {
                mem::take(&mut stop).raise();
            } else if !line.is_empty() && sender.send((line, stop.clone())).is_err() {
                break;
            }
        }
    });
    if reader.is_err() {
        Shortage::Thread.raise();
    }
    receiver.into_iter()
}
