//! The flags of `plytree gomocup`, `match` and `weights`.

use std::path::PathBuf;

use clap::{Args, value_parser};

use super::given;
use crate::Options;

#[derive(Args)]
pub struct GomocupArgs {
    /// Judge by these weights, and not by the built-in ones
    #[arg(long, value_name = "PATH")]
    pub weights: Option<PathBuf>,
}

#[derive(Args)]
pub struct MatchArgs {
    /// The command of an engine that speaks the Gomocup protocol, or tactical or random
    #[arg(long, value_name = "COMMAND")]
    pub peer: String,
    /// How many games; an odd number is rounded up, so that each opening has both colours
    #[arg(long, value_name = "N", default_value = "100", value_parser = value_parser!(u32).range(1..))]
    pub games: u32,
    /// Our time for a move
    #[arg(long, value_name = "S", default_value = "1", value_parser = move_time)]
    pub seconds: f64,
    /// The peer's time for a move [default: the same]
    #[arg(long, value_name = "S", value_parser = move_time)]
    pub peer_seconds: Option<f64>,
    /// Chooses the openings
    #[arg(long, value_name = "N", default_value = "1")]
    pub seed: u64,
    /// Columns x rows [default: 15x15]
    #[arg(long, value_name = "15x15")]
    size: Option<String>,
    /// A longer line than five does not win
    #[arg(long)]
    exact: bool,
    /// Play with these weights, and not with the built-in ones
    #[arg(long, value_name = "PATH")]
    pub weights: Option<PathBuf>,
    /// Give the result in JSON, and the games on standard error
    #[arg(long)]
    pub json: bool,
}

impl MatchArgs {
    pub fn rules(&self) -> Options {
        given([("size", &self.size)]).with("exact", self.exact)
    }
}

#[derive(Args)]
pub struct WeightsArgs {
    /// Begin with these weights, and not with the built-in ones
    #[arg(long, value_name = "PATH")]
    pub weights: Option<PathBuf>,
    /// How many games to learn from; each holds about 50 KB
    #[arg(long, value_name = "N", default_value = "3000", value_parser = value_parser!(u32).range(1..=20_000))]
    pub games: u32,
    /// How many positions to search for a move
    #[arg(long, value_name = "N", default_value = "5000", value_parser = value_parser!(u64).range(1000..))]
    pub nodes: u64,
    /// Chooses the openings
    #[arg(long, value_name = "N", default_value = "1")]
    pub seed: u64,
}

fn move_time(text: &str) -> Result<f64, String> {
    let seconds = text.parse().ok().filter(|seconds: &f64| (0.0..=86_400.0).contains(seconds));
    seconds.ok_or_else(|| "give a number of seconds, such as 1 or 0.1".to_owned())
}
