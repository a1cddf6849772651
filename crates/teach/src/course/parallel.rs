//! Shares work among threads, while the caller's own thread takes the results and listens for a stop.

use std::sync::atomic::{AtomicBool, AtomicUsize, Ordering};
use std::sync::mpsc::{self, RecvTimeoutError};
use std::thread;
use std::time::Duration;

use plytree_core::Error;
use plytree_core::search::Budget;

const BETWEEN_LOOKS_AT_BUDGET: Duration = Duration::from_millis(50);

/// What a worker tells the caller with, and learns from that it should stop.
pub(crate) struct Line<'a, Done> {
    results: mpsc::Sender<Result<Done, Error>>,
    is_stopped: &'a AtomicBool,
}

impl<Done> Line<'_, Done> {
    pub fn send(&self, done: Done) {
        _ = self.results.send(Ok(done));
    }

    pub fn is_stopped(&self) -> bool {
        self.is_stopped.load(Ordering::Relaxed)
    }
}

/// Tasks are begun in their order. The first error ends them all, and so does a spent budget.
pub(crate) fn run<Task: Sync, Done: Send>(
    tasks: &[Task],
    threads: usize,
    work: impl Fn(&Task, &Line<Done>) -> Result<(), Error> + Sync,
    budget: &mut dyn Budget,
    mut take: impl FnMut(Done) -> Result<(), Error>,
) -> Result<(), Error> {
    let next = AtomicUsize::new(0);
    let is_stopped = AtomicBool::new(false);
    let (sender, results) = mpsc::channel();
    thread::scope(|scope| {
        for _ in 0..threads.min(tasks.len()) {
            let line = Line { results: sender.clone(), is_stopped: &is_stopped };
            let next_task = || tasks.get(next.fetch_add(1, Ordering::Relaxed));
            let work = &work;
            scope.spawn(move || {
                while let Some(task) = next_task().filter(|_| !line.is_stopped()) {
                    if let Err(error) = work(task, &line) {
                        _ = line.results.send(Err(error));
                    }
                }
            });
        }
        // The results end when the last worker has gone.
        drop(sender);
        let mut take_all = || loop {
            match results.recv_timeout(BETWEEN_LOOKS_AT_BUDGET) {
                Ok(done) => take(done?)?,
                Err(RecvTimeoutError::Timeout) => {}
                Err(RecvTimeoutError::Disconnected) => return Ok(()),
            }
            if budget.is_spent() {
                return Err(Error::file("it was stopped, and the same command goes on from there"));
            }
        };
        let ended = take_all();
        is_stopped.store(true, Ordering::Relaxed);
        ended
    })
}
