//! Shares out a stream of tasks among threads, and hands the results over in the tasks' order.

use std::collections::BTreeMap;
use std::io;
use std::sync::{Arc, Mutex, mpsc};

/// How far the workers may get ahead of a slow task, or of a slow reader.
const MOST_AHEAD: usize = 1024;

/// Each result is delivered as soon as it is due, also while the next task is still awaited.
/// If `deliver` fails the threads are left behind, since one may be waiting for input that never comes.
pub fn in_order<Task, Done: Send + 'static, Worker: FnMut(Task) -> Done, Failure: From<io::Error>>(
    tasks: impl Iterator<Item = Task> + Send + 'static,
    threads: usize,
    worker: impl Fn() -> Worker + Clone + Send + 'static,
    mut deliver: impl FnMut(Done) -> Result<(), Failure>,
) -> Result<(), Failure> {
    if threads == 1 {
        return tasks.map(worker()).try_for_each(deliver);
    }
    let ((take_ticket, tickets), (sender, results)) = (mpsc::sync_channel(MOST_AHEAD), mpsc::channel());
    let tasks = tasks.fuse().enumerate().take_while(move |_| take_ticket.send(()).is_ok());
    let tasks = Arc::new(Mutex::new(tasks));
    for sender in std::iter::repeat_n(sender, threads) {
        let (tasks, worker) = (Arc::clone(&tasks), worker.clone());
        std::thread::Builder::new().spawn(move || {
            let (next, mut work) = (|| tasks.lock().ok()?.next(), worker());
            while let Some((place, task)) = next() {
                let done = std::panic::catch_unwind(std::panic::AssertUnwindSafe(|| work(task)));
                _ = sender.send((place, done));
            }
        })?;
    }
    let (mut early, mut due) = (BTreeMap::new(), 0);
    for (place, done) in results {
        early.insert(place, done);
        while let Some(done) = early.remove(&due) {
            deliver(done.unwrap_or_else(|panic| std::panic::resume_unwind(panic)))?;
            _ = tickets.recv();
            due += 1;
        }
    }
    Ok(())
}
