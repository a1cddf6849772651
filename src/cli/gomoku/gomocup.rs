//! `plytree gomocup`: the engine on standard input and output.

use std::io::{self, BufReader, Write};
use std::sync::atomic::{AtomicI64, Ordering};
use std::sync::{Arc, mpsc};
use std::time::Instant;

use plytree_formats as import;

use super::brain::{Brain, thinking_time};
use super::weights;
use crate::cli::Failure;
use crate::cli::args::GomocupArgs;

/// In milliseconds. A script sends its next lines on the heels of a move, and should still get a fair answer.
const THINKING_BEFORE_A_CUT: i64 = 100;
const UNCUT: i64 = i64::MAX;
const MOST_WAITING_LINES: usize = 1024;

/// The milliseconds that a line leaves to a move under way, if it bears on that.
fn cut_by(line: &str) -> Option<i64> {
    match line.to_ascii_lowercase().split_whitespace().collect::<Vec<_>>()[..] {
        ["info", "timeout_turn", time] => time.parse().ok().filter(|&time| time >= 0).map(thinking_time),
        [] | ["info", ..] => None,
        // A manager waits for each answer, so the times before this command were meant for it.
        _ => Some(UNCUT),
    }
}

pub(in crate::cli) fn run(args: &GomocupArgs) -> Result<(), Failure> {
    let mut brain = Brain::new(weights::read(args.weights.as_deref())?, args.threads.into());
    let (sender, lines) = mpsc::sync_channel(MOST_WAITING_LINES);
    let cut = Arc::new(AtomicI64::new(UNCUT));
    let latest_cut = Arc::clone(&cut);
    // `END` and a shorter turn must be heard while the engine thinks.
    std::thread::Builder::new().spawn(move || {
        for line in import::lines(BufReader::new(io::stdin())) {
            let text = line.as_deref().unwrap_or_default();
            if text.trim().eq_ignore_ascii_case("END") {
                return latest_cut.store(0, Ordering::Relaxed);
            } else if let Some(time) = cut_by(text) {
                latest_cut.store(time, Ordering::Relaxed);
            }
            if sender.send(line).is_err() {
                return;
            }
        }
    })?;
    let mut out = io::stdout().lock();
    for line in lines {
        let began = Instant::now();
        let must_hurry =
            || began.elapsed().as_millis() as i64 >= cut.load(Ordering::Relaxed).max(THINKING_BEFORE_A_CUT);
        if let Some(answer) = brain.answer(&line?, &must_hurry) {
            writeln!(out, "{answer}")?;
            out.flush()?;
        }
    }
    Ok(())
}

#[test]
fn only_a_time_sent_after_the_last_command_cuts_a_move() {
    let cut = |lines: &str| lines.split(';').filter_map(cut_by).next_back();
    assert_eq!(cut("TURN 1,1;info TIMEOUT_TURN  2000;INFO evaluate 3,4;;INFO timeout_turn -1"), Some(1900));
    assert_eq!(cut("TURN 1,1;INFO timeout_turn 0;TURN 2,2"), Some(UNCUT));
}
