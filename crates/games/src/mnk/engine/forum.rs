//! Where the threads that think about one move take their tasks, and bring their results.

use std::sync::atomic::AtomicU64;
use std::sync::atomic::Ordering::Relaxed;
use std::sync::{Mutex, MutexGuard, PoisonError};

use plytree_core::search::Stop;

use super::Pick;
use super::picker::Picker;
use super::thought::{Task, Thought};

pub(super) struct Forum {
    thought: Mutex<Thought>,
    /// How many tasks have been finished. A search watches this, and takes the lock only when it changes.
    finished: AtomicU64,
}

impl Forum {
    pub fn new(thought: Thought) -> Forum {
        Forum { thought: Mutex::new(thought), finished: AtomicU64::new(0) }
    }

    pub fn thought(&self) -> MutexGuard<'_, Thought> {
        self.thought.lock().unwrap_or_else(PoisonError::into_inner)
    }

    /// The best move so far.
    pub fn conclusion(&self) -> Pick {
        let thought = self.thought();
        Pick { cell: thought.best().into(), score: thought.score }
    }

    /// Until more thought would not help, or the budget is spent.
    pub fn think(&self, picker: &mut Picker) {
        while !self.thought().is_done() && self.deepen(picker).is_ok() {}
    }

    /// Works until the present round is over.
    pub fn deepen(&self, picker: &mut Picker) -> Result<(), Stop> {
        let round = self.thought().rounds;
        while self.thought().rounds == round {
            let finished = self.finished.load(Relaxed);
            let task = self.thought().take_task();
            self.carry_out(task, finished, picker)?;
        }
        Ok(())
    }

    /// It gives up a task that another thread finishes first.
    fn carry_out(&self, task: Task, mut finished: u64, picker: &mut Picker) -> Result<(), Stop> {
        let mut is_open = true;
        let mut budget = || {
            let now = self.finished.load(Relaxed);
            if now != std::mem::replace(&mut finished, now) {
                is_open = self.thought().is_open(task);
            }
            !is_open || picker.budget.is_spent()
        };
        match task.search(&mut Picker { field: picker.field, memory: picker.memory, budget: &mut budget }) {
            Ok(score) => {
                self.thought().finish(task, score);
                self.finished.fetch_add(1, Relaxed);
            }
            Err(stop) if is_open => {
                self.thought().leave(task);
                return Err(stop);
            }
            Err(_) => {}
        }
        Ok(())
    }
}
