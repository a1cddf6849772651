//! The flags of `plytree puzzles`.

use std::path::PathBuf;

use clap::{Args, value_parser};
use plytree_games::catalog::Kind;

use super::rules::RuleFlags;
use super::subject::GameName;

#[derive(Args)]
pub struct PuzzlesArgs {
    #[arg(value_parser = GameName, hide_possible_values = true, help = Kind::choices())]
    pub game: String,
    /// The file of the game graph
    #[arg(long, value_name = "PATH")]
    pub file: Option<PathBuf>,
    /// How many
    #[arg(long, value_name = "N", default_value = "10", value_parser = value_parser!(u32).range(1..=10_000))]
    pub count: u32,
    /// How many moves of both sides each win takes [default: from 3 to 13, the shortest first]
    #[arg(long, value_name = "N", value_parser = value_parser!(u32).range(3..=99))]
    pub plies: Option<u32>,
    /// Chooses the puzzles
    #[arg(long, value_name = "N", default_value = "1")]
    pub seed: u64,
    /// Answer in JSON
    #[arg(long)]
    pub json: bool,
    #[command(flatten)]
    pub rules: RuleFlags,
}
