//! The flags of `plytree check`.

use std::ffi::OsString;
use std::path::PathBuf;
use std::time::Duration;

use clap::builder::RangedI64ValueParser;
use clap::{Args, value_parser};
use plytree_core::Options;
use plytree_teach::check::{Bounds, DEPTHS, Encoding, Goal, NODES, POSITIONS, Sampling, Terms, Values};
use plytree_teach::options;

use super::course::CourseFlags;
use super::encoding::EncodingFlags;
use super::{GradebookFlags, Subject};

pub(super) const MOST_DEPTH: i64 = DEPTHS.most as i64;

#[derive(Args)]
#[command(mut_arg("game", |game| game.help("A game's name, a link, or tree for small trees of numbers that show its cuts")))]
// That moves the game to the end of the arguments, where clap needs the command.
#[command(mut_arg("command", |command| command))]
#[command(mut_arg("gradebook", |gradebook| gradebook.requires("each")))]
pub struct CheckArgs {
    #[command(flatten)]
    pub subject: Subject,
    /// Judge a search of any game from its log; - is standard input
    #[arg(long, value_name = "PATH", conflicts_with_all = ["game", "command", "convention"])]
    pub log: Option<PathBuf>,
    /// For tree or --log: the search that the program is meant to be [default: alphabeta]
    #[arg(long, value_name = "alphabeta|minimax|expectiminimax")]
    algorithm: Option<String>,
    /// For tree: demand a textbook's alpha-beta [default: any one that the program keeps to]
    #[arg(long, value_name = "NAME", ignore_case = true, value_parser = options::CONVENTION.words())]
    convention: Option<String>,
    /// Demand a log with each answer, and judge its cuts
    #[arg(long)]
    pruning: bool,
    /// Whom the program's values are for [default: mover]
    #[arg(long, value_name = "PLAYER", ignore_case = true, value_parser = Values::WORDS)]
    values: Option<String>,
    /// Also want the soonest win and the latest loss, or the best margin
    #[arg(long, visible_alias = "best", conflicts_with = "depth")]
    fastest: bool,
    /// Check a search of N moves, against plain minimax over the program's own evaluation
    #[arg(long, value_name = "N", value_parser = within(DEPTHS))]
    depth: Option<u32>,
    /// How many trees to ask, or positions where the game has more than 10,000
    #[arg(long, value_name = "N", default_value_t = Sampling::USUAL.positions, value_parser = within(POSITIONS))]
    positions: u32,
    /// The most nodes in the complete tree of such a position [default: 20000]
    #[arg(long, value_name = "N", conflicts_with = "depth", value_parser = within(NODES))]
    nodes: Option<u32>,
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
    #[command(flatten)]
    board: EncodingFlags,
    #[command(flatten)]
    pub course: CourseFlags,
    #[command(flatten)]
    pub gradebook: GradebookFlags,
}

impl CheckArgs {
    pub fn terms(&self) -> Terms {
        let goal = match self.depth {
            Some(depth) => Goal::Depth(depth),
            None if self.fastest => Goal::Fastest,
            None => Goal::Result,
        };
        Terms {
            goal,
            values: self.values.as_deref().and_then(Values::named).unwrap_or(Terms::USUAL.values),
            sampling: Sampling {
                positions: self.positions,
                nodes: self.nodes.unwrap_or(Sampling::USUAL.nodes),
                seed: self.seed,
            },
            encoding: self.board.encoding(),
            demands_pruning: self.pruning,
        }
    }

    /// Those that a tree or a log is judged by.
    pub fn search_options(&self) -> Options {
        let given = [(options::ALGORITHM.name, &self.algorithm), (options::CONVENTION.name, &self.convention)];
        let add = |options: Options, (name, value): (&str, &Option<String>)| match value {
            Some(value) => options.with(name, value),
            None => options,
        };
        given.into_iter().fold(Options::new(), add)
    }

    /// Whether it has anything that only a game can use.
    pub fn has_flags_of_game(&self) -> bool {
        let terms = self.terms();
        let has_terms = terms.goal != Goal::Result || terms.encoding != Encoding::OWN || terms.demands_pruning;
        let subject = &self.subject;
        let has_position =
            subject.file.is_some() || !subject.position.is_empty() || subject.options() != Options::new();
        has_terms || has_position || self.values.is_some() || self.nodes.is_some()
    }
}

fn within(bounds: Bounds) -> RangedI64ValueParser<u32> {
    value_parser!(u32).range(i64::from(bounds.least)..=i64::from(bounds.most))
}

pub(super) fn time_limit(text: &str) -> Result<Duration, String> {
    let seconds = text.parse().ok().filter(|&seconds: &f64| seconds > 0.0 && seconds <= 86_400.0);
    seconds.map(Duration::from_secs_f64).ok_or_else(|| "give a number of seconds, such as 10 or 0.5".to_owned())
}
