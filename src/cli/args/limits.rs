//! The flags that say what a search may use.

use std::num::{IntErrorKind, NonZeroU32};

use clap::Args;
use plytree_core::search::{Resources, Solvable};
use plytree_core::words::grouped;
use plytree_tasks::solve::usual_seconds;
use plytree_tasks::threads::thread_count;

#[derive(Args, Clone)]
#[command(next_help_heading = "Limits")]
pub struct Memory {
    /// The most memory that the search may hold
    #[arg(long, value_name = "MIB", default_value = "256", value_parser = at_least_one)]
    memory: u32,
}

impl Memory {
    pub fn bytes(&self) -> usize {
        (self.memory as usize).saturating_mul(1 << 20)
    }
}

#[derive(Args, Clone)]
#[command(next_help_heading = "Limits")]
pub struct Threads {
    /// The most threads for Connect Four, Othello, Gomoku, or learning; the other searches use one [default: one for each core]
    #[arg(long, value_name = "N", value_parser = at_least_one)]
    threads: Option<u32>,
}

impl Threads {
    pub fn count(&self) -> usize {
        thread_count(self.threads)
    }
}

#[derive(Args, Clone)]
#[command(next_help_heading = "Limits")]
pub struct Limits {
    /// The time for each position; what is unproven by then is unknown [default: 10; none for Connect Four 7x6; 1 in a review of a game too big to solve]
    #[arg(long, value_name = "S", value_parser = seconds)]
    pub seconds: Option<f64>,
    #[command(flatten)]
    pub memory: Memory,
}

impl Limits {
    pub fn seconds(&self, game: &impl Solvable) -> f64 {
        self.seconds.unwrap_or_else(|| usual_seconds(game))
    }
}

#[derive(Args, Clone)]
#[command(next_help_heading = "Limits")]
pub struct Search {
    #[command(flatten)]
    pub limits: Limits,
    #[command(flatten)]
    threads: Threads,
    /// Do without the opening book of Connect Four or Kalah
    #[arg(long)]
    no_book: bool,
}

impl Search {
    pub fn resources(&self) -> Resources {
        let resources = Resources::default().with_memory(self.limits.memory.bytes()).with_threads(self.threads.count());
        if self.no_book { resources.without_book() } else { resources }
    }
}

fn at_least_one(text: &str) -> Result<u32, String> {
    match text.parse::<NonZeroU32>() {
        Ok(number) => Ok(number.get()),
        Err(error) if *error.kind() == IntErrorKind::PosOverflow => Err(format!("the most is {}", grouped(u32::MAX))),
        Err(_) => Err("give a whole number, at least 1".to_owned()),
    }
}

fn seconds(text: &str) -> Result<f64, String> {
    match text.parse::<f64>() {
        Ok(seconds) if seconds >= 0.0 => Ok(seconds),
        _ => Err("give a number of seconds, such as 10 or 0.5".to_owned()),
    }
}
