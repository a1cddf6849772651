//! More threads for one move. Each searches it alone, and they help each other only through the table (Lazy SMP).

use std::sync::atomic::{AtomicBool, Ordering};
use std::thread;

use plytree_core::search::{Budget, Stop};

use super::Engine;
use super::deliberation::Deliberation;
use super::field::Field;
use super::memory::Memory;
use super::picker::Picker;
use super::thought::Thought;
use crate::mnk::Grid;

pub(super) struct Helper {
    field: Box<Field>,
    memory: Memory,
}

impl Helper {
    pub fn nodes(&self) -> u64 {
        self.memory.nodes
    }

    fn think(&mut self, grid: &Grid, thought: &mut Thought, is_dismissed: &AtomicBool) {
        self.field.set(grid);
        let budget = &mut || is_dismissed.load(Ordering::Relaxed);
        let mut picker = Picker { field: &mut self.field, memory: &mut self.memory, budget };
        while !thought.is_done() && thought.deepen(&mut picker).is_ok() {}
    }
}

/// Also when the caller's budget panics, since the threads are waited for.
struct Dismissal<'a>(&'a AtomicBool);

impl Drop for Dismissal<'_> {
    fn drop(&mut self) {
        self.0.store(true, Ordering::Relaxed);
    }
}

impl Engine {
    fn new_helper(&self) -> Helper {
        let memory = Memory::new(self.picking.table.clone(), self.skill.pruning, self.skill.sight(&self.field.rules));
        Helper { field: self.field.clone(), memory }
    }

    pub(super) fn work_with_helpers(
        &mut self,
        deliberation: &mut Deliberation,
        budget: &mut dyn Budget,
    ) -> Result<(), Stop> {
        if cfg!(target_arch = "wasm32") || self.threads == 1 || deliberation.thought.is_done() {
            return self.deliberate(deliberation, budget);
        }
        let mut helpers = std::mem::take(&mut self.helpers);
        helpers.resize_with(self.threads - 1, || self.new_helper());
        let mut thoughts = std::mem::take(&mut deliberation.helpers_thoughts);
        thoughts.resize(helpers.len(), deliberation.thought.clone());
        let grid = &deliberation.grid.clone();
        let is_dismissed = &AtomicBool::new(false);
        let result = thread::scope(|scope| {
            let _dismissal = Dismissal(is_dismissed);
            for (helper, thought) in helpers.iter_mut().zip(&mut thoughts) {
                // The search is sound without any helper that cannot be started.
                _ = thread::Builder::new().spawn_scoped(scope, move || helper.think(grid, thought, is_dismissed));
            }
            self.deliberate(deliberation, budget)
        });
        self.helpers = helpers;
        deliberation.helpers_thoughts = thoughts;
        result
    }
}
