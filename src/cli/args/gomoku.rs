//! The flags of `plytree gomocup`, `network` and `weights`.

use std::path::PathBuf;

use clap::{Args, Subcommand, value_parser};

use super::limits::Threads;

#[derive(Args)]
pub struct GomocupArgs {
    /// Play by this file of plytree network or plytree weights, and not by the built-in network
    #[arg(long, value_name = "PATH")]
    pub weights: Option<PathBuf>,
    /// How many threads to think with; tournaments allow one
    #[arg(long, value_name = "N", default_value = "1", value_parser = value_parser!(u8).range(1..))]
    pub threads: u8,
}

#[derive(Subcommand)]
pub enum NetworkCommand {
    /// Play games, fit the network to them, and again with the new one
    #[command(after_help = "Example: plytree network train new.network --games 100 --rounds 2")]
    Train {
        /// How many times; --games is for each
        #[arg(long, value_name = "N", default_value = "5", value_parser = value_parser!(u32).range(1..))]
        rounds: u32,
        #[command(flatten)]
        args: LearningArgs,
    },
    /// Tune the numbers by which the search prunes, by games between variants of them
    #[command(after_help = "Example: plytree network tune tuned.network --games 100")]
    Tune(LearningArgs),
}

#[derive(Args)]
pub struct LearningArgs {
    /// The file to write as the work goes on: a new one, or that of --weights
    pub path: PathBuf,
    /// Begin with this file of plytree network or plytree weights, and not with the built-in network
    #[arg(long, value_name = "PATH")]
    pub weights: Option<PathBuf>,
    /// How many games
    #[arg(long, value_name = "N", default_value = "5000", value_parser = value_parser!(u32).range(1..=100_000))]
    pub games: u32,
    /// How many positions to search for a move, from 100
    #[arg(long, value_name = "N", default_value = "2000", value_parser = value_parser!(u64).range(100..))]
    pub nodes: u64,
    /// Chooses the openings
    #[arg(long, value_name = "N", default_value = "1")]
    pub seed: u64,
    #[command(flatten)]
    pub threads: Threads,
}

#[derive(Args)]
pub struct WeightsArgs {
    /// Begin with these weights, and not with the built-in ones
    #[arg(long, value_name = "PATH")]
    pub weights: Option<PathBuf>,
    /// How many games to learn from; each holds about 50 KB
    #[arg(long, value_name = "N", default_value = "3000", value_parser = value_parser!(u32).range(1..=20_000))]
    pub games: u32,
    /// How many positions to search for a move, from 1000
    #[arg(long, value_name = "N", default_value = "5000", value_parser = value_parser!(u64).range(1000..))]
    pub nodes: u64,
    /// Chooses the openings
    #[arg(long, value_name = "N", default_value = "1")]
    pub seed: u64,
}
