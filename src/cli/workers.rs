//! Shares out a stream of tasks among threads, and hands the results over in the tasks' order.

use std::collections::BTreeMap;
use std::panic::{self, AssertUnwindSafe};
use std::sync::{Arc, Mutex, mpsc};
use std::{io, thread};

use super::backlog;

/// How far the workers may get ahead of a slow task, or of a slow reader.
const MOST_AHEAD: usize = 1024;

/// Each result is delivered as soon as it is due, also while the next task is still awaited.
/// If `deliver` fails the threads are left behind, since one may be waiting for input that never comes.
pub fn in_order<Task, Done: Send + 'static, Worker: FnMut(Task) -> Done, Failure: From<io::Error>>(
    tasks: impl Iterator<Item = Task> + Send + 'static,
    threads: usize,
    new_worker: impl Fn() -> Worker + Clone + Send + 'static,
    mut deliver: impl FnMut(Done) -> Result<(), Failure>,
) -> Result<(), Failure> {
    if threads == 1 {
        return tasks.map(new_worker()).try_for_each(deliver);
    }
    // Each task takes a ticket, which is free again once its result has been delivered.
    let (take_ticket, tickets) = mpsc::sync_channel(MOST_AHEAD);
    let tasks = tasks.fuse().enumerate().take_while(move |_| take_ticket.send(()).is_ok());
    let tasks = Arc::new(Mutex::new(tasks));

    let (sender, results) = mpsc::channel();
    for _ in 0..threads {
        let tasks = Arc::clone(&tasks);
        let new_worker = new_worker.clone();
        let sender = sender.clone();
        thread::Builder::new().spawn(move || {
            let next_task = || tasks.lock().ok()?.next();
            let mut work = new_worker();
            while let Some((place, task)) = next_task() {
                let done = panic::catch_unwind(AssertUnwindSafe(|| work(task)));
                _ = sender.send((place, done));
            }
        })?;
    }
    // The results end when the last sender has gone.
    drop(sender);

    let mut early = BTreeMap::new();
    let mut due = 0;
    let await_result = |_| {
        backlog::release();
        results.recv()
    };
    while let Ok((place, done)) = results.try_recv().or_else(await_result) {
        early.insert(place, done);
        while let Some(done) = early.remove(&due) {
            deliver(done.unwrap_or_else(|cause| panic::resume_unwind(cause)))?;
            _ = tickets.recv();
            due += 1;
        }
    }
    Ok(())
}
