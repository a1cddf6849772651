//! A time limit that shows on a terminal that work is going on.

use std::sync::LazyLock;
use std::time::{Duration, Instant};

use indicatif::{MultiProgress, ProgressBar, ProgressFinish};
use plytree_core::search::{Budget, Stop};
use plytree_core::words::grouped;

use super::backlog;
use super::output::is_interrupted;

const NODES_PER_LOOK_AT_CLOCK: u64 = 256;
const QUIET_SECONDS: f64 = 0.5;

/// The threads of a batch each have a line of their own.
pub static BARS: LazyLock<MultiProgress> = LazyLock::new(MultiProgress::new);

/// It leaves no trace, and shows only on a terminal.
pub fn spinner() -> ProgressBar {
    let spinner = BARS.add(ProgressBar::new_spinner().with_finish(ProgressFinish::AndClear));
    spinner.enable_steady_tick(Duration::from_millis(120));
    spinner
}

/// The seconds since it was first asked.
pub fn clock() -> f64 {
    static BEGAN: LazyLock<Instant> = LazyLock::new(Instant::now);
    BEGAN.elapsed().as_secs_f64()
}

/// The budget for a task that keeps its own time. It shows progress, and only Ctrl+C spends it.
pub fn until_interrupted() -> impl Budget {
    let mut timer = Timer::new(f64::INFINITY);
    move || timer.is_spent() || is_interrupted()
}

pub struct Timer {
    began: Instant,
    seconds: f64,
    nodes: u64,
    spinner: Option<ProgressBar>,
}

impl Timer {
    pub fn new(seconds: f64) -> Timer {
        Timer { began: Instant::now(), seconds, nodes: 0, spinner: None }
    }

    /// A slow reader of them takes none of this search's time.
    fn release_earlier_answers(&mut self) {
        let paused = Instant::now();
        backlog::release();
        self.began += paused.elapsed();
    }
}

impl Budget for Timer {
    fn is_spent(&mut self) -> bool {
        self.nodes += 1;
        if !self.nodes.is_multiple_of(NODES_PER_LOOK_AT_CLOCK) {
            return false;
        }
        if self.nodes == NODES_PER_LOOK_AT_CLOCK {
            self.release_earlier_answers();
        }
        let elapsed = self.began.elapsed().as_secs_f64();
        if elapsed > QUIET_SECONDS && self.nodes.is_multiple_of(16 * NODES_PER_LOOK_AT_CLOCK) {
            let spinner = self.spinner.get_or_insert_with(spinner);
            spinner.set_message(format!("at least {} positions in {elapsed:.0} s", grouped(self.nodes)));
        }
        elapsed >= self.seconds || is_interrupted()
    }
}

/// Which limit was reached, and how to raise it.
pub fn explain(stop: Stop) -> &'static str {
    match stop {
        Stop::Budget if is_interrupted() => "it was interrupted",
        Stop::Budget => "the time ran out; --seconds gives more",
        Stop::Memory => "the memory ran out; --memory gives more",
        Stop::Reach => "what is unknown is beyond this search, however long it runs",
    }
}
