//! The flags of `plytree match`.

use std::ffi::OsString;
use std::path::PathBuf;
use std::time::Duration;

use clap::builder::ArgPredicate;
use clap::{Args, value_parser};
use plytree_games::catalog::Kind;
use plytree_tasks::matches::{Side, Sprt};
use plytree_tasks::player::Strategy;

use super::check::MOST_DEPTH;
use super::encoding::EncodingFlags;
use super::rules::RuleFlags;
use super::subject::GameName;
use crate::cli::duel::computer_named;

/// On top of ten times its thinking time, before a program is given up on.
const PATIENCE: Duration = Duration::from_secs(10);

#[derive(Args)]
#[command(mut_arg("swap2", |flag| flag.hide(true)))]
pub struct MatchArgs {
    #[arg(default_value = "gomoku", value_parser = GameName, hide_possible_values = true, help = Kind::choices())]
    pub game: String,
    /// The file of the game graph
    #[arg(long, value_name = "PATH")]
    pub file: Option<PathBuf>,
    /// Whose score is measured: random, tactical, level1 to level8, or perfect (in a game too big to solve, strong)
    #[arg(long, value_name = "LEVEL", default_value = "perfect", value_parser = computer_named, conflicts_with = "command")]
    pub player: Strategy,
    /// Its opponent: a level, or in quotes the command of a second program. In Gomoku that may be a Gomocup engine [default for your program: each level in turn]
    #[arg(long, value_name = "LEVEL|COMMAND", required_unless_present = "command")]
    pub peer: Option<String>,
    /// How many games; an odd number is rounded up, so that each opening has both colours [default with --sprt: 20000]
    #[arg(long, value_name = "N", default_value = "100", value_parser = value_parser!(u32).range(1..))]
    #[arg(default_value_if("sprt", ArgPredicate::IsPresent, "20000"))]
    pub games: u32,
    /// Stop as soon as the games show which of these two differences in Elo the player has
    #[arg(long, value_name = "LOWER,UPPER", allow_hyphen_values = true, requires = "peer", value_parser = elo_bounds)]
    pub sprt: Option<Sprt>,
    /// The top level's time for a move
    #[arg(long, value_name = "S", default_value = "1", value_parser = move_time)]
    pub seconds: f64,
    /// The peer's time for a move [default: the same]
    #[arg(long, value_name = "S", value_parser = move_time)]
    pub peer_seconds: Option<f64>,
    /// Chooses the openings, and the levels' moves
    #[arg(long, value_name = "N", default_value = "1")]
    pub seed: u64,
    /// Gomoku's top level: play by this file of plytree network or plytree weights, and not by the built-in network
    #[arg(long, value_name = "PATH", conflicts_with = "command")]
    pub weights: Option<PathBuf>,
    /// Gomoku's top level: how many threads the player thinks with. The peer has one
    #[arg(long, value_name = "N", default_value = "1", value_parser = value_parser!(u8).range(1..), conflicts_with = "command")]
    pub threads: u8,
    /// The depth in each question to your program
    #[arg(long, value_name = "N", requires = "command", value_parser = value_parser!(u32).range(1..=MOST_DEPTH))]
    pub depth: Option<u32>,
    /// Give the result in JSON, and the games on standard error
    #[arg(long)]
    pub json: bool,
    #[command(flatten)]
    pub rules: RuleFlags,
    #[command(flatten)]
    pub board: EncodingFlags,
    /// Your program, which takes the player's seat and is asked as by plytree check. It is run as given, with no sandbox
    #[arg(last = true, value_name = "COMMAND", requires = "game", help_heading = None)]
    pub command: Vec<OsString>,
}

impl MatchArgs {
    pub(in crate::cli) fn seconds_of(&self, side: Side) -> f64 {
        match side {
            Side::Player => self.seconds,
            Side::Peer => self.peer_seconds.unwrap_or(self.seconds),
        }
    }

    pub(in crate::cli) fn patience_with(&self, side: Side) -> Duration {
        PATIENCE + Duration::from_secs_f64(10.0 * self.seconds_of(side))
    }
}

fn elo_bounds(text: &str) -> Result<Sprt, String> {
    let read = |(lower, upper): (&str, &str)| Sprt::new(lower.trim().parse().ok()?, upper.trim().parse().ok()?);
    let sprt = text.split_once(',').and_then(read);
    sprt.ok_or_else(|| "give two differences in Elo, the lower first, such as 0,20".to_owned())
}

fn move_time(text: &str) -> Result<f64, String> {
    let seconds = text.parse().ok().filter(|seconds: &f64| (0.0..=86_400.0).contains(seconds));
    seconds.ok_or_else(|| "give a number of seconds, such as 1 or 0.1".to_owned())
}
