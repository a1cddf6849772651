//! Standard output for long answers, and what Ctrl+C does to the work behind them.

use std::io::{self, BufWriter, IsTerminal, Write};
use std::path::Path;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::{Duration, Instant};

use indicatif::{HumanBytes, ProgressBar};
use plytree_core::words::grouped;

use plytree_core::Error;
use plytree_core::words::cause;

use super::Failure;
use super::timer::spinner;

pub const INTERRUPTED_STATUS: u8 = 130;
/// For the work to say what it has. What waits for input never will.
const GRACE: Duration = Duration::from_millis(700);
const QUIET: Duration = Duration::from_secs(1);
const BYTES_PER_LOOK_AT_CLOCK: u64 = 1 << 13;
const BYTES_PER_WRITE: usize = 1 << 16;

static IS_INTERRUPTED: AtomicBool = AtomicBool::new(false);

/// From now on Ctrl+C ends a search as its time limit would.
pub fn catch_interrupt() {
    // Without a handler it still ends the program.
    _ = ctrlc::set_handler(|| {
        IS_INTERRUPTED.store(true, Ordering::Relaxed);
        std::thread::sleep(GRACE);
        std::process::exit(INTERRUPTED_STATUS.into());
    });
}

pub fn is_interrupted() -> bool {
    IS_INTERRUPTED.load(Ordering::Relaxed)
}

/// For a short answer, all of which is printed after Ctrl+C too.
pub(super) fn print_whole(write: impl FnOnce(&mut dyn Write) -> Result<(), Failure>) -> Result<(), Failure> {
    let mut out = BufWriter::new(io::stdout().lock());
    write(&mut out)?;
    Ok(out.flush()?)
}

/// For an answer of any length. See [`Stream`].
pub(super) fn print_stream(write: impl FnOnce(&mut dyn Write) -> Result<(), Failure>) -> Result<(), Failure> {
    let mut out = Stream::over(BufWriter::with_capacity(BYTES_PER_WRITE, io::stdout().lock()));
    write(&mut out)?;
    Ok(out.flush()?)
}

/// After Ctrl+C it begins no new line but its first.
/// Where it goes to a file or a pipe, a terminal is shown how much has gone.
pub struct Stream<W> {
    out: W,
    began: Instant,
    bytes: u64,
    lines: u64,
    is_in_line: bool,
    progress: Option<ProgressBar>,
}

impl<W> Stream<W> {
    /// `out` leads to standard output.
    pub fn over(out: W) -> Stream<W> {
        Stream { out, began: Instant::now(), bytes: 0, lines: 0, is_in_line: false, progress: None }
    }

    fn show_progress(&mut self) {
        if self.began.elapsed() > QUIET && !io::stdout().is_terminal() {
            let message = format!("{} lines, {}", grouped(self.lines), HumanBytes(self.bytes));
            self.progress.get_or_insert_with(spinner).set_message(message);
        }
    }
}

impl<W: Write> Write for Stream<W> {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        if !self.is_in_line && self.bytes > 0 && is_interrupted() {
            return Err(io::Error::other("interrupted"));
        }
        self.out.write_all(bytes)?;
        let looks_before = self.bytes / BYTES_PER_LOOK_AT_CLOCK;
        if let Some(&last) = bytes.last() {
            self.is_in_line = last != b'\n';
        }
        self.bytes += bytes.len() as u64;
        self.lines += memchr::memchr_iter(b'\n', bytes).count() as u64;
        if self.bytes / BYTES_PER_LOOK_AT_CLOCK > looks_before {
            self.show_progress();
        }
        Ok(bytes.len())
    }

    fn flush(&mut self) -> io::Result<()> {
        self.out.flush()
    }
}

pub(super) fn unwritable(path: &Path, error: &io::Error) -> Error {
    Error::file(format!("cannot write {}: {}", path.display(), cause(error)))
}

/// Replaces any file of that name, whole or not at all.
pub(super) fn write_file(path: &Path, content: &[u8]) -> Result<(), Error> {
    crate::files::write_whole(path, content, true).map_err(|error| unwritable(path, &error))
}
