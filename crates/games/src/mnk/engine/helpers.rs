//! More threads for one move. They share out the moves at the root, and all use one table.

use std::sync::atomic::{AtomicBool, Ordering};
use std::thread;

use plytree_core::search::{Budget, Stop};

use super::Engine;
use super::deliberation::Deliberation;
use super::field::Field;
use super::forum::Forum;
use super::memory::Memory;
use super::picker::Picker;
use crate::mnk::Grid;

pub(super) struct Helper {
    field: Box<Field>,
    memory: Memory,
}

impl Helper {
    pub fn nodes(&self) -> u64 {
        self.memory.nodes
    }

    fn think(&mut self, grid: &Grid, forum: &Forum, is_dismissed: &AtomicBool) {
        self.field.set(grid);
        let budget = &mut || is_dismissed.load(Ordering::Relaxed);
        forum.think(&mut Picker { field: &mut self.field, memory: &mut self.memory, budget });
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
        let mut memory =
            Memory::new(self.picking.table.clone(), self.skill.pruning, self.skill.sight(&self.field.rules));
        memory.has_company = true;
        Helper { field: self.field.clone(), memory }
    }

    pub(super) fn work_with_helpers(
        &mut self,
        deliberation: &mut Deliberation,
        budget: &mut dyn Budget,
    ) -> Result<(), Stop> {
        if cfg!(target_arch = "wasm32") || self.threads == 1 || deliberation.forum.thought().is_done() {
            return self.deliberate(deliberation, budget);
        }
        let mut helpers = std::mem::take(&mut self.helpers);
        helpers.resize_with(self.threads - 1, || self.new_helper());
        let forum = &*deliberation.forum.clone();
        let grid = &deliberation.grid.clone();
        let is_dismissed = &AtomicBool::new(false);
        self.picking.has_company = true;
        let result = thread::scope(|scope| {
            let _dismissal = Dismissal(is_dismissed);
            for helper in &mut helpers {
                // The search is sound without any helper that cannot be started.
                _ = thread::Builder::new().spawn_scoped(scope, move || helper.think(grid, forum, is_dismissed));
            }
            self.deliberate(deliberation, budget)
        });
        self.picking.has_company = false;
        self.helpers = helpers;
        result
    }
}
