//! `plytree gomocup`: the engine on standard input and output.

use std::io::{self, BufReader, Write};
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, mpsc};
use std::time::{Duration, Instant};

use super::{Brain, weights};
use crate::cli::Failure;
use crate::cli::args::GomocupArgs;
use crate::import;

/// A script may send `END` on the heels of a move, and should still get a fair answer.
const THINKING_AFTER_END: Duration = Duration::from_millis(100);
const MOST_WAITING_LINES: usize = 1024;

pub(in crate::cli) fn run(args: &GomocupArgs) -> Result<(), Failure> {
    let mut brain = Brain::new(weights::read(args.weights.as_deref())?);
    let ((sender, lines), has_ended) = (mpsc::sync_channel(MOST_WAITING_LINES), Arc::new(AtomicBool::new(false)));
    let end = Arc::clone(&has_ended);
    // `END` must be heard while the engine thinks.
    std::thread::Builder::new().spawn(move || {
        for line in import::lines(BufReader::new(io::stdin())) {
            if line.as_ref().is_ok_and(|line| line.trim().eq_ignore_ascii_case("END")) {
                return end.store(true, Ordering::Relaxed);
            } else if sender.send(line).is_err() {
                return;
            }
        }
    })?;
    let mut out = io::stdout().lock();
    for line in lines {
        let began = Instant::now();
        let must_hurry = || has_ended.load(Ordering::Relaxed) && began.elapsed() >= THINKING_AFTER_END;
        if let Some(answer) = brain.answer(&line?, &must_hurry) {
            writeln!(out, "{answer}")?;
            out.flush()?;
        }
    }
    Ok(())
}
