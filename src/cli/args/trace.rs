//! The flags of `plytree trace`.

use std::sync::LazyLock;

use clap::{Args, ValueEnum};

use super::{Format, Subject, depth, given};
use crate::Options;
use crate::lesson::{ALGORITHMS, Method};

#[derive(Clone, Copy, PartialEq, ValueEnum)]
pub enum Sheet {
    Work,
    Answers,
}

#[derive(Args)]
#[command(mut_arg("game", |game| game.value_name("TREE|GAME").help("A tree such as \"[[3,5],[2,9]]\", a game's name, or a link")))]
pub struct TraceArgs {
    #[command(flatten)]
    pub subject: Subject,
    /// Make up a tree
    #[arg(long, value_name = "DEPTH,BRANCHING,SEED", value_parser = three_numbers, conflicts_with_all = ["game", "file"])]
    pub random: Option<(u32, u32, u64)>,
    /// In a game: how many moves down, to an estimate [default: what has about 100 leaves]
    #[arg(long, value_name = "N|all", value_parser = depth)]
    pub depth: Option<usize>,
    #[arg(long, value_name = algorithm_values(), help = algorithm_help(), help_heading = "Search")]
    algorithm: Option<String>,
    /// Try the best or the worst child first [default: as given]
    #[arg(long, value_name = "best|worst", help_heading = "Search")]
    sort: Option<String>,
    /// [default: left-to-right]
    #[arg(long, value_name = "right-to-left", help_heading = "Search")]
    order: Option<String>,
    /// Who moves at the root [default: max]
    #[arg(long, value_name = "max|min", help_heading = "Search")]
    root: Option<String>,
    /// Cut only when α > β
    #[arg(long, help_heading = "Search")]
    strict: bool,
    /// How to print it [default: text]
    #[arg(long, ignore_case = true, conflicts_with = "json")]
    pub format: Option<Format>,
    /// Answer in JSON
    #[arg(long)]
    pub json: bool,
    /// Only this step; 0 is before the first [default: all of them, and in a picture the last]
    #[arg(long, value_name = "N")]
    pub step: Option<u64>,
    /// Draw the quiz's worksheet or its answers
    #[arg(long, ignore_case = true, conflicts_with = "step")]
    pub sheet: Option<Sheet>,
    /// A picture's heading
    #[arg(long, value_name = "TEXT")]
    pub title: Option<String>,
}

impl TraceArgs {
    pub fn method(&self) -> Options {
        let strict = self.strict.then(|| "true".to_owned());
        given([
            ("algorithm", &self.algorithm),
            ("sort", &self.sort),
            ("order", &self.order),
            ("root", &self.root),
            ("strict", &strict),
        ])
    }
}

/// clap keeps a value's name for the life of the program.
fn algorithm_values() -> &'static str {
    static VALUES: LazyLock<String> =
        LazyLock::new(|| ALGORITHMS.iter().map(|algorithm| algorithm.option_value).collect::<Vec<&str>>().join("|"));
    &VALUES
}

fn algorithm_help() -> String {
    format!("[default: {}]", Method::default().algorithm.option_value)
}

fn three_numbers(text: &str) -> Result<(u32, u32, u64), String> {
    let read = || match text.split(',').map(str::trim).collect::<Vec<&str>>()[..] {
        [depth, branching, seed] => Some((depth.parse().ok()?, branching.parse().ok()?, seed.parse().ok()?)),
        _ => None,
    };
    read().ok_or_else(|| "give three whole numbers, such as 3,2,1".to_owned())
}
