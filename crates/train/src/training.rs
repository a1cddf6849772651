//! Long work that makes a game's file. It keeps a journal, from which it goes on after a stop.

use std::sync::atomic::{AtomicUsize, Ordering};

use plytree_core::Error;

/// Takes the journal so far, in the pieces that its steps wrote, and the part of the full work to do.
type Begin = fn(&[&[u8]], f64) -> Result<Box<dyn Training>, Error>;

pub struct Recipe {
    pub game: &'static str,
    pub begin: Begin,
}

pub trait Training {
    /// Does some seconds of work. `None` once there is no more.
    fn step(&mut self, threads: usize) -> Option<Step>;

    /// The file, as good as the work so far makes it.
    fn product(&self) -> Vec<u8>;
}

pub struct Step {
    /// To add to the journal.
    pub journal: Vec<u8>,
    /// How far it has come, in a sentence.
    pub report: String,
}

/// What `work` makes of each number below `count`, in order. Each thread has a worker of its own.
pub(crate) fn share_out<Done: Send, Worker: FnMut(usize) -> Done>(
    count: usize,
    threads: usize,
    new_worker: impl Fn() -> Worker + Sync,
) -> Vec<Done> {
    let next = AtomicUsize::new(0);
    let work = || {
        let mut worker = new_worker();
        let numbers = std::iter::repeat_with(|| next.fetch_add(1, Ordering::Relaxed));
        numbers.take_while(|&number| number < count).map(|number| (number, worker(number))).collect::<Vec<_>>()
    };
    let mut done: Vec<(usize, Done)> = std::thread::scope(|scope| {
        let workers: Vec<_> = (0..threads).map(|_| scope.spawn(work)).collect();
        workers.into_iter().flat_map(|worker| worker.join().expect("a worker does not panic")).collect()
    });
    done.sort_by_key(|&(number, _)| number);
    done.into_iter().map(|(_, done)| done).collect()
}
