//! The answers of a batch that are not yet written, since to write each costs more than to solve an easy line.
//!
//! Whatever may wait or take long calls [`release`] first: reading more input, and a search that goes on.
//! So a program that asks line by line has each answer at once. A note does too, and so keeps its place.

use std::io::{self, Read, Write};
use std::sync::{Mutex, MutexGuard, PoisonError};

const MOST_BYTES: usize = 1 << 16;

static HELD: Mutex<Held> = Mutex::new(Held { bytes: Vec::new(), failure: None });

struct Held {
    bytes: Vec<u8>,
    /// Of a release. The next write reports it.
    failure: Option<io::Error>,
}

impl Held {
    fn lock() -> MutexGuard<'static, Held> {
        HELD.lock().unwrap_or_else(PoisonError::into_inner)
    }

    fn check(&mut self) -> io::Result<()> {
        self.failure.take().map_or(Ok(()), Err)
    }

    fn release(&mut self) {
        if self.bytes.is_empty() {
            return;
        }
        let mut out = io::stdout().lock();
        if let Err(failure) = out.write_all(&self.bytes).and_then(|()| out.flush()) {
            self.failure = Some(failure);
        }
        self.bytes.clear();
    }
}

/// Writes what is held. Any thread may call it.
pub fn release() {
    Held::lock().release();
}

/// Standard output, by way of the backlog.
pub struct Backlog;

impl Write for Backlog {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        let mut held = Held::lock();
        held.check()?;
        held.bytes.extend_from_slice(bytes);
        if held.bytes.len() >= MOST_BYTES {
            held.release();
        }
        Ok(bytes.len())
    }

    fn flush(&mut self) -> io::Result<()> {
        let mut held = Held::lock();
        held.release();
        held.check()
    }
}

/// A batch that ends in an error or a panic still gives the answers before it.
impl Drop for Backlog {
    fn drop(&mut self) {
        _ = self.flush();
    }
}

/// The input of a batch.
pub struct Releasing<R>(pub R);

impl<R: Read> Read for Releasing<R> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        release();
        self.0.read(buffer)
    }
}
