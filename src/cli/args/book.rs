//! The flags of `plytree book`.

use std::path::PathBuf;

use clap::{Args, Subcommand};

use super::limits::{Memory, Threads};

#[derive(Subcommand)]
pub enum BookCommand {
    /// Write a book, or add to one. It takes hours, and goes on from where it was stopped
    #[command(after_help = "Example: plytree book generate connect4.book --memory 4096")]
    Generate(GenerateArgs),
    /// Solve a book's positions again without it, and compare
    #[command(after_help = "Example: plytree book verify --sample 100")]
    Verify(VerifyArgs),
}

#[derive(Args)]
pub struct GenerateArgs {
    /// The book's file
    pub path: PathBuf,
    /// Make PATH a second volume: the openings of up to 11 discs that the book FIRST lacks
    #[arg(long, value_name = "FIRST")]
    pub beyond: Option<PathBuf>,
    /// Each round adds rarer positions, until the book has 1 MiB, or two volumes together 4 MiB
    #[arg(long, value_name = "N", default_value = "10", value_parser = clap::value_parser!(u32).range(..=10))]
    pub rounds: u32,
    #[command(flatten)]
    pub threads: Threads,
    #[command(flatten)]
    pub memory: Memory,
}

#[derive(Args)]
pub struct VerifyArgs {
    /// A book's file [default: the built-in book]
    pub path: Option<PathBuf>,
    /// Check this many positions, chosen at random [default: all, which takes hours]
    #[arg(long, value_name = "N")]
    pub sample: Option<usize>,
    /// Which sample
    #[arg(long, value_name = "N", default_value = "0")]
    pub seed: u64,
    #[command(flatten)]
    pub threads: Threads,
    #[command(flatten)]
    pub memory: Memory,
}
