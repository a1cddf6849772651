//! The flags of `plytree check`.

use std::ffi::OsString;
use std::time::Duration;

use clap::builder::RangedI64ValueParser;
use clap::{Args, ValueEnum, value_parser};
use plytree_teach::check::{self, Bounds, DEPTHS, Goal, NODES, POSITIONS, Sampling};

use super::Subject;

pub(super) const MOST_DEPTH: i64 = DEPTHS.most as i64;

#[derive(Clone, Copy, PartialEq, ValueEnum)]
enum Values {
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
    values: Values,
    /// Also want the soonest win and the latest loss
    #[arg(long, conflicts_with = "depth")]
    fastest: bool,
    /// Check a search of N moves, against plain minimax over the program's own evaluation
    #[arg(long, value_name = "N", value_parser = within(DEPTHS))]
    depth: Option<u32>,
    /// How many positions to ask, where the game has more than 10,000
    #[arg(long, value_name = "N", default_value_t = Sampling::USUAL.positions, value_parser = within(POSITIONS))]
    positions: u32,
    /// The most nodes in the complete tree of such a position
    #[arg(long, value_name = "N", default_value_t = Sampling::USUAL.nodes, conflicts_with = "depth")]
    #[arg(value_parser = within(NODES))]
    nodes: u32,
    /// Chooses those positions
    #[arg(long, value_name = "N", default_value_t = Sampling::USUAL.seed)]
    seed: u64,
    /// The program's time for each answer
    #[arg(long, value_name = "S", default_value = "10", value_parser = time_limit)]
    pub seconds: Duration,
    /// Answer in JSON
    #[arg(long)]
    pub json: bool,
    /// The program and its arguments. It reads a line of JSON for each position, and writes one back
    #[arg(index = 3, last = true, value_name = "COMMAND")]
    pub command: Vec<OsString>,
}

impl CheckArgs {
    pub fn goal(&self) -> Goal {
        match self.depth {
            Some(depth) => Goal::Depth(depth),
            None if self.fastest => Goal::Fastest,
            None => Goal::Result,
        }
    }

    pub fn values(&self) -> check::Values {
        match self.values {
            Values::Mover => check::Values::Mover,
            Values::First => check::Values::First,
        }
    }

    pub fn sampling(&self) -> Sampling {
        Sampling { positions: self.positions, nodes: self.nodes, seed: self.seed }
    }
}

fn within(bounds: Bounds) -> RangedI64ValueParser<u32> {
    value_parser!(u32).range(i64::from(bounds.least)..=i64::from(bounds.most))
}

fn time_limit(text: &str) -> Result<Duration, String> {
    let seconds = text.parse().ok().filter(|&seconds: &f64| seconds > 0.0 && seconds <= 86_400.0);
    seconds.map(Duration::from_secs_f64).ok_or_else(|| "give a number of seconds, such as 10 or 0.5".to_owned())
}
