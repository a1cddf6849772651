//! The flags of `plytree check`.

use std::ffi::OsString;
use std::time::Duration;

use clap::{Args, ValueEnum, value_parser};

use super::Subject;

pub(super) const MOST_DEPTH: i64 = 100;

#[derive(Clone, Copy, PartialEq, ValueEnum)]
pub enum Values {
    /// The player to move
    Mover,
    /// The first player, whoever is to move
    First,
}

#[derive(Args)]
pub struct CheckArgs {
    #[command(flatten)]
    pub subject: Subject,
    /// Whom the program's values are for
    #[arg(long, ignore_case = true, default_value = "mover")]
    pub values: Values,
    /// Also want the soonest win and the latest loss
    #[arg(long, conflicts_with = "depth")]
    pub fastest: bool,
    /// Check a search of N moves, against plain minimax over the program's own evaluation
    #[arg(long, value_name = "N", value_parser = value_parser!(u32).range(1..=MOST_DEPTH))]
    pub depth: Option<u32>,
    /// How many positions to ask, where the game has more than 10,000
    #[arg(long, value_name = "N", default_value = "200", value_parser = value_parser!(u32).range(1..=100_000))]
    pub positions: u32,
    /// The most nodes in the complete tree of such a position
    #[arg(long, value_name = "N", default_value = "20000", conflicts_with = "depth")]
    #[arg(value_parser = value_parser!(u32).range(100..=10_000_000))]
    pub nodes: u32,
    /// Chooses those positions
    #[arg(long, value_name = "N", default_value = "1")]
    pub seed: u64,
    /// The program's time for each answer
    #[arg(long, value_name = "S", default_value = "10", value_parser = patience)]
    pub seconds: Duration,
    /// Answer in JSON
    #[arg(long)]
    pub json: bool,
    /// The program and its arguments. It reads a line of JSON for each position, and writes one back
    #[arg(index = 3, last = true, value_name = "COMMAND")]
    pub command: Vec<OsString>,
}

fn patience(text: &str) -> Result<Duration, String> {
    let seconds = text.parse().ok().filter(|&seconds: &f64| seconds > 0.0 && seconds <= 86_400.0);
    seconds.map(Duration::from_secs_f64).ok_or_else(|| "give a number of seconds, such as 10 or 0.5".to_owned())
}
